//! Exact counts, ranks and occupancy.
//!
//! Two counters share the work. [`nested`] suits a few ships on any board, and [`profile`] suits
//! many ships on a narrow one. A [`Budget`] chooses between them.
//!
//! They agree on every number, so [`count`] and [`tally`] may choose as they like. They rank boards
//! in different orders, so [`Ranking`], and all else that a sampler calls, keeps to
//! [`frozen::BUDGET`].

mod bits;
mod estimate;
mod nested;
mod profile;
mod ranking;
mod tally;

pub use estimate::{Estimate, estimate_count};
pub use ranking::Ranking;
pub use tally::Tally;

use crate::budget::Budget;
use crate::packing::pack;
use crate::space::{Placed, Space};
use crate::{Error, Game, Position, Progress, Rules, frozen};

/// Tables that number the boards of a game.
trait Table: Send + Sync {
    fn count(&self) -> u128;

    /// Writes the normalised board of each rank, which must be below the count.
    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]);

    /// As [`Table::unrank_many`], for consecutive ranks.
    fn unrank_range(&self, ranks: std::ops::Range<u64>, out: &mut [Position]) {
        self.unrank_many(&ranks.map(u128::from).collect::<Vec<_>>(), out);
    }

    /// The rank of a normalised board that fits the game.
    fn rank(&self, ships: &[Placed]) -> Option<u128>;
}

/// Runs the first counter that stays within the budget: the nested one if it is quick, then the
/// profile one, then the nested one if it is bearable.
fn choose<T>(
    space: &Space,
    budget: &Budget,
    nested: impl Fn(nested::Plan<'_>) -> Result<T, Error>,
    profile: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let mut plan = nested::Plan::new(space, budget);
    if let Some(quick) = plan.take_if(|plan| plan.steps() <= budget.quick_steps) {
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
/// [`estimate_count`] still answers. [`Rules::count`] and [`Game::count`] need no [`Progress`].
pub fn count(game: &Game, progress: &Progress) -> Result<u128, Error> {
    count_within(game, &Budget::COUNTING, progress)
}

/// As [`count`], with a given budget.
pub(crate) fn count_within(
    game: &Game,
    budget: &Budget,
    progress: &Progress,
) -> Result<u128, Error> {
    if game.rules().overcrowding().is_some() {
        return Ok(0);
    }
    let space = Space::new(game);
    choose(&space, budget, |plan| plan.count(progress), || profile::count(&space, budget, progress))
}

impl Rules {
    /// The exact number of legal boards. It is [`count`], for when nobody watches or stops it.
    ///
    /// ```
    /// assert_eq!(fleetgen_core::Rules::classic().count()?, 30_093_975_536);
    /// # Ok::<(), fleetgen_core::Error>(())
    /// ```
    pub fn count(&self) -> Result<u128, Error> {
        Game::new(self).count()
    }
}

impl Game {
    /// The exact number of boards that fit. It is [`count`], for when nobody watches or stops it.
    ///
    /// ```
    /// use fleetgen_core::{Rules, ShotLog};
    ///
    /// let log = ShotLog::parse(&Rules::classic(), "A1 hit")?;
    /// assert_eq!(log.game().count()?, 2_407_483_864);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> Result<u128, Error> {
        count(self, &Progress::new())
    }
}

/// How many of the boards that fit a game have each ship in each position.
pub fn tally(game: &Game, progress: &Progress) -> Result<Tally, Error> {
    if game.rules().overcrowding().is_some() {
        return Ok(Tally::new(game.rules()));
    }
    let space = Space::new(game);
    let budget = &Budget::COUNTING;
    choose(&space, budget, |plan| plan.tally(progress), || profile::tally(&space, budget, progress))
}

/// Whether any board fits a game, where that can be settled. Samplers word their refusals by it,
/// so it keeps to their budget.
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
    } else if space.covers(frozen::BUDGET.covers).is_some_and(|covers| covers.is_empty()) {
        return Some(false);
    }
    match count_within(game, &frozen::BUDGET, progress) {
        Ok(boards) => Some(boards > 0),
        Err(Error::Overflow) => Some(true),
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Rng};
    use crate::{Board, Fleet, Seed, Ship, Size, Spacing};

    /// Small rules, and a few truthful shots if they have a board.
    fn random_game(rng: &mut Rng) -> Game {
        let size = Size::new(3 + rng.index(4), 2 + rng.index(5)).unwrap();
        let mut ships = Vec::new();
        for _ in 0..1 + rng.index(5) {
            ships.push(Ship::named(["A", "B"][rng.index(2)], 1 + rng.index(3)));
        }
        let spacing = Spacing::ALL[rng.index(3)];
        let mut game = Game::from(Rules::new(size, Fleet::new(ships).unwrap(), spacing).unwrap());
        let ranking = Ranking::new(&game, &Progress::new()).ok();
        let Some(ranking) = ranking.filter(|ranking| ranking.count() > 0) else { return game };
        let board = ranking.unrank(rng.below_wide(ranking.count())).unwrap();
        for _ in 0..rng.index(8) {
            let cell = size.cell(rng.index(size.area()));
            if game.shot_at(cell).is_none() {
                game.fire(game.answer(&board, cell)).unwrap();
            }
        }
        game
    }

    /// Small rules always take the nested counter, so this is where the other one meets them.
    #[test]
    fn both_counters_agree_on_random_games() {
        let mut rng = Rng::new(Seed(1), Purpose::Trials, 9);
        let progress = Progress::new();
        let budget = &Budget::COUNTING;
        let mut compared = 0;
        for _ in 0..400 {
            let game = random_game(&mut rng);
            let space = Space::new(&game);
            let expected = nested::Plan::new(&space, budget).unwrap().tally(&progress).unwrap();
            assert_eq!(profile::tally(&space, budget, &progress).unwrap(), expected, "{game:?}");
            assert_eq!(profile::count(&space, budget, &progress).unwrap(), expected.boards());

            let ranking = Ranking::of(&game, profile::table(&space, budget, &progress).unwrap());
            assert_eq!(ranking.count(), expected.boards());
            for _ in 0..ranking.count().min(30) {
                let rank = rng.below_wide(ranking.count());
                let board = ranking.unrank(rank).unwrap();
                assert_eq!(Board::new(game.rules(), board.positions()).as_ref(), Ok(&board));
                assert_eq!(ranking.rank(&board), Some(rank), "{game:?}");
                compared += 1;
            }
        }
        assert!(compared > 3000);
    }

    #[test]
    fn a_count_obeys_the_budget_that_it_is_given() {
        let rules = Rules::new(Size::new(5, 5).unwrap(), "3,2,2".parse().unwrap(), Spacing::Touch);
        let game = Game::from(rules.unwrap());
        let within = |budget| count_within(&game, &budget, &Progress::new());
        let profile_only = Budget { most_steps: 0.0, ..Budget::COUNTING };
        assert_eq!(within(profile_only), Ok(12_798));
        assert_eq!(within(Budget { most_bytes: 0, ..Budget::COUNTING }), Ok(12_798));
        assert_eq!(within(Budget { most_bytes: 0, ..profile_only }), Err(Error::OverBudget));
        assert_eq!(within(Budget { most_counts: 0, ..profile_only }), Err(Error::OverBudget));
    }
}
