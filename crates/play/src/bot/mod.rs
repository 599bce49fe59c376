//! Outside programs as players.

mod family;
mod process;

use std::time::Duration;

use fleetgen_core::random::Rng;
use fleetgen_core::{Cell, Progress, Target};
use serde_json::{Value, json};

use crate::{Foul, Strategy, View};
use process::{Process, Reply};

/// The most characters of a wrong answer that a message repeats.
const MOST_QUOTED: usize = 80;

/// A program that reads a line of JSON for each shot, and writes a line with a cell.
///
/// Dropping it ends the program, and whatever that started.
pub struct Bot {
    process: Process,
    timeout: Duration,
    game: u64,
}

impl Bot {
    /// The time for each answer, unless another is chosen.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// Gives a command, as it is, to the system's shell. Nothing else ever reaches the shell.
    pub fn start(command: &str, timeout: Duration) -> Result<Self, Foul> {
        let process = Process::start(command).map_err(Foul::Unstarted)?;
        Ok(Self { process, timeout, game: 0 })
    }
}

/// The line that asks for the next shot.
fn prompt(game: u64, view: &View) -> Value {
    let mut line = json!({"game": game, "turn": view.shots().len()});
    let Some(last) = view.shots().last().copied().map(usize::from) else {
        line["rules"] = json!(view.rules());
        line["announce"] = json!(view.announce().name());
        return line;
    };
    let Cell { x, y } = view.rules().size().cell(last);
    let answer = view.answer(last);
    line["last"] = json!({"x": x, "y": y, "result": answer.seen.name()});
    match view.target(answer) {
        Target::Name(name) => line["last"]["name"] = json!(name),
        Target::Length(length) => line["last"]["length"] = json!(length),
        _ => {}
    }
    line
}

impl Strategy for Bot {
    fn begin(&mut self, game: u64, _: Rng) {
        self.game = game;
    }

    fn choose(&mut self, view: &View, progress: &Progress) -> Result<usize, Foul> {
        let size = view.rules().size();
        match self.process.ask(prompt(self.game, view).to_string(), self.timeout, progress)? {
            Reply::Line(line) => match line.trim().parse() {
                Ok(cell) if size.contains(cell) => Ok(size.index(cell)),
                _ => {
                    let answer = line.trim().chars().take(MOST_QUOTED).collect();
                    Err(Foul::Nonsense { answer, size, last_words: self.process.end().last_words })
                }
            },
            Reply::Closed => {
                let ending = self.process.end();
                Err(Foul::Exited { status: ending.status, last_words: ending.last_words })
            }
            Reply::Late => {
                let last_words = self.process.end().last_words;
                Err(Foul::Stalled { limit: self.timeout, last_words })
            }
        }
    }
}
