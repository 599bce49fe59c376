//! Pages gathered into row groups, and the footer.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;
use fleetgen_core::Rules;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, KeyValue};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};

use super::pages::{Pages, dictionary};
use super::{CRC_KEY, CREATED_BY, MANIFEST_KEY, schema};
use crate::Format;

/// A row group ends at this many stored bytes, or this many boards.
const GROUP: (usize, u64) = (8 << 20, 1 << 20);

/// A file has at most 32,767 row groups. Past this many, each further thousand doubles their size.
const USUAL_GROUPS: usize = 20_000;

pub(crate) struct Writer<W: Write + Send> {
    file: SerializedFileWriter<Summed<W>>,
    ranges: Vec<usize>,
    compressed: bool,
    /// For each column, the pages of the open row group.
    columns: Vec<Vec<CompressedPage>>,
    held: (usize, u64),
}

/// A writer, with the CRC-32 of what has gone through it.
struct Summed<W>(W, crc32fast::Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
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

impl<W: Write + Send> Writer<W> {
    pub fn new(out: W, rules: &Rules, format: Format, manifest: &[u8]) -> io::Result<Self> {
        let compressed = format == Format::Cells;
        let mut metadata = vec![(MANIFEST_KEY, String::from_utf8_lossy(manifest).into_owned())];
        if format == Format::Cells {
            metadata.push(("ARROW:schema", schema::arrow_cells(rules.size().area(), &metadata)));
        }
        let metadata = metadata.into_iter().map(|(key, value)| KeyValue::new(key.into(), value));
        let properties = WriterProperties::builder()
            .set_created_by(CREATED_BY.into())
            .set_offset_index_disabled(true)
            .set_key_value_metadata(Some(metadata.collect()));
        let out = Summed(out, crc32fast::Hasher::new());
        let file = SerializedFileWriter::new(
            out,
            schema::schema(rules, format),
            Arc::new(properties.build()),
        );
        let ranges = schema::ranges(rules, format);
        let columns = ranges.iter().map(|_| Vec::new()).collect();
        Ok(Self { file: file.map_err(as_io)?, ranges, compressed, columns, held: (0, 0) })
    }

    /// The bytes written or held.
    pub fn bytes(&self) -> u64 {
        (self.file.bytes_written() + self.held.0) as u64
    }

    pub fn push(&mut self, pages: &mut Pages) -> io::Result<()> {
        for (column, page) in self.columns.iter_mut().zip(pages.columns.drain(..)) {
            self.held.0 += page.compressed_size();
            column.push(page);
        }
        self.held.1 += pages.boards;
        let growth = self.file.flushed_row_groups().len().saturating_sub(USUAL_GROUPS) / 1000;
        if self.held.0 >= GROUP.0 << growth || self.held.1 >= GROUP.1 << growth {
            self.end_group().map_err(as_io)?;
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let (descriptors, (_, boards)) =
            (self.file.schema_descr().columns().to_vec(), std::mem::take(&mut self.held));
        let mut group = self.file.next_row_group()?;
        for ((pages, &range), descriptor) in
            self.columns.iter_mut().zip(&self.ranges).zip(descriptors)
        {
            let room = pages.iter().map(|page| page.compressed_size() + 64).sum::<usize>() + 1024;
            let mut chunk = TrackedWrite::new(Vec::with_capacity(room));
            let mut writer = SerializedPageWriter::new(&mut chunk);
            let first = writer.write_page(dictionary(range, self.compressed))?;
            let (mut values, mut uncompressed) = (0, first.uncompressed_size);
            for page in pages.drain(..) {
                let written = writer.write_page(page)?;
                (values, uncompressed) = (
                    values + i64::from(written.num_values),
                    uncompressed + written.uncompressed_size,
                );
            }
            let chunk = Bytes::from(chunk.into_inner()?);
            let codec = if self.compressed {
                Compression::ZSTD(Default::default())
            } else {
                Compression::UNCOMPRESSED
            };
            let metadata = ColumnChunkMetaData::builder(descriptor)
                .set_compression(codec)
                .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
                .set_num_values(values)
                .set_total_compressed_size(chunk.len() as i64)
                .set_total_uncompressed_size(uncompressed as i64)
                .set_dictionary_page_offset(Some(0))
                .set_data_page_offset(first.bytes_written as i64)
                .build()?;
            let (bytes_written, rows_written) = (chunk.len() as u64, boards);
            let (bloom_filter, column_index, offset_index) = (None, None, None);
            let close = ColumnCloseResult {
                bytes_written,
                rows_written,
                metadata,
                bloom_filter,
                column_index,
                offset_index,
            };
            group.append_column(&chunk, close)?;
        }
        group.close().map(drop)
    }

    /// Writes the footer, and returns the output.
    pub fn finish(mut self) -> io::Result<W> {
        if self.held.1 > 0 {
            self.end_group().map_err(as_io)?;
        }
        self.file.flush()?;
        let sum =
            format!("{} {:08x}", self.file.bytes_written(), self.file.inner().1.clone().finalize());
        self.file.append_key_value_metadata(KeyValue::new(CRC_KEY.into(), sum));
        Ok(self.file.into_inner().map_err(as_io)?.0)
    }
}
