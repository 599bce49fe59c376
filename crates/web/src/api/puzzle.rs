//! Puzzles. The server keeps no games: each request carries its puzzle and its grid.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Json;
use axum::extract::State;
use fleetgen::puzzle::report::{
    AdviceReport, MistakesReport, OptionsReport, PlayReport, SolutionReport, StartReport,
};
use fleetgen::puzzle::{
    Difficulty, Error, Generator, Grid, Play, Puzzle, read_puzzles, usual_fleet,
};
use fleetgen::{Cell, Direction, Placement, Progress, Size};
use serde::Deserialize;
use serde_json::Value;

use super::fields::PuzzleField;
use crate::problem::{Body, Problem};
use crate::work::PUZZLES;

type Reply<Report> = Result<Json<Report>, Problem>;

/// The generators of the latest few sizes, whose tables take longer than a puzzle does.
#[derive(Default)]
pub(super) struct Generators(Mutex<Vec<Kept>>);

#[derive(Clone)]
struct Kept {
    size: Size,
    generator: Arc<Generator>,
}

impl Generators {
    const MOST_KEPT: usize = 8;

    fn latest_first(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, size: Size, progress: &Progress) -> Result<Arc<Generator>, Error> {
        // The lock is not held while a generator is made, so that other sizes need not wait.
        let found = self.latest_first().iter().find(|kept| kept.size == size).cloned();
        let generator = match found {
            Some(kept) => kept.generator,
            None => Arc::new(Generator::new(size, &usual_fleet(size)?, progress)?),
        };
        let mut all = self.latest_first();
        all.retain(|kept| kept.size != size);
        all.insert(0, Kept { size, generator: Arc::clone(&generator) });
        all.truncate(Self::MOST_KEPT);
        Ok(generator)
    }

    /// Prepares the default size before anyone asks.
    pub fn warm(&self) {
        self.get(default_size(), &Progress::new()).ok();
    }
}

fn default_size() -> Size {
    Size::new(10, 10).expect("10x10 is a size")
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewFields {
    size: PuzzleField,
    difficulty: PuzzleField,
    seed: PuzzleField,
}

pub(super) async fn new(
    State(generators): State<Arc<Generators>>,
    Body(fields): Body<NewFields>,
) -> Reply<StartReport> {
    let size = fields.size.parse("size")?.unwrap_or_else(default_size);
    let seed = fields.seed.seed()?;
    let difficulty = fields.difficulty.parse("difficulty")?.unwrap_or(Difficulty::Medium);
    let work = move |progress: &Progress| {
        let generator = generators.get(size, progress).map_err(Problem::about("size"))?;
        let (puzzle, _) = generator.puzzle(difficulty.into(), seed, 0, progress.into())?;
        let mut report = StartReport::new(puzzle, difficulty);
        report.seed = Some(seed);
        Ok(Json(report))
    };
    PUZZLES.run(work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadFields {
    text: String,
}

pub(super) async fn read(Body(fields): Body<ReadFields>) -> Reply<StartReport> {
    let work = move |progress: &Progress| {
        let puzzles = read_puzzles(&fields.text).map_err(Problem::about("text"))?;
        let [puzzle] = <[Puzzle; 1]>::try_from(puzzles).map_err(|puzzles| {
            Problem::about("text")(match puzzles.len() {
                0 => "the text has no puzzle; give its address, or its rows and counts".into(),
                count => format!("the text has {count} puzzles; give only one of them"),
            })
        })?;
        let unplayable =
            |error| Problem::about("text")(format!("this puzzle cannot be played, since {error}"));
        let difficulty = puzzle.grade(progress.into()).map_err(unplayable)?;
        Ok(Json(StartReport::new(puzzle, difficulty)))
    };
    PUZZLES.run(work).await
}

/// A cell as `[row, column]`, the order that puzzle files use.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "(u8, u8)")]
struct RowAndColumn(Cell);

impl From<(u8, u8)> for RowAndColumn {
    fn from((y, x): (u8, u8)) -> Self {
        Self(Cell { x, y })
    }
}

#[derive(Clone, Copy, Deserialize)]
enum DirectionField {
    #[serde(rename = "h")]
    Horizontal,
    #[serde(rename = "v")]
    Vertical,
    /// Any other word. It is refused later, where the refusal can name the field.
    #[serde(other)]
    Unknown,
}

impl DirectionField {
    fn direction(self) -> Result<Direction, Problem> {
        match self {
            Self::Horizontal => Ok(Direction::Horizontal),
            Self::Vertical => Ok(Direction::Vertical),
            Self::Unknown => Err(Problem::about("move")("a direction is \"h\" or \"v\"")),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Move {
    Place { x: u8, y: u8, length: usize, direction: DirectionField },
    Remove(RowAndColumn),
    Row(u8),
    Column(u8),
}

impl Move {
    /// `kept` has the water that outlasts a removed ship.
    fn make(self, play: &mut Play<'_>, kept: Option<&Grid>) -> Result<(), Problem> {
        match self {
            Self::Place { x, y, length, direction } => {
                let direction = direction.direction()?;
                let first_cell = on_board(play.puzzle(), Cell { x, y })?;
                play.place(Placement::new(first_cell, direction), length.min(Size::MAX_SIDE));
            }
            Self::Remove(RowAndColumn(cell)) => {
                let cell = on_board(play.puzzle(), cell)?;
                match kept {
                    Some(kept) => play.remove_keeping(cell, kept),
                    None => play.remove(cell),
                }
            }
            Self::Row(row) => play.flood(Direction::Horizontal, row),
            Self::Column(column) => play.flood(Direction::Vertical, column),
        }
        Ok(())
    }
}

fn on_board(puzzle: &Puzzle, cell: Cell) -> Result<Cell, Problem> {
    if !puzzle.size().contains(cell) {
        return Err(Problem::bad("that cell is off the board"));
    }
    Ok(cell)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameFields {
    puzzle: Value,
    grid: Option<Vec<String>>,
    #[serde(rename = "move")]
    action: Option<Move>,
    keep: Option<Vec<String>>,
    cell: Option<RowAndColumn>,
    #[serde(default)]
    covering: bool,
    #[serde(default)]
    history: Vec<Vec<String>>,
}

impl GameFields {
    /// Runs some work on the puzzle and its grid.
    async fn run<Report, Work>(self, work: Work) -> Reply<Report>
    where
        Report: Send + 'static,
        Work: FnOnce(&Self, &Puzzle, &Grid, &Progress) -> Result<Report, Problem> + Send + 'static,
    {
        let puzzle = Puzzle::from_json(&self.puzzle).map_err(Problem::about("puzzle"))?;
        let grid = match &self.grid {
            Some(rows) => Grid::from_rows(puzzle.size(), rows).map_err(Problem::about("grid"))?,
            None => puzzle.start(),
        };
        PUZZLES.run(move |progress| work(&self, &puzzle, &grid, progress).map(Json)).await
    }
}

pub(super) async fn play(Body(fields): Body<GameFields>) -> Reply<PlayReport> {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, _: &Progress| {
        let mut play = Play::new(puzzle, grid);
        let kept = fields.keep.as_ref().map(|rows| Grid::from_rows(puzzle.size(), rows));
        let kept = kept.transpose().map_err(Problem::about("keep"))?;
        if let Some(action) = fields.action {
            action.make(&mut play, kept.as_ref())?;
        }
        Ok(PlayReport::new(&play))
    };
    fields.run(work).await
}

pub(super) async fn options(Body(fields): Body<GameFields>) -> Reply<OptionsReport> {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, _: &Progress| {
        let Some(RowAndColumn(cell)) = fields.cell else {
            return Err(Problem::about("cell")("give a cell as [row, column]"));
        };
        let report = if fields.covering { OptionsReport::covering } else { OptionsReport::new };
        Ok(report(&Play::new(puzzle, grid), on_board(puzzle, cell)?))
    };
    fields.run(work).await
}

pub(super) async fn hint(Body(fields): Body<GameFields>) -> Reply<AdviceReport> {
    let work = |_: &GameFields, puzzle: &Puzzle, grid: &Grid, progress: &Progress| {
        Ok(puzzle.advise(grid, progress.into())?.into())
    };
    fields.run(work).await
}

pub(super) async fn check(Body(fields): Body<GameFields>) -> Reply<MistakesReport> {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, progress: &Progress| {
        let solution = puzzle.solution(progress.into())?;
        let history = fields.history.iter().map(|rows| Grid::from_rows(puzzle.size(), rows));
        let history = history.collect::<Result<Vec<_>, _>>().map_err(Problem::about("history"))?;
        Ok(MistakesReport::new(&solution, grid, &history))
    };
    fields.run(work).await
}

pub(super) async fn solution(Body(fields): Body<GameFields>) -> Reply<SolutionReport> {
    let work = |_: &GameFields, puzzle: &Puzzle, _: &Grid, progress: &Progress| {
        Ok(SolutionReport::new(puzzle, progress.into())?)
    };
    fields.run(work).await
}
