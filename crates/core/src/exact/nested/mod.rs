//! Counting by nested loops: backtracking, with a formula in place of the innermost loops.
//!
//! For each cover of the hits, one loop a ship places all but the last three. A ship still to place
//! has a bitset of *open* placements, and placing another removes those that conflict with it. The
//! last three ships are the *tail*. The first of them gets a loop too, but the other two are
//! counted by inclusion and exclusion, which looks only at the few placements that conflict, and
//! never at the many that fit.
//!
//! Counts and tallies take the last four ships at once, by the formula in [`quartet`].
//!
//! # An example
//!
//! Take a strip of 7 cells, and ships A, B and C of lengths 3, 2 and 1, which may touch. A
//! placement is a ship's first cell. B has 6 and C has 7, and 12 of those 42 pairs *clash*, shown
//! as `x`. The *degree* of a placement of C is its number of clashes. Degrees are found once for
//! the tail.
//!
//! ```text
//!    cell    0 1 2   3 4 5 6
//!            A A A   . . . .      A at 0 rules out 0, 1 and 2, for B and for C.
//!
//!    C at    0 1 2 | 3 4 5 6
//!  B at 0    x x . | . . . .
//!       1    . x x | . . . .
//!       2    . . x | x . . .
//!            ------+--------
//!       3    . . . | x x . .
//!       4    . . . | . x x .      The boards are the dots in this corner.
//!       5    . . . | . . x x
//!  degree    1 2 2   2 2 2 1
//! ```
//!
//! The corner has 3 * 4 = 12 pairs. Its clashes are found without looking at it: from all 12, take
//! those of the columns that C lost, 1 + 2 + 2, and the 1 in the rest of the rows that B lost. That
//! leaves 6 clashes, and so 12 - 6 = 6 boards. On a real board the corner is nearly the whole
//! table, and the lost rows and columns are few.
//!
//! A at 0, 1, 2, 3 and 4 has 6, 4, 4, 4 and 6 boards: 24 in all. For ranks, [`table`] stores the
//! running totals 0, 6, 10, 14 and 18. Rank 11 is then the second board with A at 2: `BBAAA.C`.
//!
//! # Twins
//!
//! Ships of one kind are *twins*, and swapping them gives the same board. The loops place twins in
//! ascending order. The formula tells them apart, and its result is divided by their orders.

mod directory;
mod loops;
mod matrix;
mod quartet;
mod sums;
mod table;
mod tail;
mod walk;

use loops::{Loops, loop_order};
use table::Leaves;

use super::{RankTable, Tally};
use crate::budget::Budget;
use crate::space::{Placed, Space};
use crate::{Error, Progress, frozen};

/// The covers of a game, with the cost of counting from them.
pub(super) struct NestedPlan<'a> {
    space: &'a Space,
    covers: Vec<Vec<Placed>>,
    /// Words in a set of placements.
    words: usize,
    /// An upper bound on the ways to place all but the last two ships.
    prefixes: f64,
}

/// Evaluates `$body` with `$loops` built for the width of the plan's sets.
macro_rules! with_loops {
    ($plan:expr, |$loops:ident| $body:expr) => {
        with_loops!($plan, |$loops| $body, 1 3 4 8 32 128)
    };
    ($plan:expr, |$loops:ident| $body:expr, $($words:literal)+) => {
        match $plan.words {
            $($words => {
                let $loops = Loops::<$words>::new($plan.space, $plan.covers);
                $body
            })+
            _ => unreachable!("`placement_words` gives one of these widths"),
        }
    };
}

impl<'a> NestedPlan<'a> {
    /// `None` if the tables of conflicts, the covers or the steps would be past the budget.
    pub fn new(space: &'a Space, budget: &Budget) -> Option<Self> {
        Self::words(space, budget)?;
        Self::of_covers(space, space.covers(budget.covers)?, budget)
    }

    /// The words in a set of placements, unless the tables of conflicts would be past the budget.
    fn words(space: &Space, budget: &Budget) -> Option<usize> {
        let words = frozen::placement_words(space.free.iter().map(Vec::len).max()?)?;
        let off_hits: usize = space.free.iter().map(Vec::len).sum();
        let on_hits: usize = space.hits.iter().map(|hit| hit.options.len()).sum();
        let bytes = frozen::conflict_bytes(off_hits + on_hits, space.free.len(), words);
        (bytes <= budget.conflict_bytes).then_some(words)
    }

    /// The plan for the boards that have one of some covers.
    pub fn of_covers(space: &'a Space, covers: Vec<Vec<Placed>>, budget: &Budget) -> Option<Self> {
        let words = Self::words(space, budget)?;
        let mut prefixes = 0.0;
        for cover in &covers {
            prefixes += frozen::prefixes(&loop_order(space, cover), |kind| space.free[kind].len());
        }
        let plan = Self { space, covers, words, prefixes };
        (plan.steps() <= budget.most_steps).then_some(plan)
    }

    /// An upper bound on the work.
    pub fn steps(&self) -> f64 {
        frozen::nested_steps(self.prefixes, self.words)
    }

    pub fn count(self, progress: &Progress) -> Result<u128, Error> {
        with_loops!(self, |loops| loops.count(progress))
    }

    pub fn tally(self, progress: &Progress) -> Result<Tally, Error> {
        with_loops!(self, |loops| loops.tally(progress))
    }

    pub fn table(self, progress: &Progress) -> Result<Box<dyn RankTable>, Error> {
        if self.prefixes > frozen::MOST_LEAVES {
            return Err(Error::OverBudget);
        }
        with_loops!(self, |loops| Ok(Box::new(Leaves::new(loops, progress)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Ranking, Rules, Size, Spacing};

    #[test]
    fn the_example_in_the_docs_is_right() {
        let rules = Rules::new(Size::new(7, 1).unwrap(), "3,2,1".parse().unwrap(), Spacing::Touch);
        let game = Game::from(rules.unwrap());
        let loops = Loops::<1>::new(&Space::new(&game), vec![Vec::new()]);
        let tail = &loops.starts[0].pending;

        let degrees: Vec<u64> = loops.conflicts(2, 1).iter().map(|clashes| clashes.len()).collect();
        assert_eq!(degrees, [1, 2, 2, 2, 2, 2, 1]);
        assert_eq!(loops.after(tail[1], 0, 0).open.len(), 3);
        assert_eq!(loops.after(tail[2], 0, 0).open.len(), 4);

        let mut boards = Vec::new();
        loops.each_completion_count(tail, 0, |_, ways| boards.push(ways));
        assert_eq!(boards, [6, 4, 4, 4, 6]);

        let ranking = Ranking::of(&game, Box::new(Leaves::new(loops, &Progress::new()).unwrap()));
        assert_eq!(ranking.count(), 24);
        assert_eq!(ranking.unrank(11).unwrap().to_string(), "2 2 3 3 3 · 1");
    }
}
