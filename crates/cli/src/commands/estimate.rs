//! `fleetgen estimate`.

use std::time::Duration;

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Forecast, Threads};

use crate::failure::Failure;
use crate::flags::DatasetFlags;
use crate::terminal::{human_rate, human_seconds, print_fields, print_json};
use crate::watch::watch;

const TRIAL: Duration = Duration::from_secs(1);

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
    let mut settings = flags.settings()?;
    // Nothing is written, so nothing is resumed.
    settings.resume = false;
    let forecast = watch("Estimating", "", flags.quiet, |progress| {
        settings.request(progress)?.estimate(settings.output_file(), TRIAL, progress)
    })?;
    if json { print_json(&forecast) } else { print_fields(&fields(&forecast)) }
}

fn fields(forecast: &Forecast) -> Vec<(&'static str, String)> {
    let Forecast { boards, raw_bytes, threads, .. } = *forecast;
    let mut projection = String::new();
    if forecast.projected {
        projection =
            format!(" (a projection: this machine has {} cores)", Threads::default().get());
    }
    let rate = human_rate(forecast.boards_per_second);
    let mut fields = vec![
        ("boards", grouped(boards)),
        ("raw size", format!("{} ({} bytes)", human_bytes(raw_bytes), grouped(raw_bytes))),
        ("output size", human_bytes(forecast.output_bytes)),
        ("rate", format!("{rate} boards/s with --threads {threads}{projection}")),
        ("time", format!("{}{projection}, if the disk keeps up", human_seconds(forecast.seconds))),
    ];
    if let Some((fits, free)) = forecast.fits.zip(forecast.free_bytes) {
        let verdict = if fits { "fits" } else { "does not fit" };
        fields.push(("disk", format!("{verdict}: {} is free", human_bytes(free))));
    }
    if let Some(repeats) = forecast.expected_repeats {
        fields.push(("repeats", repeats_in_words(repeats, boards)));
    }
    fields
}

fn repeats_in_words(repeats: f64, boards: u64) -> String {
    if repeats >= 1.0 {
        let share = 100.0 * repeats / boards as f64;
        format!("{} expected ({share:.2}%); --unique gives none", grouped(repeats.round() as u64))
    } else if repeats > 0.0 {
        format!("{repeats:.1e} expected")
    } else {
        "none".into()
    }
}
