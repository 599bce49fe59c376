//! `fleetgen puzzle print`.

use fleetgen_puzzle::report::Record;
use fleetgen_puzzle::{Error, Limit, Puzzle};

use super::output::{OutputFlags, Printer};
use super::{SourceFlags, name};
use crate::failure::Failure;
use crate::terminal::note;

/// Draw puzzles in the terminal, as SVG or as a PDF booklet, or convert them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen puzzle print puzzles.jsonl -o booklet.pdf --paper letter
  fleetgen puzzle print typed.txt --format url")]
pub struct Args {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    source: SourceFlags,
}

/// A puzzle to print.
struct Prepared {
    record: Record,
    /// Why it has no solution to show, though one was wanted.
    unsolved: Option<Error>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut printer = Printer::new(&args.output)?;
    let wants_solutions = printer.wants_solutions();
    let prepare = |puzzle: &Puzzle, limit: Limit<'_>| {
        let mut prepared = Prepared { record: puzzle.clone().into(), unsolved: None };
        if wants_solutions {
            match puzzle.solution(limit) {
                Ok(solution) => prepared.record.solution = Some(solution),
                Err(Error::Boards(interrupted)) => return Err(interrupted.into()),
                Err(cause) => prepared.unsolved = Some(cause),
            }
        }
        Ok(prepared)
    };
    args.source.each("Solving", prepare, |Prepared { record, unsolved }| {
        if let Some(cause) = unsolved {
            note(format!("note: {} is printed without a solution: {cause}", name(&record.puzzle)));
        }
        printer.add(record)
    })?;
    printer.finish()
}
