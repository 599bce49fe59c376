//! Exact counts, ranks and occupancy.
//!
//! Two counters share the work. [`nested`] suits a few ships on any board, and [`profile`] suits
//! many ships on a narrow one. Their budgets are in steps and bytes, never in seconds, so that the
//! same rules take the same path, and rank boards in the same order, on every machine.
//!
//! For [`Ranking`] the budgets are part of the seeded streams: they choose the order of the ranks,
//! and between tables and slow rejection. Only those of [`count`] and [`tally`] may ever be raised.

mod bits;
mod estimate;
mod nested;
mod profile;
mod tally;

pub use estimate::{Estimate, estimate_count};
pub use tally::Tally;

use crate::sample::pack;
use crate::space::{Placed, Space};
use crate::{Board, Error, Game, Position, Progress, Rules};

/// Up to this many steps, the nested counter is taken without trying the other.
const QUICK_STEPS: f64 = 2e9;

/// The most steps for the nested counter.
const MOST_STEPS: f64 = 6e10;

/// Tables that number the boards of a game.
trait Table: Send + Sync {
    fn count(&self) -> u128;

    /// Writes the normalised board of each rank, which must be below the count.
    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]);

    /// The rank of a normalised board that fits the game.
    fn rank(&self, ships: &[Placed]) -> Option<u128>;
}

/// Runs whichever counter is within its budget.
fn choose<T>(
    space: &Space,
    nested: impl Fn(nested::Plan<'_>) -> Result<T, Error>,
    profile: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let mut plan = nested::Plan::new(space).filter(|plan| plan.steps() <= MOST_STEPS);
    if let Some(quick) = plan.take_if(|plan| plan.steps() <= QUICK_STEPS) {
        match nested(quick) {
            Err(Error::OverBudget) => {}
            done => return done,
        }
    }
    match (profile(), plan) {
        (Err(Error::OverBudget), Some(plan)) => nested(plan),
        (result, _) => result,
    }
}

/// The exact number of boards that fit a game.
///
/// ```
/// use fleetgen_core::{Progress, Rules, count};
///
/// assert_eq!(count(&Rules::classic().into(), &Progress::new())?, 30_093_975_536);
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
///
/// Past the budget it fails with [`Error::OverBudget`] or [`Error::Overflow`], and
/// [`estimate_count`] still answers.
pub fn count(game: &Game, progress: &Progress) -> Result<u128, Error> {
    if game.rules().overcrowding().is_some() {
        return Ok(0);
    }
    let space = Space::new(game);
    choose(&space, |plan| plan.count(progress), || profile::count(&space, progress))
}

/// How many of the boards that fit a game have each ship in each position.
pub fn tally(game: &Game, progress: &Progress) -> Result<Tally, Error> {
    if game.rules().overcrowding().is_some() {
        return Ok(Tally::new(game.rules()));
    }
    let space = Space::new(game);
    choose(&space, |plan| plan.tally(progress), || profile::tally(&space, progress))
}

/// Whether any board fits a game, where that can be settled within the budget.
pub(crate) fn exists(game: &Game, progress: &Progress) -> Option<bool> {
    let space = Space::new(game);
    if estimate::finds_board(&space) {
        return Some(true);
    }
    if game.shots().is_empty() {
        match pack(&space, progress) {
            Ok(_) => return Some(true),
            Err(Error::NoBoard) => return Some(false),
            Err(_) => {}
        }
    } else if space.covers().is_some_and(|covers| covers.is_empty()) {
        return Some(false);
    }
    match count(game, progress) {
        Ok(boards) => Some(boards > 0),
        Err(error) => (error == Error::Overflow).then_some(true),
    }
}

/// A one-to-one numbering of the boards that fit a game, from 0.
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
    table: Box<dyn Table>,
}

impl Ranking {
    /// Builds the tables, which can take seconds and hundreds of megabytes.
    pub fn new(game: &Game, progress: &Progress) -> Result<Self, Error> {
        if let Some((needed, room)) = game.rules().overcrowding() {
            return Err(Error::Overcrowded { needed, room });
        }
        let space = Space::new(game);
        let table =
            choose(&space, |plan| plan.table(progress), || profile::table(&space, progress))?;
        Ok(Self { game: game.clone(), table })
    }

    /// The number of boards.
    pub fn count(&self) -> u128 {
        self.table.count()
    }

    /// The board of a rank, or `None` if the rank is not below the count.
    pub fn unrank(&self, rank: u128) -> Option<Board> {
        let mut positions = vec![Position::default(); self.rules().ships().len()];
        (rank < self.count()).then(|| {
            self.table.unrank_many(&[rank], &mut positions);
            Board::trusted(self.rules(), &positions)
        })
    }

    /// The rank of a board, or `None` if it has other rules or does not fit the shots.
    pub fn rank(&self, board: &Board) -> Option<u128> {
        if board.rules() != self.rules() || !self.game.fits(board.positions()) {
            return None;
        }
        let kinds = self.rules().fleet().kinds().iter().enumerate();
        let ships = kinds
            .flat_map(|(k, kind)| kind.members.iter().map(move |&m| (k, board.positions()[m])));
        self.table.rank(&ships.collect::<Vec<_>>())
    }

    pub(crate) fn unrank_many(&self, ranks: &[u128], out: &mut [Position]) {
        self.table.unrank_many(ranks, out);
    }

    fn rules(&self) -> &Rules {
        self.game.rules()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Rng};
    use crate::{Fleet, Sampler, Seed, Size, Spacing};

    /// Small rules always take the nested counter, so this is where the other one meets them.
    #[test]
    fn both_counters_agree_on_random_games() {
        let (mut rng, progress) = (Rng::new(Seed(1), Purpose::Trials, 9), Progress::new());
        let mut compared = 0;
        for round in 0..400 {
            let size = Size::new(3 + rng.index(4), 2 + rng.index(5)).unwrap();
            let ships = (0..1 + rng.index(5))
                .map(|_| format!("{}:{}", ["A", "B"][rng.index(2)], 1 + rng.index(3)));
            let fleet: Fleet = ships.collect::<Vec<_>>().join(",").parse().unwrap();
            let rules = Rules::new(size, fleet, Spacing::ALL[rng.index(3)]).unwrap();
            let mut game = Game::new(&rules);
            if let Ok(sampler) = Sampler::uniform(&rules) {
                let board = sampler.boards(Seed(round)).next().unwrap();
                for _ in 0..rng.index(8) {
                    let cell = size.cell(rng.index(size.area()));
                    if game.shot_at(cell).is_none() {
                        game.fire(game.answer(&board, cell)).unwrap();
                    }
                }
            }
            let space = Space::new(&game);
            let expected = nested::Plan::new(&space).unwrap().tally(&progress).unwrap();
            assert_eq!(profile::tally(&space, &progress).unwrap(), expected, "{game:?}");
            assert_eq!(profile::count(&space, &progress).unwrap(), expected.boards());

            let ranking =
                Ranking { game: game.clone(), table: profile::table(&space, &progress).unwrap() };
            assert_eq!(ranking.count(), expected.boards());
            for _ in 0..ranking.count().min(30) {
                let rank = rng.below_wide(ranking.count());
                let board = ranking.unrank(rank).unwrap();
                assert_eq!(Board::new(&rules, board.positions()).as_ref(), Ok(&board));
                assert_eq!(ranking.rank(&board), Some(rank), "{game:?}");
                compared += 1;
            }
        }
        assert!(compared > 3000);
    }
}
