//! The choice of a method for a game, and what each method makes of a seed.

use std::ops::Range;

use super::Draw;
use super::bounded::Bounded;
use super::permutation::Permutation;
use super::rejection::Rejection;
use super::sequential::Sequential;
use crate::exact::exists;
use crate::frozen::{self, BOUNDED_BOARDS, BOUNDED_WORK, CHUNK, QUICK_TRIAL, SLOW_TRIAL};
use crate::random::{Purpose, Rng};
use crate::space::Space;
use crate::{Error, Game, Interrupted, Placement, Progress, Ranking, Seed};

/// A [`Method`](super::Method), with its tables.
pub(super) enum Engine {
    Rejection(Rejection),
    SlowRejection(Rejection),
    Bounded(Box<Bounded>),
    Tables(Ranking),
    Sequential(Sequential),
}

impl Engine {
    /// Prepares the method for a draw. It sets `lost_boards` as [`Ranking::build`] does.
    pub fn new(
        game: &Game,
        draw: Draw,
        progress: &Progress,
        lost_boards: &mut bool,
    ) -> Result<Self, Error> {
        match draw {
            Draw::Uniform => Self::uniform(game, progress, lost_boards),
            Draw::Sequential if game.prior().is_some() => Err(Error::PriorNotSequential),
            Draw::Unique | Draw::Ordered if game.prior().is_some() => Err(Error::PriorNeedsDraws),
            Draw::Sequential if !game.shots().is_empty() => Err(Error::NeedsUniform("shots")),
            Draw::Sequential => Sequential::new(game, progress).map(Self::Sequential),
            Draw::Unique | Draw::Ordered => Self::tables(game, progress, lost_boards),
        }
    }

    fn tables(game: &Game, progress: &Progress, lost_boards: &mut bool) -> Result<Self, Error> {
        match Ranking::build(game, progress, lost_boards) {
            Ok(ranking) if ranking.count() == 0 => Err(Error::NoBoard),
            Ok(ranking) => Ok(Self::Tables(ranking)),
            Err(Error::OverBudget | Error::Overflow) => Err(Error::Unrankable),
            Err(error) => Err(error),
        }
    }

    /// Chooses among the exact methods, by trials that depend on the game alone.
    fn uniform(game: &Game, progress: &Progress, lost_boards: &mut bool) -> Result<Self, Error> {
        let rejection = match Rejection::new(&Space::new(game)) {
            Some(rejection) if rejection.passes(QUICK_TRIAL, progress)? => {
                return Ok(Self::Rejection(rejection));
            }
            not_quick => not_quick,
        };
        if game.uneven_prior().is_none() {
            match Self::tables(game, progress, lost_boards) {
                Err(Error::Unrankable) => {}
                settled => return settled,
            }
        }
        if let Some(rejection) = rejection
            && rejection.passes(SLOW_TRIAL, progress)?
        {
            return Ok(Self::SlowRejection(rejection));
        }
        if let Some(bounded) = Bounded::new(game)
            && bounded.passes(
                BOUNDED_BOARDS,
                BOUNDED_WORK,
                frozen::restart_trial_rng(),
                progress,
            )?
        {
            return Ok(Self::Bounded(Box::new(bounded)));
        }
        let found = exists(game, progress);
        progress.check()?;
        Err(match found {
            Some(false) => Error::NoBoard,
            None if game.shots().is_empty() => Error::NoneFound,
            _ => Error::TooHard,
        })
    }

    /// Writes a range of a stream into `out`, at `ships` placements a board. Only the tables put
    /// twins in order.
    pub fn fill(
        &self,
        draw: Draw,
        seed: Seed,
        range: Range<u64>,
        ships: usize,
        mut out: &mut [Placement],
        progress: &Progress,
    ) -> Result<(), Interrupted> {
        let rng = |part| Rng::new(seed, Purpose::Boards, part);
        match self {
            Self::Rejection(rejection) => {
                let mut index = range.start;
                while !out.is_empty() {
                    progress.check()?;
                    let skipped = index % CHUNK;
                    let boards = (CHUNK - skipped).min(range.end - index);
                    let (in_chunk, rest) = out.split_at_mut(boards as usize * ships);
                    rejection.fill(&mut rng(index / CHUNK), skipped as usize, in_chunk);
                    index += boards;
                    out = rest;
                }
            }
            Self::SlowRejection(rejection) => {
                for (index, board) in range.zip(out.chunks_exact_mut(ships)) {
                    progress.check()?;
                    rejection.fill(&mut rng(index), 0, board);
                }
            }
            Self::Bounded(bounded) => {
                for (index, board) in range.zip(out.chunks_exact_mut(ships)) {
                    progress.check()?;
                    bounded.place(&mut rng(index), board);
                }
            }
            Self::Sequential(sequential) => {
                for (index, board) in range.zip(out.chunks_exact_mut(ships)) {
                    progress.check()?;
                    sequential.place(&mut rng(index), board);
                }
            }
            Self::Tables(ranking) => {
                progress.check()?;
                let count = ranking.count();
                match draw {
                    Draw::Ordered => ranking.unrank_range(range, out),
                    Draw::Unique => {
                        ranking.unrank_many(&Permutation::new(seed, count).apply(range), out);
                    }
                    Draw::Uniform | Draw::Sequential => {
                        let ranks = range.map(|index| rng(index).below_wide(count));
                        ranking.unrank_many(&ranks.collect::<Vec<_>>(), out);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Whether plain rejection finds boards quickly.
pub(crate) fn has_quick_rejection(game: &Game, progress: &Progress) -> Result<bool, Interrupted> {
    Rejection::new(&Space::new(game))
        .map_or(Ok(false), |rejection| rejection.passes(QUICK_TRIAL, progress))
}
