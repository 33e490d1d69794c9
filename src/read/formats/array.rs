//! An array literal pasted from C, Java, Rust, Python, JavaScript, JSON and the like.

use super::brackets::{self, BracketError, Group, Token};
use super::part::Reading;
use super::refused::{are_wall_matrices, wall_matrices};
use super::{header, outside, text};
use crate::read::sheet::stated::{self, StatedEnd};
use crate::read::{
    Format, Input, Line, NUMBERS, Places, Problem, Result, Sheet, counted, has_word, is_number,
    length, no_memory, problem, usual,
};
use std::ops::Range;

/// The bracketed groups of a file, sorted by what they may be.
#[derive(Default)]
struct Arrays<'g> {
    /// Nested arrays, each with the sizes that its declaration gives.
    grids: Vec<(&'g Group, &'g [u64])>,
    /// Lists of numbers on one line.
    lists: Vec<&'g Group>,
    /// The offset of an assignment to a name such as `start`.
    named_end: Option<usize>,
    /// Objects or dictionaries: `{"rows": 5}`.
    objects: Vec<&'g Group>,
}

/// `None` if the brackets are only in a title or among the symbols of another format.
pub fn read(input: &Input<'_>) -> Reading {
    let is_free = |mark: &&str| input.has(mark.as_bytes()[0]) && !input.settings.declares(mark);
    let stands = |marks: &[&str]| marks.iter().any(is_free);
    // A list of strings is the one array that is a character grid.
    if !stands(&["[", "{", "("])
        || input.settings.format == Some(Format::Text) && !stands(&["\"", "'"])
    {
        return None;
    }
    // Brackets in comments alone make no array.
    input
        .filled()
        .find(|line| line.text.contains(['[', '{', '(', ']', '}', ')']))?;
    let root = match brackets::parse(input) {
        Ok(root) => root,
        Err(BracketError::Unpaired(_, b'(')) => return None,
        Err(BracketError::Unpaired(problem, _) | BracketError::TooLarge(problem)) => {
            return Some(Err(problem));
        }
        Err(BracketError::NoMemory) => return Some(Err(no_memory("read this array"))),
    };
    let mut finds = Arrays::default();
    finds.search(&root, &[], input.text, true);
    let inside = |line: &&Line<'_>| {
        let next = root.groups.partition_point(|group| group.end <= line.start);
        matches!(root.groups.get(next), Some(own) if own.start < line.start + line.text.len())
    };
    let has_ink = |line: &Line<'_>| !line.text.trim_matches([' ', '\t', ';', ',']).is_empty();
    let is_bare =
        |line: &Line<'_>| !line.remark && !inside(&line) && has_ink(line) && !has_word(line.text);
    let one_line = |group: &Group| {
        group.groups.is_empty()
            && group.sizes.is_empty()
            && !input.text[group.start..group.end].contains('\n')
    };
    let sure = finds.grids.iter().any(|(group, _)| !one_line(group));
    let any = !finds.grids.is_empty() || !finds.lists.is_empty() || finds.objects.len() > 1;
    (sure || any && !input.lines.iter().any(is_bare)).then(|| finds.sheet(input))
}

impl<'g> Arrays<'g> {
    fn search(&mut self, group: &'g Group, declared: &'g [u64], text: &str, root: bool) {
        let (tokens, inner): (&[Token], &[Group]) = (&group.tokens, &group.groups);
        let sizes: &[u64] = if group.sizes.is_empty() {
            declared
        } else {
            &group.sizes
        };
        let is_key = |token: &Token| is_key(*token, text);
        let is_numeric = |token: &Token| is_number(token.text(text));
        let is_object = |group: &Group| group.tokens.first().is_some_and(is_key);
        let is_row = |row: &Group| row.groups.is_empty() && row.sizes.is_empty() && !is_object(row);
        if !root && is_object(group) {
            self.objects.push(group);
        }
        if inner.is_empty() && !root {
            let is_broken: bool = tokens.iter().skip(1).any(|token| token.after_break);
            let are_strings = || {
                (tokens.len() > 1 || tokens[0].after_break) && tokens.iter().all(|own| own.quoted)
            };
            if !tokens.iter().take(4).any(is_key)
                && tokens.iter().any(|token| token.quoted || is_numeric(token))
                && (is_broken || !sizes.is_empty() || are_strings())
            {
                return self.grids.push((group, sizes));
            } else if tokens.len() > 1 && tokens.iter().all(is_numeric) {
                return self.lists.push(group);
            }
        } else if !inner.is_empty() && inner.iter().all(is_row) {
            let before = |row: &Group| {
                text[..row.start]
                    .trim_end_matches([' ', '\t'])
                    .chars()
                    .last()
            };
            let begins_line = |row: &Group| matches!(before(row), None | Some('\n'));
            let is_wrapper: bool = inner.len() == 1 && text[group.start..].starts_with('(');
            let are_rows: bool = match root {
                true => inner.len() > 1 && inner.iter().all(begins_line),
                false => !is_wrapper && !tokens.iter().any(is_key),
            };
            if are_rows {
                return self.grids.push((group, sizes));
            }
        }
        let names_end = |token: &&Token| {
            let name: String = token.text(text).to_lowercase();
            "start goal end exit finish"
                .split(' ')
                .any(|end| name.starts_with(end))
        };
        let end: Option<&Token> = tokens.iter().filter(|token| is_key(token)).find(names_end);
        self.named_end = self.named_end.or(end.map(|token| token.start as usize));
        for part in inner {
            let sizes = if inner.len() == 1 { sizes } else { &[] };
            self.search(part, sizes, text, false);
        }
    }

    /// Why the file is not one array.
    fn refusal(&self) -> Problem {
        let width = |grid: &Group| grid.groups.first().map_or(0, |row| row.tokens.len());
        let shape = |grid: &Group| (grid.groups.len(), width(grid));
        let are_like = |first: &Group| {
            self.grids
                .iter()
                .all(|own| shape(own.0) == (first.groups.len(), 4))
        };
        match self.grids[..] {
            [] if self.objects.len() > 1 => Problem::new(
                "this is a list of objects, one for each cell, which constmaze does not read",
                "write the grid as a list of rows, with 0 for floor and 1 for a wall",
            )
            .at_offset(self.objects[1].start),
            [] | [_] => shapeless(self.lists[0]),
            [(first, _), (second, _)] if are_wall_matrices(shape(first), shape(second)) => {
                wall_matrices().at_offset(second.start)
            }
            [(first, _), ..] if are_like(first) && self.is_one_list() => Problem::new(
                "this array gives four walls for each cell, which constmaze does not read",
                "draw the maze with `+--+` and `|`, or give each cell one number and set `wall-bits`",
            )
            .at_offset(first.start),
            [_, (second, _), ..] => Problem::new(
                "the file has a second array, so it may be several mazes",
                "keep one array in each file",
            )
            .at_offset(second.start),
        }
    }

    /// Whether the grids are the rows of one array, and not the members of a list of levels.
    fn is_one_list(&self) -> bool {
        self.objects.len() < self.grids.len() && self.grids.len() > 2
    }

    fn sheet(&self, input: &Input<'_>) -> Result<Sheet> {
        let [(grid, sizes)] = self.grids[..] else {
            return Err(self.refusal());
        };
        let mut sheet = fill(&rows(grid, sizes, input.text)?, input)?;
        let (rows, cols) = (sheet.size.rows as u64, sheet.size.cols as u64);
        // `char maze[5][6]` counts each string's closing NUL too.
        let strings = matches!(sheet.places, Places::Characters(..));
        let agrees: bool = match *sizes {
            [only] => [rows, cols, rows * cols].contains(&only),
            [height, width] => height == rows && (width == cols || strings),
            _ => true,
        };
        if !agrees {
            let stated = header::by(sizes);
            return Err(problem!(
                "the array is declared as {stated}, but it holds {rows} by {cols}",
                help = "correct the declaration, or add what is missing"
            )
            .at_offset(grid.start));
        }
        let is_row = |list: &&&Group| list.tokens.len() as u64 == cols && cols != 2;
        if let Some(stray) = self.lists.iter().find(is_row) {
            return Err(outside_the_array(stray.start));
        }
        // The outermost group is the whole file, which has no brackets of its own.
        let (start, end) = match &grid.groups[..] {
            [first, .., last] if grid.end == 0 => (first.start, last.end),
            _ => (grid.start, grid.end),
        };
        record_lines(&mut sheet, input, start..end)?;
        let number = |token: &Token| token.text(input.text).parse().ok();
        let numbers = |list: &Group| Vec::from_iter(list.tokens.iter().filter_map(number));
        let mut lists = self.lists.iter();
        let list = lists.find(|own| !header::agrees(&numbers(own), sheet.size));
        let list: Option<usize> = list.map(|list| list.start);
        let stated = &mut sheet.notes.stated;
        if let Some(offset) = self.named_end.or(list) {
            stated.push(StatedEnd::bare(offset));
        }
        stated.extend(stated::find(&input.text[input.start..start], input.start));
        stated.extend(stated::find(&input.text[end..], end));
        Ok(sheet)
    }
}

/// Records the comments inside the array that spans these bytes, and the code around it.
fn record_lines(sheet: &mut Sheet, input: &Input<'_>, array: Range<usize>) -> Result<()> {
    let is_comment = |line: &Line<'_>| line.text.trim_ascii().starts_with('#');
    let lines: &[Line<'_>] = input.lines;
    let first: usize = lines.partition_point(|line| line.start <= array.start) - 1;
    let inside: &[Line<'_>] = &lines[first..lines.partition_point(|line| line.start < array.end)];
    let is_code = |line: &Line<'_>| !line.remark || line.sample().starts_with(';');
    let hiding = inside
        .iter()
        .find(|own| is_code(own) && hides_cells(own.text));
    if let Some(line) = hiding.filter(|_| input.settings.lines.is_none()) {
        return Err(outside::comment_or_row(line, inside));
    }
    // A bracket that is typed over a row's own ends the array early: `]0, 1, 0},`.
    let last = inside[inside.len() - 1];
    let rest = last.text.get(array.end - last.start..).unwrap_or_default();
    let values = rest
        .split([' ', ',', ']', '}', ')'])
        .filter(|value| is_number(value));
    let is_string = rest.trim_ascii_start().starts_with(['"', '\''])
        && !rest.contains([':', '='])
        && matches!(sheet.places, Places::Characters(..))
        && rest.trim_matches([' ', ',', '"', '\'']).chars().count() == sheet.size.cols;
    // The rest of a string whose quote has become a bracket: `]..#",`.
    let is_torn: bool = rest.matches('"').count() % 2 == 1 && rest.len() >= sheet.size.cols;
    if is_string || is_torn || values.count() >= sheet.size.cols.max(2) && !has_word(rest) {
        return Err(outside_the_array(array.end));
    }
    let mut rows: Vec<Line<'_>> = vec![inside[0]];
    let later = inside[1..].iter();
    rows.extend(later.filter(|own| !own.remark && !is_comment(own)));
    let name = |line: &Line<'_>| (is_comment(line) || hides_cells(line.text)).then_some("comment");
    for line in outside::record(sheet, input, &rows, name)? {
        let has_cells: bool = line.text.contains(|own| "0123456789#.".contains(own));
        if has_cells
            && !line.text.contains('=')
            && !has_word(line.text)
            && header::numbers(&line).is_none()
        {
            return Err(outside_the_array(line.span().start));
        }
    }
    Ok(())
}

fn outside_the_array(offset: usize) -> Problem {
    let cause: &str = "this may be a row, but it is outside the array";
    Problem::new(cause, "move it inside the brackets, or delete it").at_offset(offset)
}

/// Whether a `#` comment hides the rest of a row, as after one typo in `[0, #, 1],`.
fn hides_cells(code: &str) -> bool {
    let mut quote: Option<char> = None;
    let begins_comment = |character: char| {
        match quote {
            None if matches!(character, '"' | '\'') => quote = Some(character),
            Some(open) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == '#'
    };
    let is_cells =
        |(_, rest): (&str, &str)| rest.contains([',', '"', '\'', '#']) && !has_word(rest);
    code.as_bytes().contains(&b'#') && code.split_once(begins_comment).is_some_and(is_cells)
}

/// Whether a token is the name in an assignment or a member, such as `maze =` or `"maze":`.
fn is_key(token: Token, text: &str) -> bool {
    text[token.end as usize + usize::from(token.quoted)..]
        .trim_start_matches(' ')
        .starts_with([':', '='])
}

fn shapeless(list: &Group) -> Problem {
    Problem::new(
        "this list does not show where its rows end",
        "put each row in brackets or on a line of its own, or declare the size as in `maze[5][5]`",
    )
    .at_offset(list.start)
}

/// The tokens of each row.
fn rows<'g>(grid: &'g Group, sizes: &[u64], text: &str) -> Result<Vec<&'g [Token]>> {
    if !grid.groups.is_empty() {
        // The outermost group is the whole file, so a title or a size may be among its tokens.
        let is_value = |own: &&Token| {
            own.quoted || is_number(own.text(text)) || own.text(text).starts_with(['.', '*'])
        };
        let stray: Option<&Token> = grid.tokens.iter().find(is_value).filter(|_| grid.end > 0);
        let is_computed = |row: &&Group| row.has_semicolon || row.tokens.is_empty();
        let computed: Option<usize> = grid.groups.iter().find(is_computed).map(|row| row.start);
        if let Some(offset) = computed.or(stray.map(|token| token.start as usize)) {
            let help: &str = "write out every row in full, each in its own brackets";
            return Err(Problem::new("this is not a row of values", help).at_offset(offset));
        }
        return Ok(grid.groups.iter().map(|row| &row.tokens[..]).collect());
    }
    let tokens = &grid.tokens[..];
    let count = grid.tokens.len() as u64;
    if tokens.iter().all(|token| token.quoted)
        && tokens.iter().any(|token| length(token.text(text)) > 1)
    {
        return Ok(tokens.chunks(1).collect());
    }
    let lines: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.after_break).collect();
    match *sizes {
        [rows, cols] if rows.checked_mul(cols) == Some(count) => {
            Ok(tokens.chunks(cols as usize).collect())
        }
        [rows, cols] if lines.len() as u64 != rows => Err(problem!(
            "the array is declared as {rows} by {cols}, but it holds {}",
            counted(tokens.len(), "value"),
            help = "correct the declaration, or write out every cell"
        )
        .at_offset(grid.start)),
        _ if lines.len() > 1 && lines.iter().any(|line| line.len() > 1) => Ok(lines),
        _ => Err(shapeless(grid)),
    }
}

fn fill(rows: &[&[Token]], input: &Input<'_>) -> Result<Sheet> {
    let source = input.text;
    if rows.iter().all(|row| matches!(row, [only] if only.quoted))
        && rows.iter().any(|row| length(row[0].text(source)) > 1)
    {
        return strings(rows, input);
    }
    let cols = usual(rows, |row| row.len());
    if let Some(row) = rows.iter().find(|row| row.len() != cols) {
        return Err(problem!(
            "this row has {}, but the others have {cols}",
            counted(row.len(), "cell"),
            help = "give every row the same number of cells"
        )
        .at(row[0].start as usize..row[row.len() - 1].end as usize));
    }
    let mut sheet = Sheet::blank(NUMBERS, rows.len(), cols, input)?;
    let tokens = rows.iter().copied().flatten();
    for (tile, token) in sheet.tiles.iter_mut().zip(tokens.clone()) {
        let number: Result<u16> = sheet.symbols.token(token.text(source));
        *tile = number.map_err(|problem| problem.at_offset(token.start as usize))?;
    }
    sheet.defaults = sheet.symbols.defaults();
    sheet.places = Places::Cells(tokens.map(|token| token.start).collect());
    Ok(sheet)
}

/// A list of strings, each a row of a character grid or of a matrix.
fn strings(rows: &[&[Token]], input: &Input<'_>) -> Result<Sheet> {
    let mut lines: Vec<Line<'_>> = Vec::with_capacity(rows.len());
    for token in rows.iter().map(|row| row[0]) {
        let start = token.start as usize;
        let text = token.text(input.text);
        if let Some(offset) = text.find('\\') {
            let problem =
                Problem::new("a row has an escape sequence", "write the character itself");
            return Err(problem.at_offset(start + offset));
        }
        // The strings count as consecutive lines, so that the code between them does not split the grid.
        let first: usize = input.document.line_number(rows[0][0].start as usize);
        lines.push(Line {
            number: first + lines.len(),
            start,
            text,
            remark: false,
        });
    }
    text::rows(&lines, input)
}
