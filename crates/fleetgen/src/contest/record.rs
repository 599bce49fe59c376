//! The games of a contest, as lines of JSON.

use std::io::Write;
use std::path::Path;

use fleetgen_archive::{Destination, Error as FileError, Existing, Output, is_standard};
use fleetgen_core::text::inert_json;
use fleetgen_core::{Announce, Rules, Spacing};
use fleetgen_dataset::{Container, push_list};
use serde_json::json;

use super::seat::{Engine, GameEnd, Round, Seat, Terms};
use crate::error::{Error, SettingsError};

/// The file of `--record`. It gets its name when the contest ends, whether well or badly.
pub(super) struct GameLog {
    output: Output,
    /// The JSON of the keys that end every line.
    terms_keys: String,
}

fn quoted(text: &str) -> String {
    inert_json(&json!(text).to_string())
}

/// The keys that a replay needs, unless the boards and the answers would show a mistake about them.
fn terms_keys(terms: &Terms) -> String {
    let mut keys = String::new();
    let rules = &terms.rules;
    let is_usual = rules.spacing() == Spacing::Touch && rules.fleet() == Rules::classic().fleet();
    if !is_usual || terms.announce == Announce::All {
        let rules = inert_json(&json!(rules).to_string());
        keys += &format!(",\"rules\":{rules},\"announce\":\"{}\"", terms.announce.name());
    }
    if let Some(prior) = &terms.prior {
        keys += &format!(",\"prior\":{}", json!(prior));
    }
    keys
}

impl GameLog {
    pub fn create(path: &Path, force: bool, terms: &Terms) -> Result<Self, Error> {
        if !matches!(Container::for_path(path), Ok(Container::Plain)) || is_standard(path) {
            return Err(SettingsError::RecordName(path.into()).into());
        }
        let output = Output::create(Destination::File(path.into(), Existing::forced(force)))?;
        Ok(Self { output, terms_keys: terms_keys(terms) })
    }

    /// Adds a line for each game of each player, game by game. A failed game has the key `error`,
    /// and a forfeited one also has `forfeit`.
    ///
    /// `shared` is the number of games that every player finished. The built-in players can play
    /// again at no cost, so their games after the one that ended the contest are left out.
    pub fn add(
        &mut self,
        round: &Round,
        seats: &[Seat],
        shared: usize,
        terms: &Terms,
    ) -> Result<(), Error> {
        let mut referee = terms.referee();
        let names: Vec<String> = seats.iter().map(|seat| quoted(&seat.name)).collect();
        let mut games: Vec<_> =
            seats.iter().map(|seat| seat.played.shots.iter().zip(&seat.played.endings)).collect();
        let mut text = Vec::new();
        for (offset, board) in round.boards.iter().enumerate() {
            for ((seat, name), games) in seats.iter().zip(&names).zip(&mut games) {
                let Some((shots, end)) = games.next() else { continue };
                let is_spare = offset > shared && matches!(seat.engine, Engine::Player(_));
                let error_keys = match end {
                    GameEnd::Failed(message) => format!(",\"error\":{}", quoted(message)),
                    GameEnd::Abandoned => continue,
                    _ if is_spare => continue,
                    GameEnd::Won => String::new(),
                    GameEnd::Forfeited(message) => {
                        format!(",\"forfeit\":true,\"error\":{}", quoted(message))
                    }
                };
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
                text.extend(error_keys.bytes().chain(self.terms_keys.bytes()));
                text.extend(b"}\n");
            }
        }
        let written = self.output.write_all(&text);
        Ok(written.map_err(FileError::writing(self.output.name()))?)
    }

    /// Completes the file. A contest that played no game leaves none.
    pub fn finish(self) -> Result<(), Error> {
        if self.output.bytes() > 0 {
            self.output.finish()?;
        }
        Ok(())
    }
}
