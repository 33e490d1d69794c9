//! Drawings whose walls lie between posts: `+--+`, `+---+` and `o---o`.

use super::outside;
use super::part::Reading;
use crate::read::problem::Problem;
use crate::read::settings::Format;
use crate::read::sheet::defaults::{Defaults, MICROMOUSE, THIN};
use crate::read::sheet::walls::ThinWalls;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line};

const POSTS: [char; 3] = ['+', 'o', '.'];
/// A drawing's top border is among so many first lines with text.
pub const TOP_LINES: usize = 40;
/// The most marks that stand in the gaps of a border.
const BORDER_MARKS: usize = 2;

/// Whether the file may have thin walls: the settings say so, or give none of their characters another role.
pub fn is_possible(input: &Input<'_>) -> bool {
    input.settings.format.is_some()
        || !["|", "-", "_"]
            .into_iter()
            .any(|symbol| input.settings.declares(symbol))
}

/// A drawing's kind, by the setting `format`, or else by the extension.
pub fn defaults(input: &Input<'_>) -> &'static Defaults {
    let by_name = matches!(input.extension, "maz" | "num" | "map");
    if input
        .settings
        .format
        .map_or(by_name, |format| format == Format::Micromouse)
    {
        MICROMOUSE
    } else {
        THIN
    }
}

/// Whether a line runs from post to post and is mostly walls, as a border does. Marks may stand in its gaps.
fn is_border(line: &Line<'_>) -> bool {
    let bare = line.text.trim_ascii();
    let strangers = || {
        bare.chars()
            .filter(|character| !POSTS.contains(character) && !matches!(character, '-' | ' '))
            .count()
    };
    !line.remark
        && bare.starts_with(POSTS)
        && bare.ends_with(&bare[..1])
        && bare.contains('-')
        && !bare.contains(|digit: char| digit.is_ascii_digit())
        && strangers() <= BORDER_MARKS
}

pub fn read(input: &Input<'_>) -> Reading {
    let recognised =
        is_possible(input) && input.has(b'|') && input.filled().take(TOP_LINES).any(is_border);
    (recognised || input.settings.format.is_some()).then(|| drawing(input.lines, input))
}

fn drawing(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let no_drawing = || {
        Problem::new(
            "there is no drawing with thin walls here",
            "draw the border as `+--+--+`, or remove the `format` setting",
        )
    };
    let post = lines
        .iter()
        .find(|line| is_border(line))
        .ok_or_else(no_drawing)?
        .text
        .trim_ascii_start()
        .as_bytes()[0] as char;
    let has_posts = |line: &Line<'_>| {
        is_border(line)
            || (!line.remark
                && line.text.contains(post)
                && line
                    .text
                    .chars()
                    .all(|character| character == post || character == ' '))
    };
    let first = lines.iter().position(has_posts).unwrap_or(0);
    let last = lines.iter().rposition(has_posts).unwrap_or(0);
    let drawing = alternate(&lines[first..=last], post)?;

    let top = drawing[0];
    let left = top.indent();
    let width = top.text.trim_ascii().chars().count();
    let gaps = drawing.iter().step_by(2).take(8).flat_map(|line| {
        line.text
            .trim_ascii()
            .split(post)
            .skip(1)
            .map(|gap| gap.chars().count())
    });
    let pitch = 1 + gaps.filter(|&gap| gap > 0).min().unwrap_or(1);
    if drawing.len() < 3 || (width - 1) % pitch != 0 {
        return Err(Problem::new(
            "this border does not enclose whole cells",
            "space the posts evenly, and close the drawing below",
        )
        .at(top.span()));
    }
    let (rows, cols) = (drawing.len() / 2, (width - 1) / pitch);
    let mut sheet = Sheet::blank(
        if post == 'o' {
            MICROMOUSE
        } else {
            defaults(input)
        },
        rows,
        cols,
        input,
    )?;
    let mut walls = ThinWalls::none(sheet.size);

    for (index, line) in drawing.iter().enumerate() {
        let mut characters: Vec<char> = line.text.trim_ascii_end().chars().collect();
        let fault = |column: usize, cause: &str, help: &str| {
            Problem::new(cause, help).at_offset(line.offset(column))
        };
        if let Some(column) = characters
            .iter()
            .enumerate()
            .position(|(column, character)| {
                !(left..left + width).contains(&column) && !character.is_ascii_whitespace()
            })
        {
            return Err(fault(
                column,
                "this is outside the maze's border",
                "line the row up with the top border, and put marks inside cells",
            ));
        }
        if index % 2 == 0 && characters.len() < left + width {
            return Err(fault(
                characters.len(),
                "this line of posts ends early",
                "draw it as wide as the top border",
            ));
        }
        characters.resize(left + width, ' ');
        let row = index / 2;
        for col in 0..=cols {
            let column = left + col * pitch;
            let between = &characters[column + 1..(column + pitch).min(left + width)];
            if index % 2 == 0 {
                if characters[column] != post
                    && !matches!(characters[column], '-' | '|' | ' ' | '+')
                {
                    return Err(fault(
                        column,
                        "a post belongs here",
                        "line the posts up with those of the top border",
                    ));
                }
                let wall = between.first() == Some(&'-');
                if let Some(odd) = between
                    .iter()
                    .position(|&character| character != if wall { '-' } else { ' ' })
                {
                    return Err(fault(
                        column + 1 + odd,
                        "this is neither a whole wall nor a gap",
                        "fill the space between two posts with `-` or with spaces, and put marks inside cells",
                    ));
                }
                if wall {
                    walls.close_above(row, col);
                }
                continue;
            }
            match characters[column] {
                '|' => walls.close_left_of(row, col),
                ' ' => {}
                _ => {
                    return Err(fault(
                        column,
                        "only `|` or a space belongs under a post",
                        "put marks inside cells, and line the row up with the posts",
                    ));
                }
            }
            if let Some(mark) = between.iter().find(|&&character| character != ' ') {
                if let Some(odd) = between.iter().position(|&character| {
                    character == '|' || (character != ' ' && character != *mark)
                }) {
                    return Err(fault(
                        column + 1 + odd,
                        "this does not belong inside a cell",
                        "line each `|` up with the posts, and give a cell one mark at most",
                    ));
                }
                sheet.tiles[row * cols + col] = sheet.symbols.character(*mark)?;
            }
        }
    }
    sheet.places = Places::Characters {
        lines: drawing
            .iter()
            .skip(1)
            .step_by(2)
            .map(|line| line.start)
            .collect(),
        first: left + pitch / 2,
        pitch,
    };
    sheet.thin_walls = Some(walls);
    outside::round_drawing(sheet, input, &drawing)
}

/// The lines of posts and of cells in turn. An empty line is a row only if it alone stands between two lines of posts.
fn alternate<'a>(lines: &[Line<'a>], post: char) -> Result<Vec<Line<'a>>, Problem> {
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
                let help = "give each maze a file of its own or, if a row of cells is missing, add it, with spaces where it has no walls";
                return Err(Problem::new(
                    "two lines of posts follow each other, so the file may be several mazes",
                    help,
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
