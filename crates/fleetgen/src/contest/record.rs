//! The games of a contest, as lines of JSON.

use std::io::Write;
use std::path::Path;

use fleetgen_archive::{Destination, Error as FileError, Existing, Output, is_standard};
use fleetgen_core::text::inert_json;
use fleetgen_dataset::{Container, push_list};
use fleetgen_play::Referee;
use serde_json::json;

use super::seat::{Engine, Round, Seat};
use crate::error::{Error, SettingsError};

/// The file of `--record`. It gets its name when the contest ends, whether well or badly.
pub(super) struct GameLog(Output);

fn quoted(text: &str) -> String {
    inert_json(&json!(text).to_string())
}

impl GameLog {
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        if !matches!(Container::for_path(path), Ok(Container::Plain)) || is_standard(path) {
            return Err(SettingsError::RecordName(path.into()).into());
        }
        Ok(Self(Output::create(Destination::File(path.into(), Existing::forced(force)))?))
    }

    /// Adds a line for each game of each player, game by game. A failed game has the key `error`.
    ///
    /// `shared` is the number of games that every player finished. The built-in players can play
    /// again at no cost, so their games after the one that ended the contest are left out.
    pub fn add(
        &mut self,
        round: &Round,
        seats: &[Seat],
        shared: usize,
        referee: &mut Referee,
    ) -> Result<(), Error> {
        let names: Vec<String> = seats.iter().map(|seat| quoted(&seat.name)).collect();
        let mut finished: Vec<_> = seats.iter().map(|seat| seat.played.finished.iter()).collect();
        let mut text = Vec::new();
        for (offset, board) in round.boards.iter().enumerate() {
            for ((seat, name), finished) in seats.iter().zip(&names).zip(&mut finished) {
                let failed = seat.played.failed.as_ref().filter(|_| offset == seat.played.games());
                let is_kept = offset <= shared || !matches!(seat.engine, Engine::Player(_));
                let shots = finished.next().filter(|_| is_kept).or(failed.map(|it| &it.shots[..]));
                let Some(shots) = shots else { continue };
                referee.restart(board);
                for &cell in shots {
                    referee.fire(cell.into())?;
                }
                let game = round.first + offset as u64;
                text.extend(format!("{{\"game\":{game},\"player\":{name}").bytes());
                push_list("shots", shots, &mut text);
                push_list("seen", &referee.view().seen().collect::<Vec<_>>(), &mut text);
                push_list("sunk", referee.view().sunk(), &mut text);
                push_list("board", referee.board(), &mut text);
                if let Some(failed) = failed {
                    text.extend(
                        format!(",\"error\":{}", quoted(&failed.error.to_string())).bytes(),
                    );
                }
                text.extend(b"}\n");
            }
        }
        let written = self.0.write_all(&text);
        Ok(written.map_err(FileError::writing(self.0.name()))?)
    }

    /// Completes the file. A contest that played no game leaves none.
    pub fn finish(self) -> Result<(), Error> {
        if self.0.bytes() > 0 {
            self.0.finish()?;
        }
        Ok(())
    }
}
