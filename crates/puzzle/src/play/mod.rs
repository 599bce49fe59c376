//! A game on screen: what a player's marks amount to, and moves of whole ships.
//!
//! Nothing here looks at the solution, so nothing gives it away.

use std::cmp::Ordering;

use fleetgen_core::bitboard::Patch;
use fleetgen_core::{Cell, Direction, Position, Spacing};
use serde::Serialize;

use crate::axis::{Axis, PerAxis};
use crate::grid::shifted;
use crate::{Grid, Mark, Part, Puzzle};

/// The ships of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stock {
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
/// use fleetgen_core::{Cell, Direction, Position};
/// use fleetgen_puzzle::{Play, read_puzzles};
///
/// let puzzle = &read_puzzles("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1")?[0];
/// let mut play = Play::new(puzzle, &puzzle.start());
/// play.place(Position::new(Cell { x: 1, y: 0 }, Direction::Horizontal), 2);
/// assert_eq!(play.grid().rows(), [".##", "...", "#??"]);
/// assert!(play.is_solved());
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Play<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
}

/// A ship on the grid, or one that could be there.
#[derive(Clone, Copy, PartialEq)]
struct Ship {
    position: Position,
    length: usize,
}

impl Ship {
    fn cells(self) -> impl Iterator<Item = Cell> {
        self.position.cells(self.length)
    }

    fn covers(self, cell: Cell) -> bool {
        self.position.covers(self.length, cell)
    }
}

/// The ship cells in each line of a grid.
fn line_counts(grid: &Grid) -> PerAxis<Vec<usize>> {
    let [rows, columns] = grid.counts();
    PerAxis::new(rows, columns)
}

impl<'a> Play<'a> {
    /// The revealed cells override the marks.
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

    /// The marks, with water wherever plainly no ship can be: in a line whose count is met,
    /// diagonally from a ship, and behind or beside a revealed end.
    pub fn evident(&self) -> Grid {
        let counts = line_counts(&self.grid);
        let no_ship_fits = |cell| {
            self.is_diagonal_to_ship(cell)
                || self.compare_counts(&counts, cell).any(Ordering::is_le)
                || self.is_shut_by_hint(cell)
        };
        Grid::new(self.puzzle.size(), |cell| match self.grid.get(cell) {
            Mark::Unknown if no_ship_fits(cell) => Mark::Water,
            mark => mark,
        })
    }

    /// For the row and the column of a cell, how the puzzle's count compares with the ship cells
    /// there. A hidden count is left out.
    fn compare_counts(
        &self,
        counts: &PerAxis<Vec<usize>>,
        cell: Cell,
    ) -> impl Iterator<Item = Ordering> {
        Axis::BOTH.into_iter().filter_map(move |axis| {
            let line = axis.line_of(cell);
            Some(self.puzzle.counts[axis][line]?.cmp(&counts[axis][line]))
        })
    }

    fn is_diagonal_to_ship(&self, cell: Cell) -> bool {
        let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        diagonals.iter().any(|&(across, down)| self.grid.beside(cell, across, down) == Mark::Ship)
    }

    /// Whether a cell is next to a revealed single, or to an end whose ship runs another way.
    fn is_shut_by_hint(&self, cell: Cell) -> bool {
        let shuts =
            |across, down, end_that_opens_here| match self.puzzle.hint(shifted(cell, across, down))
            {
                None | Some(Part::Water | Part::Middle | Part::Ship) => false,
                Some(part) => part != end_that_opens_here,
            };
        shuts(1, 0, Part::Right)
            || shuts(-1, 0, Part::Left)
            || shuts(0, 1, Part::Bottom)
            || shuts(0, -1, Part::Top)
    }

    /// The cells of a ship, and those round it.
    fn zone(&self, ship: Ship) -> impl Iterator<Item = Cell> + use<> {
        Patch::zone(self.puzzle.size(), ship.position, ship.length, Spacing::Apart).cells()
    }

    /// The cells round a ship.
    fn border(&self, ship: Ship) -> impl Iterator<Item = Cell> + use<> {
        self.zone(ship).filter(move |&cell| !ship.covers(cell))
    }

    /// The straight run of ship cells through a cell.
    fn run(&self, cell: Cell) -> Option<Ship> {
        if self.grid.get(cell) != Mark::Ship {
            return None;
        }
        let reach = |across: i8, down: i8| {
            let is_ship =
                |&far: &i8| self.grid.beside(cell, far * across, far * down) == Mark::Ship;
            (1..).take_while(is_ship).count()
        };
        let left = reach(-1, 0);
        let above = reach(0, -1);
        let across = Ship {
            position: Position::new(Cell { x: cell.x - left as u8, ..cell }, Direction::Horizontal),
            length: left + 1 + reach(1, 0),
        };
        let down = Ship {
            position: Position::new(Cell { y: cell.y - above as u8, ..cell }, Direction::Vertical),
            length: above + 1 + reach(0, 1),
        };
        Some(if across.length >= down.length { across } else { down })
    }

    /// The runs that have evident water all round.
    fn finished(&self, evident: &Grid) -> Vec<Ship> {
        let starting_at = |cell| self.run(cell).filter(|run| run.position.cell() == cell);
        let runs = self.puzzle.size().cells().filter_map(starting_at);
        runs.filter(|&run| self.border(run).all(|cell| evident.get(cell) == Mark::Water)).collect()
    }

    /// Each length of the fleet, longest first.
    pub fn fleet(&self) -> Vec<Stock> {
        let finished = self.finished(&self.evident());
        let stock = |alike: &[usize]| Stock {
            length: alike[0],
            total: alike.len(),
            placed: finished.iter().filter(|ship| ship.length == alike[0]).count(),
        };
        self.puzzle.fleet().chunk_by(|a, b| a == b).map(stock).collect()
    }

    /// Whether the ship cells are a solution. Water need not be marked.
    pub fn is_solved(&self) -> bool {
        let size = self.puzzle.size();
        let is_ship = |cell| self.grid.get(cell) == Mark::Ship;
        let grid = Grid::new(size, |cell| if is_ship(cell) { Mark::Ship } else { Mark::Water });
        let full = Self { puzzle: self.puzzle, grid };
        let counts = line_counts(&full.grid);
        let meets_counts = |cell| self.compare_counts(&counts, cell).all(Ordering::is_eq);
        size.cells().all(|cell| meets_counts(cell) && full.shows_hint(cell))
            && counts[Axis::Rows].iter().sum::<usize>() == self.puzzle.fleet_cells()
            && full.fleet().iter().all(|stock| stock.placed == stock.total)
    }

    /// Whether a cell has the shape that the puzzle reveals there, if it reveals one.
    fn shows_hint(&self, cell: Cell) -> bool {
        let hint = self.puzzle.hint(cell);
        hint.is_none_or(|part| part == Part::Ship || self.grid.part(cell) == Some(part))
    }

    /// The ships still to place that fit with their top or left end on an unmarked cell, or
    /// anywhere through a ship cell.
    pub fn options(&self, cell: Cell) -> Vec<(Position, usize)> {
        let evident = self.evident();
        let finished = self.finished(&evident);
        let on_ship = self.grid.get(cell) == Mark::Ship;
        let mut options = Vec::new();
        for stock in self.fleet().into_iter().filter(|stock| stock.placed < stock.total) {
            for position in self.puzzle.size().positions(stock.length) {
                let ship = Ship { position, length: stock.length };
                let is_here = if on_ship { ship.covers(cell) } else { position.cell() == cell };
                if is_here && !finished.contains(&ship) && self.fits(ship, &evident) {
                    options.push((position, ship.length));
                }
            }
        }
        options
    }

    /// Whether a ship agrees with the marks, the counts and the hints.
    fn fits(&self, ship: Ship, evident: &Grid) -> bool {
        let mut after = self.clone();
        after.place(ship.position, ship.length);
        let counts = line_counts(&after.grid);
        let can_be_ship = |cell| {
            evident.get(cell) != Mark::Water
                && self.compare_counts(&counts, cell).all(Ordering::is_ge)
                && after.shows_hint(cell)
        };
        ship.cells().all(can_be_ship)
            && self.border(ship).all(|cell| evident.get(cell) != Mark::Ship)
    }

    /// Marks a cell, unless it is revealed or off the board.
    pub fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.puzzle.size().contains(cell) && self.puzzle.hint(cell).is_none() {
            self.grid.set(cell, mark);
        }
    }

    /// Marks a whole ship, with water round it. One that runs off the board changes nothing.
    pub fn place(&mut self, position: Position, length: usize) {
        if length > 0 && self.puzzle.size().holds(position, length) {
            let ship = Ship { position, length };
            for cell in self.zone(ship) {
                self.mark(cell, if ship.covers(cell) { Mark::Ship } else { Mark::Water });
            }
        }
    }

    /// Unmarks the ship through a cell, and the water round it that borders no other ship.
    pub fn remove(&mut self, cell: Cell) {
        let Some(ship) = self.run(cell) else { return };
        for cell in ship.cells() {
            self.mark(cell, Mark::Unknown);
        }
        for cell in self.border(ship) {
            let alone = Ship { position: Position::new(cell, Direction::Horizontal), length: 1 };
            let is_other_ship = |near| self.grid.get(near) == Mark::Ship && !ship.covers(near);
            if !self.zone(alone).any(is_other_ship) {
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
