//! A board as a player fills it in, and the shapes that its ships take.

use fleetgen_core::{Board, Cell, Size};
use serde::{Deserialize, Serialize};

use crate::Error;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Nothing yet.
    Unknown,
    /// It is water.
    Water,
    /// It is part of a ship.
    Ship,
}

/// What a hint reveals, or how a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// Water.
    Water,
    /// A ship of one cell.
    Single,
    /// A cell of a ship that is not an end.
    Middle,
    /// Any cell of a ship.
    Ship,
    /// The left end of a ship that lies across.
    Left,
    /// Its right end.
    Right,
    /// The top end of a ship that lies down.
    Top,
    /// Its bottom end.
    Bottom,
}

/// A mark for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    marks: Vec<Mark>,
}

const SIGNS: [(Mark, char); 3] = [(Mark::Unknown, '?'), (Mark::Water, '.'), (Mark::Ship, '#')];

impl Grid {
    /// A grid with the mark that a function gives for each cell.
    pub fn new(size: Size, mark: impl FnMut(Cell) -> Mark) -> Self {
        Self { size, marks: size.cells().map(mark).collect() }
    }

    /// Reads rows of `#` for ship, `.` for water and `?` for unknown.
    pub fn from_rows(size: Size, rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let signs = rows.iter().flat_map(|row| row.as_ref().chars());
        let marks: Option<Vec<Mark>> =
            signs.map(|sign| Some(SIGNS.iter().find(|known| known.1 == sign)?.0)).collect();
        let shaped = rows.len() == size.height()
            && rows.iter().all(|row| row.as_ref().len() == size.width());
        let wrong = || {
            Error::Syntax(format!(
                "a grid is {} rows of {} signs, each #, . or ?",
                size.height(),
                size.width()
            ))
        };
        Ok(Self { size, marks: marks.filter(|_| shaped).ok_or_else(wrong)? })
    }

    /// The rows that [`Grid::from_rows`] reads.
    pub fn rows(&self) -> Vec<String> {
        let sign = |mark: &Mark| SIGNS[*mark as usize].1;
        self.marks.chunks(self.size.width()).map(|row| row.iter().map(sign).collect()).collect()
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mark of a cell. Everything off the board is water.
    pub fn get(&self, cell: Cell) -> Mark {
        if self.size.contains(cell) { self.marks[self.size.index(cell)] } else { Mark::Water }
    }

    /// Marks a cell.
    ///
    /// # Panics
    /// If it is off the board.
    pub fn set(&mut self, cell: Cell, mark: Mark) {
        assert!(self.size.contains(cell));
        self.marks[self.size.index(cell)] = mark;
    }

    /// The mark some way from a cell.
    pub(crate) fn beside(&self, cell: Cell, across: i8, down: i8) -> Mark {
        self.get(Cell {
            x: cell.x.wrapping_add_signed(across),
            y: cell.y.wrapping_add_signed(down),
        })
    }

    /// The shape of a cell, as far as its neighbours settle it, or `None` if it is unknown.
    pub fn part(&self, cell: Cell) -> Option<Part> {
        use Mark::{Ship, Unknown, Water};
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(across, down)| self.beside(cell, across, down));
        Some(match (self.get(cell), sides) {
            (Unknown, _) => return None,
            (Water, _) => Part::Water,
            (_, [Water, Water, Water, Water]) => Part::Single,
            (_, [Ship, Ship, _, _] | [_, _, Ship, Ship]) => Part::Middle,
            (_, [Water, Ship, _, _]) => Part::Left,
            (_, [Ship, Water, _, _]) => Part::Right,
            (_, [_, _, Water, Ship]) => Part::Top,
            (_, [_, _, Ship, Water]) => Part::Bottom,
            _ => Part::Ship,
        })
    }

    /// The cells that are marked otherwise than in a solution.
    pub fn mistakes(&self, solution: &Self) -> Vec<Cell> {
        self.size
            .cells()
            .filter(|&cell| ![Mark::Unknown, solution.get(cell)].contains(&self.get(cell)))
            .collect()
    }

    /// The ship cells in each row, and in each column.
    pub fn counts(&self) -> [Vec<usize>; 2] {
        let (mut rows, mut columns) = (vec![0; self.size.height()], vec![0; self.size.width()]);
        for cell in self.size.cells().filter(|&cell| self.get(cell) == Mark::Ship) {
            rows[usize::from(cell.y)] += 1;
            columns[usize::from(cell.x)] += 1;
        }
        [rows, columns]
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        let marks =
            board.cells().into_iter().map(|ship| if ship == 0 { Mark::Water } else { Mark::Ship });
        Self { size: board.rules().size(), marks: marks.collect() }
    }
}
