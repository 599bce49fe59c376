//! The whole ships that a player could place next.
//!
//! A ship is offered if it fits the grid, and each revealed part has a ship that it does not touch.
//! Here a single at `*` touches no mark, and yet is not offered: it would touch the cell that the
//! left end must run into. Any further reasoning is left to the player.
//!
//! ```text
//! < . .
//! . . *
//! ```

use fleetgen_core::{Cell, Placement};

use super::ship::PlacedShip;
use super::{Play, line_counts};
use crate::axis::{Axis, PerAxis};
use crate::{Grid, Mark, Part, Puzzle};

impl Play<'_> {
    /// The ships still to place that fit with their top or left end on an unmarked cell, or
    /// anywhere through a ship cell.
    pub fn options(&self, cell: Cell) -> Vec<(Placement, usize)> {
        let mut options = self.options_covering(cell);
        if self.grid.get(cell) != Mark::Ship {
            options.retain(|(placement, _)| placement.cell() == cell);
        }
        options
    }

    /// The ships still to place that fit with any of their cells on this one, longest first.
    ///
    /// ```
    /// use fleetgen_core::Cell;
    /// use fleetgen_puzzle::{Play, read_puzzles};
    ///
    /// let puzzle = &read_puzzles("fleet: 2\n... 2\n? ? ?")?[0];
    /// let play = Play::new(puzzle, &puzzle.start());
    /// let centre = Cell { x: 1, y: 0 };
    /// assert_eq!(play.options_covering(centre).len(), 2);
    /// assert_eq!(play.options(centre).len(), 1);
    /// # Ok::<(), fleetgen_puzzle::Error>(())
    /// ```
    pub fn options_covering(&self, cell: Cell) -> Vec<(Placement, usize)> {
        let space = FreeSpace::new(self);
        let finished = self.finished(&space.obvious);
        let parts = self.puzzle.hints().iter().filter(|&&(_, part)| part != Part::Water);
        let mut ships_by_part: Vec<Vec<PlacedShip>> =
            parts.map(|&(cell, _)| space.ships_through(cell)).collect();
        // A hint that the marks have already made impossible does not rule out any ship.
        ships_by_part.retain(|ships| !ships.is_empty());
        let spares_the_parts = |ship: &PlacedShip| {
            let is_spared =
                |other: &PlacedShip| other == ship || !other.touches(*ship, self.puzzle.size());
            ships_by_part.iter().all(|ships| ships.iter().any(is_spared))
        };
        self.fleet()
            .into_iter()
            .filter(|stock| stock.placed < stock.total)
            .flat_map(|stock| PlacedShip::all_through(self.puzzle.size(), stock.length, cell))
            .filter(|ship| !finished.contains(ship) && space.fits(*ship))
            .filter(spares_the_parts)
            .map(|ship| (ship.placement, ship.length))
            .collect()
    }
}

/// The space that a player's marks leave for ships.
struct FreeSpace<'a> {
    puzzle: &'a Puzzle,
    obvious: Grid,
    counts: PerAxis<Vec<usize>>,
}

impl<'a> FreeSpace<'a> {
    fn new(play: &Play<'a>) -> Self {
        Self {
            puzzle: play.puzzle,
            obvious: play.with_obvious_water(),
            counts: line_counts(&play.grid),
        }
    }

    /// The ships that fit on a cell, of every length in the fleet.
    fn ships_through(&self, cell: Cell) -> Vec<PlacedShip> {
        let mut lengths = self.puzzle.fleet();
        lengths.dedup();
        let through = |length| PlacedShip::all_through(self.puzzle.size(), length, cell);
        lengths.into_iter().flat_map(through).filter(|&ship| self.fits(ship)).collect()
    }

    /// Whether a ship by itself agrees with the marks, the hints and the counts.
    fn fits(&self, ship: PlacedShip) -> bool {
        ship.cells().all(|cell| self.obvious.get(cell) != Mark::Water)
            && ship.border(self.puzzle.size()).all(|cell| self.obvious.get(cell) != Mark::Ship)
            && ship.matches_hints(self.puzzle)
            && Axis::BOTH.into_iter().all(|axis| self.stays_within_counts(ship, axis))
    }

    /// Whether a ship overfills none of the rows, or none of the columns, that it lies in.
    fn stays_within_counts(&self, ship: PlacedShip, axis: Axis) -> bool {
        let mut counts = self.counts[axis].clone();
        ship.cells().all(|cell| {
            let line = axis.line_of(cell);
            if self.obvious.get(cell) != Mark::Ship {
                counts[line] += 1;
            }
            self.puzzle.counts[axis][line].is_none_or(|wanted| counts[line] <= wanted)
        })
    }
}
