//! `fleetgen puzzle solve`.

use fleetgen_dataset::grouped;
use fleetgen_puzzle::{Grid, Limit, Puzzle, draw};
use serde_json::json;

use super::{SourceFlags, name, refusal};
use crate::failure::Failure;
use crate::terminal::print;

/// Say whether each puzzle has no solution, one or several, and show one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fleetgen puzzle solve 'https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c'"
)]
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
    let report = |puzzle: &Puzzle, limit: Limit<'_>| {
        let solved =
            if args.count { puzzle.count(limit) } else { puzzle.solve(limit) }.map_err(refusal)?;
        let verdict = match solved.solutions {
            None => "undecided within the time limit; --time-limit raises it".into(),
            Some(0) => format!("no solution: {}", solved.reason.unwrap_or_default()),
            Some(1) => "one solution".into(),
            Some(solutions) if args.count => format!("{} solutions", grouped(solutions)),
            Some(_) => "several solutions".into(),
        };
        let solution = solved.solution.as_ref();
        Ok(match args.json {
            true => json!({"id": puzzle.id, "solutions": solved.solutions, "solution": solution.map(Grid::rows), "verdict": verdict}).to_string(),
            false => format!("{}: {verdict}{}", name(puzzle), solution.map_or(String::new(), |_| format!("\n{}\n", draw::terminal(puzzle, solution)))),
        })
    };
    args.source.each("Solving", report, print)
}
