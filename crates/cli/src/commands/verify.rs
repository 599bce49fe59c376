//! `fleetgen verify`.

use fleetgen_dataset::grouped;

use crate::failure::Failure;
use crate::flags::InputFlags;
use crate::terminal::{inert, note, print};
use crate::watch::watch;

/// Check containers, CRCs, indexes and every board, and shards for gaps and overlaps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen verify boards-*.tar.gz
  fleetgen verify theirs.jsonl --rules classic --spacing apart")]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(Args { input }: Args) -> Result<(), Failure> {
    let inputs = input.inputs()?;
    let mut verdict =
        watch("Verifying", "boards", input.quiet, |progress| inputs.verify(progress))?;
    input.show_notes(&verdict.notes);
    // A closed pipe must not turn a fault into a success.
    let printed = verdict.sound.iter().try_for_each(|file| {
        print(inert(format!(
            "{}: ok, {} legal boards ({})",
            file.path.display(),
            grouped(file.boards),
            file.rules
        )))
    });
    let Some(last) = verdict.faults.pop() else { return printed };
    verdict.faults.iter().for_each(|fault| note(format!("error: {fault}")));
    Err(Failure::data(last))
}
