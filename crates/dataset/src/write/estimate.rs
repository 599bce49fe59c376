//! The size and time of a run, from a second of the real pipeline.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fleetgen_archive::is_stream;
use fleetgen_core::{Draw, Progress, Sampler, Split, count, estimate_count};
use serde::Serialize;

use super::seeded::{Journal, Stream};
use super::trial::{Scratch, run_trial};
use super::{Destination, Request};
use crate::{Amount, Container, Error, Format, Manifest, Records, SettingsError, Threads, stats};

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
    /// The settings of the run.
    #[serde(skip)]
    pub manifest: Manifest,
}

impl Forecast {
    /// The length of a trial that the command line and Python make.
    pub const TRIAL: Duration = Duration::from_secs(1);

    /// A better container, if there is one.
    pub fn note(&self) -> Option<String> {
        let Manifest { container, format, level, draw, records, .. } = self.manifest;
        let is_outdone = container == Container::Zstd
            && records == Records::Boards
            && format == Format::Cells
            && level.is_none()
            && draw != Draw::Ordered;
        is_outdone.then(|| "for these records, tar.gz is usually both smaller and faster".into())
    }
}

/// What all the forecasts of one dataset share.
struct Groundwork<'a> {
    sampler: Arc<Sampler>,
    stream: Stream,
    set_up: Duration,
    expected_repeats: Option<f64>,
    /// The folder of the output, if one was named.
    folder: Option<&'a Path>,
}

impl Request {
    /// Runs the pipeline for about `trial`, on pieces from all over the dataset.
    ///
    /// The name of `output` gives any container not yet chosen. Its folder gives the free space,
    /// and takes the trial's file for a moment, so that the time includes the disk.
    pub fn estimate(
        mut self,
        output: Option<&Path>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Forecast, Error> {
        if let Some(path) = output {
            self.settle_container(path)?;
        }
        self.check()?;
        let groundwork = self.groundwork(output, progress)?;
        self.forecast(&groundwork, trial, progress)
    }

    /// As [`Request::estimate`], for each container with each format of lines that it holds, from
    /// the smallest. A level applies only where it can.
    pub fn estimate_each(
        mut self,
        output: Option<&Path>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Vec<Forecast>, Error> {
        // This container takes any level, so only the other settings are checked.
        let usual = Self { container: Container::TarGz, format: Format::Cells, ..self.clone() };
        usual.check()?;
        let groundwork = self.groundwork(output, progress)?;
        let mut forecasts = Vec::new();
        for &container in Container::ALL {
            for &format in Format::ALL.iter().filter(|format| format.is_line()) {
                let level = self.level.filter(|_| (container.abilities().takes_level)(format));
                let request = Self { container, format, level, ..self.clone() };
                if request.check().is_ok() {
                    forecasts.push(request.forecast(&groundwork, trial, progress)?);
                }
            }
        }
        forecasts.sort_by_key(|forecast| forecast.output_bytes);
        Ok(forecasts)
    }

    fn groundwork<'a>(
        &mut self,
        output: Option<&'a Path>,
        progress: &Progress,
    ) -> Result<Groundwork<'a>, Error> {
        if self.amount == Amount::All && !self.draw.is_exhaustive() && self.split.is_none() {
            let boards = count(&self.game, progress)?.saturating_sub(self.start.into());
            self.amount = Amount::Boards(boards.try_into().map_err(|_| SettingsError::TooLarge)?);
        }
        let started = Instant::now();
        let sampler = Arc::new(self.sampler(progress)?);
        let manifest = self.manifest(&sampler)?;
        let stream = Stream::new(&manifest, Some(Arc::clone(&sampler)), self.threads, progress)?;
        let set_up = started.elapsed();
        let expected_repeats = expected_repeats(&manifest, progress)?;
        let folder = output.filter(|path| !is_stream(path)).and_then(Path::parent);
        let folder = folder.map(|folder| if folder == "" { Path::new(".") } else { folder });
        Ok(Groundwork { sampler, stream, set_up, expected_repeats, folder })
    }

    fn forecast(
        &self,
        groundwork: &Groundwork<'_>,
        trial: Duration,
        progress: &Progress,
    ) -> Result<Forecast, Error> {
        let Groundwork { sampler, stream, folder, .. } = groundwork;
        let free_bytes = fs4::available_space(folder.unwrap_or(Path::new("."))).ok();
        let started = Instant::now();
        let manifest = self.manifest(sampler)?;
        let writer = stream.writer(&manifest, Journal::New, progress)?;
        let scratch = folder.and_then(Scratch::within);
        let set_up = groundwork.set_up + started.elapsed();

        let threads = self.threads.min(Threads::default());
        let trial = run_trial(&writer, scratch.as_ref(), threads, trial, progress)?;
        let boards = manifest.boards();
        let output_bytes = match writer.sizes().file_bytes {
            Some(exact) => exact,
            None if trial.is_whole => trial.bytes,
            None => {
                let data = trial.bytes as f64 / trial.records as f64 * boards as f64;
                let index = manifest.container.abilities().index_bytes * writer.pieces() as f64;
                empty_file_bytes(&manifest, stream)?.saturating_add((data + index) as u64)
            }
        };
        let usable_threads = (self.threads.get() as u64).min(writer.pieces());
        let speed_up = (usable_threads as f64 / threads.get() as f64).max(1.0);
        let measured_rate = trial.records as f64 / trial.elapsed.as_secs_f64().max(1e-6);
        let boards_per_second = measured_rate * speed_up;
        Ok(Forecast {
            boards,
            container: manifest.container,
            format: manifest.format,
            includes_disk: scratch.is_some(),
            raw_bytes: writer.sizes().raw_bytes.unwrap_or(output_bytes),
            output_bytes,
            seconds: set_up.as_secs_f64()
                + boards as f64 / boards_per_second.max(f64::MIN_POSITIVE),
            boards_per_second,
            threads: self.threads.get(),
            projected: self.threads > threads,
            free_bytes,
            fits: free_bytes.map(|free| output_bytes <= free),
            expected_repeats: groundwork.expected_repeats,
            manifest,
        })
    }
}

/// The size that a file would have with no boards in it.
fn empty_file_bytes(manifest: &Manifest, stream: &Stream) -> Result<u64, Error> {
    let empty = Manifest { whole: 0..0, ..manifest.clone() };
    let unwatched = Progress::new();
    let writer = stream.writer(&empty, Journal::New, &unwatched)?;
    Ok(writer.write(Destination::nowhere(), Threads::ONE, &unwatched)?.bytes)
}

fn expected_repeats(manifest: &Manifest, progress: &Progress) -> Result<Option<f64>, Error> {
    if manifest.draw != Draw::Uniform || manifest.records != Records::Boards {
        return Ok(manifest.draw.is_exhaustive().then_some(0.0));
    }
    let rough =
        estimate_count(&manifest.game, progress).map_or(0.0, |estimate| 10f64.powf(estimate.log10));
    let exact = (rough < MOST_COUNTED).then(|| count(&manifest.game, progress).ok()).flatten();
    progress.check()?;
    let share = manifest.split.map_or(1.0, Split::share);
    let all = share * exact.map_or(rough, |boards| boards as f64);
    let draws = manifest.boards() as f64;
    Ok((all > 0.0).then(|| stats::expected_repeats(draws, all)))
}
