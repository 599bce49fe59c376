//! A game on screen: the state of a player's marks, and moves of whole ships.
//!
//! Nothing here looks at the solution, so nothing gives it away.

mod options;
mod ship;

use fleetgen_core::{Cell, Direction, Placement};
use serde::Serialize;

use self::ship::PlacedShip;
use crate::axis::{Axis, PerAxis};
use crate::grid::shifted;
use crate::{Grid, Mark, Part, Puzzle};

/// The ships of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ShipsPlaced {
    /// Their length.
    pub length: usize,
    /// How many the fleet has.
    pub total: usize,
    /// How many finished ones are on the grid, which may be too many.
    pub placed: usize,
}

/// A puzzle with a player's marks, right or wrong.
///
/// ```
/// use fleetgen_core::{Cell, Direction, Placement};
/// use fleetgen_puzzle::{Play, read_puzzles};
///
/// let puzzle = &read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
/// let mut play = Play::new(puzzle, &puzzle.start());
/// play.place(Placement::new(Cell { x: 1, y: 0 }, Direction::Horizontal), 2);
/// assert_eq!(play.grid().rows(), [".##", "...", "#??"]);
/// assert!(play.is_solved());
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Play<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
}

/// The ship cells in each line of a grid.
fn line_counts(grid: &Grid) -> PerAxis<Vec<usize>> {
    let [rows, columns] = grid.counts();
    PerAxis::new(rows, columns)
}

impl<'a> Play<'a> {
    /// Starts from some marks, which the revealed cells override.
    pub fn new(puzzle: &'a Puzzle, marks: &Grid) -> Self {
        let start = puzzle.start();
        let mark =
            |cell| if start.get(cell) == Mark::Unknown { marks.get(cell) } else { start.get(cell) };
        Self { puzzle, grid: Grid::new(puzzle.size(), mark) }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// The marks.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The marks, with water wherever it is obvious that no ship can be: in a line whose count is
    /// met, diagonally from a ship, behind or beside a revealed end, and everywhere once as many
    /// cells are marked as the fleet has.
    pub fn with_obvious_water(&self) -> Grid {
        let counts = line_counts(&self.grid);
        let is_fleet_marked = counts[Axis::Rows].iter().sum::<usize>() >= self.puzzle.fleet_cells();
        let is_full = |axis, line: usize| {
            self.puzzle.counts[axis][line].is_some_and(|count| count <= counts[axis][line])
        };
        let no_ship_fits = |cell| {
            is_fleet_marked
                || self.is_diagonal_to_ship(cell)
                || Axis::BOTH.into_iter().any(|axis| is_full(axis, axis.line_of(cell)))
                || self.is_blocked_by_hint(cell)
        };
        Grid::new(self.puzzle.size(), |cell| match self.grid.get(cell) {
            Mark::Unknown if no_ship_fits(cell) => Mark::Water,
            mark => mark,
        })
    }

    fn is_diagonal_to_ship(&self, cell: Cell) -> bool {
        let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        diagonals.iter().any(|&(across, down)| self.grid.beside(cell, across, down) == Mark::Ship)
    }

    /// Whether a cell is next to a revealed single, or to an end whose ship runs another way.
    fn is_blocked_by_hint(&self, cell: Cell) -> bool {
        let blocks =
            |across, down, end_that_opens_here| match self.puzzle.hint(shifted(cell, across, down))
            {
                None | Some(Part::Water | Part::Middle | Part::Ship) => false,
                Some(part) => part != end_that_opens_here,
            };
        blocks(1, 0, Part::Right)
            || blocks(-1, 0, Part::Left)
            || blocks(0, 1, Part::Bottom)
            || blocks(0, -1, Part::Top)
    }

    /// The longest straight line of ship cells through a cell.
    fn ship_at(&self, cell: Cell) -> Option<PlacedShip> {
        if self.grid.get(cell) != Mark::Ship {
            return None;
        }
        let reach = |across: i8, down: i8| {
            let is_ship =
                |&far: &i8| self.grid.beside(cell, far * across, far * down) == Mark::Ship;
            (1..).take_while(is_ship).count()
        };
        let along = |across: i8, down: i8, direction| {
            let behind = reach(-across, -down) as i8;
            let placement =
                Placement::new(shifted(cell, -behind * across, -behind * down), direction);
            PlacedShip { placement, length: behind as usize + 1 + reach(across, down) }
        };
        let across = along(1, 0, Direction::Horizontal);
        let down = along(0, 1, Direction::Vertical);
        Some(if across.length >= down.length { across } else { down })
    }

    /// The ships that are surrounded by obvious water, and that match the hints on their cells.
    fn finished(&self, obvious: &Grid) -> Vec<PlacedShip> {
        let starting_at = |cell| self.ship_at(cell).filter(|ship| ship.placement.cell() == cell);
        let ships = self.puzzle.size().cells().filter_map(starting_at);
        ships.filter(|ship| ship.is_enclosed(obvious) && ship.matches_hints(self.puzzle)).collect()
    }

    /// How many ships of each length are placed, longest first.
    pub fn fleet(&self) -> Vec<ShipsPlaced> {
        let finished = self.finished(&self.with_obvious_water());
        let stock = |alike: &[usize]| ShipsPlaced {
            length: alike[0],
            total: alike.len(),
            placed: finished.iter().filter(|ship| ship.length == alike[0]).count(),
        };
        self.puzzle.fleet().chunk_by(|a, b| a == b).map(stock).collect()
    }

    /// Whether the ship cells are a solution. Water need not be marked.
    pub fn is_solved(&self) -> bool {
        self.puzzle.check(&self.grid).is_empty()
    }

    /// The ship cells that meet another at a corner. Ships that touch or bend always have some.
    pub fn touching(&self) -> Vec<Cell> {
        let touches = |cell| self.grid.get(cell) == Mark::Ship && self.is_diagonal_to_ship(cell);
        self.puzzle.size().cells().filter(|&cell| touches(cell)).collect()
    }

    /// A sentence on why the marks are not a solution, if ships touch or every count is met.
    /// Until then the game is only unfinished, and there is nothing to say.
    pub fn fault(&self) -> Option<String> {
        if !self.touching().is_empty() {
            return Some("Ships must be straight and must not touch, not even at a corner.".into());
        }
        let counts = line_counts(&self.grid);
        let are_met = |axis| {
            let mut lines = self.puzzle.counts[axis].iter().zip(&counts[axis]);
            lines.all(|(wanted, &found)| wanted.is_none_or(|wanted| wanted == found))
        };
        if !Axis::BOTH.into_iter().all(are_met) {
            return None;
        }
        self.puzzle.check(&self.grid).into_iter().next()
    }

    /// Marks a cell, unless it is revealed or off the board.
    pub fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.puzzle.size().contains(cell) && self.puzzle.hint(cell).is_none() {
            self.grid.set(cell, mark);
        }
    }

    /// Marks a whole ship, with water around it. One that runs off the board changes nothing.
    pub fn place(&mut self, placement: Placement, length: usize) {
        if length > 0 && self.puzzle.size().holds(placement, length) {
            let ship = PlacedShip { placement, length };
            for cell in ship.zone(self.puzzle.size()) {
                self.mark(cell, if ship.covers(cell) { Mark::Ship } else { Mark::Water });
            }
        }
    }

    /// Unmarks the ship through a cell, and the water around it that borders no other ship. A ship
    /// whose cells are all revealed stays as it is, with its water.
    pub fn remove(&mut self, cell: Cell) {
        let is_hidden = |cell| self.puzzle.hint(cell).is_none();
        if self.ship_at(cell).is_some_and(|ship| ship.cells().any(is_hidden)) {
            self.unmark_ship(cell, &self.puzzle.start(), |_| true);
        }
    }

    /// Undoes [`Play::place`] for the ship through a cell. The water around the ship is unmarked
    /// too, unless it is water in `kept`, which holds the player's own marks, or it borders another
    /// placed ship. A ship counts as placed if water surrounds it.
    pub fn remove_keeping(&mut self, cell: Cell, kept: &Grid) {
        let before = self.clone();
        let is_placed =
            |other| before.ship_at(other).is_some_and(|it| it.is_enclosed(&before.grid));
        self.unmark_ship(cell, kept, is_placed);
    }

    /// Unmarks the ship through a cell, and the water around it. Water stays if it is in `kept`, or
    /// if it borders a cell of another ship for which `holds_water` is true.
    fn unmark_ship(&mut self, cell: Cell, kept: &Grid, holds_water: impl Fn(Cell) -> bool) {
        let Some(ship) = self.ship_at(cell) else { return };
        let size = self.puzzle.size();
        for cell in ship.cells() {
            self.mark(cell, Mark::Unknown);
        }
        for cell in ship.border(size) {
            let is_other_ship =
                |&near: &Cell| self.grid.get(near) == Mark::Ship && !ship.covers(near);
            let is_held =
                PlacedShip::single(cell).zone(size).filter(is_other_ship).any(&holds_water);
            if !is_held && kept.get(cell) != Mark::Water && self.grid.get(cell) == Mark::Water {
                self.mark(cell, Mark::Unknown);
            }
        }
    }

    /// Marks the unknown cells of a row, or of a column, as water.
    pub fn flood(&mut self, direction: Direction, line: u8) {
        let axis = match direction {
            Direction::Horizontal => Axis::Rows,
            Direction::Vertical => Axis::Columns,
        };
        for cell in self.puzzle.size().cells() {
            if axis.line_of(cell) == usize::from(line) && self.grid.get(cell) == Mark::Unknown {
                self.grid.set(cell, Mark::Water);
            }
        }
    }
}
