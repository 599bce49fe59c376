//! `fleetgen convert`.

use std::time::Instant;

use fleetgen::{Amount, Shard, parse_count};

use super::generate::summary;
use crate::failure::Failure;
use crate::flags::{CopyFlags, FileArguments, ReadingFlags, noted};
use crate::terminal::{self, note};
use crate::watch::watch;

/// Copy the boards of any datasets, in order, into another container or format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen convert boards.tar.gz --format ships -o boards.parquet
  fleetgen convert shards/ --start 1M -n 1000 -o part.npy
  fleetgen convert theirs.csv --rules classic -o theirs.tar.gz")]
pub struct Args {
    /// How many boards
    #[arg(short = 'n', long = "boards", value_name = "COUNT", default_value = "all")]
    #[arg(allow_negative_numbers = true)]
    amount: Amount,
    /// Start at this board, counting from 0 through all the files
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    start: u64,
    /// Write N files with numbered names
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Shard::MAX)))]
    shards: Option<u32>,
    /// Compress with the container's library at a level from 1 to 9 [default for gzip: the faster direct encoder]
    #[arg(long)]
    level: Option<u32>,
    #[command(flatten)]
    copy: CopyFlags,
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let started = Instant::now();
    let Args { input, files, .. } = args;
    let mut settings = input.settings(files.paths())?;
    settings.boards = Some(args.amount);
    settings.start = args.start;
    settings.shards = args.shards;
    settings.level = args.level;
    args.copy.add_to(&mut settings);
    let settings = noted(settings);
    let destination = terminal::destination(&settings)?;
    let converted = watch("Converting", "boards", input.quiet, |progress| {
        settings.convert(destination, progress)
    });
    let report = converted.map_err(|error| input.failure(error))?;
    if !input.quiet {
        note(summary(&report, started.elapsed().as_secs_f64()));
    }
    Ok(())
}
