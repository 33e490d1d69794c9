//! Splits a line at its separators.

use crate::read::sheet::symbols::is_number;

/// If a tab follows a comma within this many bytes of a line's start, tabs are only padding.
const PADDING_SAMPLE: usize = 40;

/// The first of tab, `;`, `|` and `,` that stands between two cells, so that a decimal comma stays in its field.
/// Without any it is a space, which stands for a run of them.
pub fn separator(line: &str) -> u8 {
    let inner = line
        .trim_end_matches([' ', '\t', ',', ';', '|'])
        .as_bytes()
        .trim_ascii_start();
    let padded_commas = inner
        .windows(2)
        .take(PADDING_SAMPLE)
        .any(|pair| pair == b",\t");
    let parts =
        |separator: &u8| inner.contains(separator) && !(padded_commas && *separator == b'\t');
    [b'\t', b';', b'|', b',']
        .into_iter()
        .find(parts)
        .unwrap_or(b' ')
}

/// Calls `take` with the bounds of each field, without its padding and quotes. Empty fields at the end are not fields.
pub fn scan(line: &str, mut take: impl FnMut(usize, usize)) {
    let line = line
        .split_once(" #")
        .filter(|(cells, remark)| {
            remark.contains(char::is_alphabetic)
                && remark.trim().len() > 1
                && !cells.contains(['#', '.'])
        })
        .map_or(line, |(cells, _)| cells);
    let bytes = line.trim_end_matches([' ', '\t', ',', ';', '|']).as_bytes();
    let separator = separator(line);
    let len = bytes.len();
    let mut start = len - bytes.trim_ascii_start().len();
    if separator == b'\t' {
        start = 0;
    }
    while start < len {
        let mut end = start;
        let mut quoted = false;
        while end < len && (quoted || bytes[end] != separator) {
            quoted ^= bytes[end] == b'"';
            end += 1;
        }
        let next = end + 1;
        while start < end && matches!(bytes[start], b' ' | b'\t') {
            start += 1;
        }
        while start < end && matches!(bytes[end - 1], b' ' | b'\t') {
            end -= 1;
        }
        if end - start >= 2
            && bytes[start] == bytes[end - 1]
            && matches!(bytes[start], b'"' | b'\'')
        {
            take(start + 1, end - 1);
        } else if start < end || separator != b' ' {
            take(start, end);
        }
        start = next;
    }
}

/// The fields from the first that is not empty to the last.
pub fn fields(line: &str) -> Vec<&str> {
    let mut fields: Vec<&str> = Vec::new();
    scan(line, |start, end| {
        if start < end || !fields.is_empty() {
            fields.push(&line[start..end]);
        }
    });
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

pub fn field_offset(line: &str, field: usize) -> usize {
    let mut starts: Vec<usize> = Vec::new();
    scan(line, |start, _| starts.push(start));
    starts.get(field).copied().unwrap_or(0)
}

/// Whether a row of numbers has fields (`0 1 0`, `"1"`, `-1`), and is not packed digits (`010`).
pub fn has_fields(line: &str) -> bool {
    match fields(line)[..] {
        [only] => {
            only.len() != line.trim_ascii().len() || (is_number(only) && only.contains(['.', '-']))
        }
        _ => true,
    }
}

pub fn leading_empties(line: &str) -> usize {
    let mut count = 0;
    let mut done = false;
    scan(line, |start, end| {
        done |= start < end;
        count += usize::from(!done);
    });
    count
}

/// Like `scan`, for a table in which a field of spaces is a cell: `#,S, ,G`. Only what is wholly empty is no field.
pub fn scan_with_spaces(line: &str, separator: u8, mut take: impl FnMut(usize, usize)) {
    let mut start = 0;
    for field in line
        .trim_end_matches(char::from(separator))
        .split(char::from(separator))
    {
        let bare = field.trim_matches(' ');
        let bare = bare
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .unwrap_or(bare);
        let first = start + field.find(bare).unwrap_or(0);
        take(
            first,
            first + bare.len().max(usize::from(field.starts_with(' '))),
        );
        start += field.len() + 1;
    }
}

/// Whether spaces are cells, as in `#, ,#`, and not only trailing blanks after a last separator.
pub fn have_spaces<'t>(rows: impl Iterator<Item = &'t str> + Clone, separator: u8) -> bool {
    let separator = char::from(separator);
    let is_spaces = |field: &str| !field.is_empty() && field.trim_matches(' ').is_empty();
    let mut lasts = rows.clone().filter_map(|row| row.rsplit(separator).next());
    rows.clone()
        .any(|row| row.rsplit(separator).skip(1).any(is_spaces))
        || lasts.clone().any(is_spaces)
            && lasts.any(|last| !last.trim_matches(' ').is_empty())
            && rows.clone().zip(rows.skip(1)).all(|(above, below)| {
                above.matches(separator).count() == below.matches(separator).count()
            })
}
