//! `fleetgen puzzle check`.

use fleetgen::puzzle::Source;
use fleetgen::puzzle::report::CheckReport;
use fleetgen::text::{grouped, inert};

use super::{FileFlags, json_line};
use crate::failure::Failure;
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

pub fn run(args: Args) -> Result<(), Failure> {
    let mut total = 0u64;
    let mut correct = 0u64;
    let mut show = |report: CheckReport| {
        total += 1;
        correct += u64::from(report.correct);
        let text = if args.json { json_line(&report) } else { describe(&report) };
        print(text)
    };
    let sources = args.files.sources(None)?;
    args.files.work.run("Checking", |workers, progress| {
        let check = |it: &Source| it.check(args.field.as_deref(), workers, progress, &mut show);
        sources.iter().try_for_each(check)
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
