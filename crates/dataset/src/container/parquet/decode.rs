//! Finding our columns in a table, and reading them as bytes.

use std::ops::Range;

use fleetgen_core::{Rules, Size};
use fleetgen_import::{Clues, TableHints};
use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::FileReader;
use parquet::schema::types::ColumnDescPtr;

use super::cursor::wrong;
use crate::form::{Column, RowShape};
use crate::format::{Format, Order, ship_columns};

/// The columns of a table that hold its boards.
pub(super) struct Columns {
    pub list: Vec<Column>,
    /// The place of each among the leaves of the table's schema.
    pub leaves: Vec<usize>,
    /// The size of the boards, if the one column is their cells.
    pub size: Option<Size>,
}

fn leaves(metadata: &ParquetMetaData) -> &[ColumnDescPtr] {
    metadata.file_metadata().schema_descr().columns()
}

/// The name of the column that a leaf belongs to.
fn name(leaf: &ColumnDescPtr) -> &str {
    &leaf.path().parts()[0]
}

/// Whether a leaf has whole numbers, inside so many levels of lists.
fn has_integers(leaf: &ColumnDescPtr, depth: i16) -> bool {
    matches!(leaf.physical_type(), Type::INT32 | Type::INT64) && leaf.max_rep_level() == depth
}

impl Columns {
    pub fn format(&self) -> Format {
        if self.size.is_some() { Format::Cells } else { Format::Ships }
    }

    /// The names of the table's other columns.
    pub fn others(&self, metadata: &ParquetMetaData) -> Vec<String> {
        let others =
            leaves(metadata).iter().enumerate().filter(|(at, _)| !self.leaves.contains(at));
        let mut names: Vec<String> = others.map(|(_, leaf)| name(leaf).into()).collect();
        names.dedup();
        names
    }

    /// The columns of a file that we wrote, if they are exactly those of a format.
    pub fn ours(metadata: &ParquetMetaData, rules: &Rules) -> Option<Self> {
        Format::ALL.iter().find_map(|&format| {
            let list = format.forms(rules, Order::Any).ok()?.table?.columns();
            let is_same =
                leaves(metadata).iter().map(name).eq(list.iter().map(|column| &column.name));
            let size = (format == Format::Cells).then(|| rules.size());
            is_same.then(|| Self { leaves: (0..list.len()).collect(), list, size })
        })
    }

    /// The columns of someone else's file, if they are like ours: one list of small numbers, or
    /// three numbers for each ship.
    pub fn among_others(
        table: &dyn FileReader,
        rules: Option<&Rules>,
        clues: &Clues,
    ) -> Result<Option<Self>, ParquetError> {
        let all = leaves(table.metadata());
        let hints = &clues.hints;
        // Only the reader of whole rows can choose among them, or check a size beside each board.
        let has_sizes = all.iter().any(|leaf| ["width", "height"].contains(&name(leaf)));
        if has_sizes || hints.table != TableHints::default() {
            return Ok(None);
        }
        let is_picked = |&leaf: &usize| match (&hints.field, rules) {
            (None, Some(_)) => name(&all[leaf]) == Format::Cells.name(),
            _ => hints.picks(name(&all[leaf])),
        };
        let picked: Vec<usize> = (0..all.len()).filter(is_picked).collect();
        let has_no_list = picked.iter().all(|&leaf| has_integers(&all[leaf], 0));
        match picked[..] {
            _ if has_no_list && hints.picks(Format::Ships.name()) => Ok(Self::ships(all)),
            [leaf] if has_integers(&all[leaf], 1) => Self::cells(table, leaf, rules, clues),
            _ => Ok(None),
        }
    }

    fn ships(all: &[ColumnDescPtr]) -> Option<Self> {
        let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).ok()?;
        let mut columns = Self::none();
        let find = |column: &Column| {
            all.iter().position(|leaf| name(leaf) == column.name && has_integers(leaf, 0))
        };
        for number in 1.. {
            let ship = ship_columns(number, largest);
            let Some(leaves) = ship.iter().map(find).collect::<Option<Vec<_>>>() else { break };
            columns.list.extend(ship);
            columns.leaves.extend(leaves);
        }
        (!columns.list.is_empty()).then_some(columns)
    }

    /// The first row shows whether a list is the cells of a board, as numbers that fit in a byte.
    fn cells(
        table: &dyn FileReader,
        leaf: usize,
        rules: Option<&Rules>,
        clues: &Clues,
    ) -> Result<Option<Self>, ParquetError> {
        let first = table.metadata().row_groups().iter().position(|group| group.num_rows() > 0);
        let mut size = rules.map(Rules::size);
        if let Some(first) = first {
            let row = ColumnRows::read(table.get_row_group(first)?.get_column_reader(leaf)?, 0..1)?;
            let cells = row.values.len();
            let shown = clues.flat_size(cells).filter(|_| clues.expects_area(cells));
            let is_plain = row.repetitions.len() == cells && !row.values.contains(&u8::MAX);
            size = size.or(shown).filter(|size| is_plain && size.area() == cells);
        }
        Ok(size.map(|size| Self::of_grids(leaf, size)))
    }

    fn of_grids(leaf: usize, size: Size) -> Self {
        let column = Column::of_bytes("", 256, RowShape::List(size.area()));
        Self { list: vec![column], leaves: vec![leaf], size: Some(size) }
    }

    /// Those of a table that has no boards.
    pub fn none() -> Self {
        Self { list: Vec::new(), leaves: Vec::new(), size: None }
    }

    /// The boards of a file of positions that we wrote.
    pub fn of_positions(metadata: &ParquetMetaData, rules: &Rules) -> Option<Self> {
        let leaf = leaves(metadata).iter().position(|leaf| name(leaf) == "board")?;
        Some(Self::of_grids(leaf, rules.size()))
    }
}

/// Some rows of a column.
struct ColumnRows {
    /// The values that are not null. One that does not fit in a byte becomes 255.
    values: Vec<u8>,
    /// For each value, null or not, 0 if it starts a row. It is empty unless rows are lists.
    repetitions: Vec<i16>,
    /// For each value, a level that is highest if the value is not null. It is empty if no value
    /// can be null.
    definitions: Vec<i16>,
}

impl ColumnRows {
    fn read(reader: ColumnReader, rows: Range<usize>) -> Result<Self, ParquetError> {
        match reader {
            ColumnReader::Int32ColumnReader(reader) => Self::read_typed(reader, rows),
            ColumnReader::Int64ColumnReader(reader) => Self::read_typed(reader, rows),
            _ => Err(wrong("a column does not hold small integers")),
        }
    }

    fn read_typed<T: DataType<T: Copy + TryInto<u8>>>(
        mut reader: ColumnReaderImpl<T>,
        rows: Range<usize>,
    ) -> Result<Self, ParquetError> {
        let mut definitions = Vec::new();
        let mut repetitions = Vec::new();
        let mut values = Vec::new();
        if reader.skip_records(rows.start)? == rows.start {
            let levels = Some(&mut repetitions);
            reader.read_records(rows.len(), Some(&mut definitions), levels, &mut values)?;
        }
        let values = values.iter().map(|&value| value.try_into().unwrap_or(u8::MAX)).collect();
        Ok(Self { values, repetitions, definitions })
    }
}

/// A row of a sound table that is not a board.
pub(super) struct BadRow {
    /// Its index in its row group.
    pub row: usize,
    pub fault: &'static str,
}

/// Appends the values of some rows of a row group, each of which must have `width` of them.
pub(super) fn read_column(
    reader: ColumnReader,
    rows: Range<usize>,
    width: usize,
    out: &mut Vec<u8>,
) -> Result<Result<(), BadRow>, ParquetError> {
    let ColumnRows { values, repetitions, definitions } = ColumnRows::read(reader, rows.clone())?;
    let expected = rows.len() * width;
    let is_even = repetitions.len() <= expected && repetitions.chunks(width).all(|row| row[0] == 0);
    if values.len() == expected && is_even {
        out.extend(values);
        return Ok(Ok(()));
    }
    let defined = definitions.iter().copied().max().filter(|_| !values.is_empty());
    let lists = repetitions.chunk_by(|_, &next| next > 0).map(<[i16]>::len);
    let mut definitions = &definitions[..];
    for (row, length) in rows.zip(lists.chain(std::iter::repeat(1))) {
        let levels = definitions.split_off(..length).unwrap_or_default();
        if levels.iter().any(|&level| Some(level) != defined) {
            return Ok(Err(BadRow { row, fault: "it is null or empty, or has a null value" }));
        }
        if length != width {
            return Ok(Err(BadRow { row, fault: "its list has another length than the first" }));
        }
    }
    Err(wrong("a column has too few values"))
}
