//! A game on a known board: the referee passes hits to a [`Defender`], and records a [`View`].

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Announce, Board, Defender, Placement, Prior, Progress, Rules, Seed};

use crate::{Answer, Foul, Strategy, View};

/// A game may take this many shots for each cell of the board. Firing blindly, repeats and all,
/// takes under 10 on average.
const MOST_SHOTS_PER_CELL: usize = 50;

/// A game on a known board.
///
/// ```
/// use fleetgen_core::{Announce, Rules, Sampler, Seed};
/// use fleetgen_play::{Referee, Seen};
///
/// let board = Sampler::uniform(&Rules::classic())?.boards(Seed(7)).next().unwrap();
/// let mut referee = Referee::new(&board, Announce::Sinkings);
/// for (cell, ship) in board.cells().into_iter().enumerate() {
///     assert_eq!(referee.fire(cell)?.seen == Seen::Miss, ship == 0);
/// }
/// assert!(referee.is_over());
/// assert_eq!(referee.view().sunk(), [0; 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    view: View,
    board: Vec<u8>,
    defender: Defender,
    /// The limit on the shots of a game, if the caller has set one.
    limit: Option<usize>,
}

impl Referee {
    /// A game on a board, before the first shot.
    pub fn new(board: &Board, announce: Announce) -> Self {
        let mut referee = Self::idle(board.rules(), announce);
        referee.restart(board.placements());
        referee
    }

    /// A referee with no board yet, which [`Referee::restart`] must give it.
    pub fn idle(rules: &Rules, announce: Announce) -> Self {
        Self {
            view: View::new(rules, announce),
            board: vec![0; rules.size().area()],
            defender: Defender::new(rules, announce),
            limit: None,
        }
    }

    /// The same referee, with the prior that its view tells of. It must have the board's size.
    pub fn with_prior(mut self, prior: Option<&Prior>) -> Self {
        self.view.prior = prior.cloned();
        self
    }

    /// The same referee with a limit on the shots of a game, or with the usual one.
    pub fn with_most_shots(self, limit: Option<usize>) -> Self {
        Self { limit, ..self }
    }

    /// Begins a new game on a legal board of the same rules.
    ///
    /// # Panics
    /// Unless there is a placement for each ship. It may also panic if a ship is off the board.
    pub fn restart(&mut self, board: &[Placement]) {
        assert_eq!(board.len(), self.view.rules().ships().len(), "each ship has one placement");
        self.view.clear();
        self.view.rules().paint(board, &mut self.board);
        self.defender.restart();
    }

    /// What the attacker knows.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The board's cells in reading order: 0 for water, and 1 upward for the ships.
    pub fn board(&self) -> &[u8] {
        &self.board
    }

    /// Whether every ship has sunk.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.defender.is_defeated()
    }

    /// The shots after which a player is taken to be stuck. It is usually 50 for each cell.
    pub fn most_shots(&self) -> usize {
        self.limit.unwrap_or(MOST_SHOTS_PER_CELL * self.board.len())
    }

    /// Fails if the player has used all its shots without winning.
    pub(crate) fn check_limit(&self) -> Result<(), Foul> {
        let shots = self.view.shots().len();
        if self.is_over() || shots < self.most_shots() {
            return Ok(());
        }
        Err(if self.limit.is_some() { Foul::OutOfShots(shots) } else { Foul::Endless(shots) })
    }

    /// Answers a shot at the cell `y * width + x`. A repeat costs a turn, and gets its first
    /// answer.
    #[inline(always)]
    pub fn fire(&mut self, cell: usize) -> Result<Answer, Foul> {
        let Some(&number) = self.board.get(cell) else {
            return Err(Foul::off_board(format!("cell {cell}"), self.view.rules().size()));
        };
        if !self.view.is_unknown(cell) {
            self.view.record_repeat(cell);
            return Ok(self.view.answer(cell));
        }
        let answer = match usize::from(number).checked_sub(1) {
            Some(ship_index) => self.defender.strike(ship_index),
            None => Answer::MISS,
        };
        self.view.record(cell, answer);
        Ok(answer)
    }

    /// Has a strategy play game number `game` of a seed, from its first shot to its last.
    pub fn play_out(
        &mut self,
        strategy: &mut dyn Strategy,
        seed: Seed,
        game: u64,
        progress: &Progress,
    ) -> Result<(), Foul> {
        strategy.begin(game, Rng::new(seed, Purpose::Players, game));
        self.play_until(self.most_shots(), strategy, progress)?;
        self.check_limit()
    }

    /// Has a strategy fire until the game is over, or has reached a number of shots.
    pub(crate) fn play_until(
        &mut self,
        shots: usize,
        strategy: &mut dyn Strategy,
        progress: &Progress,
    ) -> Result<(), Foul> {
        while !self.is_over() && self.view.shots().len() < shots {
            progress.check()?;
            let cell = strategy.choose(&self.view, progress)?;
            self.fire(cell)?;
        }
        Ok(())
    }
}
