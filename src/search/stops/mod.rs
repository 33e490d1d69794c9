//! The search between stops, which serves in place of a layer for every set of latches.
//!
//! A stop is a cell on which the latches matter: a key, a coin or a door. Between stops they do not, so the legs are
//! measured once. A state is then a stop and a set of latches, and only those that the search meets are stored.
//!
//! It learns the cost to go from each stop on a cheapest route, which is all that a layer needs of those above it. So
//! only the layers that the route passes are flooded, by the same code and with the same ties as when all are.

mod best_first;
mod bound;
mod budget;
mod cheapest;
mod cuts;
mod distances;
mod finish;
mod graph;
mod list;
mod locks;
mod needs;
mod states;
pub mod waiting;

use super::layer_buffer::LayerBuffer;
use super::mark::Target;
use crate::grid::limits::RUN_TIME_STATES;
use crate::grid::{Cell, Grid, min};
use crate::space::State;
use best_first::{BestFirst, Exhausted};
use bound::Bound;
use budget::Budget;
pub(super) use cheapest::Cheapest;
use cheapest::{Searched, split_buffer};
use distances::Distances;
use graph::Graph;
use list::Stops;
use locks::Locks;
use needs::Needs;
use states::States;
use waiting::Waiting;

/// The fewest words in which states are worth searching.
const LEAST_WORDS: u64 = 64;

/// There is no answer: the level does not suit this search, or has outgrown it.
pub struct Unfinished {
    /// Play meets at least so many sets of latches.
    pub sets: usize,
}

const UNSUITED: Result<Searched, Unfinished> = Err(Unfinished { sets: 0 });

#[inline]
pub const fn search(
    grid: &Grid<'_>,
    start: State,
    goals: &[Cell],
    target: Target,
    buffer: &mut [u32],
) -> Result<Searched, Unfinished> {
    if !grid.may_search_stops() {
        return UNSUITED;
    }
    between_stops::<true>(grid, start, goals, target, buffer)
}

/// A function of its own, so that only this search has the stops on its stack. It is generic for the reason that `on_wheel` is.
#[inline(never)]
const fn between_stops<const LAZY: bool>(
    grid: &Grid<'_>,
    start: State,
    goals: &[Cell],
    target: Target,
    buffer: &mut [u32],
) -> Result<Searched, Unfinished> {
    let Some(stops) = Stops::list(grid, start.at, matches!(target, Target::Stuck)) else {
        return UNSUITED;
    };
    let floods = grid.floods(stops.count - 1);
    let Some(budget) = Budget::new(grid, target, buffer.len(), floods, stops.flood_states) else {
        return UNSUITED;
    };
    let tables = Graph::words(grid, &stops) + Bound::words(stops.count);
    let fixed =
        2 * grid.route_len() as u64 + LayerBuffer::words(grid) + stops.count as u64 + tables;
    if !grid.are_fewer_than_layers(floods)
        || grid.layer_states() * (grid.specials.bits() as u64 + 1) > RUN_TIME_STATES
        || fixed + LEAST_WORDS > buffer.len() as u64
    {
        return UNSUITED;
    }

    let (_, mut scratch, rest) = split_buffer(grid, buffer);
    let (cells, rest) = rest.split_at_mut(stops.count);
    cells.copy_from_slice(stops.cells.split_at(stops.count).0);
    let (legs, rest) = rest.split_at_mut(Graph::words(grid, &stops) as usize);
    let (bounds, rest) = rest.split_at_mut(Bound::words(stops.count) as usize);
    // Records name each other by a `u32`.
    let words: usize = min!(rest.len() as u64, 4 * RUN_TIME_STATES) as usize;
    // The heap has two words for each record that fits in the table.
    let (heap, table) = rest.split_at_mut(words).0.split_at_mut(words / 5);

    let mut graph = Graph::measure(grid, &stops, (start, goals), &mut scratch, legs);
    let locks = Locks::new(grid, &stops, goals);
    let mut summary = Searched {
        found: None,
        stops: stops.count,
        gap: tables as usize + words / 5,
        overflowed: graph.overflowed,
    };
    let mut work = 2 * (graph.vertices as u64).pow(2);
    let mut bound = None;
    if let Target::Goal = target {
        let (pairs, bounds) = bounds.split_at_mut((stops.count + 1).pow(2));
        let distances = Distances::new(&graph, &locks, pairs, &mut work);
        let Some(needs) = Needs::find(&locks, &distances, start.held, &mut work) else {
            return Ok(summary);
        };
        // Where every move can be undone, finding the needs has shown that there is a route.
        let (onward, allowance) = (&distances.onward, budget.for_a_proof());
        if !grid.specials.is_reversible()
            && finish::is_impossible(&locks, onward, start.held, table, allowance, &mut work)
        {
            return Ok(summary);
        }
        bound = Some(Bound::new(distances, needs, start.held, bounds, &mut work));
        work += graph.flag_detours(locks.ends);
    }
    let mut search = BestFirst {
        graph: &graph,
        locks: &locks,
        bound,
        states: States::new(table),
        heap: Waiting::new(heap),
        work,
        budget,
        sets: 0,
        overflowed: false,
    };
    let found = match target {
        Target::Goal => search.route(start.held),
        Target::Stuck => search.stuck(start.held),
    };
    summary.overflowed |= search.overflowed;
    match found {
        Err(Exhausted) => return Err(Unfinished { sets: search.sets }),
        Ok(Some(cost)) => summary.found = Some((cost, search.states.index)),
        Ok(None) => {}
    }
    Ok(summary)
}
