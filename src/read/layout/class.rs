//! The one function that says what a line is.
//!
//! A row taken for a title or a comment would drop a wall, and a title taken for a row would open a corridor. So a
//! line is left out only on evidence, and is otherwise a row or doubtful.

use super::look::{Look, is_empty, look};
use super::style::{Shape, Style};
use crate::read::formats::text::fields::{fields, separator};
use crate::read::formats::text::header;
use crate::read::settings::Meaning;
use crate::read::sheet::defaults::NUMBERS;
use crate::read::sheet::symbols::{canonical, is_formula_error, is_number};
use crate::read::source::{Line, has_word, resembles_digit};
use std::collections::HashSet;

/// A size, and both ends.
const MOST_HEADER_NUMBERS: usize = 6;
/// Above a character grid, a number as wide as the rows is a size only below this.
const LARGEST_WIDE_HEADER: u64 = 100;
/// The fewest marks that underline a title.
const SHORTEST_RULER: usize = 3;
/// A long line of so few different characters is no phrase.
const FEW_LETTERS: usize = 4;
/// A line that begins with so many cells is a row, whatever follows.
const LEADING_CELLS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Row,
    /// Bare numbers: a size, a count or coordinates.
    Header,
    /// Words, a ruler under them, or column labels.
    Title,
    Comment,
    Blank,
    Doubtful(Doubt),
}

/// Why a line could be read in two ways. The `ledger` says what comes of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    TitleOrRow,
    /// One word, as wide as the rows.
    LikelyTitle,
    /// Words between the rows, as wide as they are.
    LikelyRow,
    /// Words between the rows.
    TextInside,
    /// A comment without words, which may be a wall.
    LikelyComment,
    /// The same, where its marks would be walls.
    CommentOrRow,
}

/// Where a line stands: between two rows, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Outside,
    Inside,
}

pub fn classify(line: &Line<'_>, style: &Style<'_>, place: Place) -> Class {
    let bare = line.text.trim_ascii();

    if bare.is_empty() {
        return Class::Blank;
    }
    if line.remark || is_marked_comment(bare, style) {
        return comment(line, style, place);
    }

    let stated = style.legend.settings.lines.is_some();
    match (style.shape, place) {
        _ if is_empty(line, &style.legend)
            && (style.has_fields() || style.width_of(bare) != style.width) =>
        {
            Class::Blank
        }
        _ if stated => Class::Row,
        (_, Place::Inside) if look(line, &style.legend) != Look::Prose => Class::Row,
        (_, Place::Inside) => match (title(line, style), style.width_of(bare) == style.width) {
            (Class::Title, false) => Class::Doubtful(Doubt::TextInside),
            (Class::Title, true) => Class::Doubtful(Doubt::LikelyRow),
            _ => Class::Row,
        },
        (_, Place::Outside) if is_header(line, style) => Class::Header,
        (_, Place::Outside) => title(line, style),
    }
}

/// Among numbers, `#` and the like begin a comment, unless the line could be a row with a slip in its first cell.
fn is_marked_comment(bare: &str, style: &Style<'_>) -> bool {
    let marked = matches!(
        bare.as_bytes(),
        [b'#' | b'%' | b'!', ..] | [b'-', b'-', ..] | [b';', b' ', b'A'..=0xff, ..]
    );
    // A spreadsheet's errors begin with `#` in every language.
    let is_cell = |&(_, field): &(usize, &str)| {
        is_number(field) || style.legend.known(field).is_some() || field.starts_with('#')
    };
    let is_row = || {
        style.width_of(bare) == style.width
            && (!has_word(bare, |_| false)
                || style.has_fields() && fields(bare).iter().all(is_cell))
    };
    style.legend.defaults == NUMBERS
        && marked
        && style.legend.declared(&bare[..1]).is_none()
        && !is_row()
}

/// A comment is plainly one if it has words, or cannot be a row.
fn comment(line: &Line<'_>, style: &Style<'_>, place: Place) -> Class {
    let bare = line.text.trim_ascii();
    let body = bare.trim_start_matches(['#', '%', '!', '/', '*', '-', '`', '"', '\'']);
    let would_be_walls = style.width_of(bare) == style.width
        && bare
            .get(..1)
            .is_some_and(|mark| style.legend.role(mark) == Some(Meaning::Wall));
    let doubt = match (style.shape, place) {
        _ if has_word(bare, |_| false) => return Class::Comment,
        (_, Place::Inside) if would_be_walls => Doubt::CommentOrRow,
        (_, Place::Inside)
            if body.is_empty() && !style.is_as_wide(bare) && bare.len() < SHORTEST_RULER =>
        {
            return Class::Comment;
        }
        (_, Place::Inside) => Doubt::LikelyComment,
        _ if !line.remark && !body.is_empty() && style.width_of(body) == style.width => {
            Doubt::LikelyComment
        }
        _ if would_be_walls && bare.starts_with("//") => Doubt::LikelyComment,
        _ => return Class::Comment,
    };
    Class::Doubtful(doubt)
}

fn is_header(line: &Line<'_>, style: &Style<'_>) -> bool {
    let Some(numbers) = header::numbers(line) else {
        return false;
    };
    let as_wide = style.width_of(line.text) == style.width;
    if style.legend.defaults == NUMBERS {
        let labels = numbers.len() > 2
            && numbers[0] <= 1
            && numbers.is_sorted_by(|left, right| left + 1 == *right);
        let spelt_otherwise = !style.has_fields() && numbers.len() > 1;
        return numbers.len() <= MOST_HEADER_NUMBERS && !labels && (!as_wide || spelt_otherwise);
    }
    // Digits that are walls or terrain make a row.
    let declared = |digit: char| digit.is_ascii_digit() && style.legend.knows(digit);
    let sampled = style.samples.iter().any(|row| row.number == line.number);
    !sampled
        && (numbers.len() > 1
            || !as_wide
            || !line.text.contains(declared) && numbers[0] < LARGEST_WIDE_HEADER)
}

/// `Title`, `Row` or a doubt between the two.
fn title(line: &Line<'_>, style: &Style<'_>) -> Class {
    let bare = line.text.trim_ascii();
    let is_ruler = |mark: char| {
        bare.chars().all(|other| other == mark)
            && !style.legend.knows(mark)
            && style
                .samples
                .iter()
                .all(|row| !row.text.contains(mark) || row.text.trim_ascii() == bare)
    };
    if bare.len() >= SHORTEST_RULER && ['=', '-', '*', '_', '~'].into_iter().any(is_ruler) {
        let row = !style.has_fields()
            && style.width_of(bare) == style.width
            && style.legend.role(&bare[..1]).is_some();
        return if row {
            Class::Doubtful(Doubt::TitleOrRow)
        } else {
            Class::Title
        };
    }
    match style.shape {
        Shape::Fields(between) => title_among_fields(line, style, between),
        _ => title_among_characters(bare, style),
    }
}

fn title_among_fields(line: &Line<'_>, style: &Style<'_>, between: u8) -> Class {
    let tokens: Vec<&str> = line
        .text
        .split([' ', '\t', ',', ';', '|', '"'])
        .filter(|token| !token.is_empty())
        .collect();
    let sampled = style.samples.iter().any(|row| row.number == line.number);
    let is_cell = |token: &str| {
        style.legend.known(&canonical(token)).is_some()
            || style.legend.role(token).is_some()
                && style.alphabet.contains(token)
                && (!sampled || is_number(token))
    };
    let is_word = |token: &str| {
        let lettered = token.len() > 1
            && token.starts_with(|first: char| first.is_alphabetic() && !resembles_digit(first));
        !is_cell(token)
            && !is_number(token)
            && !is_formula_error(token)
            && (lettered || has_word(token, |_| false))
    };
    let alphabetical = tokens
        .iter()
        .zip('a'..='z')
        .all(|(token, letter)| token.eq_ignore_ascii_case(&String::from(letter)));
    if tokens.len() > 2 && alphabetical && style.legend.defaults == NUMBERS {
        return Class::Title;
    }
    let words: Vec<&str> = tokens
        .iter()
        .copied()
        .filter(|token| is_word(token))
        .collect();
    let cells = tokens.iter().filter(|token| is_cell(token)).count();
    let as_wide = tokens.len() == style.width && separator(line.text) == between;
    // Column labels all differ, and none is a cell.
    let repeats = words.iter().collect::<HashSet<_>>().len() < words.len()
        || words
            .iter()
            .any(|word| !sampled && style.alphabet.contains(word));
    let row = words.is_empty()
        || tokens.iter().take_while(|token| is_cell(token)).count() >= LEADING_CELLS
        || cells * 2 >= style.width
            && (tokens.len() == style.width || cells >= 2 && cells * 2 >= tokens.len())
        || as_wide && repeats;
    if row {
        Class::Row
    } else if as_wide && cells > 0 && between != b' ' {
        Class::Doubtful(Doubt::TitleOrRow)
    } else {
        Class::Title
    }
}

fn title_among_characters(bare: &str, style: &Style<'_>) -> Class {
    if !has_word(bare, |character| style.uses(character)) {
        return Class::Row;
    }
    let is_cell = |character: &char| {
        *character != ' '
            && matches!(
                style.legend.known(&String::from(*character)),
                Some(Meaning::Wall | Meaning::Floor)
            )
    };
    let length = bare.chars().count();
    let cells = bare.chars().filter(is_cell).count();
    let letters = bare
        .chars()
        .filter(|letter| letter.is_alphabetic() && !is_cell(letter))
        .count();
    let kinds = bare.chars().collect::<HashSet<char>>().len();
    let as_wide = length == style.width;
    let capitalised = bare.starts_with(char::is_uppercase)
        && bare.chars().skip(1).all(|letter| !letter.is_uppercase());
    let alphabet = || bare.chars().filter(|letter| letter.is_alphabetic());
    let few = alphabet().collect::<HashSet<char>>().len();
    // No word is made of so few letters.
    let repeats = kinds < length && kinds <= 2
        || bare
            .as_bytes()
            .windows(3)
            .any(|run| run[0] == run[1] && run[1] == run[2])
            && bare.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !capitalised
        || as_wide && kinds * 2 <= length
        || few <= FEW_LETTERS && few * 2 <= alphabet().count() && !capitalised && bare.is_ascii();
    if repeats
        || cells >= letters.max(2)
        || bare.chars().take_while(is_cell).count() >= style.width.max(3)
    {
        return Class::Row;
    }
    let spaced = bare.contains(' ')
        && style
            .samples
            .iter()
            .all(|row| !row.text.trim_ascii().contains(' '));
    let any_symbol_has_a_role = style.legend.role("\u{fffd}").is_some();
    if !as_wide || spaced {
        Class::Title
    } else if cells > 0
        || any_symbol_has_a_role
            && bare
                .chars()
                .all(|letter| letter.is_lowercase() || style.uses(letter))
    {
        Class::Doubtful(Doubt::TitleOrRow)
    } else if capitalised
        || !bare.is_ascii()
        || !any_symbol_has_a_role && bare.to_lowercase().contains(['a', 'e', 'i', 'o', 'u'])
    {
        Class::Title
    } else {
        Class::Doubtful(Doubt::LikelyTitle)
    }
}

#[cfg(test)]
mod tests {
    use super::Class::*;
    use super::Doubt::*;
    use super::Place::*;
    use super::*;
    use crate::read::level::legend::Legend;
    use crate::read::settings::config::Config;
    use crate::read::sheet::defaults::CHARACTERS;
    use crate::read::source::lines;

    #[test]
    fn each_line_is_what_the_rows_round_it_show() {
        let spaced = "0 1 0\n0 0 0";
        let commas = "0,1,0\n0,0,0";
        let packed = "0100\n0000";
        let drawn = "S.#.\n...G";
        let table = [
            (spaced, "", "1 1 1", Outside, Row),
            (spaced, "", "0 l 0", Outside, Row),
            (spaced, "", "2 3", Outside, Header),
            (spaced, "", "2 3", Inside, Row),
            (spaced, "", "Level 1 map", Outside, Title),
            (
                spaced,
                "",
                "The second one follows",
                Inside,
                Doubtful(TextInside),
            ),
            (spaced, "", "# walls are 1", Outside, Comment),
            (spaced, "", "# 1 1 1", Outside, Doubtful(LikelyComment)),
            (spaced, "", "-----", Inside, Doubtful(LikelyComment)),
            (spaced, "", "-----", Outside, Comment),
            (spaced, "", "  ", Inside, Blank),
            (spaced, "lines = [1, 3]", "Level 1 map", Outside, Row),
            (commas, "", ",,", Inside, Blank),
            (commas, "", "x,y,zed", Outside, Title),
            (commas, "", "NA,NA,1", Outside, Row),
            (commas, "", "NA,1,null", Outside, Doubtful(TitleOrRow)),
            (commas, "", "#REF!,0,0", Outside, Row),
            (packed, "", "XXXX", Outside, Row),
            (packed, "", "2 4", Outside, Header),
            (drawn, "", "Maze", Outside, Title),
            (drawn, "", "MAZE", Outside, Title),
            (drawn, "wall = '#'", "MAZE", Outside, Doubtful(LikelyTitle)),
            (drawn, "wall = '#'", "maze", Outside, Doubtful(TitleOrRow)),
            (drawn, "wall = '#'", "Hi 2", Inside, Doubtful(LikelyRow)),
            (drawn, "floor = '.'", "TTWT", Outside, Row),
            (drawn, "floor = '.'", "////", Inside, Doubtful(CommentOrRow)),
            (drawn, "", "////", Inside, Doubtful(LikelyComment)),
            (drawn, "", "// the cellar", Inside, Comment),
            (drawn, "wall = '/'", "////", Inside, Row),
            (drawn, "", "```text", Outside, Comment),
        ];
        for (rows, settings, line, place, class) in table {
            let settings = Config::parse(settings, None)
                .unwrap()
                .settings("", None, &Vec::new());
            let text = format!("{rows}\n{line}");
            let document = crate::read::problem::Document::new(text.clone());
            let input = crate::read::source::Input::new(
                &document,
                &settings,
                crate::read::limits::Purpose::Run,
            );
            let lines = lines(
                &input,
                &Legend {
                    settings: &settings,
                    defaults: CHARACTERS,
                },
            )
            .unwrap();
            let style = Style::infer(&lines[..2], None, &settings);
            assert_eq!(classify(&lines[2], &style, place), class, "{text}");
        }
    }
}
