//! `fleetgen show`.

use fleetgen_core::{Sampler, Seed};
use fleetgen_dataset::{Format, Placement, Renderer};

use crate::failure::Failure;
use crate::flags::{GameFlags, parse_seed, seed_or_drawn};
use crate::terminal::print;
use crate::watch::watch;
use crate::words::words;

/// Show one board
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen show --rules russian --seed 7")]
pub struct Args {
    /// grid, cells, ships or coords
    #[arg(long, default_value = "grid", value_parser = words(Format::ALL, Format::name), hide_possible_values = true)]
    format: Format,
    /// Show the first board that generate gives for this seed [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<Seed>,
    /// uniform, or sequential: ship by ship, which is biased but copes with any rules
    #[arg(long, default_value = "uniform", value_parser = words(Placement::ALL, Placement::name), hide_possible_values = true)]
    placement: Placement,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let sampler = watch("Preparing", "", false, |progress| {
        Ok::<_, Failure>(Sampler::new(
            &args.game.game(progress)?,
            args.placement.draw(false, false)?,
            progress,
        )?)
    })?;
    let board =
        sampler.boards(seed_or_drawn(args.seed)).next().expect("independent draws never run out");
    print(Renderer::text(&board, args.format)?.trim_end_matches('\n'))
}
