//! Rows whose cells have separators between them: typed, or saved by a spreadsheet, a script or a level editor.

use crate::read::formats::text::fields::{fields, leading_empties, scan};
use crate::read::layout::rows::{ragged, refuse_blocks};
use crate::read::level::legend::Legend;
use crate::read::problem::Problem;
use crate::read::sheet::defaults::Defaults;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line, commonest};

/// So many column numbers are labels only beside row numbers. More are labels by themselves.
const FEWEST_LABELS: usize = 3;

pub fn read(
    rows: &[Line<'_>],
    defaults: &'static Defaults,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let rows: Vec<Line<'_>> = rows
        .iter()
        .filter(|line| !line.is_blank())
        .copied()
        .collect();
    refuse_blocks(&rows, input)?;
    let samples = || rows.iter().step_by(rows.len() / 8 + 1);
    let cols = commonest(samples().rev().map(|line| fields(line.text).len())).unwrap_or(0);
    // Columns that are empty all the way down on the left are no cells.
    let margin = samples()
        .map(|line| leading_empties(line.text))
        .min()
        .unwrap_or(0);

    let mut sheet = Sheet::blank(defaults, rows.len(), cols, input)?;
    for (line, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        let mut seen = 0;
        let mut filled = 0;
        let mut fault = None;
        scan(line.text, |start, end| {
            seen += 1;
            if fault.is_some() || (start == end && (seen <= margin || seen > margin + cols)) {
            } else if start == end || seen <= margin {
                fault = Some(empty_cell(line, start));
            } else {
                filled = seen - margin;
                match sheet.symbols.token(&line.text[start..end]) {
                    Ok(tile) if filled <= cols => tiles[filled - 1] = tile,
                    Ok(_) => {}
                    Err(problem) => fault = Some(problem.at_offset(line.start + start)),
                }
            }
        });
        if let Some(problem) = fault {
            return Err(problem);
        }
        if filled != cols {
            return Err(ragged(line, filled, cols));
        }
    }
    sheet.places = Places::Fields(rows.iter().map(|line| line.start).collect());
    Ok(sheet)
}

/// Drops the column numbers that a data frame or a spreadsheet puts on top, and the row numbers that go with them.
/// Gives the line of column numbers.
pub fn drop_labels<'a>(
    rows: &mut Vec<Line<'a>>,
    legend: &Legend<'_>,
) -> Result<Option<Line<'a>>, Problem> {
    let counts = |labels: &[&str]| {
        (0..2).any(|base| {
            labels
                .iter()
                .zip(base..)
                .all(|(label, number): (_, usize)| *label == number.to_string())
        })
    };
    rows.retain(|line| !line.is_blank());
    let [top, second, ..] = rows[..] else {
        return Ok(None);
    };
    let labels: Vec<&str> = fields(top.text)
        .into_iter()
        .map(|(_, label)| label)
        .collect();
    if labels.len() < FEWEST_LABELS || !counts(&labels) {
        return Ok(None);
    }
    let firsts: Vec<&str> = rows[1..]
        .iter()
        .map(|line| fields(line.text).first().map_or("", |&(_, first)| first))
        .collect();
    if fields(second.text).len() == labels.len() + 1 && counts(&firsts) {
        for line in &mut rows[1..] {
            let cut = fields(line.text).get(1).map_or(0, |&(offset, _)| {
                offset - usize::from(line.text[..offset].ends_with('"'))
            });
            (line.start, line.text) = (line.start + cut, &line.text[cut..]);
        }
        return Ok(Some(rows.remove(0)));
    }
    let last = labels[labels.len() - 1];
    if labels.len() == FEWEST_LABELS
        || legend.settings.lines.is_some()
        || legend.declared(last).is_some()
        || rows[1..]
            .iter()
            .any(|line| fields(line.text).iter().any(|&(_, field)| field == last))
    {
        return Ok(None);
    }
    if legend.role(last).is_some() {
        let problem = Problem::new(
            "this line may be column numbers or a row",
            "if it is column numbers, delete it",
        );
        return Err(problem
            .or("if it is a row, name its numbers in `wall` or `floor`")
            .at(top.span()));
    }
    Ok(Some(rows.remove(0)))
}

fn empty_cell(line: &Line<'_>, offset: usize) -> Problem {
    Problem::new(
        format!("line {} has an empty cell", line.number),
        "fill it in: 0 for floor, 1 for a wall",
    )
    .at_offset(line.start + offset)
}
