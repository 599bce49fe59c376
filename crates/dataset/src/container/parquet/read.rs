//! Boards from Parquet files that have our metadata.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fleetgen_archive::{Decoder, Error as FileError, SharedFile};
use fleetgen_core::{Progress, Rules, Size};
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::checksums::{Footer, SPANS_KEY, Spans, WHOLE_KEY};
use super::cursor::Cursor;
use super::{ARROW_KEY, CREATED_BY, MANIFEST_KEY, pages, schema};
use crate::container::{Container, Opened, Seekable, Stored, Visit};
use crate::form::Column;
use crate::format::Order;
use crate::manifest::Origin;
use crate::{Error, Format};

/// The pages that are read together.
const BLOCK_PAGES: u64 = 4;

/// The length of the magic that starts a file.
const MAGIC_BYTES: u64 = 4;

struct RowGroup {
    rows: Range<u64>,
    /// Where it lies in the file, if we wrote it.
    bytes: Range<u64>,
}

struct TableFile {
    file: Arc<SharedFile>,
    reader: SerializedFileReader<Cursor>,
    size: Size,
    format: Format,
    columns: Vec<Column>,
    groups: Vec<RowGroup>,
    spans: Spans,
    is_sealed: bool,
}

/// Runs the `parquet` crate, which can panic on corrupt pages.
fn guarded<T>(
    file: &SharedFile,
    work: impl FnOnce() -> Result<T, ParquetError>,
) -> Result<T, Error> {
    let done = catch_unwind(AssertUnwindSafe(work));
    let done = done.unwrap_or_else(|_| Err(wrong("a page does not decode")));
    done.map_err(|fault| FileError::damaged(file.path(), fault).into())
}

fn wrong(fault: &str) -> ParquetError {
    ParquetError::General(fault.into())
}

fn value<'a>(metadata: &'a ParquetMetaData, key: &str) -> Option<&'a str> {
    let pairs = metadata.file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
}

pub(in crate::container) fn open(file: SharedFile) -> Result<Opened, Error> {
    let footer = Footer::check(&file)?;
    let file = Arc::new(file);
    let cursor = Cursor { file: Arc::clone(&file), offset: 0 };
    let reader = guarded(&file, || SerializedFileReader::new(cursor))?;
    let metadata = reader.metadata();
    let unusable = |cause: &str| Error::Manifest { path: file.path().into(), cause: cause.into() };
    let damaged = || FileError::damaged(file.path(), "its footer does not describe its data");

    let manifest = value(metadata, MANIFEST_KEY);
    let manifest = manifest.ok_or_else(|| unusable("it is Parquet without fleetgen's metadata"))?;
    let mut origin = Origin::parse(manifest.as_bytes(), file.path())?;
    let rules = origin.game.rules();
    let (format, columns) = find_format(metadata, rules)
        .ok_or_else(|| unusable("its columns do not match its rules"))?;
    let size = rules.size();

    let is_ours = metadata.file_metadata().created_by() == Some(CREATED_BY);
    let groups = row_groups(metadata).ok_or_else(damaged)?;
    let mut spans = Spans::default();
    if is_ours {
        let list = value(metadata, if footer.is_sealed { SPANS_KEY } else { WHOLE_KEY });
        spans = Spans::parse(list.unwrap_or_default(), footer.data_end).ok_or_else(damaged)?;
        if !footer.is_sealed && !is_consistent(metadata, &columns, manifest, footer.data_end) {
            return Err(damaged().into());
        }
    } else {
        // Other tools copy the metadata when they filter or reorder the rows.
        origin.manifest = None;
    }
    let is_sealed = footer.is_sealed;
    let table = TableFile { file, reader, size, format, columns, groups, spans, is_sealed };
    Ok(Opened { seekable: Some(Box::new(table)), origin: Some(origin), index_flaw: None })
}

/// The format whose columns the file has.
fn find_format(metadata: &ParquetMetaData, rules: &Rules) -> Option<(Format, Vec<Column>)> {
    let found = metadata.file_metadata().schema_descr().columns();
    Format::ALL.iter().find_map(|&format| {
        let columns = format.forms(rules, Order::Any).ok()?.table?.columns();
        let names = found.iter().map(|column| &column.path().parts()[0]);
        names.eq(columns.iter().map(|column| &column.name)).then_some((format, columns))
    })
}

/// Where each column of a row group lies, unless the numbers are impossible.
fn chunks(group: &RowGroupMetaData) -> impl Iterator<Item = Option<Range<u64>>> {
    group.columns().iter().map(|chunk| {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        let start = u64::try_from(start).ok()?;
        Some(start..start + u64::try_from(chunk.compressed_size()).ok()?)
    })
}

fn row_groups(metadata: &ParquetMetaData) -> Option<Vec<RowGroup>> {
    let mut groups = Vec::new();
    let mut first_row = 0;
    for group in metadata.row_groups() {
        let rows = first_row..first_row + u64::from(u32::try_from(group.num_rows()).ok()?);
        let chunks: Vec<Range<u64>> = chunks(group).collect::<Option<_>>()?;
        first_row = rows.end;
        groups.push(RowGroup { rows, bytes: chunks.first()?.start..chunks.last()?.end });
    }
    Some(groups)
}

/// Whether the parts of a footer that has no seal agree with each other, as ours do: the columns
/// follow one another to the end of the data, their counts add up, and the two copies of the
/// manifest are the same.
fn is_consistent(
    metadata: &ParquetMetaData,
    columns: &[Column],
    manifest: &str,
    data_end: u64,
) -> bool {
    let mut end = MAGIC_BYTES;
    let mut rows = 0;
    for group in metadata.row_groups() {
        for ((bytes, chunk), column) in chunks(group).zip(group.columns()).zip(columns) {
            let is_full = chunk.num_values() == group.num_rows() * column.width() as i64;
            match bytes {
                Some(bytes) if bytes.start == end && is_full => end = bytes.end,
                _ => return false,
            }
        }
        rows += group.num_rows();
    }
    let copy = value(metadata, ARROW_KEY);
    end == data_end
        && rows == metadata.file_metadata().num_rows()
        && copy.is_none_or(|copy| schema::repeats_manifest(copy, manifest))
}

impl TableFile {
    /// The row groups that have some of these rows, each with its number.
    fn groups_of(&self, rows: Range<u64>) -> impl Iterator<Item = (usize, &RowGroup)> {
        let first = self.groups.partition_point(|group| group.rows.end <= rows.start);
        let later = self.groups.iter().enumerate().skip(first);
        later.take_while(move |(_, group)| group.rows.start < rows.end)
    }

    /// The values of each column for some rows.
    fn decode(&self, rows: Range<u64>) -> Result<Vec<Vec<u8>>, ParquetError> {
        let mut columns = vec![Vec::new(); self.columns.len()];
        let mut definition_levels = Vec::new();
        let mut repetition_levels = Vec::new();
        let mut values = Vec::new();
        for (number, group) in self.groups_of(rows.clone()) {
            let start = rows.start.max(group.rows.start);
            let skipped = (start - group.rows.start) as usize;
            let wanted = (rows.end.min(group.rows.end) - start) as usize;
            let group = self.reader.get_row_group(number)?;
            for (index, column) in columns.iter_mut().enumerate() {
                let ColumnReader::Int32ColumnReader(mut reader) = group.get_column_reader(index)?
                else {
                    return Err(wrong("a column does not hold small integers"));
                };
                definition_levels.clear();
                repetition_levels.clear();
                values.clear();
                let is_reached = reader.skip_records(skipped)? == skipped;
                let counts = reader.read_records(
                    wanted,
                    Some(&mut definition_levels),
                    Some(&mut repetition_levels),
                    &mut values,
                )?;
                let width = self.columns[index].width();
                let is_even = repetition_levels.chunks(width).all(|row| row[0] == 0);
                if !is_reached || !is_even || counts != (wanted, wanted * width, wanted * width) {
                    return Err(wrong("a column has missing values"));
                }
                column.extend(values.iter().map(|&value| u8::try_from(value).unwrap_or(u8::MAX)));
            }
        }
        Ok(columns)
    }

    /// Visits some of these rows, without checking any CRC.
    fn visit_rows(
        &self,
        rows: Range<u64>,
        wanted: &mut dyn Iterator<Item = u64>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let columns = guarded(&self.file, || self.decode(rows.clone()))?;
        let area = self.size.area();
        let mut numbers = vec![0; columns.len()];
        for index in wanted {
            let row = (index - rows.start) as usize;
            if let [cells] = &columns[..] {
                visit(index, Stored::Cells(self.size, &cells[row * area..][..area]))?;
                continue;
            }
            for (number, column) in numbers.iter_mut().zip(&columns) {
                *number = column[row];
            }
            visit(index, Stored::Ships(numbers.as_chunks().0))?;
        }
        Ok(())
    }
}

impl Seekable for TableFile {
    fn container(&self) -> Container {
        Container::Parquet
    }

    fn boards(&self) -> u64 {
        self.groups.last().map_or(0, |group| group.rows.end)
    }

    fn block_boards(&self) -> u64 {
        BLOCK_PAGES * pages::page_rows(&self.columns)
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        progress: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let rows = self.block(block);
        for (_, group) in self.groups_of(rows.clone()) {
            self.spans.check(&self.file, group.bytes.clone(), progress)?;
        }
        self.visit_rows(rows, wanted, visit)
    }

    fn format(&self) -> Option<Format> {
        Some(self.format)
    }

    fn check_rest(&self, progress: &Progress) -> Result<(), Error> {
        self.spans.check(&self.file, 0..self.file.bytes(), progress)
    }

    fn witnesses(&self, boards: u64, visit: &mut Visit<'_>) -> Result<(), Error> {
        if self.is_sealed {
            return Ok(());
        }
        let rows = 0..boards.min(self.boards());
        self.visit_rows(rows.clone(), &mut rows.clone(), visit)
    }
}
