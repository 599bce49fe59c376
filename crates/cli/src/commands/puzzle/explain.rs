//! `fleetgen puzzle explain`.

use fleetgen_puzzle::{Error, Limit, Puzzle, Step, draw};
use serde_json::json;

use super::{SourceFlags, name};
use crate::failure::Failure;
use crate::terminal::print;

/// Solve each puzzle step by step as a person would, and grade it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fleetgen puzzle generate --difficulty hard --json | fleetgen puzzle explain -"
)]
pub struct Args {
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let report = |puzzle: &Puzzle, limit: Limit<'_>| match (puzzle.explain(limit), args.json) {
        (Ok(explained), true) => {
            let steps: Vec<_> = explained.steps.iter().map(Step::to_json).collect();
            Ok((
                json!({"id": puzzle.id, "difficulty": explained.difficulty, "steps": steps})
                    .to_string(),
                true,
            ))
        }
        (Ok(explained), false) => {
            let mut text = format!(
                "{}: {}\n{}\n",
                name(puzzle),
                explained.difficulty,
                draw::terminal(puzzle, None)
            );
            for (number, step) in (1..).zip(&explained.steps) {
                text += &format!(
                    "{number:>3}. {:<6}  {}\n{}",
                    step.technique.difficulty(),
                    step.text,
                    trial(step, 15)
                );
            }
            Ok((text, true))
        }
        (Err(Error::Boards(interrupted)), _) => Err(interrupted.into()),
        (Err(cause), true) => Ok((
            json!({"id": puzzle.id, "difficulty": null, "steps": [], "error": cause.to_string()})
                .to_string(),
            false,
        )),
        (Err(cause), false) => Ok((format!("{}: {cause}", name(puzzle)), false)),
    };
    let mut failed = 0;
    args.source.each("Explaining", report, |(text, explained)| {
        failed += u64::from(!explained);
        print(text)
    })?;
    if failed == 0 {
        Ok(())
    } else {
        Err(Failure::data(format!(
            "{failed} of the puzzles could not be explained; the output says why"
        )))
    }
}

fn trial(step: &Step, indent: usize) -> String {
    step.trial
        .iter()
        .map(|inner| format!("{:indent$}- {}\n{}", "", inner.text, trial(inner, indent + 2)))
        .collect()
}
