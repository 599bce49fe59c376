//! `fleetgen heatmap`.

use fleetgen::{heatmap, picture};
use fleetgen_draw::odds::{caption, table};

use crate::failure::Failure;
use crate::flags::{GameFlags, ReportFlags, noted};
use crate::terminal::{print, print_json, table_style};
use crate::watch::watch;

/// Give each cell's probability of holding a ship, and the best next shot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen heatmap --rules russian
  printf 'B7 miss\\nC3 hit\\n' | fleetgen heatmap --shots - -o odds.svg")]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let settings = noted(args.game.settings()?);
    args.report.check()?;
    let (odds, game) = watch("Counting", "", false, |progress| {
        let game = settings.game(progress)?;
        Ok::<_, fleetgen::Error>((heatmap(&game, progress)?, game))
    })?;
    args.report.draw(|| picture::heatmap(&game, &odds))?;
    if args.report.json {
        return print_json(&odds);
    }
    let signs = if game.shots().is_empty() { "" } else { " (· miss, X hit, # sunk)" };
    let best = match odds.best_shot() {
        Some(cell) => format!("Best shot: {cell} ({:.1}%)", 100.0 * odds.at(cell)),
        None => "Every ship is sunk".into(),
    };
    let table = table(&game, &odds, table_style());
    print(format!("Chance of a ship, %{signs}\n{table}\n{}\n{best}", caption(&odds)))
}
