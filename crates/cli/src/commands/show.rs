//! `fleetgen show`.

use fleetgen::{Format, PlacementMethod, Seed, SplitChoice};

use crate::failure::Failure;
use crate::flags::{GameFlags, noted, seed_or_drawn};
use crate::terminal::print;
use crate::watch::watch;
use crate::words::words;

/// Show one board
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen show --rules russian --seed 7")]
pub struct Args {
    /// grid, cells, ships or coords
    #[arg(long, default_value = "grid", hide_possible_values = true)]
    #[arg(value_parser = words(Format::ALL, Format::name))]
    format: Format,
    /// Show the first board that generate gives for this seed [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// uniform, or sequential: ship by ship, which is biased but copes with any rules
    #[arg(long, default_value = "uniform", hide_possible_values = true)]
    #[arg(value_parser = words(PlacementMethod::ALL, PlacementMethod::name))]
    placement: PlacementMethod,
    /// A board of train, validation or test
    #[arg(long, value_name = "NAME")]
    split: Option<SplitChoice>,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = noted(args.game.settings()?);
    settings.placement = args.placement;
    settings.split = args.split;
    settings.check_files()?;
    let sampler = watch("Preparing", "", false, |progress| settings.sampler(progress))?;
    let board =
        sampler.boards(seed_or_drawn(args.seed)).next().expect("independent draws never run out");
    print(args.format.render(&board)?.trim_end_matches('\n'))
}
