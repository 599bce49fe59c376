//! `fleetgen sample`.

use std::path::PathBuf;

use fleetgen::{Amount, Seed};
use fleetgen_archive::{make_parents, write_whole};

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
    let mut settings = args.input.settings()?;
    settings.seed = args.seed;
    settings.scan = args.scan;
    args.copy.add_to(&mut settings);
    let settings = noted(settings);
    let inputs = settings.inputs(args.files.paths())?;
    let container = settings.container()?;
    let destination = terminal::destination(&settings)?;
    destination.check()?;
    if let Some(path) = &args.indices {
        settings.existing().check(path)?;
    }

    let seed = settings.seed_or_drawn();
    let quiet = args.input.quiet;
    let failure = |error| args.input.failure(error);
    let size = args.amount.at_most();
    let sample = watch("Sampling", "boards", quiet, |progress| inputs.sample(size, seed, progress));
    let sample = sample.map_err(failure)?;
    if args.seed.is_none() && !quiet {
        note(format!("seed {seed}"));
    }
    args.input.show_notes(&sample.notes_for(settings.format, container));
    args.input.show_notes(sample.shortfall(args.amount).as_slice());
    settings.output_file().map(make_parents).transpose()?;
    // A bar would run into the boards where they share a terminal.
    let is_hidden = quiet || settings.output_file().is_none();
    let doubt = watch("Writing", "boards", is_hidden, |progress| {
        progress.expect(sample.len() as u64);
        sample.write(settings.format, container, destination, progress)
    });
    args.input.show_notes(doubt.map_err(failure)?.as_slice());
    if let Some(path) = &args.indices {
        let lines: String = sample.indices().map(|index| format!("{index}\n")).collect();
        write_whole(path, settings.force, lines.as_bytes())?;
    }
    Ok(())
}
