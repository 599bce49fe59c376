//! The games of a contest, as lines of JSON.

use std::io::Write;

use fleetgen_archive::{Error as FileError, Existing, Output, Target};
use fleetgen_core::Progress;
use fleetgen_core::text::inert_json;
use fleetgen_play::Referee;
use serde_json::json;

use super::{Round, Seat};
use crate::format::positions::push_list;
use crate::{Container, Error, Settings, SettingsError};

/// A file that bears its name only when it is complete.
pub(super) struct GameLog(Output);

impl GameLog {
    /// The record that some settings ask for, if any.
    pub fn create(settings: &Settings) -> Result<Option<Self>, Error> {
        let Some(path) = &settings.record else { return Ok(None) };
        if !matches!(Container::for_path(path), Ok(Container::Plain)) || path.as_os_str() == "-" {
            return Err(SettingsError::RecordName(path.clone()).into());
        }
        if let Ok(place) = path.canonicalize() {
            let inputs =
                settings.inputs(&settings.from)?.expanded(&mut Vec::new(), &Progress::new())?;
            if inputs.paths.iter().any(|read| read.canonicalize().is_ok_and(|read| read == place)) {
                return Err(SettingsError::InputAsOutput(path.clone()).into());
            }
        }
        Ok(Some(Self(Output::create(Target::at(path, Existing::forced(settings.force))?)?)))
    }

    /// Adds a line for each game of each player, game by game.
    pub fn add(
        &mut self,
        round: &Round,
        seats: &[Seat],
        referee: &mut Referee,
    ) -> Result<(), Error> {
        let names: Vec<String> =
            seats.iter().map(|seat| inert_json(&json!(seat.name).to_string())).collect();
        let mut games: Vec<_> = round.shots.iter().map(|shots| shots.iter()).collect();
        let mut text = Vec::new();
        for (game, board) in (round.first..).zip(round.boards.iter()) {
            for (name, games) in names.iter().zip(&mut games) {
                let shots = games.next().expect("every seat has played every board");
                referee.restart(board);
                for &cell in shots {
                    referee.fire(cell.into())?;
                }
                text.extend(format!("{{\"game\":{game},\"player\":{name}").bytes());
                push_list("shots", shots, &mut text);
                push_list("seen", &referee.view().seen().collect::<Vec<_>>(), &mut text);
                push_list("sunk", referee.view().sunk(), &mut text);
                push_list("board", referee.board(), &mut text);
                text.extend(b"}\n");
            }
        }
        let written = self.0.write_all(&text);
        Ok(written.map_err(FileError::writing(self.0.name()))?)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.0.finish()?;
        Ok(())
    }
}
