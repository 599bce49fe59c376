//! `fleetgen replay`.

use std::path::PathBuf;

use fleetgen::{Announce, Cell, Replay, parse_announce, parse_count, picture};

use crate::failure::Failure;
use crate::flags::{ReportFlags, RulesFlags, noted};
use crate::terminal::{inert, print, print_json};
use crate::watch::watch;

/// Show a recorded game: each shot's exact chance, beside the best on offer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fleetgen play -n 100 --player hunt --record games.jsonl
  fleetgen replay games.jsonl -o longest.svg")]
pub struct Args {
    /// A file from play --record; - is standard input
    #[arg(value_name = "RECORD")]
    record: PathBuf,
    /// The number of the game, from 0 [default: the longest]
    #[arg(long, value_name = "INDEX", value_parser = parse_count)]
    game: Option<u64>,
    /// The name of the player [default: the one that took the most shots]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// What the defender said: hits, sinkings, lengths, names or all [default: as the file shows]
    #[arg(long, value_name = "WHAT", value_parser = parse_announce)]
    announce: Option<Announce>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    rules: RulesFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut settings = args.rules.settings()?;
    settings.announce = args.announce;
    args.report.add_to(&mut settings);
    let settings = noted(settings);
    let replay = watch("Replaying", "shots", false, |progress| {
        settings.replay(&args.record, args.game, args.player.as_deref(), progress)
    })?;
    args.report.draw(|| picture::replay(&replay))?;
    if args.report.json { print_json(&replay) } else { print(inert(table(&replay))) }
}

fn table(replay: &Replay) -> String {
    let name = |cell: Option<Cell>| cell.map_or(String::new(), |cell| cell.to_string());
    let mut lines = vec![
        format!("{}, {}\n", replay.title(), replay.rules),
        "turn  shot  result  chance    best  best cell".into(),
    ];
    for shot in &replay.shots {
        let result = if shot.grade.legal { shot.result } else { "repeat" };
        let mark = if replay.costliest == Some(shot.turn) { "<- costliest" } else { "" };
        let line = format!(
            "{:>4}  {:4}  {result:6}  {:>5.1}%  {:>5.1}%  {:4}  {mark}",
            shot.turn,
            name(shot.grade.cell),
            100.0 * shot.grade.chance,
            100.0 * shot.grade.best_chance,
            name(shot.grade.best_shot),
        );
        lines.push(line.trim_end().into());
    }
    lines.push(format!("\n{}", replay.summary()));
    lines.extend(replay.error.iter().map(|error| format!("The game was not finished: {error}")));
    lines.join("\n")
}
