//! Games: one at a time, or many at once.

use fleetgen::play::{self, Foul};
use fleetgen::{Cell, Rules, Size, Target};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Arguments, Plain};

pub fn refused(cause: impl ToString) -> PyErr {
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
            Self::Text(text) => match (play::read_move(&text, size), text.parse::<Cell>()) {
                (Some(cell), _) => Ok(size.index(cell)),
                (None, Ok(cell)) => Err(Foul::off_board(cell.to_string(), size)),
                (None, Err(_)) => Err(Foul::no_move(&text, size)),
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

    fn prompt(&self) -> String {
        self.0.prompt()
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

/// What a player knows in each of several games, of which there is at least one.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct Views(pub play::Views);

#[pymethods]
impl Views {
    /// The number of games, their height and their width.
    fn shape(&self) -> (usize, usize, usize) {
        let size = self.0.get(0).expect("a batch is never empty").rules().size();
        (self.0.games().len(), size.height(), size.width())
    }

    fn seen<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        seen_of(self.0.iter()).into_pyarray(py)
    }

    fn sunk<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i16>> {
        sunk_of(self.0.iter()).into_pyarray(py)
    }

    fn games<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        PyArray1::from_iter(py, self.0.games())
    }

    fn view(&self, row: usize) -> PyResult<View> {
        self.0.get(row).cloned().map(View).ok_or_else(|| refused("there is no such game"))
    }
}

/// The `seen` grids of some games, one after another.
pub fn seen_of<'a>(views: impl Iterator<Item = &'a play::View>) -> Vec<u8> {
    let mut seen = Vec::new();
    views.for_each(|view| seen.extend(view.seen()));
    seen
}

/// The sinkings of some games, each padded with -1 to the number of ships.
pub fn sunk_of<'a>(views: impl Iterator<Item = &'a play::View>) -> Vec<i16> {
    let mut sunk = Vec::new();
    for view in views {
        let end = sunk.len() + view.rules().ships().len();
        sunk.extend(view.sunk().iter().copied().map(i16::from));
        sunk.resize(end, -1);
    }
    sunk
}
