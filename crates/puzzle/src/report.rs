//! Answers as front ends give them. Each type serializes as the JSON of a command or of a route.
//!
//! A grid serializes as its [rows](Grid::rows), and a cell as `[row, column]`.
//!
//! ```
//! use fleetgen_puzzle::report::SolveReport;
//! use fleetgen_puzzle::{Limit, read_puzzles};
//!
//! let puzzle = &read_puzzles("fleet: 1\n.. 1\n0 1")?[0];
//! assert_eq!(
//!     serde_json::to_string(&SolveReport::solve(puzzle, Limit::default())?)?,
//!     r#"{"id":"1","solutions":1,"solution":[".#"],"verdict":"one solution"}"#
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use fleetgen_core::text::{grouped, inert_json};
use fleetgen_core::{Cell, Direction, Seed};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{
    Advice, Difficulty, Error, Fault, Grid, Limit, Part, Play, Puzzle, Solved, Step, Stock,
};

/// A line of the JSON Lines format: a puzzle, and what is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle, which gives the keys of [`Puzzle::to_json`].
    pub puzzle: Puzzle,
    /// Its one solution, which adds `solution` and `solutions`.
    pub solution: Option<Grid>,
    /// Its grade, which adds `difficulty`.
    pub difficulty: Option<Difficulty>,
    /// Whether to add `prompt`, the text of [`Puzzle::prompt`].
    pub has_prompt: bool,
}

impl Record {
    /// The record of a puzzle as a [`Generator`](crate::Generator) made it.
    pub fn generated(puzzle: Puzzle, solution: Grid, difficulty: Difficulty) -> Self {
        Self { puzzle, solution: Some(solution), difficulty: Some(difficulty), has_prompt: false }
    }

    /// Its JSON with no line feed, and with an escape for each character that acts on a terminal.
    pub fn to_line(&self) -> String {
        inert_json(&serde_json::to_string(self).expect("a record is plain data"))
    }
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: None, difficulty: None, has_prompt: false }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A puzzle that was read may have these keys already, and then they keep their places.
        let mut line = self.puzzle.to_json();
        if let Some(solution) = &self.solution {
            line["solution"] = json!(solution);
            line["solutions"] = json!(1);
        }
        if let Some(difficulty) = self.difficulty {
            line["difficulty"] = json!(difficulty);
        }
        if self.has_prompt {
            line["prompt"] = json!(self.puzzle.prompt());
        }
        line.serialize(serializer)
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The puzzle's name.
    pub id: String,
    /// The number of solutions, or `None` if time ran out. Unless counted, several are 2.
    pub solutions: Option<u64>,
    /// One solution.
    pub solution: Option<Grid>,
    /// The answer in words. If time ran out, a front end may add how to allow more.
    pub verdict: String,
}

impl SolveReport {
    /// The report of [`Puzzle::solve`].
    pub fn solve(puzzle: &Puzzle, limit: Limit<'_>) -> Result<Self, Error> {
        Ok(Self::new(puzzle, puzzle.solve(limit)?, |_| "several".into()))
    }

    /// The report of [`Puzzle::count`].
    pub fn count(puzzle: &Puzzle, limit: Limit<'_>) -> Result<Self, Error> {
        Ok(Self::new(puzzle, puzzle.count(limit)?, grouped))
    }

    fn new(puzzle: &Puzzle, solved: Solved, how_many: fn(u64) -> String) -> Self {
        let Solved { solutions, solution, reason } = solved;
        let verdict = match solutions {
            None => "undecided within the time limit".into(),
            Some(0) => format!("no solution: {}", reason.unwrap_or_default()),
            Some(1) => "one solution".into(),
            Some(solutions) => format!("{} solutions", how_many(solutions)),
        };
        Self { id: puzzle.id.clone(), solutions, solution, verdict }
    }
}

/// The steps that solve a puzzle, or why there are none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExplainReport {
    /// The puzzle's name.
    pub id: String,
    /// Its grade, if it was explained.
    pub difficulty: Option<Difficulty>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Why it was not explained. It serializes as its message, and is left out if there is none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub error: Option<Error>,
}

impl ExplainReport {
    /// The report of [`Puzzle::explain`]. This fails only if the work is cancelled.
    pub fn new(puzzle: &Puzzle, limit: Limit<'_>) -> Result<Self, Error> {
        let mut report =
            Self { id: puzzle.id.clone(), difficulty: None, steps: Vec::new(), error: None };
        match puzzle.explain(limit) {
            Ok(explanation) => {
                report.difficulty = Some(explanation.difficulty);
                report.steps = explanation.steps;
            }
            Err(interrupted @ Error::Boards(_)) => return Err(interrupted),
            Err(error) => report.error = Some(error),
        }
        Ok(report)
    }
}

/// Whether an answer keeps the rules of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// The puzzle's name.
    pub id: String,
    /// Whether there are no faults.
    pub correct: bool,
    /// Each rule that is broken. A fault serializes as its sentence.
    pub faults: Vec<Fault>,
}

impl CheckReport {
    /// Judges the `answer` that a puzzle was read with, or its `solution` if it has no such key.
    ///
    /// An `answer` of `null` is no answer, and the solution does not stand in for it.
    pub fn new(puzzle: &Puzzle) -> Self {
        let faults = puzzle.check_stored();
        Self { id: puzzle.id.clone(), correct: faults.is_empty(), faults }
    }
}

/// What a player needs to start a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StartReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its address on puzz.link.
    pub url: String,
    /// Its grade.
    pub difficulty: Difficulty,
    /// The grid with only the revealed cells marked.
    pub grid: Grid,
    /// The seed that made it, if that is known. It serializes as text, which JavaScript cannot
    /// round.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub seed: Option<Seed>,
}

impl StartReport {
    /// The report for a puzzle of a known grade, with no seed.
    pub fn new(puzzle: Puzzle, difficulty: Difficulty) -> Self {
        Self { url: puzzle.to_url(), difficulty, grid: puzzle.start(), puzzle, seed: None }
    }
}

/// What a player's marks amount to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// The marks.
    pub grid: Grid,
    /// The shape of each cell, as rows, with [evident](Play::evident) water.
    pub parts: Vec<Vec<Option<Part>>>,
    /// The ship cells marked in each row.
    pub rows: Vec<usize>,
    /// The ship cells marked in each column.
    #[serde(rename = "cols")]
    pub columns: Vec<usize>,
    /// The ships of each length.
    pub fleet: Vec<Stock>,
    /// Whether the ship cells are a solution.
    pub solved: bool,
}

impl PlayReport {
    /// The report for a game as it stands.
    pub fn new(play: &Play<'_>) -> Self {
        let [rows, columns] = play.grid().counts();
        Self {
            grid: play.grid().clone(),
            parts: parts(play.puzzle(), &play.evident()),
            rows,
            columns,
            fleet: play.fleet(),
            solved: play.is_solved(),
        }
    }
}

/// The ships that a player could place at a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionsReport {
    /// The ships, longest first.
    pub ships: Vec<ShipOption>,
}

/// A ship that could be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShipOption {
    /// Its length.
    pub length: usize,
    /// The column of its top or left end.
    pub x: u8,
    /// The row of that end.
    pub y: u8,
    /// The way that it runs from there. It serializes as `h` or `v`.
    #[serde(serialize_with = "as_letter")]
    pub direction: Direction,
}

impl OptionsReport {
    /// The report of [`Play::options`].
    pub fn new(play: &Play<'_>, cell: Cell) -> Self {
        let ships = play.options(cell).into_iter().map(|(placement, length)| {
            let Cell { x, y } = placement.cell();
            ShipOption { length, x, y, direction: placement.direction() }
        });
        Self { ships: ships.collect() }
    }
}

/// The next step, or the mistakes that stand in its way. A finished grid has neither.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AdviceReport {
    /// The simplest next step.
    pub step: Option<Step>,
    /// The cells that are marked wrongly.
    #[serde(serialize_with = "as_rows_and_columns")]
    pub mistakes: Vec<Cell>,
}

impl From<Advice> for AdviceReport {
    fn from(advice: Advice) -> Self {
        match advice {
            Advice::Step(step) => Self { step: Some(step), mistakes: Vec::new() },
            Advice::Mistakes(mistakes) => Self { step: None, mistakes },
            Advice::Done => Self { step: None, mistakes: Vec::new() },
        }
    }
}

/// Whether a player is right so far, without saying where not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MistakesReport {
    /// The number of cells that are marked wrongly.
    pub mistake_count: usize,
    /// The place in the history of the last grid with no mistake.
    pub last_correct: Option<usize>,
}

impl MistakesReport {
    /// Compares a grid, and the grids that came before it, with the solution.
    pub fn new(solution: &Grid, grid: &Grid, history: &[Grid]) -> Self {
        Self {
            mistake_count: grid.mistakes(solution).len(),
            last_correct: history.iter().rposition(|grid| grid.mistakes(solution).is_empty()),
        }
    }
}

/// The one solution of a puzzle, ready to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolutionReport {
    /// The solution.
    pub grid: Grid,
    /// The shape of each cell, as rows.
    pub parts: Vec<Vec<Option<Part>>>,
}

impl SolutionReport {
    /// The report of [`Puzzle::solution`].
    pub fn new(puzzle: &Puzzle, limit: Limit<'_>) -> Result<Self, Error> {
        let grid = puzzle.solution(limit)?;
        Ok(Self { parts: parts(puzzle, &grid), grid })
    }
}

/// The shape of each cell, as rows. Revealed cells keep theirs, unless it says less.
fn parts(puzzle: &Puzzle, grid: &Grid) -> Vec<Vec<Option<Part>>> {
    let part = |cell| puzzle.hint(cell).filter(|&part| part != Part::Ship).or(grid.part(cell));
    let parts: Vec<_> = puzzle.size().cells().map(part).collect();
    parts.chunks(puzzle.size().width()).map(Vec::from).collect()
}

fn as_text<S: Serializer>(value: &Option<impl ToString>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

fn as_letter<S: Serializer>(direction: &Direction, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(match direction {
        Direction::Horizontal => "h",
        Direction::Vertical => "v",
    })
}

fn as_rows_and_columns<S: Serializer>(cells: &[Cell], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(cells.iter().map(|cell| [cell.y, cell.x]))
}
