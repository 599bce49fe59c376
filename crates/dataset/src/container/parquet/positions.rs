//! The columns of a table of positions, as we write them or as another tool has rewritten them.

use std::ops::Range;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::reader::RowGroupReader;

use super::cursor::wrong;
use crate::format::StoredPosition;

/// The values in each row of a column. There are no rows if the table lacks the column.
type ColumnRows<T> = std::vec::IntoIter<Vec<T>>;

/// Appends some rows of a row group.
pub(super) fn read(
    group: &dyn RowGroupReader,
    rows: Range<usize>,
    out: &mut Vec<StoredPosition>,
) -> Result<(), ParquetError> {
    let table = GroupRows { group, rows: rows.clone() };
    let mut indices = table.integers::<u64>("index", u64::MAX)?;
    let mut shots = table.integers("shots", u16::MAX)?;
    let mut seen = table.integers("seen", u8::MAX)?;
    let mut sunk = table.integers("sunk", u8::MAX)?;
    let mut boards = table.integers("board", u8::MAX)?;
    let mut odds = table.floats("odds")?;
    let mut prompts = table.texts("prompt")?;
    for _ in rows {
        let mut next = || {
            Some(StoredPosition {
                index: indices.next()?.pop()?,
                shots: shots.next()?,
                seen: seen.next()?,
                sunk: sunk.next()?,
                board: boards.next()?,
                odds: odds.next(),
                prompt: prompts.next().and_then(|mut row| row.pop()),
            })
        };
        out.push(next().ok_or_else(|| wrong("a column of the positions is short or has a null"))?);
    }
    Ok(())
}

/// Some rows of a row group.
struct GroupRows<'a> {
    group: &'a dyn RowGroupReader,
    rows: Range<usize>,
}

impl GroupRows<'_> {
    /// A value that does not fit becomes `misfit`, which the check of the position then refuses.
    fn integers<T>(&self, name: &str, misfit: T) -> Result<ColumnRows<T>, ParquetError>
    where
        T: TryFrom<u64> + Copy,
    {
        let narrow = |value: i64| T::try_from(value as u64).unwrap_or(misfit);
        match self.column(name)? {
            Some((ColumnReader::Int32ColumnReader(reader), level)) => {
                self.lists(reader, level, |value| narrow(value.into()))
            }
            Some((ColumnReader::Int64ColumnReader(reader), level)) => {
                self.lists(reader, level, narrow)
            }
            other => absent(other, name),
        }
    }

    fn floats(&self, name: &str) -> Result<ColumnRows<f32>, ParquetError> {
        match self.column(name)? {
            Some((ColumnReader::FloatColumnReader(reader), level)) => {
                self.lists(reader, level, f32::from)
            }
            Some((ColumnReader::DoubleColumnReader(reader), level)) => {
                self.lists(reader, level, |value| value as f32)
            }
            other => absent(other, name),
        }
    }

    fn texts(&self, name: &str) -> Result<ColumnRows<String>, ParquetError> {
        match self.column(name)? {
            Some((ColumnReader::ByteArrayColumnReader(reader), level)) => {
                let lists = self.lists(reader, level, |text| text.as_utf8().map(String::from))?;
                let lists: Result<Vec<Vec<String>>, _> =
                    lists.map(|row| row.into_iter().collect()).collect();
                Ok(lists?.into_iter())
            }
            other => absent(other, name),
        }
    }

    /// The reader of a column, with the definition level of a value that is not null.
    fn column(&self, name: &str) -> Result<Option<(ColumnReader, i16)>, ParquetError> {
        let columns = self.group.metadata().columns();
        let leaf = columns.iter().position(|column| column.column_path().parts()[0] == name);
        let open = |leaf: usize| {
            Ok((self.group.get_column_reader(leaf)?, columns[leaf].column_descr().max_def_level()))
        };
        leaf.map(open).transpose()
    }

    fn lists<S: DataType, T>(
        &self,
        mut reader: ColumnReaderImpl<S>,
        defined: i16,
        convert: impl Fn(S::T) -> T,
    ) -> Result<ColumnRows<T>, ParquetError> {
        let mut definitions = Vec::new();
        let mut repetitions = Vec::new();
        let mut values = Vec::new();
        reader.skip_records(self.rows.start)?;
        let levels = Some(&mut repetitions);
        let (rows, ..) =
            reader.read_records(self.rows.len(), Some(&mut definitions), levels, &mut values)?;
        // A column without lists has no repetition levels, and one without nulls has no others.
        repetitions.resize(repetitions.len().max(rows), 0);
        definitions.resize(repetitions.len(), defined);
        let mut values = values.into_iter().map(convert);
        let mut definitions = &definitions[..];
        let row = |levels: &[i16]| {
            let own = definitions.split_off(..levels.len()).unwrap_or_default();
            values.by_ref().take(own.iter().filter(|&&level| level == defined).count()).collect()
        };
        Ok(repetitions.chunk_by(|_, &next| next > 0).map(row).collect::<Vec<_>>().into_iter())
    }
}

/// No rows for a column that is absent, and an error for one that has an unexpected type.
fn absent<T>(
    column: Option<(ColumnReader, i16)>,
    name: &str,
) -> Result<ColumnRows<T>, ParquetError> {
    match column {
        Some(_) => Err(ParquetError::General(format!("the column {name} has an unexpected type"))),
        None => Ok(ColumnRows::default()),
    }
}
