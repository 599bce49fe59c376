//! Counting by rows, for up to seven ships afloat that may touch.
//!
//! At most half of the ships run in the rarer direction. Say that those run down; the other boards
//! are the same on the transposed board. List their placements. All the other ships run across, so
//! two of them can conflict only inside one *run* of free cells in a row. Runs are independent, and
//! what one can hold depends on its length alone. So the boards for each listing follow from a sum
//! of table entries, without placing any ship across.
//!
//! # An example
//!
//! Take ships A and B, both of length 2, across runs of 4 and 3 cells. `ab` is the layouts of both
//! less the product of those of each, so it is minus the pairs that overlap.
//!
//! ```text
//!             layouts of A   of B   of both      cumulants a   b   ab
//!  run of 4              3      3         2                3   3   -7
//!  run of 3              2      2         0                2   2   -4
//!  both runs                                               5   5  -11
//! ```
//!
//! Both runs together have a b + ab = 14 boards.
//!
//! # Priors
//!
//! Under a prior, each layout counts for its weight, in floating point. Runs are still independent,
//! but each has cumulants of its own, which [`runs`] finds.
//!
//! # The parts
//!
//! [`terms`](mod@terms) reduces a game with hits to games without, and [`fleet`] chooses the ships
//! that run down. [`listing`] lists those, in the arithmetic of [`series`].

mod fleet;
mod listing;
mod runs;
mod series;
mod terms;
mod water;

use fleet::{FleetTally, FreeFleet, MOST_SHIPS};
use terms::{Term, terms};
use water::Water;

use super::Tally;
use super::nested::NestedPlan;
use crate::budget::Budget;
use crate::space::{Placed, Space};
use crate::{Direction, Error, Placement, Progress, Spacing};

/// Under a prior, weights are rounded to integers on a scale where all fleets weigh this much.
const ALL_FLEETS: f64 = (1u64 << 63) as f64;

/// Up to this many ships, the nested counter's formula is as fast, and shares its set-up.
const FEW_SHIPS: usize = 3;

/// Up to this many terms, the nested counter's set-up costs more than it saves.
const FEW_TERMS: usize = 3;

/// The terms of a game, shared between this counter and the nested one.
pub(super) struct RowsPlan<'a> {
    space: &'a Space,
    terms: Vec<(Term, FreeFleet)>,
    nested: Option<NestedPlan<'a>>,
}

impl<'a> RowsPlan<'a> {
    /// `None` for a game that this counter does not suit, or that would take it too long.
    pub fn new(space: &'a Space, budget: &Budget) -> Option<Self> {
        Self::with_weights(space, Vec::new(), budget)
    }

    /// The same, for [`RowsPlan::weighted_tally`].
    pub fn weighted(space: &'a Space, budget: &Budget) -> Option<Self> {
        let weight = |cell| space.relative_weight(Placement::new(cell, Direction::Horizontal), 1);
        Self::with_weights(space, space.rules.size().cells().map(weight).collect(), budget)
    }

    fn with_weights(space: &'a Space, weights: Vec<f64>, budget: &Budget) -> Option<Self> {
        let ships = space.rules.ships().len();
        if space.rules.spacing() != Spacing::Touch || ships > MOST_SHIPS + space.hits.len() {
            return None;
        }
        let unshot =
            Water { weights, ..Water::new(space.rules.size(), space.unshot.iter().copied()) };
        let is_small = |term: &Term| ships - term.placed.len() <= FEW_SHIPS && !term.is_negative;
        let (small, mut own): (Vec<_>, Vec<_>) =
            terms(space, &unshot, budget.covers)?.into_iter().partition(is_small);
        let covers = || small.iter().map(|term| term.placed.clone()).collect();
        let nested = (small.len() > FEW_TERMS && unshot.weights.is_empty())
            .then(|| NestedPlan::of_covers(space, covers(), budget))
            .flatten();
        if nested.is_none() {
            own.extend(small);
        }

        let mut plan = Self { space, terms: Vec::new(), nested };
        let mut steps = 0.0;
        let mut bound = 0.0;
        for term in own {
            let left =
                |kind| std::iter::repeat_n(space.length(kind), space.left(kind, &term.placed));
            let lengths: Vec<usize> = (0..space.free.len()).flat_map(left).collect();
            if lengths.len() > MOST_SHIPS {
                return None;
            }
            let fleet = FreeFleet::new(lengths, term.water(space, &unshot));
            steps += fleet.steps();
            bound += fleet.bound();
            if steps > budget.row_steps || bound > (u128::MAX / 2) as f64 {
                return None;
            }
            plan.terms.push((term, fleet));
        }
        Some(plan)
    }

    pub fn tally(self, progress: &Progress) -> Result<Tally, Error> {
        let mut tally = match self.nested {
            Some(nested) => nested.tally(progress)?,
            None => Tally::new(&self.space.rules),
        };
        for (term, fleet) in &self.terms {
            progress.check()?;
            add(&mut tally, self.space, term, &fleet.tally(progress)?);
        }
        Ok(tally)
    }

    /// The tally under the prior, on some scale. It is over the budget if conflicts cancel so much
    /// of the weight that too few digits are left.
    pub fn weighted_tally(self, budget: &Budget, progress: &Progress) -> Result<Tally, Error> {
        let space = self.space;
        let weight_of = |term: &Term| -> f64 {
            let weight =
                |ship: &Placed| space.relative_weight(ship.placement, space.length(ship.kind));
            term.placed.iter().map(weight).product()
        };
        let bounds = self.terms.iter().map(|(term, fleet)| weight_of(term) * fleet.weight_bound());
        let scale = ALL_FLEETS / bounds.sum::<f64>();
        if !scale.is_finite() {
            return Err(Error::OverBudget);
        }
        let mut tally = Tally::new(&space.rules);
        for (term, fleet) in &self.terms {
            progress.check()?;
            add(
                &mut tally,
                space,
                term,
                &fleet.tally_in::<f64>(scale * weight_of(term), progress)?,
            );
        }
        let is_accurate = tally.boards.cast_signed() as f64 >= budget.least_share * ALL_FLEETS;
        if is_accurate { Ok(tally.without_negatives()) } else { Err(Error::OverBudget) }
    }
}

/// Adds a term to a tally, in which twins are no longer told apart.
fn add(tally: &mut Tally, space: &Space, term: &Term, counted: &FleetTally) {
    let size = space.rules.size();
    let left: Vec<u128> =
        (0..space.free.len()).map(|kind| space.left(kind, &term.placed) as u128).collect();
    let orders: u128 = left.iter().flat_map(|&twins| 1..=twins).product();
    let signed = |boards: u128| if term.is_negative { boards.wrapping_neg() } else { boards };

    let boards = signed(counted.boards / orders);
    tally.boards = tally.boards.wrapping_add(boards);
    for ship in &term.placed {
        tally.add(ship.kind, ship.placement, boards);
    }
    for (kind, &twins) in left.iter().enumerate().filter(|&(_, &twins)| twins > 0) {
        let length = space.length(kind);
        // Every ship of one length is as likely as any other to be in a placement.
        let alike: u128 = (0..left.len())
            .filter(|&other| space.length(other) == length)
            .map(|other| left[other])
            .sum();
        let divisor = alike * orders / twins;
        for placement in size.placements(length) {
            let ships = counted.starts(length, placement.direction())[size.index(placement.cell())];
            tally.add(kind, placement, signed(if divisor == 1 { ships } else { ships / divisor }));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::Wrapping;

    use super::series::SubsetSeries;

    #[test]
    fn the_example_in_the_docs_is_right() {
        let [long, short] =
            [4, 3].map(|cells| SubsetSeries::<Wrapping<u64>, 4>::of_run(&[2, 2], cells));
        assert_eq!(long.0.map(|number| number.0 as i64), [0, 3, 3, -7]);
        assert_eq!(short.0.map(|number| number.0 as i64), [0, 2, 2, -4]);
        assert_eq!((long + short).exp().whole().0, 14);
    }
}
