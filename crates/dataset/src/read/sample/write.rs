//! A sample as a source for the writer.

use std::ops::Range;

use fleetgen_core::{Batch, Game, Progress, Rules};
use fleetgen_play::PositionKind;
use fleetgen_records::TextShape;

use super::{Sample, SizeMatters};
use crate::container::{DEFAULT_LEVEL, FileSpec};
use crate::form::{Form, Forms, Text};
use crate::format::Order;
use crate::manifest::Origin;
use crate::read::keys::{Keys, ONLY_BOARDS};
use crate::write::{FileWriter, Source, member_name};
use crate::{Container, Destination, Error, Format, Records, RulesChoice};

/// Boards in memory.
struct HeldBoards<'a> {
    rules: &'a Rules,
    boards: &'a Batch,
}

impl Source for HeldBoards<'_> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.rules)
    }

    fn fill(&self, places: Range<u64>, batch: &mut Batch, _: &Progress) -> Result<(), Error> {
        batch.clear();
        for board in self.boards.iter().take(places.end as usize).skip(places.start as usize) {
            batch.push(board);
        }
        Ok(())
    }
}

/// Lines in memory, as their files stored them.
type Lines<'a> = &'a [&'a [u8]];

impl<'a> Source for Lines<'a> {
    type Batch = Self;

    fn new_batch(&self) -> Self {
        &[]
    }

    fn fill(&self, places: Range<u64>, batch: &mut Self, _: &Progress) -> Result<(), Error> {
        *batch = &self[places.start as usize..places.end as usize];
        Ok(())
    }
}

/// The text of such lines, which need not have one length.
struct LinesText {
    longest: usize,
    total_bytes: u64,
}

impl Text<Lines<'_>> for LinesText {
    fn shape(&self) -> TextShape {
        TextShape { is_fixed: false, ..TextShape::line(self.longest + 1) }
    }

    fn total_bytes(&self, _: u64) -> Option<u64> {
        Some(self.total_bytes)
    }

    fn render(&self, lines: &Lines<'_>, out: &mut Vec<u8>) {
        for line in *lines {
            out.extend(*line);
            out.push(b'\n');
        }
    }
}

impl Sample {
    /// Those of the [notes](Sample::notes) that hold when it is [written](Sample::write) so.
    pub fn notes_for(&self, format: Option<Format>, container: Container) -> Vec<String> {
        let mut notes = self.notes.clone();
        if self.keeps_lines(format, container) {
            notes.retain(|note| note != ONLY_BOARDS);
        }
        notes
    }

    /// Whether it is written as the lines that were stored.
    fn keeps_lines(&self, format: Option<Format>, container: Container) -> bool {
        let form = container.abilities().form;
        // An index needs lines of one length, so an archive with a game has its lines made anew.
        // That would leave nothing of positions but their boards.
        let is_made_anew = self.game.is_some() && !self.has_lines_of_positions();
        let takes_lines = form == Form::Text || (form == Form::Lines && !is_made_anew);
        format.is_none() && takes_lines && self.lines().count() == self.len()
    }

    fn has_lines_of_positions(&self) -> bool {
        self.lines().next().is_some_and(Keys::is_line_of_position)
    }

    /// Writes the sample. Without a format, lines come out as they were stored. An archive of
    /// boards gets an index and the game of the files, if they state one. It returns any [`Sample::doubt`].
    pub fn write(
        &self,
        format: Option<Format>,
        container: Container,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Option<String>, Error> {
        if self.keeps_lines(format, container) {
            self.write_lines(container, destination, progress)?;
            return Ok(None);
        }
        let form = container.abilities().form;
        let stored = Some(self.stored_format()).filter(|stored| stored.has(form));
        let format = format.or(stored).unwrap_or_default();
        container.check(format)?;
        // Coordinates are the same on a board of any size.
        let size_matters =
            if format == Format::Coords { SizeMatters::No } else { SizeMatters::Yes };
        let (rules, boards) = self.parse(size_matters)?;

        let mut file = self.file_spec();
        // A table cannot be read without rules, so it records even a guess.
        if self.game.is_some() || form == Form::Table {
            let game = self.game.clone().unwrap_or_else(|| Game::new(&rules));
            file.manifest = Some(Origin::of_sample(&game, self.split, self.guessed));
        }
        let source = HeldBoards { rules: &rules, boards: &boards };
        let writer =
            FileWriter::new(source, format.forms(&rules, Order::Any)?, container, file, progress)?;
        writer.write(destination, self.inputs.threads, progress)?;
        Ok(self.doubt(&rules).filter(|_| size_matters == SizeMatters::Yes))
    }

    /// Writes the lines as they were stored, once they have passed any rules that were chosen.
    fn write_lines(
        &self,
        container: Container,
        destination: Destination,
        progress: &Progress,
    ) -> Result<(), Error> {
        if self.inputs.rules != RulesChoice::default() {
            self.parse(SizeMatters::No)?;
        }
        let lines: Vec<&[u8]> = self.lines().collect();
        let text = LinesText {
            longest: lines.iter().map(|line| line.len()).max().unwrap_or(0),
            total_bytes: lines.iter().map(|line| line.len() as u64 + 1).sum(),
        };
        let forms = Forms { text: Some(Box::new(text)), array: None, table: None };
        let mut file = self.file_spec();
        if self.has_lines_of_positions() {
            file.member = member_name(Records::Positions(PositionKind::default()), None);
        }
        let writer = FileWriter::new(&lines[..], forms, container, file, progress)?;
        writer.write(destination, self.inputs.threads, progress)?;
        Ok(())
    }

    fn file_spec(&self) -> FileSpec {
        FileSpec {
            records: self.len() as u64,
            level: Some(DEFAULT_LEVEL),
            manifest: None,
            member: member_name(Records::Boards, None),
            is_resumable: false,
            earlier_block_records: None,
            most_block_records: u64::MAX,
        }
    }
}
