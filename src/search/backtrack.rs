//! The exhaustive depth-first search, without recursion: it walks every simple route and keeps the best.

use super::answer::Answer;
use super::reach::discover;
use crate::grid::limits::BACKTRACK_STEPS;
use crate::grid::{
    Cell, DOWN, Direction, Error, Grid, LEFT, NOWHERE, RIGHT, Route, Size, UP, clear, each, pack,
    try_ok, unrolled,
};
use crate::space::{self, OVERFLOW, State, layers};

/// A mark is 0 off the path, this on a goal, and on the path one more than the number of directions tried.
const GOAL: u32 = u32::MAX;
/// So many moves of a route that is copied count as one step of work.
const COPIED_MOVES: u32 = 16;

/// Directions are tried in the tie rule's order, so the first of the best routes is the one that the rule names. A
/// place is a cell in a layer: a simple route never returns to one, whichever way it faces.
#[inline]
pub const fn search<'b>(
    grid: &Grid<'_>,
    first: State,
    goals: &[Cell],
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let start = first.at;
    let (table, count, rest) = try_ok!(discover(grid, Some(first), buffer));
    let (cells, size): (&[u8], Size) = (grid.cells, grid.size);
    let (area, cols): (usize, usize) = (cells.len(), size.cols);
    let (marks, rest) = rest.split_at_mut(count * area);
    let (words, path) = rest.split_at_mut(grid.route_len());
    clear(marks, usize::MAX);
    mark_goals(grid, goals, table, marks);

    let directions = grid.movement.directions();
    let mut best = Route::empty(size, size.cell(start), directions);
    let mut place = layers::find(table, first.held) * area + start;
    if marks[place] == GOAL {
        return Ok(counted(best, true, 1));
    }
    let plain = grid.is_plain();
    let mut price = grid.movement.step_cost as u64;
    // The least cost of a route so far, whether only one has it, and how many routes there are.
    let (mut least, mut unique, mut routes): (u64, bool, u32) = (u64::MAX, true, 0);
    let (mut depth, mut cost, mut work): (usize, u64, u32) = (0, 0, 0);
    path[0] = place as u32;
    marks[place] = 1;

    macro_rules! step {
        ($dir:expr) => {{
            let heading: usize = match depth {
                0 => first.heading,
                _ => marks[path[depth - 1] as usize] as usize - 2,
            };
            let held = if place < area && count == 1 {
                first.held
            } else {
                layers::set(table, place / area)
            };
            let at = place % area;
            (space::step(grid, State { at, held, heading }, $dir), held)
        }};
    }

    unrolled!(loop {
        // The first direction not yet tried that leads off the path, and the place that it leads to.
        let mut dir = marks[place] as usize - 1;
        let next = 'found: {
            macro_rules! probe {
                ($way:ident, $side:ident, $next:expr) => {
                    if dir <= const { Direction::$way as usize } && cells[place] & $side != 0 {
                        if let 0 | GOAL = marks[$next] {
                            dir = Direction::$way as usize;
                            break 'found $next;
                        }
                    }
                };
            }
            if plain {
                probe!(Up, UP, place - cols);
                probe!(Down, DOWN, place + cols);
                probe!(Right, RIGHT, place + 1);
                probe!(Left, LEFT, place - 1);
                break 'found NOWHERE;
            }
            unrolled!(while (dir < directions) {
                if let (Ok(step), held) = step!(dir) {
                    let layer = if step.state.held == held {
                        place / area
                    } else {
                        layers::find(table, step.state.held)
                    };
                    let next = layer * area + step.state.at;
                    if let 0 | GOAL = marks[next] {
                        price = step.cost;
                        break 'found next;
                    }
                }
                dir += 1;
            });
            NOWHERE
        };
        if next == NOWHERE {
            if depth == 0 {
                break;
            }
            marks[place] = 0;
            depth -= 1;
            place = path[depth] as usize;
            if !plain && let (Ok(step), _) = step!(marks[place] as usize - 2) {
                price = step.cost;
            }
            cost -= price;
        } else {
            marks[place] = dir as u32 + 2;
            if let 0 = marks[next] {
                depth += 1;
                cost += price;
                place = next;
                path[depth] = place as u32;
                marks[place] = 1;
                work += 1;
            } else {
                let total = cost + price;
                routes += 1;
                unique = total < least || (total > least && unique);
                if total < least || (total == least && depth + 1 < best.steps) {
                    (least, best.steps, best.goal) = (total, depth + 1, size.cell(next % area));
                    record(path, marks, &best, words);
                    work += best.steps as u32 / COPIED_MOVES;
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
        best.cost = least as u32;
        let route: Route<'b> = best.stored(words, grid.specials.portals);
        Ok(counted(route, unique, routes))
    }
}

const fn counted(route: Route<'_>, is_unique: bool, routes: u32) -> Answer<'_> {
    let mut answer: Answer<'_> = Answer::new(route, Some(is_unique));
    answer.routes = Some(routes);
    answer
}

/// Marks the goals in each layer that has all the coins. A level with coins and no goal ends on any cell then.
const fn mark_goals(grid: &Grid<'_>, goals: &[Cell], table: &[u32], marks: &mut [u32]) {
    let area: usize = grid.cells.len();
    let anywhere: bool = goals.is_empty() && grid.specials.coins != 0;
    let count: usize = if anywhere { area } else { goals.len() };
    each!(for layer in 0..marks.len() / area {
        if space::is_complete(grid, layers::set(table, layer)) {
            unrolled!(for index in 0..count {
                let at: usize = match goals {
                    [] => index,
                    _ => goals[index].row * grid.size.cols + goals[index].col,
                };
                marks[layer * area + at] = GOAL;
            });
        }
    });
}

#[inline]
const fn record(path: &[u32], marks: &[u32], route: &Route<'_>, words: &mut [u32]) {
    unrolled!(for step in 0..route.steps {
        pack!(words, route.per_word, step, marks[path[step] as usize] - 2);
    });
}
