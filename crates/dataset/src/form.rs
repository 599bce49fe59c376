//! The forms in which containers store records: text, an array or a table.
//!
//! A kind of record offers some forms, and a container asks for one. So neither knows the other.
//! Throughout, `B` is a batch of records of one kind.

use fleetgen_records::TextShape;

/// What a container needs of its records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Any text.
    Text,
    /// Text with one line for each record.
    Lines,
    Array,
    Table,
}

/// The forms that some records have.
pub(crate) struct Forms<B> {
    pub text: Option<Box<dyn Text<B>>>,
    pub array: Option<Box<dyn Array<B>>>,
    pub table: Option<Box<dyn Table<B>>>,
}

/// Records as text.
pub(crate) trait Text<B>: Sync {
    fn shape(&self) -> TextShape;

    /// The length of the text of all the records, where it is known beforehand. A tar needs it.
    fn total_bytes(&self, records: u64) -> Option<u64> {
        self.shape().most_bytes(records).filter(|_| self.shape().is_fixed)
    }

    /// Appends the records, with [`TextShape::between`] between them.
    fn render(&self, batch: &B, out: &mut Vec<u8>);

    /// An encoder that deflates the text without rendering it, with codes that suit a sample. The
    /// records must be lines of one length.
    fn direct(&self, _sample: &B) -> Option<Box<dyn Deflate<B>>> {
        None
    }
}

/// A direct encoder.
pub(crate) trait Deflate<B>: Sync {
    /// A copy with buffers of its own.
    fn for_thread(&self) -> Box<dyn Deflate<B>>;

    /// Replaces `stored` with the deflate blocks of the text, and returns the text's CRC-32.
    fn deflate(&mut self, batch: &B, stored: &mut Vec<u8>) -> u32;
}

/// Records as one array of bytes.
pub(crate) trait Array<B>: Sync {
    /// The dimensions of one record.
    fn shape(&self) -> Vec<usize>;

    /// Overwrites `out`, which has exactly the room for the records.
    fn fill(&self, batch: &B, out: &mut [u8]);
}

/// Records as the rows of a table.
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
pub(crate) trait Table<B>: Sync {
    fn columns(&self) -> Vec<Column>;

    /// Overwrites each column, which has exactly the room for the values of the records.
    fn fill(&self, batch: &B, columns: &mut [Vec<u8>]);
}

/// A column of small whole numbers.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
pub(crate) struct Column {
    pub name: String,
    /// Every value is below this, which is at most 256.
    pub range: usize,
    /// The length of the list in each row, or `None` if a row has one bare value.
    pub list: Option<usize>,
}

#[cfg(feature = "parquet")]
impl Column {
    /// The values in each row.
    pub fn width(&self) -> usize {
        self.list.unwrap_or(1)
    }
}
