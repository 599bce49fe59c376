//! `fleetgen generate`.

use std::time::Instant;

use fleetgen_core::Draw;
use fleetgen_dataset::{Container, Existing, Fault, SettingsError, grouped, human_bytes};

use crate::failure::Failure;
use crate::flags::DatasetFlags;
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
    let started = Instant::now();
    let (output, existing) = (
        terminal::output_file(&flags.output),
        Existing { force: flags.force, resume: flags.resume },
    );
    let job = watch("Preparing", "", flags.quiet, |progress| {
        let request = flags.request(progress)?;
        let destination = match output {
            None if request.shards.is_some() => Err(SettingsError::NeedsFile("--shards"))?,
            None if flags.resume => Err(SettingsError::NeedsFile("--resume"))?,
            _ => terminal::destination(output, request.container, existing)?,
        };
        Ok::<_, Failure>(request.prepare(destination, progress)?)
    })?;
    let manifest = job.manifest().clone();
    // Even --quiet reports a drawn seed, unless the file itself will hold it.
    let recorded =
        output.is_some() && !matches!(manifest.container, Container::Plain | Container::Npy);
    if flags.seed.is_none() && manifest.draw != Draw::Ordered && !(flags.quiet && recorded) {
        note(format!("seed {}", manifest.seed));
    }
    let (report, begun) = watch("Generating", "boards", flags.quiet, |progress| {
        (job.run(progress), progress.done() > 0)
    });
    let report = report.map_err(Failure::from).map_err(|failure| match failure.fault {
        Fault::Io | Fault::Interrupted
            if begun && output.is_some_and(|path| !path.starts_with("/dev")) =>
        {
            failure.advise("the same command with --resume continues the run")
        }
        _ => failure,
    })?;
    if !flags.quiet {
        let seconds = started.elapsed().as_secs_f64();
        let place = match &report.files[..] {
            [] => String::new(),
            [file] => format!(" to {}", file.display()),
            [first, .., last] => format!(" to {} ... {}", first.display(), last.display()),
        };
        let resumed = match report.resumed {
            0 => String::new(),
            boards => format!("; {} were there already", grouped(boards)),
        };
        let (boards, bytes) = (grouped(report.boards), human_bytes(report.bytes));
        let (time, rate) =
            (human_seconds(seconds), human_rate((report.boards - report.resumed) as f64 / seconds));
        let noun = if report.boards == 1 { "board" } else { "boards" };
        note(format!("wrote {boards} {noun}{place}: {bytes} in {time}, {rate} boards/s{resumed}"));
    }
    Ok(())
}
