//! Reads a `.moves` file: the `Debug` texts of some moves, in any case.
//!
//! A text may have spaces and commas of its own, as `Jump { high: true, far: false }` does. So both the file and the texts
//! are cut into words and single marks, and the longest text that fits is taken.

use crate::grid::Direction;
use std::collections::HashMap;

/// What may stand between moves. With these a list that `{:?}` printed can be pasted, as can one in JSON.
const SEPARATORS: [&str; 5] = [",", ";", "[", "]", "\""];
/// The most moves that an error lists, and the most characters of a word that it quotes.
const SHOWN: usize = 40;

/// A move's place in `MOVES`, and its line in the file.
pub type Recorded = (u32, usize);

/// A line, a cause and a help.
pub type Misreading = (usize, String, String);

/// `names` has the `Debug` text of each move.
#[inline]
pub fn read(text: &str, names: &[String]) -> Result<Vec<Recorded>, Misreading> {
    let spellings: Spellings = Spellings::new(names);
    let mut moves: Vec<Recorded> = Vec::new();
    for (line, row) in (1..).zip(text.lines()) {
        let written: Vec<&str> = pieces(row);
        let folded: Vec<String> = folded(&written);
        let mut at: usize = 0;
        while at < folded.len() {
            let rest: &[String] = &folded[at..];
            let mut taken: usize = 1;
            if let Some((len, places)) = spellings.longest(rest) {
                let &[place] = places else {
                    let [one, other] = [0, 1].map(|which| &names[places[which] as usize]);
                    let cause: String = format!("this move may be `{one}` or `{other}`");
                    let help = "give the moves `Debug` texts that differ by more than their case";
                    return Err((line, cause, help.to_owned()));
                };
                moves.push((place, line));
                taken = len;
            } else if let Some(places) = spellings.run_together(&rest[0]) {
                moves.extend(places.into_iter().map(|place| (place, line)));
            } else if rest[0] == "#" || written[at..].starts_with(&["/", "/"]) {
                break;
            } else if !SEPARATORS.contains(&rest[0].as_str()) {
                return Err(unknown(line, written[at], names));
            }
            at += taken;
        }
    }
    Ok(moves)
}

/// The words of a text, and its other characters one by one, without the spaces.
fn pieces(text: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut pieces: Vec<&str> = Vec::new();
    let mut rest: &str = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let word: usize = rest.len() - rest.trim_start_matches(is_in_word).len();
        let (piece, later): (&str, &str) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = later.trim_start();
    }
    pieces
}

fn folded(pieces: &[&str]) -> Vec<String> {
    pieces.iter().map(|piece| piece.to_lowercase()).collect()
}

fn unknown(line: usize, piece: &str, names: &[String]) -> Misreading {
    let word: String = format!("{piece:.SHOWN$}").escape_debug().to_string();
    let more: &str = if names.len() > SHOWN { " and more" } else { "" };
    let listed: String = names[..names.len().min(SHOWN)].join(", ") + more;
    let cause: String = format!("no move of the game is written as what begins with `{word}`");
    let help: &str = "write the moves with spaces, commas or new lines between them";
    (line, cause, format!("{help}. They are {listed}"))
}

struct Spellings {
    /// The moves that each list of pieces in lower case may mean.
    places: HashMap<Vec<String>, Vec<u32>>,
    most_pieces: usize,
    /// The letter of each move that is named like a straight direction. There are none if any is named like a diagonal one,
    /// since `ur` could then be one move or two.
    letters: HashMap<char, u32>,
}

impl Spellings {
    #[inline]
    fn new(names: &[String]) -> Self {
        let mut places: HashMap<Vec<String>, Vec<u32>> = HashMap::new();
        let mut short: Vec<(String, u32)> = Vec::new();
        for (place, name) in (0..).zip(names) {
            places.entry(folded(&pieces(name))).or_default().push(place);
            let is_named_so =
                |way: &Direction| format!("{way:?}") == *name || way.letters() == name;
            if let Some(way) = Direction::ALL.into_iter().find(is_named_so) {
                short.push((way.letters().to_lowercase(), place));
            }
        }
        let mut letters: HashMap<char, u32> = HashMap::new();
        let are_straight: bool = short.iter().all(|(letters, _)| letters.len() == 1);
        for (spelling, place) in short {
            if are_straight {
                letters.insert(char::from(spelling.as_bytes()[0]), place);
            }
            places.entry(vec![spelling]).or_insert(vec![place]);
        }
        Self {
            most_pieces: places.keys().map(Vec::len).max().unwrap_or(0),
            places,
            letters,
        }
    }

    /// The number of pieces in the longest spelling that these begin with, and its moves.
    fn longest(&self, pieces: &[String]) -> Option<(usize, &[u32])> {
        let mut lengths = (1..=self.most_pieces.min(pieces.len())).rev();
        lengths.find_map(|len| Some((len, self.places.get(&pieces[..len])?.as_slice())))
    }

    fn run_together(&self, word: &str) -> Option<Vec<u32>> {
        let place = |letter: char| self.letters.get(&letter).copied();
        word.chars().map(place).collect()
    }
}
