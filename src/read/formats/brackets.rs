//! The bracket structure of source code, in any language that writes an array as a list of values.

use crate::read::limits::Purpose;
use crate::read::problem::Problem;
use crate::read::sheet::symbols::is_number;
use crate::read::source::Input;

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
    let text = input.text;
    let bytes = input.text.as_bytes();
    let mut open = Vec::<Group>::new();
    let mut group = Group::default();
    let mut sizes = Vec::new();
    let mut at = input.start;
    let mut after_break = false;
    let mut budget = input.purpose.cells() + input.purpose.cells() / 8;
    let until = |from: usize, end: &str| {
        text[from..]
            .find(end)
            .map_or(text.len(), |found| from + found)
    };
    while at < bytes.len() {
        let mut next = at + 1;
        let mut cost = 0;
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
            b'[' | b'{' | b'(' => {
                if open.len() == DEEPEST {
                    let problem = Problem::new(
                        format!("brackets are nested more than {DEEPEST} deep"),
                        "a maze is a list of rows: remove the extra brackets",
                    );
                    return Err(BracketError::TooLarge(problem.at_offset(at)));
                }
                open.push(std::mem::replace(
                    &mut group,
                    Group {
                        start: at,
                        sizes: std::mem::take(&mut sizes),
                        ..Group::default()
                    },
                ));
                // A group takes the memory of many tokens.
                cost = if input.purpose == Purpose::Embed {
                    1
                } else {
                    32
                };
            }
            closer @ (b']' | b'}' | b')') => {
                if let Some(parent) = open.pop() {
                    let opener = bytes[group.start];
                    if !matches!((opener, closer), (b'[', b']') | (b'{', b'}') | (b'(', b')')) {
                        let problem = Problem::new(
                            format!("this `{}` closes a `{}`", closer as char, opener as char),
                            "make the brackets match",
                        );
                        return Err(BracketError::Unpaired(problem.at_offset(at), opener));
                    }
                    let mut closed = std::mem::replace(&mut group, parent);
                    closed.end = next;
                    match declared_sizes(&closed, &sizes, text) {
                        Some(declared) => sizes = declared,
                        None => {
                            sizes.clear();
                            group
                                .groups
                                .try_reserve(1)
                                .map_err(|_| BracketError::NoMemory)?;
                            group.groups.push(closed);
                        }
                    }
                }
            }
            first => {
                let closing = if matches!(first, b'"' | b'\'') {
                    bytes[next..]
                        .iter()
                        .position(|&byte| byte == first || byte == b'\n')
                        .filter(|&len| bytes[next + len] == first)
                } else {
                    None
                };
                let (start, end) = match closing {
                    Some(len) => (next, next + len),
                    None => {
                        while next < bytes.len() && !ENDS_WORD[bytes[next] as usize] {
                            next += 1;
                        }
                        (at, next)
                    }
                };
                next = end + usize::from(closing.is_some());
                group
                    .tokens
                    .try_reserve(1)
                    .map_err(|_| BracketError::NoMemory)?;
                group.tokens.push(Token {
                    start: start as u32,
                    end: end as u32,
                    quoted: closing.is_some(),
                    after_break,
                });
                (after_break, cost) = (false, 1);
            }
        }
        budget = budget.checked_sub(cost).ok_or_else(|| {
            BracketError::TooLarge(input.purpose.too_large(
                "more values than that",
                input.purpose.cells(),
                "",
            ))
        })?;
        at = next;
    }
    if open.is_empty() {
        return Ok(group);
    }
    let problem = Problem::new(
        "this bracket is never closed",
        "close it, and check that the end of the array was copied",
    );
    Err(BracketError::Unpaired(
        problem.at_offset(group.start),
        bytes[group.start],
    ))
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
    let rust_type = group.has_semicolon
        && (group.tokens.len() == 1
            || group
                .tokens
                .first()
                .is_some_and(|first| !is_number(first.text(text)) && first.text(text).len() > 1));
    let is_type = |token: &Token| {
        !token.quoted && ELEMENT_TYPES.contains(&token.text(text).trim_start_matches('&'))
    };
    let rust_slice = matches!(&group.tokens[..], [only] if is_type(only));
    let own = group
        .tokens
        .iter()
        .filter_map(|token| token.text(text).parse::<u64>().ok());
    (after_name
        || before_type
        || before_value
        || rust_type
        || rust_slice
        || group.tokens.is_empty() && !inner.is_empty())
    .then(|| {
        group
            .sizes
            .iter()
            .copied()
            .chain(own)
            .chain(inner.iter().copied())
            .take(MOST_SIZES)
            .collect()
    })
}
