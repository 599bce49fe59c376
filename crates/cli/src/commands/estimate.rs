//! `fleetgen estimate`.

use std::time::Duration;

use fleetgen_dataset::{Threads, grouped, human_bytes};

use crate::failure::Failure;
use crate::flags::DatasetFlags;
use crate::terminal::{human_rate, human_seconds, output_file, print_fields, print_json};
use crate::watch::watch;

/// Predict the size and time of a run from a second of it, and write nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen estimate -n 30B -o boards.tar.gz")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: DatasetFlags,
}

pub fn run(Args { json, flags }: Args) -> Result<(), Failure> {
    let forecast = watch("Estimating", "", flags.quiet, |progress| {
        Ok::<_, Failure>(flags.request(progress)?.estimate(
            output_file(&flags.output),
            Duration::from_secs(1),
            progress,
        )?)
    })?;
    if json {
        return print_json(&forecast);
    }
    let projection = match forecast.projected {
        true => format!(" (a projection: this machine has {} cores)", Threads::default().get()),
        false => String::new(),
    };
    let mut fields = vec![
        ("boards", grouped(forecast.boards)),
        (
            "raw size",
            format!("{} ({} bytes)", human_bytes(forecast.raw_bytes), grouped(forecast.raw_bytes)),
        ),
        ("output size", human_bytes(forecast.output_bytes)),
        (
            "rate",
            format!(
                "{} boards/s with --threads {}{projection}",
                human_rate(forecast.boards_per_second),
                forecast.threads
            ),
        ),
        ("time", format!("{}{projection}, if the disk keeps up", human_seconds(forecast.seconds))),
    ];
    if let Some((fits, free)) = forecast.fits.zip(forecast.free_bytes) {
        fields.push((
            "disk",
            format!(
                "{}: {} is free",
                if fits { "fits" } else { "does not fit" },
                human_bytes(free)
            ),
        ));
    }
    match forecast.expected_repeats {
        Some(repeats @ 1.0..) => {
            let share = 100.0 * repeats / forecast.boards as f64;
            fields.push((
                "repeats",
                format!(
                    "{} expected ({share:.2}%); --unique gives none",
                    grouped(repeats.round() as u64)
                ),
            ));
        }
        Some(repeats) if repeats > 0.0 => {
            fields.push(("repeats", format!("{repeats:.1e} expected")))
        }
        Some(_) => fields.push(("repeats", "none".into())),
        None => {}
    }
    print_fields(&fields)
}
