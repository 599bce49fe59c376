//! A fast path for the commonest table: a row for each board, which ends with a digit for each cell.

use fleetgen_core::Size;

use crate::Clues;
use crate::boards::rows::CellColumns;
use crate::table::Separator;

/// Reads such rows without splitting them into fields.
pub(super) struct Digits {
    size: Size,
    delimiter: u8,
    /// The number of fields before the cells, such as the number of the row.
    leading: usize,
    cells: Vec<u8>,
}

impl Digits {
    /// `None` unless rows of `fields` fields may have this form, and a header of 0 to 9 cannot.
    pub fn new(
        cells: &CellColumns,
        fields: usize,
        separator: Separator,
        clues: &Clues,
    ) -> Option<Self> {
        const DIGITS: usize = 10;
        let Separator::Delimiter(delimiter) = separator else { return None };
        let area = cells.columns.len();
        let leading = fields.checked_sub(area)?;
        let size = match cells.width {
            Some(width) => Size::new(width, area / width).ok()?,
            None => clues.flat_size(area)?,
        };
        let is_suited = area > DIGITS && cells.columns.iter().copied().eq(leading..fields);
        is_suited.then(|| Self { size, delimiter, leading, cells: vec![0; area] })
    }

    /// The size of the board and the number on each cell, if a line has this form.
    pub fn read(&mut self, line: &[u8]) -> Option<(Size, &[u8])> {
        let start = line.len().checked_sub(2 * self.cells.len() - 1)?;
        let (before, fields) = line.split_at(start);
        let mut is_plain = before.iter().filter(|&&byte| byte == self.delimiter).count()
            == self.leading
            && before.last().is_none_or(|&last| last == self.delimiter)
            && before.iter().all(|&byte| byte.is_ascii() && byte != b'"');
        let (pairs, last) = fields.as_chunks();
        let last = [last[0], self.delimiter];
        let (cells, last_cell) = self.cells.split_at_mut(pairs.len());
        let mut take = |cell: &mut u8, [digit, after]: [u8; 2]| {
            *cell = digit.wrapping_sub(b'0');
            is_plain &= digit.is_ascii_digit() & (after == self.delimiter);
        };
        cells.iter_mut().zip(pairs).for_each(|(cell, &pair)| take(cell, pair));
        take(&mut last_cell[0], last);
        is_plain.then_some((self.size, &self.cells))
    }
}
