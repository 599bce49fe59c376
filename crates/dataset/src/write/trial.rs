//! A short run of the real pipeline, on pieces from all over a file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_archive::{Error as FileError, Existing};
use fleetgen_core::Progress;
use tempfile::TempDir;

use super::{Destination, FileWriter};
use crate::container::Piece;
use crate::{Error, Threads};

/// A prime above any number of pieces that matters, so its multiples visit each piece once.
const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;

/// A trial uses a disk only if it has this much room, which is more than a trial can write.
const LEAST_FREE_BYTES: u64 = 8 << 30;

/// A hidden folder for a trial's file, which is removed with all that it holds.
pub(super) struct Scratch(TempDir);

impl Scratch {
    /// `None` if the folder may not be written, or is nearly full.
    pub fn within(folder: &Path) -> Option<Self> {
        fs4::available_space(folder).ok().filter(|&free| free >= LEAST_FREE_BYTES)?;
        tempfile::Builder::new().prefix(".fleetgen-estimate").tempdir_in(folder).ok().map(Self)
    }

    fn destination(&self) -> Destination {
        Destination::File(self.0.path().join("trial"), Existing::default())
    }

    /// Waits until the disk has all that was written, which a slow one is far behind with.
    fn sync(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.0)? {
            File::options().write(true).open(entry?.path())?.sync_data()?;
        }
        Ok(())
    }
}

enum Stop {
    Enough,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// What a trial run made.
pub(super) struct Trial {
    pub records: u64,
    pub bytes: u64,
    pub elapsed: Duration,
    /// Whether it made the whole file.
    pub is_whole: bool,
}

/// Runs the pipeline for about `time`, into the scratch folder if there is one.
pub(super) fn run_trial(
    writer: &FileWriter<'_>,
    scratch: Option<&Scratch>,
    threads: Threads,
    time: Duration,
    progress: &Progress,
) -> Result<Trial, Error> {
    let mut sink = writer.open(scratch.map_or(Destination::nowhere(), Scratch::destination))?;
    let pieces = writer.pieces();
    let maker = || {
        let mut make = writer.maker(progress);
        move |turn, piece: &mut Piece| {
            let scattered = u128::from(turn) * STRIDE % u128::from(pieces);
            Ok(make(scattered as u64, piece)?)
        }
    };
    let head_bytes = sink.bytes();
    let mut trial = Trial { records: 0, bytes: 0, elapsed: Duration::ZERO, is_whole: false };
    let mut pieces_left = pieces;
    let started = Instant::now();
    let stopped = threads.workers().ordered(0..pieces, maker, |piece| {
        sink.push(piece)?;
        pieces_left -= 1;
        trial.records += piece.len();
        trial.elapsed = started.elapsed();
        if trial.elapsed < time || pieces_left == 0 { Ok(()) } else { Err(Stop::Enough) }
    });
    match stopped {
        Ok(()) => {
            trial.bytes = sink.finish()?;
            trial.is_whole = true;
        }
        Err(Stop::Enough) => trial.bytes = sink.bytes() - head_bytes,
        Err(Stop::Failed(error)) => return Err(error),
    }
    if let Some(scratch) = scratch {
        scratch.sync().map_err(FileError::writing(scratch.0.path()))?;
        trial.elapsed = started.elapsed();
    }
    Ok(trial)
}
