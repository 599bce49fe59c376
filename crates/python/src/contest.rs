//! `play`, with Python functions among the players.

use std::path::PathBuf;

use fleetgen::play::{self as playing, Foul, Rng, Strategy};
use fleetgen::{Entrant, Error, Progress, parse_player, picture};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Signature};
use crate::bridge::interruptible_in_place;
use crate::games::{GivenCell, View};
use crate::reading::Noted;

/// A player as the package gives it.
#[derive(FromPyObject)]
pub enum GivenPlayer {
    #[pyo3(from_item_all)]
    Function { name: String, function: Py<PyAny> },
    #[pyo3(from_item_all)]
    Bot { bot: String },
    #[pyo3(from_item_all)]
    BuiltIn { player: String },
}

/// A Python function of a view and the number of its game.
struct Guest {
    function: Py<PyAny>,
    game: u64,
}

impl Strategy for Guest {
    fn begin(&mut self, game: u64, _: Rng) {
        self.game = game;
    }

    fn choose(&mut self, view: &playing::View, _: &Progress) -> Result<usize, Foul> {
        let call =
            |py: Python<'_>| self.function.call1(py, (View(view.clone()), self.game))?.extract(py);
        let cell: GivenCell =
            Python::attach(call).map_err(|error: PyErr| Foul::Own(error.into()))?;
        cell.number(view.rules().size())
    }
}

/// The exception for an error. One that a player's function raised goes on as it is.
fn raised(py: Python<'_>, error: Error, signature: &Signature) -> PyErr {
    if let Error::Play(stopped) = &error
        && let Foul::Own(cause) = &stopped.foul
        && let Some(exception) = cause.downcast_ref::<PyErr>()
    {
        let note = format!("{}, game {}, turn {}", stopped.player, stopped.game, stopped.turn);
        // Python 3.10 has no notes.
        let _ = exception.value(py).call_method1("add_note", (note,));
        return exception.clone_ref(py);
    }
    signature.raised(error)
}

#[derive(IntoPyObject)]
pub struct Played {
    /// The scores as JSON.
    scores: String,
    svg: String,
}

/// The functions are called on this thread, so that they keep its context.
#[pyfunction]
pub fn play(
    py: Python<'_>,
    players: Vec<GivenPlayer>,
    paths: Vec<PathBuf>,
    mut arguments: Arguments,
) -> PyResult<Noted<Played>> {
    let signature = arguments.signature.clone();
    let raise = |error: Error| raised(py, error, &signature);
    let mut guests = Vec::new();
    for player in players {
        arguments.settings.player.push(match player {
            GivenPlayer::BuiltIn { player } => {
                parse_player(&player).map_err(|error| raise(error.into()))?.into()
            }
            GivenPlayer::Bot { bot } => Entrant::Bot(bot),
            GivenPlayer::Function { name, function } => {
                guests.push(Guest { function, game: 0 });
                Entrant::Guest(name)
            }
        });
    }
    arguments.settings.from = paths;
    let mut contest = arguments.run(py, |settings, progress| settings.contest(progress))?;
    let mut guests: Vec<&mut dyn Strategy> = guests.iter_mut().map(|guest| guest as _).collect();
    loop {
        let begun = interruptible_in_place(py, |progress| contest.begin_round(progress))?;
        let Some(round) = begun.map_err(raise)? else { break };
        contest.end_round(round, &mut guests, &Progress::new()).map_err(raise)?;
        py.check_signals()?;
    }
    let scores = py.detach(|| contest.finish()).map_err(raise)?;
    let json = serde_json::to_string(&scores).expect("scores are plain data");
    Ok(Noted { value: Played { scores: json, svg: picture::scores(&scores) }, notes: scores.notes })
}
