//! A maze's search, kept in a static, and the small consts that are derived from it.
//!
//! It is a static because every dependent crate would evaluate a const again. The route is copied out of it, so the
//! linker drops it. It never panics itself: a failed maze then gives one error, and none from the items that use it.

use crate::explain::draft::DraftSpace;
use crate::explain::explain;
use crate::explain::text::Text;
use crate::grid::tables::{Distance, Flow, NextHop, Table};
use crate::grid::{Cell, Error, HopLayout, Maze, Route, Spec, copy_to, try_some};
use crate::rules::{Fault, Summary, Verdict, judge, judge_play, judge_route};
use crate::search::blocks::fill::reaches_all;
use crate::search::blocks::rings::Rings;
use crate::search::tables::Flooded;
use crate::search::{corridors, detours, runs};

/// The allowance of a search by detours for each open cell, where another can take over. A city's streets need half of it.
const TRIAL: u64 = 8;

/// `SCRATCH` is the length of the search buffer, `WORDS` holds the longest route that the grid could have, and `AREA`
/// is the number of cells.
pub struct Found<const SCRATCH: usize, const WORDS: usize, const AREA: usize> {
    /// Without its moves, which are in `words`.
    route: Option<Route<'static>>,
    words: [u32; WORDS],
    summary: Summary,
}

impl<const SCRATCH: usize, const WORDS: usize, const AREA: usize> Found<SCRATCH, WORDS, AREA> {
    pub const fn search(spec: &Spec<'_>) -> Self {
        Self::keep(judge(spec, false, &mut [0; SCRATCH]))
    }

    /// Takes the route from the search that the maze's tables need anyway.
    pub const fn from_tables(spec: &Spec<'_>, flooded: &Flooded<SCRATCH>) -> Self {
        Self::keep(judge_route(spec, flooded.answer(spec, &mut [0; WORDS])))
    }

    /// Searches a grid whose open cells are given as blocks too.
    pub const fn by_rings<const BLOCKS: usize>(
        spec: &Spec<'_>,
        open: &[u8],
        after_detours: bool,
    ) -> Self {
        if after_detours && let Some(found) = Self::if_straight(spec) {
            return found;
        }
        Self::from_rings(spec, &Rings::<BLOCKS, 0>::new(spec, open))
    }

    pub const fn by_corridors(spec: &Spec<'_>, after_detours: bool) -> Self {
        if after_detours && let Some(found) = Self::if_straight(spec) {
            return found;
        }
        let words: &mut [u32] = &mut [0; WORDS];
        Self::keep(judge_route(spec, corridors::search::<AREA>(spec, words)))
    }

    /// The flood takes over where runs write the same cells too often.
    pub const fn by_runs(spec: &Spec<'_>) -> Self {
        match runs::search::<AREA>(spec, &mut [0; WORDS]) {
            Err(Error::TooMuchWork) => Self::search(spec),
            found => Self::keep(judge_route(spec, found)),
        }
    }

    /// The search by detours, unless the route proves to wind.
    const fn if_straight(spec: &Spec<'_>) -> Option<Self> {
        let ends: [Cell; 2] = [spec.ends.start, spec.ends.goals[0]];
        let allowance: u64 = TRIAL * spec.open as u64;
        match detours::search(&spec.grid, ends, allowance, &mut [0; SCRATCH]) {
            Err(Error::TooMuchWork) => None,
            found => Some(Self::keep(judge_route(spec, found))),
        }
    }

    pub const fn from_rings<const BLOCKS: usize, const BITS: usize>(
        spec: &Spec<'_>,
        rings: &Rings<BLOCKS, BITS>,
    ) -> Self {
        Self::keep(judge_route(spec, rings.answer(spec, &mut [0; WORDS])))
    }

    const fn keep(verdict: Verdict<'_>) -> Self {
        let mut found = Self {
            route: None,
            words: [0; WORDS],
            summary: verdict.summary(),
        };
        if let Some(answer) = verdict.answer {
            copy_to(&mut found.words, answer.route.used_words());
            found.route = Some(answer.route.with_words(&[]));
        }
        found
    }

    /// The route's steps. This is where a maze fails to compile.
    #[track_caller]
    pub const fn steps(&self, spec: &Spec<'_>) -> usize {
        self.refuse(spec, self.summary.fault);
        self.route(spec, &[]).steps
    }

    /// Fails to compile if a rule of play is broken, unless the maze has failed already.
    #[track_caller]
    pub const fn reach(&self, spec: &Spec<'_>) {
        self.refuse(spec, judge_play(spec, self.summary, &mut [0; SCRATCH]));
    }

    /// Does what `reach` does, where a fill by blocks can prove `connected` or `items`. If it does not, the usual search says why.
    #[track_caller]
    pub const fn reach_by_blocks<const BLOCKS: usize>(
        &self,
        spec: &Spec<'_>,
        open: &[u8],
        wanted: &[u8],
    ) {
        if !reaches_all::<BLOCKS>(spec, open, wanted) {
            self.reach(spec);
        }
    }

    #[track_caller]
    const fn refuse(&self, spec: &Spec<'_>, fault: Option<Fault>) {
        if let Some(fault) = fault {
            let space = &mut DraftSpace {
                cells: &mut [0; AREA],
                tiles: &mut [0; AREA],
                words: &mut [0; WORDS],
            };
            let route: Option<Route<'_>> = self.route_in(&self.words);
            let message: Text = explain(spec, fault, route, space, &mut [0; SCRATCH]);
            panic!("{}", message.as_str());
        }
    }

    pub const fn moves_len(&self) -> usize {
        match self.route_in(&self.words) {
            Some(route) => route.used_words().len(),
            None => 0,
        }
    }

    pub const fn moves<const LEN: usize>(&self) -> [u32; LEN] {
        *self.words.first_chunk().expect("`LEN` is `moves_len`")
    }

    /// The route, or an empty one for a maze that does not compile anyway.
    pub const fn route(&self, spec: &Spec<'_>, words: &'static [u32]) -> Route<'static> {
        let directions: usize = spec.grid.movement.directions();
        match self.route_in(words) {
            Some(route) => route,
            None => Route::empty(spec.grid.size, spec.ends.start, directions),
        }
    }

    pub const fn maze(
        &self,
        name: &'static str,
        spec: &Spec<'static>,
        words: &'static [u32],
    ) -> Maze {
        Maze {
            route: self.route_in(words),
            ..unrouted(name, spec)
        }
    }

    const fn route_in<'a>(&self, words: &'a [u32]) -> Option<Route<'a>> {
        Some(try_some!(self.route).with_words(words))
    }
}

pub const fn unrouted(name: &'static str, spec: &Spec<'static>) -> Maze {
    Maze {
        name,
        grid: spec.grid,
        ends: spec.ends,
        route: None,
        distance: None,
        flow: None,
        next_hop: None,
    }
}

pub const fn with_tables(
    mut maze: Maze,
    distance: Option<Distance>,
    flow: Option<Flow>,
    next_hop: Option<NextHop>,
) -> Maze {
    (maze.distance, maze.flow, maze.next_hop) = (distance, flow, next_hop);
    maze
}

pub const fn distance(spec: &Spec<'_>, bytes: Table) -> Distance {
    Distance {
        size: spec.grid.size,
        bytes,
        width: (bytes.len() / spec.grid.cells.len()) as u8,
    }
}

pub const fn flow(spec: &Spec<'static>, bytes: Table) -> Flow {
    Flow {
        size: spec.grid.size,
        portals: spec.grid.specials.portals,
        bytes,
    }
}

pub const fn next_hop(spec: &Spec<'static>, bytes: &'static [u8]) -> NextHop {
    NextHop {
        size: spec.grid.size,
        portals: spec.grid.specials.portals,
        layout: HopLayout::new(&spec.grid, spec.open),
        bytes,
    }
}
