//! The legs between the stops.
//!
//! A leg is the cheapest way from one stop to another that passes no third. No latch matters on it, so one flood into a
//! stop measures its legs for every set of latches.

use super::list::Stops;
use crate::grid::{Cell, DOORS, Grid, LAST, clear, each, unrolled};
use crate::search::layer_buffer::LayerBuffer;
use crate::search::mark::{BLOCKED, steps};
use crate::space::{self, OVERFLOW, State};

/// Flags a leg that is only worth taking for the latch at its end: every stop beyond is as near without passing there.
pub const DETOUR: u32 = 1 << 31;
/// The work after which no more detours are looked for.
const DETOUR_WORK: u64 = 200_000;

/// A vertex is a stop and, where turns cost, the way faced: `stop * headings + heading`. The start and the goals have only
/// the first of theirs.
pub struct Graph<'b> {
    pub vertices: usize,
    pub headings: usize,
    /// A row for each vertex: how many legs leave it, and then each as its end, its cost and its steps.
    pub rows: &'b mut [u32],
    pub width: usize,
    /// Two words for each move from each vertex.
    scratch: &'b mut [u32],
    /// A leg was left out because its cost would overflow.
    pub overflowed: bool,
}

impl<'b> Graph<'b> {
    /// The words of the rows, and of the first moves that are needed to fill them.
    pub const fn words(grid: &Grid<'_>, stops: &Stops) -> u64 {
        let vertices = ((stops.count + 1) * grid.movement.headings()) as u64;
        vertices * (1 + 3 * vertices + 2 * grid.movement.directions() as u64)
    }

    #[inline]
    pub const fn measure(
        grid: &Grid<'_>,
        stops: &Stops,
        (start, goals): (State, &[Cell]),
        scratch: &mut LayerBuffer<'_>,
        words: &'b mut [u32],
    ) -> Self {
        let headings = grid.movement.headings();
        let vertices = (stops.count + 1) * headings;
        let (rows, firsts) = words.split_at_mut(vertices * (1 + 3 * vertices));
        let mut graph = Self {
            vertices,
            headings,
            width: 1 + 3 * vertices,
            rows,
            scratch: &mut [],
            overflowed: false,
        };
        // Locks and shut goals are judged at the stops, by the search that knows the latches.
        let mut unlocked = *grid;
        unlocked.specials.features &= !DOORS;
        unlocked.specials.coins = 0;
        graph.begin(&unlocked, stops, start, firsts);

        let mut end = headings;
        let last = stops.count * headings - goals.is_empty() as usize;
        while end <= last {
            scratch.clear();
            unrolled!(for stop in 1..stops.count {
                scratch.block(stops.cells[stop] as usize * headings, headings);
            });
            let stop: usize = end / headings;
            let state: usize = stops.cells[stop] as usize * headings + end % headings;
            let state: Option<usize> = if stop < stops.count {
                Some(state)
            } else {
                None
            };
            graph.overflowed |= scratch.flood_to(&unlocked, state, goals);
            graph.add_legs(end, grid.movement.directions(), firsts, scratch);
            end += 1;
        }
        graph.scratch = firsts;
        graph
    }

    /// Empties the rows, and notes for each move from each vertex its cost and the state that it leads to, from 1.
    #[inline]
    const fn begin(&mut self, grid: &Grid<'_>, stops: &Stops, start: State, firsts: &mut [u32]) {
        let mut grid = *grid;
        grid.specials.features &= !LAST;
        let headings = grid.movement.headings();
        let directions = grid.movement.directions();
        each!(for index in 0..self.vertices * directions {
            let (vertex, dir) = (index / directions, index % directions);
            let stop = vertex / headings;
            self.rows[vertex * self.width] = 0;
            firsts[2 * index] = 0;
            let mut from: State = start;
            if stop > 0 {
                (from.at, from.heading) = (stops.cells[stop] as usize, vertex % headings);
            }
            if (stop > 0 || vertex == 0)
                && stop < stops.count
                && let Ok(step) = space::step(&grid, from, dir)
            {
                let cost: u64 = [1, step.cost][grid.movement.is_weighted() as usize];
                if cost < OVERFLOW as u64 {
                    firsts[2 * index] = (step.state.at * headings + dir % headings + 1) as u32;
                    firsts[2 * index + 1] = cost as u32;
                } else {
                    self.overflowed = true;
                }
            }
        });
    }

    /// Adds the legs into the vertex from which `scratch` was flooded.
    #[inline]
    const fn add_legs(
        &mut self,
        end: usize,
        directions: usize,
        firsts: &[u32],
        scratch: &LayerBuffer<'_>,
    ) {
        let marks = &*scratch.marks;
        let costs = &*scratch.costs;
        let mut index = 0;
        each!(for vertex in 0..self.vertices {
            // The cost above the steps.
            let mut best = u64::MAX;
            let until = index + 2 * directions;
            unrolled!(while (index < until) {
                if let state @ 1.. = firsts[index] as usize
                    && let mark @ 1.. = marks[state - 1]
                    && mark != BLOCKED
                {
                    let steps = steps!(mark);
                    let rest = if matches!(costs, []) {
                        steps
                    } else {
                        !costs[state - 1]
                    };
                    let cost = rest as u64 + firsts[index + 1] as u64;
                    let leg = cost << 32u32 | (steps + 1) as u64;
                    if cost >= OVERFLOW as u64 {
                        self.overflowed = true;
                    } else if leg < best {
                        best = leg;
                    }
                }
                index += 2;
            });
            if best != u64::MAX && vertex != end {
                let row = vertex * self.width;
                let leg = row + 1 + 3 * self.rows[row] as usize;
                self.rows[row] += 1;
                self.rows[leg] = end as u32;
                self.rows[leg + 1] = (best >> 32u32) as u32;
                self.rows[leg + 2] = best as u32;
            }
        });
    }

    /// Sets `DETOUR` on the legs that deserve it, given the stops on which a route may end. Gives its work.
    #[inline]
    pub const fn flag_detours(&mut self, ends: u128) -> u64 {
        let (width, headings) = (self.width, self.headings);
        let rows = &mut *self.rows;
        // The place of the leg from the vertex in hand to each other, or else of an earlier vertex's leg, or 0.
        let direct = &mut *self.scratch;
        clear(direct, self.vertices);
        let mut work = 0;
        let mut vertex = 0;
        while vertex < self.vertices && work < DETOUR_WORK {
            let first = vertex * width + 1;
            let end = first + 3 * rows[first - 1] as usize;
            let mut leg = first;
            unrolled!(while (leg < end) {
                direct[rows[leg] as usize] = leg as u32;
                leg += 3;
            });
            leg = first;
            while leg < end {
                let middle = rows[leg] as usize;
                let there = (rows[leg + 1] as u128) << 64u32 | rows[leg + 2] as u128;
                let mut onward = middle * width + 1;
                let last = onward + 3 * rows[onward - 1] as usize;
                let mut helps = ends >> (middle / headings) & 1 != 0;
                unrolled!(while (onward < last && !helps) {
                    let far = (rows[onward] & !DETOUR) as usize;
                    let other = direct[far] as usize;
                    helps = far != vertex
                        && (other < first
                            || there
                                + ((rows[onward + 1] as u128) << 64u32 | rows[onward + 2] as u128)
                                < (rows[other + 1] as u128) << 64u32 | rows[other + 2] as u128);
                    onward += 3;
                });
                if !helps {
                    rows[leg] |= DETOUR;
                }
                work += 2 + (onward - middle * width) as u64 / 12;
                leg += 3;
            }
            vertex += 1;
        }
        work
    }
}
