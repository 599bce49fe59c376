//! The ships' cells in a `cells` line that is exactly as we write it.
//!
//! Most of a line is water, which is a row of separators. One comparison of vectors skips up
//! to 16 of them, and a hash table then tells which name follows. So the work grows with the number
//! of ships' cells, and hardly with the size of the board.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};
use fleetgen_core::{Rules, vectorized};

use crate::{CellsLine, escaped};

const SEPARATOR_BYTES: usize = CellsLine::SEPARATOR.len();

/// The bytes that are compared at once.
const VECTOR_BYTES: usize = 64;

/// The bytes of a name's key. The name and its closing quote must fit.
const KEY_BYTES: usize = size_of::<u128>();

const TABLE_BITS: u32 = 8;

/// A cell that has a ship.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// Its index in reading order.
    pub cell: u16,
    /// The ship's number, from 1 in fleet order.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// A name with its closing quote, padded with zeros. An empty slot has 0, which no key is.
    key: u128,
    number: u8,
}

/// A perfect hash table of the ships' names.
#[derive(Clone, Debug)]
struct Names {
    multiplier: u64,
    slots: Box<[Slot; 1 << TABLE_BITS]>,
}

impl Names {
    /// `None` if a name is too long, or if there are too many to have a slot each.
    fn new(rules: &Rules) -> Option<Self> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        const TRIES: u32 = 64;
        let mut keys = Vec::new();
        for label in rules.fleet().labels() {
            let quoted = [&escaped(label)[..], b"\""].concat();
            let mut key = [0; KEY_BYTES];
            key.get_mut(..quoted.len())?.copy_from_slice(&quoted);
            keys.push(u128::from_le_bytes(key));
        }
        (1..=TRIES).find_map(|power| Self::with_multiplier(&keys, GOLDEN_RATIO.wrapping_pow(power)))
    }

    fn with_multiplier(keys: &[u128], multiplier: u64) -> Option<Self> {
        let mut names = Self { multiplier, slots: Box::new([Slot::default(); _]) };
        for (number, &key) in (1..).zip(keys) {
            let index = names.index(key);
            if names.slots[index].key != 0 {
                return None;
            }
            names.slots[index] = Slot { key, number };
        }
        Some(names)
    }

    #[inline(always)]
    fn index(&self, key: u128) -> usize {
        let folded = (key as u64).wrapping_add(((key >> 64) as u64).rotate_left(29));
        (folded.wrapping_mul(self.multiplier) >> (u64::BITS - TABLE_BITS)) as usize
    }

    /// The number of the ship whose name starts a text, and the length of that name.
    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(u8, usize)> {
        let bytes: &[u8; KEY_BYTES] = text.first_chunk()?;
        let quotes = u8x16::load_array_ref(simd, bytes).simd_eq(b'"').to_bitmask();
        let length = quotes.trailing_zeros() as usize;
        let spare_bytes = KEY_BYTES.checked_sub(length + 1)?;
        let key = u128::from_le_bytes(*bytes) & u128::MAX >> (8 * spare_bytes);
        let slot = self.slots[self.index(key)];
        (slot.key == key).then_some((slot.number, length))
    }
}

/// Finds the cells that have a ship, in lines of one set of rules.
#[derive(Clone, Debug)]
pub(super) struct MarkFinder {
    names: Names,
    area: usize,
    /// The text between the brackets, with a separator after the last cell too, and then padding.
    text: Vec<u8>,
    marks: Vec<Mark>,
}

impl MarkFinder {
    /// `None` for rules whose names do not suit the table.
    pub fn new(rules: &Rules) -> Option<Self> {
        let marks = rules.ships().iter().map(|ship| ship.length).sum();
        Some(Self {
            names: Names::new(rules)?,
            area: rules.size().area(),
            text: Vec::new(),
            marks: vec![Mark::default(); marks],
        })
    }

    /// The marks of a line without its line end, in reading order. It is `None` unless the line has
    /// our spacing, known names, and the right numbers of cells and of marks.
    pub fn find(&mut self, line: &[u8]) -> Option<&[Mark]> {
        let inside = line.strip_prefix(CellsLine::OPEN)?.strip_suffix(b"\"]")?;
        self.text.clear();
        self.text.extend_from_slice(inside);
        self.text.extend_from_slice(CellsLine::SEPARATOR);
        self.text.extend_from_slice(&[0; VECTOR_BYTES]);
        vectorized!(simd => self.walk(simd))?;
        Some(&self.marks)
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S) -> Option<()> {
        let text = &self.text[..];
        let mut offset = 0;
        let mut cell = 0;
        let mut least_gap = 0;
        for mark in &mut self.marks {
            let gap = leading_separators(simd, text.get(offset..)?)?;
            offset += gap * SEPARATOR_BYTES;
            cell += gap;
            let (number, length) = self.names.find(simd, text.get(offset..)?)?;
            offset += length;
            if gap < least_gap {
                return None;
            }
            least_gap = 1;
            *mark = Mark { cell: cell as u16, number };
        }
        let gap = leading_separators(simd, text.get(offset..)?)?;
        let is_at_end = offset + gap * SEPARATOR_BYTES == text.len() - VECTOR_BYTES;
        (is_at_end && gap > 0 && cell + gap == self.area).then_some(())
    }
}

/// The number of separators that a padded text starts with.
#[inline(always)]
fn leading_separators<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    const WATER: [u8; VECTOR_BYTES] = {
        let mut water = [0; VECTOR_BYTES];
        let mut at = 0;
        while at < VECTOR_BYTES {
            water[at] = CellsLine::SEPARATOR[at % SEPARATOR_BYTES];
            at += 1;
        }
        water
    };
    let water = u8x64::load_array_ref(simd, &WATER);
    let mut bytes = 0;
    loop {
        let vector = u8x64::load_array_ref(simd, text.get(bytes..)?.first_chunk()?);
        let same = vector.simd_eq(water).to_bitmask().trailing_ones() as usize;
        bytes += same;
        if same < VECTOR_BYTES {
            return Some(bytes / SEPARATOR_BYTES);
        }
    }
}
