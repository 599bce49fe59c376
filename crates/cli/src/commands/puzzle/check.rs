//! `fleetgen puzzle check`.

use fleetgen::puzzle::report::CheckReport;
use fleetgen::puzzle::{Error, ReadError};
use fleetgen::text::{grouped, inert};

use super::{FileFlags, Stopped, json_line};
use crate::failure::Failure;
use crate::patterns;
use crate::terminal::{note, print};

/// Judge the answer of each puzzle by the rules, and list each rule that it breaks
#[derive(clap::Args)]
#[command(after_help = "\
An answer is rows of # and ., or of the signs for parts, or any text that has such a grid; the last
grid counts. A missing answer is wrong. A wrong answer is no error, so the exit code is still 0.

Examples:
  fleetgen puzzle generate -n 100 --prompt -o puzzles.jsonl
  fleetgen puzzle check answered.jsonl --field response --json
  fleetgen puzzle check puzzles.jsonl --field solution")]
pub struct Args {
    /// The key to judge; `solution` checks the stored solutions [default: answer]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: FileFlags,
}

/// A failure that carries advice about `--field` where that flag settles it.
struct Advised(Stopped);

impl From<Error> for Advised {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl From<ReadError> for Advised {
    fn from(error: ReadError) -> Self {
        Self(match error {
            ReadError::Answers { .. } => {
                Stopped(Failure::data(error).advise("name the key to judge with --field"))
            }
            other => other.into(),
        })
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut total = 0u64;
    let mut correct = 0u64;
    let mut show = |report: CheckReport| {
        total += 1;
        correct += u64::from(report.correct);
        let text = if args.json { json_line(&report) } else { describe(&report) };
        print(text).map_err(|failure| Advised(Stopped(failure)))
    };
    args.files.work.run("Checking", |workers, progress| {
        for file in patterns::expand(&args.files.files) {
            let source = fleetgen::puzzle_source(file);
            let checked = source.check(args.field.as_deref(), workers, progress, &mut show);
            checked.map_err(|Advised(stopped)| stopped)?;
        }
        Ok(())
    })?;
    if !args.files.work.quiet {
        note(format!("{} of {} correct", grouped(correct), grouped(total)));
    }
    Ok(())
}

fn describe(report: &CheckReport) -> String {
    let verdict = if report.correct { "correct" } else { "wrong" };
    let faults: String = report.faults.iter().map(|fault| format!("\n  {fault}")).collect();
    format!("{}: {verdict}{faults}", inert(&report.id))
}
