//! The columns of our own positions, other than their boards.

use std::ops::Range;

use parquet::data_type::{DataType, FloatType, Int32Type, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::reader::RowGroupReader;

use super::cursor::wrong;
use crate::container::StoredPosition;

/// Appends some rows of a row group.
pub(super) fn read(
    group: &dyn RowGroupReader,
    rows: Range<usize>,
    out: &mut Vec<StoredPosition>,
) -> Result<(), ParquetError> {
    let numbers = |name| lists::<Int32Type>(group, name, rows.clone());
    let mut indices = lists::<Int64Type>(group, "index", rows.clone())?.into_iter().flatten();
    let mut shots = numbers("shots")?.into_iter();
    let mut seen = numbers("seen")?.into_iter();
    let mut sunk = numbers("sunk")?.into_iter();
    let mut odds = lists::<FloatType>(group, "odds", rows.clone())?.into_iter();
    for _ in rows {
        let mut next = || {
            Some(StoredPosition {
                index: indices.next()? as u64,
                shots: shots.next()?,
                seen: seen.next()?,
                sunk: sunk.next()?,
                odds: odds.next(),
            })
        };
        out.push(next().ok_or_else(|| wrong("a column of the positions is missing or short"))?);
    }
    Ok(())
}

/// The values in each of some rows of a column. There are no rows if there is no such column.
fn lists<T: DataType>(
    group: &dyn RowGroupReader,
    name: &str,
    rows: Range<usize>,
) -> Result<Vec<Vec<T::T>>, ParquetError> {
    let columns = group.metadata().columns();
    let Some(leaf) = columns.iter().position(|column| column.column_path().parts()[0] == name)
    else {
        return Ok(Vec::new());
    };
    let reader = T::get_column_reader(group.get_column_reader(leaf)?);
    let mut reader = reader.ok_or_else(|| wrong("a column of the positions has another type"))?;
    let mut definitions = Vec::new();
    let mut repetitions = Vec::new();
    let mut values = Vec::new();
    reader.skip_records(rows.start)?;
    reader.read_records(rows.len(), Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    if repetitions.is_empty() {
        return Ok(values.into_iter().map(|value| vec![value]).collect());
    }
    let mut values = values.into_iter();
    let mut definitions = &definitions[..];
    let row = |levels: &[i16]| {
        let own = definitions.split_off(..levels.len()).unwrap_or_default();
        values.by_ref().take(own.iter().filter(|&&level| level > 0).count()).collect()
    };
    Ok(repetitions.chunk_by(|_, &next| next > 0).map(row).collect())
}
