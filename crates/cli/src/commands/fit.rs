//! `fleetgen fit`.

use std::path::PathBuf;

use fleetgen::text::grouped;
use fleetgen::{DatasetError, Error, NumberGrid, SplitChoice, prior_json};

use crate::failure::Failure;
use crate::flags::{ReadingFlags, noted};
use crate::patterns;
use crate::terminal::{note, print, print_json};
use crate::watch::watch;

/// Learn a prior from some boards: a weight for each cell, under which boards lie as theirs do
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen fit theirs.csv -o prior.json
  fleetgen fit --occupancy counts.csv -o fit.svg
  fleetgen generate -n 1M --prior prior.json -o alike.tar.gz")]
pub struct Args {
    /// Datasets or folders of them, ours or other people's; - is standard input
    #[arg(required_unless_present = "occupancy", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fit to this grid of counts or shares by cell, on any scale, in CSV, JSON or .npy
    #[arg(long, value_name = "GRID", conflicts_with = "files")]
    occupancy: Option<PathBuf>,
    /// The prior as .json, .csv or .npy, or a picture of the fit as .svg [default: print JSON rows]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the prior with the wanted and the fitted occupancy, as one JSON object
    #[arg(long)]
    json: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    /// Only the boards of train, validation or test; all mixes files of different splits
    #[arg(long, value_name = "NAME")]
    split: Option<SplitChoice>,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = noted(args.input.settings(patterns::expand(&args.files))?);
    settings.occupancy = args.occupancy.map(NumberGrid::File);
    settings.output = args.output;
    settings.force = args.force;
    settings.split = args.split;
    let fit = watch("Fitting", "boards", args.input.quiet, |progress| settings.fit(progress));
    let fit = fit.map_err(|error| {
        let is_no_board = matches!(
            error,
            Error::Dataset(DatasetError::Record { .. } | DatasetError::Assumed { .. })
        );
        let failure = args.input.failure(error);
        if is_no_board {
            failure.advise("for a grid of counts by cell, use --occupancy")
        } else {
            failure
        }
    })?;
    if !args.input.quiet || fit.quality == fleetgen::FitQuality::Unmatched {
        let boards = fit.boards.map_or("the occupancy".into(), |it| grouped(it) + " boards");
        note(format!(
            "fitted to {boards}; the worst cell is {}, off by {:.4}",
            fit.worst_cell, fit.worst_gap
        ));
        note(fit.quality.to_string());
    }
    match settings.output_file() {
        _ if args.json => print_json(&fit),
        None => print(prior_json(&fit.prior)),
        Some(_) => Ok(()),
    }
}
