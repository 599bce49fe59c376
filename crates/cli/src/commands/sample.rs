//! `fleetgen sample`.

use std::path::PathBuf;

use fleetgen::{Amount, Seed, draw_seed};

use crate::failure::Failure;
use crate::flags::{CopyFlags, FileArguments, ReadingFlags, noted};
use crate::terminal::{self, note};
use crate::watch::watch;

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
    /// Also write the number of each board, from 0 through all the files, one to a line
    #[arg(long, value_name = "FILE")]
    indices: Option<PathBuf>,
    /// Read and check every byte, even where there is an index
    #[arg(long)]
    scan: bool,
    #[command(flatten)]
    copy: CopyFlags,
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = args.input.settings(args.files.paths())?;
    let seed = args.seed.unwrap_or_else(draw_seed);
    settings.boards = Some(args.amount);
    settings.seed = Some(seed);
    settings.scan = args.scan;
    settings.indices = args.indices;
    args.copy.add_to(&mut settings);
    let settings = noted(settings);
    let destination = terminal::destination(&settings)?;
    let quiet = args.input.quiet;
    watch("Sampling", "boards", quiet, |progress| settings.write_sample(destination, progress))
        .map_err(|error| args.input.failure(error))?;
    if args.seed.is_none() && !quiet {
        note(format!("seed {seed}"));
    }
    Ok(())
}
