//! Drawings whose walls lie between posts: `+--+`, `+---+` and `o---o`.

use super::outside;
use super::part::Reading;
use crate::read::{
    Defaults, Format, Input, Line, MICROMOUSE, Places, Problem, Result, Sheet, THIN, ThinWalls,
    length,
};
use std::ops::Range;

const POSTS: [char; 3] = ['+', 'o', '.'];
/// A drawing's top border is among so many first lines with text.
pub const TOP_LINES: usize = 40;
/// The most marks that stand in the gaps of a border.
const BORDER_MARKS: usize = 2;

/// Whether the file may have thin walls: the settings say so, or give none of their characters another role.
pub fn is_possible(input: &Input<'_>) -> bool {
    let is_declared = |symbol: &str| input.settings.declares(symbol);
    input.settings.format.is_some() || !["|", "-", "_"].into_iter().any(is_declared)
}

/// A drawing's kind, by the setting `format`, or else by the extension.
pub fn defaults(input: &Input<'_>) -> &'static Defaults {
    match input.settings.format {
        Some(Format::Micromouse) => MICROMOUSE,
        None if matches!(input.extension, "maz" | "num" | "map") => MICROMOUSE,
        _ => THIN,
    }
}

/// Whether a line runs from post to post and is mostly walls, as a border does. Marks may stand in its gaps.
fn is_border(line: &Line<'_>) -> bool {
    let bare = line.text.trim_ascii();
    let is_mark = |own: char| !POSTS.contains(&own) && !matches!(own, '-' | ' ');
    !line.remark
        && bare.starts_with(POSTS)
        && bare.ends_with(&bare[..1])
        && bare.contains('-')
        && !bare.contains(|digit: char| digit.is_ascii_digit())
        && bare.matches(is_mark).count() <= BORDER_MARKS
}

pub fn read(input: &Input<'_>) -> Reading {
    let recognised =
        is_possible(input) && input.has(b'|') && input.filled().take(TOP_LINES).any(is_border);
    (recognised || input.settings.format.is_some()).then(|| drawing(input.lines, input))
}

fn drawing(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet> {
    let Some(border) = lines.iter().find(|line| is_border(line)) else {
        return Err(Problem::new(
            "there is no drawing with thin walls here",
            "draw the border as `+--+--+`, or remove the `format` setting",
        ));
    };
    let post: char = border.text.trim_ascii_start().as_bytes()[0].into();
    let is_bare = |line: &Line<'_>| line.text.chars().all(|own| own == post || own == ' ');
    let has_posts =
        |own: &Line<'_>| is_border(own) || !own.remark && own.text.contains(post) && is_bare(own);
    let first: usize = lines.iter().position(has_posts).unwrap_or(0);
    let last: usize = lines.iter().rposition(has_posts).unwrap_or(0);
    let drawing: Vec<Line<'_>> = alternate(&lines[first..=last], post)?;

    let (left, width): (usize, usize) = (drawing[0].indent(), length(drawing[0].text.trim_ascii()));
    let posted = drawing.iter().step_by(2).take(8);
    let gaps = posted.flat_map(|line| line.text.trim_ascii().split(post).skip(1).map(length));
    let pitch: usize = 1 + gaps.filter(|&gap| gap > 0).min().unwrap_or(1);
    if drawing.len() < 3 || (width - 1) % pitch != 0 {
        return Err(Problem::new(
            "this border does not enclose whole cells",
            "space the posts evenly, and close the drawing below",
        )
        .at(drawing[0].span()));
    }
    let defaults: &Defaults = if post == 'o' {
        MICROMOUSE
    } else {
        defaults(input)
    };
    let mut sheet: Sheet = Sheet::blank(defaults, drawing.len() / 2, (width - 1) / pitch, input)?;
    let mut walls: ThinWalls = ThinWalls::none(sheet.size);
    for (index, line) in drawing.iter().enumerate() {
        let (row, has_posts): (usize, bool) = (index / 2, index % 2 == 0);
        let characters: Vec<char> = within_border(line, left..left + width, has_posts)?;
        for (col, cell) in characters[left..].chunks(pitch).enumerate() {
            let fault = |(at, own): Misfit| own.at_offset(line.offset(left + col * pitch + at));
            if has_posts {
                if wall_after_post(cell, post).map_err(fault)? {
                    walls.close_above(row, col);
                }
                continue;
            }
            if let Some(mark) = mark_after_side(cell).map_err(fault)? {
                sheet.tiles[row * sheet.size.cols + col] = sheet.symbols.character(mark)?;
            }
            if cell[0] == '|' {
                walls.close_left_of(row, col);
            }
        }
    }
    let starts = drawing.iter().skip(1).step_by(2).map(|line| line.start);
    sheet.places = Places::Characters(starts.collect(), left + pitch / 2, pitch);
    sheet.thin_walls = Some(walls);
    outside::round_drawing(sheet, input, &drawing)
}

/// A line's characters, filled up to the right border.
fn within_border(line: &Line<'_>, border: Range<usize>, has_posts: bool) -> Result<Vec<char>> {
    let mut characters: Vec<char> = line.text.trim_ascii_end().chars().collect();
    let is_outside = |at: &usize| !border.contains(at) && !characters[*at].is_ascii_whitespace();
    if let Some(column) = (0..characters.len()).find(is_outside) {
        return Err(Problem::new(
            "this is outside the maze's border",
            "line the row up with the top border, and put marks inside cells",
        )
        .at_offset(line.offset(column)));
    }
    if has_posts && characters.len() < border.end {
        let help: &str = "draw it as wide as the top border";
        let problem: Problem = Problem::new("this line of posts ends early", help);
        return Err(problem.at_offset(line.offset(characters.len())));
    }
    characters.resize(border.end, ' ');
    Ok(characters)
}

/// The place of a wrong character in its cell, and what is wrong with it.
type Misfit = (usize, Problem);

/// Whether a wall follows the post with which these characters begin.
fn wall_after_post(cell: &[char], post: char) -> Result<bool, Misfit> {
    if cell[0] != post && !matches!(cell[0], '-' | '|' | ' ' | '+') {
        let help: &str = "line the posts up with those of the top border";
        return Err((0, Problem::new("a post belongs here", help)));
    }
    let wanted: char = if cell.get(1) == Some(&'-') { '-' } else { ' ' };
    match (1..cell.len()).find(|&at| cell[at] != wanted) {
        Some(odd) => Err((
            odd,
            Problem::new(
                "this is neither a whole wall nor a gap",
                "fill the space between two posts with `-` or with spaces, and put marks inside cells",
            ),
        )),
        None => Ok(wanted == '-'),
    }
}

/// The mark in a cell, given with its left side.
fn mark_after_side(cell: &[char]) -> Result<Option<char>, Misfit> {
    if !matches!(cell[0], '|' | ' ') {
        let cause: &str = "only `|` or a space belongs under a post";
        let help: &str = "put marks inside cells, and line the row up with the posts";
        return Err((0, Problem::new(cause, help)));
    }
    let mark: Option<char> = cell[1..].iter().copied().find(|&own| own != ' ');
    match (1..cell.len()).find(|&at| cell[at] == '|' || cell[at] != ' ' && Some(cell[at]) != mark) {
        Some(odd) => Err((
            odd,
            Problem::new(
                "this does not belong inside a cell",
                "line each `|` up with the posts, and give a cell one mark at most",
            ),
        )),
        None => Ok(mark),
    }
}

/// The lines of posts and of cells in turn. An empty line is a row only if it alone stands between two lines of posts.
fn alternate<'a>(lines: &[Line<'a>], post: char) -> Result<Vec<Line<'a>>> {
    let has_posts = |line: &Line<'_>| {
        line.text.trim_ascii_start().starts_with(post) && line.text.trim_ascii_end().ends_with(post)
            || line.text.contains("--")
    };
    let mut drawing = Vec::<Line<'_>>::new();
    let mut blank = None;
    for line in lines.iter().filter(|line| !line.remark) {
        if line.is_blank() {
            blank = Some(*line);
            continue;
        }
        let posts_due = drawing.len().is_multiple_of(2);
        match (has_posts(line), posts_due, blank.take()) {
            (true, true, _) | (false, false, _) => drawing.push(*line),
            (true, false, Some(corridor)) if !corridor.text.is_empty() => {
                drawing.extend([corridor, *line])
            }
            (true, false, _) if is_border(line) => {
                return Err(Problem::new(
                    "two lines of posts follow each other, so the file may be several mazes",
                    "give each maze a file of its own or, if a row of cells is missing, add it, with spaces where it has no walls",
                )
                .at(line.span()));
            }
            _ => {
                let problem = Problem::new(
                    "lines of posts and rows of cells do not take turns here",
                    "draw one line of posts between every two rows of cells",
                );
                let help =
                    "if each character is a cell, to say which of `+`, `-` and `|` are walls";
                return Err(problem.or(help).set("wall", "[SYMBOLS]").at(line.span()));
            }
        }
    }
    Ok(drawing)
}
