//! Sets of cells: one `u128` up to 128 cells, and a word a row up to 64x64.
//!
//! A ship has two masks. Its *body* is the cells that it lies on, and its *zone* is the cells
//! that no other ship may use. Two ships conflict when the body of one meets the zone of the
//! other.
//!
//! ```
//! use fleetgen_core::bitboard::Patch;
//! use fleetgen_core::{Cell, Direction, Placement, Size, Spacing};
//!
//! // . z z .
//! // z # # z     the zone of a ship of 2 when only corners may touch
//! // . z z .
//! let size = Size::new(4, 3)?;
//! let ship = Placement::new(Cell { x: 1, y: 1 }, Direction::Horizontal);
//! let zone = Patch::zone(size, ship, 2, Spacing::Corners);
//! assert!(zone.cells().map(|cell| size.index(cell)).eq([1, 2, 4, 5, 6, 7, 9, 10]));
//! # Ok::<(), fleetgen_core::RulesError>(())
//! ```

use std::ops::BitAnd;

pub use crate::bits::Bits;
use crate::{Cell, Direction, Placement, Size, Spacing};

/// The indices of the set bits of a word, lowest first.
///
/// ```
/// assert!(fleetgen_core::bitboard::ones(0b10110).eq([1, 2, 4]));
/// ```
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word whose lowest `count` bits are set, for `count` from 1 to 64.
#[inline]
fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The body or the zone of one ship: a band of equal rows, with a row above and a row below.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The columns of the rows from `top` to `bottom`, which are those of the ship.
    band: u64,
    /// The columns of the rows `above` and `below`, where those are outside the band.
    rim: u64,
    top: u8,
    bottom: u8,
    above: u8,
    below: u8,
}

impl Patch {
    /// The cells that a ship lies on. The ship must be on the board.
    #[inline]
    pub fn body(placement: Placement, length: usize) -> Self {
        let (across, down) = placement.extent(length);
        let top = placement.y() as u8;
        let bottom = (placement.y() + down - 1) as u8;
        let band = low_bits(across) << placement.x();
        Self { band, rim: 0, top, bottom, above: top, below: bottom }
    }

    /// The cells that a ship denies to the others, including its own.
    #[inline]
    pub fn zone(size: Size, placement: Placement, length: usize, spacing: Spacing) -> Self {
        let body = Self::body(placement, length);
        let band = (body.band | body.band << 1 | body.band >> 1) & low_bits(size.width());
        let rim = match spacing {
            Spacing::Touch => return body,
            Spacing::Corners => body.band,
            Spacing::Apart => band,
        };
        // At an edge the rim falls on the band, where it changes nothing.
        let below = (body.bottom + 1).min(size.height() as u8 - 1);
        Self { band, rim, above: body.top.saturating_sub(1), below, ..body }
    }

    /// Each row that the patch touches, with its cells there.
    #[inline]
    fn rows(self) -> impl Iterator<Item = (usize, u64)> {
        (usize::from(self.above)..usize::from(self.below) + 1).map(move |y| {
            let inside = (self.top..=self.bottom).contains(&(y as u8));
            (y, if inside { self.band } else { self.rim })
        })
    }

    /// The cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(|(y, row)| ones(row).map(move |x| Cell { x: x as u8, y: y as u8 }))
    }
}

/// A set of cells that can be tested against ships.
pub(crate) trait Bitboard: Copy {
    /// A [`Patch`] prepared for this kind of set.
    type Mask: Copy + Send + Sync;

    /// The set of no cells.
    const EMPTY: Self;

    /// The area of the largest board that the set can describe.
    const MAX_AREA: usize;

    /// Prepares a patch.
    fn mask(size: Size, patch: Patch) -> Self::Mask;

    /// Whether any cell of the mask is in the set.
    fn meets(&self, mask: &Self::Mask) -> bool;

    /// Adds the cells of the mask.
    fn add(&mut self, mask: &Self::Mask);
}

/// A set of cells on a board of at most 128 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Narrow(u128);

impl Bitboard for Narrow {
    type Mask = Self;
    const EMPTY: Self = Self(0);
    const MAX_AREA: usize = 128;

    fn mask(size: Size, patch: Patch) -> Self {
        Self(patch.rows().fold(0, |set, (y, row)| set | u128::from(row) << (y * size.width())))
    }

    #[inline(always)]
    fn meets(&self, mask: &Self) -> bool {
        self.0 & mask.0 != 0
    }

    #[inline(always)]
    fn add(&mut self, mask: &Self) {
        self.0 |= mask.0;
    }
}

/// A set of cells on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide([u64; Size::MAX_SIDE]);

impl Wide {
    /// Whether the cell is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.y)] >> cell.x & 1 == 1
    }

    /// Adds a cell.
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.y)] |= 1 << cell.x;
    }

    /// The number of cells.
    pub fn len(&self, size: Size) -> usize {
        self.0[..size.height()].iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cell that has `skipped` cells before it in reading order.
    pub fn nth(&self, mut skipped: usize) -> Option<Cell> {
        for (y, &row) in self.0.iter().enumerate() {
            match skipped.checked_sub(row.count_ones() as usize) {
                Some(rest) => skipped = rest,
                None => return ones(row).nth(skipped).map(|x| Cell { x: x as u8, y: y as u8 }),
            }
        }
        None
    }

    /// The first cells of the ships of one length and direction that avoid this set.
    pub fn openings(&self, size: Size, length: usize, direction: Direction) -> Self {
        let mut open = Self::EMPTY;
        let (across, down) = Placement::new(Cell { x: 0, y: 0 }, direction).extent(length);
        if across > size.width() || (length == 1 && direction == Direction::Vertical) {
            return open;
        }
        for (starts, rows) in open.0.iter_mut().zip(self.0[..size.height()].windows(down)) {
            let taken = rows.iter().fold(0, |all, row| all | row);
            let barred = (0..across).fold(0, |all, shift| all | taken >> shift);
            *starts = !barred & low_bits(size.width() - across + 1);
        }
        open
    }
}

impl Bitboard for Wide {
    type Mask = Patch;
    const EMPTY: Self = Self([0; Size::MAX_SIDE]);
    const MAX_AREA: usize = Size::MAX_SIDE * Size::MAX_SIDE;

    #[inline]
    fn mask(_: Size, patch: Patch) -> Patch {
        patch
    }

    #[inline]
    fn meets(&self, mask: &Patch) -> bool {
        mask.rows().fold(0, |met, (y, row)| met | self.0[y] & row) != 0
    }

    #[inline]
    fn add(&mut self, mask: &Patch) {
        for (y, row) in mask.rows() {
            self.0[y] |= row;
        }
    }
}

impl BitAnd for Wide {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}
