//! Games: one at a time, or many at once.

use std::sync::Arc;

use fleetgen::play::{self, Foul};
use fleetgen::{Cell, Rules, Seed, Size, Target};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::Stream;
use crate::arguments::{Arguments, Plain};

fn refused(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A cell as a caller gives it.
#[derive(FromPyObject)]
pub enum GivenCell {
    Number(i64),
    Text(String),
    /// A whole number that is too large for an `i64`.
    Huge(f64),
}

impl GivenCell {
    /// The cell's number, `y * width + x`. It is a foul if the cell is off the board.
    pub fn number(self, size: Size) -> Result<usize, Foul> {
        match self {
            Self::Number(number) => {
                let on_board = usize::try_from(number).ok().filter(|&cell| cell < size.area());
                on_board.ok_or_else(|| Foul::off_board(format!("cell {number}"), size))
            }
            Self::Huge(number) => Err(Foul::off_board(format!("cell {number}"), size)),
            Self::Text(text) => match text.parse::<Cell>() {
                Ok(cell) if size.contains(cell) => Ok(size.index(cell)),
                Ok(cell) => Err(Foul::off_board(cell.to_string(), size)),
                Err(cause) => Err(Foul::Own(cause.into())),
            },
        }
    }
}

/// The fields of the Python class `Answer`.
#[derive(IntoPyObject)]
struct Answer {
    x: u8,
    y: u8,
    result: &'static str,
    name: Option<String>,
    length: Option<usize>,
}

/// A copy of what a player knows at some turn.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct View(pub play::View);

#[pymethods]
impl View {
    fn seen<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_iter(py, self.0.seen())
    }

    fn width(&self) -> usize {
        self.0.rules().size().width()
    }

    fn shots(&self) -> Vec<u16> {
        self.0.shots().to_vec()
    }

    fn sunk(&self) -> Vec<u16> {
        self.0.sunk().iter().copied().map(u16::from).collect()
    }

    fn last(&self) -> Option<Answer> {
        let cell = usize::from(*self.0.shots().last()?);
        let Cell { x, y } = self.0.rules().size().cell(cell);
        let given = self.0.answer(cell);
        let mut answer = Answer { x, y, result: given.seen.name(), name: None, length: None };
        match self.0.target(given) {
            Target::Name(name) => answer.name = Some(name),
            Target::Length(length) => answer.length = Some(length),
            _ => {}
        }
        Some(answer)
    }

    /// The rules as JSON.
    fn rules(&self) -> Plain<Rules> {
        Plain(self.0.rules().clone())
    }

    fn announce(&self) -> &'static str {
        self.0.announce().name()
    }

    /// The lines of the shot log.
    fn log(&self) -> Vec<String> {
        self.0.game().shots().iter().map(ToString::to_string).collect()
    }
}

/// One game on a known board.
#[pyclass(module = "fleetgen._native")]
pub struct Referee(play::Referee);

#[pymethods]
impl Referee {
    #[new]
    fn new(arguments: Arguments, cells: &[u8]) -> PyResult<Self> {
        let Arguments { settings, signature, .. } = arguments;
        let board = settings.board(cells).map_err(|error| signature.raised(error))?;
        Ok(Self(play::Referee::new(&board, settings.announce.unwrap_or_default())))
    }

    fn fire(&mut self, cell: GivenCell) -> PyResult<()> {
        if self.0.is_over() {
            return Err(refused("the game is over"));
        }
        let cell = cell.number(self.0.view().rules().size()).map_err(refused)?;
        self.0.fire(cell).map(drop).map_err(refused)
    }

    fn view(&self) -> View {
        View(self.0.view().clone())
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }
}

/// The state of every game of an arena, in flat arrays.
#[derive(IntoPyObject)]
struct Observed<'py> {
    seen: Bound<'py, PyArray1<u8>>,
    /// The shots so far in each game.
    turns: Bound<'py, PyArray1<u32>>,
    is_over: Bound<'py, PyArray1<bool>>,
    is_cut_off: Bound<'py, PyArray1<bool>>,
}

/// Many games that each take one shot at every step.
#[pyclass(module = "fleetgen._native")]
pub struct Arena(play::Arena);

#[pymethods]
impl Arena {
    #[new]
    fn new(boards: &Stream, seed: u64, games: usize, most_shots: Option<usize>) -> Self {
        Self(play::Arena::new(Arc::clone(&boards.0), Seed(seed), games, most_shots))
    }

    fn __deepcopy__(&self, _memo: Bound<'_, PyAny>) -> Self {
        Self(self.0.clone())
    }

    fn restart(&mut self) {
        self.0.restart();
    }

    fn step(&mut self, cells: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let cells = cells.as_slice()?;
        let games = self.0.games().len();
        if cells.len() != games {
            return Err(refused(format!("there are {} actions for {games} games", cells.len())));
        }
        self.0.step(cells).map_err(refused)
    }

    fn observe<'py>(&self, py: Python<'py>) -> Observed<'py> {
        let games = || self.0.games().iter();
        let mut seen = Vec::with_capacity(games().map(|game| game.board().len()).sum());
        games().for_each(|game| seen.extend(game.view().seen()));
        Observed {
            seen: seen.into_pyarray(py),
            turns: PyArray1::from_iter(py, games().map(|game| game.view().shots().len() as u32)),
            is_over: PyArray1::from_iter(py, games().map(play::Referee::is_over)),
            is_cut_off: PyArray1::from_iter(py, games().map(|game| self.0.is_cut_off(game))),
        }
    }
}
