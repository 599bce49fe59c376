//! Seeded streams of boards.
//!
//! Board `i` of a stream depends only on the game, the [`Draw`], any [`Split`], the seed and `i`.
//! That includes the choice of method, so every threshold is in [`frozen`](crate::frozen).

mod bounded;
mod chain;
mod choice;
mod engine;
mod permutation;
mod rejection;
mod rounds;
mod sequential;
mod split_stream;
mod words;

use std::ops::Range;

pub(crate) use bounded::Bounded;
pub(crate) use chain::Chain;
use engine::Engine;
pub(crate) use engine::has_quick_rejection;
use split_stream::SplitStream;

use crate::frozen::CHUNK;
use crate::{Announce, Batch, Board, Error, Game, Interrupted, Progress, Rules, Seed, Split};

/// The highest [`Sampler::stream_version`]. This build cannot make a stream of a higher version.
pub const NEWEST_STREAM_VERSION: u32 = 2;

/// How the boards of a stream are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// Independently, with every legal board exactly equally likely, or with exactly its share of
    /// the weight if the game has a [`Prior`](crate::Prior).
    #[default]
    Uniform,
    /// Independently, ship by ship. This is biased, but copes with any rules.
    Sequential,
    /// Every board once, in an order that the seed shuffles.
    Unique,
    /// Every board once, in rank order. The seed has no effect.
    Ordered,
}

impl Draw {
    /// Whether the stream ends after every board has come once.
    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::Unique | Self::Ordered)
    }
}

/// The algorithm behind a [`Sampler`]. The game and the [`Draw`] decide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Place the whole fleet at random, and start again on any conflict.
    Rejection,
    /// The same, where it takes hundreds to millions of attempts a board.
    SlowRejection,
    /// Walk the counting tables.
    Tables,
    /// Place each ship where there is room.
    Sequential,
    /// Place each ship where there is room, and start again just often enough to stay uniform.
    BoundedRejection,
}

/// The prepared tables for streams of boards. One sampler serves any seed on any thread.
///
/// ```
/// use fleetgen_core::{Rules, Sampler, Seed};
///
/// let sampler = Sampler::uniform(&Rules::classic())?;
/// let boards: Vec<_> = sampler.boards(Seed(7)).take(10).collect();
/// // Any board of a stream can be made by itself.
/// assert_eq!(sampler.boards(Seed(7)).nth(9).as_ref(), boards.last());
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
pub struct Sampler {
    game: Game,
    draw: Draw,
    engine: Engine,
    split_stream: Option<SplitStream>,
    stream_version: u32,
}

impl Sampler {
    /// A sampler that makes every legal board equally likely.
    pub fn uniform(rules: &Rules) -> Result<Self, Error> {
        Self::new(&Game::new(rules), Draw::Uniform, &Progress::new())
    }

    /// A sampler of the boards that fit a game. Crowded rules can take seconds to prepare.
    pub fn new(game: &Game, draw: Draw, progress: &Progress) -> Result<Self, Error> {
        if let Some((needed, room)) = game.rules().overcrowding() {
            return Err(Error::Overcrowded { needed, room });
        }
        let mut lost_boards = false;
        let has_shots = !game.shots().is_empty();
        let engine = match Engine::new(game, draw, progress, &mut lost_boards) {
            Err(Error::NoBoard) => Err(game.no_board_error()),
            Err(Error::TooHard | Error::NoneFound) if game.prior().is_some() => {
                Err(Error::PriorTooHard)
            }
            Err(Error::TooHard) if has_shots => Err(Error::ShotsTooHard),
            result => result,
        }?;
        let is_changed = match &engine {
            Engine::Sequential(sequential) => sequential.is_mended(),
            // Version 1 has all the boards of a grid, and of a game that announces only hits.
            _ => lost_boards && game.is_in_order() && game.announce() != Announce::Hits,
        };
        let stream_version = if is_changed { 2 } else { 1 };
        Ok(Self { game: game.clone(), draw, engine, split_stream: None, stream_version })
    }

    /// The version of this sampler's mapping from seeds to boards. A stored run can be resumed or
    /// remade only if it states the same version.
    ///
    /// It is 1 for nearly every game. It is 2 where version 1 may leave out some of the boards,
    /// which takes a hundred or so misses in a row, or sequential placement under crowded rules.
    pub fn stream_version(&self) -> u32 {
        self.stream_version
    }

    /// The same sampler for the boards of one split, or for all boards. It fails for an exhaustive
    /// draw, and for rules with so few boards that the split has none.
    pub fn within(self, split: Option<Split>, progress: &Progress) -> Result<Self, Error> {
        let split_stream =
            split.map(|split| SplitStream::new(&self, split, progress)).transpose()?;
        Ok(Self { split_stream, ..self })
    }

    /// The split that its boards are drawn from, if there is one.
    pub fn split(&self) -> Option<Split> {
        self.split_stream.as_ref().map(|stream| stream.split)
    }

    /// The game whose boards are sampled.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules of that game.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// How boards are chosen.
    pub fn draw(&self) -> Draw {
        self.draw
    }

    /// The algorithm in use.
    pub fn method(&self) -> Method {
        match self.engine {
            Engine::Rejection(_) => Method::Rejection,
            Engine::SlowRejection(_) => Method::SlowRejection,
            Engine::Bounded(_) => Method::BoundedRejection,
            Engine::Tables(_) => Method::Tables,
            Engine::Sequential(_) => Method::Sequential,
        }
    }

    /// Whether a board can take milliseconds, so that threads should take small pieces of work.
    pub fn is_slow(&self) -> bool {
        match &self.engine {
            Engine::SlowRejection(_) | Engine::Bounded(_) => true,
            Engine::Sequential(sequential) => sequential.is_slow(),
            Engine::Rejection(_) | Engine::Tables(_) => false,
        }
    }

    /// The length of the stream, if it has an end.
    pub fn limit(&self) -> Option<u128> {
        match &self.engine {
            Engine::Tables(ranking) if self.draw.is_exhaustive() => Some(ranking.count()),
            _ => None,
        }
    }

    /// The stream of a seed, from board 0. Skipping ahead with `nth` or `skip` is immediate.
    pub fn boards(&self, seed: Seed) -> Boards<'_> {
        Boards { sampler: self, seed, next: 0, held: 0..0, batch: Batch::new(self.rules()) }
    }

    /// Replaces the contents of `batch` with a range of the stream of a seed.
    pub fn fill(
        &self,
        seed: Seed,
        range: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        if let Some(count) = self.limit().filter(|&count| u128::from(range.end) > count) {
            return Err(Error::PastTheEnd { index: u128::from(range.end) - 1, count });
        }
        Ok(match &self.split_stream {
            Some(split_stream) => split_stream.fill(self, seed, range, batch, progress),
            None => self.fill_from_all(seed, range, batch, progress),
        }?)
    }

    /// As [`Sampler::fill`], but ignoring the split.
    fn fill_from_all(
        &self,
        seed: Seed,
        range: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Interrupted> {
        let ships = self.rules().ships().len();
        let out = batch.reset(self.rules(), range.end.saturating_sub(range.start) as usize);
        self.engine.fill(self.draw, seed, range, ships, out, progress)?;
        let fleet = self.rules().fleet();
        if fleet.has_twins() && self.method() != Method::Tables {
            for board in batch.iter_mut() {
                fleet.normalize(board);
            }
        }
        Ok(())
    }
}

/// The boards of one seed, in order. See [`Sampler::boards`].
pub struct Boards<'a> {
    sampler: &'a Sampler,
    seed: Seed,
    next: u64,
    /// The range of the stream that is in `batch`.
    held: Range<u64>,
    batch: Batch,
}

impl Iterator for Boards<'_> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        if !self.held.contains(&self.next) {
            let end = self.sampler.limit().map_or(u64::MAX, |n| n.try_into().unwrap_or(u64::MAX));
            let ahead = if self.sampler.is_slow() { 1 } else { CHUNK - self.next % CHUNK };
            self.held = self.next..self.next.saturating_add(ahead).min(end);
            self.sampler
                .fill(self.seed, self.held.clone(), &mut self.batch, &Progress::new())
                .ok()?;
        }
        let placements = self.batch.iter().nth((self.next - self.held.start) as usize)?;
        self.next += 1;
        Some(Board::trusted(self.sampler.rules(), placements))
    }

    fn nth(&mut self, skipped: usize) -> Option<Board> {
        self.next = self.next.checked_add(skipped as u64)?;
        self.next()
    }
}
