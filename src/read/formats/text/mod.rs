//! Matrices, character grids and Pac-Man layouts, by the grammar in the guide's page on formats.
//!
//! `page` says which lines may be left out. Each way to take a header off the rest is then tried with each of the `cuts`
//! of rows into cells. An `attempt` reads the whole text in one such way, or fails. The text is read only if all the
//! attempts that succeed give one grid.

mod attempt;
mod characters;
mod cuts;
mod edges;
mod numbers;
mod page;
pub mod several;
mod table;

use super::header;
use super::outside::lines_setting;
use super::part::Reading;
use super::refused::refuse_wall_matrices;
use crate::grid::Size;
use crate::read::level::legend::Legend;
use crate::read::{
    CHARACTERS, Defaults, Input, Line, NUMBERS, PACMAN, Problem, Result, Sheet, fields, has_word,
    is_number, no_grid,
};
use attempt::{Attempt, Setback};
use cuts::Cut;
use page::{Kind, Page};
use std::ops::Range;

pub fn read(input: &Input<'_>) -> Reading {
    let sheet = grid(CHARACTERS, input.settings.lines.is_some(), input);
    Some(sheet.map(|sheet| match sheet.defaults {
        NUMBERS => sheet.named("number matrix"),
        _ => sheet.named("character grid"),
    }))
}

/// Any character grid may have `%` walls, so this needs the extension, or a `P` and no other start.
pub fn read_pacman(input: &Input<'_>) -> Reading {
    let is_board = |line: &&Line<'_>| !line.remark && line.text.matches('%').nth(1).is_some();
    let board = || input.lines.iter().filter(is_board);
    let marked = |marks: &[char]| board().any(|line| line.text.contains(marks));
    let recognised = input.settings.wall.is_none()
        && input.has(b'%')
        && !marked(&['S', 'A', '#'])
        && (marked(&['P']) || input.extension == "lay" && marked(&['%']));
    (recognised || input.settings.format.is_some())
        .then(|| grid(PACMAN, input.settings.lines.is_some(), input))
}

/// Reads lines that are known to be the rows, such as the strings of a list.
pub fn rows(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet> {
    let mut sheet: Sheet = grid(CHARACTERS, true, &Input { lines, ..*input })?;
    sheet.notes.layout = None;
    Ok(sheet)
}

/// Where the rows `are_stated`, no line is a title or a header.
fn grid<'a>(defaults: &'static Defaults, are_stated: bool, input: &Input<'a>) -> Result<Sheet> {
    let legend = Legend::new(input.settings, defaults);
    let lines = input.lines.iter().map(|line| without_remark(line, &legend));
    let lines: Vec<Line<'a>> = lines.collect();
    let page = Page::new(&lines, legend, are_stated);
    let mark = |(line, kind): (&Line<'a>, &Kind)| Line {
        remark: *kind == Kind::Comment,
        ..*line
    };
    let marked: Vec<Line<'_>> = lines.iter().zip(&page.kinds).map(mark).collect();
    let input = &Input {
        lines: &marked,
        ..*input
    };
    if page.is_numeric {
        refuse_wall_matrices(&lines)?;
    }
    let mut found: Vec<Attempt<'_>> = Vec::new();
    let mut furthest: Option<Setback> = None;
    for body in bodies(&page, input.has_size) {
        let rows: Vec<Line<'_>> = page.select(body.clone(), &|kind| kind != Kind::Comment);
        for cut in cuts::candidates(&rows, &page) {
            match attempt::read(body.clone(), cut, &page, input) {
                Ok(reading) => {
                    let is_last: bool = rules_out_characters(&reading, &legend);
                    found.push(reading);
                    if is_last {
                        break;
                    }
                }
                Err(new) => {
                    let old: Option<Setback> = furthest.filter(|old| old.progress >= new.progress);
                    furthest = old.or(Some(new));
                }
            }
        }
    }
    decide(found, furthest)
}

/// A row of numbers without the words after it: `0 1 0  # the top row`.
fn without_remark<'a>(line: &Line<'a>, legend: &Legend<'_>) -> Line<'a> {
    let is_numbers =
        |cells: &str| !fields::of(cells).is_empty() && fields::of(cells).into_iter().all(is_number);
    match line.text.split_once(" # ") {
        Some((text, remark))
            if legend.declared("#").is_none() && has_word(remark) && is_numbers(text) =>
        {
            Line { text, ..*line }
        }
        _ => *line,
    }
}

/// Each run of lines that may be the rows: the content, less some lines of numbers above and below.
fn bodies(page: &Page<'_>, has_size: bool) -> Vec<Range<usize>> {
    let content: Vec<usize> = page.content();
    let is_numbers = |at: &&usize| !page.are_stated && header::numbers(&page.lines[**at]).is_some();
    let most: usize = header::MOST_LINES;
    let above: usize = content.iter().take(most).take_while(is_numbers).count();
    let below = content.iter().rev().take(most).take_while(is_numbers);
    let below: usize = below.count();
    let mut bodies: Vec<Range<usize>> = Vec::new();
    for top in (usize::from(has_size && above > 0)..=above).rev() {
        // Among numbers, only a header allows a closing line.
        let most: usize = below * usize::from(top > 0 || !page.is_numeric);
        for bottom in (0..=most).filter(|bottom| top + bottom < content.len()) {
            bodies.push(content[top]..content[content.len() - 1 - bottom] + 1);
        }
    }
    bodies
}

/// Whether a reading is a table whose separators cannot be cells, so that no cut into characters need be tried.
fn rules_out_characters(reading: &Attempt<'_>, legend: &Legend<'_>) -> bool {
    let (sheet, cut): (&Sheet, Cut) = (&reading.sheet, reading.cut);
    let is_named_word =
        |name: &String| name.chars().nth(1).is_some() && legend.declared(name).is_some();
    let is_plain: bool =
        sheet.size.cols > 1 && (sheet.defaults == NUMBERS || cut != Cut::Table(' '));
    matches!(cut, Cut::Table(_))
        && reading.is_proved
        && (is_plain || sheet.symbols.names.iter().any(is_named_word))
}

/// The one grid that the readings give. Otherwise an error that shows them, or why the furthest attempt failed.
fn decide(mut found: Vec<Attempt<'_>>, furthest: Option<Setback>) -> Result<Sheet> {
    let is_proved: bool = found.iter().any(|reading| reading.is_proved);
    found.retain(|reading| reading.is_proved == is_proved);
    found.dedup_by(|later, earlier| later.sheet.has_grid_of(&earlier.sheet));
    if is_proved && found.len() == 1 {
        return Ok(found.remove(0).sheet);
    }
    let tops = found.iter().map(|reading| &reading.rows[0]);
    let top: Option<&Line<'_>> = tops.min_by_key(|row| row.number);
    let mut problem: Problem = match (furthest.filter(|_| found.len() < 2), top) {
        (Some(failure), _) => match failure.outcome {
            Ok(sheet) => return Ok(*sheet),
            Err(problem) => problem,
        },
        (None, Some(top)) => Problem::new(
            "the file can be read in more than one way",
            "correct it if it has a typo",
        )
        .at(top.span()),
        (None, None) => no_grid(),
    };
    let lines = |reading: &Attempt<'_>| lines_setting(&reading.rows);
    let are_lines_alike: bool = found.iter().all(|other| lines(other) == lines(&found[0]));
    for reading in &found {
        let Size { rows, cols } = reading.sheet.size;
        let layout: &str = reading.sheet.notes.layout.as_deref().unwrap_or_default();
        let width: usize = reading.cut.cell_width(&reading.rows[0]);
        problem = problem.or(format!("to read it as {rows}×{cols} cells ({layout})"));
        problem = if are_lines_alike {
            problem.set("cell-width", width.to_string())
        } else {
            problem.set("lines", lines(reading))
        };
    }
    Err(problem)
}
