//! `fleetgen verify`.

use fleetgen::text::grouped;

use crate::failure::Failure;
use crate::flags::{FileArguments, ReadingFlags};
use crate::terminal::{inert, print};
use crate::watch::watch;

/// Check containers, CRCs, indexes and every board or position, and shards for gaps and overlaps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen verify boards-*.tar.gz
  fleetgen verify theirs.csv --rules classic --spacing apart --water W")]
pub struct Args {
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(Args { files, input }: Args) -> Result<(), Failure> {
    let inputs = input.inputs(&files.paths())?;
    let verdict = watch("Verifying", "boards", input.quiet, |progress| inputs.verify(progress))?;
    input.show_notes(&verdict.notes);
    // A closed pipe must not turn a fault into a success.
    let printed = verdict.sound.iter().try_for_each(|file| {
        let noun = if file.has_positions { "position" } else { "board" };
        let boards = match file.boards {
            0 => format!("no {noun}s"),
            1 => format!("1 legal {noun} ({})", file.rules),
            boards => format!("{} legal {noun}s ({})", grouped(boards), file.rules),
        };
        print(inert(format!("{}: ok, {boards}", file.path.display())))
    });
    let faults = verdict.faults.into_iter().map(|fault| input.failure(fault));
    Failure::all(faults.collect()).map_or(printed, Err)
}
