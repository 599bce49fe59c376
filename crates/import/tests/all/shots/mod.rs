//! Shot lines, tables of shots and grids, read as users write them.

mod announcing;
mod grids;
mod lines;
mod mutations;
mod tables;

use fleetgen_core::{Announce, Progress, Rules, Spacing};
use fleetgen_import::{GameHints, GameText, LabelledGame, Pairs, ShotLogError, read_game};

fn rules(size: &str, fleet: &str) -> Rules {
    Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), Spacing::Touch).unwrap()
}

/// Reads a game with hints that are written like `where seat=1; origin 0`.
fn read(rules: &Rules, text: GameText<'_>, words: &str) -> Result<LabelledGame, ShotLogError> {
    let mut hints = GameHints::default();
    for (name, value) in words.split(';').filter_map(|hint| hint.trim().split_once(' ')) {
        match name {
            "announce" => hints.announce = Announce::named(value),
            "columns" => hints.table.columns = value.parse()?,
            "legend" => hints.legend = value.parse()?,
            "origin" => hints.table.origin = Some(value.parse()?),
            "pairs" => hints.pairs = Pairs::named(value),
            "where" => hints.table.filters.push(value.parse()?),
            _ => panic!("{name} is no hint"),
        }
    }
    read_game(rules, text, &hints, &Progress::new())
}

/// The shots of a log under the classic rules, separated by commas, or else the error's message.
fn shots(text: &str, hints: &str) -> String {
    match read(&Rules::classic(), GameText::Log(text), hints) {
        Ok(read) => {
            read.game.shots().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        }
        Err(error) => format!("error: {error}"),
    }
}

#[track_caller]
fn assert_refused(text: &str, hints: &str, cause: &str) {
    let message = shots(text, hints);
    assert!(message.starts_with("error") && message.contains(cause), "{text:?}: {message}");
}
