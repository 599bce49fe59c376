//! Outside programs as players.

mod process;
mod process_group;

use std::time::{Duration, Instant};

use fleetgen_core::random::Rng;
use fleetgen_core::{Cell, Progress, Size, Target};
use serde_json::{Value, json};

use crate::{Foul, Strategy, View};
use process::{Process, Reply};

/// The most characters of a wrong answer that a message repeats.
const MOST_QUOTED: usize = 80;

/// The least time to wait for an extra line after the last answer.
const LEAST_FINAL_WAIT: Duration = Duration::from_millis(20);

/// A program that reads a line of JSON for each shot, and writes a line with a cell.
///
/// A foul ends the program, and it is started again if it is given another game. Dropping it ends the program, and whatever that started.
pub struct Bot {
    command: String,
    process: Process,
    timeout: Duration,
    game: u64,
    /// The size of the board, once the bot has been asked for a shot.
    size: Option<Size>,
    /// The longest time that an answer took. The first is left out, since it includes the start.
    slowest_answer: Duration,
}

impl Bot {
    /// The default time limit for each answer.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// Runs a command in the system's shell, unchanged. No game data ever reaches the shell.
    pub fn start(command: &str, timeout: Duration) -> Result<Self, Foul> {
        let process = Process::start(command).map_err(Foul::Unstarted)?;
        Ok(Self {
            command: command.into(),
            process,
            timeout,
            game: 0,
            size: None,
            slowest_answer: Duration::ZERO,
        })
    }

    /// Ends the program, for having written a line that nothing asked for.
    fn extra_line(&mut self, line: &str) -> Foul {
        Foul::ExtraLine { line: excerpt(line), stderr: self.process.end().stderr }
    }
}

fn excerpt(line: &str) -> String {
    line.trim().chars().take(MOST_QUOTED).collect()
}

/// The number of the cell that a line names, if it names one on the board.
fn cell_of(line: &str, size: Size) -> Option<usize> {
    line.trim().parse().ok().filter(|&cell| size.contains(cell)).map(|cell| size.index(cell))
}

/// The line that asks for the next shot.
fn question(game: u64, view: &View) -> Value {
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
        if self.process.has_ended() {
            *self = Self { game: self.game, ..Self::start(&self.command, self.timeout)? };
        }
        let size = view.rules().size();
        let is_first = self.size.replace(size).is_none();
        // A cell that waits before its question is extra. Any other line is refused below, as an
        // answer, so that its message does not depend on when it arrives.
        if !is_first
            && let Some(line) = self.process.peek(Duration::ZERO)
            && cell_of(&line, size).is_some()
        {
            return Err(self.extra_line(&line));
        }
        let asked = Instant::now();
        let reply =
            self.process.ask(question(self.game, view).to_string(), self.timeout, progress)?;
        if !is_first {
            self.slowest_answer = self.slowest_answer.max(asked.elapsed());
        }
        match reply {
            Reply::Line(line) => cell_of(&line, size).ok_or_else(|| Foul::Nonsense {
                answer: excerpt(&line),
                size,
                stderr: self.process.end().stderr,
            }),
            Reply::Closed => {
                let ending = self.process.end();
                Err(Foul::Exited { status: ending.status, stderr: ending.stderr })
            }
            Reply::Late => {
                Err(Foul::Stalled { limit: self.timeout, stderr: self.process.end().stderr })
            }
        }
    }

    /// A bot that is out of step still owes an answer. This waits for one, and then closes the
    /// bot's input and reads its output to the end, in case the answer was slow.
    fn finish(&mut self) -> Result<(), Foul> {
        let Some(size) = self.size.filter(|_| !self.process.has_ended()) else { return Ok(()) };
        let wait = (2 * self.slowest_answer).max(LEAST_FINAL_WAIT).min(self.timeout);
        if let Some(line) = self.process.peek(wait) {
            return Err(self.extra_line(&line));
        }
        // Neither a summary at exit, nor a loop that goes on firing after its input has ended,
        // makes a score wrong. So only a lone cell is taken for the answer that was owed.
        let cells = self.process.close_input().filter(|line| cell_of(line, size).is_some());
        match &cells.take(2).collect::<Vec<_>>()[..] {
            [line] => Err(self.extra_line(line)),
            _ => Ok(()),
        }
    }
}
