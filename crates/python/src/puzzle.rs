//! The puzzle functions. Puzzles and reports are passed as JSON, just as the commands print them.

use std::path::PathBuf;
use std::time::Duration;

use fleetgen::puzzle::report::ExplainReport;
use fleetgen::puzzle::{
    Error, HiddenCounts, Limit, Plan, Puzzle, ReadError, Series, Source, Workers, map_puzzles,
};
use fleetgen::{Fleet, Progress, Seed, SeedError, Threads, draw_seed, parse_count};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::Written;
use crate::arguments::{Arguments, Signature};
use crate::bridge::interruptible;

/// An exception that the libraries can make from their own errors.
struct Raised(PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        match error {
            Error::Boards(error) => raised(error),
            Error::Threads(_) => Self(PyOSError::new_err(error.to_string())),
            other => invalid(other),
        }
    }
}

impl From<ReadError> for Raised {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::File(error) => raised(error),
            ReadError::Answers { .. } => {
                invalid(format!("{error}; name the key to judge with field="))
            }
            other => invalid(other),
        }
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}

fn raised(error: impl Into<fleetgen::Error>) -> Raised {
    Raised(Signature::default().raised(error))
}

fn invalid(cause: impl ToString) -> Raised {
    Raised(PyValueError::new_err(fleetgen::text::inert(&cause.to_string())))
}

fn workers(threads: Option<usize>) -> Result<Workers, Raised> {
    Ok(Threads::new(threads).map_err(raised)?.workers())
}

/// The arguments of `generate`, spelled as on the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PuzzleRequest {
    n: String,
    start: String,
    size: String,
    fleet: Option<String>,
    difficulty: String,
    /// `None` asks for the usual number.
    hidden_counts: Option<usize>,
    seed: Option<String>,
    unique: bool,
    prompt: bool,
    threads: Option<usize>,
}

impl PuzzleRequest {
    fn plan(&self) -> Result<Plan, Error> {
        let mut plan = Plan::new(self.size.parse()?, self.difficulty.parse()?);
        let fleet: Option<Fleet> = self.fleet.as_deref().map(str::parse).transpose()?;
        plan.fleet = fleet.map(|fleet| fleet.ships().iter().map(|ship| ship.length).collect());
        plan.hidden_counts = self.hidden_counts.map_or(HiddenCounts::Usual, HiddenCounts::Exactly);
        plan.unique = self.unique;
        plan.prompt = self.prompt;
        Ok(plan)
    }

    fn seed(&self) -> Result<Seed, SeedError> {
        self.seed.as_deref().map_or_else(|| Ok(draw_seed()), str::parse)
    }

    fn lines(&self, progress: &Progress) -> Result<Vec<String>, Raised> {
        let count = parse_count(&self.n).map_err(raised)?;
        let start = parse_count(&self.start).map_err(raised)?;
        let series = Series::new(&self.plan()?, self.seed().map_err(invalid)?, progress)?;
        let mut lines = Vec::new();
        series.each(series.range(start, count)?, workers(self.threads)?, progress, |record| {
            lines.push(record.to_line());
            Ok::<(), Raised>(())
        })?;
        Ok(lines)
    }
}

#[pyfunction]
pub fn generate_puzzles(py: Python<'_>, request: PuzzleRequest) -> PyResult<Vec<String>> {
    Ok(interruptible(py, None, move |progress| request.lines(progress))??)
}

/// The request says which puzzles to make, and the arguments say where and how to write them.
#[pyfunction]
pub fn write_puzzles(
    py: Python<'_>,
    request: PuzzleRequest,
    mut arguments: Arguments,
) -> PyResult<Written> {
    arguments.settings.puzzles = Some(request.plan().map_err(Raised::from)?);
    crate::write(py, arguments, None)
}

/// The puzzles of a file, or of a text if there is no path.
#[pyfunction]
pub fn read_puzzles(py: Python<'_>, path: Option<PathBuf>, text: String) -> PyResult<Vec<String>> {
    let source = path.map_or(Source::Text(text), fleetgen::puzzle_source);
    let read = move |progress: &Progress| -> Result<_, Raised> {
        let mut lines = Vec::new();
        source.each(|puzzle| {
            lines.push(puzzle.to_json().to_string());
            progress.check().map_err(raised)
        })?;
        Ok(lines)
    };
    Ok(interruptible(py, None, read)??)
}

/// Some puzzles as JSON, and how to work on them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PuzzleBatch {
    puzzles: Vec<String>,
    /// The seconds for each puzzle, or `None` for no limit.
    time_limit: Option<f64>,
    threads: Option<usize>,
}

impl PuzzleBatch {
    /// Runs some work on the puzzles, and returns the lines that it collects.
    fn run(
        self,
        py: Python<'_>,
        work: impl FnOnce(Source, Workers, &Progress, &mut Vec<String>) -> Result<(), Raised>
        + Send
        + 'static,
    ) -> PyResult<Vec<String>> {
        let workers = workers(self.threads)?;
        let collect = move |progress: &Progress| -> Result<_, Raised> {
            let puzzles = (0..self.puzzles.len()).map(|index| self.parse(index));
            let source = Source::Puzzles(puzzles.collect::<Result<_, _>>()?);
            let mut lines = Vec::new();
            work(source, workers, progress, &mut lines)?;
            Ok(lines)
        };
        Ok(interruptible(py, None, collect)??)
    }

    /// The text that a function makes of each puzzle.
    fn map(
        self,
        py: Python<'_>,
        make: impl Fn(&Puzzle, Limit<'_>) -> Result<String, Error> + Send + Sync + 'static,
    ) -> PyResult<Vec<String>> {
        if self.time_limit.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(invalid("time_limit is a number of seconds above 0, or None").into());
        }
        let time = self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = time.unwrap_or(Duration::MAX);
        self.run(py, move |source, workers, progress, lines| {
            let make = |puzzle: &Puzzle| Ok(make(puzzle, Limit::from(progress).within(time))?);
            map_puzzles(&[source], workers, progress, make, |line| {
                lines.push(line);
                Ok(())
            })
        })
    }

    fn parse(&self, index: usize) -> Result<Puzzle, Raised> {
        let refusal = |cause: String| match self.puzzles.len() {
            1 => invalid(cause),
            _ => invalid(format!("the puzzle at index {index}: {cause}")),
        };
        let json = serde_json::from_str(&self.puzzles[index]);
        let json = json.map_err(|cause| refusal(cause.to_string()))?;
        Puzzle::from_json(&json).map_err(|cause| refusal(cause.to_string()))
    }
}

#[pyfunction]
pub fn solve_puzzles(py: Python<'_>, batch: PuzzleBatch, count: bool) -> PyResult<Vec<String>> {
    let solve = if count { Puzzle::count } else { Puzzle::solve };
    batch.map(py, move |puzzle, limit| {
        let mut report = solve(puzzle, limit)?;
        if report.solutions.is_none() {
            report.verdict += "; time_limit= raises it";
        }
        Ok(serde_json::json!(report).to_string())
    })
}

#[pyfunction]
pub fn explain_puzzles(py: Python<'_>, batch: PuzzleBatch) -> PyResult<Vec<String>> {
    batch.map(py, |puzzle, limit| {
        Ok(serde_json::json!(ExplainReport::new(puzzle, limit)?).to_string())
    })
}

#[pyfunction]
pub fn check_puzzles(
    py: Python<'_>,
    batch: PuzzleBatch,
    field: Option<String>,
) -> PyResult<Vec<String>> {
    batch.run(py, move |source, workers, progress, lines| {
        source.check(field.as_deref(), workers, progress, |report| {
            lines.push(serde_json::json!(report).to_string());
            Ok(())
        })
    })
}

#[pyfunction]
pub fn prompt_puzzles(py: Python<'_>, batch: PuzzleBatch) -> PyResult<Vec<String>> {
    batch.map(py, |puzzle, _| Ok(puzzle.prompt()))
}
