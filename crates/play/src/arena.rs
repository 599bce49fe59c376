//! Many games at once, for learning environments.

use fleetgen_core::Placement;

use crate::{Foul, Referee};

/// Some games that take a shot each at every step.
///
/// ```
/// use fleetgen_core::{Announce, Rules, Sampler, Seed};
/// use fleetgen_play::{Arena, Referee};
///
/// let board = Sampler::uniform(&Rules::classic())?.boards(Seed(7)).next().unwrap();
/// let mut arena = Arena::new(vec![Referee::new(&board, Announce::Names); 3]);
/// arena.step(&[0, 1, 2])?;
/// assert_eq!(arena.games()[2].view().shots(), [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Arena(Vec<Referee>);

fn has_ended(game: &Referee) -> bool {
    game.is_over() || game.view().shots().len() >= game.most_shots()
}

impl Arena {
    /// The arena of some games. Each ends when it is won, or at its [`Referee::most_shots`].
    pub fn new(games: Vec<Referee>) -> Self {
        Self(games)
    }

    /// Begins one of the games again, as [`Referee::restart`] does.
    pub fn restart(&mut self, game: usize, board: &[Placement]) {
        self.0[game].restart(board);
    }

    /// The games.
    pub fn games(&self) -> &[Referee] {
        &self.0
    }

    /// Fires at one cell in each game that has not ended. If any of those shots is off the board,
    /// nothing changes.
    ///
    /// # Panics
    /// Unless there are as many cells as games.
    pub fn step(&mut self, cells: &[i64]) -> Result<(), Foul> {
        assert_eq!(cells.len(), self.0.len(), "each game takes one shot");
        for (game, cell) in self.0.iter().zip(cells).filter(|(game, _)| !has_ended(game)) {
            let size = game.view().rules().size();
            if !(0..size.area() as i64).contains(cell) {
                return Err(Foul::off_board(format!("cell {cell}"), size));
            }
        }
        for (game, &cell) in self.0.iter_mut().zip(cells).filter(|(game, _)| !has_ended(game)) {
            game.fire(cell as usize)?;
        }
        Ok(())
    }
}
