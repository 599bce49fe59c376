//! `play`, with Python functions among the players.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use fleetgen::play::{self as playing, Foul, Rng, Strategy};
use fleetgen::{Contest, Entrant, Error, Interrupted, Progress, Scores, parse_player, picture};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyBaseException, PyException};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Plain, Signature, warn};
use crate::bridge::interruptible_in_place;
use crate::games::{GivenCell, View, Views};

/// A player as the package gives it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GivenPlayer {
    /// The name in the scores. A function always has one.
    name: Option<String>,
    #[pyo3(item("player"))]
    kind: PlayerKind,
}

#[derive(FromPyObject)]
enum PlayerKind {
    BuiltIn(String),
    #[pyo3(from_item_all)]
    Bot {
        bot: String,
    },
    #[pyo3(from_item_all)]
    Function {
        function: Py<PyAny>,
        batch: Option<NonZeroUsize>,
    },
}

/// The cell in each game of a batch.
#[derive(FromPyObject)]
enum GivenCells<'py> {
    Numbers(PyReadonlyArray1<'py, i64>),
    Any(Vec<GivenCell>),
}

/// A Python function of a view and the number of its game, or of the views of a batch.
struct Guest {
    function: Py<PyAny>,
    batch: Option<NonZeroUsize>,
    game: u64,
    /// An exception such as `KeyboardInterrupt`, which ends the run and is never a forfeit.
    exit: Option<PyErr>,
}

impl Guest {
    fn call<T>(&mut self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, Foul> {
        Python::attach(|py| match call(self.function.bind(py)) {
            Ok(value) => Ok(value),
            Err(error) if error.is_instance_of::<PyException>(py) => Err(Foul::Own(error.into())),
            Err(exit) => {
                self.exit = Some(exit);
                Err(Interrupted.into())
            }
        })
    }
}

impl Strategy for Guest {
    fn begin(&mut self, game: u64, _: Rng) {
        self.game = game;
    }

    fn choose(&mut self, view: &playing::View, _: &Progress) -> Result<usize, Foul> {
        let arguments = (View(view.clone()), self.game);
        let cell: GivenCell = self.call(|function| function.call1(arguments)?.extract())?;
        cell.number(view.rules().size())
    }

    fn games_at_once(&self) -> Option<NonZeroUsize> {
        self.batch
    }

    fn choose_many(
        &mut self,
        views: &playing::Views,
        _: &Progress,
    ) -> Result<Vec<Result<usize, Foul>>, Foul> {
        let cells = self.call(|function| {
            Ok(match function.call1((Views(views.clone()),))?.extract()? {
                GivenCells::Numbers(cells) => {
                    cells.as_slice()?.iter().copied().map(GivenCell::Number).collect()
                }
                GivenCells::Any(cells) => cells,
            })
        })?;
        let moves = cells.into_iter().zip(views.iter());
        Ok(moves.map(|(cell, view)| cell.number(view.rules().size())).collect())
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
    /// For each player, the shots of each game.
    shots: Vec<Py<PyArray1<i64>>>,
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
    for GivenPlayer { name, kind } in players {
        let entrant = match kind {
            PlayerKind::BuiltIn(player) => {
                parse_player(&player).map_err(|error| raise(error.into()))?.into()
            }
            PlayerKind::Bot { bot } => Entrant::Bot(bot),
            PlayerKind::Function { function, batch } => {
                guests.push(Guest { function, batch, game: 0, exit: None });
                Entrant::Guest(String::new())
            }
        };
        arguments.settings.player.push(match name {
            Some(name) => Entrant::Named(name, entrant.into()),
            None => entrant,
        });
    }
    let mut contest =
        arguments.reading(paths).run(py, |settings, progress| settings.contest(progress))?;
    let mut strategies: Vec<&mut dyn Strategy> =
        guests.iter_mut().map(|guest| guest as _).collect();
    contest.keep_shots();
    contest.make_room_for(&strategies);
    let notes = Progress::new();
    let signal = play_rounds(py, &mut contest, &mut strategies, &notes).err();
    let signal = guests.into_iter().find_map(|guest| guest.exit).or(signal);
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
    let array =
        |shots: &[u32]| shots.iter().copied().map(i64::from).collect::<Vec<_>>().into_pyarray(py);
    let shots = scores.players.iter().map(|score| array(&score.shots).unbind()).collect();
    Ok(Played { shots, svg: picture::scores(&scores), scores: Plain(scores), failure })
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
