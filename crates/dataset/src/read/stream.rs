//! The lines of a file from its start, and which files inside a tar hold boards.

use std::io::{self, Read};

use fleetgen_archive::scan::{Place, Summary, Visitor, scan};
use fleetgen_core::Progress;

use super::Input;
use crate::{Error, Shard};
use fleetgen_records::Record;

/// The most skipped members that a note names.
const NAMED: usize = 3;

/// A reader that reports its bytes, and ends when the work is stopped.
struct Watched<'a> {
    input: Box<dyn Read>,
    progress: &'a Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        self.input.read(buffer).inspect(|&read| self.progress.advance(0, read as u64))
    }
}

struct Lines<'a, F> {
    take: F,
    progress: &'a Progress,
    lines: u64,
    skipped: Vec<String>,
}

impl<F: FnMut(Place<'_>, &[u8]) -> Result<(), Error>> Visitor for Lines<'_, F> {
    type Error = Error;

    /// A member that is named or starts like data is read, so that a bad first line is an error.
    fn wants(&mut self, member: &str, first_line: &[u8]) -> bool {
        let name = member.to_ascii_lowercase();
        let like_data = [".jsonl", ".ndjson"].iter().any(|end| name.ends_with(end))
            || (name.ends_with(".json") && first_line.starts_with(b"[\"\","));
        let wanted =
            like_data || Record::parse(first_line).is_ok_and(|record| !record.is_list_of_names());
        if !wanted && self.skipped.len() <= NAMED {
            self.skipped.push(if self.skipped.len() < NAMED {
                format!("{member:?}")
            } else {
                "and more".into()
            });
        }
        wanted
    }

    fn line(&mut self, place: Place<'_>, line: &[u8]) -> Result<(), Error> {
        const STEP: u64 = 1024;
        self.lines += 1;
        if self.lines.is_multiple_of(STEP) {
            self.progress.advance(STEP, 0);
            self.progress.check()?;
        }
        (self.take)(place, line)
    }
}

/// What a scan of a whole file found.
pub(super) struct Scanned {
    pub lines: u64,
    pub summary: Summary,
}

impl Input {
    /// Visits every line. It fails if there are none, unless the file is an empty shard.
    pub(super) fn scan(
        &self,
        notes: &mut Vec<String>,
        progress: &Progress,
        take: impl FnMut(Place<'_>, &[u8]) -> Result<(), Error>,
    ) -> Result<Scanned, Error> {
        let mut lines = Lines { take, progress, lines: 0, skipped: Vec::new() };
        let scanned = scan(
            &mut Watched { input: fleetgen_archive::open(&self.path)?, progress },
            self.name(),
            &mut lines,
        );
        progress.check()?;
        let summary = scanned?;
        let name = self.name().display().to_string();
        let is_named_as_shard = Shard::from_path(&self.path).is_some();
        let empty_shard = self.stated().is_some() || (self.bytes == Some(0) && is_named_as_shard);
        if lines.lines == 0 && !empty_shard {
            return Err(Error::NoBoards(name));
        }
        if !lines.skipped.is_empty() {
            notes.push(format!(
                "{name}: passed over members that hold no boards: {}",
                lines.skipped.join(", ")
            ));
        }
        if self.is_joined() {
            notes.push(format!(
                "{name}: its index describes only part of it, so it was read from the start"
            ));
        }
        Ok(Scanned { lines: lines.lines, summary })
    }
}

/// A cheap test that the lines of a scan are boards. It parses a line only if its length or its
/// ends differ from those of the line before.
pub(super) fn line_checker() -> impl FnMut(Place<'_>, &[u8]) -> Result<(), Error> {
    let mut last = None;
    move |place, line| {
        let shape = Some((line.len(), line.first().copied(), line.last().copied()));
        if std::mem::replace(&mut last, shape) != shape {
            Record::parse(line)
                .map_err(|cause| Error::Record { place: place.to_string(), cause })?;
        }
        Ok(())
    }
}
