//! Tables with a series for each run of each row.

use std::ops::Range;

use super::series::{Amount, SubsetSeries};
use super::water::{FreeRun, Water};

/// A series for each row, each end, and each start up to that end.
pub(super) struct RunTable<T, const N: usize> {
    runs_in_row: usize,
    all: Vec<SubsetSeries<T, N>>,
}

/// The runs of a row that end before a cell, with the empty ones.
#[inline(always)]
fn runs_before(end: usize) -> usize {
    end * (end + 1) / 2
}

impl<T: Amount, const N: usize> RunTable<T, N> {
    pub fn new(water: &Water) -> Self {
        let runs_in_row = runs_before(water.width + 1);
        Self { runs_in_row, all: vec![SubsetSeries::zero(); water.rows.len() * runs_in_row] }
    }

    #[inline(always)]
    fn index(&self, y: usize, start: usize, end: usize) -> usize {
        y * self.runs_in_row + runs_before(end) + start
    }

    #[inline(always)]
    pub fn at(&mut self, y: usize, start: usize, end: usize) -> &mut SubsetSeries<T, N> {
        let index = self.index(y, start, end);
        &mut self.all[index]
    }
}

/// The cumulants of the ways to lay some ships in any run of free cells. Without weights they
/// depend on the length of the run alone, so the table has only one series for each length.
pub(super) struct Cumulants<T, const N: usize>(RunTable<T, N>);

impl<T: Amount, const N: usize> Cumulants<T, N> {
    pub fn new(water: &Water, lengths: &[usize]) -> Self {
        let width = water.width;
        if !T::IS_WEIGHT {
            let all = (0..=width).map(|cells| SubsetSeries::of_run(lengths, cells)).collect();
            return Self(RunTable { runs_in_row: width + 1, all });
        }
        let mut table = RunTable::new(water);
        let mut counts = vec![SubsetSeries::zero(); width + 1];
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
                    let counts = &mut counts[..=run.end - start];
                    let weight = |ship: usize, x: usize| weights[ship][y * width + start + x];
                    SubsetSeries::fill_with_layouts(lengths, weight, counts);
                    for (cells, counts) in counts.iter().enumerate() {
                        *table.at(y, start, start + cells) = counts.log();
                    }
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
