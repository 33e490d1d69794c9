//! Reads a whole text in one way: these lines as the rows, cut into cells like this.

use super::cuts::Cut;
use super::edges::Edges;
use super::page::{Kind, Page};
use super::table::{self, Titles};
use super::{characters, numbers};
use crate::read::formats::outside;
use crate::read::level::legend::Legend;
use crate::read::{
    CHARACTERS, Defaults, Format, Input, Line, NUMBERS, PACMAN, Problem, Result, Sheet,
};
use std::ops::Range;

pub struct Attempt<'a> {
    pub sheet: Sheet,
    pub rows: Vec<Line<'a>>,
    pub cut: Cut,
    /// Whether the file itself shows that it is cut so. Otherwise only `cell-width` can say that.
    pub is_proved: bool,
}

pub struct Setback {
    /// How far the attempt got, and in that stage how far into the file.
    pub progress: (Stage, usize),
    /// A sheet is one whose symbols do not all have a role. The legend's own error then lists them.
    pub outcome: Result<Box<Sheet>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Nothing speaks for reading the file in this way.
    Unlikely,
    Rows,
    Header,
    Legend,
    Edges,
}

/// `body` runs from the place of the first row to that of the line after the last.
pub fn read<'a>(
    body: Range<usize>,
    cut: Cut,
    page: &Page<'a>,
    input: &Input<'_>,
) -> Result<Attempt<'a>, Setback> {
    let is_row = |kind: Kind| match kind {
        Kind::Empty => matches!(cut, Cut::Characters(_)),
        kind => kind != Kind::Comment,
    };
    let mut rows: Vec<Line<'a>> = page.select(body.clone(), &is_row);
    let failure = |stage: Stage, problem: Problem| Setback {
        progress: (stage, problem.offset()),
        outcome: Err(problem),
    };
    let titles: Option<Titles> = match cut {
        Cut::Table(separator) => table::titles(&rows, separator, page)
            .map_err(|problem| failure(Stage::Edges, problem))?,
        Cut::Characters(_) => None,
    };
    let top: Option<usize> = titles.map(|_| rows.remove(0).number);
    let size: Vec<Line<'a>> = numbers::size(&body, &rows, cut, page, input.has_size)
        .map_err(|problem| failure(Stage::Unlikely, problem))?;

    let is_likely: bool = cut.is_likely(&rows, page);
    let reached = |stage: Stage| if is_likely { stage } else { Stage::Unlikely };
    let fail = |stage: Stage| move |problem: Problem| failure(reached(stage), problem);
    let sheet: Result<Sheet> = match cut {
        Cut::Table(separator) => table::cut(&rows, separator, titles, page, input),
        Cut::Characters(width) => characters::cut(&mut rows, width, page, input),
    };
    let mut sheet: Sheet = sheet.map_err(fail(Stage::Rows))?;
    let counts: Vec<usize> = sheet.counts();
    sheet.defaults = defaults(&sheet, &counts, page);
    if let Some(layout) = &mut sheet.notes.layout {
        let (first, last): (usize, usize) = (rows[0].number, rows[rows.len() - 1].number);
        *layout = format!("lines {first} to {last}, {layout}");
    }

    let name = |line: &Line<'_>| (Some(line.number) == top).then_some(outside::COLUMN_TITLES);
    let mut titles: Vec<Line<'_>> =
        outside::record(&mut sheet, input, &rows, name).map_err(fail(Stage::Header))?;
    titles.retain(|line| size.iter().all(|size| size.number != line.number));
    let legend = Legend::new(page.legend.settings, sheet.defaults);
    if !legend.unknown(&sheet.present(&counts)).is_empty() {
        return Err(Setback {
            progress: (reached(Stage::Legend), 0),
            outcome: Ok(Box::new(sheet)),
        });
    }
    if !page.are_stated {
        let edges = Edges {
            sheet: &sheet,
            counts: &counts,
            legend,
            rows: &rows,
            page,
        };
        let checked: Result<()> = edges.check(&titles, !size.is_empty());
        checked.map_err(fail(Stage::Edges))?;
    }
    let is_proved: bool = is_likely && cut.is_proved(&sheet, &counts, &rows, page);
    Ok(Attempt {
        sheet,
        rows,
        cut,
        is_proved,
    })
}

/// A grid is a matrix if the defaults for numbers name more of its cells than those for characters do.
fn defaults(sheet: &Sheet, counts: &[usize], page: &Page<'_>) -> &'static Defaults {
    let cells = |defaults: &'static Defaults| -> usize {
        let legend = Legend::new(page.legend.settings, defaults);
        let symbols = sheet.symbols.names.iter().zip(counts).skip(1);
        let known = symbols.filter(|(symbol, _)| legend.known(symbol).is_some());
        known.map(|(_, count)| count).sum()
    };
    let (digits, drawn): (usize, usize) = (cells(NUMBERS), cells(CHARACTERS));
    match page.legend.settings.format {
        _ if page.legend.defaults == PACMAN => PACMAN,
        Some(Format::Matrix) => NUMBERS,
        None if digits > drawn || digits == drawn && counts[0] == 0 && page.is_numeric => NUMBERS,
        _ => CHARACTERS,
    }
}
