//! Writing a sample.

use std::borrow::Cow;
use std::ops::Range;

use fleetgen_archive::Destination;
use fleetgen_core::{Batch, Progress, Seed};

use super::Sample;
use super::draw::Method;
use crate::container::{DEFAULT_LEVEL, FileHeader};
use crate::error::Error;
use crate::form::Form;
use crate::format::{Format, Order, Renderer};
use crate::read::lines::LineLengths;
use crate::read::reader::Reader;
use crate::spec::{Amount, Container, Encoding};
use crate::write::{FileWriter, RecordSource, member_name};

/// A sample that is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// How many boards.
    pub amount: Amount,
    /// The seed that chooses them.
    pub seed: Seed,
    /// True to read and check every byte, even where an index would spare that.
    pub scan: bool,
    /// The format. Without one, lines are written as they are stored, where the container allows.
    pub format: Option<Format>,
    /// The container.
    pub container: Container,
}

impl Reader {
    /// Takes a sample and writes it. It returns the [indices](Sample::indices) of the boards.
    ///
    /// An archive of boards gets an index and the game of the files, if they state one.
    pub fn write_sample(
        &self,
        sampling: Sampling,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Vec<u64>, Error> {
        let Sampling { amount, seed, scan, format, container } = sampling;
        let keeps_lines =
            self.whole_positions.is_some() || (format.is_none() && self.can_keep_lines(container));
        let stored =
            if self.has_lists() { Some(Format::Ships) } else { self.entries()[0].format() };
        let format =
            format.or(stored.filter(|&stored| container.holds(stored))).unwrap_or_default();
        let encoding = Encoding::new(container, format, None)?;
        // Coordinates are the same on a board of any size.
        if !keeps_lines && format != Format::Coords {
            self.check_size_is_known()?;
            self.note_sample_doubts(progress);
        }
        let sample = self.draw(amount, seed, Method { scan, keeps_lines }, progress)?;
        let count = sample.items.len() as u64;
        progress.restart();
        progress.expect(count);
        let mut file = FileHeader::new(encoding, count, member_name(self.records(), None));
        file.level = Some(DEFAULT_LEVEL);
        if keeps_lines {
            sample.write_lines(format, file, destination, progress)?;
        } else {
            sample.write_boards(format, file, destination, progress)?;
        }
        Ok(sample.indices())
    }

    /// Whether a container can take the lines of the files as they are stored.
    fn can_keep_lines(&self, container: Container) -> bool {
        // An index needs lines of one length, so boards with known rules are written anew in an
        // archive.
        let takes_lines = match container.form() {
            Form::Text => true,
            Form::Lines => !self.are_rules_certain(),
            Form::Array | Form::Table => false,
        };
        takes_lines
            && !self.has_positions()
            && self.entries().iter().all(|entry| entry.is_lines || entry.count == Some(0))
    }
}

impl Sample<'_> {
    fn write_boards(
        &self,
        format: Format,
        mut file: FileHeader,
        destination: Destination,
        progress: &Progress,
    ) -> Result<(), Error> {
        // A table cannot be read without rules, so it records even a guess.
        if self.reader.are_rules_certain() || file.container.form() == Form::Table {
            file.manifest = Some(self.reader.manifest().to_bytes());
        }
        let writer =
            FileWriter::new(self, format.forms(self.rules(), Order::Any)?, file, progress)?;
        writer.write(destination, self.reader.catalog.inputs.workers, progress).map(drop)
    }

    /// Writes the lines as they were stored. A board of an archive's other members gets a new line.
    fn write_lines(
        &self,
        format: Format,
        file: FileHeader,
        destination: Destination,
        progress: &Progress,
    ) -> Result<(), Error> {
        let renderer = Renderer::new(self.rules(), format)?;
        let mut lines: Vec<Cow<[u8]>> = Vec::with_capacity(self.items.len());
        for item in &self.items {
            lines.push(match &*item.line {
                [] => renderer.line(&item.board).into(),
                line => line.into(),
            });
        }
        let mut lengths = LineLengths::default();
        lines.iter().for_each(|line| lengths.add(line));
        if self.reader.whole_positions.is_some() {
            self.reader.note_dropped_keys(
                lines.first().map_or(&[], |line| line),
                file.container,
                progress,
            );
        }
        let supply = |range: Range<u64>| {
            let own = lines[range.start as usize..range.end as usize].iter();
            Ok(own.flat_map(|line| [line, &b"\n"[..]]).collect::<Vec<_>>().concat())
        };
        self.reader.write_lines(&supply, lengths, None, file, destination, progress).map(drop)
    }
}

impl RecordSource for &Sample<'_> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.rules())
    }

    fn fill(&self, range: Range<u64>, batch: &mut Batch, _: &Progress) -> Result<(), Error> {
        batch.clear();
        let items = &self.items[range.start as usize..range.end as usize];
        items.iter().for_each(|item| batch.push(&item.board));
        Ok(())
    }
}
