//! A child process that answers lines, and that can be given up on at any time.
//!
//! Its pipes are served by threads, since a read or a write can block for ever.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use fleetgen_core::{Interrupted, Progress};

use super::family::Family;

/// The longest answer that is read.
const MOST_LINE_BYTES: u64 = 4096;

/// The end of the standard error that is kept.
const LAST_BYTES: usize = 2000;

/// The lines of it that are reported.
const LAST_LINES: usize = 5;

/// How often a wait looks for an interruption.
const TICK: Duration = Duration::from_millis(50);

pub(super) enum Reply {
    Line(String),
    /// The program's output has ended.
    Closed,
    Late,
}

pub(super) struct Ending {
    /// How it ended, if that is known.
    pub status: Option<ExitStatus>,
    /// The end of its standard error.
    pub last_words: String,
}

pub(super) struct Process {
    /// It is taken when the program is ended.
    family: Option<Family>,
    questions: Option<Sender<String>>,
    answers: Receiver<String>,
    last_words: Arc<Mutex<VecDeque<u8>>>,
    /// It is disconnected when the standard error closes.
    is_speaking: Receiver<()>,
}

impl Process {
    pub fn start(command: &str) -> io::Result<Self> {
        let mut family = Family::start(command)?;
        let child = &mut family.child;
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let errors = child.stderr.take().expect("it is piped");
        let (questions, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let (speaking, is_speaking) = mpsc::channel();
        let last_words = Arc::default();
        let tail = Arc::clone(&last_words);
        let process = Self {
            family: Some(family),
            questions: Some(questions),
            answers,
            last_words,
            is_speaking,
        };
        thread::Builder::new().spawn(move || exchange(input, output, &asked, &answered))?;
        thread::Builder::new().spawn(move || {
            keep_tail(errors, &tail);
            drop::<Sender<()>>(speaking);
        })?;
        Ok(process)
    }

    pub fn ask(
        &mut self,
        line: String,
        timeout: Duration,
        progress: &Progress,
    ) -> Result<Reply, Interrupted> {
        let asked = Instant::now();
        if self.questions.as_ref().is_none_or(|questions| questions.send(line + "\n").is_err()) {
            return Ok(Reply::Closed);
        }
        loop {
            match self.answers.recv_timeout(TICK.min(timeout)) {
                Ok(line) => return Ok(Reply::Line(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Reply::Closed),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= timeout => {
                    return Ok(Reply::Late);
                }
                Err(RecvTimeoutError::Timeout) => progress.check()?,
            }
        }
    }

    /// Closes the program's input, waits a moment, and then kills whatever is left of it.
    pub fn end(&mut self) -> Ending {
        self.questions = None;
        let status = self.family.take().and_then(Family::end);
        // Its last words may still be in the pipe.
        let _ = self.is_speaking.recv_timeout(10 * TICK);
        let mut tail = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(tail.make_contiguous());
        let lines: Vec<&str> = text.trim().lines().collect();
        Ending { status, last_words: lines[lines.len().saturating_sub(LAST_LINES)..].join("\n") }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Writes each question and reads its answer, until either side stops.
fn exchange(
    mut input: ChildStdin,
    output: ChildStdout,
    questions: &Receiver<String>,
    answers: &Sender<String>,
) {
    let mut output = BufReader::new(output);
    for question in questions {
        // A program that has closed its input may still have answered, or have a reason to give.
        let _ = input.write_all(question.as_bytes());
        let mut line = Vec::new();
        let read = output.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || answers.send(String::from_utf8_lossy(&line).into()).is_err()
        {
            return;
        }
    }
    // A program may say goodbye, and must not be killed for it.
    drop(input);
    let _ = io::copy(&mut output, &mut io::sink());
}

fn keep_tail(mut errors: ChildStderr, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(read @ 1..) = errors.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..read]);
        let excess = tail.len().saturating_sub(LAST_BYTES);
        tail.drain(..excess);
    }
}
