//! Offers `several` or `lines` for a text that cannot be read, if it does read with that setting.

use super::text::several::Case;
use super::textual::{self, lines_of};
use crate::memory::can_allocate;
use crate::read::sheet::stated;
use crate::read::{Input, Line, Problem, Settings, Sheet, fields, has_word, length, letters};

/// The most bytes that another reading of a text takes for each of its own.
const GROWTH: u64 = 32;

pub fn offer(mut problem: Problem, input: &Input<'_>) -> Problem {
    if problem.is_certain || !can_allocate(GROWTH * input.body().len() as u64) {
        return problem;
    }
    if let Some(count) = mazes(input) {
        problem = problem
            .or(format!("if the file holds {count} mazes"))
            .set("several", "true");
    }
    if !problem.offers("lines")
        && let Some(([first, last], is_plain)) = block(input)
    {
        let value: String = match is_plain {
            true => format!("[{first}, {last}]"),
            false => "[FIRST, LAST]".to_owned(),
        };
        let help = format!("if the grid is only some of the lines, such as {first} to {last}");
        return problem.or(help).set("lines", value);
    }
    problem
}

fn mazes(input: &Input<'_>) -> Option<usize> {
    let settings = Settings {
        several: true,
        ..input.settings.clone()
    };
    let input: Input<'_> = input.under(&settings);
    let cases: Vec<Case> = textual::cases(&input).ok()?;
    let is_read = |&Case { ref span, has_size }: &Case| {
        let input: Input<'_> = input.within(span.clone());
        textual::read(&Input { has_size, ..input }).is_ok()
    };
    (cases.len() > 1 && cases.iter().all(is_read)).then_some(cases.len())
}

/// The tallest block of lines of one width, if it reads by itself, and whether the other lines are plainly no rows.
fn block(input: &Input<'_>) -> Option<([usize; 2], bool)> {
    if input.settings.lines.is_some() {
        return None;
    }
    let lines = lines_of(input).ok()?;
    let are_alike = |above: &Line<'_>, below: &Line<'_>| {
        let [upper, lower] = [above, below].map(|line| fields::of(line.text).len());
        length(above.text) == length(below.text)
            || upper > 1 && upper == lower && above.is_blank() == below.is_blank()
    };
    let blocks = lines
        .chunk_by(are_alike)
        .filter(|block| !block[0].is_blank());
    let [first, .., last] = blocks.max_by_key(|block| block.len())? else {
        return None;
    };
    let is_other =
        |own: &&Line<'_>| !own.is_blank() && !(first.number..=last.number).contains(&own.number);
    let mut others = lines.iter().filter(is_other).peekable();
    others.peek()?;
    let settings = Settings {
        lines: Some([first.number as i64, last.number as i64]),
        ..input.settings.clone()
    };
    let selected: Input<'_> = input.within(first.start..last.start + last.text.len());
    let sheet: Sheet = textual::read(&selected.under(&settings)).ok()?;
    let is_prose = |line: &Line<'_>| {
        let cells = letters(line.text).filter(|symbol| *symbol != " " && sheet.has(symbol));
        has_word(line.text) && 2 * cells.count() < sheet.size.cols
    };
    // Lines that an empty one parts from the block are no rows of it, unless they have the rows' width.
    let is_closed = |edge: usize| lines.iter().all(|own| own.number != edge || own.is_blank());
    let closed: [bool; 2] = [first.number - 1, last.number + 1].map(is_closed);
    let is_apart =
        |line: &Line<'_>| closed[usize::from(line.number > last.number)] && !are_alike(line, first);
    let is_no_row = |line: &Line<'_>| {
        (is_prose(line) || is_apart(line)) && stated::find(line.text, 0).is_empty()
    };
    Some(([first.number, last.number], others.all(is_no_row)))
}
