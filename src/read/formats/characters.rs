//! Rows with a character a cell.
//!
//! A blank that is taken for floor can lead round a wall. So blanks at the edges, between the columns and at the ends
//! of short lines are floor only where the file shows that space is its floor.

use crate::read::layout::look::SAMPLES;
use crate::read::layout::rows::{ragged, refuse_blocks};
use crate::read::level::legend::Legend;
use crate::read::problem::Problem;
use crate::read::settings::Meaning;
use crate::read::sheet::defaults::{CHARACTERS, Defaults, NUMBERS, PACMAN};
use crate::read::sheet::symbols::Symbols;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line, commonest};

/// The most rows that one slip can spoil.
const SLIPPED_ROWS: usize = 2;

pub fn read(
    lines: &[Line<'_>],
    defaults: &'static Defaults,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let legend = Legend {
        settings: input.settings,
        defaults,
    };
    let filled: Vec<Line<'_>> = lines
        .iter()
        .filter(|line| !line.is_blank())
        .copied()
        .collect();
    let (mut sheet, pitch) = fill(&filled, defaults, input)?;
    let Places::Characters { first, .. } = sheet.places else {
        unreachable!("`fill` places the characters")
    };

    let has_dots = sheet.symbols.names.iter().any(|name| name == ".");
    let inner_spaces = sheet
        .tiles
        .chunks(sheet.size.cols)
        .zip(&filled)
        .any(|(row, line)| {
            line.text.trim_ascii().contains(' ') && (pitch == 1 || has_inner_space(row))
        });
    let open = defaults != NUMBERS && legend.role(" ").is_some_and(|role| role != Meaning::Wall);
    let visible_floor = sheet.symbols.names[1..]
        .iter()
        .any(|name| legend.role(name) == Some(Meaning::Floor));
    let is_corridor = |line: &Line<'_>| {
        line.is_blank() && line.text.len() > first + (sheet.size.cols - 1) * pitch
    };
    let shown = inner_spaces && !has_dots || !visible_floor && lines.iter().any(is_corridor);
    if open && (defaults == PACMAN || legend.declared(" ").is_some() || shown) {
        if let Some(empty) = lines.iter().find(|line| line.text.is_empty()) {
            let help = "delete it if it is no row, fill it with spaces if it is a corridor, or give each maze a file of its own";
            return Err(Problem::new(
                "an empty line stands inside a grid whose floor is space",
                help,
            )
            .at_offset(empty.start));
        }
        if filled.len() < lines.len() {
            sheet = fill(lines, defaults, input)?.0;
        }
        refuse_blocks(lines, input)?;
        sheet
            .notes
            .warnings
            .extend(doubtful_padding(lines, first, &legend));
        return Ok(sheet);
    }

    refuse_blocks(&filled, input)?;
    // Spaces that were typed are cells only where they can be told from a slip: beside others, or as the only floor.
    let spaces_count = defaults != NUMBERS && (inner_spaces || !has_dots || !open);
    let width = |line: &Line<'_>| {
        let typed = if spaces_count {
            line.text.chars().count().saturating_sub(first)
        } else {
            line.text.trim_ascii().chars().count()
        };
        typed.div_ceil(pitch).min(sheet.size.cols)
    };
    let whole = |line: &Line<'_>| {
        line.indent() == first
            && line.text.trim_ascii().len() == filled[0].text.trim_ascii().len()
            && line.text.is_ascii()
            && filled[0].text.is_ascii()
    };
    if filled.iter().all(whole) || filled.iter().all(|line| width(line) == sheet.size.cols) {
        if open && filled.iter().any(|line| line.indent() != first) {
            sheet
                .notes
                .warnings
                .extend(doubtful_padding(&filled, first, &legend));
        }
        return Ok(sheet);
    }
    let samples = || filled.iter().step_by(filled.len() / 8 + 1).rev();
    let usual = commonest(samples().map(width)).unwrap_or(0);
    let problem = match filled.iter().find(|line| width(line) != usual) {
        Some(line) => ragged(line, width(line), usual),
        None => {
            let indent = commonest(samples().map(Line::indent)).unwrap_or(0);
            let line = filled
                .iter()
                .find(|line| line.indent() != indent)
                .unwrap_or(&filled[0]);
            Problem::new(
                format!("line {} is not lined up with the other rows", line.number),
                "indent every row alike",
            )
            .at(line.span())
        }
    };
    // A slip spoils a row or two. More short rows show a file whose lines were trimmed.
    let trimmed = filled
        .iter()
        .filter(|line| width(line) < sheet.size.cols)
        .count()
        > SLIPPED_ROWS;
    let floor = if has_dots { "[\" \", \".\"]" } else { "\" \"" };
    Err(if open && inner_spaces && trimmed {
        problem
            .or("if blanks at the ends of lines are floor")
            .set("floor", floor)
    } else {
        problem
    })
}

/// Where short lines are padded with floor, one row that sticks out makes a corridor along all the others, and a row
/// that is broken in two makes one across.
fn doubtful_padding(lines: &[Line<'_>], indent: usize, legend: &Legend<'_>) -> Option<Problem> {
    let length = |text: &str| text.chars().count();
    let typed: Vec<usize> = lines.iter().map(|line| length(line.text)).collect();
    let usual = commonest(typed.iter().copied().step_by(typed.len() / SAMPLES + 1))?;
    let odd: Vec<usize> = (0..lines.len())
        .filter(|&row| typed[row] != usual)
        .collect();
    if lines.len() < 2 {
        return None;
    }
    let only = |reaches: &dyn Fn(&Line<'_>) -> bool| {
        let mut rows =
            (0..lines.len()).filter(|&row| !lines[row].is_blank() && reaches(&lines[row]));
        rows.next().filter(|_| rows.next().is_none())
    };
    let widest = lines
        .iter()
        .map(|line| length(line.text.trim_ascii_end()))
        .max()?;
    let right =
        only(&|line| length(line.text.trim_ascii_end()) == widest).filter(|_| !odd.is_empty());
    let is_end = |row: usize| {
        let edge = lines[row].text[indent..]
            .chars()
            .take(1)
            .collect::<String>();
        matches!(legend.known(&edge), Some(Meaning::Start | Meaning::Goal))
    };
    let left = only(&|line| line.indent() == indent)
        .filter(|&row| odd == [row] || lines.len() > 2 && !is_end(row));
    let longest = *typed.iter().max()?;
    let short: Vec<usize> = (0..lines.len())
        .filter(|&row| typed[row] < longest)
        .collect();
    let (row, cause) = match short[..] {
        [upper, lower] if upper + 1 == lower && typed[upper] + typed[lower] <= longest => (
            upper,
            "and the next may be one row, but each is padded with floor",
        ),
        _ => (
            right.or(left)?,
            "sticks out, so the other rows are padded with floor that may lead round a wall",
        ),
    };
    let help = "line it up with the others or, if the floor is meant, write it as `.` to the ends of every line";
    Some(Problem::new(format!("line {} {cause}", lines[row].number), help).at(lines[row].span()))
}

fn has_inner_space(row: &[u16]) -> bool {
    let solid = |tile: &u16| *tile != Symbols::SPACE;
    row.iter()
        .position(solid)
        .zip(row.iter().rposition(solid))
        .is_some_and(|(first, last)| row[first..last].contains(&Symbols::SPACE))
}

/// The rows without the blank columns at their edges, padded with spaces, and how many characters a cell takes.
fn fill(
    rows: &[Line<'_>],
    defaults: &'static Defaults,
    input: &Input<'_>,
) -> Result<(Sheet, usize), Problem> {
    let filled = || rows.iter().filter(|line| !line.is_blank());
    // The indent that all rows share, byte for byte: a tab and a space are not the same width.
    let model = filled()
        .next()
        .map_or(&b""[..], |line| &line.text.as_bytes()[..line.indent()]);
    let first = filled()
        .map(|line| {
            line.text
                .bytes()
                .zip(model)
                .take_while(|(byte, shared)| byte == *shared)
                .count()
        })
        .min()
        .unwrap_or(0);
    let ascii = input.body().is_ascii();
    let length = |text: &str| {
        if ascii {
            text.len()
        } else {
            text.chars().count()
        }
    };
    let width = filled()
        .map(|line| length(line.text.trim_ascii_end()) - first)
        .max()
        .unwrap_or(0);
    input
        .purpose
        .admit(rows.len(), width.div_ceil(2))
        .or_else(|_| input.purpose.admit(rows.len(), width))?;

    let mut sheet = Sheet::unchecked(defaults, rows.len(), width);
    for (line, tiles) in rows
        .iter()
        .zip(sheet.tiles.chunks_mut(width))
        .filter(|(line, _)| !line.is_blank())
    {
        sheet
            .symbols
            .characters(line.text[first..].trim_ascii_end(), tiles)
            .map_err(|problem| problem.at(line.span()))?;
    }
    let pitch = if defaults == CHARACTERS && halve(&mut sheet, rows) {
        2
    } else {
        1
    };
    input.purpose.admit(rows.len(), sheet.size.cols)?;
    sheet.places = Places::Characters {
        lines: rows.iter().map(|line| line.start).collect(),
        first,
        pitch,
    };
    Ok((sheet, pitch))
}

/// Makes two characters one cell, where every second column is blank or block characters come in pairs.
fn halve(sheet: &mut Sheet, lines: &[Line<'_>]) -> bool {
    let cols = sheet.size.cols;
    let is_block = |name: &String| matches!(name.as_str(), "█" | "▓" | "▒" | "░");
    let blocks: Vec<bool> = sheet.symbols.names.iter().map(is_block).collect();
    let second = |pair: &[u16]| pair.get(1).copied().unwrap_or(Symbols::SPACE);
    let separated = |pair: &[u16]| second(pair) == Symbols::SPACE;
    let paired = |pair: &[u16]| {
        let (least, most) = (pair[0].min(second(pair)), pair[0].max(second(pair)));
        least == most || least == Symbols::SPACE && !blocks[most as usize]
    };
    let misfits = |fits: &dyn Fn(&[u16]) -> bool| -> Vec<usize> {
        let fitting = |row: &usize| sheet.tiles[row * cols..][..cols].chunks(2).all(fits);
        (0..lines.len())
            .filter(|row| !fitting(row))
            .take(2)
            .collect()
    };
    let mut odd = misfits(&separated);
    if !odd.is_empty() && blocks.contains(&true) {
        odd = Some(misfits(&paired))
            .filter(|unpaired| unpaired.len() <= odd.len())
            .unwrap_or(odd);
    }
    if cols > 1 && odd.is_empty() {
        let merged = |row| <[u16]>::chunks(row, 2).map(|pair| pair[0].max(second(pair)));
        sheet.tiles = sheet.tiles.chunks(cols).flat_map(merged).collect();
        sheet.size.cols = cols.div_ceil(2);
        return true;
    }
    let inked = |row: usize| lines[row].text.trim_ascii().chars().count() > 2;
    if let [row] = odd[..]
        && lines.len() > 2
        && (0..lines.len()).any(|other| other != row && inked(other))
    {
        let cause = format!(
            "every line but line {} has two characters a cell, yet each character is read as a cell",
            lines[row].number
        );
        let help = "line it up with the others or, if each character is a cell, write the walls as `#` and the floor as `.`";
        sheet
            .notes
            .warnings
            .push(Problem::new(cause, help).at(lines[row].span()));
    }
    false
}
