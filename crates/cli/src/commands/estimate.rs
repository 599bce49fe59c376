//! `fleetgen estimate`.

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Forecast, Workers};

use crate::failure::Failure;
use crate::run_flags::{DatasetFlags, PositionFlags};
use crate::terminal::{human_rate, human_seconds, print, print_fields, print_json};
use crate::watch::watch;

/// Predict the size and time of a run from a second of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen estimate -n 30B -o boards.tar.gz
  fleetgen estimate -n all --ordered --compare
  fleetgen estimate --positions --odds -n 100M -o positions.parquet")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List every container side by side
    #[arg(long)]
    compare: bool,
    /// Predict a run of `fleetgen positions`, as --player and --odds also do
    #[arg(long)]
    positions: bool,
    #[command(flatten)]
    kind: PositionFlags,
    #[command(flatten)]
    flags: DatasetFlags,
}

pub fn run(Args { json, compare, positions, kind, flags }: Args) -> Result<(), Failure> {
    let mut settings = flags.settings()?;
    settings.positions = positions;
    kind.add_to(&mut settings);
    if compare {
        let forecasts = watch("Estimating", "", flags.run.quiet, |progress| {
            settings.estimate_each(Forecast::TRIAL / 2, progress)
        })?;
        return if json { print_json(&forecasts) } else { print(table(&forecasts)) };
    }
    let forecast = watch("Estimating", "", flags.run.quiet, |progress| {
        settings.estimate(Forecast::TRIAL, progress)
    })?;
    if json { print_json(&forecast) } else { print_fields(&fields(&forecast)) }
}

fn table(forecasts: &[Forecast]) -> String {
    let row = |[container, format, size, time, disk]: [&str; 5]| {
        format!("{container:11}{format:8}{size:>10}{time:>15}  {disk}").trim_end().to_owned()
    };
    let mut rows = vec![row(["container", "format", "size", "time", "disk"])];
    for forecast in forecasts {
        let size = human_bytes(forecast.output_bytes);
        let time = human_seconds(forecast.seconds);
        let disk = forecast.fits.map_or("", verdict);
        rows.push(row([forecast.container.name(), forecast.format.name(), &size, &time, disk]));
    }
    if let Some(free) = forecasts.first().and_then(|forecast| forecast.free_bytes) {
        rows.push(format!("{} is free.", human_bytes(free)));
    }
    if forecasts.iter().any(|forecast| !forecast.includes_disk) {
        rows.push("The times hold if the disk keeps up.".into());
    }
    rows.join("\n")
}

fn verdict(fits: bool) -> &'static str {
    if fits { "fits" } else { "does not fit" }
}

fn fields(forecast: &Forecast) -> Vec<(&'static str, String)> {
    let Forecast { boards, raw_bytes, threads, .. } = *forecast;
    let mut projection = String::new();
    if forecast.projected {
        projection =
            format!(" (a projection: this machine has {} cores)", Workers::default().get());
    }
    let rate = human_rate(forecast.boards_per_second);
    let proviso = if forecast.includes_disk { "" } else { ", if the disk keeps up" };
    let nouns = forecast.spec.stream().records.name();
    let mut fields = vec![
        (nouns, grouped(boards)),
        ("raw size", format!("{} ({} bytes)", human_bytes(raw_bytes), grouped(raw_bytes))),
        ("output size", human_bytes(forecast.output_bytes)),
        ("rate", format!("{rate} {nouns}/s with --threads {threads}{projection}")),
        ("time", format!("{}{projection}{proviso}", human_seconds(forecast.seconds))),
    ];
    if let Some((fits, free)) = forecast.fits.zip(forecast.free_bytes) {
        fields.push(("disk", format!("{}: {} is free", verdict(fits), human_bytes(free))));
    }
    if let Some(repeats) = forecast.expected_repeats {
        fields.push(("repeats", repeats_in_words(repeats, forecast)));
    }
    fields
}

fn repeats_in_words(repeats: f64, forecast: &Forecast) -> String {
    if repeats >= 1.0 {
        let share = 100.0 * repeats / forecast.boards as f64;
        let way_out =
            if forecast.spec.stream().split.is_none() { "; --unique gives none" } else { "" };
        format!("{} expected ({share:.2}%){way_out}", grouped(repeats.round() as u64))
    } else if repeats >= 0.01 {
        format!("{repeats:.2} expected")
    } else if repeats > 0.0 {
        "under 0.01 expected".into()
    } else {
        "none".into()
    }
}
