//! Cuts a text into its mazes: a judge's cases, each under its size, or blocks between empty lines, comments and titles.
//!
//! Every line falls to some maze, which is then read as a file is. That reading checks its size and its titles.

use super::cuts::is_parted;
use super::numbers::strangers;
use super::page::{Kind, Page, width};
use crate::read::formats::header;
use crate::read::level::legend::Legend;
use crate::read::{
    CHARACTERS, Input, Line, Meaning, Result, counted, fields, length, letters, no_grid, problem,
};
use std::ops::Range;

/// One maze of a text.
pub struct Case {
    /// Its bytes, with the lines above it, and with any title that touches it below.
    pub span: Range<usize>,
    pub has_size: bool,
}

pub fn split(input: &Input<'_>) -> Result<Vec<Case>> {
    let legend = Legend::new(input.settings, CHARACTERS);
    let page = Page::new(input.lines, legend, false);
    let mut content: &[usize] = &page.content();
    if content.is_empty() {
        return Err(no_grid());
    }
    let mut top: usize = 0;
    let mut mazes = cut(content, &page);
    // A lone number is the count of the cases, or the side of the first.
    if let [first, second, ..] = *content
        && let Some(&[count]) = header::numbers(&page.lines[first]).as_deref()
        && !fits_as_row(first, second, &page)
    {
        match cut(&content[1..], &page) {
            Ok((after, have_sizes)) if after.len() as u64 == count => {
                (mazes, top, content) = (Ok((after, have_sizes)), first + 1, &content[1..])
            }
            Ok((after, true)) if fields::of(page.lines[second].text).len() > 1 => {
                return Err(problem!(
                    "the count says {count}, but the file holds {}",
                    counted(after.len(), "maze"),
                    help = "correct the count, or the sizes"
                )
                .at(page.lines[first].span()));
            }
            _ => {}
        }
    }
    let (mazes, have_sizes) = mazes?;
    let end: usize = input.text.len();
    let start_of = |at: usize| page.lines.get(at).map_or(end, |line| line.start);
    let mut cases: Vec<Case> = Vec::new();
    for (index, maze) in mazes.iter().enumerate() {
        let next: Option<&usize> = content.get(content.partition_point(|&at| at < maze.end));
        let bottom: usize = match next {
            Some(&next) => next.min(maze.end + usize::from(index + 1 < mazes.len())),
            None => page.lines.len(),
        };
        cases.push(Case {
            span: start_of(top)..start_of(bottom),
            has_size: have_sizes,
        });
        top = maze.end;
    }
    Ok(cases)
}

/// The places of each maze's lines, and whether each maze begins with its size.
fn cut(content: &[usize], page: &Page<'_>) -> Result<(Vec<Range<usize>>, bool)> {
    // Among characters, a line of blanks that is as long as the rows is a corridor.
    let length = |at: usize| length(page.lines[at].text);
    let are_joined = |&above: &usize, &below: &usize| {
        (above + 1..below)
            .all(|at| !page.is_numeric && page.lines[at].is_blank() && length(at) == length(above))
    };
    let blocks: Vec<Range<usize>> = content
        .chunk_by(are_joined)
        .map(|block| block[0]..block[block.len() - 1] + 1)
        .collect();
    if let [first, second, ..] = *content
        && header::numbers(&page.lines[first]).is_some()
    {
        let lines: Vec<Range<usize>> = cases(content, page);
        let is_pack_of_sizes: bool =
            blocks.len() == 1 && lines.len() > 1 && header::may_be_size(&page.lines[first]);
        if !fits_as_row(first, second, page) || is_pack_of_sizes {
            return Ok((lines, true));
        }
    }
    if page.legend.settings.lines.is_none() {
        refuse_odd_gaps(&blocks, page)?;
    }
    Ok((blocks, false))
}

/// Whether a line of numbers is spelt as the row below it is.
fn fits_as_row(at: usize, below: usize, page: &Page<'_>) -> bool {
    let (line, row) = (&page.lines[at], &page.lines[below]);
    let is_table: bool = fields::of(line.text).len() > 1;
    let is_alike: bool = match is_parted(row, fields::separator(row.text), &page.legend) {
        true if is_table => width(line.text) == width(row.text),
        _ => !is_table && line.span().len() == length(row.text.trim_ascii()),
    };
    is_alike && strangers(line, is_table, page) == 0
}

/// Each case runs from its size to the next size, but takes at least the rows that its size asks for.
fn cases(mut content: &[usize], page: &Page<'_>) -> Vec<Range<usize>> {
    let numbers = |at: usize| header::numbers(&page.lines[at]);
    let count: usize = numbers(content[0]).map_or(0, |size| size.len());
    let mut cases: Vec<Range<usize>> = Vec::new();
    while let [first, rest @ ..] = content {
        let size: Vec<u64> = numbers(*first).unwrap_or_default();
        if rest.is_empty() && !cases.is_empty() && header::is_closing(&size) {
            break;
        }
        let sides: [u64; 2] = [size[0], *size.get(1).unwrap_or(&size[0])];
        let cols = |at: usize| width(page.lines[at].text) as u64;
        let is_row = |&at: &usize| {
            numbers(at).is_none()
                || sides.contains(&cols(at))
                    && (page.is_numeric || fields::of(page.lines[at].text).len() == 1)
        };
        let top: Option<usize> = rest.iter().take(header::MOST_LINES).position(is_row);
        let top: usize = top.unwrap_or(0);
        // A drawn row cannot be taken for a size, so only rows of digits need counting.
        let height: usize = match rest.get(top) {
            Some(&row) if sides.contains(&cols(row)) => {
                let asked: u64 = sides[usize::from(cols(row) != sides[1])];
                let is_like =
                    |at: &&usize| numbers(**at).is_none() || cols(**at) == cols(row) && is_row(at);
                let asked: usize = asked.try_into().unwrap_or(usize::MAX);
                rest[top..].iter().take(asked).take_while(is_like).count()
            }
            _ => 1,
        };
        let is_size = |at: &usize| {
            numbers(*at).is_some_and(|size| {
                size.len() == count
                    && (size[0] > 0 || Some(at) == rest.last() && header::is_closing(&size))
            })
        };
        let least: usize = rest.len().min(top + height);
        let taken: usize = least + rest[least..].iter().take_while(|at| !is_size(at)).count();
        cases.push(*first..content[taken] + 1);
        content = &rest[taken..];
    }
    cases
}

/// Refuses a gap between two blocks that may be one maze: it is unlike the other gaps, or it cuts off a single row.
fn refuse_odd_gaps(blocks: &[Range<usize>], page: &Page<'_>) -> Result<()> {
    let is_text = |kind: &Kind| matches!(kind, Kind::Comment | Kind::Title);
    let has_text = |gap: Range<usize>| page.kinds[gap].iter().any(is_text);
    let between = |pair: &[Range<usize>]| pair[0].end..pair[1].start;
    let is_first_titled: bool = has_text(0..blocks[0].start);
    let are_titled: bool = blocks.windows(2).map(between).any(has_text);
    let are_tall: bool = blocks.iter().any(|block| block.len() > 1);
    let has = |block: &Range<usize>, end: Meaning| {
        let mut symbols = block.clone().flat_map(|at| letters(page.lines[at].text));
        symbols.any(|symbol| page.legend.known(symbol) == Some(end))
    };
    let needs_goal: bool =
        !page.legend.settings.has_no_goal() && page.legend.settings.own_rules().is_none();
    let is_marked = |block: &Range<usize>| {
        has(block, Meaning::Start) && (!needs_goal || has(block, Meaning::Goal))
    };
    for pair in blocks.windows(2) {
        let gap: Range<usize> = between(pair);
        let line: &Line<'_> = &page.lines[gap.start];
        let is_odd: bool = if has_text(gap.clone()) {
            !is_first_titled && !page.kinds[gap.clone()].contains(&Kind::Empty)
        } else {
            // A lone separator may have been broken off the row above.
            are_titled || line.span().len() == 1
        };
        let (above, below): (&str, &str) =
            (page.lines[gap.start - 1].text, page.lines[gap.end].text);
        // Where rows have blanks, a few more on a line of their own may be the end of the row above.
        let is_broken_off: bool =
            !page.is_numeric && line.is_blank() && !line.text.is_empty() && above.contains(' ');
        let may_be_one: bool = is_broken_off || is_odd && width(above) == width(below);
        let is_scrap = |block: &Range<usize>| are_tall && block.len() == 1 && !is_marked(block);
        if may_be_one && !pair.iter().all(is_marked) || pair.iter().any(is_scrap) {
            let problem = problem!(
                "line {} parts two mazes, but they may be one",
                line.number,
                help = "if they are one, delete it; if every gap parts two mazes"
            );
            return Err(problem.set("lines", "[1, -1]").at(line.span()));
        }
    }
    Ok(())
}
