//! The numbering of boards, which is part of the seeded streams.

use std::ops::Range;

use super::{RankTable, choose, profile};
use crate::space::{Placed, Space};
use crate::{Board, Error, Game, Placement, Progress, Rules, frozen};

/// A one-to-one numbering of the boards that fit a game, from 0. A rank always gives the same
/// board within one [stream version](crate::Sampler::stream_version).
///
/// ```
/// use fleetgen_core::{Progress, Ranking, Rules};
///
/// let ranking = Ranking::new(&Rules::classic().into(), &Progress::new())?;
/// let board = ranking.unrank(20_000_000_000).expect("there are more boards than that");
/// assert_eq!(ranking.rank(&board), Some(20_000_000_000));
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
pub struct Ranking {
    game: Game,
    table: Box<dyn RankTable>,
}

impl Ranking {
    /// Builds the tables, which can take seconds and hundreds of megabytes.
    pub fn new(game: &Game, progress: &Progress) -> Result<Self, Error> {
        Self::build(game, progress, &mut false)
    }

    /// As [`Ranking::new`]. It also sets `lost_boards`, as [`profile::table`] describes.
    pub(crate) fn build(
        game: &Game,
        progress: &Progress,
        lost_boards: &mut bool,
    ) -> Result<Self, Error> {
        if let Some((needed, room)) = game.rules().overcrowding() {
            return Err(Error::Overcrowded { needed, room });
        }
        let space = Space::new(game);
        let budget = &frozen::BUDGET;
        let by_profile = || profile::table(&space, budget, progress, lost_boards);
        let table = choose(&space, budget, |plan| plan.table(progress), by_profile)?;
        Ok(Self::of(game, table))
    }

    pub(super) fn of(game: &Game, table: Box<dyn RankTable>) -> Self {
        Self { game: game.clone(), table }
    }

    /// The number of boards.
    pub fn count(&self) -> u128 {
        self.table.count()
    }

    /// The board of a rank, or `None` if the rank is not below the count.
    pub fn unrank(&self, rank: u128) -> Option<Board> {
        if rank >= self.count() {
            return None;
        }
        let mut placements = vec![Placement::default(); self.rules().ships().len()];
        self.table.unrank_many(&[rank], &mut placements);
        Some(Board::trusted(self.rules(), &placements))
    }

    /// The rank of a board, or `None` if it has other rules or does not fit the shots.
    pub fn rank(&self, board: &Board) -> Option<u128> {
        if board.rules() != self.rules() || !self.game.fits(board.placements()) {
            return None;
        }
        let mut ships = Vec::new();
        for (kind, twins) in self.rules().fleet().kinds().iter().enumerate() {
            for &ship_index in &twins.members {
                ships.push(Placed { kind, placement: board.placements()[ship_index] });
            }
        }
        self.table.rank(&ships)
    }

    pub(crate) fn unrank_many(&self, ranks: &[u128], out: &mut [Placement]) {
        self.table.unrank_many(ranks, out);
    }

    pub(crate) fn unrank_range(&self, ranks: Range<u64>, out: &mut [Placement]) {
        self.table.unrank_range(ranks, out);
    }

    fn rules(&self) -> &Rules {
        self.game.rules()
    }
}
