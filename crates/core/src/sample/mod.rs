//! Seeded streams of boards.
//!
//! Board `i` of a stream depends only on the game, the [`Draw`], the seed and `i`. That includes
//! the choice of method, so the thresholds here are as fixed as the generator itself.

mod openings;
mod packing;
mod permutation;
mod rejection;
mod rounds;
mod sequential;

use std::ops::Range;

pub(crate) use openings::Openings;
pub(crate) use packing::pack;
use permutation::Permutation;
use rejection::Rejection;
use sequential::Sequential;

use crate::exact::exists;
use crate::random::{Purpose, Rng};
use crate::space::Space;
use crate::{Batch, Board, Error, Game, Position, Progress, Ranking, Rules, Seed};

/// The version of the mapping from seeds to boards.
pub const STREAM_VERSION: u32 = 1;

/// Boards that share one generator under quick rejection. Elsewhere each has its own.
const CHUNK: u64 = 256;

/// Rejection comes first if this many attempts give this many boards.
const QUICK_TRIAL: (u64, u64) = (1 << 13, 32);

/// Where the tables are out of reach, rejection still serves if it passes this trial.
const SLOW_TRIAL: (u64, u64) = (1 << 24, 8);

/// How the boards of a stream are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// Independently, with every legal board exactly equally likely.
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

/// The algorithm behind a sampler.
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
}

enum Engine {
    Rejection(Rejection),
    SlowRejection(Rejection),
    Tables(Ranking),
    Sequential(Sequential),
}

/// The prepared tables for streams of boards. One sampler serves any seed on any thread.
pub struct Sampler {
    game: Game,
    draw: Draw,
    engine: Engine,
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
        let engine = match draw {
            Draw::Uniform => uniform_engine(game, progress),
            Draw::Sequential if !game.shots().is_empty() => Err(Error::NeedsUniform("--shots")),
            Draw::Sequential => Sequential::new(game, progress).map(Engine::Sequential),
            Draw::Unique | Draw::Ordered => Ranking::new(game, progress).map(Engine::Tables),
        };
        let engine = match engine {
            Ok(Engine::Tables(ranking)) if ranking.count() == 0 => Err(Error::NoBoard),
            Err(Error::OverBudget | Error::Overflow) => Err(Error::Unrankable),
            other => other,
        };
        match engine {
            Ok(engine) => Ok(Self { game: game.clone(), draw, engine }),
            Err(Error::NoBoard) if !game.shots().is_empty() => Err(Error::NoBoardFitsShots),
            Err(Error::TooHard) if !game.shots().is_empty() => Err(Error::ShotsTooHard),
            Err(error) => Err(error),
        }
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
    #[doc(hidden)]
    pub fn method(&self) -> Method {
        match self.engine {
            Engine::Rejection(_) => Method::Rejection,
            Engine::SlowRejection(_) => Method::SlowRejection,
            Engine::Tables(_) => Method::Tables,
            Engine::Sequential(_) => Method::Sequential,
        }
    }

    /// Whether a board can take milliseconds, so that work is best shared out in small pieces.
    #[doc(hidden)]
    pub fn is_slow(&self) -> bool {
        match &self.engine {
            Engine::SlowRejection(_) => true,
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
        let ships = self.rules().ships().len();
        let out = batch.reset(self.rules(), range.end.saturating_sub(range.start) as usize);
        let rng = |part| Rng::new(seed, Purpose::Boards, part);
        match &self.engine {
            Engine::Rejection(rejection) => {
                let (mut index, mut out): (u64, &mut [Position]) = (range.start, out);
                while !out.is_empty() {
                    progress.check()?;
                    let boards = (CHUNK - index % CHUNK).min(range.end - index);
                    let (part, rest) = out.split_at_mut(boards as usize * ships);
                    rejection.fill(&mut rng(index / CHUNK), (index % CHUNK) as usize, part);
                    (index, out) = (index + boards, rest);
                }
            }
            Engine::SlowRejection(rejection) => {
                for (index, board) in range.zip(out.chunks_exact_mut(ships)) {
                    progress.check()?;
                    rejection.fill(&mut rng(index), 0, board);
                }
            }
            Engine::Sequential(sequential) => {
                for (index, board) in range.zip(out.chunks_exact_mut(ships)) {
                    progress.check()?;
                    sequential.place(&mut rng(index), board);
                }
            }
            Engine::Tables(ranking) => {
                progress.check()?;
                let count = ranking.count();
                let ranks: Vec<u128> = match self.draw {
                    Draw::Ordered => range.map(u128::from).collect(),
                    Draw::Unique => Permutation::new(seed, count).apply(range),
                    _ => range.map(|index| rng(index).below_wide(count)).collect(),
                };
                ranking.unrank_many(&ranks, out);
                return Ok(());
            }
        }
        if self.rules().fleet().has_twins() {
            batch.iter_mut().for_each(|board| self.rules().fleet().normalize(board));
        }
        Ok(())
    }
}

/// Chooses among the exact methods, by trials that depend on the game alone.
fn uniform_engine(game: &Game, progress: &Progress) -> Result<Engine, Error> {
    let mut rejection = Rejection::new(&Space::new(game));
    let passes = |rejection: &Option<Rejection>, (attempts, wanted)| match rejection {
        Some(rejection) => rejection.passes_trial(attempts, wanted, progress),
        None => Ok(false),
    };
    if passes(&rejection, QUICK_TRIAL)? {
        return Ok(Engine::Rejection(rejection.take().expect("it passed a trial")));
    }
    match Ranking::new(game, progress) {
        Err(Error::OverBudget | Error::Overflow) => {}
        other => return other.map(Engine::Tables),
    }
    if passes(&rejection, SLOW_TRIAL)? {
        return Ok(Engine::SlowRejection(rejection.take().expect("it passed a trial")));
    }
    let found = exists(game, progress);
    progress.check()?;
    Err(match found {
        Some(false) => Error::NoBoard,
        None if game.shots().is_empty() => Error::NoneFound,
        _ => Error::TooHard,
    })
}

/// The boards of one seed, in order. See [`Sampler::boards`].
pub struct Boards<'a> {
    sampler: &'a Sampler,
    seed: Seed,
    next: u64,
    /// The part of the stream that is in `batch`.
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
        let positions = self.batch.iter().nth((self.next - self.held.start) as usize)?;
        self.next += 1;
        Some(Board::trusted(self.sampler.rules(), positions))
    }

    fn nth(&mut self, skipped: usize) -> Option<Board> {
        self.next = self.next.checked_add(skipped as u64)?;
        self.next()
    }
}
