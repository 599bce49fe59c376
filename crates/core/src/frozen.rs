//! FROZEN: every number and formula that decides the seeded streams.
//!
//! Board `i` of a seed, and the board of each rank, are the same in every release. Much of what
//! follows looks like tuning, and is not. The methods give different boards for one seed, and the
//! two counters rank boards in different orders, so moving a threshold changes the dataset of
//! every game that crosses it. The cost formulas are models: they stay as they are when the code
//! that they describe gets faster or smaller. A product that can pass 2^32 is taken in `u64`, so
//! that a 32-bit machine makes the same choices.
//!
//! To let `count` and `tally` do more, change [`Budget::COUNTING`]. To change anything here, add a
//! stream version, and keep this one.
//!
//! The algorithms are as fixed as their numbers: the generator in [`random`](crate::random), the
//! order in which each sampler draws from it, and the order in which each counter meets boards.
//! `tests/all/pins` holds boards from both sides of the thresholds.

use crate::Seed;
use crate::budget::{Budget, CoverLimits};
use crate::random::{Purpose, Rng};

/// A test of a method that can fail: it passes if `attempts` attempts give at least `boards`
/// boards.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub attempts: u64,
    pub boards: u64,
}

// Rejection.

/// Rejection is the method if it passes this trial.
pub(crate) const QUICK_TRIAL: Trial = Trial { attempts: 1 << 13, boards: 32 };

/// Where the tables are out of reach, rejection still serves if it passes this trial.
pub(crate) const SLOW_TRIAL: Trial = Trial { attempts: 1 << 24, boards: 8 };

/// Bounded rejection is the last resort. It is used if it finds this many boards within
/// [`BOUNDED_WORK`]. More work would only serve rules that are refused, and so change no stream.
pub(crate) const BOUNDED_BOARDS: u64 = 4;

/// The work of that trial: the number of ships placed, times the height of the board.
pub(crate) const BOUNDED_WORK: u64 = 1 << 28;

/// The generator of [`QUICK_TRIAL`] and [`SLOW_TRIAL`].
pub(crate) fn rejection_trial_rng() -> Rng {
    Rng::new(Seed(0), Purpose::Trials, 0)
}

/// How many boards share one generator under quick rejection. Other methods use one for each board.
pub(crate) const CHUNK: u64 = 256;

/// The most combinations of placements taken from one random word. Under 1 word in 256 is then
/// wasted.
pub(crate) const WORD_RANGE: u128 = 1 << 56;

// The counting tables.

/// The budget of ranks and samplers. It chooses the counter, and so the order of the ranks, and it
/// chooses between the tables and slow rejection. Its limits on covers bind rejection too.
pub(crate) const BUDGET: Budget = Budget {
    quick_steps: 2e9,
    most_steps: 6e10,
    row_steps: 4e9,
    least_share: 1e-7,
    conflict_bytes: 300 << 20,
    covers: CoverLimits { steps: 2_000_000, listed: 60_000 },
    most_bytes: 800 << 20,
    most_counts: 1_500_000_000,
    most_subfleets: 2048,
};

/// The most leaves in a table of the nested counter, as bounded by [`prefixes`].
pub(crate) const MOST_LEAVES: f64 = 2e7;

/// Steps for each prefix, per word of a set of placements.
const STEPS_PER_WORD: f64 = 25.0;

/// The words in a set of placements, if the kind with the most has this many.
pub(crate) fn placement_words(placements: usize) -> Option<usize> {
    [1, 3, 4, 8, 32, 128].into_iter().find(|words| 64 * words >= placements)
}

/// An upper bound on the ways to place all but the last two of some ships. `ships` has the kind of
/// each, and `choices` gives the number of placements of a kind.
pub(crate) fn prefixes(ships: &[usize], choices: impl Fn(usize) -> usize) -> f64 {
    let looped = &ships[..ships.len().saturating_sub(2)];
    let mut ways = 1.0;
    for (depth, &kind) in looped.iter().enumerate() {
        // Twins are placed in ascending order, so k of them have 1 / k! of the ways.
        let twins = looped[..=depth].iter().filter(|&&other| other == kind).count();
        // A kind with no placement counts as one, so that the loops before it are not free.
        ways *= (choices(kind) as f64 / twins as f64).max(1.0);
    }
    ways
}

/// An upper bound on the nested counter's work, in steps of about a third of a nanosecond.
pub(crate) fn nested_steps(prefixes: f64, words: usize) -> f64 {
    prefixes * STEPS_PER_WORD * words.max(3) as f64
}

/// The size of the tables of conflicts: for each placement, a set of placements of each kind.
pub(crate) fn conflict_bytes(placements: usize, kinds: usize, words: usize) -> u64 {
    placements as u64 * kinds as u64 * words as u64 * 8
}

/// The profile counter refuses a ship whose zone reaches this many cells ahead of the scan. It is
/// also the most cells that one edge of its graph skips.
pub(crate) const WINDOW: usize = 127;

/// The words in a set of subfleets, if there are this many.
pub(crate) fn subfleet_words(subfleets: usize) -> Option<usize> {
    [2, 6, 32].into_iter().find(|words| 64 * words >= subfleets)
}

/// The size of the profile counter's graph.
pub(crate) fn graph_bytes(nodes: usize, edges: usize, words: usize) -> usize {
    (8 * words + 8) * nodes + 8 * edges
}

/// Whether to give up on a graph of `bytes` so far, of which the latest layer took `layer_bytes`:
/// at a third of that pace, it would come to take over three quarters of the budget.
pub(crate) fn graph_is_hopeless(
    bytes: usize,
    layer_bytes: usize,
    layers_left: usize,
    budget: &Budget,
) -> bool {
    let forecast = bytes as u64 + layer_bytes as u64 * layers_left as u64 / 3;
    forecast > budget.most_bytes as u64 * 3 / 4
}

/// How many counts of `count_bytes` each fit beside a graph.
pub(crate) fn room_for_counts(graph_bytes: usize, count_bytes: usize, budget: &Budget) -> usize {
    budget.most_bytes.saturating_sub(graph_bytes) / count_bytes
}

// The permutation behind `Draw::Unique`.

/// The largest range that is shuffled outright.
pub(crate) const MOST_SHUFFLED: u128 = 1 << 10;

/// The double rounds of the Feistel network. Halves of under 12 bits need more to mix.
pub(crate) fn feistel_rounds(count: u128) -> usize {
    if count < 1 << 24 { 12 } else { 4 }
}

// Sequential placement.

/// How many placements are tried at random before a ship's open ones are listed. Both ways give
/// each open placement the same chance.
pub(crate) const BLIND_DRAWS: usize = 8;

/// If restarting at dead ends passes this trial, it is the method. Otherwise boards come from the
/// tables, or from stirring.
pub(crate) const RESTART_TRIAL: Trial = Trial { attempts: 2048, boards: 8 };

/// The generator of that trial.
pub(crate) fn restart_trial_rng() -> Rng {
    Rng::new(Seed(0), Purpose::Trials, 1)
}

/// Stirring one known board is the method if the rules have at most this many boards, and it is
/// seen to reach them all.
pub(crate) const MOST_STIRRED: u128 = 256;

/// That trial stirs this many times for each board of the rules.
pub(crate) const STIR_TRIAL: u128 = 32;

/// How often each ship of the known board is lifted and put down again, on average.
pub(crate) const STIRS: usize = 32;

// Splits.

/// A split is taken to be empty if none of this many boards is in it.
pub(crate) const SPLIT_TRIAL: u64 = 20_000;

/// The same limit for samplers whose boards can take milliseconds.
pub(crate) const SLOW_SPLIT_TRIAL: u64 = 400;

// The packing search, which finds the board to stir.

/// The number of short searches.
pub(crate) const SHORT_SEARCHES: u64 = 400;

/// The steps of each short search.
pub(crate) const SHORT_STEPS: u64 = 5_000;

/// The steps of the last search, which may prove that there is no board.
pub(crate) const LONG_STEPS: u64 = 4_000_000;

/// The generator of a search, counting from 0.
pub(crate) fn packing_rng(search: u64) -> Rng {
    Rng::new(Seed(search), Purpose::Trials, 2)
}

/// A ship's priority is drawn below this, so that long ships tend to go first, while there is room.
pub(crate) fn priority_range(length: usize) -> usize {
    16 * length * length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In 32 bits, both products would wrap around to zero, and so seem to be within the budget.
    #[test]
    fn large_costs_do_not_wrap_around() {
        assert_eq!(conflict_bytes(1 << 17, 32, 128), 1 << 32);
        assert!(graph_is_hopeless(2 << 20, 2 << 20, 2048, &BUDGET));
    }
}
