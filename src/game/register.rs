use super::proof::level::prove;
use super::rules::Game;
use crate::build::Builder;
use crate::build::games::Prover;
use crate::build::proofs::outcomes;

impl Builder {
    /// Proves by a [`Game`] the levels whose `game` setting is this path. It is the path by which your crate, and not its
    /// build script, reaches the type: see the [guide][crate::guide::own_code].
    pub fn game<G: Game>(self, path: &str) -> Self {
        self.prover(Prover {
            path: path.to_owned(),
            type_name: std::any::type_name::<G>(),
            moves: G::MOVES.len(),
            prove: prove::<G>,
            outcomes,
        })
    }
}
