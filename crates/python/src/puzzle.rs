//! The puzzle functions. Puzzles and reports are passed as JSON, just as the commands print them.

use std::path::PathBuf;
use std::time::Duration;

use fleetgen::puzzle::report::ExplainReport;
use fleetgen::puzzle::{self, HiddenCounts, Limit, Plan, Puzzle, Series, Source, map_puzzles};
use fleetgen::{Error, Fleet, Progress, Settings, Workers, parse_count};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::Written;
use crate::arguments::Arguments;

fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(fleetgen::text::inert(&cause.to_string()))
}

/// The arguments that say which puzzles to make, spelled as on the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PuzzlePlan {
    size: String,
    fleet: Option<String>,
    difficulty: String,
    /// `None` asks for the usual number.
    hidden_counts: Option<usize>,
    unique: bool,
    prompt: bool,
}

impl PuzzlePlan {
    fn parse(&self) -> Result<Plan, puzzle::Error> {
        let mut plan = Plan::new(self.size.parse()?, self.difficulty.parse()?);
        let fleet: Option<Fleet> = self.fleet.as_deref().map(str::parse).transpose()?;
        plan.fleet = fleet.map(|fleet| fleet.ships().iter().map(|ship| ship.length).collect());
        plan.hidden_counts = self.hidden_counts.map_or(HiddenCounts::Usual, HiddenCounts::Exactly);
        plan.unique = self.unique;
        plan.prompt = self.prompt;
        Ok(plan)
    }
}

#[pyfunction]
pub fn generate_puzzles(
    py: Python<'_>,
    plan: PuzzlePlan,
    count: String,
    arguments: Arguments,
) -> PyResult<Vec<String>> {
    arguments.run(py, move |settings: &Settings, progress| {
        let series = Series::new(&plan.parse()?, settings.seed_or_drawn(), progress)?;
        let indices = series.range(settings.start, parse_count(&count)?)?;
        let mut lines = Vec::new();
        series.each(indices, settings.workers()?, progress, |record| {
            lines.push(record.to_line());
            Ok::<(), Error>(())
        })?;
        Ok(lines)
    })
}

/// The plan says which puzzles to make, and the arguments say where and how to write them.
#[pyfunction]
pub fn write_puzzles(
    py: Python<'_>,
    plan: PuzzlePlan,
    mut arguments: Arguments,
) -> PyResult<Written> {
    arguments.settings.puzzles = Some(plan.parse().map_err(invalid)?);
    crate::write(py, arguments, None)
}

/// The puzzles of a file, or of a text if there is no path.
#[pyfunction]
pub fn read_puzzles(py: Python<'_>, path: Option<PathBuf>, text: String) -> PyResult<Vec<String>> {
    let source = path.map_or(Source::Text(text), fleetgen::puzzle_source);
    Arguments::default().run(py, move |_, progress| {
        let mut lines = Vec::new();
        source.each(|puzzle| {
            lines.push(puzzle.to_json().to_string());
            progress.check().map_err(Error::from)
        })?;
        Ok(lines)
    })
}

/// Some puzzles as JSON, and how to work on them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PuzzleBatch {
    puzzles: Vec<String>,
    /// The seconds for each puzzle, or `None` for no limit.
    time_limit: Option<f64>,
    arguments: Arguments,
}

impl PuzzleBatch {
    /// Runs some work on the puzzles, and returns the lines that it collects.
    fn run(
        self,
        py: Python<'_>,
        work: impl FnOnce(Source, Workers, &Progress, &mut Vec<String>) -> Result<(), Error>
        + Send
        + 'static,
    ) -> PyResult<Vec<String>> {
        let parse_all = || (0..self.puzzles.len()).map(|at| parse(&self.puzzles, at)).collect();
        let puzzles: PyResult<_> = py.detach(parse_all);
        let source = Source::Puzzles(puzzles?);
        self.arguments.run(py, move |settings, progress| {
            let mut lines = Vec::new();
            work(source, settings.workers()?, progress, &mut lines)?;
            Ok(lines)
        })
    }

    /// The text that a function makes of each puzzle.
    fn map(
        self,
        py: Python<'_>,
        make: impl Fn(&Puzzle, Limit<'_>) -> Result<String, puzzle::Error> + Send + Sync + 'static,
    ) -> PyResult<Vec<String>> {
        if self.time_limit.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(invalid("time_limit is a number of seconds above 0, or None"));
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
}

fn parse(puzzles: &[String], index: usize) -> PyResult<Puzzle> {
    let refusal = |cause: String| match puzzles.len() {
        1 => invalid(cause),
        _ => invalid(format!("the puzzle at index {index}: {cause}")),
    };
    let json = serde_json::from_str(&puzzles[index]).map_err(|cause| refusal(cause.to_string()))?;
    Puzzle::from_json(&json).map_err(|cause| refusal(cause.to_string()))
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
pub fn check_puzzles(py: Python<'_>, batch: PuzzleBatch) -> PyResult<Vec<String>> {
    let field = batch.arguments.settings.field.clone();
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
