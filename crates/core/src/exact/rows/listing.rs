//! The boards on which given ships run down and the others across.
//!
//! The ships that run down are listed. Each of their cells cuts a run in two, which changes the
//! cumulants of the board by a difference of table entries. The counts of each such board are added
//! to the *sum* of every run that it has, and the placements of the ships that run across are
//! read off those sums at the end. Both directions go by prefix sums down the columns, so a pair
//! of listed ships takes constant time.

use std::ops::Range;

use fearless_simd::Simd;

use super::runs::{Cumulants, RunTable};
use super::series::{Amount, SubsetSeries};
use super::water::{FreeRun, Water};
use crate::bitboard::ones;
use crate::{Interrupted, Progress, cpu, vectorized};

/// Where the ships of some boards lie. Twins are told apart.
pub(super) struct StartCounts<T> {
    pub boards: T,
    /// For each ship that runs down, the boards on which it starts at each cell.
    pub down: Vec<Vec<T>>,
    /// The same for each ship that runs across.
    pub across: Vec<Vec<T>>,
}

/// Counts the boards whose ships have these lengths. `N` is the number of subsets of `across`.
pub(super) fn layouts<T: Amount, const N: usize>(
    water: &Water,
    down: &[usize],
    across: &[usize],
    progress: &Progress,
) -> Result<StartCounts<T>, Interrupted> {
    let mut listing = Listing::<T, N> {
        cumulants: Cumulants::new(water, across),
        sums: RunTable::new(water),
        listed_weight: 1.0,
        water: water.clone(),
        progress,
    };
    let mut starts = vec![vec![T::default(); water.area()]; down.len()];
    let boards = listing.list(down, &mut starts)?;
    Ok(StartCounts { boards, down: starts, across: listing.across_starts(across) })
}

struct Listing<'a, T, const N: usize> {
    cumulants: Cumulants<T, N>,
    /// For each run, the sum of the counts of the listed boards that have that run.
    sums: RunTable<T, N>,
    /// The product of the weights of the ships listed so far.
    listed_weight: f64,
    /// The cells that the ships listed so far have left.
    water: Water,
    progress: &'a Progress,
}

/// A placement of a ship that runs down, in some column.
struct Upright<T, const N: usize> {
    top: usize,
    weight: f64,
    /// What it adds to the cumulants of the board, by itself.
    change: SubsetSeries<T, N>,
    /// The sum of the counts of the listed boards that have it.
    counts: SubsetSeries<T, N>,
}

/// The placements of one ship that runs down.
struct Uprights<T, const N: usize> {
    length: usize,
    all: Vec<Upright<T, N>>,
    /// The part of those that lies in each column.
    columns: Vec<Range<usize>>,
}

/// The run of each cell, column by column. That of a cell which is not free is empty.
struct RunsOfCells {
    height: usize,
    runs: Vec<FreeRun>,
}

impl RunsOfCells {
    fn new(water: &Water) -> Self {
        let height = water.rows.len();
        let mut runs = vec![FreeRun::default(); water.area()];
        for y in 0..height {
            for run in water.runs(y) {
                (run.start..run.end).for_each(|x| runs[x * height + y] = run);
            }
        }
        Self { height, runs }
    }

    #[inline(always)]
    fn column(&self, x: usize) -> &[FreeRun] {
        &self.runs[x * self.height..][..self.height]
    }
}

/// What two ships in different columns do to the rows that they share.
struct Crossing<T, const N: usize> {
    /// For each row, what the rows above would add to the cumulants if both ships were in them,
    /// beyond what each adds alone.
    changes: Vec<SubsetSeries<T, N>>,
    /// For each row, how the counts of the boards with both ships in it differ from the row above.
    steps: Vec<SubsetSeries<T, N>>,
}

impl<T: Amount, const N: usize> Listing<'_, T, N> {
    /// Lists some ships, adds to the boards on which each starts at each cell, and returns the
    /// number of boards. All but the last two are taken out of the water one placement at a time.
    fn list(&mut self, down: &[usize], starts: &mut [Vec<T>]) -> Result<T, Interrupted> {
        let ([length, _, _, ..], [own_starts, later_starts @ ..]) = (down, &mut *starts) else {
            return vectorized!(simd => self.list_last(simd, down, starts));
        };
        let mut all = T::default();
        let earlier_weight = self.listed_weight;
        for (y, tops) in self.water.tops(*length).collect::<Vec<_>>().into_iter().enumerate() {
            for x in ones(tops) {
                (y..y + length).for_each(|y| self.water.toggle(x, y));
                self.listed_weight = earlier_weight * self.water.weight_down(x, y, *length);
                let boards = self.list(&down[1..], later_starts)?;
                (y..y + length).for_each(|y| self.water.toggle(x, y));
                own_starts[y * self.water.width + x] += boards;
                all += boards;
            }
        }
        Ok(all)
    }

    /// Lists up to two ships.
    #[inline(always)]
    fn list_last(
        &mut self,
        simd: impl Simd,
        down: &[usize],
        starts: &mut [Vec<T>],
    ) -> Result<T, Interrupted> {
        let runs = RunsOfCells::new(&self.water);
        let mut uncut = SubsetSeries::zero();
        for y in 0..runs.height {
            self.water.runs(y).for_each(|run| uncut += self.cumulants.of(y, run.start, run.end));
        }
        let mut ships = Vec::new();
        for &length in down {
            ships.push(self.uprights(length, &runs));
        }
        match &mut ships[..] {
            [only] => {
                for ship in &mut only.all {
                    ship.counts = (uncut + ship.change).exp().weighted(ship.weight);
                }
            }
            [first, second] => {
                for ship in &mut first.all {
                    ship.change += uncut;
                    ship.weight *= self.listed_weight;
                }
                self.list_pairs(simd, first, second, &runs)?;
            }
            _ => {}
        }
        let all = match ships.first() {
            Some(first) => {
                first.all.iter().fold(SubsetSeries::zero(), |sum, ship| sum + ship.counts)
            }
            None => uncut.exp(),
        };
        for y in 0..runs.height {
            self.water.runs(y).for_each(|run| *self.sums.at(y, run.start, run.end) += all);
        }
        for (ship, starts) in ships.iter().zip(starts) {
            self.sum_cuts(ship, &runs, starts);
        }
        Ok(all.whole())
    }

    #[inline(always)]
    fn uprights(&self, length: usize, runs: &RunsOfCells) -> Uprights<T, N> {
        let cumulants = &self.cumulants;
        let tops: Vec<u64> = self.water.tops(length).collect();
        let mut ship =
            Uprights { length, all: Vec::with_capacity(self.water.area()), columns: Vec::new() };
        let mut above = vec![SubsetSeries::zero(); runs.height + 1];
        for x in 0..self.water.width {
            for (y, run) in runs.column(x).iter().enumerate() {
                above[y + 1] = above[y];
                if run.len() > 0 {
                    above[y + 1] += cumulants.of_cut(y, *run, x..x + 1);
                }
            }
            let first = ship.all.len();
            for top in (0..tops.len()).filter(|&top| tops[top] >> x & 1 == 1) {
                ship.all.push(Upright {
                    top,
                    weight: if T::IS_WEIGHT { self.water.weight_down(x, top, length) } else { 1.0 },
                    change: above[top + length] - above[top],
                    counts: SubsetSeries::zero(),
                });
            }
            ship.columns.push(first..ship.all.len());
        }
        ship
    }

    /// Moves the counts of the boards with a ship from each run that it cuts to the two pieces.
    #[inline(always)]
    fn sum_cuts(&mut self, ship: &Uprights<T, N>, runs: &RunsOfCells, starts: &mut [T]) {
        let mut steps = vec![SubsetSeries::zero(); runs.height + 1];
        for (x, column) in ship.columns.iter().enumerate() {
            steps.fill(SubsetSeries::zero());
            for upright in &ship.all[column.clone()] {
                starts[upright.top * self.water.width + x] += upright.counts.whole();
                steps[upright.top] += upright.counts;
                steps[upright.top + ship.length] -= upright.counts;
            }
            let mut counts = SubsetSeries::zero();
            for (y, run) in runs.column(x).iter().enumerate() {
                counts += steps[y];
                if run.len() > 0 {
                    *self.sums.at(y, run.start, x) += counts;
                    *self.sums.at(y, x + 1, run.end) += counts;
                    *self.sums.at(y, run.start, run.end) -= counts;
                }
            }
        }
    }

    /// Visits every pair of placements. The changes of `first` include the board's own cumulants.
    #[inline(always)]
    fn list_pairs(
        &mut self,
        simd: impl Simd,
        first: &mut Uprights<T, N>,
        second: &mut Uprights<T, N>,
        runs: &RunsOfCells,
    ) -> Result<(), Interrupted> {
        let zeros = vec![SubsetSeries::zero(); runs.height + 1];
        let mut crossing = Crossing { changes: zeros.clone(), steps: zeros };
        for left in 0..self.water.width {
            self.progress.check()?;
            pairs_in_one_column(first, second, left);
            for right in left + 1..self.water.width {
                let cumulants = &self.cumulants;
                for (y, run) in runs.column(left).iter().enumerate() {
                    crossing.changes[y + 1] = crossing.changes[y];
                    if right < run.end {
                        crossing.changes[y + 1] += cumulants.of(y, left + 1, right)
                            + cumulants.of(y, run.start, run.end)
                            - cumulants.of(y, run.start, right)
                            - cumulants.of(y, left + 1, run.end);
                    }
                }
                crossing.steps.fill(SubsetSeries::zero());
                crossing.pairs(simd, first, left, second, right);
                crossing.pairs(simd, first, right, second, left);
                let mut counts = SubsetSeries::zero();
                for (y, run) in runs.column(left).iter().enumerate() {
                    counts += crossing.steps[y];
                    if right < run.end {
                        *self.sums.at(y, left + 1, right) += counts;
                        *self.sums.at(y, run.start, run.end) += counts;
                        *self.sums.at(y, run.start, right) -= counts;
                        *self.sums.at(y, left + 1, run.end) -= counts;
                    }
                }
            }
        }
        Ok(())
    }

    /// For each ship that runs across, the boards on which it starts at each cell.
    fn across_starts(&mut self, across: &[usize]) -> Vec<Vec<T>> {
        let mut all_starts: Vec<Vec<T>> = Vec::new();
        for (ship, &length) in across.iter().enumerate() {
            let starts = match across[..ship].iter().position(|&earlier| earlier == length) {
                Some(alike) => all_starts[alike].clone(),
                None => cpu::tuned(
                    #[inline(always)]
                    || self.starts_of(ship, length),
                ),
            };
            all_starts.push(starts);
        }
        all_starts
    }

    /// The boards on which one ship that runs across starts at each cell. Those are the layouts of
    /// the other ships, once it has cut its run in two. Each subset of the others takes its number
    /// from the run's sum, and leaves the rest to the cut.
    #[inline(always)]
    fn starts_of(&mut self, ship: usize, length: usize) -> Vec<T> {
        let width = self.water.width;
        let others = N - 1 - (1 << ship);
        let mut by_subset = vec![SubsetSeries::<T, N>::zero(); self.water.area()];
        let mut cuts = Vec::new();
        for cells in length..=width {
            cuts.clear();
            for (y, row) in by_subset.chunks_exact_mut(width).enumerate() {
                for start in 0..=width - cells {
                    let run = FreeRun { start, end: start + cells };
                    let sum = self.sums.at(y, run.start, run.end);
                    // The number for no ships counts the listed boards that have the run.
                    if sum.0[0] == T::default() {
                        continue;
                    }
                    // Without weights, all the runs of one length have the same cuts.
                    if T::IS_WEIGHT || cuts.is_empty() {
                        cuts.clear();
                        for x in run.start..=run.end - length {
                            let cut = self.cumulants.of_cut(y, run, x..x + length);
                            cuts.push(cut.counts_of_rest(others));
                        }
                    }
                    for (boards, &cut) in row[start..].iter_mut().zip(&cuts) {
                        *boards += *sum * cut;
                    }
                }
            }
        }
        let mut starts: Vec<T> = by_subset.iter().map(SubsetSeries::total).collect();
        for (boards, weights) in starts.iter_mut().zip(self.water.weights.windows(length)) {
            *boards = boards.weighted(weights.iter().product());
        }
        starts
    }
}

/// Two ships in one column share no row.
#[inline(always)]
fn pairs_in_one_column<T: Amount, const N: usize>(
    first: &mut Uprights<T, N>,
    second: &mut Uprights<T, N>,
    x: usize,
) {
    for one in &mut first.all[first.columns[x].clone()] {
        for other in &mut second.all[second.columns[x].clone()] {
            if one.top + first.length <= other.top || other.top + second.length <= one.top {
                let counts = (one.change + other.change).exp().weighted(one.weight * other.weight);
                one.counts += counts;
                other.counts += counts;
            }
        }
    }
}

impl<T: Amount, const N: usize> Crossing<T, N> {
    #[inline(always)]
    fn pairs(
        &mut self,
        simd: impl Simd,
        first: &mut Uprights<T, N>,
        first_x: usize,
        second: &mut Uprights<T, N>,
        second_x: usize,
    ) {
        for one in &mut first.all[first.columns[first_x].clone()] {
            let mut own_counts = SubsetSeries::zero();
            for other in &mut second.all[second.columns[second_x].clone()] {
                let shared =
                    one.top.max(other.top)..(one.top + first.length).min(other.top + second.length);
                let mut cumulants = one.change;
                if !shared.is_empty() {
                    cumulants += self.changes[shared.end] - self.changes[shared.start];
                }
                let counts = cumulants.exp_of_sum(simd, &other.change);
                let counts = counts.weighted(one.weight * other.weight);
                own_counts += counts;
                other.counts += counts;
                if !shared.is_empty() {
                    self.steps[shared.start] += counts;
                    self.steps[shared.end] -= counts;
                }
            }
            one.counts += own_counts;
        }
    }
}
