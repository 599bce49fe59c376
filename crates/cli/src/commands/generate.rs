//! `fleetgen generate`.

use std::time::Instant;

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Draw, Fault, Report, Settings};

use crate::failure::Failure;
use crate::run_flags::DatasetFlags;
use crate::terminal::{self, human_rate, human_seconds, note};
use crate::watch::watch;

/// Write a dataset of boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen generate -n 10M -o boards.tar.gz
  fleetgen generate -n 1B --unique --seed 7 --shards 10 --resume -o boards.npy")]
pub struct Args {
    #[command(flatten)]
    flags: DatasetFlags,
}

pub fn run(Args { flags }: Args) -> Result<(), Failure> {
    write(&flags.settings()?, flags.run.quiet)
}

/// Writes the seeded dataset of some settings.
pub fn write(settings: &Settings, quiet: bool) -> Result<(), Failure> {
    let started = Instant::now();
    let destination = terminal::destination(settings)?;
    let generator = watch("Preparing", "", quiet, |progress| settings.request(progress))?;
    let stream = generator.spec().stream();
    let records = stream.records;
    let is_drawn = settings.seed.is_none() && stream.draw != Draw::Ordered;
    // Even --quiet reports a drawn seed, unless the file itself will hold it.
    let has_manifest = generator.spec().encoding().container().has_manifest();
    let is_recorded =
        settings.output_file().is_some() && has_manifest && records.puzzles().is_none();
    if is_drawn && !(quiet && is_recorded) {
        note(format!("seed {}", stream.seed));
    }
    let is_resumable = generator.is_resumable(&destination);
    let report = watch("Generating", records.name(), quiet, |progress| {
        let written = generator.write(destination, settings.shards, progress);
        written.map_err(Failure::from).map_err(|failure| match failure.fault {
            Fault::Io | Fault::Interrupted if is_resumable && progress.done() > 0 => {
                failure.advise("the same command with --resume continues the run")
            }
            _ => failure,
        })
    })?;
    if !quiet {
        note(summary(&report, started.elapsed().as_secs_f64()));
    }
    Ok(())
}

pub(super) fn summary(report: &Report, seconds: f64) -> String {
    let records = report.records;
    let boards = grouped(report.boards);
    let noun = records.noun(report.boards);
    let nouns = records.name();
    let place = match &report.files[..] {
        [] => String::new(),
        [file] => format!(" to {}", file.display()),
        [first, .., last] => format!(" to {} ... {}", first.display(), last.display()),
    };
    let bytes = human_bytes(report.bytes);
    let time = human_seconds(seconds);
    let rate = human_rate((report.boards - report.resumed) as f64 / seconds);
    let resumed = match report.resumed {
        0 => String::new(),
        boards => format!("; {} were there already", grouped(boards)),
    };
    format!("wrote {boards} {noun}{place}: {bytes} in {time}, {rate} {nouns}/s{resumed}")
}
