//! `fleetgen heatmap`.

use fleetgen::draw::odds::{caption, table};
use fleetgen::draw::table::labelled_percentages;
use fleetgen::text::inert;
use fleetgen::{is_slow_to_count, parse_count, picture};

use crate::failure::Failure;
use crate::flags::{GameFlags, ReportFlags, noted};
use crate::terminal::{note, print, print_json, table_style};
use crate::watch::watch;

/// Give each cell's probability of holding a ship, and the best next shot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen heatmap --rules russian
  printf 'B7 miss\\nC3 hit\\n' | fleetgen heatmap --shots - -o odds.svg")]
pub struct Args {
    /// Also give the odds of each ship by itself
    #[arg(long)]
    ships: bool,
    /// Estimate from this many random boards, in place of counting
    #[arg(long, value_name = "COUNT", value_parser = parse_count, conflicts_with = "exact")]
    samples: Option<u64>,
    /// Fail where the rules are past the budget for counting, and never sample
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = noted(args.game.settings()?);
    settings.ships = args.ships;
    settings.samples = args.samples;
    settings.exact = args.exact;
    args.report.add_to(&mut settings);
    settings.check_files()?;
    let (odds, game) = watch("Counting", "steps", false, |progress| {
        let game = settings.labelled_game(progress)?;
        if args.samples.is_none() && is_slow_to_count(&game.game) {
            note(
                "note: counting these boards may take a while; --samples N estimates the odds from N boards instead",
            );
        }
        Ok::<_, fleetgen::Error>((settings.heatmap(&game, progress)?, game.game))
    })?;
    args.report.draw(|| picture::heatmap(&game, &odds))?;
    if args.report.json {
        return print_json(&odds);
    }
    let signs = if game.shots().is_empty() { "" } else { " (· miss, X hit, # sunk)" };
    let best = match odds.best_shot() {
        Some(cell) => format!(
            "Best shot: {} ({:.1}%)",
            inert(&odds.labels().name(cell)),
            100.0 * odds.at(cell)
        ),
        None => "Every ship is sunk".into(),
    };
    let table = table(&game, &odds, table_style());
    for ship in odds.ships().unwrap_or_default() {
        let top = ship.probability.iter().flatten().copied().fold(0.0, f64::max);
        let table =
            labelled_percentages(&ship.probability, odds.labels(), top, table_style(), |_| None);
        print(format!("Chance of {} ({}), %\n{table}\n", inert(&ship.name), ship.length))?;
    }
    print(format!("Chance of a ship, %{signs}\n{table}\n{}\n{best}", caption(&odds)))
}
