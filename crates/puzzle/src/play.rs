//! A game on screen: what a player's marks amount to, and moves of whole ships.
//!
//! Nothing here looks at the solution, so nothing gives it away.

use fleetgen_core::bitboard::Patch;
use fleetgen_core::{Cell, Direction, Position, Spacing};
use serde::Serialize;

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
#[derive(Clone, Debug)]
pub struct Play<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
}

impl<'a> Play<'a> {
    /// The revealed cells override the marks.
    pub fn new(puzzle: &'a Puzzle, marks: &Grid) -> Self {
        let start = puzzle.start();
        let mark =
            |cell| if start.get(cell) == Mark::Unknown { marks.get(cell) } else { start.get(cell) };
        Self { puzzle, grid: Grid::new(puzzle.size(), mark) }
    }

    /// The marks.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The marks, with water wherever plainly no ship can be: in a line whose count is met,
    /// diagonally from a ship, and behind or beside a revealed end.
    pub fn evident(&self) -> Grid {
        let counts = self.grid.counts();
        let met = |axis: usize, line: u8| {
            self.puzzle.counts[axis][usize::from(line)]
                .is_some_and(|n| counts[axis][usize::from(line)] >= n)
        };
        let shut_by_hint = |cell: Cell| {
            [(1, 0, Part::Right), (-1, 0, Part::Left), (0, 1, Part::Bottom), (0, -1, Part::Top)]
                .into_iter()
                .any(|(across, down, facing)| {
                    let beside = Cell {
                        x: cell.x.wrapping_add_signed(across),
                        y: cell.y.wrapping_add_signed(down),
                    };
                    self.puzzle.hint(beside).is_some_and(|part| {
                        ![facing, Part::Water, Part::Middle, Part::Ship].contains(&part)
                    })
                })
        };
        Grid::new(self.puzzle.size(), |cell| {
            let diagonal = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                .iter()
                .any(|&(x, y)| self.grid.beside(cell, x, y) == Mark::Ship);
            match self.grid.get(cell) {
                Mark::Unknown
                    if diagonal || met(0, cell.y) || met(1, cell.x) || shut_by_hint(cell) =>
                {
                    Mark::Water
                }
                mark => mark,
            }
        })
    }

    fn zone(&self, position: Position, length: usize) -> impl Iterator<Item = Cell> + use<> {
        Patch::zone(self.puzzle.size(), position, length, Spacing::Apart).cells()
    }

    /// The straight run of ship cells through a cell.
    fn run(&self, cell: Cell) -> Option<(Position, usize)> {
        let reach = |x: i8, y: i8| {
            (1..).take_while(|&k| self.grid.beside(cell, k * x, k * y) == Mark::Ship).count() as u8
        };
        let (left, right, up, down) = (reach(-1, 0), reach(1, 0), reach(0, -1), reach(0, 1));
        (self.grid.get(cell) == Mark::Ship).then(|| match left + right >= up + down {
            true => (
                Position::new(Cell { x: cell.x - left, ..cell }, Direction::Horizontal),
                usize::from(left + right) + 1,
            ),
            false => (
                Position::new(Cell { y: cell.y - up, ..cell }, Direction::Vertical),
                usize::from(up + down) + 1,
            ),
        })
    }

    /// The runs that have evident water all round.
    fn finished(&self, evident: &Grid) -> Vec<(Position, usize)> {
        let runs = self
            .puzzle
            .size()
            .cells()
            .filter_map(|cell| self.run(cell).filter(|run| run.0.cell() == cell));
        runs.filter(|&(at, length)| {
            self.zone(at, length).all(|c| at.covers(length, c) || evident.get(c) == Mark::Water)
        })
        .collect()
    }

    /// Each length of the fleet, longest first.
    pub fn fleet(&self) -> Vec<Stock> {
        let finished = self.finished(&self.evident());
        let stock = |ships: &[usize]| Stock {
            length: ships[0],
            total: ships.len(),
            placed: finished.iter().filter(|run| run.1 == ships[0]).count(),
        };
        self.puzzle.fleet().chunk_by(|a, b| a == b).map(stock).collect()
    }

    /// Whether the ship cells are a solution. Water need not be marked.
    pub fn is_solved(&self) -> bool {
        let full = Grid::new(self.puzzle.size(), |cell| {
            if self.grid.get(cell) == Mark::Ship { Mark::Ship } else { Mark::Water }
        });
        let counts = full.counts().concat();
        let cells: usize = counts[..self.puzzle.size().height()].iter().sum();
        self.puzzle
            .counts
            .concat()
            .iter()
            .zip(&counts)
            .all(|(wanted, &found)| wanted.is_none_or(|n| n == found))
            && self
                .puzzle
                .hints
                .iter()
                .all(|&(cell, part)| part == Part::Ship || full.part(cell) == Some(part))
            && cells == self.puzzle.fleet().iter().sum::<usize>()
            && Self { puzzle: self.puzzle, grid: full }
                .fleet()
                .iter()
                .all(|stock| stock.placed == stock.total)
    }

    /// The ships still to place that fit with their top or left end on an unmarked cell, or
    /// anywhere through a ship cell.
    pub fn options(&self, cell: Cell) -> Vec<(Position, usize)> {
        let (evident, size) = (self.evident(), self.puzzle.size());
        let finished = self.finished(&evident);
        let fits = |&(at, length): &(Position, usize)| {
            let mut with = self.clone();
            with.place(at, length);
            let (counts, through) = (with.grid.counts(), self.grid.get(cell) == Mark::Ship);
            let within = |axis: usize, line: u8| {
                self.puzzle.counts[axis][usize::from(line)]
                    .is_none_or(|n| counts[axis][usize::from(line)] <= n)
            };
            let shaped = |c| {
                self.puzzle
                    .hint(c)
                    .is_none_or(|part| part == Part::Ship || with.grid.part(c) == Some(part))
            };
            (through || at.cell() == cell)
                && !finished.contains(&(at, length))
                && at.cells(length).all(|c| {
                    evident.get(c) != Mark::Water && within(0, c.y) && within(1, c.x) && shaped(c)
                })
                && self
                    .zone(at, length)
                    .all(|c| at.covers(length, c) || evident.get(c) != Mark::Ship)
        };
        let left = self
            .fleet()
            .into_iter()
            .filter(|stock| stock.placed < stock.total)
            .map(|stock| stock.length);
        let places = left.flat_map(|length| {
            size.positions(length)
                .filter(move |at| at.covers(length, cell))
                .map(move |at| (at, length))
        });
        places.filter(fits).collect()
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
            for cell in self.zone(position, length) {
                self.mark(
                    cell,
                    if position.covers(length, cell) { Mark::Ship } else { Mark::Water },
                );
            }
        }
    }

    /// Unmarks the ship through a cell, and the water round it that borders no other ship.
    pub fn remove(&mut self, cell: Cell) {
        let Some((position, length)) = self.run(cell) else { return };
        position.cells(length).for_each(|cell| self.mark(cell, Mark::Unknown));
        for cell in self.zone(position, length) {
            let mut around = self.zone(Position::new(cell, Direction::Horizontal), 1);
            if !around
                .any(|near| self.grid.get(near) == Mark::Ship && !position.covers(length, near))
            {
                self.mark(cell, Mark::Unknown);
            }
        }
    }

    /// Marks the unknown cells of a row, or of a column, as water.
    pub fn flood(&mut self, direction: Direction, line: u8) {
        for cell in self.puzzle.size().cells() {
            let on_line = line == if direction == Direction::Horizontal { cell.y } else { cell.x };
            if on_line && self.grid.get(cell) == Mark::Unknown {
                self.grid.set(cell, Mark::Water);
            }
        }
    }
}
