//! `fleetgen card`.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::flags::ReadingFlags;
use crate::terminal::print;
use crate::watch::watch;

/// Print a Hugging Face dataset card for the files of a folder
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fleetgen generate -n 1M --format ships --seed 1 -o boards/train.parquet
  fleetgen generate -n 10k --format ships --seed 2 -o boards/test.parquet
  fleetgen card boards > boards/README.md")]
pub struct Args {
    /// The folder; a file with train, validation or test in its name is of that split
    folder: PathBuf,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(Args { folder, input }: Args) -> Result<(), Failure> {
    let inputs = input.inputs(&[folder])?;
    let card = watch("Reading", "boards", input.quiet, |progress| inputs.card(progress));
    let card = card.map_err(|error| input.failure(error))?;
    input.show_notes(&card.notes);
    print(card.text.trim_end())
}
