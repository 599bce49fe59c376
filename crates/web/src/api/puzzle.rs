//! Puzzles. The server keeps no games: each request carries its puzzle and its grid.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use axum::extract::State;
use fleetgen_core::{Cell, Direction, Position, Progress, Size};
use fleetgen_puzzle::{
    Advice, Difficulty, Generator, Grid, Play, Puzzle, read_puzzles, usual_fleet,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Reply, Text, cell_json, ship_json};
use crate::problem::{Body, Problem};
use crate::work::PUZZLES;

/// The generators of the latest few sizes, whose tables take longer than a puzzle does.
#[derive(Default)]
pub(super) struct Generators(Mutex<Vec<(Size, Arc<Generator>)>>);

impl Generators {
    const KEPT: usize = 8;

    fn get(
        &self,
        size: Size,
        progress: &Progress,
    ) -> Result<Arc<Generator>, fleetgen_puzzle::Error> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept().iter().find(|known| known.0 == size).map(|known| Arc::clone(&known.1));
        let generator = found.map_or_else(
            || Generator::new(size, &usual_fleet(size)?, progress).map(Arc::new),
            Ok,
        )?;
        let mut kept = kept();
        kept.retain(|known| known.0 != size);
        kept.insert(0, (size, Arc::clone(&generator)));
        kept.truncate(Self::KEPT);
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

fn opening(puzzle: &Puzzle, difficulty: Difficulty) -> Value {
    let grid = puzzle.start().rows();
    json!({"puzzle": puzzle.to_json(), "url": puzzle.to_url(), "difficulty": difficulty, "grid": grid})
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewFields {
    size: Text,
    difficulty: Text,
    seed: Text,
}

pub(super) async fn new(
    State(generators): State<Arc<Generators>>,
    Body(fields): Body<NewFields>,
) -> Reply {
    let (size, seed) =
        (fields.size.parse("size")?.unwrap_or_else(default_size), fields.seed.seed()?);
    let difficulty = fields.difficulty.parse("difficulty")?.unwrap_or(Difficulty::Medium);
    let work = move |progress: &Progress| {
        let generator = generators.get(size, progress).map_err(Problem::about("size"))?;
        let (puzzle, _) = generator.puzzle(difficulty.into(), seed, 0, progress.into())?;
        let mut reply = opening(&puzzle, difficulty);
        reply["seed"] = seed.to_string().into();
        Ok(Json(reply))
    };
    PUZZLES.run(work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadFields {
    text: String,
}

pub(super) async fn read(Body(fields): Body<ReadFields>) -> Reply {
    let work = move |progress: &Progress| {
        if !fields.text.trim().contains(['/', '{', '\n']) {
            let advice = "paste a whole address, such as https://puzz.link/p?battleship/6/6/...";
            return Err(Problem::about("text")(advice));
        }
        let puzzles = read_puzzles(&fields.text).map_err(Problem::about("text"))?;
        let [puzzle] = &puzzles[..] else {
            return Err(Problem::about("text")("give exactly one puzzle"));
        };
        let unplayable =
            |error| Problem::about("text")(format!("this puzzle cannot be played, since {error}"));
        Ok(Json(opening(puzzle, puzzle.grade(progress.into()).map_err(unplayable)?)))
    };
    PUZZLES.run(work).await
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Move {
    Place { x: u8, y: u8, length: usize, direction: String },
    Remove(u8, u8),
    Row(u8),
    Column(u8),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameFields {
    puzzle: Value,
    grid: Option<Vec<String>>,
    #[serde(rename = "move")]
    action: Option<Move>,
    cell: Option<(u8, u8)>,
    #[serde(default)]
    history: Vec<Vec<String>>,
}

impl GameFields {
    /// Runs some work on the puzzle and its grid.
    async fn run(
        self,
        work: impl FnOnce(&Self, &Puzzle, &Grid, &Progress) -> Result<Value, Problem> + Send + 'static,
    ) -> Reply {
        let puzzle = Puzzle::from_json(&self.puzzle).map_err(Problem::about("puzzle"))?;
        let grid = self
            .grid
            .as_ref()
            .map_or_else(|| Ok(puzzle.start()), |rows| Grid::from_rows(puzzle.size(), rows));
        let grid = grid.map_err(Problem::about("grid"))?;
        PUZZLES.run(move |progress| work(&self, &puzzle, &grid, progress).map(Json)).await
    }
}

/// The shape of each cell, as rows. Revealed cells keep theirs, unless it says less.
fn parts(puzzle: &Puzzle, grid: &Grid) -> Value {
    let part = |cell| {
        puzzle.hint(cell).filter(|&part| part != fleetgen_puzzle::Part::Ship).or(grid.part(cell))
    };
    json!(
        puzzle
            .size()
            .cells()
            .map(part)
            .collect::<Vec<_>>()
            .chunks(puzzle.size().width())
            .collect::<Vec<_>>()
    )
}

fn on_board(puzzle: &Puzzle, row: u8, column: u8) -> Result<Cell, Problem> {
    Some(Cell { x: column, y: row })
        .filter(|&cell| puzzle.size().contains(cell))
        .ok_or_else(|| Problem::bad("that cell is off the board"))
}

pub(super) async fn play(Body(fields): Body<GameFields>) -> Reply {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, _: &Progress| {
        let mut play = Play::new(puzzle, grid);
        match fields.action {
            Some(Move::Place { x, y, length, ref direction }) => {
                let direction = match direction.as_str() {
                    "h" => Direction::Horizontal,
                    "v" => Direction::Vertical,
                    _ => return Err(Problem::about("move")("a direction is \"h\" or \"v\"")),
                };
                play.place(
                    Position::new(on_board(puzzle, y, x)?, direction),
                    length.min(Size::MAX_SIDE),
                );
            }
            Some(Move::Remove(row, column)) => play.remove(on_board(puzzle, row, column)?),
            Some(Move::Row(row)) => play.flood(Direction::Horizontal, row),
            Some(Move::Column(column)) => play.flood(Direction::Vertical, column),
            None => {}
        }
        let ([rows, cols], solved) = (play.grid().counts(), play.is_solved());
        let (grid, parts) = (play.grid().rows(), parts(puzzle, &play.evident()));
        Ok(
            json!({"grid": grid, "parts": parts, "rows": rows, "cols": cols, "fleet": play.fleet(), "solved": solved}),
        )
    };
    fields.run(work).await
}

pub(super) async fn options(Body(fields): Body<GameFields>) -> Reply {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, _: &Progress| {
        let (row, column) =
            fields.cell.ok_or_else(|| Problem::about("cell")("give a cell as [row, column]"))?;
        let ships = Play::new(puzzle, grid).options(on_board(puzzle, row, column)?);
        Ok(
            json!({"ships": ships.into_iter().map(|(position, length)| ship_json(position, length)).collect::<Value>()}),
        )
    };
    fields.run(work).await
}

pub(super) async fn hint(Body(fields): Body<GameFields>) -> Reply {
    let work = |_: &GameFields, puzzle: &Puzzle, grid: &Grid, progress: &Progress| {
        let (step, mistakes) = match puzzle.advise(grid, progress.into())? {
            Advice::Step(step) => (Some(step.to_json()), Vec::new()),
            Advice::Mistakes(cells) => (None, cells),
            Advice::Done => (None, Vec::new()),
        };
        Ok(
            json!({"step": step, "mistakes": mistakes.into_iter().map(cell_json).collect::<Value>()}),
        )
    };
    fields.run(work).await
}

pub(super) async fn check(Body(fields): Body<GameFields>) -> Reply {
    let work = |fields: &GameFields, puzzle: &Puzzle, grid: &Grid, progress: &Progress| {
        let solution = puzzle.solution(progress.into())?;
        let history = fields.history.iter().map(|rows| Grid::from_rows(puzzle.size(), rows));
        let history = history.collect::<Result<Vec<_>, _>>().map_err(Problem::about("history"))?;
        let last_correct = history.iter().rposition(|grid| grid.mistakes(&solution).is_empty());
        Ok(json!({"mistake_count": grid.mistakes(&solution).len(), "last_correct": last_correct}))
    };
    fields.run(work).await
}

pub(super) async fn solution(Body(fields): Body<GameFields>) -> Reply {
    let work = |_: &GameFields, puzzle: &Puzzle, _: &Grid, progress: &Progress| {
        let solution = puzzle.solution(progress.into())?;
        Ok(json!({"grid": solution.rows(), "parts": parts(puzzle, &solution)}))
    };
    fields.run(work).await
}
