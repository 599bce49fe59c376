//! What all the `cells` lines of one set of rules have in common.

use fleetgen_core::Rules;
use fleetgen_records::{CellsLine, Render, escaped};

/// The text before the first cell: `["`.
pub(super) const OPEN: &[u8] = CellsLine::OPEN;

/// The text between two cells: `", "`.
pub(super) const SEPARATOR: &[u8] = CellsLine::SEPARATOR;

/// The text after the last cell: `"]` and a line feed.
pub(super) const CLOSE: &[u8] = CellsLine::CLOSE;

/// A left shift by this turns a number of separators into their bytes.
pub(super) const SEPARATOR_SHIFT: u32 = SEPARATOR.len().ilog2();
const _: () = assert!(SEPARATOR.len().is_power_of_two());

/// The names in a line, and its sizes.
#[derive(Clone)]
pub(super) struct LineLayout {
    pub rules: Rules,
    /// The text of each ship's name, in fleet order.
    pub names: Vec<Vec<u8>>,
    /// The length of a line, with its line feed.
    pub line_bytes: usize,
}

impl LineLayout {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            names: rules.fleet().labels().iter().map(|label| escaped(label)).collect(),
            line_bytes: CellsLine::new(rules).shape().record_bytes,
        }
    }

    /// Every byte that a line can contain.
    pub fn alphabet(&self) -> Vec<u8> {
        [&self.names.concat()[..], OPEN, SEPARATOR, CLOSE].concat()
    }

    /// The offset of the break, counted from the first cell.
    pub fn break_offset(&self) -> u16 {
        (self.line_bytes - OPEN.len() - CLOSE.len()) as u16
    }

    /// The number of marks in a line.
    pub fn marks(&self) -> usize {
        self.rules.ships().iter().map(|ship| ship.length).sum()
    }

    /// Whether 8-bit lanes can count a line's cells, the bytes of its marks, and its matches.
    pub fn fits_byte_lanes(&self) -> bool {
        let cells = self.rules.size().area();
        let mark_bytes = usize::from(self.break_offset()) - SEPARATOR.len() * (cells - 1);
        let matches = most_matches(self.marks());
        cells.max(mark_bytes).max(matches) <= usize::from(u8::MAX)
    }
}

/// The most matches in a line: each mark and the break can have one, with a fill before it.
pub(super) const fn most_matches(marks: usize) -> usize {
    2 * (marks + 1)
}
