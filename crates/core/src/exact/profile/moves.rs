//! The order of the scan, and what it may do at each cell.
//!
//! A *window* is a set of cells from the current one onwards, as a `u128`: bit 0 is that cell, and
//! bit `k` is `k` cells later in the scan. Profiles are windows.

use super::classes::Classes;
use crate::bitboard::Patch;
use crate::space::Space;
use crate::{Cell, Placement, Size, frozen};

/// The order of the cells: by rows or by columns, whichever are shorter, to keep profiles few.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    pub size: Size,
}

impl Scan {
    /// How many cells come before this one.
    pub fn index(self, cell: Cell) -> usize {
        if self.size.width() <= self.size.height() {
            self.size.index(cell)
        } else {
            usize::from(cell.x) * self.size.height() + usize::from(cell.y)
        }
    }

    /// The cells of a patch from `start` on, or `None` if one is too far ahead for a window.
    fn window(self, patch: Patch, start: usize) -> Option<u128> {
        let mut window = 0;
        for ahead in patch.cells().filter_map(|cell| self.index(cell).checked_sub(start)) {
            if ahead >= frozen::WINDOW {
                return None;
            }
            window |= 1 << ahead;
        }
        Some(window)
    }
}

/// A choice at a cell: water, or a ship that starts there.
pub(super) struct Move {
    /// The window of cells that it needs open.
    pub body: u128,
    /// The window of cells that it denies.
    pub zone: u128,
    pub class: usize,
    pub placement: Placement,
}

/// The moves at each cell, in rank order. `None` if a ship does not fit a window.
pub(super) fn moves_by_cell(
    space: &Space,
    classes: &Classes,
    scan: Scan,
) -> Option<Vec<Vec<Move>>> {
    let water =
        || Move { body: 1, zone: 1, class: classes.water(), placement: Placement::default() };
    let mut moves: Vec<_> = (0..scan.size.area()).map(|_| vec![water()]).collect();
    for hit in &space.hits {
        moves[scan.index(hit.cell)].clear();
    }
    for (class, ships) in classes.list.iter().enumerate() {
        for &placement in &ships.allowed {
            let start = scan.index(placement.cell());
            let body = scan.window(Patch::body(placement, ships.length), start)?;
            let zone = scan.window(space.rules.zone(placement, ships.length), start)?;
            moves[start].push(Move { body, zone, class, placement });
        }
    }
    Some(moves)
}

/// For each cell and for the end of the board, the window of cells that can only be water.
/// Denying those from the start lets profiles that differ only there be one node.
pub(super) fn certain_water(moves: &[Vec<Move>], water: usize) -> Vec<u128> {
    let mut windows = Vec::with_capacity(moves.len() + 1);
    // The window of cells that some ship could lie on.
    let mut reached = 0u128;
    for moves_here in moves {
        reached >>= 1;
        for ship in moves_here.iter().filter(|choice| choice.class != water) {
            reached |= ship.body;
        }
        // A hit that no ship reaches has no move at all, and must stay a dead end.
        windows.push(u128::from(reached & 1 == 0 && !moves_here.is_empty()));
    }
    windows.push(0);
    // The top bit stays clear, so that a run of denied cells is always shorter than a `u128`.
    for cell in (0..moves.len()).rev() {
        windows[cell] |= (windows[cell + 1] << 1) & (u128::MAX >> 1);
    }
    windows
}
