//! The results that front ends give. Each type serializes as the JSON of a command or of a route.
//!
//! A grid serializes as its [rows](Grid::rows), and a cell as `[row, column]`.

use fleetgen_core::text::inert_json;
use fleetgen_core::{Cell, Placement, Seed};
use fleetgen_import::table::title_key;
use serde::{Serialize, Serializer};
use serde_json::json;

pub use crate::check::CheckReport;
pub use crate::solve::SolveReport;
use crate::{Advice, Difficulty, Error, Grid, Limit, Part, Play, Puzzle, ShipsPlaced, Step};

/// A line of the JSON Lines format: a puzzle, and what is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Solves the puzzle, to add its only solution. If it has not exactly one, this fails and drops
    /// any solution that the puzzle was read with, so that the record makes no false claim.
    pub fn solve(&mut self, limit: Limit<'_>) -> Result<(), Error> {
        let solution = self.puzzle.solution(limit);
        if matches!(solution, Err(Error::NoSolution(_) | Error::SeveralSolutions)) {
            let is_claim = |key: &str| ["solution", "solutions"].contains(&&*title_key(key));
            self.puzzle.other_keys.retain(|key, _| !is_claim(key));
        }
        self.solution = Some(solution?);
        Ok(())
    }

    /// The record as JSON with no line feed. Characters that would act on a terminal are escaped.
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
        // A puzzle that was read may have these keys already, and then their order is kept.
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

/// The steps that solve a puzzle, or why there are none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// What a player needs to start a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// The state of a game, as the player's marks show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayReport {
    /// The marks.
    pub grid: Grid,
    /// The shape of each cell, as rows, with the [obvious water](Play::with_obvious_water).
    pub parts: Vec<Vec<Option<Part>>>,
    /// The ship cells marked in each row.
    pub rows: Vec<usize>,
    /// The ship cells marked in each column.
    #[serde(rename = "cols")]
    pub columns: Vec<usize>,
    /// The ships of each length.
    pub fleet: Vec<ShipsPlaced>,
    /// Whether the ship cells are a solution.
    pub solved: bool,
    /// The cells of ships that touch or bend, each as its row and column.
    pub touching: Vec<[u8; 2]>,
    /// [Why](Play::fault) the marks are not a solution.
    pub fault: Option<String>,
}

impl PlayReport {
    /// The report for a game as it stands.
    pub fn new(play: &Play<'_>) -> Self {
        let [rows, columns] = play.grid().counts();
        Self {
            grid: play.grid().clone(),
            parts: parts(play.puzzle(), &play.with_obvious_water()),
            rows,
            columns,
            fleet: play.fleet(),
            solved: play.is_solved(),
            touching: play.touching().iter().map(|cell| [cell.y, cell.x]).collect(),
            fault: play.fault(),
        }
    }
}

/// The ships that a player could place at a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OptionsReport {
    /// The ships, longest first.
    pub ships: Vec<ShipOption>,
}

/// A ship that could be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ShipOption {
    /// Its length.
    pub length: usize,
    /// The column of its top or left end.
    pub x: u8,
    /// The row of that end.
    pub y: u8,
    /// The way that it runs from there: `h` for horizontal or `v` for vertical.
    pub direction: char,
}

impl OptionsReport {
    /// The report of [`Play::options`].
    pub fn new(play: &Play<'_>, cell: Cell) -> Self {
        Self::of(play.options(cell))
    }

    /// The report of [`Play::options_covering`].
    pub fn covering(play: &Play<'_>, cell: Cell) -> Self {
        Self::of(play.options_covering(cell))
    }

    fn of(options: Vec<(Placement, usize)>) -> Self {
        let ships = options.into_iter().map(|(placement, length)| {
            let Cell { x, y } = placement.cell();
            let direction = if placement.is_vertical() { 'v' } else { 'h' };
            ShipOption { length, x, y, direction }
        });
        Self { ships: ships.collect() }
    }
}

/// The next step, or the mistakes that stand in its way. A finished grid has neither.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// Whether a player is right so far, without showing where the mistakes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MistakesReport {
    /// The number of cells that are marked wrongly.
    pub mistake_count: usize,
    /// The index in the history of the last grid with no mistake.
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

/// The shape of each cell, as rows. A hint gives the shape, unless it shows only "any part".
fn parts(puzzle: &Puzzle, grid: &Grid) -> Vec<Vec<Option<Part>>> {
    let part = |cell| puzzle.hint(cell).filter(|&part| part != Part::Ship).or(grid.part(cell));
    let parts: Vec<_> = puzzle.size().cells().map(part).collect();
    parts.chunks(puzzle.size().width()).map(Vec::from).collect()
}

fn as_text<S: Serializer>(value: &Option<impl ToString>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

fn as_rows_and_columns<S: Serializer>(cells: &[Cell], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(cells.iter().map(|cell| [cell.y, cell.x]))
}
