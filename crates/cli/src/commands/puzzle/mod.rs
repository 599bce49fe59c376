//! `fleetgen puzzle`, and what its commands share.

mod check;
mod explain;
mod generate;
mod output;
mod print;
mod solve;

use std::path::{Path, PathBuf};
use std::time::Duration;

use fleetgen::puzzle::{Limit, Puzzle, Source, map_puzzles};
use fleetgen::text::inert;
use fleetgen::{Progress, Settings, Workers, parse_seconds};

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
        work: impl FnOnce(Workers, &Progress) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let workers = Workers::new(self.threads)?;
        watch(doing, "puzzles", self.quiet, |progress| work(workers, progress))
    }
}

#[derive(clap::Args)]
struct FileFlags {
    /// Files or folders of puzzles, which may be compressed: JSON Lines, Parquet, puzz.link
    /// addresses, text, janko, Bimaru, digit lines, Boats game IDs, pzprv3 or MiniZinc. An address
    /// or an ID may stand here itself, and - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    work: WorkFlags,
}

impl FileFlags {
    /// The sources to read. It fails if the output, a file or else standard output, is among them.
    fn sources(&self, output: Option<&Path>) -> Result<Vec<Source>, Failure> {
        let mut settings = Settings::default();
        settings.files = patterns::expand(&self.files);
        settings.output = output.map(Into::into);
        settings.prints = output.is_none();
        // The printer reports an output that is merely in the way.
        settings.force = true;
        settings.check_files()?;
        Ok(settings.files.iter().map(fleetgen::puzzle_source).collect())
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

impl SourceFlags {
    /// Makes a result for each puzzle of the files in parallel, and takes the results in order.
    fn each<T: Send>(
        &self,
        doing: &str,
        output: Option<&Path>,
        make: impl Fn(&Puzzle, Limit<'_>) -> Result<T, Failure> + Sync,
        take: impl FnMut(T) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let sources = self.files.sources(output)?;
        self.files.work.run(doing, |workers, progress| {
            let make =
                |puzzle: &Puzzle| make(puzzle, Limit::from(progress).within(self.time_limit));
            map_puzzles(&sources, workers, progress, make, take)
        })
    }
}

/// A puzzle's name on one line.
fn name(puzzle: &Puzzle) -> String {
    inert(&puzzle.id)
}
