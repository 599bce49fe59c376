//! The size and time of a run, from a second of the real pipeline.

use std::path::Path;
use std::time::{Duration, Instant};

use fleetgen_core::{Draw, Progress, Sampler, count, estimate_count};
use serde::Serialize;

use super::part::Part;
use super::{Destination, Piece, Request};
use crate::{Amount, Container, Error, Manifest, SettingsError, Threads};

/// A prime above any number of pieces that matters, so its multiples visit each piece once.
const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;

/// The bytes of index for each block, with its share of the framing.
const INDEX_BYTES: [(Container, f64); 3] =
    [(Container::TarGz, 12.08), (Container::Gzip, 12.08), (Container::Zstd, 20.0)];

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

impl Request {
    /// Runs the pipeline for about `trial`, on pieces from all over the dataset, and writes
    /// nothing. `output` is only for finding the free space.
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
        self.check()?;
        let sampler = Sampler::new(&self.game, self.draw, progress)?;
        let manifest = self.manifest(&sampler)?;
        let part = Part::new(manifest.clone(), &sampler, None, progress)?;
        let nowhere = || Destination::Stream(Box::new(std::io::sink()), "nowhere".into());
        let mut sink = part.open(nowhere())?;
        let (set_up, head) = (started.elapsed(), sink.bytes());

        let (threads, pieces, started) =
            (self.threads.min(Threads::default()), part.pieces(), Instant::now());
        let (mut made, mut elapsed) = (0, Duration::ZERO);
        let maker = || {
            let mut make = part.maker(progress);
            move |at, piece: &mut Piece| {
                Ok(make((u128::from(at) * STRIDE % u128::from(pieces)) as u64, piece)?)
            }
        };
        let stopped = threads.workers().ordered(0..pieces, maker, |piece| {
            sink.push(piece).map_err(Error::from)?;
            (made, elapsed) = (made + piece.boards, started.elapsed());
            if elapsed < trial || made == manifest.boards() { Ok(()) } else { Err(Stop::Enough) }
        });
        let boards = manifest.boards();
        let output_bytes = match stopped {
            Ok(()) => sink.finish()?,
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Enough) => {
                let empty = Manifest { whole: 0..0, ..manifest.clone() };
                let (frame, _) = Part::new(empty, &sampler, None, progress)?.write(
                    nowhere(),
                    threads,
                    &Progress::new(),
                )?;
                let index = INDEX_BYTES
                    .iter()
                    .find(|known| known.0 == manifest.container)
                    .map_or(0.0, |known| known.1);
                let measured = (sink.bytes() - head) as f64 / made as f64 * boards as f64
                    + index * pieces as f64;
                let stored_raw = matches!(manifest.container, Container::Plain | Container::Npy);
                frame.saturating_add(
                    part.encoding.raw_bytes.filter(|_| stored_raw).unwrap_or(measured as u64),
                )
            }
        };
        let speed_up = (self.threads.get() as u64).min(pieces).max(threads.get() as u64) as f64
            / threads.get() as f64;
        let boards_per_second = made as f64 / elapsed.as_secs_f64().max(1e-6) * speed_up;
        let folder = output.and_then(Path::parent).filter(|folder| *folder != Path::new(""));
        let free_bytes = fs4::available_space(folder.unwrap_or(Path::new("."))).ok();
        Ok(Forecast {
            boards,
            raw_bytes: part.encoding.raw_bytes.unwrap_or(output_bytes),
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

fn expected_repeats(manifest: &Manifest, progress: &Progress) -> Result<Option<f64>, Error> {
    if manifest.draw != Draw::Uniform {
        return Ok(manifest.draw.is_exhaustive().then_some(0.0));
    }
    // Where even the magnitude leaves no chance of a repeat, an exact count would only cost time.
    let rough =
        estimate_count(&manifest.game, progress).map_or(0.0, |estimate| 10f64.powf(estimate.log10));
    let exact = (rough < 1e18).then(|| count(&manifest.game, progress).ok()).flatten();
    progress.check()?;
    let (all, draws) = (exact.map_or(rough, |boards| boards as f64), manifest.boards() as f64);
    Ok((all > 0.0).then(|| match draws / all {
        _ if draws < 2.0 => 0.0,
        ..1e-5 => draws * (draws - 1.0) / (2.0 * all),
        _ => draws + all * (draws * (-1.0 / all).ln_1p()).exp_m1(),
    }))
}
