//! A test of uniformity that holds however the cells are correlated.
//!
//! Each *measure* is the mean over the boards of a number from 0 to 1: a cell is covered, a kind of
//! ship is in a placement or lies across, or two ships lie in some way to each other. Boards are independent, so Hoeffding's bound limits
//! the chance of each mean straying as far as it has, at any sample size, with or without
//! replacement. The least of those chances, times their number, is a valid p-value by Bonferroni's
//! inequality. It errs on the side of passing.

use fleetgen_core::Tally;

pub(super) fn horizontal_share(tally: &Tally, kind: usize) -> f64 {
    let ships = |down: bool| {
        let lying_so = tally.placements(kind).filter(|(at, _)| at.is_vertical() == down);
        lying_so.map(|(_, boards)| boards as f64).sum::<f64>()
    };
    ships(false) / (ships(false) + ships(true))
}

/// The Kullback-Leibler divergence between two coins.
fn divergence(seen: f64, expected: f64) -> f64 {
    let side = |a: f64, b: f64| if a > 0.0 { a * (a / b).ln() } else { 0.0 };
    side(seen, expected) + side(1.0 - seen, 1.0 - expected)
}

/// What a dataset's share is held against.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    /// The boards of the dataset.
    pub boards: f64,
    /// The boards of an independent uniform sample, or `None` for all boards.
    pub sampled: Option<f64>,
}

/// The measures so far.
#[derive(Default)]
pub(super) struct Evidence {
    measures: u32,
    /// The greatest surprise, which is minus the logarithm of a chance, and its measure in words.
    furthest: Option<(f64, String)>,
}

impl Evidence {
    pub fn add(&mut self, surprise: f64, describe: impl FnOnce() -> String) {
        self.measures += 1;
        if self.furthest.as_ref().is_none_or(|(greatest, _)| surprise > *greatest) {
            self.furthest = Some((surprise, describe()));
        }
    }

    /// Adds a measure of which the dataset has one share, and uniform boards another.
    pub fn compare(
        &mut self,
        comparison: Comparison,
        ours: f64,
        theirs: f64,
        name: impl FnOnce() -> String,
    ) {
        let n = comparison.boards;
        let surprise = match comparison.sampled {
            None => n * divergence(ours, theirs),
            Some(m) => {
                // Given their total, the two samples' counts split as draws without replacement.
                let total = ours * n + theirs * m;
                total * divergence(ours * n / total.max(1.0), n / (n + m))
            }
        };
        self.add(surprise, || {
            format!("{} {:.3}% of the time, against {:.3}%", name(), 100.0 * ours, 100.0 * theirs)
        });
    }

    pub fn compare_cells(&mut self, comparison: Comparison, seen: &Tally, reference: &Tally) {
        let cells = seen.rules().size().cells();
        for ((cell, ours), theirs) in cells.zip(seen.shares()).zip(reference.shares()) {
            self.compare(comparison, ours, theirs, || format!("{cell} is covered"));
        }
    }

    pub fn compare_ships(&mut self, comparison: Comparison, seen: &Tally, reference: &Tally) {
        for (index, kind) in seen.rules().fleet().kinds().iter().enumerate() {
            let name = &kind.ship.name;
            // The split of two samples needs each board to count 0 or 1.
            if comparison.sampled.is_none() || kind.members.len() == 1 {
                let [ours, theirs] = [seen, reference].map(|tally| horizontal_share(tally, index));
                self.compare(comparison, ours, theirs, || format!("{name:?} lies across"));
            }
            for ((at, ours), (_, theirs)) in seen.placements(index).zip(reference.placements(index))
            {
                let way = if at.is_vertical() { "down" } else { "across" };
                let ours = ours as f64 / seen.boards() as f64;
                let theirs = theirs as f64 / reference.boards() as f64;
                self.compare(comparison, ours, theirs, || {
                    format!("{name:?} lies {way} from {}", at.cell())
                });
            }
        }
    }

    /// The p-value, and the measure that gives it, if there are any.
    pub fn conclusion(self) -> Option<(f64, String)> {
        let (surprise, furthest) = self.furthest?;
        Some(((2.0 * f64::from(self.measures) * f64::exp(-surprise)).min(1.0), furthest))
    }
}

#[cfg(test)]
mod tests {
    use fleetgen_core::{Game, Progress, Rules, Sampler, Seed, Spacing, Tally, expected};

    use super::{Comparison, Evidence};

    const RUNS: u64 = 400;
    const REFERENCE_BOARDS: usize = 300;

    fn tally(sampler: &Sampler, seed: u64, boards: usize) -> Tally {
        let mut tally = Tally::new(sampler.rules());
        sampler.boards(Seed(seed)).take(boards).for_each(|board| tally.record(board.placements()));
        tally
    }

    fn p_value(seen: &Tally, reference: &Tally, is_sampled: bool) -> f64 {
        let sampled = is_sampled.then_some(REFERENCE_BOARDS as f64);
        let comparison = Comparison { boards: seen.boards() as f64, sampled };
        let mut evidence = Evidence::default();
        evidence.compare_cells(comparison, seen, reference);
        evidence.compare_ships(comparison, seen, reference);
        evidence.conclusion().unwrap().0
    }

    #[test]
    fn p_values_of_uniform_boards_are_conservative() {
        for (size, fleet, boards) in [("6x1", "3,2", 40), ("5", "3,2,2", 3), ("5", "3,2,2", 1000)] {
            let rules = Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), Spacing::Touch);
            let rules = rules.unwrap();
            let sampler = Sampler::uniform(&rules).unwrap();
            let (exact, _) = expected(&Game::new(&rules), &Progress::new()).unwrap();
            for is_sampled in [false, true] {
                let one_run = |run| {
                    let sample = tally(&sampler, RUNS + run, REFERENCE_BOARDS);
                    let reference = if is_sampled { &sample } else { &exact };
                    p_value(&tally(&sampler, run, boards), reference, is_sampled)
                };
                let p_values: Vec<f64> = (0..RUNS).map(one_run).collect();
                for level in [0.01, 0.05, 0.2, 0.5] {
                    let rejected = p_values.iter().filter(|&&p| p <= level).count() as f64;
                    assert!(rejected <= level * RUNS as f64, "{rules}: {rejected} at {level}");
                }
            }
        }
    }
}
