//! `fleetgen puzzle explain`.

use fleetgen::puzzle::report::ExplainReport;
use fleetgen::puzzle::{Limit, Puzzle, Step, draw};

use super::{SourceFlags, json_line, name};
use crate::failure::Failure;
use crate::terminal::print;

/// Solve each puzzle step by step as a person would, and grade it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fleetgen puzzle generate --difficulty hard --json | fleetgen puzzle explain -")]
pub struct Args {
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

/// The column at which the steps of a trial start, a little to the right of a step's sentence.
const TRIAL_INDENT: usize = 15;

/// What to print for one puzzle.
struct Explained {
    text: String,
    failed: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let explain = |puzzle: &Puzzle, limit: Limit<'_>| {
        let report = ExplainReport::new(puzzle, limit)?;
        let text = if args.json { json_line(&report) } else { describe(puzzle, &report) };
        Ok(Explained { text, failed: report.error.is_some() })
    };
    let mut failed = 0;
    args.source.each("Explaining", None, explain, |explained| {
        failed += u64::from(explained.failed);
        print(explained.text)
    })?;
    if failed > 0 {
        let message =
            format!("{failed} of the puzzles could not be explained; the output says why");
        return Err(Failure::data(message));
    }
    Ok(())
}

fn describe(puzzle: &Puzzle, report: &ExplainReport) -> String {
    let mut text = format!("{}: ", name(puzzle));
    if let Some(error) = &report.error {
        text += &error.to_string();
    }
    if let Some(difficulty) = report.difficulty {
        text += &format!("{difficulty}\n{}\n", draw::terminal(puzzle, None));
    }
    for (number, step) in (1..).zip(&report.steps) {
        text += &format!("{number:>3}. {:<6}  {}\n", step.technique.difficulty(), step.text);
        add_trial(&mut text, step, TRIAL_INDENT);
    }
    text
}

fn add_trial(text: &mut String, step: &Step, indent: usize) {
    for inner in &step.trial {
        *text += &format!("{:indent$}- {}\n", "", inner.text);
        add_trial(text, inner, indent + 2);
    }
}
