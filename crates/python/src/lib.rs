//! `fleetgen._native`: the thin layer under the Python package, which holds the documentation.

mod bridge;

use std::path::PathBuf;

use bridge::{interruptible, raised};
use fleetgen_core::{Game, Progress, Sampler, Seed};
use fleetgen_dataset::{
    self as dataset, Amount, Container, Destination, Error, Existing, Inputs, Placement, Request,
    RulesChoice, SettingsError, Shard, Threads,
};
use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

/// The rules arguments. `base` is JSON if it starts with a brace, and otherwise a preset or a path.
#[derive(FromPyObject)]
struct RulesArgs(Option<String>, Option<String>, Option<String>, Option<String>);

impl RulesArgs {
    fn choice(&self) -> Result<RulesChoice, Error> {
        let Self(base, size, fleet, spacing) = self;
        let choice = RulesChoice::parse(size.as_deref(), fleet.as_deref(), spacing.as_deref())?;
        Ok(match base {
            Some(json) if json.starts_with('{') => choice.over_json(json, "rules")?,
            Some(name) => choice.over_named(name)?,
            None => choice,
        })
    }
}

/// A game that [`settle`] has checked: its rules as JSON, and its shots as a log.
#[derive(FromPyObject)]
struct GameArgs(String, String);

impl GameArgs {
    fn game(&self) -> Result<Game, Error> {
        let log = fleetgen_core::ShotLog::parse(&dataset::parse_rules(&self.0, "rules")?, &self.1);
        Ok(log.map_err(|cause| Error::Shots { origin: "shots".into(), cause })?.game().clone())
    }
}

/// The placement, `unique` and `ordered`.
#[derive(FromPyObject)]
struct DrawArgs(String, bool, bool);

impl DrawArgs {
    fn draw(&self) -> Result<fleetgen_core::Draw, Error> {
        self.0.parse::<Placement>()?.draw(self.1, self.2)
    }
}

/// Checks rules and shots, and returns them in a form that needs no files.
#[pyfunction]
fn settle(
    py: Python<'_>,
    rules: RulesArgs,
    text: String,
    file: Option<PathBuf>,
) -> PyResult<(String, String)> {
    let settle = |progress: &Progress| {
        let rules = rules.choice()?.rules()?;
        let game = match &file {
            Some(path) => dataset::read_shots(&rules, path, progress)?,
            None => dataset::parse_shots(&rules, &text, "shots", progress)?,
        };
        Ok((
            dataset::rules_json(&rules).to_string(),
            game.shots().iter().map(|shot| format!("{shot}\n")).collect(),
        ))
    };
    if text.is_empty() && file.is_none() {
        settle(&Progress::new()).map_err(raised)
    } else {
        interruptible(py, settle)
    }
}

#[pyfunction]
fn draw_seed() -> u64 {
    dataset::draw_seed().0
}

/// A count as the command line reads it, or `None` for `all`.
#[pyfunction]
fn parse_amount(text: &str) -> PyResult<Option<u64>> {
    Ok(if let Amount::Boards(boards) = text.parse().map_err(raised)? { Some(boards) } else { None })
}

#[pyfunction]
fn count(py: Python<'_>, game: GameArgs) -> PyResult<u128> {
    interruptible(py, |progress| Ok(fleetgen_core::count(&game.game()?, progress)?))
}

#[pyfunction]
fn heatmap(py: Python<'_>, game: GameArgs) -> PyResult<String> {
    let odds = interruptible(py, |progress| Ok(fleetgen_core::heatmap(&game.game()?, progress)?))?;
    Ok(serde_json::to_string(&odds).expect("a heatmap is plain data"))
}

/// A prepared sampler.
#[pyclass(frozen, module = "fleetgen._native")]
struct Stream(Sampler);

#[pymethods]
impl Stream {
    #[new]
    fn new(py: Python<'_>, game: GameArgs, draw: DrawArgs) -> PyResult<Self> {
        interruptible(py, |progress| Ok(Self(Sampler::new(&game.game()?, draw.draw()?, progress)?)))
    }

    /// The number of boards that an amount comes to.
    fn length(&self, start: u64, boards: Option<u64>) -> PyResult<u64> {
        let range =
            boards.map_or(Amount::All, Amount::Boards).range(start, &self.0).map_err(raised)?;
        Ok(range.end - range.start)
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
        if cells.len() < QUICK_BYTES && !self.0.is_slow() {
            let one =
                Threads::new(threads.map(|threads| threads.min(1)).or(Some(1))).map_err(raised)?;
            return py
                .detach(|| {
                    dataset::fill_cells(&self.0, Seed(seed), start, cells, one, &Progress::new())
                })
                .map_err(raised);
        }
        interruptible(py, |progress| {
            dataset::fill_cells(&self.0, Seed(seed), start, cells, Threads::new(threads)?, progress)
        })
    }
}

/// The settings of `write` that concern the file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct FileArgs {
    path: PathBuf,
    format: String,
    container: Option<String>,
    level: Option<u32>,
    shard: Option<String>,
    shards: Option<u32>,
    resume: bool,
    force: bool,
    threads: Option<usize>,
}

/// Returns the files, the boards, the bytes and the seed.
#[pyfunction]
fn write(
    py: Python<'_>,
    game: GameArgs,
    draw: DrawArgs,
    seed: Option<u64>,
    start: u64,
    boards: Option<u64>,
    file: FileArgs,
) -> PyResult<(Vec<PathBuf>, u64, u64, u64)> {
    interruptible(py, |progress| {
        let mut request = Request::new(game.game()?, boards.map_or(Amount::All, Amount::Boards));
        (request.draw, request.seed, request.start) = (draw.draw()?, seed.map(Seed), start);
        (request.format, request.level, request.threads) =
            (file.format.parse()?, file.level, Threads::new(file.threads)?);
        request.container =
            file.container.map_or_else(|| Container::for_path(&file.path), |name| name.parse())?;
        request.shard = file.shard.map(|shard| shard.parse()).transpose()?;
        let existing = Existing { force: file.force, resume: file.resume };
        request.shards = file.shards;
        let job = request.prepare(Destination::File(file.path, existing), progress)?;
        let seed = job.manifest().seed.0;
        job.run(progress).map(|report| (report.files, report.boards, report.bytes, seed))
    })
}

#[pyfunction]
fn shard_path(path: PathBuf, number: u32, of: u32) -> PyResult<PathBuf> {
    Ok(Shard::new(number, of).map_err(raised::<SettingsError>)?.path(&path))
}

/// The flat cells of a sample with the height and width of a board, and notes about the files.
type Sampled<'py> = (Bound<'py, PyArray1<u8>>, usize, usize, Vec<String>);

#[pyfunction]
fn sample(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    boards: Option<u64>,
    seed: u64,
    rules: RulesArgs,
    scan: bool,
    threads: Option<usize>,
) -> PyResult<Sampled<'_>> {
    let (cells, size, notes) = interruptible(py, |progress| {
        let mut inputs = Inputs::new(paths);
        (inputs.rules, inputs.scan, inputs.threads) =
            (rules.choice()?, scan, Threads::new(threads)?);
        let sample = inputs.sample(boards.unwrap_or(u64::MAX), Seed(seed), progress)?;
        let (rules, batch) = sample.boards()?;
        let mut cells = vec![0; batch.len() * rules.size().area()];
        batch.paint(&rules, &mut cells);
        Ok((cells, rules.size(), [sample.notes(), sample.doubt(&rules).as_slice()].concat()))
    })?;
    Ok((PyArray1::from_vec(py, cells), size.height(), size.width(), notes))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Stream, count, draw_seed, heatmap, parse_amount, sample, settle, shard_path, write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
