//! The size and time of a run, from a second of the real pipeline.

use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_archive::{Destination, is_stream};
use fleetgen_core::{Draw, Progress, Split, count, estimate_count};
use fleetgen_queue::Workers;
use serde::Serialize;

use super::generator::{Generator, Journal, Maker};
use super::trial::{Scratch, run_trial};
use crate::error::Error;
use crate::format::Format;
use crate::spec::{Container, Encoding, Records, Spec, Stream};

/// Past this many boards, repeats are worked out from an estimate of the count. The exact count
/// would take seconds, and change them by a few percent.
const MOST_COUNTED: f64 = 1e11;

/// What a run would take.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The number of boards, or of positions.
    pub boards: u64,
    /// The container.
    pub container: Container,
    /// The format of the records.
    pub format: Format,
    /// The size of the records before compression. It is exact, except for positions, and for
    /// `coords` on a board with a side over 10.
    pub raw_bytes: u64,
    /// The size of the output.
    pub output_bytes: u64,
    /// The time, with the set-up.
    pub seconds: f64,
    /// Whether the trial wrote to the disk of the output. If not, the time leaves the disk out.
    pub includes_disk: bool,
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
    /// The run.
    #[serde(skip)]
    pub spec: Spec,
}

impl Forecast {
    /// The length of a trial that the command line and Python make.
    pub const TRIAL: Duration = Duration::from_secs(1);
}

/// What all the forecasts of one dataset share.
struct Groundwork<'a> {
    maker: Maker,
    set_up: Duration,
    expected_repeats: Option<f64>,
    /// The folder of the output, or the nearest one above it that exists.
    folder: Option<&'a Path>,
}

impl Generator {
    /// Runs the pipeline for about `trial`, on pieces from all over the dataset.
    ///
    /// The folder of `output` gives the free space. It also takes the trial's file for a moment, so
    /// that the time includes the disk.
    pub fn estimate(
        &self,
        output: Option<&Path>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Forecast, Error> {
        let Stream { records, draw, .. } = *self.spec.stream();
        let is_zstd = Encoding::new(Container::Zstd, Format::Cells, None)? == self.spec.encoding();
        if is_zstd && records == Records::Boards && draw != Draw::Ordered {
            progress.note("for these records, tar.gz is usually both smaller and faster".into());
        }
        self.forecast(&self.spec, &self.groundwork(output, progress)?, trial, progress)
    }

    /// As [`Generator::estimate`], for each container with each format of lines that it holds, from
    /// the smallest. A level applies only where it can.
    pub fn estimate_each(
        &self,
        output: Option<&Path>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Vec<Forecast>, Error> {
        let groundwork = self.groundwork(output, progress)?;
        let mut forecasts = Vec::new();
        for &container in Container::ALL {
            for &format in Format::ALL.iter().filter(|format| format.is_line()) {
                let level = self.spec.encoding().level().filter(|_| container.takes_level(format));
                let Ok(encoding) = Encoding::new(container, format, level) else { continue };
                let Ok(spec) = self.spec.with_encoding(encoding) else { continue };
                forecasts.push(self.forecast(&spec, &groundwork, trial, progress)?);
            }
        }
        forecasts.sort_by_key(|forecast| forecast.output_bytes);
        Ok(forecasts)
    }

    fn groundwork<'a>(
        &self,
        output: Option<&'a Path>,
        progress: &Progress,
    ) -> Result<Groundwork<'a>, Error> {
        let started = Instant::now();
        let maker = self.maker(progress)?;
        let set_up = self.set_up + started.elapsed();
        let expected_repeats = repeats_of(&self.spec, progress)?;
        let existing_folder = |path: &'a Path| {
            path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."))
        };
        let folder = output.filter(|path| !is_stream(path)).map(existing_folder);
        Ok(Groundwork { maker, set_up, expected_repeats, folder })
    }

    fn forecast(
        &self,
        spec: &Spec,
        groundwork: &Groundwork<'_>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Forecast, Error> {
        let Groundwork { maker, folder, .. } = groundwork;
        let free_bytes = fs4::available_space(folder.unwrap_or(Path::new("."))).ok();
        let started = Instant::now();
        let writer = maker.writer(spec, Journal::New, progress)?;
        let scratch = folder.and_then(Scratch::within);
        let set_up = groundwork.set_up + started.elapsed();

        let workers = self.workers.min(Workers::default());
        let trial = run_trial(&writer, scratch.as_ref(), workers, trial, progress)?;
        let boards = spec.count();
        let container = spec.encoding().container();
        let output_bytes = match writer.sizes().file_bytes {
            Some(exact) => exact,
            None if trial.is_whole => trial.bytes,
            None => {
                let data = trial.bytes as f64 / trial.records as f64 * boards as f64;
                let index = index_bytes(container) * writer.pieces() as f64;
                empty_file_bytes(spec, maker)?.saturating_add((data + index) as u64)
            }
        };
        let usable_threads = (self.workers.get() as u64).min(writer.pieces());
        let speed_up = (usable_threads as f64 / workers.get() as f64).max(1.0);
        let measured_rate = trial.records as f64 / trial.elapsed.as_secs_f64().max(1e-6);
        let boards_per_second = measured_rate * speed_up;
        Ok(Forecast {
            boards,
            container,
            format: spec.encoding().format(),
            includes_disk: scratch.is_some(),
            raw_bytes: writer.sizes().raw_bytes.unwrap_or(output_bytes),
            output_bytes,
            seconds: set_up.as_secs_f64()
                + boards as f64 / boards_per_second.max(f64::MIN_POSITIVE),
            boards_per_second,
            threads: self.workers.get(),
            projected: self.workers > workers,
            free_bytes,
            fits: free_bytes.map(|free| output_bytes <= free),
            expected_repeats: groundwork.expected_repeats,
            spec: spec.clone(),
        })
    }
}

/// The bytes of index for each block, with its share of the framing.
fn index_bytes(container: Container) -> f64 {
    match container {
        Container::TarGz | Container::Gzip => 12.08,
        Container::Zstd => 20.0,
        Container::Plain | Container::Npy | Container::Parquet => 0.0,
    }
}

/// The size that a file would have with no records in it.
fn empty_file_bytes(spec: &Spec, maker: &Maker) -> Result<u64, Error> {
    let unwatched = Progress::new();
    let writer = maker.writer(&spec.with_range(0..0), Journal::New, &unwatched)?;
    Ok(writer.write(Destination::nowhere(), Workers::ONE, &unwatched)?.bytes)
}

/// The number of boards that are expected to repeat an earlier one, where that is known.
fn repeats_of(spec: &Spec, progress: &Progress) -> Result<Option<f64>, Error> {
    let Stream { records, ref game, draw, split, .. } = *spec.stream();
    let is_weighted = game.prior().is_some_and(|prior| !prior.is_uniform());
    if draw != Draw::Uniform || records != Records::Boards || is_weighted {
        return Ok(draw.is_exhaustive().then_some(0.0));
    }
    let rough = estimate_count(game, progress).map_or(0.0, |estimate| 10f64.powf(estimate.log10));
    let exact = (rough < MOST_COUNTED).then(|| count(game, progress).ok()).flatten();
    progress.check()?;
    let all = split.map_or(1.0, Split::share) * exact.map_or(rough, |boards| boards as f64);
    Ok((all > 0.0).then(|| expected_repeats(spec.count() as f64, all)))
}

/// The mean number of repeats among independent draws from `all` equally likely boards.
pub fn expected_repeats(draws: f64, all: f64) -> f64 {
    match draws / all {
        _ if draws < 2.0 => 0.0,
        ..1e-5 => draws * (draws - 1.0) / (2.0 * all),
        _ => draws + all * (draws * (-1.0 / all).ln_1p()).exp_m1(),
    }
}
