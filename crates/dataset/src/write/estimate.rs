//! The size and time of a run, from a second of the real pipeline.

use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_core::{Draw, Progress, Sampler, count, estimate_count};
use serde::Serialize;

use super::{Destination, FileWriter, Request, Source, seeded};
use crate::container::{Piece, Sink};
use crate::{Amount, Error, Manifest, SettingsError, Threads};

/// A prime above any number of pieces that matters, so its multiples visit each piece once.
const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;

/// What a run would take.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The number of boards.
    pub boards: u64,
    /// The size of the records before compression. It is exact, except for `coords` on a board
    /// with a side over 10.
    pub raw_bytes: u64,
    /// The size of the output.
    pub output_bytes: u64,
    /// The time, with the set-up, if the disk keeps up.
    pub seconds: f64,
    /// The rate after the set-up.
    pub boards_per_second: f64,
    /// The threads that the time is for.
    pub threads: usize,
    /// Whether the machine has fewer, so that the time assumes perfect scaling.
    pub projected: bool,
    /// The free space where the output would go.
    pub free_bytes: Option<u64>,
    /// Whether the output fits that space.
    pub fits: Option<bool>,
    /// For independent uniform draws, how many are expected to repeat an earlier one.
    pub expected_repeats: Option<f64>,
    /// The settings of the run.
    #[serde(skip)]
    pub manifest: Manifest,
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
struct Trial {
    records: u64,
    bytes: u64,
    elapsed: Duration,
    /// Whether it made the whole file.
    is_whole: bool,
}

/// Runs the pipeline into a sink for about `time`, on pieces from all over the file.
fn run_trial<S: Source>(
    writer: &FileWriter<'_, S>,
    mut sink: Box<dyn Sink>,
    threads: Threads,
    time: Duration,
    progress: &Progress,
) -> Result<Trial, Error> {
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
        Ok(()) => Ok(Trial { bytes: sink.finish()?, is_whole: true, ..trial }),
        Err(Stop::Enough) => Ok(Trial { bytes: sink.bytes() - head_bytes, ..trial }),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Request {
    /// Runs the pipeline for about `trial`, on pieces from all over the dataset, and writes
    /// nothing. `output` gives the free space, and its name any container not yet chosen.
    pub fn estimate(
        mut self,
        output: Option<&Path>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Forecast, Error> {
        if self.amount == Amount::All && !self.draw.is_exhaustive() {
            let boards = count(&self.game, progress)?.saturating_sub(self.start.into());
            self.amount = Amount::Boards(boards.try_into().map_err(|_| SettingsError::TooLarge)?);
        }
        let started = Instant::now();
        if let Some(path) = output {
            self.settle_container(path)?;
        }
        self.check()?;
        let sampler = Sampler::new(&self.game, self.draw, progress)?;
        let manifest = self.manifest(&sampler)?;
        let writer = seeded::writer(&manifest, &sampler, None, progress)?;
        let sink = writer.open(Destination::nowhere())?;
        let set_up = started.elapsed();

        let threads = self.threads.min(Threads::default());
        let trial = run_trial(&writer, sink, threads, trial, progress)?;
        let boards = manifest.boards();
        let output_bytes = match writer.sizes().file_bytes {
            Some(exact) => exact,
            None if trial.is_whole => trial.bytes,
            None => {
                let data = trial.bytes as f64 / trial.records as f64 * boards as f64;
                let index = manifest.container.abilities().index_bytes * writer.pieces() as f64;
                empty_file_bytes(&manifest, &sampler)?.saturating_add((data + index) as u64)
            }
        };
        let usable_threads = (self.threads.get() as u64).min(writer.pieces());
        let speed_up = (usable_threads as f64 / threads.get() as f64).max(1.0);
        let measured_rate = trial.records as f64 / trial.elapsed.as_secs_f64().max(1e-6);
        let boards_per_second = measured_rate * speed_up;
        let folder = output.and_then(Path::parent).filter(|folder| *folder != Path::new(""));
        let free_bytes = fs4::available_space(folder.unwrap_or(Path::new("."))).ok();
        Ok(Forecast {
            boards,
            raw_bytes: writer.sizes().raw_bytes.unwrap_or(output_bytes),
            output_bytes,
            seconds: set_up.as_secs_f64()
                + boards as f64 / boards_per_second.max(f64::MIN_POSITIVE),
            boards_per_second,
            threads: self.threads.get(),
            projected: self.threads > threads,
            free_bytes,
            fits: free_bytes.map(|free| output_bytes <= free),
            expected_repeats: expected_repeats(&manifest, progress)?,
            manifest,
        })
    }
}

/// The size that a file would have with no boards in it.
fn empty_file_bytes(manifest: &Manifest, sampler: &Sampler) -> Result<u64, Error> {
    let empty = Manifest { whole: 0..0, ..manifest.clone() };
    let unwatched = Progress::new();
    let writer = seeded::writer(&empty, sampler, None, &unwatched)?;
    Ok(writer.write(Destination::nowhere(), Threads::ONE, &unwatched)?.bytes)
}

fn expected_repeats(manifest: &Manifest, progress: &Progress) -> Result<Option<f64>, Error> {
    if manifest.draw != Draw::Uniform {
        return Ok(manifest.draw.is_exhaustive().then_some(0.0));
    }
    // Where even the magnitude leaves no chance of a repeat, an exact count would only cost time.
    let rough =
        estimate_count(&manifest.game, progress).map_or(0.0, |estimate| 10f64.powf(estimate.log10));
    let exact = (rough < 1e18).then(|| count(&manifest.game, progress).ok()).flatten();
    progress.check()?;
    let all = exact.map_or(rough, |boards| boards as f64);
    let draws = manifest.boards() as f64;
    Ok((all > 0.0).then(|| match draws / all {
        _ if draws < 2.0 => 0.0,
        ..1e-5 => draws * (draws - 1.0) / (2.0 * all),
        _ => draws + all * (draws * (-1.0 / all).ln_1p()).exp_m1(),
    }))
}
