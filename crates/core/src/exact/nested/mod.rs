//! Counting by nested loops over sets of open positions.
//!
//! For each cover of the hits, the loops place all but the last three ships. The boards that those
//! three complete are counted by inclusion and exclusion, which looks only at the few positions
//! that conflict, and never at the many that fit.

mod loops;
mod table;

use loops::Loops;

use super::{Table, Tally};
use crate::space::{Placed, Space};
use crate::{Error, Progress};

/// The most bytes for the tables of conflicts.
const CONFLICT_BYTES: usize = 300 << 20;

/// Steps for each open position of the third ship from the end, per word of a set.
const STEPS_PER_WORD: f64 = 25.0;

/// The covers of a game, with the cost of counting from them.
pub(super) struct Plan<'a> {
    space: &'a Space,
    covers: Vec<Vec<Placed>>,
    /// Words in a set of positions.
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
            _ => unreachable!("the plan chose one of these widths"),
        }
    };
}

impl<'a> Plan<'a> {
    /// `None` if the covers or the tables of conflicts would be too large.
    pub fn new(space: &'a Space) -> Option<Self> {
        let longest = space.free.iter().map(Vec::len).max()?;
        let words = [1, 3, 4, 8, 32, 128].into_iter().find(|words| 64 * words >= longest)?;
        let rows = space.free.iter().map(Vec::len).sum::<usize>()
            + space.hits.iter().map(|hit| hit.options.len()).sum::<usize>();
        if rows * space.free.len() * words * 8 > CONFLICT_BYTES {
            return None;
        }
        let covers = space.covers()?;
        let prefixes = covers.iter().map(|cover| {
            let kinds = turns(space, cover);
            let looped = &kinds[..kinds.len().saturating_sub(2)];
            let twins =
                |turn: usize| looped[..=turn].iter().filter(|&&k| k == looped[turn]).count();
            let choices = |turn: usize| space.free[looped[turn]].len() as f64 / twins(turn) as f64;
            // A kind with no position counts as one, so that the loops before it are not free.
            (0..looped.len()).map(|turn| choices(turn).max(1.0)).product::<f64>()
        });
        Some(Self { space, words, prefixes: prefixes.sum(), covers })
    }

    /// An upper bound on the work, in steps of about a third of a nanosecond.
    pub fn steps(&self) -> f64 {
        self.prefixes * STEPS_PER_WORD * self.words.max(3) as f64
    }

    pub fn count(self, progress: &Progress) -> Result<u128, Error> {
        with_loops!(self, |loops| loops.count(progress))
    }

    pub fn tally(self, progress: &Progress) -> Result<Tally, Error> {
        with_loops!(self, |loops| loops.tally(progress))
    }

    pub fn table(self, progress: &Progress) -> Result<Box<dyn Table>, Error> {
        if self.prefixes > table::MOST_LEAVES {
            return Err(Error::OverBudget);
        }
        with_loops!(self, |loops| Ok(Box::new(table::Leaves::new(loops, progress)?)))
    }
}

/// The kind of each ship that a cover leaves, in the order of the loops. Interchangeable ships go
/// first, where keeping them in ascending order saves the most.
fn turns(space: &Space, cover: &[Placed]) -> Vec<usize> {
    let mut kinds = space.longest_first();
    kinds.sort_by_key(|&kind| std::cmp::Reverse(space.left(kind, cover)));
    kinds.into_iter().flat_map(|kind| std::iter::repeat_n(kind, space.left(kind, cover))).collect()
}
