//! Rows with a character a cell.
//!
//! A blank that is taken for floor can lead round a wall. So blanks at the edges, between the columns and at the ends
//! of short lines are floor only where the file shows that space is its floor.

use crate::read::layout::line::Line;
use crate::read::layout::rows::{commonest, ragged, refuse_blocks};
use crate::read::legend::{Legend, Role};
use crate::read::problem::Problem;
use crate::read::sheet::{Input, Places, Sheet};
use crate::read::symbols::{Kind, Symbols};

pub fn read(lines: &[Line<'_>], kind: Kind, input: &Input<'_>) -> Result<Sheet, Problem> {
    let legend = Legend {
        settings: input.settings,
        kind,
    };
    let filled: Vec<Line<'_>> = lines
        .iter()
        .filter(|line| !line.is_blank())
        .copied()
        .collect();
    let (mut sheet, pitch) = fill(&filled, kind, input)?;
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
    let open = kind != Kind::Numbers && legend.role(" ").is_some_and(|role| role != Role::Wall);
    if open
        && (kind == Kind::Pacman || legend.declared(" ").is_some() || (inner_spaces && !has_dots))
    {
        if let Some(empty) = lines.iter().find(|line| line.text.is_empty()) {
            let help = "delete it if it is no row, fill it with spaces if it is a corridor, or give each maze a file of its own";
            return Err(Problem::new(
                "an empty line stands inside a grid whose floor is space",
                help,
            )
            .at_offset(empty.start));
        }
        if filled.len() < lines.len() {
            sheet = fill(lines, kind, input)?.0;
        }
        refuse_blocks(lines)?;
        return Ok(sheet);
    }

    refuse_blocks(&filled)?;
    // Spaces that were typed are cells only where they can be told from a slip: beside others, or as the only floor.
    let spaces_count = kind != Kind::Numbers && (inner_spaces || !has_dots || !open);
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
    let floor = if has_dots { "[\" \", \".\"]" } else { "\" \"" };
    Err(if open {
        problem
            .or("if blanks at the ends of lines are floor")
            .set("floor", floor)
    } else {
        problem
    })
}

fn has_inner_space(row: &[u16]) -> bool {
    let solid = |tile: &u16| *tile != Symbols::SPACE;
    row.iter()
        .position(solid)
        .zip(row.iter().rposition(solid))
        .is_some_and(|(first, last)| row[first..last].contains(&Symbols::SPACE))
}

/// The rows without the blank columns at their edges, padded with spaces, and how many characters a cell takes.
fn fill(rows: &[Line<'_>], kind: Kind, input: &Input<'_>) -> Result<(Sheet, usize), Problem> {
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
    let ascii = input.text.is_ascii();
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

    let mut sheet = Sheet::unchecked(kind, rows.len(), width);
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
    let pitch = if kind == Kind::Characters && halve(&mut sheet) {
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
fn halve(sheet: &mut Sheet) -> bool {
    let (cols, names) = (sheet.size.cols, &sheet.symbols.names);
    let blocks: Vec<bool> = names
        .iter()
        .map(|name| matches!(name.as_str(), "█" | "▓" | "▒" | "░"))
        .collect();
    let pairs = || {
        sheet
            .tiles
            .chunks(cols)
            .flat_map(|row| row.chunks(2))
            .map(|pair| (pair[0], pair.get(1).copied().unwrap_or(Symbols::SPACE)))
    };
    let separated = pairs().all(|(_, second)| second == Symbols::SPACE);
    let paired = |(first, second): (u16, u16)| {
        first == second
            || (first.min(second) == Symbols::SPACE && !blocks[first.max(second) as usize])
    };
    if cols == 1 || !(separated || (blocks.contains(&true) && pairs().all(paired))) {
        return false;
    }
    sheet.tiles = pairs().map(|(first, second)| first.max(second)).collect();
    sheet.size.cols = cols.div_ceil(2);
    true
}
