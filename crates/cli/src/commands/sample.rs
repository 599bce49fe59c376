//! `fleetgen sample`.

use std::path::PathBuf;

use fleetgen_core::Seed;
use fleetgen_dataset::{Amount, Container, Existing, Format, draw_seed, grouped};

use crate::failure::Failure;
use crate::flags::{InputFlags, parse_seed};
use crate::terminal::{self, note};
use crate::watch::watch;
use crate::words::words;

/// Take random boards from datasets, without unpacking them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen sample boards.tar.gz --format grid
  fleetgen sample boards-*.tar.gz -n 1000 --seed 1 -o sampled.jsonl")]
pub struct Args {
    /// How many boards, without replacement; all shuffles the whole
    #[arg(
        short = 'n',
        long = "boards",
        value_name = "COUNT",
        default_value = "1",
        allow_negative_numbers = true
    )]
    amount: Amount,
    /// The same seed takes the same boards [default: drawn, and reported]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<Seed>,
    /// cells, ships, coords or grid [default: as stored]
    #[arg(long, value_parser = words(Format::ALL, Format::name), hide_possible_values = true)]
    format: Option<Format>,
    /// The file, in any container [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// tar.gz, jsonl.gz, jsonl.zst, jsonl, parquet or npy [default: from the name of the file]
    #[arg(long, value_parser = words(Container::ALL, Container::name), hide_possible_values = true)]
    container: Option<Container>,
    /// Read from the start, even where there is an index
    #[arg(long)]
    scan: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (mut inputs, output) = (args.input.inputs()?, terminal::output_file(&args.output));
    inputs.scan = args.scan;
    let container = terminal::container(args.container, output)?;
    let destination = terminal::destination(output, container, Existing::forced(args.force))?;
    destination.check()?;
    let size = if let Amount::Boards(boards) = args.amount { boards } else { u64::MAX };
    let seed = args.seed.unwrap_or_else(draw_seed);
    let sample = watch("Sampling", "boards", args.input.quiet, |progress| {
        inputs.sample(size, seed, progress).map_err(|error| args.input.failure(error))
    })?;
    if args.seed.is_none() && !args.input.quiet {
        note(format!("seed {seed}"));
    }
    args.input.show_notes(sample.notes());
    if args.amount != Amount::All && size > sample.population() {
        args.input.show_notes(&[format!(
            "there are only {} boards, so the sample is all of them",
            grouped(sample.population())
        )]);
    }
    let doubt = watch("Writing", "", true, |progress| {
        sample
            .write(args.format, container, destination, progress)
            .map_err(|error| args.input.failure(error))
    })?;
    args.input.show_notes(doubt.as_slice());
    Ok(())
}
