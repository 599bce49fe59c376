//! How often each ship lies in each placement, over a set of boards.

use crate::{Kind, Placement, Rules};

/// The number of boards that a tally under a prior is scaled to.
pub(super) const WHOLE: u128 = 10u128.pow(18);

/// Under a prior, occupancy is rounded to a multiple of this. The digits below it are the noise of
/// floating point, which would keep a certain cell from 1 and break ties between equal cells.
const GRAIN: u128 = 10u128.pow(6);

/// Counts over a set of boards: all those of a game, or those of a dataset.
///
/// The tally of a game under a [`Prior`](crate::Prior) has the counts to expect among 10^18 boards
/// that are drawn by that prior.
///
/// ```
/// use fleetgen_core::{Rules, Sampler, Seed, Tally};
///
/// let rules = Rules::classic();
/// let mut tally = Tally::new(&rules);
/// for board in Sampler::uniform(&rules)?.boards(Seed(7)).take(100) {
///     tally.record(board.placements());
/// }
/// assert_eq!(tally.boards(), 100);
/// assert_eq!(tally.occupancy().iter().sum::<u128>(), 100 * (5 + 4 + 3 + 3 + 2));
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    rules: Rules,
    pub(super) boards: u128,
    /// If the counts are scaled to [`WHOLE`], the number of boards that they are over.
    weighted_boards: Option<u128>,
    /// For each kind, a count for each placement code.
    counts: Vec<Vec<u128>>,
}

impl Tally {
    /// A tally of no boards.
    pub fn new(rules: &Rules) -> Self {
        let codes = Placement::CODES / crate::Size::MAX_SIDE * rules.size().height();
        let counts = vec![vec![0; codes]; rules.fleet().kinds().len()];
        Self { rules: rules.clone(), boards: 0, weighted_boards: None, counts }
    }

    /// Counts a legal board.
    #[inline]
    pub fn record(&mut self, board: &[Placement]) {
        self.boards += 1;
        for (kind, counts) in self.rules.fleet().kinds().iter().zip(&mut self.counts) {
            for &ship_index in &kind.members {
                counts[board[ship_index].code()] += 1;
            }
        }
    }

    /// The tally of the same boards under rules in which several kinds of ship are merged into one.
    ///
    /// # Panics
    /// Unless those rules have the same size, and the same lengths in the same order.
    pub fn merged(&self, rules: &Rules) -> Self {
        let Self { boards, weighted_boards, .. } = *self;
        let mut merged = Self { boards, weighted_boards, ..Self::new(rules) };
        for (index, kind) in self.rules.fleet().kinds().iter().enumerate() {
            let is_target = |other: &Kind| other.members.contains(&kind.members[0]);
            let target =
                rules.fleet().kinds().iter().position(is_target).expect("each ship has a kind");
            self.placements(index)
                .for_each(|(placement, boards)| merged.add(target, placement, boards));
        }
        merged
    }

    /// Adds to one count. The addition wraps, so that a negated number subtracts.
    pub(super) fn add(&mut self, kind: usize, placement: Placement, boards: u128) {
        let count = &mut self.counts[kind][placement.code()];
        *count = count.wrapping_add(boards);
    }

    /// Replaces with 0 the counts that rounding has left just below it.
    pub(super) fn without_negatives(mut self) -> Self {
        for count in self.counts.iter_mut().flatten() {
            *count = count.cast_signed().max(0).cast_unsigned();
        }
        self
    }

    /// These exact counts, replaced by the shares of a tally of the same boards under a prior. The
    /// exact counts say which placements are impossible, where floating point may leave a trace.
    pub(super) fn reweighted(mut self, weighted: &Self) -> Self {
        let scale = WHOLE as f64 / weighted.boards as f64;
        for (count, &weight) in
            self.counts.iter_mut().flatten().zip(weighted.counts.iter().flatten())
        {
            if *count > 0 {
                *count = ((weight as f64 * scale) as u128).clamp(1, WHOLE);
            }
        }
        Self { boards: WHOLE, weighted_boards: Some(self.boards), ..self }
    }

    /// The number of boards before any scaling.
    pub(crate) fn distinct_boards(&self) -> u128 {
        self.weighted_boards.unwrap_or(self.boards)
    }

    /// The rules of the boards.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of boards.
    pub fn boards(&self) -> u128 {
        self.boards
    }

    /// Every placement for a kind of ship, with the number of boards that have one there.
    ///
    /// # Panics
    /// If `kind` is not an index into [`Fleet::kinds`](crate::Fleet::kinds).
    pub fn placements(&self, kind: usize) -> impl Iterator<Item = (Placement, u128)> {
        let length = self.rules.fleet().kinds()[kind].ship.length;
        self.rules.size().placements(length).map(move |at| (at, self.counts[kind][at.code()]))
    }

    /// For each cell in reading order, the number of boards with a ship on it.
    pub fn occupancy(&self) -> Vec<u128> {
        self.occupancy_of_kinds(0..self.counts.len())
    }

    /// For each cell in reading order, the number of boards with a ship of one kind on it.
    ///
    /// # Panics
    /// As [`Tally::placements`].
    pub fn occupancy_of(&self, kind: usize) -> Vec<u128> {
        self.occupancy_of_kinds(kind..kind + 1)
    }

    fn occupancy_of_kinds(&self, kinds: std::ops::Range<usize>) -> Vec<u128> {
        let size = self.rules.size();
        let mut cells = vec![0; size.area()];
        for kind in kinds {
            let length = self.rules.fleet().kinds()[kind].ship.length;
            for (placement, boards) in self.placements(kind).filter(|&(_, boards)| boards > 0) {
                placement.cells(length).for_each(|cell| cells[size.index(cell)] += boards);
            }
        }
        if self.weighted_boards.is_some() {
            for boards in cells.iter_mut().filter(|boards| **boards > 0) {
                *boards = ((*boards + GRAIN / 2) / GRAIN * GRAIN).clamp(1, WHOLE);
            }
        }
        cells
    }

    /// For each cell in reading order, the share of the boards with a ship on it.
    pub fn shares(&self) -> Vec<f64> {
        self.occupancy()
            .into_iter()
            .map(|boards| boards as f64 / self.boards.max(1) as f64)
            .collect()
    }
}
