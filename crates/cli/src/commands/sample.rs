//! `fleetgen sample`.

use std::path::PathBuf;

use fleetgen::{Amount, Container, Format, Seed};

use crate::failure::Failure;
use crate::flags::{InputFlags, noted};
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
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// cells, ships, coords or grid [default: as stored]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Format::ALL, Format::name))]
    format: Option<Format>,
    /// The file, in any container [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// tar.gz, jsonl.gz, jsonl.zst, jsonl, parquet or npy [default: from the name of the file]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = words(Container::ALL, Container::name))]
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
    let mut settings = args.input.settings()?;
    settings.seed = args.seed;
    settings.output = args.output;
    settings.container = args.container;
    settings.scan = args.scan;
    settings.force = args.force;
    let settings = noted(settings);
    let inputs = settings.inputs(&args.input.files)?;
    let container = settings.container()?;
    let destination = terminal::destination(&settings)?;
    destination.check()?;

    let seed = settings.seed_or_drawn();
    let quiet = args.input.quiet;
    let failure = |error| args.input.failure(error);
    let size = args.amount.at_most();
    let sample = watch("Sampling", "boards", quiet, |progress| inputs.sample(size, seed, progress));
    let sample = sample.map_err(failure)?;
    if args.seed.is_none() && !quiet {
        note(format!("seed {seed}"));
    }
    args.input.show_notes(sample.notes());
    args.input.show_notes(sample.shortfall(args.amount).as_slice());
    // A bar would run into the boards where they share a terminal.
    let is_hidden = quiet || settings.output_file().is_none();
    let doubt = watch("Writing", "boards", is_hidden, |progress| {
        progress.expect(sample.len() as u64);
        sample.write(args.format, container, destination, progress)
    });
    args.input.show_notes(doubt.map_err(failure)?.as_slice());
    Ok(())
}
