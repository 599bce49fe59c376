//! Seeking in plain files whose lines all have one length, as ours do.

use std::path::Path;

use fleetgen_archive::{Decoder, SharedFile};
use fleetgen_core::Progress;
use fleetgen_import::{Clues, JsonLayout, Sketch};
use serde::de::IgnoredAny;

use super::{Seekable, Stored, Visit};
use crate::error::{Error, Stop};
use crate::spec::Container;

/// Smaller files are read through, which is quick and leaves no doubt.
const LEAST_BYTES: u64 = 16 << 20;

/// The longest first line with which a file is tried.
const FIRST_LINE_BYTES: usize = 1 << 16;

/// Lines, spread over the file, that must start and end where expected.
const PROBES: u64 = 64;

/// Each line is read by itself, so a block only shares out the work.
const BLOCK_LINES: u64 = 1 << 16;

pub(crate) struct PlainLines {
    file: SharedFile,
    line_bytes: u64,
    lines: u64,
}

impl PlainLines {
    /// `None` unless the file's length and every probe agree with the length of its first line.
    pub fn probe(path: &Path, clues: &Clues) -> Option<Self> {
        let file = SharedFile::open(path).ok().filter(|file| file.bytes() >= LEAST_BYTES)?;
        let mut head = vec![0; FIRST_LINE_BYTES];
        file.read(0, &mut head).ok()?;
        let line_bytes = head.iter().position(|&byte| byte == b'\n')? as u64 + 1;
        let is_lines = JsonLayout::of(&head, clues) == Some(JsonLayout::Lines);
        if !is_lines || !file.bytes().is_multiple_of(line_bytes) {
            return None;
        }
        let plain = Self { line_bytes, lines: file.bytes() / line_bytes, file };
        for probe in 0..=PROBES {
            Sketch::parse(&plain.line((plain.lines - 1) * probe / PROBES)?, clues).ok()?;
        }
        Some(plain)
    }

    /// A line without its line feed, if it is where it should be.
    fn line(&self, index: u64) -> Option<Vec<u8>> {
        // The line feed before the line is read too.
        let before = index.min(1);
        let mut bytes = vec![0; (before + self.line_bytes) as usize];
        self.file.read(index * self.line_bytes - before, &mut bytes).ok()?;
        let line = if before == 0 { &bytes[..] } else { bytes.strip_prefix(b"\n")? };
        let line = line.strip_suffix(b"\n")?;
        (!line.contains(&b'\n') && line.trim_ascii() == line).then(|| line.to_vec())
    }
}

impl Seekable for PlainLines {
    fn container(&self) -> Container {
        Container::Plain
    }

    fn count(&self) -> u64 {
        self.lines
    }

    fn block_records(&self) -> u64 {
        BLOCK_LINES
    }

    fn read(
        &self,
        _: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        _: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop> {
        let is_json = |line: &Vec<u8>| serde_json::from_slice::<IgnoredAny>(line).is_ok();
        for index in wanted {
            let line = self.line(index).filter(is_json);
            let line = line.ok_or_else(|| Error::UnevenLines(self.file.path().into()))?;
            visit(index, Stored::Line(&line))?;
        }
        Ok(())
    }

    fn line_bytes(&self) -> Option<u64> {
        Some(self.line_bytes)
    }
}
