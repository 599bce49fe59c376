//! A game on screen: what a player's marks amount to, and moves of whole ships.
//!
//! Nothing here looks at the solution, so nothing gives it away.

mod options;
mod ship;

use std::cmp::Ordering;

use fleetgen_core::{Cell, Direction, Placement};
use serde::Serialize;

use self::ship::Ship;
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
    /// diagonally from a ship, behind or beside a revealed end, and everywhere once as many cells
    /// are marked as the fleet has.
    pub fn with_obvious_water(&self) -> Grid {
        let counts = line_counts(&self.grid);
        let is_fleet_marked = counts[Axis::Rows].iter().sum::<usize>() >= self.puzzle.fleet_cells();
        let no_ship_fits = |cell| {
            is_fleet_marked
                || self.is_diagonal_to_ship(cell)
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
            placement: Placement::new(
                Cell { x: cell.x - left as u8, ..cell },
                Direction::Horizontal,
            ),
            length: left + 1 + reach(1, 0),
        };
        let down = Ship {
            placement: Placement::new(
                Cell { y: cell.y - above as u8, ..cell },
                Direction::Vertical,
            ),
            length: above + 1 + reach(0, 1),
        };
        Some(if across.length >= down.length { across } else { down })
    }

    /// The runs that have evident water all round, and the shapes of their revealed parts.
    fn finished(&self, evident: &Grid) -> Vec<Ship> {
        let starting_at = |cell| self.run(cell).filter(|run| run.placement.cell() == cell);
        let runs = self.puzzle.size().cells().filter_map(starting_at);
        let is_closed = |run: &Ship| {
            run.border(self.puzzle.size()).all(|cell| evident.get(cell) == Mark::Water)
        };
        runs.filter(is_closed).filter(|run| run.matches_hints(self.puzzle)).collect()
    }

    /// Each length of the fleet, longest first.
    pub fn fleet(&self) -> Vec<Stock> {
        let finished = self.finished(&self.with_obvious_water());
        let stock = |alike: &[usize]| Stock {
            length: alike[0],
            total: alike.len(),
            placed: finished.iter().filter(|ship| ship.length == alike[0]).count(),
        };
        self.puzzle.fleet().chunk_by(|a, b| a == b).map(stock).collect()
    }

    /// Whether the ship cells are a solution. Water need not be marked.
    pub fn is_solved(&self) -> bool {
        let counts = line_counts(&self.grid);
        let meets_counts = |cell| self.compare_counts(&counts, cell).all(Ordering::is_eq);
        self.puzzle.size().cells().all(meets_counts)
            && counts[Axis::Rows].iter().sum::<usize>() == self.puzzle.fleet_cells()
            && self.fleet().iter().all(|stock| stock.placed == stock.total)
    }

    /// Marks a cell, unless it is revealed or off the board.
    pub fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.puzzle.size().contains(cell) && self.puzzle.hint(cell).is_none() {
            self.grid.set(cell, mark);
        }
    }

    /// Marks a whole ship, with water round it. One that runs off the board changes nothing.
    pub fn place(&mut self, placement: Placement, length: usize) {
        if length > 0 && self.puzzle.size().holds(placement, length) {
            let ship = Ship { placement, length };
            for cell in ship.zone(self.puzzle.size()) {
                self.mark(cell, if ship.covers(cell) { Mark::Ship } else { Mark::Water });
            }
        }
    }

    /// Unmarks the ship through a cell, and the water round it that borders no other ship. A ship
    /// whose cells are all revealed stays as it is, with its water.
    pub fn remove(&mut self, cell: Cell) {
        let is_hidden = |cell| self.puzzle.hint(cell).is_none();
        if self.run(cell).is_some_and(|ship| ship.cells().any(is_hidden)) {
            self.remove_keeping(cell, &self.puzzle.start());
        }
    }

    /// Unmarks the ship through a cell, and the water round it that borders no other ship and is
    /// not water in `kept`. So the water that a player marked can outlast a ship, while the water
    /// that [`Play::place`] brought goes with it.
    pub fn remove_keeping(&mut self, cell: Cell, kept: &Grid) {
        let Some(ship) = self.run(cell) else { return };
        let size = self.puzzle.size();
        for cell in ship.cells() {
            self.mark(cell, Mark::Unknown);
        }
        for cell in ship.border(size) {
            let is_other_ship = |near| self.grid.get(near) == Mark::Ship && !ship.covers(near);
            let borders_other_ship = Ship::single(cell).zone(size).any(is_other_ship);
            if !borders_other_ship && kept.get(cell) != Mark::Water {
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
