//! Copying whole positions, through a temporary file of their lines.

use std::io::{BufWriter, Write};
use std::ops::Range;

use fleetgen_archive::{Destination, Error as FileError, SharedFile};
use fleetgen_core::Progress;

use super::Copier;
use super::spool::temporary_file;
use crate::error::Error;
use crate::read::lines::{LineLengths, split_lines};
use crate::write::Report;

/// The offset of one line in this many is kept in memory.
const STRIDE: u64 = 1024;

/// Lines in a temporary file.
struct SpooledLines {
    file: SharedFile,
    /// The offset of every [`STRIDE`]th line.
    offsets: Vec<u64>,
}

impl SpooledLines {
    /// The text of a range of the lines.
    fn text(&self, lines: Range<u64>) -> Result<Vec<u8>, Error> {
        let offset =
            |stride: u64| self.offsets.get(stride as usize).copied().unwrap_or(self.file.bytes());
        let start = offset(lines.start / STRIDE);
        let mut text = vec![0; (offset(lines.end.div_ceil(STRIDE)) - start) as usize];
        self.file.read(start, &mut text)?;
        let wanted = split_lines(&text).skip((lines.start % STRIDE) as usize);
        Ok(wanted.take((lines.end - lines.start) as usize).collect::<Vec<_>>().concat())
    }

    fn lengths(&self, lines: Range<u64>) -> Result<LineLengths, Error> {
        let mut lengths = LineLengths::default();
        for start in lines.clone().step_by(STRIDE as usize) {
            let text = self.text(start..lines.end.min(start + STRIDE))?;
            split_lines(&text).for_each(|line| lengths.add(line.trim_ascii_end()));
        }
        Ok(lengths)
    }
}

impl Copier<'_> {
    /// Reads every position, and then writes them.
    pub(super) fn spool_positions(
        &self,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let (file, folder) = temporary_file(&destination)?;
        let failed = FileError::writing(&folder);
        let mut writer = BufWriter::new(file);
        let mut offsets = Vec::new();
        let mut lines = 0;
        let mut bytes = 0;
        let range = self.read(progress, &mut |chunk| {
            for line in chunk.lines.iter() {
                offsets.extend((lines % STRIDE == 0).then_some(bytes));
                lines += 1;
                bytes += line.len() as u64 + 1;
                writer.write_all(line).and_then(|()| writer.write_all(b"\n")).map_err(failed)?;
            }
            Ok(())
        })?;
        let file = writer.into_inner().map_err(|error| failed(error.into_error()))?;
        let spool = SpooledLines { file: SharedFile::named(file, &folder)?, offsets };
        self.reader.note_dropped_keys(
            &spool.text(0..lines.min(1))?,
            self.encoding.container(),
            progress,
        );
        progress.restart();
        self.write_files(range, destination, progress, |own, spec, file, destination| {
            let supply =
                |lines: Range<u64>| spool.text(own.start + lines.start..own.start + lines.end);
            let lengths = spool.lengths(own.clone())?;
            self.reader.write_lines(&supply, lengths, spec, file, destination, progress)
        })
    }
}
