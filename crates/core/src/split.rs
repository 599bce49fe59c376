//! FROZEN: which boards are for training, for validation and for testing.
//!
//! A board's occupancy is a number, with the bit `y * width + x` set for each cell of a ship. The
//! least such number under the board's rotations and reflections is hashed, and the hash picks one
//! of 20 equal buckets. Nothing here may change, or one release's test boards would be another's
//! training boards.

use crate::random::{leading_digit, mix};
use crate::{Board, Cell, Placement, Rules, Size};

const BUCKETS: u64 = 20;

/// The hash of no words.
const HASH_START: u64 = u64::from_be_bytes(*b"fleetgen");

/// One of three parts of all the boards of some rules.
///
/// A board's split depends only on which cells hold a ship, and is the same for the board turned or
/// mirrored. It does not depend on any seed.
///
/// ```
/// use fleetgen_core::{Progress, Rules, Sampler, Seed, Split};
///
/// let sampler = Sampler::uniform(&Rules::classic())?.within(Some(Split::Test), &Progress::new())?;
/// assert!(sampler.boards(Seed(7)).take(10).all(|board| Split::of(&board) == Split::Test));
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// About 90% of the boards.
    Train,
    /// About 5%.
    Validation,
    /// About 5%.
    Test,
}

impl Split {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Train, Self::Validation, Self::Test];

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Validation => "validation",
            Self::Test => "test",
        }
    }

    /// The choice that a word names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|split| split.name().eq_ignore_ascii_case(word.trim()))
    }

    /// The share of all boards that are in this split, on average over rules.
    pub fn share(self) -> f64 {
        let buckets = (0..BUCKETS).filter(|&bucket| Self::of_bucket(bucket) == self).count();
        buckets as f64 / BUCKETS as f64
    }

    /// The split that a board is in.
    pub fn of(board: &Board) -> Self {
        split_by_cells(board.rules(), board.placements())
    }

    fn of_bucket(bucket: u64) -> Self {
        match bucket {
            0..18 => Self::Train,
            18 => Self::Validation,
            _ => Self::Test,
        }
    }

    /// The split of the least occupancy, given as 64-bit words from the lowest, as many as the area
    /// needs.
    fn of_words(words: impl Iterator<Item = u64>) -> Self {
        let hash = words.fold(HASH_START, |hash, word| mix(hash ^ word));
        Self::of_bucket(leading_digit(hash, BUCKETS).0)
    }
}

impl std::fmt::Display for Split {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

fn split_by_cells(rules: &Rules, board: &[Placement]) -> Split {
    const MOST_WORDS: usize = Size::MAX_SIDE * Size::MAX_SIDE / 64;
    let size = rules.size();
    let mut images = [[0u64; MOST_WORDS]; Size::MOST_SYMMETRIES];
    let images = &mut images[..size.symmetries()];
    for (ship, placement) in rules.ships().iter().zip(board) {
        for cell in placement.cells(ship.length) {
            for (symmetry, image) in images.iter_mut().enumerate() {
                let bit = size.index(size.image(cell, symmetry));
                image[bit / 64] |= 1 << (bit % 64);
            }
        }
    }
    let words = images.iter().map(|image| &image[..size.area().div_ceil(64)]);
    let least = words.min_by(|left, right| left.iter().rev().cmp(right.iter().rev()));
    Split::of_words(least.expect("a board is its own image").iter().copied())
}

/// The occupancy of a ship under each symmetry. A board with only four symmetries repeats them.
type Images = [u128; Size::MOST_SYMMETRIES];

/// Finds the splits of many boards of the same rules, faster than [`Split::of`] does.
///
/// ```
/// use fleetgen_core::{Rules, Sampler, Seed, Split, Splitter};
///
/// let rules = Rules::classic();
/// let splitter = Splitter::new(&rules);
/// for board in Sampler::uniform(&rules)?.boards(Seed(7)).take(100) {
///     assert_eq!(splitter.split_of(board.placements()), Split::of(&board));
/// }
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    rules: Rules,
    /// For each length of ship, its images by placement code. It is empty past 128 cells.
    images: Vec<Vec<Images>>,
}

impl Splitter {
    /// Prepares the tables for some rules.
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let mut images = Vec::new();
        if size.area() <= u128::BITS as usize {
            images.resize(Size::MAX_SIDE + 1, Vec::new());
            for kind in rules.fleet().kinds() {
                images[kind.ship.length] = images_of_ship(size, kind.ship.length);
            }
        }
        Self { rules: rules.clone(), images }
    }

    /// The split of a legal board, given as the placement of each ship in fleet order.
    ///
    /// # Panics
    /// It may panic if a ship is off the board.
    #[inline]
    pub fn split_of(&self, board: &[Placement]) -> Split {
        if self.images.is_empty() {
            return split_by_cells(&self.rules, board);
        }
        let mut whole = Images::default();
        for (ship, placement) in self.rules.ships().iter().zip(board) {
            let own = &self.images[ship.length][placement.code()];
            whole.iter_mut().zip(own).for_each(|(whole, own)| *whole |= own);
        }
        let least = whole.into_iter().fold(u128::MAX, u128::min);
        let words = [least as u64, (least >> 64) as u64];
        Split::of_words(words.into_iter().take(self.rules.size().area().div_ceil(64)))
    }
}

fn images_of_ship(size: Size, length: usize) -> Vec<Images> {
    let mut by_code = Vec::new();
    for placement in size.placements(length) {
        let image = |symmetry: usize| {
            let bit = |cell: Cell| 1 << size.index(size.image(cell, symmetry % size.symmetries()));
            placement.cells(length).map(bit).sum()
        };
        by_code.resize(placement.code(), Images::default());
        by_code.push(std::array::from_fn(image));
    }
    by_code
}
