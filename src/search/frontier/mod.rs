//! The frontiers, each of which spreads from the goals through one layer.
//!
//! When a state is reached, it is due to make offers: to the states that move into it straight, and to those that move
//! into it diagonally or by a turn on the spot. Offers are made in the order of their cost, so the first that a state
//! gets is its best, and nothing waits twice. The frontiers differ only in how they find the next offer that is due.

mod cursors;
mod offers;
mod queue;
mod sweep;
mod wheel;

pub(super) use sweep::{Sweep, priority};
use wheel::Wheel;

/// Spreads from the states that have been added to the sweep, and from the `ghosts`: states that have their marks from
/// a higher layer, the best first. With `stop_early` it stops once every state by which play enters the layer is final.
pub(super) const fn spread(sweep: &mut Sweep<'_>, ghosts: &[u32], stop_early: bool) {
    if sweep.uses_wheel() {
        on_wheel(sweep, ghosts, stop_early)
    } else {
        drive(sweep, None, ghosts, stop_early)
    }
}

/// A function of its own, so that only this search has the wheel on its stack.
#[inline(never)]
const fn on_wheel(sweep: &mut Sweep<'_>, ghosts: &[u32], stop_early: bool) {
    drive(sweep, Some(&mut Wheel::new()), ghosts, stop_early);
}

/// The frontiers know neither ghosts nor stopping, which keeps their loops short: each runs down to a floor.
const fn drive(
    sweep: &mut Sweep<'_>,
    mut wheel: Option<&mut Wheel>,
    mut ghosts: &[u32],
    stop_early: bool,
) {
    let mut horizon = u64::MAX;
    loop {
        let ghost = match *ghosts {
            [state, ..] => priority!(sweep.marks, sweep.costs, state as usize),
            [] => 0,
        };
        let mut floor = if stop_early { sweep.stride(horizon) } else { 1 };
        if floor < ghost {
            floor = ghost;
        }
        let next = match &mut wheel {
            Some(wheel) => wheel.run(sweep, floor),
            None if sweep.costs.is_empty() => queue::run(sweep, floor),
            None => cursors::run(sweep, floor),
        };
        horizon = if next > ghost { next } else { ghost };
        if horizon == 0 || stop_early && sweep.entries_are_final(horizon) {
            return;
        }
        while let [state, later @ ..] = ghosts
            && next < ghost
            && priority!(sweep.marks, sweep.costs, *state as usize) == ghost
        {
            sweep.add(*state as usize);
            ghosts = later;
        }
    }
}
