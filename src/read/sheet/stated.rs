//! Coordinates that a file gives in words, such as `start: 0 2` or `"to": {"row": 0, "col": 2}`.

use crate::grid::Cell;

const ENDS: &str = "start begin from source src origin entrance entry spawn player \
    goal end exit finish to target dest destination dst 起点 终点 出口";
const AXES: &str = "row col column r c x y";
/// Words that may stand between an end and its coordinates.
const FILLERS: &str = "at is in cell pos position point location s";
/// The most places that are noted in one piece of text.
const MOST_NOTED: usize = 16;

/// What may be the place of an end.
#[derive(Clone, Debug)]
pub struct StatedEnd {
    pub offset: usize,
    /// Two numbers of unknown order and base, where they could be told apart.
    pair: Option<[usize; 2]>,
}

impl StatedEnd {
    pub fn bare(offset: usize) -> Self {
        Self { offset, pair: None }
    }

    /// Whether it may mean this cell, in either order, from 0 or from 1.
    pub fn may_be(&self, Cell { row, col }: Cell) -> bool {
        let spellings = [0, 1].map(|base| [[row + base, col + base], [col + base, row + base]]);
        self.pair
            .is_some_and(|pair| spellings.as_flattened().contains(&pair))
    }
}

/// The coordinates in a text that begins at the byte `start` of its file.
pub fn find(text: &str, start: usize) -> Vec<StatedEnd> {
    let words = words(text);
    let word = |at: usize| words.get(at).map_or("", |(_, word)| word);
    let is = |at: usize, list: &str| {
        list.split(' ')
            .any(|own| own.eq_ignore_ascii_case(word(at)))
    };
    let number = |at: usize| word(at).parse::<usize>().ok();
    // The pair that begins at a word, with or without the names of its axes.
    let pair = |at: usize| {
        let first = at + usize::from(is(at, AXES));
        let second = first + 1 + usize::from(first > at && is(first + 1, AXES));
        Some([number(first)?, number(second)?])
    };
    let stated = |at: usize| {
        let offset = start + words[at].0;
        if is(at, ENDS) {
            let next: usize = (at + 1..at + 4)
                .find(|&own| !is(own, FILLERS))
                .unwrap_or(at + 4);
            let (pair, has_axis) = (pair(next), is(next, AXES) && number(next + 1).is_some());
            return (pair.is_some() || has_axis).then_some(StatedEnd { offset, pair });
        }
        let bracketed = text[..words[at].0].ends_with(['(', '['])
            && text[words[at].0 + words[at].1.len()..].starts_with(',');
        let named = is(at, AXES) && is(at + 2, AXES);
        let pair: Option<[usize; 2]> = pair(at).filter(|_| bracketed || named);
        pair.map(|_| StatedEnd { offset, pair })
    };
    Vec::from_iter((0..words.len()).filter_map(stated).take(MOST_NOTED))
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
