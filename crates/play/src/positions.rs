//! FROZEN: the seeded stream of positions.
//!
//! A position is a moment in a game that is not over. Each has a generator of its own, whose first
//! word seeds a stream of boards. It takes the first board and, independently, a turn below the
//! area. If the player has won by then, it takes the next board and a new turn. So the chance that
//! a board is kept depends only on what the player has seen, and the odds of a position are the
//! chances of its board. Choosing among the turns that a game lasted would favour short games.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Draw, Error, Method, Progress, Sampler, Seed, Split};
use serde::{Deserialize, Serialize};

use crate::odds::{Oracle, Tables};
use crate::players::Hunt;
use crate::{Foul, Playbook, Player, Referee, Strategy};

/// Whose positions they are, and what they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PositionKind {
    /// The player that fires the shots.
    pub player: Player,
    /// Whether each has its exact odds.
    pub odds: bool,
}

impl PositionKind {
    /// The positions of a player, without odds.
    pub fn new(player: Player) -> Self {
        Self { player, odds: false }
    }

    /// The same with or without odds.
    pub fn with_odds(self, odds: bool) -> Self {
        Self { odds, ..self }
    }
}

impl Default for PositionKind {
    fn default() -> Self {
        Self::new(Player::Hunt)
    }
}

/// Lists of different lengths, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists<T> {
    values: Vec<T>,
    lengths: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    /// Adds a list.
    pub fn push(&mut self, list: &[T]) {
        self.values.extend_from_slice(list);
        self.lengths.push(list.len() as u32);
    }

    /// Removes every list, and keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.lengths.clear();
    }

    /// The values of all the lists.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The length of each list.
    pub fn lengths(&self) -> &[u32] {
        &self.lengths
    }

    /// Each list.
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        let mut rest = &self.values[..];
        self.lengths.iter().map(move |&length| {
            rest.split_off(..length as usize).expect("the lengths add up to the values")
        })
    }
}

/// Some positions in a row, column by column. Each grid is flat, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PositionBatch {
    /// Their numbers in the stream.
    pub index: Range<u64>,
    /// The cells fired at, in order, each `y * width + x`.
    pub shots: Lists<u16>,
    /// A grid for each: the number of each cell's [`Seen`](crate::Seen).
    pub seen: Vec<u8>,
    /// The [`Answer::ship`](crate::Answer::ship) of each sinking, in order.
    pub sunk: Lists<u8>,
    /// A grid for each: 0 for water, and 1 upward for the ships in fleet order.
    pub board: Vec<u8>,
    /// A grid for each, if odds were asked for: each cell's exact chance of a ship.
    pub odds: Vec<f32>,
}

/// The prepared tables for streams of positions. One serves any seed on any thread.
///
/// ```
/// use fleetgen_core::{Progress, Rules, Sampler, Seed};
/// use fleetgen_play::{Player, PositionBatch, PositionKind, PositionSampler};
///
/// let boards = Sampler::uniform(&Rules::classic())?.into();
/// let kind = PositionKind::new(Player::Hunt).with_odds(true);
/// let positions = PositionSampler::new(boards, kind, &Progress::new())?;
/// let mut batch = PositionBatch::default();
/// positions.fill(Seed(7), 0..1, &mut batch, &Progress::new())?;
/// assert!((batch.odds.iter().sum::<f32>() - 17.0).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PositionSampler {
    boards: Arc<Sampler>,
    kind: PositionKind,
    playbook: Playbook,
    tables: Option<Arc<Tables>>,
}

impl PositionSampler {
    /// The positions of games on the boards of a sampler, with the announcements of its game. Those
    /// must be uniform and have no shots, or the odds are not their chances.
    ///
    /// If it needs exact odds, it fails at once where those of the empty board are past the budget.
    pub fn new(
        boards: Arc<Sampler>,
        kind: PositionKind,
        progress: &Progress,
    ) -> Result<Self, Foul> {
        if boards.draw() != Draw::Uniform || !boards.game().shots().is_empty() {
            return Err(Foul::UnfairBoards);
        }
        let rules = boards.rules();
        let announce = boards.game().announce();
        if kind.odds || kind.player.is_exact() {
            Oracle::new(None).count(Referee::idle(rules, announce).view(), progress)?;
        }
        let playbook = Playbook::new(kind.player, rules, announce);
        let tables = kind.odds.then(|| Tables::new(rules, announce)).flatten().map(Arc::new);
        Ok(Self { boards, kind, playbook, tables })
    }

    /// The sampler of the boards.
    pub fn boards(&self) -> &Sampler {
        &self.boards
    }

    /// Whose positions they are, and what they hold.
    pub fn kind(&self) -> PositionKind {
        self.kind
    }

    /// About as many positions as take a fraction of a second, which is the best share of the work.
    pub fn piece(&self) -> u64 {
        const SLOW_PIECE: u64 = 16;
        const COUNTED_PIECE: u64 = 512;
        const LARGE_BOARD_PIECE: u64 = 1024;
        const USUAL_PIECE: u64 = 8192;
        let is_counted = self.kind.odds || self.kind.player.is_exact();
        let is_small = self.boards.rules().size().area() <= u128::BITS as usize;
        let is_easy = is_small && self.boards.method() == Method::Rejection;
        if self.boards.is_slow() || (is_counted && !is_easy) {
            SLOW_PIECE
        } else if is_counted {
            COUNTED_PIECE
        } else if is_easy {
            USUAL_PIECE
        } else {
            LARGE_BOARD_PIECE
        }
    }

    /// Replaces the contents of `batch` with a range of the stream of a seed.
    pub fn fill(
        &self,
        seed: Seed,
        range: Range<u64>,
        batch: &mut PositionBatch,
        progress: &Progress,
    ) -> Result<(), Foul> {
        // The default player's shots take nanoseconds, so a loop with no dynamic calls pays.
        if self.kind.player == Player::Hunt {
            self.fill_by(&mut Hunt::new(self.boards.rules()), seed, range, batch, progress)
        } else {
            self.fill_by(&mut *self.playbook.strategy(), seed, range, batch, progress)
        }
    }

    fn fill_by(
        &self,
        strategy: &mut (impl Strategy + ?Sized),
        seed: Seed,
        range: Range<u64>,
        batch: &mut PositionBatch,
        progress: &Progress,
    ) -> Result<(), Foul> {
        let PositionBatch { index, shots, seen, sunk, board, odds } = batch;
        index.clone_from(&range);
        shots.clear();
        seen.clear();
        sunk.clear();
        board.clear();
        odds.clear();
        let mut game = Match {
            boards: &self.boards,
            drawn: Batch::new(self.boards.rules()),
            referee: Referee::idle(self.boards.rules(), self.boards.game().announce()),
            strategy,
        };
        let mut oracle = self.kind.odds.then(|| Oracle::new(self.tables.clone()));
        for index in range {
            game.play(Rng::new(seed, Purpose::Positions, index), progress)?;
            let view = game.referee.view();
            shots.push(view.shots());
            seen.extend(view.seen());
            sunk.push(view.sunk());
            board.extend_from_slice(game.referee.board());
            if let Some(oracle) = &mut oracle {
                oracle.begin();
                let counts = oracle.count(view, progress)?;
                let boards = counts.boards as f64;
                odds.extend(counts.cells.iter().map(|&with| (with as f64 / boards) as f32));
            }
        }
        Ok(())
    }
}

/// One thread's game.
struct Match<'a, S: ?Sized> {
    boards: &'a Sampler,
    drawn: Batch,
    referee: Referee,
    strategy: &'a mut S,
}

impl<S: Strategy + ?Sized> Match<'_, S> {
    /// Leaves the referee at the position of a generator.
    fn play(&mut self, mut rng: Rng, progress: &Progress) -> Result<(), Foul> {
        // Rejection finds several boards at the price of one. That changes only the speed.
        let is_cheap = self.boards.method() == Method::Rejection
            && matches!(self.boards.split(), None | Some(Split::Train));
        let at_once = if is_cheap { 4 } else { 1 };
        let area = self.boards.rules().size().area();
        let seed = Seed(rng.word());
        let mut next = 0;
        loop {
            match self.boards.fill(seed, next..next + at_once, &mut self.drawn, progress) {
                Err(Error::Interrupted(cause)) => return Err(cause.into()),
                filled => filled.expect("independent draws never run out"),
            }
            next += at_once;
            for board in self.drawn.iter() {
                let turn = rng.index(area);
                self.referee.restart(board);
                self.strategy.begin(0, Rng::new(Seed(rng.word()), Purpose::Players, 0));
                self.referee.play_until(turn, self.strategy, progress)?;
                if !self.referee.is_over() {
                    return Ok(());
                }
            }
        }
    }
}
