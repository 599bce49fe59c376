//! Finds the separator and the header of a table from its first lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Header, Row, Separator, TableReader};

/// The first rows of a text, split by one separator.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The separator.
    pub separator: Separator,
    /// At most [`Preview::MAX_ROWS`] rows, with the blank ones. They stop before a line that cannot
    /// be read, which a [`TableReader`] reports when it gets there.
    pub rows: Vec<Row>,
    /// The commonest number of fields among the rows that have more than one, or else 1.
    pub width: usize,
    /// The number of rows that have that many fields and are not blank.
    full_rows: usize,
}

impl Preview {
    /// The most rows of a preview. They hold at least two boards of any size.
    pub const MAX_ROWS: usize = 200;

    /// Splits the start of a text by one separator. `head` should end with a whole line.
    pub fn new(head: impl AsRef<[u8]>, separator: Separator) -> Self {
        let mut reader = TableReader::new(head.as_ref(), separator);
        let mut rows = Vec::new();
        while rows.len() < Self::MAX_ROWS && matches!(reader.advance(), Ok(true)) {
            let mut row = Row::default();
            if reader.split(&mut row).is_err() {
                break;
            }
            rows.push(row);
        }
        let mut rows_by_width = BTreeMap::<usize, usize>::new();
        for row in rows.iter().filter(|row| row.len() > 1 && !row.is_blank()) {
            *rows_by_width.entry(row.len()).or_default() += 1;
        }
        let commonest = rows_by_width.into_iter().max_by_key(|&(_, count)| count);
        let (width, full_rows) = commonest.unwrap_or((1, 0));
        Self { separator, rows, width, full_rows }
    }

    /// A preview for each of [`Separator::BETWEEN_WORDS`] that splits any row, with the likeliest
    /// first. The likeliest gives the most rows one width, and is a delimiter if any is
    /// [regular](Self::is_regular).
    pub fn all(head: impl AsRef<[u8]>) -> Vec<Self> {
        let previews = Separator::BETWEEN_WORDS.map(|separator| Self::new(&head, separator));
        let mut previews: Vec<Self> = previews.into_iter().filter(|each| each.width > 1).collect();
        previews.sort_by_cached_key(|preview| {
            let is_delimited = preview.separator != Separator::Spaces;
            Reverse((preview.is_regular(), is_delimited, preview.full_rows))
        });
        previews
    }

    /// The first row that `is_header` accepts, under the likeliest separator that has such a row.
    /// The lines above it are titles or notes.
    pub fn find_header(
        head: impl AsRef<[u8]>,
        mut is_header: impl FnMut(&Header) -> bool,
    ) -> Option<(Separator, Header)> {
        Self::all(head).into_iter().find_map(|preview| {
            let header = preview.filled_rows().map(Header::from_row).find(&mut is_header)?;
            Some((preview.separator, header))
        })
    }

    /// The rows that are not blank.
    pub fn filled_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.is_blank())
    }

    /// True if at least half of the rows that are not blank have [`width`](Self::width) fields.
    pub fn is_regular(&self) -> bool {
        self.width > 1 && 2 * self.full_rows >= self.filled_rows().count()
    }
}
