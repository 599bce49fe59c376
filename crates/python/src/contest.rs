//! `play`, with Python functions among the players.

use std::path::PathBuf;

use fleetgen::play::{self as playing, Foul, Rng, Strategy};
use fleetgen::{Contest, Entrant, Error, Interrupted, Progress, Scores, parse_player, picture};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;

use crate::arguments::{Arguments, Plain, Signature, warn};
use crate::bridge::interruptible_in_place;
use crate::games::{GivenCell, View};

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
    scores: Plain<Scores>,
    svg: String,
    /// The exception that ended the contest early, if its scores are partial.
    failure: Option<Py<PyBaseException>>,
}

/// The functions are called on this thread, so that they keep its context.
#[pyfunction]
pub fn play(
    py: Python<'_>,
    players: Vec<GivenPlayer>,
    paths: Vec<PathBuf>,
    mut arguments: Arguments,
) -> PyResult<Played> {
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
    let mut contest =
        arguments.reading(paths).run(py, |settings, progress| settings.contest(progress))?;
    let mut guests: Vec<&mut dyn Strategy> = guests.iter_mut().map(|guest| guest as _).collect();
    let notes = Progress::new();
    let signal = play_rounds(py, &mut contest, &mut guests, &notes).err();
    if signal.is_some() {
        contest.stop(Interrupted.into());
    }
    let (scores, failure) = match py.detach(|| contest.finish(&notes)) {
        Ok(scores) => (scores, None),
        Err(Error::Partial { cause, scores }) => {
            (*scores, Some(signal.unwrap_or_else(|| raise(*cause))))
        }
        Err(error) => return Err(signal.unwrap_or_else(|| raise(error))),
    };
    if failure.is_none() {
        warn(py, notes.take_notes())?;
    }
    let failure = failure.map(|failure| failure.into_value(py));
    Ok(Played { svg: picture::scores(&scores), scores: Plain(scores), failure })
}

/// Plays until the contest ends. The error is that of a signal, such as Ctrl-C.
fn play_rounds(
    py: Python<'_>,
    contest: &mut Contest,
    guests: &mut [&mut dyn Strategy],
    notes: &Progress,
) -> PyResult<()> {
    let begin_round = |contest: &mut Contest, progress: &Progress| {
        let has_round = contest.begin_round(progress);
        progress.take_notes().into_iter().for_each(|note| notes.note(note));
        has_round
    };
    while interruptible_in_place(py, |progress| begin_round(contest, progress))? {
        contest.play_guests(guests, notes);
        py.check_signals()?;
    }
    Ok(())
}
