//! The first boards of a file, which show whatever the file does not state.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Progress, Size};
use fleetgen_import::{Clues, Sketch};
use tempfile::SpooledTempFile;

use super::scan::{Found, Scanned, Scanner};
use super::splits::SplitChoice;
use crate::container::Stored;
use crate::contents::Contents;
use crate::error::{Error, Stop};
use crate::format::StoredPosition;
use crate::spec::Manifest;

/// The most boards that are looked at. So many are enough to show even the train split.
const MOST_BOARDS: usize = 256;

/// A longer line is the last one that is looked at, which bounds the memory.
const LONG_LINE_BYTES: usize = 1 << 16;

/// The most bytes of a pipe that are kept in memory. More go to a temporary file.
const PIPE_MEMORY_BYTES: usize = 8 << 20;

/// A copy of a board as its file stores it.
pub(super) enum StoredCopy {
    Line(Vec<u8>),
    Cells(Size, Vec<u8>),
    Ships(Vec<[u8; 3]>),
    Sketch(Sketch),
}

impl StoredCopy {
    fn of(board: Stored<'_>) -> Self {
        match board {
            Stored::Line(line) => Self::Line(line.into()),
            Stored::Cells(size, cells) => Self::Cells(size, cells.into()),
            Stored::Ships(ships) => Self::Ships(ships.into()),
            Stored::Sketch(sketch) => Self::Sketch(sketch.clone()),
        }
    }

    pub fn get(&self) -> Stored<'_> {
        match self {
            Self::Line(line) => Stored::Line(line),
            Self::Cells(size, cells) => Stored::Cells(*size, cells),
            Self::Ships(ships) => Stored::Ships(ships),
            Self::Sketch(sketch) => Stored::Sketch(sketch),
        }
    }
}

/// The start of a file.
#[derive(Default)]
pub(super) struct Peek {
    pub boards: Vec<StoredCopy>,
    /// True if the first board is a row of an array or of a table.
    pub is_array: bool,
    /// The manifest of the table that has the first board, where a pipe or an archive hides it.
    pub inner_manifest: Option<Manifest>,
    /// True if the first board is in a member of an archive that is of a split.
    pub has_split_members: bool,
    /// What the first row is, if it is that of a table of positions.
    pub positions: Option<Contents>,
}

impl Peek {
    /// Looks at the first boards of a scan. An error after the first board is left for the reader.
    pub fn new(
        clues: &Clues,
        progress: &Progress,
        scan: impl FnOnce(Scanner<'_>) -> Result<Scanned, Stop>,
    ) -> Result<Self, Error> {
        let mut peek = Self::default();
        let take = &mut |found: Found<'_>, board: Stored<'_>| {
            if peek.boards.is_empty() {
                peek.positions = found.position.map(StoredPosition::contents);
                peek.is_array = found.is_row();
                peek.inner_manifest = found.manifest.cloned();
                peek.has_split_members = found.member.name.is_some() && found.split.is_some();
            }
            peek.boards.push(StoredCopy::of(board));
            let is_long = matches!(board, Stored::Line(line) if line.len() > LONG_LINE_BYTES);
            if is_long || peek.boards.len() == MOST_BOARDS { Err(Stop::Enough) } else { Ok(()) }
        };
        let scanned =
            Stop::settle(scan(Scanner::new(clues, Some(SplitChoice::All), progress, take)));
        progress.check()?;
        progress.restart();
        match scanned {
            Err(error) if peek.boards.is_empty() => Err(error),
            _ => Ok(peek),
        }
    }

    /// The first line, if the boards are lines of JSON.
    pub fn first_line(&self) -> Option<&[u8]> {
        match self.boards.first()? {
            StoredCopy::Line(line) => Some(line),
            _ => None,
        }
    }
}

/// A pipe that keeps what is read from it, so that it can be read from the start once more.
pub(super) struct Recorder {
    pipe: Box<dyn Read + Send>,
    copy: SpooledTempFile,
}

impl Recorder {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            pipe: fleetgen_archive::open(path)?,
            copy: SpooledTempFile::new(PIPE_MEMORY_BYTES),
        })
    }

    /// All the bytes of the pipe, from its start.
    pub fn replay(mut self) -> io::Result<impl Read> {
        self.copy.rewind()?;
        Ok(self.copy.chain(self.pipe))
    }
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.pipe.read(buffer)?;
        self.copy.write_all(&buffer[..read])?;
        Ok(read)
    }
}
