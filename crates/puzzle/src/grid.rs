//! A board as a player fills it in, and the shapes that its ships take.

use fleetgen_core::{Board, Cell, Direction, Size};
use serde::{Deserialize, Serialize, Serializer};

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

impl Mark {
    const ALL: [Self; 3] = [Self::Unknown, Self::Water, Self::Ship];

    /// Ship for water, and water for ship.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Unknown => Self::Unknown,
            Self::Water => Self::Ship,
            Self::Ship => Self::Water,
        }
    }

    /// Its name in the steps of an explanation.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Unknown | Self::Water => "water",
            Self::Ship => "ship",
        }
    }

    fn sign(self) -> char {
        match self {
            Self::Unknown => '?',
            Self::Water => '.',
            Self::Ship => '#',
        }
    }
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
    /// The left end of a horizontal ship.
    Left,
    /// The right end of a horizontal ship.
    Right,
    /// The top end of a vertical ship.
    Top,
    /// The bottom end of a vertical ship.
    Bottom,
}

impl Part {
    /// The parts of a ship, from its top or left end.
    pub(crate) fn of_ship(length: usize, direction: Direction) -> impl Iterator<Item = Self> {
        let [first, last] = match direction {
            Direction::Horizontal => [Self::Left, Self::Right],
            Direction::Vertical => [Self::Top, Self::Bottom],
        };
        (1..=length).map(move |number| match number {
            _ if length == 1 => Self::Single,
            1 => first,
            _ if number == length => last,
            _ => Self::Middle,
        })
    }

    /// Its name in a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Single => "single",
            Self::Middle => "middle",
            Self::Ship => "any ship part",
            Self::Left => "left end",
            Self::Right => "right end",
            Self::Top => "top end",
            Self::Bottom => "bottom end",
        }
    }

    /// What a cell with this part is, as in "B2 is the top end of a ship".
    pub(crate) fn description(self) -> String {
        match self {
            Self::Water => "water".into(),
            Self::Single => "a whole ship of one cell".into(),
            Self::Middle => "a middle part of a ship".into(),
            Self::Ship => "part of a ship".into(),
            Self::Left | Self::Right | Self::Top | Self::Bottom => {
                format!("the {} of a ship", self.noun())
            }
        }
    }

    /// The mark of a cell that shows this part.
    pub(crate) fn mark(self) -> Mark {
        if self == Self::Water { Mark::Water } else { Mark::Ship }
    }
}

/// A mark for each cell. It serializes as its [rows](Grid::rows).
///
/// ```
/// use fleetgen_core::{Cell, Size};
/// use fleetgen_puzzle::{Grid, Mark, Part};
///
/// let mut grid = Grid::from_rows(Size::new(3, 2)?, &["#??", "..."])?;
/// grid.set(Cell { x: 1, y: 0 }, Mark::Ship);
/// assert_eq!(grid.rows(), ["##?", "..."]);
/// assert_eq!(grid.part(Cell { x: 0, y: 0 }), Some(Part::Left));
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    marks: Vec<Mark>,
}

/// The cell at an offset from another. Past the top or left edge it wraps to far off the board.
pub(crate) fn shifted(cell: Cell, across: i8, down: i8) -> Cell {
    Cell { x: cell.x.wrapping_add_signed(across), y: cell.y.wrapping_add_signed(down) }
}

impl Grid {
    /// A grid with the mark that a function gives for each cell.
    pub fn new(size: Size, mark: impl FnMut(Cell) -> Mark) -> Self {
        Self { size, marks: size.cells().map(mark).collect() }
    }

    /// Reads rows of `#` for ship, `.` for water and `?` for unknown.
    pub fn from_rows(size: Size, rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let width = size.width();
        let height = size.height();
        let shaped = rows.len() == height && rows.iter().all(|row| row.as_ref().len() == width);
        let signs = rows.iter().flat_map(|row| row.as_ref().chars());
        let marks = signs.map(|sign| Mark::ALL.into_iter().find(|mark| mark.sign() == sign));
        match marks.collect() {
            Some(marks) if shaped => Ok(Self { size, marks }),
            _ => Err(Error::Syntax(format!(
                "a grid is {height} rows of {width} signs, each #, . or ?"
            ))),
        }
    }

    /// The rows that [`Grid::from_rows`] reads.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.marks.chunks(self.size.width());
        rows.map(|row| row.iter().map(|mark| mark.sign()).collect()).collect()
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

    /// The mark at an offset from a cell.
    pub(crate) fn beside(&self, cell: Cell, across: i8, down: i8) -> Mark {
        self.get(shifted(cell, across, down))
    }

    /// The shape of a cell, as far as its neighbours settle it, or `None` if it is unknown.
    pub fn part(&self, cell: Cell) -> Option<Part> {
        use Mark::{Ship, Unknown, Water};
        let left = self.beside(cell, -1, 0);
        let right = self.beside(cell, 1, 0);
        let above = self.beside(cell, 0, -1);
        let below = self.beside(cell, 0, 1);
        Some(match (self.get(cell), [left, right, above, below]) {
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

    /// The cells whose marks contradict a solution.
    pub fn mistakes(&self, solution: &Self) -> Vec<Cell> {
        self.size
            .cells()
            .filter(|&cell| ![Mark::Unknown, solution.get(cell)].contains(&self.get(cell)))
            .collect()
    }

    /// The ship cells in each row, and in each column.
    pub fn counts(&self) -> [Vec<usize>; 2] {
        let mut rows = vec![0; self.size.height()];
        let mut columns = vec![0; self.size.width()];
        for cell in self.size.cells().filter(|&cell| self.get(cell) == Mark::Ship) {
            rows[usize::from(cell.y)] += 1;
            columns[usize::from(cell.x)] += 1;
        }
        [rows, columns]
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        let marks =
            board.cells().into_iter().map(|ship| if ship == 0 { Mark::Water } else { Mark::Ship });
        Self { size: board.rules().size(), marks: marks.collect() }
    }
}
