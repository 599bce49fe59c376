//! Sizes, cells and the placements of ships.

use std::fmt;
use std::str::FromStr;

use crate::RulesError;

/// The width and height of a board, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The longest side that a board can have.
    pub const MAX_SIDE: usize = 64;

    /// The rotations and reflections of a square.
    pub(crate) const MOST_SYMMETRIES: usize = 8;

    /// Checks a width and a height.
    pub fn new(width: usize, height: usize) -> Result<Self, RulesError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(RulesError::SizeRange { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the cell is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell's index in reading order.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width() + usize::from(cell.x)
    }

    /// The cell at an index in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell { x: (index % self.width()) as u8, y: (index / self.width()) as u8 }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The number of rotations and reflections that keep the board's shape: 8 or 4.
    pub fn symmetries(self) -> usize {
        if self.width == self.height { Self::MOST_SYMMETRIES } else { Self::MOST_SYMMETRIES / 2 }
    }

    /// Where a cell of the board goes under a symmetry, which is a number below
    /// [`Size::symmetries`]. Its bits mirror the columns, mirror the rows, and then swap the two,
    /// so 0 changes nothing.
    pub fn image(self, cell: Cell, symmetry: usize) -> Cell {
        let x = if symmetry & 1 == 0 { cell.x } else { self.width - 1 - cell.x };
        let y = if symmetry & 2 == 0 { cell.y } else { self.height - 1 - cell.y };
        if symmetry & 4 == 0 { Cell { x, y } } else { Cell { x: y, y: x } }
    }

    /// Whether a ship lies wholly on the board.
    pub fn holds(self, placement: Placement, length: usize) -> bool {
        let (across, down) = placement.extent(length);
        placement.x() + across <= self.width() && placement.y() + down <= self.height()
    }

    /// Every placement of a ship on an empty board, in ascending order.
    /// A ship of length 1 is always horizontal.
    pub fn placements(self, length: usize) -> impl Iterator<Item = Placement> {
        let directions = &Direction::BOTH[..length.min(2)];
        self.cells()
            .flat_map(move |cell| directions.iter().map(move |&way| Placement::new(cell, way)))
            .filter(move |&placement| self.holds(placement, length))
    }
}

impl FromStr for Size {
    type Err = RulesError;

    /// Reads `10`, or `12x8` as width by height.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(RulesError::SizeSyntax(text.to_owned())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A square of the board, from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row.
    pub y: u8,
    /// The column.
    pub x: u8,
}

impl Cell {
    /// The letters of a column, as in a spreadsheet: `A` to `Z`, then `AA`.
    pub fn column_name(x: u8) -> String {
        let letter = |n: u8| char::from(b'A' + n);
        (x / 26).checked_sub(1).map(letter).into_iter().chain([letter(x % 26)]).collect()
    }
}

impl fmt::Display for Cell {
    /// Writes the cell as players call it: `B7` is the second column and the seventh row.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.x), u32::from(self.y) + 1)
    }
}

/// The way that a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the right.
    Horizontal,
    /// Downwards.
    Vertical,
}

impl Direction {
    /// Horizontal, then vertical.
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];
}

/// Where a ship lies: its top left cell and its direction. Placements sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement(u16);

impl Placement {
    /// One more than the largest [`Placement::code`].
    pub const CODES: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE;

    /// Joins a first cell and a direction.
    ///
    /// # Panics
    /// If the cell is outside the largest board.
    pub fn new(cell: Cell, direction: Direction) -> Self {
        assert!(usize::from(cell.x | cell.y) < Size::MAX_SIDE, "a cell lies within 64x64");
        Self(u16::from(cell.y) << 7 | u16::from(cell.x) << 1 | direction as u16)
    }

    /// The column of the first cell.
    #[inline]
    pub fn x(self) -> usize {
        usize::from(self.0 >> 1 & 63)
    }

    /// The row of the first cell.
    #[inline]
    pub fn y(self) -> usize {
        usize::from(self.0 >> 7)
    }

    /// The first cell.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell { x: self.x() as u8, y: self.y() as u8 }
    }

    /// Whether the ship runs downwards.
    #[inline]
    pub fn is_vertical(self) -> bool {
        self.0 & 1 == 1
    }

    /// The way that the ship runs.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::BOTH[usize::from(self.is_vertical())]
    }

    /// A number below [`Placement::CODES`], for indexing tables: `128 * y + 2 * x + vertical`.
    #[inline]
    pub fn code(self) -> usize {
        usize::from(self.0) % Self::CODES
    }

    /// The cells of a ship of this length.
    pub fn cells(self, length: usize) -> impl Iterator<Item = Cell> {
        let Cell { x, y } = self.cell();
        let down = u8::from(self.is_vertical());
        (0..length as u8).map(move |k| Cell { x: x + k * (1 - down), y: y + k * down })
    }

    /// Whether a ship of this length lies on the cell.
    pub fn covers(self, length: usize, cell: Cell) -> bool {
        let (across, down) = self.extent(length);
        usize::from(cell.x).wrapping_sub(self.x()) < across
            && usize::from(cell.y).wrapping_sub(self.y()) < down
    }

    /// The columns and rows that a ship of this length spans.
    #[inline]
    pub fn extent(self, length: usize) -> (usize, usize) {
        if self.is_vertical() { (1, length) } else { (length, 1) }
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}{}", self.x(), self.y(), if self.is_vertical() { 'v' } else { 'h' })
    }
}
