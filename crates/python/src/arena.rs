//! The games of the environments for Gymnasium.

use fleetgen::play;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arguments::Arguments;
use crate::games::{refused, seen_of, sunk_of};

/// The state of every game of an arena, in flat arrays.
#[derive(IntoPyObject)]
struct Observed<'py> {
    seen: Bound<'py, PyArray1<u8>>,
    sunk: Bound<'py, PyArray1<i16>>,
    /// The shots so far in each game.
    turns: Bound<'py, PyArray1<u32>>,
    is_over: Bound<'py, PyArray1<bool>>,
}

/// Many games that each take one shot at every step.
#[pyclass(module = "fleetgen._native")]
pub struct Arena {
    games: play::Arena,
    arguments: Arguments,
}

#[pymethods]
impl Arena {
    /// Games that have no boards until they are restarted.
    #[new]
    fn new(arguments: Arguments, games: usize) -> PyResult<Self> {
        let Arguments { settings, signature, .. } = &arguments;
        let rules = settings.rules().map_err(|error| signature.raised(error))?;
        let idle = play::Referee::idle(&rules, settings.announce.unwrap_or_default());
        let idle = idle.with_most_shots(settings.max_shots.map(|shots| shots.get() as usize));
        Ok(Self { games: play::Arena::new(vec![idle; games]), arguments })
    }

    /// Begins some games again, each on the next board of `cells`. If any board is not legal,
    /// nothing changes.
    fn restart(&mut self, games: Vec<usize>, cells: &[u8]) -> PyResult<()> {
        let rules = self.games.games()[0].view().rules();
        let boards = fleetgen::boards_of_cells(rules, cells);
        let boards = boards.map_err(|error| self.arguments.signature.raised(error))?;
        games
            .into_iter()
            .zip(boards.iter())
            .for_each(|(game, board)| self.games.restart(game, board));
        Ok(())
    }

    fn step(&mut self, cells: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let cells = cells.as_slice()?;
        let games = self.games.games().len();
        if cells.len() != games {
            return Err(refused(format!("there are {} actions for {games} games", cells.len())));
        }
        self.games.step(cells).map_err(refused)
    }

    fn observe<'py>(&self, py: Python<'py>) -> Observed<'py> {
        let games = || self.games.games().iter();
        let views = || games().map(play::Referee::view);
        Observed {
            seen: seen_of(views()).into_pyarray(py),
            sunk: sunk_of(views()).into_pyarray(py),
            turns: PyArray1::from_iter(py, views().map(|view| view.shots().len() as u32)),
            is_over: PyArray1::from_iter(py, games().map(play::Referee::is_over)),
        }
    }

    /// The cells of all the boards, and the shots of each game.
    fn state(&self) -> (Vec<u8>, Vec<Vec<u16>>) {
        let games = || self.games.games().iter();
        let cells = games().flat_map(play::Referee::board).copied().collect();
        (cells, games().map(|game| game.view().shots().to_vec()).collect())
    }

    /// Fires the shots that `state` gave, in games that have been restarted on its boards.
    fn replay(&mut self, shots: Vec<Vec<u16>>) -> PyResult<()> {
        let mut games = self.games.games().to_vec();
        for (game, shots) in games.iter_mut().zip(shots) {
            shots
                .into_iter()
                .try_for_each(|cell| game.fire(cell.into()).map(drop))
                .map_err(refused)?;
        }
        self.games = play::Arena::new(games);
        Ok(())
    }
}
