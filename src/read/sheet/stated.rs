//! Coordinates that a file gives in words, such as `start: 0 2` or `"to": {"row": 0, "col": 2}`.

use crate::grid::cell::Cell;

const ENDS: [&str; 22] = [
    "start",
    "begin",
    "from",
    "source",
    "src",
    "origin",
    "entrance",
    "entry",
    "spawn",
    "player",
    "goal",
    "end",
    "exit",
    "finish",
    "to",
    "target",
    "dest",
    "destination",
    "dst",
    "起点",
    "终点",
    "出口",
];
const AXES: [&str; 7] = ["row", "col", "column", "r", "c", "x", "y"];
/// Words that may stand between an end and its coordinates.
const FILLERS: [&str; 9] = [
    "at", "is", "in", "cell", "pos", "position", "point", "location", "s",
];
/// The most places that are noted in one piece of text.
const MOST_NOTED: usize = 16;

/// What may be the place of an end.
#[derive(Clone, Debug)]
pub struct Stated {
    pub offset: usize,
    /// Two numbers of unknown order and base, where they could be told apart.
    pair: Option<[usize; 2]>,
}

impl Stated {
    pub fn bare(offset: usize) -> Self {
        Self { offset, pair: None }
    }

    /// Whether it may mean this cell, in either order, from 0 or from 1.
    pub fn may_be(&self, Cell { row, col }: Cell) -> bool {
        let spellings = [
            [row, col],
            [col, row],
            [row + 1, col + 1],
            [col + 1, row + 1],
        ];
        self.pair.is_some_and(|pair| spellings.contains(&pair))
    }
}

/// The coordinates in a text that begins at the byte `start` of its file.
pub fn find(text: &str, start: usize) -> Vec<Stated> {
    let words = words(text);
    let is = |at: usize, list: &[&str]| {
        words
            .get(at)
            .is_some_and(|(_, word)| list.iter().any(|other| word.eq_ignore_ascii_case(other)))
    };
    let number = |at: usize| {
        words
            .get(at)
            .and_then(|(_, word)| word.parse::<usize>().ok())
    };
    // The pair that begins at a word, with or without the names of its axes.
    let pair = |at: usize| {
        let first = at + usize::from(is(at, &AXES));
        let second = first + 1 + usize::from(first > at && is(first + 1, &AXES));
        Some([number(first)?, number(second)?])
    };
    let stated = |at: usize| {
        let offset = start + words[at].0;
        if is(at, &ENDS) {
            let next = at
                + 1
                + (at + 1..words.len())
                    .take(3)
                    .take_while(|&later| is(later, &FILLERS))
                    .count();
            let one_axis = is(next, &AXES) && number(next + 1).is_some();
            return (pair(next).is_some() || one_axis).then(|| Stated {
                offset,
                pair: pair(next),
            });
        }
        let bracketed = text[..words[at].0].ends_with(['(', '['])
            && text[words[at].0 + words[at].1.len()..].starts_with(',');
        let named = is(at, &AXES) && is(at + 2, &AXES);
        if !bracketed && !named {
            return None;
        }
        pair(at).map(|pair| Stated {
            offset,
            pair: Some(pair),
        })
    };
    (0..words.len())
        .filter_map(stated)
        .take(MOST_NOTED)
        .collect()
}

/// Each run of letters or of digits, with its offset. A capital after a small letter begins a word.
fn words(text: &str) -> Vec<(usize, &str)> {
    let mut words: Vec<(usize, &str)> = Vec::new();
    let mut before = ' ';
    for (at, character) in text.char_indices() {
        let goes_on = before.is_alphanumeric()
            && before.is_ascii_digit() == character.is_ascii_digit()
            && !(before.is_lowercase() && character.is_uppercase());
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some((start, word)) if goes_on => *word = &text[*start..at + character.len_utf8()],
            _ => words.push((at, &text[at..at + character.len_utf8()])),
        }
        before = character;
    }
    words
}
