//! The bracket structure of source code, in any language that writes an array as a list of values.

use crate::read::{Input, Problem, Purpose, is_number, problem};
use std::mem;

const DEEPEST: usize = 32;
/// One more than the sizes that a grid can have.
const MOST_SIZES: usize = 3;
/// What may follow `&` in the brackets of a Rust slice's type.
const ELEMENT_TYPES: [&str; 11] = [
    "", "u8", "i8", "u16", "i16", "u32", "i32", "usize", "bool", "char", "str",
];
const ENDS_WORD: &[bool; 256] = &{
    let (mut table, mut rest): (_, &[u8]) = ([false; 256], b" \t\n,;:=#/\"[]{}()");
    while let [byte, later @ ..] = rest {
        (table[*byte as usize], rest) = (true, later);
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    /// It is a string, whose bounds leave out the quotes.
    pub quoted: bool,
    /// It follows a line end or a `;`.
    pub after_break: bool,
}

impl Token {
    pub fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

/// What stands between two brackets, or in the whole file.
#[derive(Debug, Default)]
pub struct Group {
    pub start: usize,
    pub end: usize,
    pub tokens: Vec<Token>,
    pub groups: Vec<Group>,
    pub has_semicolon: bool,
    /// The sizes declared just before it, as in `maze[5][5]` or `[[u8; 5]; 5]`, the outermost first.
    pub sizes: Vec<u64>,
}

impl Group {
    /// Its own tokens or, if it holds groups, the tokens of those.
    pub fn leaves(&self) -> Vec<Token> {
        if self.groups.is_empty() {
            self.tokens.clone()
        } else {
            self.groups.iter().flat_map(Self::leaves).collect()
        }
    }
}

pub enum BracketError {
    /// The brackets do not pair up, as they need not in a title or among a maze's symbols.
    Unpaired(Problem, u8),
    TooLarge(Problem),
    NoMemory,
}

pub fn parse(input: &Input<'_>) -> Result<Group, BracketError> {
    let (text, bytes): (&str, &[u8]) = (input.text, input.text.as_bytes());
    let (mut open, mut group): (Vec<Group>, Group) = Default::default();
    let (mut sizes, mut after_break): (Vec<u64>, bool) = (Vec::new(), false);
    let (mut at, most): (usize, u64) = (input.start, input.purpose.cells());
    let mut spent: u64 = 0;
    let until =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |own| from + own);
    while at < bytes.len() {
        let mut next: usize = at + 1;
        match bytes[at] {
            b' ' | b'\t' | b',' | b':' | b'=' => {}
            b'\n' => after_break = true,
            b';' => {
                (after_break, group.has_semicolon) = (true, true);
                if open.is_empty() || bytes[group.start] != b'[' {
                    sizes.clear();
                }
            }
            b'#' => next = until(at, "\n"),
            b'/' if bytes.get(next) == Some(&b'/') => next = until(at, "\n"),
            b'/' if bytes.get(next) == Some(&b'*') => next = until(at + 2, "*/") + 2,
            b'[' | b'{' | b'(' if open.len() == DEEPEST => {
                let problem = problem!(
                    "brackets are nested more than {DEEPEST} deep",
                    help = "a maze is a list of rows: remove the extra brackets"
                );
                return Err(BracketError::TooLarge(problem.at_offset(at)));
            }
            b'[' | b'{' | b'(' => {
                open.push(mem::take(&mut group));
                (group.start, group.sizes) = (at, mem::take(&mut sizes));
                // A group takes the memory of many tokens.
                spent += if input.purpose == Purpose::Run { 32 } else { 1 };
            }
            b']' | b'}' | b')' => {
                if let Some(parent) = open.pop() {
                    let closed: Group = mem::replace(&mut group, parent);
                    sizes = close(closed, at, &mut group, &sizes, text)?;
                }
            }
            _ => {
                let token: Token = token(bytes, at, mem::take(&mut after_break));
                next = token.end as usize + usize::from(token.quoted);
                push(&mut group.tokens, token)?;
                spent += 1;
            }
        }
        if spent > most + most / 8 {
            let problem: Problem = input.purpose.too_large("more values than that", most, "");
            return Err(BracketError::TooLarge(problem));
        }
        at = next;
    }
    if open.is_empty() {
        return Ok(group);
    }
    let problem = Problem::new(
        "this bracket is never closed",
        "close it, and check that the end of the array was copied",
    );
    let problem: Problem = problem.at_offset(group.start);
    Err(BracketError::Unpaired(problem, bytes[group.start]))
}

/// Ends a group at a closing bracket, and adds it to its parent unless it is part of a type. Gives the sizes declared so far.
fn close(
    mut group: Group,
    at: usize,
    parent: &mut Group,
    sizes: &[u64],
    text: &str,
) -> Result<Vec<u64>, BracketError> {
    let [opener, closer]: [char; 2] = [group.start, at].map(|at| text.as_bytes()[at].into());
    if !matches!((opener, closer), ('[', ']') | ('{', '}') | ('(', ')')) {
        let problem = problem!(
            "this `{closer}` closes a `{opener}`",
            help = "make the brackets match"
        );
        return Err(BracketError::Unpaired(problem.at_offset(at), opener as u8));
    }
    group.end = at + 1;
    match declared_sizes(&group, sizes, text) {
        Some(declared) => Ok(declared),
        None => push(&mut parent.groups, group).map(|()| Vec::new()),
    }
}

/// The word or the string that begins at a byte.
fn token(bytes: &[u8], mut start: usize, after_break: bool) -> Token {
    let (first, mut end): (u8, usize) = (bytes[start], start + 1);
    let closing = || {
        bytes[end..]
            .iter()
            .position(|&own| own == first || own == b'\n')
    };
    let quoted: bool = if let b'"' | b'\'' = first
        && let Some(len) = closing()
        && bytes[end + len] == first
    {
        (start, end) = (end, end + len);
        true
    } else {
        false
    };
    while !quoted && end < bytes.len() && !ENDS_WORD[bytes[end] as usize] {
        end += 1;
    }
    Token {
        start: start as u32,
        end: end as u32,
        quoted,
        after_break,
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), BracketError> {
    list.try_reserve(1).map_err(|_| BracketError::NoMemory)?;
    list.push(item);
    Ok(())
}

/// All the sizes declared so far, if this group is part of a type and not data. `inner` are those declared inside it.
fn declared_sizes(group: &Group, inner: &[u64], text: &str) -> Option<Vec<u64>> {
    let bytes = text.as_bytes();
    if bytes[group.start] != b'[' || !group.groups.is_empty() || group.tokens.len() > 3 {
        return None;
    }
    let named =
        |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let before = group.start.checked_sub(1).map(|at| &bytes[at]);
    // `x[0, 1, 0],` after a line end or a comma is a row with a typo.
    let is_row = || {
        group.tokens.len() > 1
            && text[..group.start - 1]
                .trim_end_matches([' ', '\t'])
                .ends_with(['\n', ','])
    };
    let after_name = named(before) && !is_row() || before == Some(&b']') && group.tokens.len() < 2;
    let before_type = group.tokens.len() < 2
        && (named(bytes.get(group.end)) || bytes.get(group.end) == Some(&b'['));
    let before_value =
        group.tokens.len() < 2 && text[group.end..].trim_ascii_start().starts_with('=');
    let is_name = |token: &Token| !is_number(token.text(text)) && token.text(text).len() > 1;
    let rust_type: bool = group.has_semicolon
        && (group.tokens.len() == 1 || group.tokens.first().is_some_and(is_name));
    let is_type = |token: &Token| {
        !token.quoted && ELEMENT_TYPES.contains(&token.text(text).trim_start_matches('&'))
    };
    let rust_slice = matches!(&group.tokens[..], [only] if is_type(only));
    let is_outer: bool = group.tokens.is_empty() && !inner.is_empty();
    let number = |token: &Token| token.text(text).parse().ok();
    let own = group.tokens.iter().filter_map(number);
    let all = group.sizes.iter().copied().chain(own).chain(inner.to_vec());
    (after_name || before_type || before_value || rust_type || rust_slice || is_outer)
        .then(|| all.take(MOST_SIZES).collect())
}
