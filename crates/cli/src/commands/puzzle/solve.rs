//! `fleetgen puzzle solve`.

use fleetgen::puzzle::report::SolveReport;
use fleetgen::puzzle::{Limit, Puzzle, draw};

use super::{SourceFlags, json_line, name};
use crate::failure::Failure;
use crate::terminal::print;

/// Say whether each puzzle has no solution, one or several, and show one
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fleetgen puzzle solve 'https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c'")]
pub struct Args {
    /// Count every solution
    #[arg(long)]
    count: bool,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solve = if args.count { Puzzle::count } else { Puzzle::solve };
    let describe_one = |puzzle: &Puzzle, limit: Limit<'_>| {
        let mut report = solve(puzzle, limit)?;
        if report.solutions.is_none() {
            report.verdict += "; --time-limit raises it";
        }
        Ok(if args.json { json_line(&report) } else { describe(puzzle, &report) })
    };
    args.source.each("Solving", None, describe_one, print)
}

fn describe(puzzle: &Puzzle, report: &SolveReport) -> String {
    let heading = format!("{}: {}", name(puzzle), report.verdict);
    match &report.solution {
        Some(solution) => format!("{heading}\n{}\n", draw::terminal(puzzle, Some(solution))),
        None => heading,
    }
}
