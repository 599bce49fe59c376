//! Tables with a series for each run of each row.

use std::ops::Range;

use super::series::{Amount, SubsetSeries};
use super::water::{FreeRun, Water};

/// A series for each row, each start and each end.
pub(super) struct RunTable<T, const N: usize> {
    width: usize,
    all: Vec<SubsetSeries<T, N>>,
}

impl<T: Amount, const N: usize> RunTable<T, N> {
    pub fn new(water: &Water) -> Self {
        let entries = water.rows.len() * (water.width + 1).pow(2);
        Self { width: water.width, all: vec![SubsetSeries::zero(); entries] }
    }

    #[inline(always)]
    fn index(&self, y: usize, start: usize, end: usize) -> usize {
        (y * (self.width + 1) + start) * (self.width + 1) + end
    }

    #[inline(always)]
    pub fn at(&mut self, y: usize, start: usize, end: usize) -> &mut SubsetSeries<T, N> {
        let index = self.index(y, start, end);
        &mut self.all[index]
    }
}

/// The cumulants of the ways to lay some ships in any run of free cells. Without weights they
/// depend on the length of the run alone, so the table has only the runs from its first cell.
pub(super) struct Cumulants<T, const N: usize>(RunTable<T, N>);

impl<T: Amount, const N: usize> Cumulants<T, N> {
    pub fn new(water: &Water, lengths: &[usize]) -> Self {
        let width = water.width;
        if !T::IS_WEIGHT {
            let all = (0..=width).map(|cells| SubsetSeries::of_run(lengths, cells)).collect();
            return Self(RunTable { width, all });
        }
        let mut table = RunTable::new(water);
        let shortest = lengths.iter().copied().fold(width + 1, usize::min);
        // For each ship, its weight if it starts at each cell.
        let of_length =
            |&length: &usize| water.weights.windows(length).map(|cells| cells.iter().product());
        let weights: Vec<Vec<f64>> =
            lengths.iter().map(|length| of_length(length).collect()).collect();
        for y in 0..water.rows.len() {
            for run in water.runs(y) {
                // A run that is shorter than every ship has cumulants of zero.
                for start in run.start..(run.end + 1).saturating_sub(shortest) {
                    let entries = table.index(y, start, start)..=table.index(y, start, run.end);
                    let entries = &mut table.all[entries];
                    let weight = |ship: usize, x: usize| weights[ship][y * width + start + x];
                    SubsetSeries::fill_with_layouts(lengths, weight, entries);
                    entries.iter_mut().for_each(|entry| *entry = entry.log());
                }
            }
        }
        Self(table)
    }

    #[inline(always)]
    pub fn of(&self, y: usize, start: usize, end: usize) -> SubsetSeries<T, N> {
        self.0.all[if T::IS_WEIGHT { self.0.index(y, start, end) } else { end - start }]
    }

    /// What taking some cells out of a run adds to the cumulants of the board.
    #[inline(always)]
    pub fn of_cut(&self, y: usize, run: FreeRun, cut: Range<usize>) -> SubsetSeries<T, N> {
        let pieces = self.of(y, run.start, cut.start) + self.of(y, cut.end, run.end);
        pieces - self.of(y, run.start, run.end)
    }
}
