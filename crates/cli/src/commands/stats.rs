//! `fleetgen stats`.

use fleetgen::draw::table::percentages;
use fleetgen::text::{self, grouped};
use fleetgen::{Extremes, Orientation, PlacementShare, Stats, picture};

use crate::failure::Failure;
use crate::flags::{FileArguments, PriorFlag, ReadingFlags, ReportFlags, noted};
use crate::terminal::{inert, print, print_json, table_style};
use crate::watch::watch;

/// Measure where the ships of a dataset lie, and test it for bias
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen stats boards.tar.gz -o bias.svg")]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    prior: PriorFlag,
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(Args { report, prior, files, input }: Args) -> Result<(), Failure> {
    let mut settings = noted(input.settings(files.paths())?);
    prior.add_to(&mut settings);
    report.add_to(&mut settings);
    let stats = watch("Reading", "boards", input.quiet, |progress| settings.stats(progress))
        .map_err(|error| input.failure(error))?;
    report.draw(|| picture::stats(&stats))?;
    if report.json {
        return print_json(&stats);
    }
    let top = stats.occupancy.iter().flatten().copied().fold(0.0, f64::max);
    let table = percentages(&stats.occupancy, top, table_style(), |_| None);
    let sections = [
        vec![inert(format!("{} boards: {}", grouped(stats.boards), stats.rules))],
        vec![format!("Boards with a ship, %\n{table}")],
        directions(&stats.orientation),
        placements(&stats.positions),
        counts(&stats),
        verdict(&stats),
    ];
    let filled = sections.iter().filter(|lines| !lines.is_empty());
    print(filled.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n"))
}

fn percent(share: Option<f64>) -> String {
    share.map_or("unknown".into(), |share| format!("{:.2}", 100.0 * share))
}

/// Rows under a heading, or nothing if there are none.
fn headed(heading: &str, rows: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = rows.collect();
    if !lines.is_empty() {
        lines.insert(0, heading.into());
    }
    lines
}

fn directions(ships: &[Orientation]) -> Vec<String> {
    let row = |ship: &Orientation| {
        let across = 100.0 * ship.horizontal;
        let down = 100.0 * ship.vertical;
        let expected = percent(ship.expected_horizontal);
        let name = text::inert(&ship.name);
        format!("{across:>9.2}  {down:>7.2}  {expected:>20}  {name} ({})", ship.length)
    };
    headed("Across, %  Down, %    Expected across, %  Ship", ships.iter().map(row))
}

fn placements(ships: &[Extremes]) -> Vec<String> {
    let cells = |share: &PlacementShare| {
        let placement = format!("{} {}", share.cell, share.direction);
        format!("{placement:<11} {:>6.2}  {:>10}", 100.0 * share.observed, percent(share.expected))
    };
    let row = |ship: &Extremes| {
        let name = text::inert(&ship.name);
        format!("{}  {}  {name} ({})", cells(&ship.commonest), cells(&ship.rarest), ship.length)
    };
    let heading = "Commonest        %    Expected  Rarest           %    Expected  Ship";
    headed(heading, ships.iter().map(row))
}

fn counts(stats: &Stats) -> Vec<String> {
    let touching = stats.touching.iter().map(|touching| {
        let observed = 100.0 * touching.observed;
        let expected = percent(touching.expected);
        format!("Boards with ships that touch at a side, %: {observed:.2}; expected, {expected}")
    });
    let repeats = std::iter::once(&stats.repeats).map(|repeats| {
        let about = if repeats.exact { "" } else { "about " };
        let expected = repeats.expected.map_or("unknown".into(), |mean| format!("{mean:.2}"));
        let observed = grouped(repeats.observed);
        format!("Boards that repeat an earlier one: {about}{observed}; expected, {expected}")
    });
    touching.chain(repeats).collect()
}

fn verdict(stats: &Stats) -> Vec<String> {
    let mut lines = vec![stats.verdict()];
    lines.extend(
        stats.furthest.iter().map(|furthest| inert(format!("Furthest from expected: {furthest}"))),
    );
    if stats.expected.is_some() && !stats.expected_exact {
        let caveat = "The comparison is with a sample, and not with an exact count";
        lines.push(caveat.into());
    }
    lines
}
