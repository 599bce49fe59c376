//! FROZEN: the seeded stream of positions.
//!
//! A position is a moment in a game that is not over. Each has a generator of its own, whose first
//! word seeds a stream of boards. It takes the first board and, independently, a turn below the
//! number of cells. If the player has won by then, it takes the next board and a new turn. So the
//! chance that a board is kept depends only on what the player has seen, and the odds of a position
//! are the chances of its board. Choosing among the turns that a game lasted would favour short
//! games.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Draw, Error, Method, Placement, Progress, Sampler, Seed, Split};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::odds::{Oracle, PlacementTables};
use crate::players::QuickHunt;
use crate::{Answer, Foul, Playbook, Player, PositionBatch, Referee, View};

/// The most chances that a sampler remembers, which take 16 MB.
const MOST_REMEMBERED: usize = 1 << 22;

/// The odds of positions that were slow to count, by their shots and answers. Those are the early
/// ones, which often recur. Remembering them changes no value.
type KnownOdds = FxHashMap<Vec<(u16, Answer)>, Vec<f32>>;

/// The player that fires the shots of some positions, and whether they have odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PositionKind {
    /// The player that fires the shots.
    pub player: Player,
    /// Whether each has its exact odds.
    pub odds: bool,
    /// Whether each has its [prompt](crate::View::prompt).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prompt: bool,
}

impl PositionKind {
    /// The positions of a player, without odds or prompts.
    pub fn new(player: Player) -> Self {
        Self { player, odds: false, prompt: false }
    }

    /// The same with or without odds.
    pub fn with_odds(self, odds: bool) -> Self {
        Self { odds, ..self }
    }

    /// The same with or without prompts.
    pub fn with_prompt(self, prompt: bool) -> Self {
        Self { prompt, ..self }
    }
}

impl Default for PositionKind {
    fn default() -> Self {
        Self::new(Player::Hunt)
    }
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
    tables: Option<Arc<PlacementTables>>,
    known_odds: RwLock<KnownOdds>,
}

impl PositionSampler {
    /// The positions of games on the boards of a sampler, with the announcements of its game. The
    /// sampler must be uniform and have no shots, or the odds would be wrong. If its game has a
    /// prior, the odds are those under the prior.
    ///
    /// If exact odds are needed, this fails at once where the empty board is over the budget.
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
            let idle = Referee::idle(rules, announce).with_prior(boards.game().prior());
            let is_informed = kind.odds || kind.player == Player::Informed;
            Oracle::new(None).informed(is_informed).count(idle.view(), progress)?;
        }
        let playbook = Playbook::new(kind.player, rules, announce);
        let tables =
            kind.odds.then(|| PlacementTables::new(rules, announce)).flatten().map(Arc::new);
        Ok(Self { boards, kind, playbook, tables, known_odds: RwLock::default() })
    }

    /// The sampler of the boards.
    pub fn boards(&self) -> &Sampler {
        &self.boards
    }

    /// The player that fires the shots of some positions, and whether they have odds.
    pub fn kind(&self) -> PositionKind {
        self.kind
    }

    /// How many positions a thread should make at once, so that this takes a fraction of a second.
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
        batch.reset(range.clone());
        let is_plain_hunt = self.kind == PositionKind::new(Player::Hunt);
        let announce = self.boards.game().announce();
        match is_plain_hunt.then(|| QuickHunt::new(self.boards.rules(), announce)).flatten() {
            Some(mut game) => {
                let mut dealer = PositionDealer::new(&self.boards, seed);
                for index in range {
                    dealer.deal(index, progress, |turn, board, rng| {
                        Ok(game.reaches(turn, board, rng))
                    })?;
                    game.record(batch);
                }
                Ok(())
            }
            None => self.fill_by_referee(seed, range, batch, progress),
        }
    }

    /// Adds the positions of any player to a batch.
    fn fill_by_referee(
        &self,
        seed: Seed,
        range: Range<u64>,
        batch: &mut PositionBatch,
        progress: &Progress,
    ) -> Result<(), Foul> {
        let mut dealer = PositionDealer::new(&self.boards, seed);
        let game = self.boards.game();
        let mut referee = Referee::idle(game.rules(), game.announce()).with_prior(game.prior());
        let mut strategy = self.playbook.strategy();
        let mut oracle = self.kind.odds.then(|| Oracle::new(self.tables.clone()).informed(true));
        for index in range {
            dealer.deal(index, progress, |turn, board, rng| {
                referee.restart(board);
                strategy.begin(0, rng);
                referee.play_until(turn, &mut *strategy, progress)?;
                Ok(!referee.is_over())
            })?;
            let view = referee.view();
            batch.shots.push(view.shots());
            batch.seen.extend(view.seen());
            batch.sunk.push(view.sunk());
            batch.board.extend_from_slice(referee.board());
            if self.kind.prompt {
                batch.prompt.push(view.prompt().as_bytes());
            }
            if let Some(oracle) = &mut oracle {
                batch.odds.extend(self.odds(view, oracle, progress)?);
            }
        }
        Ok(())
    }

    fn odds(
        &self,
        view: &View,
        oracle: &mut Oracle,
        progress: &Progress,
    ) -> Result<Vec<f32>, Foul> {
        let key: Vec<_> =
            view.shots().iter().map(|&cell| (cell, view.answer(cell.into()))).collect();
        if let Some(odds) = self.known_odds.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return Ok(odds.clone());
        }
        let odds: Vec<f32> = oracle.odds(view, progress)?.iter().map(|&it| it as f32).collect();
        if !oracle.was_quick() {
            let mut known = self.known_odds.write().unwrap_or_else(PoisonError::into_inner);
            if known.len() * odds.len() < MOST_REMEMBERED {
                known.insert(key, odds.clone());
            }
        }
        Ok(odds)
    }
}

/// Draws the boards and the turns of the positions of a seed.
struct PositionDealer<'a> {
    boards: &'a Sampler,
    seed: Seed,
    drawn: Batch,
}

impl<'a> PositionDealer<'a> {
    fn new(boards: &'a Sampler, seed: Seed) -> Self {
        Self { boards, seed, drawn: Batch::new(boards.rules()) }
    }

    /// Calls `reaches` with a turn, a board and a generator for the player, until it returns true.
    /// It must do so when the game is not over by that turn. That game is position `index`.
    fn deal(
        &mut self,
        index: u64,
        progress: &Progress,
        mut reaches: impl FnMut(usize, &[Placement], Rng) -> Result<bool, Foul>,
    ) -> Result<(), Foul> {
        // Rejection finds several boards at the price of one. That changes only the speed.
        let is_cheap = self.boards.method() == Method::Rejection
            && matches!(self.boards.split(), None | Some(Split::Train));
        let at_once = if is_cheap { 4 } else { 1 };
        let area = self.boards.rules().size().area();
        let mut rng = Rng::new(self.seed, Purpose::Positions, index);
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
                if reaches(turn, board, Rng::new(Seed(rng.word()), Purpose::Players, 0))? {
                    return Ok(());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fleetgen_core::{Announce, Game, Rules, Spacing};

    use super::*;

    #[test]
    fn the_quick_hunt_gives_the_positions_of_the_referee() {
        let progress = &Progress::new();
        for (size, fleet) in [
            ("10", "5,4,3,3,2"),
            ("16", "16,9,5,5,2,1"),
            ("16", "6,6,5,5,4,4,4,4,3,3,3,3"),
            ("5", "A:3,A:2,3,2,1,1"),
            ("1x12", "3,2,2,1"),
            ("64x4", "64,4,3"),
            ("1", "1"),
            ("17x16", "5,4"),
        ] {
            let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), Spacing::Touch);
            let rules = rules.unwrap();
            for &announce in Announce::ALL {
                let game = Game::new(&rules).announcing(announce);
                let boards = Sampler::new(&game, Draw::Uniform, progress).unwrap();
                let kind = PositionKind::new(Player::Hunt);
                let sampler = PositionSampler::new(boards.into(), kind, progress).unwrap();
                let mut quick = PositionBatch::default();
                sampler.fill(Seed(1), 0..500, &mut quick, progress).unwrap();
                let mut refereed =
                    PositionBatch { index: (0..500).collect(), ..PositionBatch::default() };
                sampler.fill_by_referee(Seed(1), 0..500, &mut refereed, progress).unwrap();
                assert!(quick == refereed, "{rules} with {announce:?}");
            }
        }
    }
}
