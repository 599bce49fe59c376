//! Pages gathered into row groups, and the footer.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use fleetgen_archive::{Block, Destination, Error as FileError, Output};
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, KeyValue};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::checksums::{SPANS_KEY, Summing};
use super::runs::{self, RunEncoder};
use super::{ARROW_KEY, CREATED_BY, MANIFEST_KEY, pages, schema};
use crate::container::{Codec, Encoder, FileHeader, PageSummary, Piece, Sink, Sizes};
use crate::error::{Error, SpecError};
use crate::form::{Column, RowShape, Table, Values};

/// Packed cells hardly compress any better at a higher level of zstd.
const DEFAULT_LEVEL: u32 = 1;

/// A row group ends at this many stored bytes.
const GROUP_BYTES: usize = 8 << 20;

/// It also ends at this many rows, unless its columns have runs.
const GROUP_ROWS: u64 = 1 << 20;

/// A file has at most 32,767 row groups. Past this many, each further thousand doubles their size.
const USUAL_GROUPS: usize = 20_000;

struct TableCodec<B> {
    table: Box<dyn Table<B>>,
    columns: Vec<Column>,
    manifest: Option<String>,
    level: u32,
    has_runs: bool,
    group_rows: u64,
    sizes: Sizes,
}

pub(in crate::container) fn codec<'a, B: 'a>(
    table: Box<dyn Table<B>>,
    file: FileHeader,
) -> Result<Box<dyn Codec<B> + 'a>, Error> {
    let columns = table.columns();
    let row_bytes: usize = columns.iter().map(Column::row_bytes).sum();
    let raw_bytes = file.records.checked_mul(row_bytes as u64).ok_or(SpecError::TooLarge)?;
    let has_runs = columns.iter().all(|column| column.has_runs);
    let page_rows = if has_runs { runs::PAGE_ROWS } else { pages::page_rows(&columns) };
    let block_records = file.block_records(page_rows);
    Ok(Box::new(TableCodec {
        table,
        columns,
        has_runs,
        group_rows: if has_runs { group_rows_of_runs(file.records) } else { GROUP_ROWS },
        manifest: file.manifest.map(|json| String::from_utf8_lossy(&json).into_owned()),
        level: file.level.unwrap_or(DEFAULT_LEVEL),
        sizes: Sizes { block_records, raw_bytes: Some(raw_bytes), file_bytes: None },
    }))
}

/// Short row groups let a query skip more, but every reader must first parse a footer that lists
/// them all. So their size and their number both grow with the square root of the rows. All the
/// classic boards take about a thousand.
fn group_rows_of_runs(rows: u64) -> u64 {
    (rows / runs::PAGE_ROWS / 32).isqrt().max(1) * runs::PAGE_ROWS
}

impl<B> Codec<B> for TableCodec<B> {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn encoder(&self) -> Box<dyn Encoder<B> + '_> {
        if self.has_runs {
            return Box::new(RunEncoder::new(&*self.table, &self.columns, self.level));
        }
        let values = vec![Values::default(); self.columns.len()];
        Box::new(PageEncoder { codec: self, values, zstd: pages::compressor(self.level) })
    }

    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        let manifest = self.manifest.as_deref();
        let mut metadata = Vec::new();
        if let Some(manifest) = manifest {
            metadata.push(KeyValue::new(MANIFEST_KEY.into(), manifest.to_owned()));
        }
        if self.columns.iter().any(|column| column.shape != RowShape::Bare) {
            let arrow = schema::arrow_schema(&self.columns, manifest);
            metadata.push(KeyValue::new(ARROW_KEY.into(), arrow));
        }
        let properties = WriterProperties::builder()
            .set_created_by(CREATED_BY.into())
            .set_offset_index_disabled(true)
            .set_key_value_metadata(Some(metadata))
            .build();
        let output = Output::create(destination)?;
        let name = output.name().to_owned();
        let schema = schema::parquet_schema(&self.columns);
        let file = SerializedFileWriter::new(Summing::new(output), schema, Arc::new(properties));
        Ok(Box::new(TableSink {
            file: file.map_err(as_io).map_err(FileError::writing(&name))?,
            name,
            columns: self.columns.clone(),
            chunks: self.columns.iter().map(|_| OpenChunk::default()).collect(),
            group_rows: self.group_rows,
            held_bytes: 0,
            held_rows: 0,
        }))
    }
}

struct PageEncoder<'a, B> {
    codec: &'a TableCodec<B>,
    values: Vec<Values>,
    zstd: zstd::bulk::Compressor<'static>,
}

impl<B> Encoder<B> for PageEncoder<'_, B> {
    fn encode(&mut self, batch: &B, piece: &mut Piece) {
        let columns = &self.codec.columns;
        let rows = piece.len() as usize;
        for (values, column) in self.values.iter_mut().zip(columns) {
            values.bytes.resize(rows * column.row_bytes(), 0);
        }
        self.codec.table.fill(batch, &mut self.values);
        piece.blocks.resize_with(columns.len(), Block::default);
        piece.summaries.clear();
        for ((values, column), page) in self.values.iter().zip(columns).zip(&mut piece.blocks) {
            piece.summaries.push(pages::encode(column, rows, values, &mut self.zstd, page));
        }
    }
}

/// One column of the open row group.
#[derive(Default)]
struct OpenChunk {
    pages: Vec<CompressedPage>,
    summary: PageSummary,
}

struct TableSink {
    file: SerializedFileWriter<Summing<Output>>,
    name: PathBuf,
    columns: Vec<Column>,
    chunks: Vec<OpenChunk>,
    group_rows: u64,
    held_bytes: usize,
    held_rows: u64,
}

/// The failed write inside a Parquet error, so that a closed pipe or a full disk shows as such.
fn as_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        other => io::Error::other(other),
    }
}

impl TableSink {
    fn end_group(&mut self) -> Result<(), ParquetError> {
        let descriptors = self.file.schema_descr().columns().to_vec();
        let mut group = self.file.next_row_group()?;
        for ((open, column), descriptor) in
            self.chunks.iter_mut().zip(&self.columns).zip(descriptors)
        {
            let (chunk, metadata) = column_chunk(column, descriptor, std::mem::take(open))?;
            let summary = ColumnCloseResult {
                bytes_written: chunk.len() as u64,
                rows_written: self.held_rows,
                metadata,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            };
            group.append_column(&chunk, summary)?;
        }
        group.close()?;
        self.held_bytes = 0;
        self.held_rows = 0;
        self.file.flush()?;
        self.file.inner_mut().end_span();
        Ok(())
    }

    fn write_footer(mut self) -> Result<Output, ParquetError> {
        if self.held_rows > 0 {
            self.end_group()?;
        }
        self.file.flush()?;
        let spans = self.file.inner_mut().start_footer();
        self.file.append_key_value_metadata(KeyValue::new(SPANS_KEY.into(), spans));
        Ok(self.file.into_inner()?.finish()?)
    }
}

/// Joins a column's dictionary and its pages.
fn column_chunk(
    column: &Column,
    descriptor: ColumnDescPtr,
    OpenChunk { pages, summary }: OpenChunk,
) -> Result<(Bytes, ColumnChunkMetaData), ParquetError> {
    let room = pages.iter().map(|page| page.compressed_size() + 64).sum::<usize>() + 1024;
    let mut chunk = TrackedWrite::new(Vec::with_capacity(room));
    let mut writer = SerializedPageWriter::new(&mut chunk);
    let dictionary = pages::dictionary(column).map(|page| writer.write_page(page)).transpose()?;
    let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
    encodings.extend(dictionary.as_ref().map(|_| Encoding::RLE_DICTIONARY));
    let mut uncompressed = dictionary.as_ref().map_or(0, |page| page.uncompressed_size);
    for page in pages {
        uncompressed += writer.write_page(page)?.uncompressed_size;
    }
    let chunk = Bytes::from(chunk.into_inner()?);
    let codec = if pages::is_compressed(column) {
        Compression::ZSTD(Default::default())
    } else {
        Compression::UNCOMPRESSED
    };
    let metadata = ColumnChunkMetaData::builder(descriptor)
        .set_compression(codec)
        .set_encodings(encodings)
        .set_num_values(summary.levels as i64)
        .set_statistics(summary.into_statistics(column.value_type))
        .set_total_compressed_size(chunk.len() as i64)
        .set_total_uncompressed_size(uncompressed as i64)
        .set_dictionary_page_offset(dictionary.as_ref().map(|_| 0))
        .set_data_page_offset(dictionary.map_or(0, |page| page.bytes_written as i64))
        .build()?;
    Ok((chunk, metadata))
}

impl Sink for TableSink {
    fn resumed(&self) -> u64 {
        0
    }

    fn bytes(&self) -> u64 {
        (self.file.bytes_written() + self.held_bytes) as u64
    }

    fn push(&mut self, piece: &mut Piece) -> Result<(), Error> {
        let rows = piece.len();
        for (number, summary) in piece.summaries.drain(..).enumerate() {
            let body = std::mem::take(&mut piece.blocks[number]);
            self.held_bytes += body.stored.len();
            let chunk = &mut self.chunks[number];
            chunk.pages.push(pages::data_page(&self.columns[number], summary.levels as u32, body));
            chunk.summary.add(summary);
        }
        self.held_rows += rows;
        let growth = self.file.flushed_row_groups().len().saturating_sub(USUAL_GROUPS) / 1000;
        if self.held_bytes >= GROUP_BYTES << growth || self.held_rows >= self.group_rows << growth {
            self.end_group().map_err(as_io).map_err(FileError::writing(&self.name))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64, Error> {
        let name = self.name.clone();
        let output = self.write_footer().map_err(as_io).map_err(FileError::writing(&name))?;
        Ok(output.finish()?)
    }
}
