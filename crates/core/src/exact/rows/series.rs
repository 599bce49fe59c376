//! Arithmetic on the subsets of some ships.
//!
//! A *series* has a number for each subset, at the index whose bits are its ships. The product of
//! two series shares each subset between them in every way. So if two parts of a board cannot
//! conflict, the series that counts their layouts together is the product of their own.
//!
//! The logarithm of such a series is its *cumulants*, which are integers too, and which add where
//! the series multiply. Nothing here divides, so wrapping arithmetic is exact for any result that
//! fits the word.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// An integer that wraps.
pub(super) trait WrappingInt:
    Copy
    + Default
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + AddAssign
    + SubAssign
{
    fn of(number: usize) -> Self;

    fn widened(self) -> u128;
}

impl WrappingInt for Wrapping<u64> {
    fn of(number: usize) -> Self {
        Self(number as u64)
    }

    fn widened(self) -> u128 {
        self.0.into()
    }
}

impl WrappingInt for Wrapping<u128> {
    fn of(number: usize) -> Self {
        Self(number as u128)
    }

    fn widened(self) -> u128 {
        self.0
    }
}

/// A number for each of the `N` subsets of some ships.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SubsetSeries<T, const N: usize>(pub [T; N]);

/// Each subset of a set, from the whole down to the empty one.
#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| (subset > 0).then(|| (subset - 1) & set))
}

impl<T: WrappingInt, const N: usize> SubsetSeries<T, N> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self([T::default(); N])
    }

    /// The number for all the ships.
    #[inline(always)]
    pub fn whole(&self) -> T {
        self.0[N - 1]
    }

    /// The cumulants of the ways to lay ships of these lengths in a run of cells.
    pub fn of_run(lengths: &[usize], cells: usize) -> Self {
        // Count the orders of the ships and the water cells, of which only the ships are distinct.
        let ways = |set: usize| {
            let ships = (0..lengths.len()).filter(|ship| set >> ship & 1 == 1);
            let water = cells.checked_sub(ships.clone().map(|ship| lengths[ship]).sum())?;
            Some((1..=ships.count()).fold(T::of(1), |ways, ship| ways * T::of(water + ship)))
        };
        let counts = Self(std::array::from_fn(|set| ways(set).unwrap_or_default()));
        let mut cumulants = Self::zero();
        for set in 1..N {
            // This set's own cumulant is still zero, so the sum is of all its other terms.
            cumulants.0[set] = counts.0[set] - cumulants.split(&counts, set);
        }
        cumulants
    }

    /// The sum over the parts of a set that have its last ship, of the cumulant of that part times
    /// the count of the rest. That is the count of the set.
    #[inline(always)]
    fn split(&self, counts: &Self, set: usize) -> T {
        let last = 1 << set.ilog2();
        let others = set - last;
        subsets(others)
            .fold(T::default(), |sum, part| sum + self.0[last + part] * counts.0[others - part])
    }

    /// The counts that have these cumulants.
    #[inline(always)]
    pub fn exp(&self) -> Self {
        let one = T::of(1);
        let mut counts = Self::zero();
        // Two and three ships take nearly all the time, so they are written out.
        match self.0[..] {
            [_, a, b, ab] => counts.0.copy_from_slice(&[one, a, b, a * b + ab]),
            [_, a, b, ab, c, ac, bc, abc] => {
                let first_two = a * b + ab;
                let all = c * first_two + ac * b + bc * a + abc;
                counts.0.copy_from_slice(&[one, a, b, first_two, c, a * c + ac, b * c + bc, all]);
            }
            _ => {
                counts.0[0] = one;
                for set in 1..N {
                    counts.0[set] = self.split(&counts, set);
                }
            }
        }
        counts
    }

    /// One number of the product of two series.
    #[inline(always)]
    pub fn product_at(&self, other: &Self, set: usize) -> T {
        subsets(set).fold(T::default(), |sum, part| sum + self.0[part] * other.0[set - part])
    }
}

impl<T: WrappingInt, const N: usize> AddAssign for SubsetSeries<T, N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl<T: WrappingInt, const N: usize> SubAssign for SubsetSeries<T, N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours -= theirs);
    }
}

impl<T: WrappingInt, const N: usize> Add for SubsetSeries<T, N> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<T: WrappingInt, const N: usize> Sub for SubsetSeries<T, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        self -= other;
        self
    }
}
