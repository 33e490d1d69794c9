//! Finds obstacles whose removal gives a level a route.
//!
//! A search without some kind of obstacle finds an easier route. Whatever stops a player who follows that route is taken
//! out of a `Draft`, so the list is enough. Then parts of it are put back, for as long as a route remains.

use super::draft::{Draft, DraftSpace};
use super::objective::{Objective, coin_on, first_coin};
use super::obstacle::Obstacle;
use super::survey::{Survey, Wall};
use crate::grid::limits::UNIFORM_WORK;
use crate::grid::{
    DOORS, Ends, Error, Grid, LAST, ONE_WAY, PORTALS, Route, Spec, Tile, each, entered, max, min,
    tile,
};
use crate::space::{self, Blocked, State};

const EVERY_KIND: u8 = ONE_WAY | DOORS | LAST | PORTALS;
/// The kinds to do without, in the order in which they are tried.
const WAIVERS: [u8; 6] = [
    ONE_WAY,
    DOORS,
    LAST,
    PORTALS,
    EVERY_KIND & !PORTALS,
    EVERY_KIND,
];
/// The obstacles that are remembered. Past that, a message says that there are more.
const MOST: usize = 128;
/// The states that may be searched to shorten the list, and to go on from the first objective to the rest.
const ALLOWANCE: u64 = UNIFORM_WORK / 2;
/// That pays for so many searches, however large or small the level is.
const FEWEST_SEARCHES: u64 = 12;
const MOST_SEARCHES: u64 = 400;

/// Whether there is a route once all that is listed is taken away.
#[derive(Clone, Copy)]
pub enum Remainder {
    Route,
    MoreInTheWay,
    /// A search met its limit.
    Unknown,
}

pub struct Repairs<'a> {
    pub draft: Draft<'a>,
    ends: Ends<'a>,
    list: [Obstacle; MOST],
    count: usize,
    allowance: u64,
    pub remainder: Remainder,
}

impl<'a> Repairs<'a> {
    pub const fn new(spec: &Spec<'a>, space: &'a mut DraftSpace<'_>) -> Self {
        Self {
            draft: Draft::new(spec, space),
            ends: spec.ends,
            list: [Obstacle::Exit(0); MOST],
            count: 0,
            allowance: ALLOWANCE,
            remainder: Remainder::Unknown,
        }
    }

    /// What has been taken away: for each objective its walls, and then the rest as its route meets them.
    pub const fn list(&self) -> &[Obstacle] {
        self.list.split_at(self.count).0
    }

    #[inline]
    pub const fn route<'b>(
        &mut self,
        objective: Objective,
        waived: u8,
        buffer: &'b mut [u32],
    ) -> Result<Route<'b>, Error> {
        if self.draft.is_spoilt {
            return Err(Error::BadSize);
        }
        let grid: Grid<'_> = self.draft.grid();
        let found = objective.route(&grid, waived, self.ends, buffer);
        let floods: u64 = objective.grid(&grid, waived).fewest_floods();
        let cost: u64 = match (found, floods.saturating_mul(grid.layer_states())) {
            (Ok(_) | Err(Error::NoRoute), states) => max!(
                ALLOWANCE / MOST_SEARCHES,
                min!(states, ALLOWANCE / FEWEST_SEARCHES)
            ),
            // A search that meets its limit has taken the longest of all.
            (Err(_), _) => ALLOWANCE / 2,
        };
        self.allowance = self.allowance.saturating_sub(cost);
        found
    }

    /// Meets an objective by opening walls, and taking away whatever else is in the way. False if that is not found possible.
    #[inline]
    pub const fn remove_anything(&mut self, objective: Objective, buffer: &mut [u32]) -> bool {
        let first: usize = self.count;
        let mut fits: bool = match objective {
            Objective::Coin(_) => true,
            _ => self.ends.goals.is_empty() || self.open_walls(Objective::Goal, buffer),
        };
        let mut coins: u64 = objective.grid(&self.draft.grid(), 0).specials.coins;
        while fits && let Some(cell) = first_coin(&self.draft.grid(), coins) {
            coins &= !coin_on(&self.draft.grid(), cell);
            fits = self.open_walls(Objective::Coin(cell), buffer);
        }
        if !fits {
            return false;
        }
        if self.route(objective, 0, buffer).is_ok() {
            self.shorten(first, objective, buffer);
            return true;
        }
        self.remove_obstacles(first, objective, buffer)
    }

    /// Goes on to the whole level, once the objective `met` is.
    #[inline]
    pub const fn finish(&mut self, mut met: Option<Objective>, buffer: &mut [u32]) {
        self.remainder = loop {
            let is_reversible: bool = self.draft.grid().specials.is_reversible();
            let has_coins: bool = self.draft.grid().specials.coins != 0;
            if matches!(met, Some(Objective::All)) || met.is_some() && !has_coins {
                break Remainder::Route;
            }
            // Where every move can be undone, it is enough that each part can be reached.
            let is_proved: bool = !is_reversible
                && match self.route(Objective::All, 0, buffer) {
                    Ok(_) => break Remainder::Route,
                    Err(error) => matches!(error, Error::NoRoute),
                };
            let objective = match Objective::unmet(&self.draft.grid(), self.ends, buffer) {
                _ if self.draft.is_spoilt => break Remainder::Unknown,
                Objective::All if is_reversible => break Remainder::Route,
                Objective::All if !is_proved => break Remainder::Unknown,
                objective => objective,
            };
            let before: usize = self.count;
            let is_met: bool = self.allowance > 0
                && (self.remove_obstacles(before, objective, buffer)
                    || self.remove_anything(objective, buffer));
            if !is_met || self.count == before {
                break Remainder::MoreInTheWay;
            }
            met = Some(objective);
        };
    }

    /// Meets an objective by taking away anything but walls. False if that is not found possible. The list from `first` on
    /// is for this objective.
    #[inline]
    pub const fn remove_obstacles(
        &mut self,
        first: usize,
        objective: Objective,
        buffer: &mut [u32],
    ) -> bool {
        let features: u8 = self.draft.grid().specials.features;
        let mut tried: u16 = 1;
        each!(for &kinds in &WAIVERS {
            let waived: u8 = kinds & features;
            if tried >> waived & 1 == 0
                && let Ok(easier) = self.route(objective, waived, buffer)
            {
                let fits: bool = self.follow(&easier, objective, waived);
                if fits {
                    self.shorten(first, objective, buffer);
                }
                return fits;
            }
            tried |= 1 << waived;
        });
        false
    }

    /// Takes away whatever stops a player on a route that ignores the waived kinds. False if the list is full.
    #[inline]
    const fn follow(&mut self, route: &Route<'_>, objective: Objective, waived: u8) -> bool {
        let mut grid: Grid<'_> = objective.grid(&self.draft.grid(), 0);
        let mut player: State = space::start(&grid, grid.size.at(route.start));
        let mut step: usize = 0;
        while let Some(direction) = route.direction(step) {
            let dir: usize = direction as usize;
            let next: usize = entered!(grid, player.at, dir);
            let obstacle: Obstacle = match space::step(&grid, player, dir) {
                Err(Blocked::OneWay) => Obstacle::Ledge(player.at),
                Err(Blocked::Ended) => Obstacle::Exit(player.at),
                Err(Blocked::Locked(door)) => {
                    let tile: &Tile<'_> = tile!(grid, door);
                    let key: u64 = tile.first_key(tile.door & !player.held);
                    let is_named: bool = !self.draft.original.key_symbol(key).is_empty();
                    if grid.specials.is_reversible() && is_named {
                        player.held |= key;
                        Obstacle::Key(door, key)
                    } else {
                        Obstacle::Door(door)
                    }
                }
                _ if waived & PORTALS != 0 && tile!(grid, next).portal => Obstacle::Portal(next),
                Err(Blocked::Shut(goal)) => Obstacle::Exit(goal),
                Err(Blocked::Wall) => panic!("the easier route crosses no wall"),
                Ok(moved) => {
                    (player, step) = (moved.state, step + 1);
                    continue;
                }
            };
            if !self.take(obstacle) {
                return false;
            }
            grid = objective.grid(&self.draft.grid(), 0);
        }
        true
    }

    /// Opens the fewest walls on the way to a goal or a coin, were nothing else in the way. False if the list is full.
    #[inline]
    const fn open_walls(&mut self, to: Objective, buffer: &mut [u32]) -> bool {
        let grid: Grid<'_> = Objective::Goal.grid(&self.draft.grid(), EVERY_KIND);
        let survey = Survey::breached(grid, to.ends(self.ends), &mut [], buffer);
        let count: usize = survey.walls;
        let mut walls: [Wall; MOST] = [Wall::Block(self.ends.start); MOST];
        each!(for index in 0..min!(count, MOST) {
            walls[index] = survey.wall(index)
        });
        each!(for &wall in walls.split_at(min!(count, MOST)).0 {
            if !self.take(Obstacle::Wall(wall)) {
                return false;
            }
        });
        count <= MOST
    }

    const fn take(&mut self, obstacle: Obstacle) -> bool {
        if self.count == MOST {
            return false;
        }
        (self.list[self.count], self.count) = (obstacle, self.count + 1);
        self.draft.set(obstacle, false);
        !self.draft.is_spoilt
    }

    /// Puts back those from `first` on that the objective does not need: halves at first, and single ones in the end.
    #[inline]
    const fn shorten(&mut self, first: usize, objective: Objective, buffer: &mut [u32]) {
        let mut size: usize = self.count - first;
        while size > 1 {
            size = size.div_ceil(2);
            let mut from: usize = first;
            while from < self.count && self.allowance > 0 {
                let to: usize = min!(from + size, self.count);
                self.set(from, to, true);
                if to - from < self.count - first && self.route(objective, 0, buffer).is_ok() {
                    self.forget(from, to);
                } else {
                    self.set(from, to, false);
                    from = to;
                }
            }
        }
    }

    const fn set(&mut self, from: usize, to: usize, stand: bool) {
        each!(for index in from..to {
            self.draft.set(self.list[index], stand)
        });
    }

    const fn forget(&mut self, from: usize, to: usize) {
        each!(for index in to..self.count {
            self.list[from + index - to] = self.list[index]
        });
        self.count -= to - from;
    }
}
