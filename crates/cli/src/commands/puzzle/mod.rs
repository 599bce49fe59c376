//! `fleetgen puzzle`, and what its commands share.

mod explain;
mod generate;
mod output;
mod print;
mod solve;

use std::path::PathBuf;
use std::time::Duration;

use fleetgen_archive::read_text;
use fleetgen_core::Progress;
use fleetgen_core::text::inert;
use fleetgen_puzzle::{Error, Limit, Puzzle, read_puzzles};
use fleetgen_queue::Workers;

use crate::failure::Failure;
use crate::terminal::json_line;
use crate::watch::watch;

/// Solitaire Battleships: generate, solve, explain and print puzzles
#[derive(clap::Subcommand)]
#[command(after_help = "\
Example:
  fleetgen puzzle generate -n 12 --difficulty hard --json > puzzles.jsonl
  fleetgen puzzle print puzzles.jsonl -o booklet.pdf")]
pub enum Command {
    Generate(generate::Args),
    Solve(solve::Args),
    Explain(explain::Args),
    Print(print::Args),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Print(args) => print::run(args),
    }
}

/// A puzzle error that is due to the flags.
fn refusal(error: Error) -> Failure {
    match error {
        Error::Boards(error) => error.into(),
        other => Failure::usage(other),
    }
}

#[derive(clap::Args)]
struct WorkFlags {
    /// Threads; the order of the output never changes [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

impl WorkFlags {
    /// Makes a result for each of some puzzles in parallel, and takes the results in order.
    fn each<T: Send>(
        &self,
        doing: &str,
        puzzles: u64,
        make: impl Fn(u64, &Progress) -> Result<T, Failure> + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let workers = Workers::new(self.threads)?;
        watch(doing, "puzzles", self.quiet, |progress| {
            progress.expect(puzzles);
            let worker = || {
                |index, result: &mut Option<T>| {
                    progress.check()?;
                    *result = Some(make(index, progress)?);
                    Ok(())
                }
            };
            workers.ordered(0..puzzles, worker, |result| {
                progress.advance(1, 0);
                result.take().map_or(Ok(()), &mut take)
            })
        })
    }
}

#[derive(clap::Args)]
struct SourceFlags {
    /// Files of puzzles as JSON Lines, puzz.link addresses or text, or such an address itself; -
    /// is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give up on a puzzle after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    work: WorkFlags,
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
    fn read(&self) -> Result<Vec<Puzzle>, Failure> {
        let mut all = Vec::new();
        for path in &self.files {
            let name = path.display().to_string();
            let is_address = name.contains("?battleship/") || name.contains("://");
            let text = if is_address { name.clone() } else { read_text(path)? };
            let puzzles =
                read_puzzles(&text).map_err(|cause| Failure::data(format!("{name}: {cause}")))?;
            if puzzles.is_empty() {
                return Err(Failure::data(format!("{name} holds no puzzles")));
            }
            all.extend(puzzles);
        }
        Ok(all)
    }

    /// As [`WorkFlags::each`], for the puzzles of the files, each with its own time limit.
    fn each<T: Send>(
        &self,
        doing: &str,
        make: impl Fn(&Puzzle, Limit<'_>) -> Result<T, Failure> + Sync,
        take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let puzzles = self.read()?;
        let make = |index, progress: &Progress| {
            make(&puzzles[index as usize], Limit::from(progress).within(self.time_limit))
        };
        self.work.each(doing, puzzles.len() as u64, make, take)
    }
}

/// A puzzle's name on one line.
fn name(puzzle: &Puzzle) -> String {
    inert(&puzzle.id)
}
