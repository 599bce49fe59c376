//! `fleetgen puzzle generate`.

use fleetgen_core::{Fleet, Progress, Seed, Size};
use fleetgen_dataset::parse_count;
use fleetgen_puzzle::{Difficulty, Generator, Recipe, usual_fleet};

use super::print::{OutputFlags, Printer};
use super::{WorkFlags, refusal};
use crate::failure::Failure;
use crate::flags::{parse_seed, seed_or_drawn};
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
    #[arg(short = 'n', long = "puzzles", value_name = "COUNT", default_value = "1", value_parser = parse_count)]
    puzzles: u64,
    /// easy, medium, hard or expert
    #[arg(long, default_value = "medium", value_parser = words(Difficulty::ALL, Difficulty::name), hide_possible_values = true)]
    difficulty: Difficulty,
    /// 10, or 12x8 as width by height; up to 32x32
    #[arg(long, default_value = "10")]
    size: Size,
    /// The lengths of the ships [default: the usual fleet for the size, 4,3,3,2,2,2,1,1,1,1 for 10]
    #[arg(long)]
    fleet: Option<Fleet>,
    /// Hide this many of the row and column counts [default: none, or a quarter with no number]
    #[arg(long, value_name = "COUNT")]
    hidden_counts: Option<Option<usize>>,
    /// The same seed gives the same puzzles [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<Seed>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut printer = Printer::new(&args.output)?;
    let lengths = |fleet: &Fleet| Ok(fleet.ships().iter().map(|ship| ship.length).collect());
    let fleet =
        args.fleet.as_ref().map_or_else(|| usual_fleet(args.size), lengths).map_err(refusal)?;
    let generator = watch("Preparing", "", args.work.quiet, |progress| {
        Generator::new(args.size, &fleet, progress)
    })
    .map_err(refusal)?;
    let (mut recipe, seed) = (Recipe::from(args.difficulty), seed_or_drawn(args.seed));
    recipe.hidden_counts = args
        .hidden_counts
        .map_or(0, |count| count.unwrap_or((args.size.width() + args.size.height()).div_ceil(4)));
    let make = |index, progress: &Progress| {
        generator.puzzle(recipe, seed, index, progress.into()).map_err(refusal)
    };
    args.work.each("Generating", args.puzzles, make, |(puzzle, solution)| {
        printer.add(puzzle, Some(solution), Some(args.difficulty))
    })?;
    printer.finish()
}
