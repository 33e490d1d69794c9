//! Guesses a text's layout. A guess may be wrong, so it makes no grid and no error, and settings override it.

use super::fields::{have_spaces, leading_empties};
use super::sample::Sample;
use super::{Cells, Layout, Padding, blanks, header};
use crate::read::level::legend::Legend;
use crate::read::source::Line;

pub fn layout<'a>(lines: &[Line<'a>], sample: &Sample<'_>) -> Layout<'a> {
    let stated = sample.legend.settings.lines.is_some();
    let is_title = |line: &Line<'_>| {
        let as_wide = sample.is_as_wide(line.text);
        // A line such as `#####` or `-----` is a row if it has the rows' width and its mark can be a cell.
        let ruler_is_row =
            as_wide && sample.separator.is_none() && sample.legend.role("=").is_some();
        sample.is_ruler(line) && !ruler_is_row
            || !(as_wide && sample.separator.is_none() && sample.has(line))
                && sample.is_worded(line)
    };
    let is_row = |line: &Line<'_>| {
        !sample.is_blank(line)
            && !sample.is_comment(line)
            && (stated || !sample.is_header(line) && !is_title(line))
    };
    let first = lines.iter().position(is_row).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);
    let mut rows: Vec<Line<'a>> = lines[first..end].to_vec();
    rows.retain(|line| line.is_blank() || !sample.is_blank(line) && !sample.is_comment(line));

    let mut layout = match sample.separator {
        Some(separator)
            if sample.legend.declared(" ").is_some()
                && have_spaces(rows.iter().map(|row| row.text), separator) =>
        {
            Layout {
                indent: 0,
                padding: Padding::WhereTyped,
                ..fields(rows, separator)
            }
        }
        Some(separator) => fields(rows, separator),
        None => characters(rows, &sample.legend),
    };
    if sample.separator.is_some() && header::has_row_labels(&layout.rows) {
        layout.rows.remove(0);
        layout.indent = leading_empties(layout.rows[0].text) + 1;
    } else if !stated && begins_with_header(&layout.rows, sample) {
        layout.rows.remove(0);
    }
    layout
}

/// Whether a first line of the rows' width is really their size (`3 2`) or their column numbers (`0 1 2 3`). One of its
/// numbers must be impossible as a cell.
fn begins_with_header(rows: &[Line<'_>], sample: &Sample<'_>) -> bool {
    let [top, _, ..] = rows else { return false };
    let symbols = sample.symbols(top.text);
    (header::is_size(top, rows.len() - 1, sample.width)
        || header::are_labels(&symbols) && symbols.len() > 3)
        && symbols
            .iter()
            .any(|symbol| sample.legend.role(symbol).is_none())
}

pub fn fields<'a>(mut rows: Vec<Line<'a>>, separator: u8) -> Layout<'a> {
    rows.retain(|row| !row.is_blank());
    // Columns that are empty all the way down on the left are no cells.
    let mut indent = usize::MAX;
    for row in &rows {
        if indent > 0 {
            indent = indent.min(leading_empties(row.text));
        }
    }
    Layout {
        rows,
        cells: Cells::Fields(separator),
        indent,
        padding: Padding::Never,
    }
}

pub fn characters<'a>(mut rows: Vec<Line<'a>>, legend: &Legend<'_>) -> Layout<'a> {
    let indent = blanks::indent(&rows);
    let width = blanks::cell_width(&rows, indent, legend);
    let padding = blanks::padding(&rows, indent, width, legend);
    rows.retain(|row| padding == Padding::Always || !row.is_blank());
    Layout {
        rows,
        cells: Cells::Characters { width },
        indent,
        padding,
    }
}
