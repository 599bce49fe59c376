//! A short cut for the commonest table: a row for each board, which ends with a digit for each cell.

use fleetgen_core::Size;

use super::row::Separator;
use super::table::{Shape, Table};
use crate::Clues;

/// The cells of a board, as the numbers that its row has.
pub struct Digits {
    size: Size,
    delimiter: u8,
    /// The fields before the cells, such as the number of the row.
    leading: usize,
    cells: Vec<u8>,
}

impl Digits {
    /// `None` unless the rows of a table may have this form, and no heading can.
    pub(super) fn new(table: &Table, clues: &Clues) -> Option<Self> {
        const DIGITS: usize = 10;
        let (Shape::Flat(columns), Separator::Delimiter(delimiter)) =
            (&table.shape, table.separator)
        else {
            return None;
        };
        let leading = table.fields - columns.len();
        let are_last = columns.iter().copied().eq(leading..table.fields);
        let size =
            clues.flat_size(columns.len()).filter(|size| are_last && size.area() > DIGITS)?;
        Some(Self { size, delimiter, leading, cells: vec![0; size.area()] })
    }

    /// Takes the cells of a line, and says whether it has this form.
    pub(super) fn read(&mut self, line: &[u8]) -> bool {
        let Some(start) = line.len().checked_sub(2 * self.cells.len() - 1) else { return false };
        let (before, fields) = line.split_at(start);
        let mut is_plain = before.iter().filter(|&&byte| byte == self.delimiter).count()
            == self.leading
            && before.last().is_none_or(|&last| last == self.delimiter)
            && !before.contains(&b'"');
        let (pairs, last) = fields.as_chunks();
        let last = [last[0], self.delimiter];
        let (cells, last_cell) = self.cells.split_at_mut(pairs.len());
        let mut take = |cell: &mut u8, [digit, after]: [u8; 2]| {
            *cell = digit.wrapping_sub(b'0');
            is_plain &= digit.is_ascii_digit() & (after == self.delimiter);
        };
        cells.iter_mut().zip(pairs).for_each(|(cell, &pair)| take(cell, pair));
        take(&mut last_cell[0], last);
        is_plain
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number on each cell, in reading order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }
}
