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

    /// Whether its direct encoder loses little by starting afresh every thousand records.
    fn suits_short_blocks(&self) -> bool {
        false
    }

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

    /// Overwrites each column. One whose rows have a fixed width has exactly the room for them.
    fn fill(&self, batch: &B, columns: &mut [Values]);
}

/// The values of one column for some rows.
#[derive(Clone, Default)]
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
pub(crate) struct Values {
    /// A byte for each value if the column has a [range](Column::range), and otherwise the values
    /// as Parquet stores them plainly.
    pub bytes: Vec<u8>,
    /// The number of values in each row, where that varies.
    pub lengths: Vec<u32>,
    /// For lists with gaps, whether each item is there. `bytes` has only those that are.
    pub is_present: Vec<bool>,
    /// For a column [with runs](Column::has_runs), the one value that all the rows have, if they
    /// do. `bytes` is then not filled.
    pub constant: Option<u8>,
}

impl Values {
    /// Adds a value to a column of [text](ValueType::Text).
    pub fn push_text(&mut self, text: impl AsRef<[u8]>) {
        self.bytes.extend((text.as_ref().len() as u32).to_le_bytes());
        self.bytes.extend(text.as_ref());
    }
}

/// The type that readers give to the values of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    U8,
    U16,
    U64,
    F32,
    Text,
}

/// What each row of a column has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowShape {
    /// One bare value.
    Bare,
    /// A list of this length.
    List(usize),
    /// A list of any length, which is usually about this.
    AnyList(usize),
    /// A list of this length, any item of which may be null.
    WithGaps(usize),
}

/// A column of a table.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet holds tables"))]
pub(crate) struct Column {
    pub name: String,
    pub value_type: ValueType,
    /// A number that every value is below, if there is one of at most 256.
    pub range: Option<usize>,
    pub shape: RowShape,
    /// True if its values are bare, have a range, and repeat in long runs or patterns.
    pub has_runs: bool,
}

impl Column {
    /// A column whose values are stored plainly.
    pub fn plain(name: &str, value_type: ValueType, shape: RowShape) -> Self {
        Self { name: name.into(), value_type, range: None, shape, has_runs: false }
    }

    /// A column of whole numbers below `range`, which is at most 256.
    pub fn of_bytes(name: impl Into<String>, range: usize, shape: RowShape) -> Self {
        Self {
            name: name.into(),
            value_type: ValueType::U8,
            range: Some(range),
            shape,
            has_runs: false,
        }
    }
}

#[cfg(feature = "parquet")]
impl Column {
    /// The values in each row, or their usual number.
    pub fn width(&self) -> usize {
        match self.shape {
            RowShape::Bare => 1,
            RowShape::List(length) | RowShape::AnyList(length) | RowShape::WithGaps(length) => {
                length
            }
        }
    }

    /// The bytes of [`Values`] for each row, or their usual number.
    pub fn row_bytes(&self) -> usize {
        let value_bytes = match self.value_type {
            _ if self.range.is_some() => 1,
            ValueType::U8 | ValueType::U16 | ValueType::F32 => 4,
            ValueType::U64 => 8,
            ValueType::Text => 32,
        };
        value_bytes * self.width()
    }
}
