//! Boards from our Parquet files, a block at a time.

use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use fleetgen_archive::SharedFile;
use fleetgen_core::{Progress, Rules};
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};

use super::{CRC_KEY, CREATED_BY, MANIFEST_KEY, PageEncoder, schema};
use crate::origin::Origin;
use crate::{Error, Format};

/// A file from an offset on. The `parquet` crate's own readers of a `File` share its position.
#[derive(Clone)]
struct Cursor(Arc<SharedFile>, u64);

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.bytes().saturating_sub(self.1).min(buffer.len() as u64) as usize;
        self.0.read(self.1, &mut buffer[..bytes]).map_err(io::Error::other)?;
        self.1 += bytes as u64;
        Ok(bytes)
    }
}

impl Length for Cursor {
    fn len(&self) -> u64 {
        self.0.bytes()
    }
}

impl ChunkReader for Cursor {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(256, Self(Arc::clone(&self.0), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("a part lies past the end".into()));
        }
        let mut bytes = vec![0; length];
        Self(Arc::clone(&self.0), start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

pub(crate) struct Table {
    file: Arc<SharedFile>,
    reader: SerializedFileReader<Cursor>,
    pub rules: Rules,
    pub format: Format,
    pub origin: Origin,
    /// The first board of each row group, and then their number.
    starts: Vec<u64>,
}

/// Runs the `parquet` crate, which can panic on corrupt pages.
fn guarded<T>(
    file: &SharedFile,
    work: impl FnOnce() -> Result<T, ParquetError>,
) -> Result<T, Error> {
    let done = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(wrong("a page does not decode")));
    done.map_err(|fault| fleetgen_archive::Error::damaged(file.path(), fault).into())
}

fn wrong(fault: &str) -> ParquetError {
    ParquetError::General(fault.into())
}

fn metadata<'a>(reader: &'a SerializedFileReader<Cursor>, key: &str) -> Option<&'a str> {
    let pairs = reader.metadata().file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
}

impl Table {
    pub fn open(file: SharedFile) -> Result<Self, Error> {
        let file = Arc::new(file);
        let reader = guarded(&file, || SerializedFileReader::new(Cursor(Arc::clone(&file), 0)))?;
        let unusable = |cause: String| Error::Manifest { path: file.path().into(), cause };
        let manifest = metadata(&reader, MANIFEST_KEY)
            .ok_or_else(|| unusable("it is Parquet without fleetgen's metadata".into()))?;
        let mut origin = Origin::parse(manifest.as_bytes(), file.path())?;
        let rules = origin.game.rules().clone();

        let about = reader.metadata().file_metadata();
        let names: Vec<&str> =
            about.schema_descr().columns().iter().map(|c| c.path().parts()[0].as_str()).collect();
        let format = match names[..] {
            ["cells"] => Format::Cells,
            _ if (1..=rules.ships().len())
                .flat_map(schema::ship_columns)
                .eq(names.iter().copied()) =>
            {
                Format::Ships
            }
            _ => return Err(unusable("its columns do not match its rules".into())),
        };
        let mut starts = vec![0u64];
        for group in reader.metadata().row_groups() {
            let end = u32::try_from(group.num_rows())
                .map(|rows| starts[starts.len() - 1] + u64::from(rows));
            starts.push(guarded(&file, || {
                end.map_err(|_| wrong("a row group has an impossible size"))
            })?);
        }
        // Other tools copy the metadata when they filter or reorder the rows.
        origin.manifest.take_if(|_| about.created_by() != Some(CREATED_BY));
        Ok(Self { file, reader, rules, format, origin, starts })
    }

    pub fn boards(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The boards that are best read together.
    pub fn block_boards(&self) -> u64 {
        4 * PageEncoder::new(&self.rules, self.format, 1).page_boards()
    }

    /// The values of each column for some boards.
    pub fn read(&self, boards: Range<u64>) -> Result<Vec<Vec<u8>>, Error> {
        let width = if self.format == Format::Cells { self.rules.size().area() } else { 1 };
        let mut columns = vec![Vec::new(); schema::ranges(&self.rules, self.format).len()];
        let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
        guarded(&self.file, || {
            for (group, ends) in self.starts.windows(2).enumerate() {
                let (start, end) = (boards.start.max(ends[0]), boards.end.min(ends[1]));
                for (index, column) in columns.iter_mut().enumerate().filter(|_| start < end) {
                    let ColumnReader::Int32ColumnReader(mut reader) =
                        self.reader.get_row_group(group)?.get_column_reader(index)?
                    else {
                        return Err(wrong("a column does not hold small integers"));
                    };
                    let (skipped, rows) = ((start - ends[0]) as usize, (end - start) as usize);
                    [&mut defined, &mut repeated].into_iter().for_each(Vec::clear);
                    values.clear();
                    let reached = reader.skip_records(skipped)? == skipped;
                    let read = reader.read_records(
                        rows,
                        Some(&mut defined),
                        Some(&mut repeated),
                        &mut values,
                    )?;
                    let even = repeated.chunks(width).all(|row| row[0] == 0);
                    if !reached || !even || read != (rows, rows * width, rows * width) {
                        return Err(wrong("a column has missing values"));
                    }
                    column
                        .extend(values.iter().map(|&value| u8::try_from(value).unwrap_or(u8::MAX)));
                }
            }
            Ok(columns)
        })
    }

    /// Checks the CRC of the data, if the file is as we wrote it.
    pub fn check_crc(&self, progress: &Progress) -> Result<(), Error> {
        if self.reader.metadata().file_metadata().created_by() != Some(CREATED_BY) {
            return Ok(());
        }
        let stated = metadata(&self.reader, CRC_KEY).unwrap_or_default();
        let bytes: u64 = stated.split(' ').next().and_then(|bytes| bytes.parse().ok()).unwrap_or(0);
        let (mut crc, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 20]);
        for start in (0..bytes).step_by(buffer.len()) {
            progress.check()?;
            buffer.truncate((bytes - start).min(1 << 20) as usize);
            self.file.read(start, &mut buffer)?;
            crc.update(&buffer);
        }
        let sound = stated == format!("{bytes} {:08x}", crc.finalize());
        guarded(&self.file, || if sound { Ok(()) } else { Err(wrong("the data fails its CRC")) })
    }
}
