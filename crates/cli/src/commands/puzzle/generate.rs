//! `fleetgen puzzle generate`.

use fleetgen::parse_count;
use fleetgen_core::{Fleet, Progress, Seed, Size};
use fleetgen_puzzle::report::Record;
use fleetgen_puzzle::{Difficulty, Generator, Recipe, usual_fleet, usual_hidden_counts};

use super::output::{OutputFlags, Printer};
use super::{WorkFlags, refusal};
use crate::failure::Failure;
use crate::flags::seed_or_drawn;
use crate::watch::watch;
use crate::words::words;

/// Make puzzles with one solution, of an exact grade, and with no hint to spare
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen puzzle generate --difficulty hard
  fleetgen puzzle generate -n 12 --size 8 --seed 1 -o booklet.pdf")]
pub struct Args {
    /// How many puzzles
    #[arg(short = 'n', long = "puzzles", value_name = "COUNT")]
    #[arg(default_value = "1", value_parser = parse_count)]
    puzzles: u64,
    /// easy, medium, hard or expert
    #[arg(long, default_value = "medium", hide_possible_values = true)]
    #[arg(value_parser = words(Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    /// 10, or 12x8 as width by height; up to 32x32
    #[arg(long, default_value = "10")]
    size: Size,
    /// The lengths of the ships [default: the usual fleet for the size, 4,3,3,2,2,2,1,1,1,1 for
    /// 10]
    #[arg(long)]
    fleet: Option<Fleet>,
    /// Hide this many of the row and column counts [default: none, or a quarter with no number]
    #[arg(long, value_name = "COUNT")]
    hidden_counts: Option<Option<usize>>,
    /// The same seed gives the same puzzles [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut printer = Printer::new(&args.output)?;
    let fleet = match &args.fleet {
        Some(fleet) => fleet.ships().iter().map(|ship| ship.length).collect(),
        None => usual_fleet(args.size).map_err(refusal)?,
    };
    let hidden_counts = match args.hidden_counts {
        None => 0,
        Some(None) => usual_hidden_counts(args.size),
        Some(Some(count)) => count,
    };
    let recipe = Recipe::from(args.difficulty).hiding(hidden_counts);
    let prepare = |progress: &Progress| Generator::new(args.size, &fleet, progress);
    let generator = watch("Preparing", "", args.work.quiet, prepare).map_err(refusal)?;
    let seed = seed_or_drawn(args.seed);
    let make = |index, progress: &Progress| {
        let (puzzle, solution) =
            generator.puzzle(recipe, seed, index, progress.into()).map_err(refusal)?;
        Ok(Record::generated(puzzle, solution, recipe.difficulty))
    };
    args.work.each("Generating", args.puzzles, make, |record| printer.add(record))?;
    printer.finish()
}
