//! Copying the boards of any files, in order, into any container and format.
//!
//! Most containers need the number of boards before their first byte. Where the files state theirs,
//! a thread reads ahead of the writer. Otherwise the boards go first into a temporary file, unless
//! the output is plain text, which is written as it is read.

mod feed;
mod output;
mod positions;
mod spool;

use std::io::Write;
use std::ops::Range;
use std::sync::mpsc;
use std::thread;

use feed::Feed;
use fleetgen_archive::{Destination, Error as FileError, Output};
use fleetgen_core::Progress;
use fleetgen_import::Detail;
use spool::Spool;

use super::boards::{Chunk, Take};
use super::reader::Reader;
use crate::error::{Error, SpecError, Stop};
use crate::format::{Format, Renderer};
use crate::spec::{Amount, Container, Encoding};
use crate::write::{Report, output_files};

/// A copy that is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    /// The index of the first board, among those that are kept from all the files.
    pub start: u64,
    /// How many boards.
    pub amount: Amount,
    /// How many files to write, with numbered names after that of the destination.
    pub shards: Option<u32>,
    /// The format. Without one, it is the format that the files state, or else `cells`.
    pub format: Option<Format>,
    /// The container.
    pub container: Container,
    /// A level for the container's library.
    pub level: Option<u32>,
}

impl Conversion {
    /// The boards that are wanted, however many there are.
    fn wanted(self) -> Range<u64> {
        self.start..self.start.saturating_add(self.amount.at_most())
    }

    /// The boards that are wanted out of some number. It fails if they are not all there.
    fn range_of(self, boards: u64) -> Result<Range<u64>, SpecError> {
        let start = self.start;
        let too_many = |wanted| SpecError::TooMany { wanted, start, count: boards.into() };
        match self.amount {
            Amount::All if start < boards || start == 0 => Ok(start..boards),
            Amount::All => Err(SpecError::StartPastEnd { start, count: boards }),
            Amount::Boards(_) if self.wanted().end <= boards => Ok(self.wanted()),
            Amount::Boards(wanted) => Err(too_many(wanted)),
        }
    }
}

impl Reader {
    /// Copies the boards. Memory does not grow with the files.
    pub fn convert(
        &self,
        conversion: Conversion,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let Conversion { container, level, shards, .. } = conversion;
        let stated = self.entries()[0].stated_format.filter(|&format| container.holds(format));
        let format = conversion.format.or(stated).unwrap_or_default();
        let encoding = Encoding::new(container, format, level)?;
        // Coordinates are the same on a board of any size.
        if format != Format::Coords {
            self.check_size_is_known()?;
        }
        for file in output_files(&destination, shards)? {
            file.existing.check(&file.path)?;
        }
        let copier = Copier { reader: self, conversion, encoding };
        let can_stream = container.is_text() && shards.is_none();
        if self.whole_positions.is_some() && !can_stream {
            return copier.spool_positions(destination, progress);
        }
        match self.known_count().filter(|_| self.whole_positions.is_none()) {
            Some(boards) => copier.pipe(conversion.range_of(boards)?, destination, progress),
            None if can_stream => copier.stream(destination, progress),
            None => copier.spool(destination, progress),
        }
    }
}

/// A conversion under way.
struct Copier<'a> {
    reader: &'a Reader,
    conversion: Conversion,
    encoding: Encoding,
}

impl Copier<'_> {
    /// Gives the wanted boards to `take`, and returns their indices.
    fn read(&self, progress: &Progress, take: &mut Take<'_>) -> Result<Range<u64>, Error> {
        let wanted = self.conversion.wanted();
        let mut detail = Detail::Names;
        let mut other_columns = Vec::new();
        let read =
            self.reader.read_range(wanted.clone(), &mut other_columns, progress, &mut |chunk| {
                detail = detail.min(chunk.detail);
                take(chunk)
            });
        let boards = Stop::settle(read)?.unwrap_or(wanted.end);
        if boards == 0 && !wanted.is_empty() && self.reader.known_count().is_none() {
            return Err(self.reader.no_boards());
        }
        let first = &self.reader.entries()[0];
        if !(self.reader.whole_positions.is_some() && first.is_lines) {
            first.note_other_columns(&other_columns, progress);
        }
        if detail < Detail::Names && self.reader.rules().fleet().has_kinds_of_one_length() {
            let note = "the files do not tell apart ships of one length, so the names given to \
                        those ships mean nothing";
            progress.note(note.into());
        }
        if detail == Detail::Ambiguous {
            progress.note("several layouts fit some of the boards, and the first was taken".into());
        }
        Ok(self.conversion.range_of(boards)?)
    }

    /// Writes while another thread reads.
    fn pipe(
        &self,
        range: Range<u64>,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let (sender, batches) = mpsc::sync_channel(2);
        // The writer counts the boards, so the reader has counters of its own.
        let reading = &Progress::new();
        let report = thread::scope(|scope| {
            let reader = scope.spawn(move || {
                self.read(reading, &mut |chunk: &Chunk| {
                    sender.send(chunk.boards.clone()).map_err(|_| Stop::Enough)
                })
            });
            let written = self.write(&Feed::new(batches), range, destination, progress);
            // If the reader has failed, its error says why the writer ran short.
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(written)
        });
        reading.take_notes().into_iter().for_each(|note| progress.note(note));
        report
    }

    /// Reads everything, and then writes.
    fn spool(&self, destination: Destination, progress: &Progress) -> Result<Report, Error> {
        let mut spool = Spool::beside(&destination)?;
        let range = self.read(progress, &mut |chunk| Ok(spool.push(&chunk.boards)?))?;
        progress.restart();
        self.write(&spool.finish(self.reader.rules())?, range, destination, progress)
    }

    /// Writes plain text as it is read.
    fn stream(&self, destination: Destination, progress: &Progress) -> Result<Report, Error> {
        let files = destination.regular_file().map(|(path, _)| path.into()).into_iter().collect();
        let renderer = Renderer::new(self.reader.rules(), self.encoding.format())?;
        let mut output = Output::create(destination)?;
        let mut text = Vec::new();
        let range = self.read(progress, &mut |chunk| {
            text.clear();
            if self.reader.whole_positions.is_some() {
                chunk.lines.iter().for_each(|line| text.extend(line.iter().chain(b"\n")));
            } else {
                if output.bytes() > 0 {
                    text.extend(renderer.shape().between);
                }
                renderer.render(&chunk.boards, &mut text);
            }
            Ok(output.write_all(&text).map_err(FileError::writing(output.name()))?)
        })?;
        let boards = range.end - range.start;
        let records = self.reader.records();
        Ok(Report { files, records, boards, resumed: 0, bytes: output.finish()? })
    }
}
