//! A short run of the real pipeline, on pieces from all over a file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_archive::{Destination, Error as FileError, Existing};
use fleetgen_core::Progress;
use fleetgen_queue::Workers;
use tempfile::TempDir;

use super::FileWriter;
use crate::container::Piece;
use crate::error::{Error, Stop};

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

    /// Waits until the disk has all that was written. A slow disk can be far behind the writer.
    fn sync(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.0)? {
            File::options().write(true).open(entry?.path())?.sync_data()?;
        }
        Ok(())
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
    workers: Workers,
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
    let stopped = workers.ordered(0..pieces, maker, |piece| {
        sink.push(piece)?;
        pieces_left -= 1;
        trial.records += piece.len();
        trial.elapsed = started.elapsed();
        if trial.elapsed < time || pieces_left == 0 { Ok(()) } else { Err(Stop::Enough) }
    });
    trial.is_whole = Stop::settle(stopped)?.is_some();
    trial.bytes = if trial.is_whole { sink.finish()? } else { sink.bytes() - head_bytes };
    if let Some(scratch) = scratch {
        scratch.sync().map_err(FileError::writing(scratch.0.path()))?;
        trial.elapsed = started.elapsed();
    }
    Ok(trial)
}
