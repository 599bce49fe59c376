//! Writing a sample.

use std::borrow::Cow;
use std::ops::Range;

use fleetgen_archive::Destination;
use fleetgen_core::{Batch, Progress, Seed};
use fleetgen_play::PositionKind;
use fleetgen_records::TextShape;

use super::Sample;
use super::draw::Method;
use crate::container::{DEFAULT_LEVEL, FileHeader};
use crate::error::Error;
use crate::form::{Form, Forms, Text};
use crate::format::{Format, Order, Renderer};
use crate::read::reader::Reader;
use crate::spec::{Amount, Container, Encoding, Records};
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
        let keeps_lines = format.is_none() && self.can_keep_lines(container);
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
        let mut file = FileHeader::new(encoding, count, member_name(Records::Boards, None));
        file.level = Some(DEFAULT_LEVEL);
        if keeps_lines {
            sample.write_lines(format, file, destination, progress)?;
        } else {
            sample.write_boards(format, file, destination, progress)?;
        }
        Ok(sample.indices())
    }

    fn has_positions(&self) -> bool {
        self.entries().iter().all(|entry| entry.contents.is_positions())
    }

    /// Whether a container can take the lines of the files as they are stored.
    fn can_keep_lines(&self, container: Container) -> bool {
        // An index needs lines of one length, so boards with known rules are written anew in an
        // archive. That would leave nothing of positions but their boards.
        let takes_lines = match container.form() {
            Form::Text => true,
            Form::Lines => !self.are_rules_certain() || self.has_positions(),
            Form::Array | Form::Table => false,
        };
        takes_lines && self.entries().iter().all(|entry| entry.is_lines || entry.count == Some(0))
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
        mut file: FileHeader,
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
        let text = StoredText {
            longest: lines.iter().map(|line| line.len()).max().unwrap_or(0),
            total_bytes: lines.iter().map(|line| line.len() as u64 + 1).sum(),
        };
        if self.reader.has_positions() {
            file.member = member_name(Records::Positions(PositionKind::default()), None);
        }
        let forms = Forms { text: Some(Box::new(text)), array: None, table: None };
        let writer = FileWriter::new(&lines[..], forms, file, progress)?;
        writer.write(destination, self.reader.catalog.inputs.workers, progress).map(drop)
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

/// Lines in memory, without their line feeds.
type StoredLines<'a> = &'a [Cow<'a, [u8]>];

impl RecordSource for StoredLines<'_> {
    type Batch = Self;

    fn new_batch(&self) -> Self {
        &[]
    }

    fn fill(&self, range: Range<u64>, batch: &mut Self, _: &Progress) -> Result<(), Error> {
        *batch = &self[range.start as usize..range.end as usize];
        Ok(())
    }
}

/// The text of such lines, which need not have one length.
struct StoredText {
    longest: usize,
    total_bytes: u64,
}

impl Text<StoredLines<'_>> for StoredText {
    fn shape(&self) -> TextShape {
        TextShape { is_fixed: false, ..TextShape::line(self.longest + 1) }
    }

    fn total_bytes(&self, _: u64) -> Option<u64> {
        Some(self.total_bytes)
    }

    fn render(&self, lines: &StoredLines<'_>, out: &mut Vec<u8>) {
        for line in *lines {
            out.extend_from_slice(line);
            out.push(b'\n');
        }
    }
}
