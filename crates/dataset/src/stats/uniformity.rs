//! A test of uniformity that holds however the cells are correlated.
//!
//! Each *measure* is the mean over the boards of a number from 0 to 1: a cell is covered, a kind of
//! ship is in a position, or it lies across. Boards are independent, so Hoeffding's bound limits
//! the chance of each mean straying as far as it has, at any sample size, with or without
//! replacement. The least of those chances, times their number, is a valid p-value by Bonferroni's
//! inequality. It errs on the side of passing.

use fleetgen_core::Tally;

pub(super) fn horizontal_share(tally: &Tally, kind: usize) -> f64 {
    let ships = |down: bool| {
        let lying_so = tally.positions(kind).filter(|(at, _)| at.is_vertical() == down);
        lying_so.map(|(_, boards)| boards as f64).sum::<f64>()
    };
    ships(false) / (ships(false) + ships(true))
}

/// The Kullback-Leibler divergence between two coins.
fn divergence(seen: f64, expected: f64) -> f64 {
    let side = |a: f64, b: f64| if a > 0.0 { a * (a / b).ln() } else { 0.0 };
    side(seen, expected) + side(1.0 - seen, 1.0 - expected)
}

/// The p-value, and the measure that gives it. The reference is all boards if `exact`, and
/// otherwise an independent uniform sample.
pub(super) fn compare(seen: &Tally, reference: &Tally, exact: bool) -> (f64, String) {
    let rules = seen.rules();
    let n = seen.boards() as f64;
    let m = reference.boards() as f64;
    let mut measures = 0.0;
    let mut greatest_surprise = -1.0;
    let mut furthest = String::new();
    let mut measure = |ours: f64, theirs: f64, name: &dyn Fn() -> String| {
        let surprise = if exact {
            n * divergence(ours, theirs)
        } else {
            // Given their total, the two samples' counts split as draws without replacement.
            let total = ours * n + theirs * m;
            total * divergence(ours * n / total.max(1.0), n / (n + m))
        };
        measures += 1.0;
        if surprise > greatest_surprise {
            greatest_surprise = surprise;
            let [ours, theirs] = [ours, theirs].map(|share| 100.0 * share);
            furthest = format!("{} {ours:.3}% of the time, against {theirs:.3}%", name());
        }
    };
    for ((cell, ours), theirs) in rules.size().cells().zip(seen.shares()).zip(reference.shares()) {
        measure(ours, theirs, &|| format!("{cell} is covered"));
    }
    for (index, kind) in rules.fleet().kinds().iter().enumerate() {
        let name = &kind.ship.name;
        // The split of two samples needs each board to count 0 or 1.
        if exact || kind.members.len() == 1 {
            measure(horizontal_share(seen, index), horizontal_share(reference, index), &|| {
                format!("{name:?} lies across")
            });
        }
        for ((at, ours), (_, theirs)) in seen.positions(index).zip(reference.positions(index)) {
            let way = if at.is_vertical() { "down" } else { "across" };
            measure(ours as f64 / n, theirs as f64 / m, &|| {
                format!("{name:?} lies {way} from {}", at.cell())
            });
        }
    }
    ((2.0 * measures * f64::exp(-greatest_surprise)).min(1.0), furthest)
}
