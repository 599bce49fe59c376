//! Exact counts, ranks and occupancy.
//!
//! Three counters share the work. [`rows`] is the fastest where a few ships may touch. Otherwise
//! [`nested`] suits a few ships on any board, [`profile`] suits many ships on a narrow one, and a
//! [`Budget`] chooses between those two. Only those two give ranks, and only [`rows`] and
//! [`profile`] weigh boards by a prior.
//!
//! The counters agree on every number, so [`count`] and [`tally()`] may choose as they like. They
//! rank boards in different orders, so [`Ranking`], and all else that a sampler calls, keeps to
//! [`frozen::BUDGET`].

mod estimate;
#[cfg(test)]
mod long_run_tests;
mod nested;
mod profile;
mod ranking;
mod rows;
mod tally;

pub use estimate::{Estimate, estimate_count};
pub use ranking::Ranking;
pub use tally::Tally;

use nested::NestedPlan;
use rows::RowsPlan;

use crate::budget::Budget;
use crate::packing::pack;
use crate::space::{Placed, Space};
use crate::{Error, Game, Outcome, Placement, Progress, Rules, Shot, frozen};

/// Tables that number the boards of a game.
trait RankTable: Send + Sync {
    fn count(&self) -> u128;

    /// Writes the normalised board of each rank, which must be below the count.
    fn unrank_many(&self, ranks: &[u128], out: &mut [Placement]);

    /// As [`RankTable::unrank_many`], for consecutive ranks.
    fn unrank_range(&self, ranks: std::ops::Range<u64>, out: &mut [Placement]) {
        self.unrank_many(&ranks.map(u128::from).collect::<Vec<_>>(), out);
    }

    /// The rank of a normalised board that fits the game.
    fn rank(&self, ships: &[Placed]) -> Option<u128>;
}

/// Runs the first counter that stays within the budget: the nested one if it is quick, then the
/// profile one, then the nested one if it is within the budget at all.
fn choose<T>(
    space: &Space,
    budget: &Budget,
    nested: impl Fn(NestedPlan<'_>) -> Result<T, Error>,
    profile: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let mut plan = NestedPlan::new(space, budget);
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

/// Up to this width, the profile counter is quick for any of the usual fleets.
const NARROW: usize = 10;

fn is_narrow(space: &Space) -> bool {
    space.rules.size().width().min(space.rules.size().height()) <= NARROW
}

/// Whether the ships afloat are so few that the nested counter has at most one loop.
fn has_few_afloat(game: &Game) -> bool {
    const FEW_SHIPS: usize = 5;
    let is_sinking = |shot: &&Shot| game.is_in_order() && matches!(shot.outcome, Outcome::Sunk(_));
    game.rules().ships().len() <= FEW_SHIPS + game.shots().iter().filter(is_sinking).count()
}

/// The budget for counts and tallies, with the counter that is likely to be faster put first. The
/// time of the nested one grows with the ships afloat, and that of the other with the width.
fn counting_budget(game: &Game, space: &Space) -> Budget {
    let usual = Budget::COUNTING;
    let quick_steps = match (has_few_afloat(game), is_narrow(space)) {
        (true, false) => usual.most_steps,
        (false, true) => usual.quick_steps / 40.0,
        _ => usual.quick_steps,
    };
    Budget { quick_steps, ..usual }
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
    let space = Space::new(game);
    let budget = &counting_budget(game, &space);
    match RowsPlan::new(&space, budget) {
        Some(plan) => Ok(plan.tally(progress)?.boards()),
        None => count_within(game, budget, progress),
    }
}

/// As [`count`], by the counters that give ranks, and with a given budget.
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
    /// The exact number of legal boards. This is [`count`] without a [`Progress`].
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
    /// The exact number of boards that fit. This is [`count`] without a [`Progress`].
    ///
    /// ```
    /// use fleetgen_core::{Game, Rules};
    ///
    /// assert_eq!(Game::new(&Rules::classic()).count()?, 30_093_975_536);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> Result<u128, Error> {
        count(self, &Progress::new())
    }
}

/// How many of the boards that fit a game have each ship in each placement. Under a prior, the
/// counts are scaled as [`Tally`] describes.
pub fn tally(game: &Game, progress: &Progress) -> Result<Tally, Error> {
    if game.rules().overcrowding().is_some() {
        return Ok(Tally::new(game.rules()));
    }
    let space = Space::new(game);
    let budget = &counting_budget(game, &space);
    let counted = || match RowsPlan::new(&space, budget) {
        Some(plan) => plan.tally(progress),
        None => choose(
            &space,
            budget,
            |plan| plan.tally(progress),
            || profile::tally(&space, budget, progress),
        ),
    };
    if space.prior.is_none() {
        return counted();
    }
    match weighted_tally(&space, budget, progress) {
        Ok(weighted) => Ok(counted()?.reweighted(&weighted)),
        Err(Error::OverBudget) if game.is_impossible(progress) => Ok(Tally::new(game.rules())),
        Err(error) => Err(error),
    }
}

/// The weight of the boards with each ship in each placement, on some scale. Rounding can leave a
/// trace on an impossible placement. If no board fits, it fails as if it were over the budget.
pub(crate) fn weighted_tally(
    space: &Space,
    budget: &Budget,
    progress: &Progress,
) -> Result<Tally, Error> {
    match RowsPlan::weighted(space, budget).map(|plan| plan.weighted_tally(budget, progress)) {
        None | Some(Err(Error::OverBudget)) => profile::weighted_tally(space, budget, progress),
        Some(settled) => settled,
    }
}

/// Whether a [`tally()`] may take more than a few seconds, judged without doing any counting.
pub fn is_slow_to_count(game: &Game) -> bool {
    /// The steps of the nested counter that can take some seconds.
    const SLOW_STEPS: f64 = 1e10;
    /// Past this width, the profile counter soon sees that it is over its budget.
    const WIDE: usize = 16;
    let space = Space::new(game);
    let budget = &Budget::COUNTING;
    if is_narrow(&space) || RowsPlan::new(&space, budget).is_some() {
        return false;
    }
    let size = game.rules().size();
    match NestedPlan::new(&space, budget) {
        Some(plan) => plan.steps() > SLOW_STEPS,
        None => size.width().min(size.height()) <= WIDE && !has_few_afloat(game),
    }
}

/// Whether any board fits a game, where that can be settled. Samplers choose their errors by it,
/// so it uses their budget.
pub(crate) fn exists(game: &Game, progress: &Progress) -> Option<bool> {
    let space = Space::new(game);
    if estimate::finds_board(&space) {
        return Some(true);
    }
    if space.unshot.len() == game.rules().size().area() {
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
    use crate::{Announce, Board, Fleet, Sampler, Seed, Ship, Size, Spacing};

    /// Small rules, and a few truthful shots if they have a board.
    fn random_game(rng: &mut Rng) -> Game {
        let size = Size::new(3 + rng.index(4), 2 + rng.index(5)).unwrap();
        let mut ships = Vec::new();
        for _ in 0..1 + rng.index(5) {
            ships.push(Ship::named(["A", "B"][rng.index(2)], 1 + rng.index(3)));
        }
        let spacing = Spacing::ALL[rng.index(3)];
        let mut game = Game::from(Rules::new(size, Fleet::new(ships).unwrap(), spacing).unwrap());
        game = game.announcing(Announce::ALL[rng.index(Announce::ALL.len())]);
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

    /// Small rules always take the nested counter, so this is what tests the profile counter on
    /// them.
    #[test]
    fn both_counters_agree_on_random_games() {
        let mut rng = Rng::new(Seed(1), Purpose::Trials, 9);
        let progress = Progress::new();
        let budget = &Budget::COUNTING;
        let mut compared = 0;
        for _ in 0..400 {
            let game = random_game(&mut rng);
            let space = Space::new(&game);
            let expected = NestedPlan::new(&space, budget).unwrap().tally(&progress).unwrap();
            assert_eq!(profile::tally(&space, budget, &progress).unwrap(), expected, "{game:?}");
            assert_eq!(profile::count(&space, budget, &progress).unwrap(), expected.boards());

            let table = profile::table(&space, budget, &progress, &mut false).unwrap();
            let ranking = Ranking::of(&game, table);
            assert_eq!(ranking.count(), expected.boards());
            for _ in 0..ranking.count().min(30) {
                let rank = rng.below_wide(ranking.count());
                let board = ranking.unrank(rank).unwrap();
                assert_eq!(Board::new(game.rules(), board.placements()).as_ref(), Ok(&board));
                assert_eq!(ranking.rank(&board), Some(rank), "{game:?}");
                compared += 1;
            }
        }
        assert!(compared > 3000);
    }

    /// The boards are large enough for every way of taking the hits away.
    #[test]
    fn rows_agree_with_nested_loops_on_random_games() {
        let mut rng = Rng::new(Seed(2), Purpose::Trials, 9);
        let progress = &Progress::new();
        let budget = &Budget::COUNTING;
        for round in 0..500 {
            let ships = 1 + rng.index(7);
            let side = |rng: &mut Rng| 4 + rng.index(if ships > 5 { 2 } else { 4 });
            let size = Size::new(side(&mut rng), side(&mut rng)).unwrap();
            let longest = if ships > 4 { 3 } else { 4 };
            let ship = |_| Ship::named(["A", "B"][rng.index(2)], 1 + rng.index(longest));
            let rules = Rules::new(
                size,
                Fleet::new((0..ships).map(ship).collect()).unwrap(),
                Spacing::Touch,
            )
            .unwrap();
            let Ok(sampler) = Sampler::uniform(&rules) else { continue };
            let board = sampler.boards(Seed(round)).next().unwrap();
            let mut game =
                Game::new(&rules).announcing(Announce::ALL[rng.index(Announce::ALL.len())]);
            for cell in (0..rng.index(9)).map(|_| size.cell(rng.index(size.area()))) {
                if game.shot_at(cell).is_none() {
                    game.fire(game.answer(&board, cell)).unwrap();
                }
            }
            let space = Space::new(&game);
            let expected = NestedPlan::new(&space, budget).unwrap().tally(progress).unwrap();
            assert_eq!(
                RowsPlan::new(&space, budget).unwrap().tally(progress).unwrap(),
                expected,
                "{game:?}"
            );
        }
    }

    /// Here sets of placements take several words, and rows of conflicts have spans.
    #[test]
    fn the_formula_for_four_ships_agrees_with_the_profile_on_long_boards() {
        let progress = &Progress::new();
        let budget = &Budget::COUNTING;
        for (size, fleet, spacing) in [
            ("5x30", "4,3,2,1", Spacing::Apart),
            ("40x4", "2,2,2,2", Spacing::Corners),
            ("5x14", "3,3,A:3,2,2", Spacing::Apart),
            ("64x5", "5,1,1,1", Spacing::Corners),
        ] {
            let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing).unwrap();
            let mut game = Game::new(&rules);
            for cell in ["B2", "D4"] {
                game.fire(crate::Shot {
                    cell: cell.parse().unwrap(),
                    outcome: crate::Outcome::Miss,
                })
                .unwrap();
            }
            let space = Space::new(&game);
            let expected = profile::tally(&space, budget, progress).unwrap();
            let plan = || NestedPlan::new(&space, budget).unwrap();
            assert_eq!(plan().tally(progress).unwrap(), expected);
            assert_eq!(plan().count(progress).unwrap(), expected.boards());
        }
    }

    /// Ships of one cell are any cells at all, so their boards are a falling product.
    #[test]
    fn rows_count_past_64_bits() {
        let fleet = "A:1,B:1,C:1,D:1,E:1,F:1,G:1".parse().unwrap();
        let game =
            Game::from(Rules::new(Size::new(20, 40).unwrap(), fleet, Spacing::Touch).unwrap());
        let space = Space::new(&game);
        let tally =
            RowsPlan::new(&space, &Budget::COUNTING).unwrap().tally(&Progress::new()).unwrap();
        assert_eq!(tally.boards(), (794..=800).product());
        assert_eq!(tally.occupancy()[37], tally.boards() / 800 * 7);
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
