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

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// A number of boards, as an integer that wraps, or their weight under a prior.
pub(super) trait Amount:
    Copy
    + Default
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + AddAssign
    + SubAssign
{
    const IS_WEIGHT: bool = false;

    fn of(number: usize) -> Self;

    /// The amount times a weight. A number of boards ignores the weight.
    #[inline(always)]
    fn weighted(self, _weight: f64) -> Self {
        self
    }

    fn widened(self) -> u128;
}

macro_rules! wrapping_amounts {
    ($($word:ty),*) => {$(
        impl Amount for Wrapping<$word> {
            fn of(number: usize) -> Self {
                Self(number as $word)
            }

            fn widened(self) -> u128 {
                self.0.into()
            }
        }
    )*};
}

wrapping_amounts!(u32, u64, u128);

impl Amount for f64 {
    const IS_WEIGHT: bool = true;

    fn of(number: usize) -> Self {
        number as f64
    }

    #[inline(always)]
    fn weighted(self, weight: f64) -> Self {
        self * weight
    }

    /// A weight is scaled to fit 64 bits before it is widened.
    fn widened(self) -> u128 {
        (self as u64).into()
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

/// The numbers of some subsets, from a series in a vector.
#[inline(always)]
fn shuffle<S: Simd>(series: u32x8<S>, sets: [usize; 8]) -> u32x8<S> {
    u32x8::from_fn(series.token(), |lane| series[sets[lane]])
}

impl<T: Amount, const N: usize> SubsetSeries<T, N> {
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
        Self(std::array::from_fn(|set| ways(set).unwrap_or_default())).log()
    }

    /// For each number of cells from the start of a run, the weight of the ways to lay ships of
    /// these lengths in those cells. `weight` takes a ship and its first cell in the run.
    #[inline(always)]
    pub fn fill_with_layouts(
        lengths: &[usize],
        weight: impl Fn(usize, usize) -> f64,
        counts: &mut [Self],
    ) {
        counts[0] = Self::zero();
        counts[0].0[0] = T::of(1);
        for end in 1..counts.len() {
            // The last cell is water, or it ends one of the ships.
            let mut layouts = counts[end - 1];
            for (ship, &length) in lengths[..N.ilog2() as usize].iter().enumerate() {
                let Some(start) = end.checked_sub(length) else { continue };
                let weight = weight(ship, start);
                let earlier = &counts[start];
                for others in 0..N {
                    if others >> ship & 1 == 0 {
                        layouts.0[others | 1 << ship] += earlier.0[others].weighted(weight);
                    }
                }
            }
            counts[end] = layouts;
        }
    }

    #[inline(always)]
    pub fn weighted(self, weight: f64) -> Self {
        Self(self.0.map(|amount| amount.weighted(weight)))
    }

    /// The cumulants of these counts.
    #[inline(always)]
    pub fn log(&self) -> Self {
        let mut cumulants = Self::zero();
        for set in 1..N {
            // This set's own cumulant is still zero, so the sum is of all its other terms.
            cumulants.0[set] = self.0[set] - cumulants.split(self, set);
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

    /// The counts whose cumulants are the sum of two series. Eight numbers of 32 bits take one
    /// vector, which the compiler keeps whole only if the sum is made in it too.
    #[inline(always)]
    pub fn exp_of_sum(&self, simd: impl Simd, other: &Self) -> Self {
        if N != 8 || size_of::<T>() != size_of::<u32>() {
            return (*self + *other).exp();
        }
        let cumulants = u32x8::from_fn(simd, |set| self.0[set].widened() as u32)
            + u32x8::from_fn(simd, |set| other.0[set].widened() as u32);
        // These are the products that `exp` has for three ships. The empty set supplies a zero to
        // the lanes that need fewer of them.
        let mut counts = cumulants + u32x8::from_slice(simd, &[1, 0, 0, 0, 0, 0, 0, 0]);
        counts += shuffle(cumulants, [0, 0, 0, 1, 0, 1, 2, 5])
            * shuffle(cumulants, [0, 0, 0, 2, 0, 4, 4, 2]);
        let last_two = shuffle(cumulants, [0, 0, 0, 0, 0, 0, 0, 6]) * shuffle(cumulants, [1; 8]);
        counts += last_two + shuffle(counts, [3; 8]) * shuffle(cumulants, [0, 0, 0, 0, 0, 0, 0, 4]);
        Self(std::array::from_fn(|set| T::of(counts[set] as usize)))
    }

    /// For each subset of a set, the count of the rest of that set, given these cumulants. The
    /// other numbers are zero.
    #[inline(always)]
    pub fn counts_of_rest(&self, set: usize) -> Self {
        let mut counts = Self::zero();
        counts.0[0] = T::of(1);
        for part in (1..N).filter(|part| part & !set == 0) {
            counts.0[part] = self.split(&counts, part);
        }
        // A part that is outside the set maps to another such part, whose count is zero.
        Self(std::array::from_fn(|part| counts.0[(part ^ set) % N]))
    }

    /// The sum of its numbers.
    #[inline(always)]
    pub fn total(&self) -> T {
        self.0.iter().fold(T::default(), |sum, &number| sum + number)
    }
}

/// Multiplies the numbers of each subset. This is not the product of the module's comment.
impl<T: Amount, const N: usize> Mul for SubsetSeries<T, N> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours = *ours * theirs);
        self
    }
}

impl<T: Amount, const N: usize> AddAssign for SubsetSeries<T, N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl<T: Amount, const N: usize> SubAssign for SubsetSeries<T, N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours -= theirs);
    }
}

impl<T: Amount, const N: usize> Add for SubsetSeries<T, N> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<T: Amount, const N: usize> Sub for SubsetSeries<T, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        self -= other;
        self
    }
}
