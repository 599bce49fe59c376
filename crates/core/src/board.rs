//! Boards, singly and in batches, and what makes one legal.

use std::fmt;
use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

use crate::bitboard::{Bitboard, Patch, Wide};
use crate::{Placement, Rules, Ship, Spacing};

/// Why some placements are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Illegal {
    #[error("there are {found} ships, and the fleet has {expected}")]
    ShipCount { found: usize, expected: usize },
    #[error("{0:?} runs off the board")]
    OffBoard(String),
    #[error("{0:?} has length 1, so it must be given as horizontal")]
    UprightSingle(String),
    #[error("{0:?} and {1:?} overlap")]
    Overlap(String, String),
    #[error("{0:?} and {1:?} are too close for the spacing '{2}'")]
    TooClose(String, String, Spacing),
}

impl Rules {
    /// Checks that placements, one for each ship in fleet order, make a legal board.
    pub fn check(&self, placements: &[Placement]) -> Result<(), Illegal> {
        let ships = self.ships();
        let labels = self.fleet().labels();
        if placements.len() != ships.len() {
            return Err(Illegal::ShipCount { found: placements.len(), expected: ships.len() });
        }
        let mut taken = Wide::EMPTY;
        for (ship_index, (ship, &placement)) in ships.iter().zip(placements).enumerate() {
            if !self.size().holds(placement, ship.length) {
                return Err(Illegal::OffBoard(labels[ship_index].clone()));
            }
            if ship.length == 1 && placement.is_vertical() {
                return Err(Illegal::UprightSingle(labels[ship_index].clone()));
            }
            if taken.meets(&Patch::body(placement, ship.length)) {
                return Err(self.name_conflict(placements, ship_index));
            }
            taken.add(&self.zone(placement, ship.length));
        }
        Ok(())
    }

    /// Finds the earlier ship that the ship at index `late` conflicts with.
    #[cold]
    fn name_conflict(&self, placements: &[Placement], late: usize) -> Illegal {
        let ships = self.ships();
        let labels = self.fleet().labels();
        let meets =
            |patch: Patch| patch.cells().any(|c| placements[late].covers(ships[late].length, c));
        let early = (0..late)
            .find(|&early| meets(self.zone(placements[early], ships[early].length)))
            .expect("the zones met belong to earlier ships");
        let first = labels[early].clone();
        let second = labels[late].clone();
        if meets(Patch::body(placements[early], ships[early].length)) {
            Illegal::Overlap(first, second)
        } else {
            Illegal::TooClose(first, second, self.spacing())
        }
    }

    /// Writes a legal board into `cells` in reading order: 0 for water, and 1 upward for the
    /// ships in fleet order.
    ///
    /// # Panics
    /// If `cells` is shorter than the area of the board.
    #[inline]
    pub fn paint(&self, placements: &[Placement], cells: &mut [u8]) {
        cells.fill(0);
        for (ship_index, (ship, placement)) in self.ships().iter().zip(placements).enumerate() {
            let step = if placement.is_vertical() { self.size().width() } else { 1 };
            let first = self.size().index(placement.cell());
            for along in 0..ship.length {
                cells[first + along * step] = ship_index as u8 + 1;
            }
        }
    }
}

/// One legal board. It displays as a picture: `·` for water, and the ship's length elsewhere.
///
/// ```
/// use fleetgen_core::{Board, Cell, Direction, Placement, Rules, Spacing};
///
/// let rules = Rules::new("4x2".parse()?, "3,2".parse()?, Spacing::Touch)?;
/// let across = Placement::new(Cell { x: 0, y: 0 }, Direction::Horizontal);
/// let down = Placement::new(Cell { x: 3, y: 0 }, Direction::Vertical);
/// let board = Board::new(&rules, &[across, down])?;
/// assert_eq!(board.to_string(), "3 3 3 2\n· · · 2");
/// assert_eq!(board.cells(), [1, 1, 1, 2, 0, 0, 0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    placements: Vec<Placement>,
}

impl Board {
    /// Checks placements, one for each ship in fleet order.
    pub fn new(rules: &Rules, placements: &[Placement]) -> Result<Self, Illegal> {
        rules.check(placements)?;
        let mut board = Self::trusted(rules, placements);
        rules.fleet().normalize(&mut board.placements);
        Ok(board)
    }

    /// A board from placements that are known to be legal, with twins in reading order.
    pub(crate) fn trusted(rules: &Rules, placements: &[Placement]) -> Self {
        Self { rules: rules.clone(), placements: placements.to_vec() }
    }

    /// The rules that the board obeys.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The placement of each ship, in fleet order. Interchangeable ships are in reading order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// Each ship with its placement.
    pub fn ships(&self) -> impl Iterator<Item = (&Ship, Placement)> {
        self.rules.ships().iter().zip(self.placements.iter().copied())
    }

    /// The cells in reading order: 0 for water, and 1 upward for the ships in fleet order.
    pub fn cells(&self) -> Vec<u8> {
        let mut cells = vec![0; self.rules.size().area()];
        self.rules.paint(&self.placements, &mut cells);
        cells
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ships = self.rules.ships();
        let width = if ships.iter().any(|ship| ship.length > 9) { 2 } else { 1 };
        for (index, &cell) in self.cells().iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.rules.size().width() == 0 { "\n" } else { " " })?;
            }
            match usize::from(cell).checked_sub(1) {
                Some(ship_index) => write!(f, "{:>width$}", ships[ship_index].length)?,
                None => write!(f, "{:>width$}", '·')?,
            }
        }
        Ok(())
    }
}

/// Many boards in one reusable buffer. Each is a slice of placements in fleet order.
///
/// ```
/// use fleetgen_core::{Batch, Progress, Rules, Sampler, Seed};
///
/// let rules = Rules::classic();
/// let mut batch = Batch::new(&rules);
/// Sampler::uniform(&rules)?.fill(Seed(7), 0..1000, &mut batch, &Progress::new())?;
/// assert_eq!(batch.len(), 1000);
/// assert!(batch.iter().all(|board| rules.check(board).is_ok()));
/// # Ok::<(), fleetgen_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    ships: usize,
    placements: Vec<Placement>,
}

impl Batch {
    /// An empty batch for boards of these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { ships: rules.ships().len(), placements: Vec::new() }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.placements.len() / self.ships
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    /// Each board.
    pub fn iter(&self) -> ChunksExact<'_, Placement> {
        self.placements.chunks_exact(self.ships)
    }

    /// The placements of all the boards, one board after another.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// Writes the boards one after another as [`Rules::paint`] does, which is the layout of `.npy`.
    pub fn paint(&self, rules: &Rules, cells: &mut [u8]) {
        let pictures = cells.chunks_exact_mut(rules.size().area());
        for (board, picture) in self.iter().zip(pictures) {
            rules.paint(board, picture);
        }
    }

    /// Adds a board.
    ///
    /// # Panics
    /// If it has another number of ships than the rules of the batch.
    pub fn push(&mut self, board: &[Placement]) {
        assert_eq!(board.len(), self.ships, "the boards of a batch share their rules");
        self.placements.extend_from_slice(board);
    }

    /// Adds some boards of another batch.
    ///
    /// # Panics
    /// If the other batch has another number of ships, or is too short for the range.
    pub fn extend_from(&mut self, other: &Self, boards: Range<usize>) {
        assert_eq!(other.ships, self.ships, "the boards of a batch share their rules");
        self.placements.extend_from_slice(
            &other.placements[boards.start * self.ships..boards.end * self.ships],
        );
    }

    /// Removes every board, and keeps the memory.
    pub fn clear(&mut self) {
        self.placements.clear();
    }

    /// Makes room for exactly `boards` boards, which the caller must overwrite.
    pub(crate) fn reset(&mut self, rules: &Rules, boards: usize) -> &mut [Placement] {
        self.ships = rules.ships().len();
        self.placements.resize(boards * self.ships, Placement::default());
        &mut self.placements
    }

    pub(crate) fn iter_mut(&mut self) -> ChunksExactMut<'_, Placement> {
        self.placements.chunks_exact_mut(self.ships)
    }
}
