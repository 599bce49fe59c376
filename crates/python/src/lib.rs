//! `fleetgen._native`: the thin layer under the Python package, which holds the documentation.

mod arguments;
mod bridge;
mod contest;
mod games;
mod positions;
mod puzzle;
mod reading;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use arguments::{Arguments, Signature};
use bridge::{interruptible, interruptible_in_place};
use fleetgen::{
    Destination, Error, Forecast, Progress, Sampler, Seed, Settings, SettingsError, Threads,
    fill_cells, rules_json,
};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use reading::Noted;

impl Arguments {
    /// Runs long work on the settings.
    fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Settings, &Progress) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Self { settings, signature, is_cancelled } = self;
        let result = interruptible(py, is_cancelled, move |progress| work(&settings, progress))?;
        result.map_err(|error| signature.raised(error))
    }
}

/// Settings that have been checked, in a form that needs no files.
#[derive(IntoPyObject)]
struct Settled {
    /// The rules as JSON.
    rules: String,
    /// The shots as a log.
    shots: String,
    /// The shots as rows of signs in JSON, if they came as a grid.
    grid: Option<String>,
    announce: &'static str,
    seed: u64,
    start: u64,
}

#[pyfunction]
fn settle(py: Python<'_>, arguments: Arguments) -> PyResult<Settled> {
    arguments.run(py, |settings, progress| {
        settings.threads()?;
        let game = settings.game(progress)?;
        Ok(Settled {
            rules: rules_json(game.rules()).to_string(),
            shots: game
                .shots()
                .iter()
                .filter(|_| game.is_in_order())
                .map(|shot| format!("{shot}\n"))
                .collect(),
            grid: fleetgen::grid_rows(&game).map(|rows| serde_json::json!(rows).to_string()),
            announce: game.announce().name(),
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
fn heatmap(py: Python<'_>, arguments: Arguments) -> PyResult<String> {
    arguments.run(py, |settings, progress| {
        let odds = settings.heatmap(&settings.game(progress)?, progress)?;
        Ok(serde_json::to_string(&odds).expect("a heatmap is plain data"))
    })
}

/// It raises the fault of the first game that has one, and says which that is.
#[pyfunction]
fn heatmaps(py: Python<'_>, games: Vec<Arguments>, shared: Arguments) -> PyResult<Vec<String>> {
    let signature = games.first().map(|game| game.signature.clone()).unwrap_or_default();
    let games: Vec<Settings> = games.into_iter().map(|game| game.settings).collect();
    let all = shared
        .run(py, move |shared, progress| fleetgen::heatmaps(&games, shared.threads()?, progress))?;
    let json = |(number, odds): (usize, Result<_, Error>)| match odds {
        Ok(odds) => Ok(serde_json::to_string(&odds).expect("a heatmap is plain data")),
        Err(error) => {
            Err(PyValueError::new_err(format!("game {number}: {}", error.explain(&signature))))
        }
    };
    all.into_iter().enumerate().map(json).collect()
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
        let amount = settings.boards.ok_or(SettingsError::NoAmount);
        let range = amount.and_then(|amount| amount.range(settings.start, &self.0));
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
        /// Less than this takes less time than starting a thread to watch for Ctrl-C is worth.
        const QUICK_BYTES: usize = 1 << 20;
        let cells = cells.as_slice_mut()?;
        let is_quick = cells.len() < QUICK_BYTES && !self.0.is_slow();
        let mut fill = |progress: &Progress| {
            let threads = if is_quick { Threads::ONE } else { Threads::new(threads)? };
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
        let path = settings.output.clone().ok_or(SettingsError::NeedsFile("writing"))?;
        let destination = Destination::File(path, settings.existing());
        let job = settings.request(progress)?.prepare(destination, progress)?;
        let seed = job.manifest().seed.0;
        let report = job.run(progress)?;
        Ok(Written { files: report.files, boards: report.boards, bytes: report.bytes, seed })
    })
}

#[pyfunction]
fn shard_path(path: PathBuf, number: i128, of: i128) -> PyResult<PathBuf> {
    let shard = format!("{number}/{of}").parse::<fleetgen::Shard>();
    Ok(shard.map_err(|error| Signature::default().raised(error))?.path(&path))
}

/// A forecast as JSON, with any note on it.
#[pyfunction]
fn estimate(py: Python<'_>, arguments: Arguments) -> PyResult<Noted<String>> {
    arguments.run(py, |settings, progress| {
        let forecast = settings.request(progress)?.estimate(
            settings.output_file(),
            Forecast::TRIAL,
            progress,
        )?;
        let value = serde_json::to_string(&forecast).expect("a forecast is plain data");
        Ok(Noted { value, notes: forecast.note().into_iter().collect() })
    })
}

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| fleetgen_cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::contest::play;
    #[pymodule_export]
    use super::games::{Arena, Referee, View};
    #[pymodule_export]
    use super::positions::PositionStream;
    #[pymodule_export]
    use super::puzzle::{
        check_puzzles, explain_puzzles, generate_puzzles, prompt_puzzles, read_puzzles,
        solve_puzzles, write_puzzles,
    };
    #[pymodule_export]
    use super::reading::{Reader, card, convert, length, read, sample, stats, verify};
    #[pymodule_export]
    use super::{
        Stream, command, count, estimate, heatmap, heatmaps, notes, settle, shard_path, write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
