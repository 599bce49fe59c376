//! `fleetgen puzzle print`.

use fleetgen::puzzle::report::Record;
use fleetgen::puzzle::{Error, Limit, Puzzle};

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
        let mut record = Record::from(puzzle.clone());
        match wants_solutions.then(|| record.solve(limit).err()).flatten() {
            Some(Error::Boards(interrupted)) => Err(interrupted.into()),
            unsolved => Ok(Prepared { record, unsolved }),
        }
    };
    args.source.each("Solving", args.output.file(), prepare, |Prepared { record, unsolved }| {
        if let Some(cause) = unsolved {
            note(format!("note: {} is printed without a solution: {cause}", name(&record.puzzle)));
        }
        printer.add(record)
    })?;
    printer.finish()
}
