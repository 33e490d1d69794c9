//! The exhaustive depth-first search, without recursion: it walks every simple route and keeps the best.

use super::Answer;
use super::state::{OVERFLOW, Space};
use crate::grid::cell::Cell;
use crate::grid::error::Error;
use crate::grid::inline::{NOWHERE, unrolled};
use crate::grid::limits::BACKTRACK_STEPS;
use crate::grid::route::{Route, pack, per_word};

/// A mark is 0 off the path, this on a goal, and on the path one more than the number of directions tried.
const GOAL: u32 = u32::MAX;

/// Directions are tried in the tie rule's order, so the first of the best routes is the one that the rule names. The
/// marks, at the head of the buffer, must be zeroed.
pub(super) const fn search<'b>(
    space: &Space<'_>,
    start: usize,
    goals: &[Cell],
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let Space {
        cells,
        headings,
        directions,
        ..
    } = *space;
    let size = space.grid.size;
    // A simple route never returns to a cell with the same keys, whichever way it faces.
    let places = space.states / headings;
    let (marks, rest) = buffer.split_at_mut(space.states);
    let (path, words) = rest.split_at_mut(places);
    let (mut index, count) = (0, goals.len() * (places / cells));
    unrolled!(while (index < count) {
        let goal = goals[index / (places / cells)];
        marks[index % (places / cells) * cells + goal.row * size.cols + goal.col] = GOAL;
        index += 1;
    });

    let per_word = per_word(directions);
    let starts = space.starts(start);
    let mut best = Route {
        size,
        start: size.cell(start),
        goal: size.cell(start),
        steps: 0,
        cost: 0,
        words: &[],
        per_word,
    };
    if marks[starts.0 / headings] == GOAL {
        return Ok(Answer {
            route: best,
            unique: Some(true),
            routes: Some(1),
        });
    }
    let (mut least, mut unique, mut routes) = (u64::MAX, true, 0);
    let (mut depth, mut cost, mut work) = (0, 0, 0);
    path[0] = starts.0 as u32;
    marks[starts.0 / headings] = 1;

    macro_rules! step {
        ($dir:expr) => {
            space.advance(
                if depth == 0 {
                    space.start_for(starts, $dir)
                } else {
                    path[depth] as usize
                },
                $dir,
            )
        };
    }

    unrolled!(loop {
        let place = path[depth] as usize / headings;
        let dir = marks[place] as usize - 1;
        if dir == directions {
            if depth == 0 {
                break;
            }
            marks[place] = 0;
            depth -= 1;
            cost -= step!(marks[path[depth] as usize / headings] as usize - 2).cost;
        } else {
            marks[place] += 1;
            let step = step!(dir);
            let mark = if step.state == NOWHERE {
                1
            } else {
                marks[step.state / headings]
            };
            if mark == 0 {
                depth += 1;
                cost += step.cost;
                path[depth] = step.state as u32;
                marks[step.state / headings] = 1;
                work += 1;
            } else if mark == GOAL {
                let total = cost + step.cost;
                routes += 1;
                unique = total < least || (total > least && unique);
                if total < least || (total == least && depth + 1 < best.steps) {
                    (least, best.steps, best.goal) =
                        (total, depth + 1, size.cell(space.cell(step.state)));
                    record(path, marks, headings, &best, words);
                    work += best.steps as u32 / 16;
                }
            }
            if work > BACKTRACK_STEPS {
                return Err(Error::TooMuchWork);
            }
        }
    });

    if routes == 0 {
        Err(Error::NoRoute)
    } else if least >= OVERFLOW as u64 {
        Err(Error::CostOverflow)
    } else {
        Ok(Answer {
            route: Route {
                cost: least as u32,
                words,
                ..best
            },
            unique: Some(unique),
            routes: Some(routes),
        })
    }
}

const fn record(
    path: &[u32],
    marks: &[u32],
    headings: usize,
    route: &Route<'_>,
    words: &mut [u32],
) {
    let mut step = 0;
    unrolled!(while (step < route.steps) {
        pack!(
            words,
            route.per_word,
            step,
            marks[path[step] as usize / headings] - 2
        );
        step += 1;
    });
}
