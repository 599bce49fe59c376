//! `fleetgen card`.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::flags::{ReadingFlags, noted};
use crate::terminal::print;
use crate::watch::watch;

/// Print a Hugging Face dataset card for the files of a folder
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fleetgen generate -n 1M --format ships --split train -o boards/train.parquet
  fleetgen generate -n 10k --format ships --split test -o boards/test.parquet
  fleetgen card boards > boards/README.md")]
pub struct Args {
    /// The folder; a file that states no split is listed by its name: train, validation or test
    folder: PathBuf,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(Args { folder, input }: Args) -> Result<(), Failure> {
    let settings = noted(input.settings(vec![folder])?);
    let card = watch("Reading", "boards", input.quiet, |progress| settings.card(progress));
    print(card.map_err(|error| input.failure(error))?.trim_end())
}
