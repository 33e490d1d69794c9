//! Texts that describe a maze without holding its grid: lists of coordinates, edges or neighbours, and scripts.
//!
//! These look much like arrays. So they are named only in place of some other error, or where every number is a cell.

use super::refused::refuse;
use crate::read::level::legend::Legend;
use crate::read::problem::boundary_before;
use crate::read::{Input, Problem, Result, Sheet, problem};
use std::collections::HashSet;

/// The bytes that are enough to judge a text by.
const SAMPLE_BYTES: usize = 1 << 16;
/// Fewer entries than this are no list.
const FEWEST: usize = 3;
/// How many lines or entries of a list may be something other than pairs, such as a size.
const MOST_OTHERS: usize = 3;

const AS_GRID: &str = "write the grid itself, a row a line, with 0 for floor and 1 for a wall";
const AS_WALLS: &str = "draw the maze with `+--+` and `|`, or give each cell one number and set `wall-bits` or `passage-bits`";

/// A better error for a text that could not be read, if it is one of these.
pub fn explain(problem: Problem, input: &Input<'_>) -> Problem {
    // A judge's case of two columns looks like coordinates, with its count and size. But it was read whole.
    let may_be_coordinates: bool = !problem.is_end_on_wall;
    // Any numbers may be the bits of walls.
    let has_bits: bool =
        input.settings.wall_bits.is_some() || input.settings.passage_bits.is_some();
    if !problem.is_certain
        && !has_bits
        && !input.settings.several
        && let Some((what, help)) = name(input, may_be_coordinates)
    {
        return refuse(what, help).at_offset(input.start);
    }
    problem
}

/// A list of pairs reads as a matrix of two columns, where every number has a role.
pub fn refuse_pairs(sheet: &Sheet, input: &Input<'_>) -> Result<()> {
    let legend = Legend::new(input.settings, sheet.defaults);
    let is_unnamed = |symbol: &String| symbol != " " && legend.known(symbol).is_none();
    if sheet.size.cols == 2
        && legend.is_open()
        && input.settings.format.is_none()
        && sheet.symbols.names.iter().any(is_unnamed)
        && let Some((what, help)) = name(input, true)
    {
        let problem = problem!("this may be a grid of two columns, or {what}", help = help);
        let problem: Problem = problem.or("if it is a grid").set("format", "\"matrix\"");
        return Err(problem.at_offset(input.start).certain());
    }
    Ok(())
}

/// What kind of list a text is, and how to write it instead.
fn name(input: &Input<'_>, may_be_coordinates: bool) -> Option<(&'static str, &'static str)> {
    let body = input.body();
    let text: &str = &body[..boundary_before(body, SAMPLE_BYTES)];
    let outline = outline(text);
    let count =
        |marks: &[&str]| -> usize { marks.iter().map(|own| outline.matches(own).count()).sum() };
    // A name that is given a list: `"edges": [`, `vertical_walls = [`.
    let is_given = |rest: &str| rest.starts_with(":[") || rest.starts_with("=[");
    let has = |name: &str| outline.split(name).skip(1).map(after_name).any(is_given);
    let entries = entries(text);
    if is_script(text) {
        Some((
            "a script that assigns the rows one by one",
            "write them as one array, or a row a line",
        ))
    } else if ["neighbors", "neighbours", "adjacency"]
        .into_iter()
        .any(has)
        || is_adjacency(&entries)
        || are_numbered_neighbours(&entries)
        || count(&["0,0:[", "[0,0]:["]) >= FEWEST
    {
        Some(("a list of each cell's neighbours", AS_WALLS))
    } else if has("edges")
        || has("horizontal") && has("vertical")
        || count(&["from:", "source:"]) > 1 && count(&["to:", "target:"]) > 1
        || count(&["[[0,0],[0,0]]"]) >= FEWEST
    {
        Some(("an array of the edges between cells", AS_WALLS))
    } else {
        let is_bare = |line: &&str| {
            !line.trim().is_empty()
                && !line.contains(|mark: char| mark.is_ascii_digit() || "[]{}".contains(mark))
        };
        (may_be_coordinates
            && are_coordinates(&entries, input)
            && text.lines().filter(is_bare).count() < MOST_OTHERS)
            .then_some(("a list of the walls' coordinates", AS_GRID))
    }
}

/// Whether at least half of the lines are such as `maze[0] = …`, `row1 = […]` or `maze.append(…)`.
fn is_script(text: &str) -> bool {
    let lines = text.lines().map(outline).filter(|line| !line.is_empty());
    let assigns = |line: &String| {
        let mut marks = "[0]= [0][0]= 0=[ .append[ .push[ .push_back[ .add[".split(' ');
        after_name(line).len() < line.len() && marks.any(|mark| after_name(line).starts_with(mark))
    };
    let assignments = lines.clone().filter(assigns).count();
    assignments > 1 && 2 * assignments >= lines.count()
}

fn after_name(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '_')
}

/// The text in lower case, without blanks and quotes, with square brackets for round ones and `0` for each number.
fn outline(text: &str) -> String {
    let mut outline = String::new();
    for mark in text.chars() {
        match mark {
            '0'..='9' if outline.ends_with('0') => {}
            '0'..='9' => outline.push('0'),
            '(' => outline.push('['),
            ')' => outline.push(']'),
            ' ' | '\t' | '\n' | '"' | '\'' => {}
            _ => outline.push(mark.to_ascii_lowercase()),
        }
    }
    outline
}

/// The numbers inside each innermost pair of brackets or, where there are no brackets, on each line.
fn entries(text: &str) -> Vec<Vec<usize>> {
    let numbers = |entry: &str| {
        let words = entry.split(|mark: char| !mark.is_ascii_digit());
        words.filter_map(|number| number.parse().ok()).collect()
    };
    if text.contains(['[', '(']) {
        let inner = |rest: &str| Some(numbers(rest.split_once([']', ')'])?.0));
        return text.split(['[', '(']).skip(1).filter_map(inner).collect();
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(numbers).collect()
}

/// Whether each entry lists others that list it in turn: `[[1], [0, 2], [1]]`.
fn is_adjacency(entries: &[Vec<usize>]) -> bool {
    let answers = |own: usize, other: &usize| {
        *other != own && entries.get(*other).is_some_and(|back| back.contains(&own))
    };
    entries.iter().filter(|entry| !entry.is_empty()).count() >= FEWEST
        && (0..entries.len()).all(|own| entries[own].iter().all(|other| answers(own, other)))
}

/// Whether each entry has a number of its own first, and then those of others, more or fewer: `12, 30, 25`.
fn are_numbered_neighbours(entries: &[Vec<usize>]) -> bool {
    let own: HashSet<&usize> = entries.iter().filter_map(|entry| entry.first()).collect();
    own.len() > FEWEST
        && own.len() == entries.len()
        && entries.iter().flatten().all(|number| own.contains(number))
        && entries.iter().any(|entry| entry.len() != entries[0].len())
}

/// Pairs, or pairs and rectangles, with several numbers that are no symbols.
fn are_coordinates(entries: &[Vec<usize>], input: &Input<'_>) -> bool {
    let having = |len: usize| entries.iter().filter(|entry| entry.len() == len).count();
    let is_strange =
        |number: &&usize| **number > 1 && !input.settings.declares(&number.to_string());
    let strangers: HashSet<&usize> = entries.iter().flatten().filter(is_strange).collect();
    having(2) >= FEWEST
        && entries.len() - having(2) - having(4) < MOST_OTHERS
        && strangers.len() > 1
        && entries.iter().all(|entry| entry.len() <= 4)
}
