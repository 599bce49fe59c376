//! `fleetgen stats`.

use fleetgen::picture;
use fleetgen::text::{self, grouped};
use fleetgen_draw::table::percentages;

use crate::failure::Failure;
use crate::flags::{InputFlags, ReportFlags};
use crate::terminal::{inert, print, print_json, table_style};
use crate::watch::watch;

/// Measure where the ships of a dataset lie, and test it for bias
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen stats boards.tar.gz -o bias.svg")]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(Args { report, input }: Args) -> Result<(), Failure> {
    let inputs = input.inputs()?;
    report.check()?;
    let stats = watch("Reading", "boards", input.quiet, |progress| inputs.stats(progress))
        .map_err(|error| input.failure(error))?;
    input.show_notes(&stats.notes);
    report.draw(|| picture::stats(&stats))?;
    if report.json {
        return print_json(&stats);
    }
    let top = stats.occupancy.iter().flatten().copied().fold(0.0, f64::max);
    let table = percentages(&stats.occupancy, top, table_style(), |_| None);
    let mut lines = vec![
        inert(format!("{} boards: {}\n", grouped(stats.boards), stats.rules)),
        format!("Boards with a ship, %\n{table}\n"),
        "Across, %  Down, %  Across if uniform, %  Ship".into(),
    ];
    for ship in &stats.orientation {
        let expected = ship
            .expected_horizontal
            .map_or("unknown".into(), |share| format!("{:.2}", 100.0 * share));
        let across = 100.0 * ship.horizontal;
        let down = 100.0 * ship.vertical;
        let name = text::inert(&ship.name);
        lines.push(format!("{across:>9.2}  {down:>7.2}  {expected:>20}  {name} ({})", ship.length));
    }
    lines.push(format!("\n{}", stats.verdict()));
    lines.extend(
        stats.furthest.iter().map(|furthest| inert(format!("Furthest from uniform: {furthest}"))),
    );
    if stats.expected.is_some() && !stats.expected_exact {
        let caveat = "These rules are past the budget for counting, so the comparison is with a \
                      uniform sample";
        lines.push(caveat.into());
    }
    print(lines.join("\n"))
}
