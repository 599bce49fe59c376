//! `fleetgen verify`.

use fleetgen::Checked;
use fleetgen::text::grouped;

use crate::failure::Failure;
use crate::flags::{FileArguments, ReadingFlags, noted};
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
    let settings = noted(input.settings(files.paths())?);
    let verdict = watch("Verifying", "boards", input.quiet, |progress| settings.verify(progress))?;
    let mut lines: Vec<String> = verdict.sound.iter().map(describe).collect();
    if !matches!(&settings.files[..], [path] if !path.is_dir()) {
        let files = counted(verdict.sound.len() as u64, "sound file");
        let boards = counted(verdict.sound.iter().map(|file| file.boards).sum(), "board");
        lines.push(format!("total: {files}, {boards}"));
    }
    // A closed pipe must not turn a fault into a success.
    let printed = lines.iter().try_for_each(|line| print(inert(line)));
    let faults = verdict.faults.into_iter().map(|fault| input.failure(fault));
    Failure::all(faults.collect()).map_or(printed, Err)
}

fn describe(file: &Checked) -> String {
    let noun = if file.has_positions { "position" } else { "board" };
    let boards = match file.rules.as_ref().filter(|_| file.boards > 0) {
        Some(rules) => format!("{} ({rules})", counted(file.boards, &format!("legal {noun}"))),
        None => format!("no {noun}s"),
    };
    format!("{}: ok, {boards}", file.path.display())
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
