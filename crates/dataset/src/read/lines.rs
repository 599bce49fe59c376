//! Writing records that are held as their lines of JSON: positions, and other people's boards.

use std::ops::Range;

use fleetgen_archive::Destination;
use fleetgen_core::Progress;
use fleetgen_play::PositionBatch;
use fleetgen_records::TextShape;

use super::reader::Reader;
use crate::container::FileHeader;
use crate::error::Error;
use crate::form::{Form, Forms, Text};
use crate::format::{StoredPosition, positions};
use crate::spec::{Manifest, Spec};
use crate::write::{FileWriter, RecordSource};

/// Gives a range of lines as text, each with its line feed.
pub(super) type LineSupply<'a> = &'a (dyn Fn(Range<u64>) -> Result<Vec<u8>, Error> + Sync);

/// The lengths of some lines, with their line feeds.
#[derive(Clone, Copy, Default)]
pub(super) struct LineLengths {
    longest: usize,
    total: u64,
}

impl LineLengths {
    /// Counts a line that has no line feed.
    pub fn add(&mut self, line: &[u8]) {
        self.longest = self.longest.max(line.len() + 1);
        self.total += line.len() as u64 + 1;
    }
}

impl Reader {
    /// Writes some lines into a file, and returns its size.
    ///
    /// Text gets each line as it is, so it keeps the user's own keys. Positions get the columns of
    /// a table, and the exact lines of `generate` where a spec remakes them.
    pub(super) fn write_lines(
        &self,
        supply: LineSupply<'_>,
        lengths: LineLengths,
        spec: Option<Spec>,
        mut file: FileHeader,
        destination: Destination,
        progress: &Progress,
    ) -> Result<u64, Error> {
        let form = file.container.form();
        let is_remade = spec.is_some();
        let kind = self.records().positions();
        // Rules that are a guess are recorded only in a table, which cannot be read without any.
        if kind.is_some()
            && (form == Form::Table || (form == Form::Lines && self.are_rules_certain()))
        {
            file.manifest = Some(spec.map_or_else(|| self.manifest(), Manifest::from).to_bytes());
        }
        let writer = match kind.filter(|_| is_remade || form == Form::Table) {
            Some(kind) => {
                let forms = positions::forms(self.rules(), kind, form);
                FileWriter::new(ParsedLines(supply), forms, file, progress)?
            }
            None => {
                let text = LineText { lengths, is_padded: file.manifest.is_some() };
                let forms = Forms { text: Some(Box::new(text)), array: None, table: None };
                FileWriter::new(RawLines(supply), forms, file, progress)?
            }
        };
        Ok(writer.write(destination, self.catalog.inputs.workers, progress)?.bytes)
    }
}

struct RawLines<'a>(LineSupply<'a>);

impl RecordSource for RawLines<'_> {
    type Batch = Vec<u8>;

    fn new_batch(&self) -> Vec<u8> {
        Vec::new()
    }

    fn fill(&self, range: Range<u64>, text: &mut Vec<u8>, _: &Progress) -> Result<(), Error> {
        *text = (self.0)(range)?;
        Ok(())
    }
}

struct ParsedLines<'a>(LineSupply<'a>);

impl RecordSource for ParsedLines<'_> {
    type Batch = PositionBatch;

    fn new_batch(&self) -> PositionBatch {
        PositionBatch::default()
    }

    fn fill(
        &self,
        range: Range<u64>,
        batch: &mut PositionBatch,
        _: &Progress,
    ) -> Result<(), Error> {
        *batch = PositionBatch::default();
        StoredPosition::parse_into(split_lines(&(self.0)(range)?), batch);
        Ok(())
    }
}

/// The lines of a text, each with its line feed.
pub(super) fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

struct LineText {
    lengths: LineLengths,
    /// Whether spaces make every line as long as the longest, which an index needs.
    is_padded: bool,
}

impl Text<Vec<u8>> for LineText {
    fn shape(&self) -> TextShape {
        TextShape { is_fixed: self.is_padded, ..TextShape::line(self.lengths.longest.max(1)) }
    }

    fn total_bytes(&self, records: u64) -> Option<u64> {
        Some(if self.is_padded {
            records * self.lengths.longest as u64
        } else {
            self.lengths.total
        })
    }

    fn render(&self, text: &Vec<u8>, out: &mut Vec<u8>) {
        if !self.is_padded {
            return out.extend(text);
        }
        for line in split_lines(text) {
            let end = out.len() + self.lengths.longest - 1;
            out.extend(line.trim_ascii_end());
            out.resize(end, b' ');
            out.push(b'\n');
        }
    }
}
