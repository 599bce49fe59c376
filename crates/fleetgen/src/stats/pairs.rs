//! How ships lie to each other, which no measure of one ship can show.

use fleetgen_core::{Batch, Placement, Rules};
use serde::Serialize;

use super::uniformity::{Comparison, Evidence};

/// How often ships touch.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Touching {
    /// The share of the boards on which some two ships meet at a side, and not only at a corner.
    pub observed: f64,
    /// The same for uniform boards.
    pub expected: Option<f64>,
}

/// The first and the last cell of a ship.
#[derive(Clone, Copy, Default)]
struct Bounds {
    left: u8,
    right: u8,
    top: u8,
    bottom: u8,
}

impl Bounds {
    #[inline]
    fn new(placement: Placement, length: usize) -> Self {
        let cell = placement.cell();
        let reach = length as u8 - 1;
        let down = reach * u8::from(placement.is_vertical());
        Self { left: cell.x, right: cell.x + reach - down, top: cell.y, bottom: cell.y + down }
    }

    /// The fewest steps across, and the fewest down, from a cell of one ship to a cell of the other.
    #[inline]
    fn steps(self, other: Self) -> [u8; 2] {
        let across = self.left.saturating_sub(other.right) | other.left.saturating_sub(self.right);
        let down = self.top.saturating_sub(other.bottom) | other.top.saturating_sub(self.bottom);
        [across, down]
    }

    fn distance(self, other: Self) -> u8 {
        self.steps(other).iter().sum()
    }

    /// This is 1 for ships that meet at a side, and 2 for ships that meet at a corner.
    #[inline]
    fn squared_distance(self, other: Self) -> u16 {
        self.steps(other).iter().map(|&steps| u16::from(steps).pow(2)).sum()
    }
}

/// A way in which one ship may lie to another, with the words for it.
struct Relation {
    words: &'static str,
    holds: fn(Bounds, Bounds) -> bool,
}

const RELATIONS: [Relation; 5] = [
    Relation { words: "is parallel to", holds: |a, b| (a.top == a.bottom) == (b.top == b.bottom) },
    Relation { words: "touches", holds: |a, b| a.distance(b) == 1 },
    Relation { words: "is within three steps of", holds: |a, b| a.distance(b) <= 3 },
    Relation { words: "is left of", holds: |a, b| a.left + a.right < b.left + b.right },
    Relation { words: "is above", holds: |a, b| a.top + a.bottom < b.top + b.bottom },
];

/// The ships of one board at a time.
pub(super) struct FleetBounds {
    lengths: Vec<usize>,
    bounds: Vec<Bounds>,
}

impl FleetBounds {
    pub fn new(rules: &Rules) -> Self {
        let lengths: Vec<usize> = rules.ships().iter().map(|ship| ship.length).collect();
        Self { bounds: vec![Bounds::default(); lengths.len()], lengths }
    }

    #[inline]
    fn of(&mut self, board: &[Placement]) -> &[Bounds] {
        for ((ship, &placement), &length) in self.bounds.iter_mut().zip(board).zip(&self.lengths) {
            *ship = Bounds::new(placement, length);
        }
        &self.bounds
    }

    /// Counts the boards on which some two ships are in contact.
    pub fn contacts(&mut self, boards: &Batch) -> Contacts {
        let mut contacts = Contacts::default();
        for board in boards.iter() {
            let bounds = self.of(board);
            // Taking the least distance needs no branch for each pair, so little is mispredicted.
            let pairs = bounds.iter().enumerate();
            let gaps =
                pairs.flat_map(|(at, a)| bounds[..at].iter().map(|&b| a.squared_distance(b)));
            let least = gaps.min().unwrap_or(u16::MAX);
            contacts.at_sides += u64::from(least == 1);
            contacts.anywhere += u64::from(least <= 2);
        }
        contacts
    }
}

/// The numbers of boards on which some two ships are in contact.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    pub at_sides: u64,
    /// At a side or at a corner.
    pub anywhere: u64,
}

/// Each pair of ships in a fleet, by their indices.
fn pairs(ships: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..ships).flat_map(move |first| (first + 1..ships).map(move |second| (first, second)))
}

/// For each pair of ships, the share of the boards with each relation.
fn shares(rules: &Rules, boards: &Batch) -> Vec<[f64; RELATIONS.len()]> {
    let ships = rules.ships().len();
    let mut counts = vec![[0u32; RELATIONS.len()]; pairs(ships).count()];
    let mut bounds = FleetBounds::new(rules);
    for board in boards.iter() {
        let bounds = bounds.of(board);
        for ((first, second), counts) in pairs(ships).zip(&mut counts) {
            for (count, relation) in counts.iter_mut().zip(&RELATIONS) {
                *count += u32::from((relation.holds)(bounds[first], bounds[second]));
            }
        }
    }
    counts.iter().map(|counts| counts.map(|count| f64::from(count) / boards.len() as f64)).collect()
}

/// The most boards of a fleet whose pairs are worth the time to compare.
pub(super) fn most_compared(rules: &Rules) -> u64 {
    const MOST_BOARDS: u64 = 200_000;
    const MOST_PAIRS: u64 = 20_000_000;
    MOST_BOARDS.min(MOST_PAIRS / pairs(rules.ships().len()).count().max(1) as u64)
}

/// Holds some boards of a dataset against uniform ones. Both have their interchangeable ships in
/// reading order.
pub(super) fn compare(rules: &Rules, seen: &Batch, uniform: &Batch, evidence: &mut Evidence) {
    let comparison = Comparison { boards: seen.len() as f64, sampled: Some(uniform.len() as f64) };
    let labels = rules.fleet().labels();
    let both = shares(rules, seen).into_iter().zip(shares(rules, uniform));
    for ((first, second), (ours, theirs)) in pairs(labels.len()).zip(both) {
        for (at, Relation { words, .. }) in RELATIONS.iter().enumerate() {
            let name = || format!("{:?} {words} {:?}", labels[first], labels[second]);
            evidence.compare(comparison, ours[at], theirs[at], name);
        }
    }
}
