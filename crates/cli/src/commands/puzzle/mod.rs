//! `fleetgen puzzle`, and what its commands share.

mod check;
mod explain;
mod generate;
mod output;
mod print;
mod solve;

use std::path::PathBuf;
use std::time::Duration;

use fleetgen::Fault;
use fleetgen::puzzle::{Error, Limit, Puzzle, ReadError, Source, map_puzzles};
use fleetgen_core::Progress;
use fleetgen_core::text::inert;
use fleetgen_queue::Workers;

use crate::failure::Failure;
use crate::patterns;
use crate::terminal::json_line;
use crate::watch::watch;

/// Solitaire Battleships: generate, solve, explain, check and print puzzles
#[derive(clap::Subcommand)]
#[command(after_help = "\
Example:
  fleetgen puzzle generate -n 12 --difficulty hard --json > puzzles.jsonl
  fleetgen puzzle print puzzles.jsonl -o booklet.pdf")]
pub enum Command {
    Generate(generate::Args),
    Solve(solve::Args),
    Explain(explain::Args),
    Check(check::Args),
    Print(print::Args),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Print(args) => print::run(args),
    }
}

/// A puzzle error that is due to the flags.
fn refusal(error: Error) -> Failure {
    match error {
        Error::Boards(error) => error.into(),
        Error::Threads(_) => Failure::new(Fault::Io, error),
        other => Failure::usage(other),
    }
}

/// A failure that the puzzle library can make from its own errors.
struct Stopped(Failure);

impl From<Error> for Stopped {
    fn from(error: Error) -> Self {
        Self(refusal(error))
    }
}

impl From<ReadError> for Stopped {
    fn from(error: ReadError) -> Self {
        Self(match error {
            ReadError::File(error) => error.into(),
            other => Failure::data(other),
        })
    }
}

#[derive(clap::Args)]
struct WorkFlags {
    /// Threads; the order of the output never changes [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress and no summary
    #[arg(long, short)]
    quiet: bool,
}

impl WorkFlags {
    /// Runs some work on puzzles with the threads, and shows its progress.
    fn run(
        &self,
        doing: &str,
        work: impl FnOnce(Workers, &Progress) -> Result<(), Stopped>,
    ) -> Result<(), Failure> {
        let workers = Workers::new(self.threads)?;
        let worked = watch(doing, "puzzles", self.quiet, |progress| work(workers, progress));
        worked.map_err(|Stopped(failure)| failure)
    }
}

#[derive(clap::Args)]
struct FileFlags {
    /// Files or folders of puzzles, which may be compressed: JSON Lines, Parquet, puzz.link addresses, text, janko,
    /// Bimaru, digit lines, Boats game IDs, pzprv3 or MiniZinc. An address or an ID may stand here
    /// itself, and - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    work: WorkFlags,
}

impl FileFlags {
    /// Makes a result for each puzzle of the files in parallel, and takes the results in order.
    fn each<T: Send>(
        &self,
        doing: &str,
        make: impl Fn(&Puzzle, &Progress) -> Result<T, Failure> + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let files = patterns::expand(&self.files);
        let sources: Vec<Source> = files.iter().map(fleetgen::puzzle_source).collect();
        self.work.run(doing, |workers, progress| {
            let make = |puzzle: &Puzzle| make(puzzle, progress).map_err(Stopped);
            map_puzzles(&sources, workers, progress, make, |result| take(result).map_err(Stopped))
        })
    }
}

#[derive(clap::Args)]
struct SourceFlags {
    /// Give up on a puzzle after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    files: FileFlags,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    /// Thirty years are as good as for ever, and a `Duration` cannot hold every number.
    const MOST_SECONDS: f64 = 1e9;
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(MOST_SECONDS))),
        _ => Err("give a number of seconds above 0"),
    }
}

impl SourceFlags {
    /// As [`FileFlags::each`], with a time limit for each puzzle.
    fn each<T: Send>(
        &self,
        doing: &str,
        make: impl Fn(&Puzzle, Limit<'_>) -> Result<T, Failure> + Sync,
        take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let make = |puzzle: &Puzzle, progress: &Progress| {
            make(puzzle, Limit::from(progress).within(self.time_limit))
        };
        self.files.each(doing, make, take)
    }
}

/// A puzzle's name on one line.
fn name(puzzle: &Puzzle) -> String {
    inert(&puzzle.id)
}
