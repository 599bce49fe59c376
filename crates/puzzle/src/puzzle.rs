//! A puzzle: a fleet, the counts of its lines, and some revealed cells.

use fleetgen_core::{Cell, Fleet, Rules, Size, Spacing};

use crate::axis::{Axis, Line, PerAxis};
use crate::{Error, Grid, Mark, Part};

/// A well-formed puzzle. It may still have no solution, or several.
///
/// ```
/// use fleetgen_core::Size;
/// use fleetgen_puzzle::{Limit, Part, Puzzle};
///
/// let rows = vec![Some(2), Some(0), Some(1)];
/// let columns = vec![Some(1), None, Some(1)];
/// let hints = [(2, 0, Part::Single)];
/// let puzzle = Puzzle::new(Size::new(3, 3)?, &[2, 1], rows, columns, &hints)?;
/// assert_eq!(puzzle.solution(Limit::default())?.rows(), [".##", "...", "#.."]);
/// # Ok::<(), fleetgen_puzzle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its name, which is any text.
    pub id: String,
    size: Size,
    /// The lengths of the ships, longest first.
    fleet: Vec<usize>,
    /// The count of each line, unless it is hidden.
    pub(crate) counts: PerAxis<Vec<Option<usize>>>,
    pub(crate) hints: Vec<(Cell, Part)>,
    /// The other keys of the JSON that it was read from, which go back into its JSON.
    pub(crate) other_keys: serde_json::Map<String, serde_json::Value>,
}

/// A count as it is written: its number, or `?` if it is hidden.
pub(crate) fn count_label(count: Option<usize>) -> String {
    count.map_or("?".into(), |count| count.to_string())
}

/// The rules of a puzzle: ships that lie apart, longest first.
pub(crate) fn puzzle_rules(size: Size, lengths: &[usize]) -> Result<Rules, Error> {
    if size.width().max(size.height()) > Puzzle::MAX_SIDE {
        return Err(Error::TooLarge(size));
    }
    let mut lengths = lengths.to_vec();
    lengths.sort_by(|a, b| b.cmp(a));
    Ok(Rules::new(size, Fleet::from_lengths(&lengths)?, Spacing::Apart)?)
}

/// The fleet with one ship of the longest length, two of the next, and so on down to length 1.
pub(crate) fn standard_fleet(longest: usize) -> Vec<usize> {
    (1..=longest).rev().flat_map(|length| vec![length; longest + 1 - length]).collect()
}

impl Puzzle {
    /// The longest side.
    pub const MAX_SIDE: usize = 32;

    /// Checks the parts of a puzzle. A count is `None` where it is hidden, and a hint is a row, a
    /// column and what is there. Where a cell has [`Part::Ship`] and a more exact part of a ship,
    /// the exact one is kept.
    pub fn new(
        size: Size,
        fleet: &[usize],
        rows: Vec<Option<usize>>,
        columns: Vec<Option<usize>>,
        hints: &[(usize, usize, Part)],
    ) -> Result<Self, Error> {
        let fleet = puzzle_rules(size, fleet)?.ships().iter().map(|ship| ship.length).collect();
        let counts = PerAxis::new(rows, columns);
        let lines = PerAxis::new(size.height(), size.width());
        for axis in Axis::BOTH {
            let found = counts[axis].len();
            if found != lines[axis] {
                return Err(Error::Counts { lines: axis.noun(), found, expected: lines[axis] });
            }
        }
        let mut cells = Vec::new();
        for &(row, column, part) in hints {
            if row >= size.height() || column >= size.width() {
                return Err(Error::HintOffBoard { row, column, size });
            }
            cells.push((Cell { x: column as u8, y: row as u8 }, part));
        }
        // `Part::Ship` sorts last within a cell, so that `dedup_by` keeps a more exact hint.
        cells.sort_by_key(|&(cell, part)| (cell, part == Part::Ship, part));
        cells.dedup_by(|&mut (cell, part), &mut (kept_cell, kept)| {
            cell == kept_cell && (part == kept || (part == Part::Ship && kept != Part::Water))
        });
        if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::HintTwice(pair[0].0));
        }
        let other_keys = Default::default();
        Ok(Self { id: String::new(), size, fleet, counts, hints: cells, other_keys })
    }

    /// Gives the puzzle a name, such as its number in a file, unless it has one.
    pub fn or_named(mut self, name: impl ToString) -> Self {
        if self.id.is_empty() {
            self.id = name.to_string();
        }
        self
    }

    /// The same puzzle without the other keys of its JSON, which may be long.
    pub fn without_other_keys(self) -> Self {
        Self { other_keys: Default::default(), ..self }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The lengths of the ships, longest first.
    pub fn fleet(&self) -> Vec<usize> {
        self.fleet.clone()
    }

    /// The lengths of the ships, without allocating.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = usize> {
        self.fleet.iter().copied()
    }

    /// The number of cells that the fleet covers.
    pub(crate) fn fleet_cells(&self) -> usize {
        self.lengths().sum()
    }

    /// The count of each row from the top, or `None` where it is hidden.
    pub fn rows(&self) -> &[Option<usize>] {
        &self.counts[Axis::Rows]
    }

    /// The count of each column from the left, or `None` where it is hidden.
    pub fn columns(&self) -> &[Option<usize>] {
        &self.counts[Axis::Columns]
    }

    /// The revealed cells, in reading order.
    pub fn hints(&self) -> &[(Cell, Part)] {
        &self.hints
    }

    /// What is revealed at a cell.
    pub fn hint(&self, cell: Cell) -> Option<Part> {
        self.hints.iter().find(|&&(revealed, _)| revealed == cell).map(|&(_, part)| part)
    }

    /// The grid that a player starts from.
    pub fn start(&self) -> Grid {
        let mut grid = Grid::new(self.size(), |_| Mark::Unknown);
        for &(cell, part) in &self.hints {
            grid.set(cell, part.mark());
        }
        grid
    }

    /// Why the counts cannot add up, if they cannot.
    pub(crate) fn miscount(&self) -> Option<String> {
        Axis::BOTH.into_iter().find_map(|axis| self.miscount_on(axis))
    }

    fn miscount_on(&self, axis: Axis) -> Option<String> {
        let room = self.counts[axis.other()].len();
        let mut sum = 0;
        let mut hidden = 0;
        for (number, &count) in self.counts[axis].iter().enumerate() {
            match count {
                Some(count) if count > room => {
                    let line = Line::new(axis, number);
                    return Some(format!("{line} has a count of {count}, and only {room} cells"));
                }
                Some(count) => sum += count,
                None => hidden += 1,
            }
        }
        let cells = self.fleet_cells();
        if (sum..=sum + hidden * room).contains(&cells) {
            return None;
        }
        let noun = axis.noun();
        let shown = if hidden > 0 { " that are shown" } else { "" };
        Some(format!("the {noun} counts{shown} add up to {sum}, and the fleet has {cells} cells"))
    }
}
