//! `fleetgen puzzle check`.

use fleetgen::text::grouped;
use fleetgen_puzzle::Puzzle;
use fleetgen_puzzle::report::CheckReport;

use super::{FileFlags, json_line, name};
use crate::failure::Failure;
use crate::terminal::{note, print};

/// Judge the answer of each puzzle by the rules, and list each rule that it breaks
#[derive(clap::Args)]
#[command(after_help = "\
Each line's `answer` is judged, or its `solution` if it has no such key. An answer is rows of # and
., or of the signs for parts, or any text that has such a grid; the last grid counts. A wrong answer
is no error, so the exit code is still 0.

Example:
  fleetgen puzzle generate -n 100 --prompt -o puzzles.jsonl
  fleetgen puzzle check answered.jsonl --json")]
pub struct Args {
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: FileFlags,
}

/// What to print for one puzzle.
struct Judged {
    text: String,
    is_correct: bool,
    has_answer: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let judge = |puzzle: &Puzzle, _: &_| {
        let report = CheckReport::new(puzzle);
        let text = if args.json { json_line(&report) } else { describe(puzzle, &report) };
        Ok(Judged { text, is_correct: report.correct, has_answer: puzzle.has_answer() })
    };
    let mut total = 0u64;
    let mut correct = 0u64;
    let mut unanswered = 0u64;
    args.files.each("Checking", judge, |judged| {
        total += 1;
        correct += u64::from(judged.is_correct);
        unanswered += u64::from(!judged.has_answer);
        print(judged.text)
    })?;
    let quiet = args.files.work.quiet;
    if !quiet {
        note(format!("{} of {} correct", grouped(correct), grouped(total)));
    }
    // Where only some puzzles lack an answer, they inflate a score, so even a quiet run says so.
    if unanswered > 0 && (!quiet || unanswered < total) {
        let count = grouped(unanswered);
        note(format!("note: {count} had no `answer`, so any `solution` was judged in its place"));
    }
    Ok(())
}

fn describe(puzzle: &Puzzle, report: &CheckReport) -> String {
    let verdict = if report.correct { "correct" } else { "wrong" };
    let faults: String = report.faults.iter().map(|fault| format!("\n  {fault}")).collect();
    format!("{}: {verdict}{faults}", name(puzzle))
}
