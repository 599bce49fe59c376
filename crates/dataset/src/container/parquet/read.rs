//! Boards from Parquet files that have our columns, whoever wrote them.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_archive::{Decoder, Error as FileError, SharedFile};
use fleetgen_core::Progress;
use fleetgen_import::{Clues, RecordError};
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::checksums::{Footer, SPANS_KEY, Spans, UNSEALED_KEY};
use super::cursor::{Cursor, guarded};
use super::decode::{BadRow, Columns, read_column};
use super::foreign::ForeignTable;
use super::{ARROW_KEY, CREATED_BY, MANIFEST_KEY, pages, positions, schema};
use crate::container::{Opened, Seekable, Stored, Visit};
use crate::contents::Contents;
use crate::error::{Error, Stop};
use crate::form::Column;
use crate::format::{Format, StoredPosition};
use crate::spec::Container;
use crate::spec::Manifest;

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
    /// True if we wrote and sealed the file, so that its pages have the one layout that we use.
    has_own_pages: bool,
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

    let json = value(metadata, MANIFEST_KEY);
    let parse = |json: &str| Manifest::parse(json.as_bytes(), file.path());
    let mut manifest = json.map(parse).transpose()?;
    let groups = row_groups(metadata).ok_or_else(damaged)?;
    let is_sealed = footer.is_sealed;
    let fields = metadata.file_metadata().schema().get_fields();
    let contents = Contents::of_keys(|key| fields.iter().any(|field| field.name() == key));

    if metadata.file_metadata().created_by() != Some(CREATED_BY) {
        // Other tools copy the metadata when they filter, reorder or join the rows.
        manifest.iter_mut().for_each(|manifest| manifest.spec = None);
        let rules = manifest.as_ref().map(|manifest| manifest.game.rules());
        let columns = match rules.filter(|_| contents.is_positions() && clues.hints.field.is_none())
        {
            Some(rules) => Columns::of_positions(metadata, rules),
            None => guarded(&file, || Columns::among_others(&reader, rules, clues))?,
        };
        let mut opened = Opened { manifest, is_rewritten: true, contents, ..Opened::default() };
        match columns {
            Some(columns) => {
                opened.other_columns = columns.others(metadata);
                let spans = Spans::default();
                let table = TableFile {
                    file,
                    reader,
                    columns,
                    groups,
                    spans,
                    is_sealed,
                    has_own_pages: false,
                };
                opened.seekable = Some(Box::new(table));
            }
            None => opened.rows = Some(Box::new(ForeignTable { file, reader })),
        }
        return Ok(opened);
    }

    let Manifest { game, spec, .. } = manifest.as_ref().ok_or_else(damaged)?;
    let rules = game.rules();
    let columns = match spec.as_ref().map_or(contents, |spec| spec.stream().records.contents()) {
        Contents::Boards => Columns::ours(metadata, rules),
        Contents::Positions { .. } => Columns::of_positions(metadata, rules),
        Contents::Puzzles => Some(Columns::none()),
    };
    let columns = columns.ok_or_else(|| unusable("its columns do not match its rules"))?;
    let list = value(metadata, if is_sealed { SPANS_KEY } else { UNSEALED_KEY });
    let spans = Spans::parse(list.unwrap_or_default(), footer.data_end).ok_or_else(damaged)?;
    let json = json.unwrap_or_default();
    if !is_sealed && !is_consistent(metadata, &columns.list, json, footer.data_end) {
        return Err(damaged().into());
    }
    let table =
        TableFile { file, reader, columns, groups, spans, is_sealed, has_own_pages: is_sealed };
    Ok(Opened { seekable: Some(Box::new(table)), manifest, contents, ..Opened::default() })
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
    fn decode(&self, rows: Range<u64>) -> Result<Vec<Vec<u8>>, Error> {
        let Columns { list, leaves, .. } = &self.columns;
        let mut columns = vec![Vec::new(); list.len()];
        for (number, group) in self.groups_of(rows.clone()) {
            let own = group.own_rows(&rows);
            for ((values, column), &leaf) in columns.iter_mut().zip(list).zip(leaves) {
                let read = guarded(&self.file, || {
                    let reader = self.reader.get_row_group(number)?;
                    if self.has_own_pages {
                        let pages = reader.get_column_page_reader(leaf)?;
                        return pages::read(pages, column, own.clone(), values).map(Ok);
                    }
                    read_column(
                        reader.get_column_reader(leaf)?,
                        own.clone(),
                        column.width(),
                        values,
                    )
                })?;
                if let Err(BadRow { row, fault }) = read {
                    let index = group.rows.start + row as u64;
                    let place = format!("{}, {}", self.file.path().display(), self.place(index));
                    return Err(Error::Record { place, cause: RecordError::Syntax(fault.into()) });
                }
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
}

impl Seekable for TableFile {
    fn container(&self) -> Container {
        Container::Parquet
    }

    fn count(&self) -> u64 {
        self.groups.last().map_or(0, |group| group.rows.end)
    }

    fn block_records(&self) -> u64 {
        BLOCK_PAGES * pages::page_rows(&self.columns.list)
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        progress: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop> {
        self.checked_rows(block, progress)?;
        let wanted: Vec<u64> = wanted.collect();
        let Some((&first, &last)) = wanted.first().zip(wanted.last()) else { return Ok(()) };
        let rows = first..last + 1;
        let columns = self.decode(rows.clone())?;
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

    fn check_rest(&self, progress: &Progress) -> Result<(), Error> {
        self.spans.check(&self.file, 0..self.file.bytes(), progress)
    }

    fn is_sealed(&self) -> bool {
        self.is_sealed
    }
}
