//! Many games at once, for learning environments.

use std::sync::Arc;

use fleetgen_core::{Batch, Progress, Sampler, Seed};

use crate::{Foul, Referee};

/// How many boards are drawn at once, unless the sampler is slow.
const DRAWN_AT_ONCE: u64 = 256;

/// Some games that take a shot each at every step. Each new game is on the next board of a seed's
/// stream.
///
/// ```
/// use fleetgen_core::{Rules, Sampler, Seed};
///
/// let boards = Sampler::uniform(&Rules::classic())?.into();
/// let mut arena = fleetgen_play::Arena::new(boards, Seed(7), 3, None);
/// arena.step(&[0, 1, 2])?;
/// assert_eq!(arena.games()[2].view().shots(), [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Arena {
    games: Vec<Referee>,
    dealer: BoardDealer,
    most_shots: usize,
}

#[derive(Clone)]
struct BoardDealer {
    boards: Arc<Sampler>,
    seed: Seed,
    drawn: Batch,
    /// How many boards of the stream have been dealt.
    dealt: u64,
}

impl BoardDealer {
    fn deal(&mut self, game: &mut Referee) {
        let at_once = if self.boards.is_slow() { 1 } else { DRAWN_AT_ONCE };
        let index = self.dealt % at_once;
        if index == 0 {
            let next = self.dealt..self.dealt + at_once;
            let filled = self.boards.fill(self.seed, next, &mut self.drawn, &Progress::new());
            filled.expect("independent draws never run out");
        }
        game.restart(self.drawn.iter().nth(index as usize).expect("the board has been drawn"));
        self.dealt += 1;
    }
}

impl Arena {
    /// Begins some games, with the announcements of the sampler's game. A game is cut off at
    /// `most_shots`, or else at [`Referee::most_shots`].
    ///
    /// # Panics
    /// If the sampler's stream runs out, as a unique or ordered one can.
    pub fn new(boards: Arc<Sampler>, seed: Seed, games: usize, most_shots: Option<usize>) -> Self {
        let idle = Referee::idle(boards.rules(), boards.game().announce());
        let most_shots = most_shots.unwrap_or(idle.most_shots());
        let dealer = BoardDealer { drawn: Batch::new(boards.rules()), boards, seed, dealt: 0 };
        let mut arena = Self { games: vec![idle; games], dealer, most_shots };
        arena.restart();
        arena
    }

    /// Begins every game again on a new board.
    pub fn restart(&mut self) {
        self.games.iter_mut().for_each(|game| self.dealer.deal(game));
    }

    /// The games.
    pub fn games(&self) -> &[Referee] {
        &self.games
    }

    /// Whether one of its games has run out of shots without being won.
    pub fn is_cut_off(&self, game: &Referee) -> bool {
        !game.is_over() && game.view().shots().len() >= self.most_shots
    }

    fn has_ended(&self, game: usize) -> bool {
        self.games[game].is_over() || self.is_cut_off(&self.games[game])
    }

    /// Fires at one cell in each game. A game that had ended begins again instead, on a new board.
    /// If any shot is off the board, nothing changes.
    ///
    /// # Panics
    /// Unless there are as many cells as games.
    pub fn step(&mut self, cells: &[i64]) -> Result<(), Foul> {
        assert_eq!(cells.len(), self.games.len(), "each game takes one shot");
        let size = self.dealer.boards.rules().size();
        for (game, cell) in cells.iter().enumerate() {
            if !(0..size.area() as i64).contains(cell) && !self.has_ended(game) {
                return Err(Foul::off_board(format!("cell {cell}"), size));
            }
        }
        for (game, &cell) in cells.iter().enumerate() {
            if self.has_ended(game) {
                self.dealer.deal(&mut self.games[game]);
            } else {
                self.games[game].fire(cell as usize)?;
            }
        }
        Ok(())
    }
}
