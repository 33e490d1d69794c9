use super::rules::Game;
use super::search::shared::GameSearch;
use super::search::table::{NONE, Stop};
use crate::grid::{Error, Rules};
use crate::job::NATIVE_STATES;

/// The shortest moves that win from any state, for a hint while the game runs. It needs the `std` feature.
///
/// They have the least cost, then the fewest moves, and are then the first in the order of [`Game::MOVES`].
///
/// ```
/// use constmaze::{Game, Map};
///
/// /// Count to 10 by adding 1 or 4.
/// struct Count;
///
/// impl Game for Count {
///     type State = u32;
///     type Move = u32;
///     const MOVES: &'static [u32] = &[1, 4];
///
///     fn new(_: &Map) -> Self { Self }
///     fn start(&self) -> u32 { 0 }
///     fn step(&self, count: &u32, by: u32) -> Option<u32> { Some(count + by).filter(|&sum| sum <= 10) }
///     fn won(&self, &count: &u32) -> bool { count == 10 }
/// }
///
/// assert_eq!(constmaze::game::solve(&Count, 5), Ok(vec![1, 4]));
/// ```
///
/// # Errors
///
/// `NoRoute` if no moves win, `TooManyStates` after 10,000,000 states or when memory runs low, and `CostOverflow`.
pub fn solve<G: Game>(game: &G, from: G::State) -> Result<Vec<G::Move>, Error> {
    let error = |stop: Stop| match stop {
        Stop::Full | Stop::NoMemory => Error::TooManyStates,
        Stop::Fickle => Error::Unsupported("the rules gave two results for one move"),
    };
    let mut search: GameSearch<'_, G> = GameSearch::new(game, Rules::DEFAULT, NATIVE_STATES);
    search.shortest(from).map_err(error)?;
    let winner: u32 = search.winners[0];
    if winner == NONE {
        return Err(Error::NoRoute);
    }
    let places: Vec<u32> = search.route(winner).map_err(error)?;
    if search.route_cost(winner, &places) == u32::MAX {
        return Err(Error::CostOverflow);
    }
    Ok(places.iter().map(|&at| G::MOVES[at as usize]).collect())
}
