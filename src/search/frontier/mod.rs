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

use crate::grid::max;
pub(super) use sweep::{Sweep, priority};
use wheel::Wheel;

/// Spreads from the states that have been added to the sweep, and from the `layer_exits`: states that have their marks from
/// a higher layer, the best first. With `stop_early` it stops once every state by which play enters the layer is final.
#[inline]
pub const fn spread(sweep: &mut Sweep<'_>, layer_exits: &[u32], stop_early: bool) {
    if sweep.uses_wheel() {
        on_wheel::<true>(sweep, layer_exits, stop_early)
    } else {
        drive(sweep, None, layer_exits, stop_early)
    }
}

/// A function of its own, so that only this search has the wheel on its stack. Being generic does for it what `#[inline]`
/// does for the others: it is compiled only where it is called.
#[inline(never)]
const fn on_wheel<const LAZY: bool>(sweep: &mut Sweep<'_>, layer_exits: &[u32], stop_early: bool) {
    drive(sweep, Some(&mut Wheel::new()), layer_exits, stop_early);
}

/// Runs a frontier in bursts, each down to a floor of priority. Layer exits and early stopping are handled here between
/// the bursts, which keeps the frontiers' loops short.
#[inline]
const fn drive(
    sweep: &mut Sweep<'_>,
    mut wheel: Option<&mut Wheel>,
    mut layer_exits: &[u32],
    stop_early: bool,
) {
    let mut horizon = u64::MAX;
    loop {
        let layer_exit = match *layer_exits {
            [state, ..] => priority!(sweep.marks, sweep.costs, state as usize),
            [] => 0,
        };
        let stride: u64 = if stop_early { sweep.stride(horizon) } else { 1 };
        let floor: u64 = max!(stride, layer_exit);
        let next = match &mut wheel {
            Some(wheel) => wheel.run(sweep, floor),
            None if sweep.costs.is_empty() => queue::run(sweep, floor),
            None => cursors::run(sweep, floor),
        };
        horizon = max!(next, layer_exit);
        if horizon == 0 || stop_early && sweep.entries_are_final(horizon) {
            return;
        }
        while let [state, later @ ..] = layer_exits
            && next < layer_exit
            && priority!(sweep.marks, sweep.costs, *state as usize) == layer_exit
        {
            sweep.add(*state as usize);
            layer_exits = later;
        }
    }
}
