//! Boards from Parquet files that have our columns, whoever wrote them.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_archive::{Decoder, Error as FileError, SharedFile};
use fleetgen_core::{Progress, Size};
use fleetgen_import::Clues;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::checksums::{Footer, SPANS_KEY, Spans, WHOLE_KEY};
use super::cursor::{Cursor, guarded};
use super::decode::{Columns, read_column};
use super::foreign::ForeignTable;
use super::{ARROW_KEY, CREATED_BY, MANIFEST_KEY, pages, positions, schema};
use crate::container::{Container, Opened, Seekable, Stored, StoredPosition, Visit};
use crate::form::Column;
use crate::manifest::Origin;
use crate::read::Keys;
use crate::{Error, Format, Records};

/// The pages that are read together.
const BLOCK_PAGES: u64 = 4;

/// The length of the magic that starts a file.
const MAGIC_BYTES: u64 = 4;

struct RowGroup {
    rows: Range<u64>,
    /// Where it lies in the file, if we wrote it.
    bytes: Range<u64>,
}

impl RowGroup {
    /// Those of some rows of the file that it has, counting from its own first.
    fn own_rows(&self, rows: &Range<u64>) -> Range<usize> {
        let own = |row: u64| (row.clamp(self.rows.start, self.rows.end) - self.rows.start) as usize;
        own(rows.start)..own(rows.end)
    }
}

struct TableFile {
    file: Arc<SharedFile>,
    reader: SerializedFileReader<Cursor>,
    columns: Columns,
    groups: Vec<RowGroup>,
    spans: Spans,
    is_sealed: bool,
}

pub(super) fn value<'a>(metadata: &'a ParquetMetaData, key: &str) -> Option<&'a str> {
    let pairs = metadata.file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
}

pub(in crate::container) fn open(file: SharedFile, clues: &Clues) -> Result<Opened, Error> {
    let footer = Footer::check(&file)?;
    let file = Arc::new(file);
    let cursor = Cursor { file: Arc::clone(&file), offset: 0 };
    let reader = guarded(&file, || SerializedFileReader::new(cursor))?;
    let metadata = reader.metadata();
    let unusable = |cause: &str| Error::Manifest { path: file.path().into(), cause: cause.into() };
    let damaged = || FileError::damaged(file.path(), "its footer does not describe its data");

    let manifest = value(metadata, MANIFEST_KEY);
    let parse = |manifest: &str| Origin::parse(manifest.as_bytes(), file.path());
    let mut origin = manifest.map(parse).transpose()?;
    let groups = row_groups(metadata).ok_or_else(damaged)?;
    let is_sealed = footer.is_sealed;

    if metadata.file_metadata().created_by() != Some(CREATED_BY) {
        // Other tools copy the metadata when they filter or reorder the rows.
        origin.iter_mut().for_each(|origin| origin.manifest = None);
        let rules = origin.as_ref().map(|origin| origin.game.rules());
        let fields = metadata.file_metadata().schema().get_fields();
        let keys = Keys::of(|key| fields.iter().any(|field| field.name() == key));
        let Some(columns) = guarded(&file, || Columns::among_others(&reader, rules, clues))? else {
            let rows = Box::new(ForeignTable { file, reader });
            return Ok(Opened { rows: Some(rows), origin, keys, ..Opened::default() });
        };
        let table = TableFile { file, reader, columns, groups, spans: Spans::default(), is_sealed };
        return Ok(Opened { seekable: Some(Box::new(table)), origin, keys, ..Opened::default() });
    }

    let rules = origin.as_ref().ok_or_else(damaged)?.game.rules();
    let stated = origin.as_ref().and_then(|origin| origin.manifest.as_ref());
    let columns = match stated.map(|manifest| manifest.records).unwrap_or_default() {
        Records::Boards => Columns::ours(metadata, rules),
        Records::Positions(_) => Columns::of_positions(metadata, rules),
        Records::Puzzles(_) => Some(Columns::none()),
    };
    let columns = columns.ok_or_else(|| unusable("its columns do not match its rules"))?;
    let list = value(metadata, if is_sealed { SPANS_KEY } else { WHOLE_KEY });
    let spans = Spans::parse(list.unwrap_or_default(), footer.data_end).ok_or_else(damaged)?;
    let manifest = manifest.unwrap_or_default();
    if !is_sealed && !is_consistent(metadata, &columns.list, manifest, footer.data_end) {
        return Err(damaged().into());
    }
    let table = TableFile { file, reader, columns, groups, spans, is_sealed };
    Ok(Opened { seekable: Some(Box::new(table)), origin, ..Opened::default() })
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
        let Columns { list, leaves, .. } = &self.columns;
        let mut columns = vec![Vec::new(); list.len()];
        for (number, group) in self.groups_of(rows.clone()) {
            let own = group.own_rows(&rows);
            let group = self.reader.get_row_group(number)?;
            for ((values, column), &leaf) in columns.iter_mut().zip(list).zip(leaves) {
                read_column(group.get_column_reader(leaf)?, own.clone(), column.width(), values)?;
            }
        }
        Ok(columns)
    }

    /// The rows of a block, once their CRCs have been checked.
    fn checked_rows(&self, block: u64, progress: &Progress) -> Result<Range<u64>, Error> {
        let rows = self.block(block);
        for (_, group) in self.groups_of(rows.clone()) {
            self.spans.check(&self.file, group.bytes.clone(), progress)?;
        }
        Ok(rows)
    }

    /// Visits some of these rows, without checking any CRC.
    fn visit_rows(
        &self,
        rows: Range<u64>,
        wanted: &mut dyn Iterator<Item = u64>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let columns = guarded(&self.file, || self.decode(rows.clone()))?;
        let mut numbers = vec![0; columns.len()];
        for index in wanted {
            let row = (index - rows.start) as usize;
            if let Some(size) = self.columns.size {
                let cells = &columns[0][row * size.area()..][..size.area()];
                visit(index, Stored::Cells(size, cells))?;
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
        BLOCK_PAGES * pages::page_rows(&self.columns.list)
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        progress: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        self.visit_rows(self.checked_rows(block, progress)?, wanted, visit)
    }

    fn positions(&self, block: u64, progress: &Progress) -> Result<Vec<StoredPosition>, Error> {
        let rows = self.checked_rows(block, progress)?;
        let mut all = Vec::new();
        for (number, group) in self.groups_of(rows.clone()) {
            guarded(&self.file, || {
                positions::read(
                    &*self.reader.get_row_group(number)?,
                    group.own_rows(&rows),
                    &mut all,
                )
            })?;
        }
        Ok(all)
    }

    fn format(&self) -> Option<Format> {
        Some(self.columns.format())
    }

    fn bare_size(&self) -> Option<Size> {
        self.columns.size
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
