//! A ship's placement, from its cells in reading order.

use fleetgen_core::{Direction, Placement, Size};

/// The cells of one ship so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trace {
    cells: u16,
    last: u16,
    /// How many cells came just after the one before.
    steps_across: u16,
    /// How many came just below it.
    steps_down: u16,
}

impl Trace {
    /// Adds a cell of a board of some width. Nothing here branches on the cell.
    #[inline(always)]
    pub fn add(&mut self, cell: u16, width: u16) {
        let is_later = self.cells > 0;
        self.steps_across += u16::from(is_later & (cell == self.last + 1));
        self.steps_down += u16::from(is_later & (cell == self.last + width));
        self.cells += 1;
        self.last = cell;
    }

    /// The placement of the ship, if its cells are a straight line of its length.
    #[inline(always)]
    pub fn placement(self, size: Size, length: usize) -> Option<Placement> {
        let steps = length - 1;
        let is_down = (steps > 0) & (usize::from(self.steps_down) == steps);
        let is_across = usize::from(self.steps_across) == steps;
        if usize::from(self.cells) != length || !(is_down | is_across) {
            return None;
        }
        let step = if is_down { size.width() } else { 1 };
        let first = size.cell(usize::from(self.last) - steps * step);
        let placement = Placement::new(first, Direction::BOTH[usize::from(is_down)]);
        // Cells that are neighbours in reading order may lie at the two edges of the board.
        size.holds(placement, length).then_some(placement)
    }
}
