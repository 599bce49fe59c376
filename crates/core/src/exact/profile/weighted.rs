//! The forward-backward pass of [`tally`](super::tally) under a prior.
//!
//! An edge that places a ship multiplies the ways through it by that ship's weight. Nothing is
//! subtracted, so floating point stays accurate however uneven the weights are.

use super::graph::{Edge, Effect, Graph};
use crate::budget::Budget;
use crate::exact::Tally;
use crate::exact::tally::WHOLE;
use crate::space::Space;
use crate::{Error, Placement, Progress, cpu, frozen};

/// Below this total weight, boards that matter could have underflowed.
const LEAST_TOTAL: f64 = 1e-280;

impl<const W: usize> Graph<W> {
    /// The tally under a prior, as shares of [`WHOLE`].
    pub fn weighted_tally(
        &self,
        space: &Space,
        budget: &Budget,
        progress: &Progress,
    ) -> Result<Tally, Error> {
        let room = frozen::room_for_counts(self.bytes(), size_of::<f64>(), budget);
        if self.counts == 0 || self.counts > room / 2 {
            return Err(Error::OverBudget);
        }
        // The weight of each placement of each class, and then of water.
        let mut weights = vec![vec![1.0; Placement::CODES]; self.effects.len()];
        for (class, weights) in self.classes.list.iter().zip(&mut weights) {
            for &placement in &class.allowed {
                weights[placement.code()] = space.relative_weight(placement, class.length);
            }
        }
        let weight_of = |edge: &Edge| weights[usize::from(edge.class)][edge.placement.code()];

        let mut finishes = vec![0.0; self.counts];
        // The first count is that of the end of the board, with no ship left.
        finishes[0] = 1.0;
        for layer in self.layers.iter().rev() {
            progress.check()?;
            for node in layer.clone().rev() {
                for edge in self.edges_of(node) {
                    let weight = weight_of(edge);
                    self.cross(node, edge, |near, far| finishes[near] += weight * finishes[far]);
                }
            }
        }
        // The last count is that of the root.
        let root = self.counts - 1;
        if finishes[root] < LEAST_TOTAL {
            return Err(Error::OverBudget);
        }

        let mut arrivals = vec![0.0; self.counts];
        arrivals[root] = 1.0 / finishes[root];
        let mut shares = vec![vec![0.0; Placement::CODES]; self.effects.len()];
        for layer in &self.layers {
            progress.check()?;
            for node in layer.clone() {
                for edge in self.edges_of(node) {
                    let weight = weight_of(edge);
                    let mut through = 0.0;
                    self.cross(node, edge, |near, far| {
                        let ways = weight * arrivals[near];
                        arrivals[far] += ways;
                        through += ways * finishes[far];
                    });
                    shares[usize::from(edge.class)][edge.placement.code()] += through;
                }
            }
        }

        let mut tally = Tally::new(&space.rules);
        tally.boards = WHOLE;
        for (index, (class, shares)) in self.classes.list.iter().zip(&shares).enumerate() {
            for (kind, namings) in self.classes.shares(index) {
                let scale = WHOLE as f64 * namings as f64 / self.classes.namings as f64;
                for &placement in &class.allowed {
                    tally.add(kind, placement, (scale * shares[placement.code()]) as u128);
                }
            }
        }
        Ok(tally)
    }

    /// Visits the slots at the near and far ends of an edge, for each subfleet that can take it.
    fn cross(&self, node: usize, edge: &Edge, mut visit: impl FnMut(usize, usize)) {
        let near = &self.nodes[node];
        let far = &self.nodes[edge.to as usize];
        let Effect { able, unit } = self.effects[usize::from(edge.class)];
        cpu::tuned(
            #[inline(always)]
            || {
                (near.live & able & far.live.raised(unit)).each(
                    #[inline(always)]
                    |subfleet| {
                        let near_slot = near.first_count as usize + near.live.index_of(subfleet);
                        visit(
                            near_slot,
                            far.first_count as usize + far.live.index_of(subfleet - unit),
                        );
                    },
                );
            },
        );
    }
}
