//! Cuts a line of a table into fields.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::cell::RefCell;
use std::ops::Range;

/// What may stand between cells. A space stands for a run of spaces.
pub const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];

thread_local! {
    /// A reader for each separator but the last. Building one takes far longer than reading a line.
    static READERS: RefCell<[Reader; 4]> =
        RefCell::new(std::array::from_fn(|at| ReaderBuilder::new().delimiter(SEPARATORS[at] as u8).build()));
}

/// The bytes of each field, without its padding and quotes. A field that is all spaces keeps one of them.
pub fn bounds(line: &str, separator: char) -> Vec<Range<usize>> {
    match SEPARATORS[..4].iter().position(|&own| own == separator) {
        Some(kind) => {
            READERS.with_borrow_mut(|readers| delimited(line.as_bytes(), &mut readers[kind]))
        }
        None => spaced(line.trim_end_matches([' ', '\t', ',', ';']).as_bytes()),
    }
}

fn delimited(line: &[u8], reader: &mut Reader) -> Vec<Range<usize>> {
    let mut fields: Vec<Range<usize>> = Vec::new();
    let mut unquoted: Vec<u8> = vec![0; line.len()];
    let mut start: usize = 0;
    reader.reset();
    while start < line.len() {
        let (result, read, _) = reader.read_field(&line[start..], &mut unquoted);
        let has_separator: bool = matches!(result, ReadFieldResult::Field { .. });
        fields.push(bare(line, start, start + read - usize::from(has_separator)));
        start += read;
    }
    fields
}

fn spaced(line: &[u8]) -> Vec<Range<usize>> {
    let mut fields: Vec<Range<usize>> = Vec::new();
    let mut start: usize = line.len() - line.trim_ascii_start().len();
    while start < line.len() {
        let mut end: usize = start;
        while end < line.len() && line[end] != b' ' {
            end += 1;
        }
        if end > start {
            fields.push(bare(line, start, end));
        }
        start = end + 1;
    }
    fields
}

fn bare(line: &[u8], mut start: usize, mut end: usize) -> Range<usize> {
    while end - start > 1 && matches!(line[end - 1], b' ' | b'\t') {
        end -= 1;
    }
    while end - start > 1 && matches!(line[start], b' ' | b'\t') {
        start += 1;
    }
    if end - start > 1 && line[start] == line[end - 1] && matches!(line[start], b'"' | b'\'') {
        return start + 1..end - 1;
    }
    start..end
}

/// The fields from the first that is not blank to the last.
pub fn filled(line: &str, separator: char) -> Vec<&str> {
    let all = bounds(line, separator)
        .into_iter()
        .map(|field| line[field].trim_ascii());
    let mut fields: Vec<&str> = all.skip_while(|field| field.is_empty()).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// The first separator that stands between two fields of a line. A decimal comma thus stays in its field.
pub fn separator(line: &str) -> char {
    let inner: &str = line.trim_matches(SEPARATORS);
    let parts = |&separator: &char| {
        inner.contains(separator) && !(separator == '\t' && inner.contains(",\t"))
    };
    SEPARATORS.into_iter().find(parts).unwrap_or(' ')
}

/// The fields of a line that is cut at its own separator.
pub fn of(line: &str) -> Vec<&str> {
    filled(line, separator(line))
}
