//! `fleetgen._native`: the thin layer under the Python package, which holds the documentation.

mod arena;
mod arguments;
mod bridge;
mod contest;
mod games;
mod judge;
mod positions;
mod puzzle;
mod reading;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use arguments::{Arguments, Plain, Signature};
use bridge::interruptible_in_place;
use fleetgen::{
    Error, Forecast, Heatmap, Progress, Rules, Sampler, Seed, Settings, SettingsError, Workers,
    fill_cells,
};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Settings that have been checked, in a form that needs no files.
#[derive(IntoPyObject)]
struct Settled {
    rules: Plain<Rules>,
    /// The shots as lines of a log.
    shots: Vec<String>,
    /// The shots as rows of signs, if they came as a grid.
    grid: Option<Vec<Vec<String>>>,
    announce: &'static str,
    prior: Plain<Option<fleetgen::Prior>>,
    seed: u64,
    start: u64,
}

#[pyfunction]
fn settle(py: Python<'_>, arguments: Arguments) -> PyResult<Settled> {
    arguments.run(py, |settings, progress| {
        settings.workers()?;
        let game = settings.game(progress)?;
        let shots = game.shots().iter().filter(|_| game.is_in_order());
        Ok(Settled {
            rules: Plain(game.rules().clone()),
            shots: shots.map(ToString::to_string).collect(),
            grid: fleetgen::grid_rows(&game),
            announce: game.announce().name(),
            prior: Plain(game.prior().cloned()),
            seed: settings.seed_or_drawn().0,
            start: settings.start,
        })
    })
}

/// What is doubtful about some settings.
#[pyfunction]
fn notes(arguments: Arguments) -> Vec<String> {
    arguments.settings.notes()
}

#[pyfunction]
fn count(py: Python<'_>, arguments: Arguments) -> PyResult<u128> {
    arguments
        .run(py, |settings, progress| Ok(fleetgen::count(&settings.game(progress)?, progress)?))
}

#[pyfunction]
fn heatmap(py: Python<'_>, arguments: Arguments) -> PyResult<Plain<Heatmap>> {
    arguments.run(py, |settings, progress| {
        settings.heatmap(&settings.labelled_game(progress)?, progress).map(Plain)
    })
}

/// It raises the fault of the first game that has one, and says which that is.
#[pyfunction]
fn heatmaps(
    py: Python<'_>,
    games: Vec<Arguments>,
    shared: Arguments,
) -> PyResult<Vec<Plain<Heatmap>>> {
    let signature = games.first().map(|game| game.signature.clone()).unwrap_or_default();
    let games: Vec<Settings> = games.into_iter().map(|game| game.settings).collect();
    let all = shared
        .run(py, move |shared, progress| fleetgen::heatmaps(&games, shared.workers()?, progress))?;
    let checked = |(number, odds): (usize, Result<Heatmap, Error>)| {
        let message = |error: Error| format!("game {number}: {}", error.explain(&signature));
        odds.map(Plain).map_err(|error| PyValueError::new_err(message(error)))
    };
    all.into_iter().enumerate().map(checked).collect()
}

/// A prepared sampler.
#[pyclass(frozen, module = "fleetgen._native")]
struct Stream(Arc<Sampler>);

#[pymethods]
impl Stream {
    #[new]
    fn new(py: Python<'_>, arguments: Arguments) -> PyResult<Self> {
        arguments.run(py, |settings, progress| Ok(Self(settings.sampler(progress)?.into())))
    }

    /// The number of boards that the settings come to.
    fn length(&self, arguments: Arguments) -> PyResult<u64> {
        let Arguments { settings, signature, .. } = arguments;
        let amount = settings.boards.ok_or_else(|| signature.raised(SettingsError::NoAmount))?;
        let range = amount.range(settings.start, self.0.limit());
        range.map(|range| range.end - range.start).map_err(|error| signature.raised(error))
    }

    /// Fills a flat array with the boards from `start` on.
    fn fill(
        &self,
        py: Python<'_>,
        seed: u64,
        start: u64,
        mut cells: PyReadwriteArray1<'_, u8>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        /// So few bytes are quicker to fill than a thread that watches for Ctrl-C is to start.
        const QUICK_BYTES: usize = 1 << 20;
        let cells = cells.as_slice_mut()?;
        let is_quick = cells.len() < QUICK_BYTES && !self.0.is_slow();
        let mut fill = |progress: &Progress| {
            let threads = if is_quick { Workers::ONE } else { Workers::new(threads)? };
            fill_cells(&self.0, Seed(seed), start, cells, threads, progress)
        };
        let filled = if is_quick {
            py.detach(|| fill(&Progress::new()))
        } else {
            interruptible_in_place(py, fill)?
        };
        filled.map_err(|error| Signature::default().raised(error))
    }
}

/// The fields of the package's class of this name.
#[derive(IntoPyObject)]
pub struct Written {
    files: Vec<PathBuf>,
    boards: u64,
    bytes: u64,
    seed: u64,
}

#[pyfunction]
#[pyo3(signature = (arguments, is_cancelled = None))]
fn write(
    py: Python<'_>,
    arguments: Arguments,
    is_cancelled: Option<Py<PyAny>>,
) -> PyResult<Written> {
    Arguments { is_cancelled, ..arguments }.run(py, |settings, progress| {
        let generator = settings.request(progress)?;
        let seed = generator.spec().stream().seed.0;
        let report = generator.write(settings.file_destination()?, settings.shards, progress)?;
        Ok(Written { files: report.files, boards: report.boards, bytes: report.bytes, seed })
    })
}

#[pyfunction]
fn shard_path(path: PathBuf, number: i128, of: i128) -> PyResult<PathBuf> {
    let shard = format!("{number}/{of}").parse::<fleetgen::Shard>();
    Ok(shard.map_err(|error| Signature::default().raised(error))?.path(&path))
}

#[pyfunction]
fn estimate(py: Python<'_>, arguments: Arguments) -> PyResult<Plain<Forecast>> {
    arguments.run(py, |settings, progress| settings.estimate(Forecast::TRIAL, progress).map(Plain))
}

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| fleetgen_cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arena::Arena;
    #[pymodule_export]
    use super::contest::play;
    #[pymodule_export]
    use super::games::{Referee, View, Views};
    #[pymodule_export]
    use super::judge::{judge, judge_files, position_heatmaps};
    #[pymodule_export]
    use super::positions::PositionStream;
    #[pymodule_export]
    use super::puzzle::{
        check_puzzles, explain_puzzles, generate_puzzles, prompt_puzzles, read_puzzles,
        solve_puzzles, write_puzzles,
    };
    #[pymodule_export]
    use super::reading::{Batches, Reader, card, convert, fit, sample, stats, verify};
    #[pymodule_export]
    use super::{
        Stream, command, count, estimate, heatmap, heatmaps, notes, settle, shard_path, write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
