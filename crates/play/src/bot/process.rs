//! A child process that answers lines, and that can be abandoned at any time.
//!
//! Each of its three pipes has a thread, since a read or a write can block for ever.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use fleetgen_core::{Interrupted, Progress};

use super::process_group::{GRACE, ProcessGroup};

/// A longer line of output is read as several lines.
const MOST_LINE_BYTES: u64 = 4096;

/// How much of the end of the standard error is kept.
const STDERR_BYTES: usize = 2000;

/// How many of its last lines are reported.
const STDERR_LINES: usize = 5;

/// How often a wait checks for an interruption.
const TICK: Duration = Duration::from_millis(50);

pub(super) enum Reply {
    Line(String),
    /// The program's output has ended.
    Closed,
    /// The time limit has passed.
    Late,
}

pub(super) struct Ending {
    pub status: Option<ExitStatus>,
    /// The last lines of the program's standard error.
    pub stderr: String,
}

pub(super) struct Process {
    /// `None` once the program has been ended.
    group: Option<ProcessGroup>,
    /// `None` once the program's input has been closed.
    questions: Option<Sender<String>>,
    /// The program's output. Lines that it wrote at once arrive together.
    output: Receiver<Vec<String>>,
    /// The lines that have arrived and have not been taken as answers.
    unread: VecDeque<String>,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    /// Nothing is sent on this channel. It disconnects when the standard error closes.
    stderr_open: Receiver<()>,
}

impl Process {
    pub fn start(command: &str) -> io::Result<Self> {
        let mut group = ProcessGroup::start(command)?;
        let stdin = group.child.stdin.take().expect("the input is piped");
        let stdout = group.child.stdout.take().expect("the output is piped");
        let stderr = group.child.stderr.take().expect("the standard error is piped");
        let (questions, question_receiver) = mpsc::channel();
        // The bound keeps a program that writes without end from filling the memory.
        let (output_sender, output) = mpsc::sync_channel(1);
        let (stderr_sender, stderr_open) = mpsc::channel();
        let tail = Arc::default();
        let process = Self {
            group: Some(group),
            questions: Some(questions),
            output,
            unread: VecDeque::new(),
            stderr_tail: Arc::clone(&tail),
            stderr_open,
        };
        thread::Builder::new().spawn(move || write_questions(stdin, question_receiver))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &output_sender))?;
        thread::Builder::new().spawn(move || {
            keep_tail(stderr, &tail);
            drop::<Sender<()>>(stderr_sender);
        })?;
        Ok(process)
    }

    /// Whether [`Process::end`] has been called.
    pub fn has_ended(&self) -> bool {
        self.group.is_none()
    }

    /// Takes the next line of output, waiting for it up to some time.
    fn next_line(&mut self, wait: Duration) -> Result<String, RecvTimeoutError> {
        loop {
            match self.unread.pop_front() {
                Some(line) => return Ok(line),
                None => self.unread.extend(self.output.recv_timeout(wait)?),
            }
        }
    }

    /// The next line of output, if it comes within some time. The line stays unread.
    pub fn peek(&mut self, wait: Duration) -> Option<String> {
        let line = self.next_line(wait).ok()?;
        self.unread.push_front(line.clone());
        Some(line)
    }

    /// Writes a line to the program, and takes the next line of its output.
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
            match self.next_line(TICK.min(timeout)) {
                Ok(line) => return Ok(Reply::Line(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Reply::Closed),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= timeout => {
                    return Ok(Reply::Late);
                }
                Err(RecvTimeoutError::Timeout) => progress.check()?,
            }
        }
    }

    /// Closes the program's input, and returns the lines that it writes in the time that it has to
    /// exit.
    pub fn close_input(&mut self) -> impl Iterator<Item = String> {
        self.questions = None;
        let closed = Instant::now();
        std::iter::from_fn(move || self.next_line(GRACE.checked_sub(closed.elapsed())?).ok())
    }

    /// Closes the program's input, waits a moment, and then kills whatever is left of it.
    pub fn end(&mut self) -> Ending {
        self.questions = None;
        // Dropping the receiver tells the reading thread to discard any further output.
        self.output = mpsc::channel().1;
        let status = self.group.take().and_then(ProcessGroup::end);
        // The end of the standard error may still be in the pipe.
        let _ = self.stderr_open.recv_timeout(10 * TICK);
        let mut tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(tail.make_contiguous());
        let lines: Vec<&str> = text.trim().lines().collect();
        Ending { status, stderr: lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n") }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn write_questions(mut stdin: ChildStdin, questions: Receiver<String>) {
    for question in questions {
        // A program that has closed its input may still have answered, or have a reason to give.
        let _ = stdin.write_all(question.as_bytes());
    }
}

/// Sends on the lines of the output, until it ends or nobody receives them.
fn read_lines(stdout: ChildStdout, output: &SyncSender<Vec<String>>) {
    let mut stdout = BufReader::new(stdout);
    let mut lines = Vec::new();
    let mut line = Vec::new();
    while let Ok(1..) = stdout.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line) {
        lines.push(String::from_utf8_lossy(&line).into());
        line.clear();
        if !stdout.buffer().contains(&b'\n') && output.send(std::mem::take(&mut lines)).is_err() {
            break;
        }
    }
    // The pipe stays open, or a program that prints as it exits would be killed by SIGPIPE.
    let _ = io::copy(&mut stdout, &mut io::sink());
}

fn keep_tail(mut stderr: ChildStderr, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(read @ 1..) = stderr.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..read]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}
