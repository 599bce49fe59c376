//! Boards in a temporary file, at two bytes a ship.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use fleetgen_archive::{Destination, Error as FileError, SharedFile};
use fleetgen_core::{Batch, Cell, Direction, Placement, Progress, Rules};

use super::output::Supply;
use crate::error::Error;

/// The bit of a ship's second byte that says it runs down. The others are its row.
const DOWN: u8 = 0x80;

/// A file that is being filled. It has no name, so nothing is left of it however the run ends.
pub(super) struct Spool {
    file: File,
    folder: PathBuf,
    bytes: Vec<u8>,
}

/// A temporary file and its folder. It is on the disk of the output, which must be large anyway.
pub(super) fn temporary_file(destination: &Destination) -> Result<(File, PathBuf), FileError> {
    let absolute = destination.regular_file().and_then(|(path, _)| std::path::absolute(path).ok());
    let folder = absolute.iter().flat_map(|path| path.ancestors()).find(|path| path.is_dir());
    let folder = folder.map_or_else(std::env::temp_dir, PathBuf::from);
    let file = tempfile::tempfile_in(&folder).map_err(FileError::writing(&folder))?;
    Ok((file, folder))
}

impl Spool {
    pub fn beside(destination: &Destination) -> Result<Self, Error> {
        let (file, folder) = temporary_file(destination)?;
        Ok(Self { file, folder, bytes: Vec::new() })
    }

    pub fn push(&mut self, batch: &Batch) -> Result<(), Error> {
        let bytes = |ship: &Placement| {
            [ship.cell().x, ship.cell().y | if ship.is_vertical() { DOWN } else { 0 }]
        };
        self.bytes.clear();
        self.bytes.extend(batch.placements().iter().flat_map(bytes));
        Ok(self.file.write_all(&self.bytes).map_err(FileError::writing(&self.folder))?)
    }

    pub fn finish(self, rules: &Rules) -> Result<Spooled, Error> {
        Ok(Spooled {
            file: SharedFile::named(self.file, &self.folder)?,
            ships: rules.ships().len(),
        })
    }
}

/// A spool that is full.
pub(super) struct Spooled {
    file: SharedFile,
    ships: usize,
}

impl Supply for Spooled {
    fn copy(
        &self,
        boards: Range<u64>,
        _: bool,
        batch: &mut Batch,
        _: &Progress,
    ) -> Result<(), Error> {
        let board_bytes = 2 * self.ships as u64;
        let mut bytes = vec![0; ((boards.end - boards.start) * board_bytes) as usize];
        self.file.read(boards.start * board_bytes, &mut bytes)?;
        let placement = |&[x, y]: &[u8; 2]| {
            Placement::new(Cell { x, y: y & !DOWN }, Direction::BOTH[usize::from(y & DOWN != 0)])
        };
        let placements: Vec<Placement> = bytes.as_chunks().0.iter().map(placement).collect();
        placements.chunks_exact(self.ships).for_each(|board| batch.push(board));
        Ok(())
    }
}
