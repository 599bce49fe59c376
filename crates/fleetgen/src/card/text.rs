//! The Markdown of a card.

use fleetgen_core::text::{grouped, human_bytes, inert};
use fleetgen_core::{Announce, Draw, Game, Spacing};
use fleetgen_dataset::Stream;

use super::header::Config;
use super::series::{Folder, Series};

/// The most rows or commands in one list.
const MOST_LISTED: usize = 50;

/// A user's text, such that Markdown shows it as it is.
fn plain(text: &str) -> String {
    let escaped = |c: char| if "\\`*_[]<>|&#~$!".contains(c) { format!("\\{c}") } else { c.into() };
    inert(&text.replace(['\n', '\r'], " ")).chars().map(escaped).collect()
}

/// The first lines of a list, and a line that counts the rest.
fn listed(mut lines: Vec<String>) -> String {
    let rest = lines.len().saturating_sub(MOST_LISTED);
    lines.truncate(MOST_LISTED);
    lines.extend((rest > 0).then(|| format!("\nThere are {} more.", grouped(rest as u64))));
    lines.join("\n")
}

/// Lines as a block of code, which no text inside can end.
fn code(text: &str) -> String {
    text.lines().map(|line| format!("    {}", inert(line))).collect::<Vec<_>>().join("\n")
}

fn has_positions(series: &Series) -> bool {
    series.config.starts_with("positions") || series.config.starts_with("prompts")
}

pub(super) fn body(folder: &Folder, configs: &[Config]) -> String {
    let mut about = Vec::new();
    if folder.series.iter().any(|series| !has_positions(series)) {
        about.push("Battleship boards, each of which is one legal layout of the whole fleet.");
    }
    if folder.series.iter().any(has_positions) {
        about.push(
            "Battleship positions, each of which is a moment in a game, with the true board.",
        );
    }
    let sections = [
        format!("\n# {}\n\n{}", plain(&folder.name), about.join(" ")),
        rules(&folder.game),
        files(&folder.series),
        splits(&folder.series),
        columns(folder),
        loading(configs),
        origin(&folder.series),
    ];
    let filled: Vec<String> = sections.into_iter().filter(|section| !section.is_empty()).collect();
    filled.join("\n\n") + "\n"
}

fn rules(game: &Game) -> String {
    let rules = game.rules();
    let spacing = match rules.spacing() {
        Spacing::Touch => "Ships may touch.",
        Spacing::Corners => "Ships may touch only at their corners.",
        _ => "Ships never touch, even at their corners.",
    };
    let preset =
        rules.preset_name().map_or(String::new(), |name| format!("These are the `{name}` rules. "));
    let size = rules.size();
    let mut lines = vec![
        format!(
            "## Rules\n\n{preset}The board is {} cells wide and {} high. {spacing}\n",
            size.width(),
            size.height()
        ),
        "| Number | Ship | Length |\n|---|---|---|".into(),
    ];
    for (number, (ship, label)) in (1..).zip(rules.ships().iter().zip(rules.fleet().labels())) {
        lines.push(format!("| {number} | {} | {} |", plain(label), ship.length));
    }
    if !game.shots().is_empty() {
        let shots: Vec<String> = game.shots().iter().map(|shot| plain(&shot.to_string())).collect();
        let order = if game.is_in_order() { "in this order" } else { "in an unknown order" };
        let silent =
            if game.announce() == Announce::Hits { ", with no sinking announced" } else { "" };
        lines.push(format!(
            "\nEvery board fits these shots, {order}{silent}: {}.",
            shots.join(", ")
        ));
    }
    lines.join("\n")
}

fn files(all: &[Series]) -> String {
    let row = |series: &Series| {
        let format = match series.config {
            "ships" | "cells" => format!("`{}`", series.config),
            "other" => "other".into(),
            _ => "positions".into(),
        };
        let first = &series.files[0].name;
        let name = match series.numbered_name() {
            Some((before, _, after)) => plain(&format!("{before}*{after}")),
            None if series.files.len() > 1 => plain(first) + ", ...",
            None => plain(first),
        };
        let split = series.kind.split;
        let files = series.files.len();
        let boards = grouped(series.boards());
        let bytes = human_bytes(series.files.iter().map(|file| file.bytes).sum());
        format!("| {split} | {name} | {files} | {boards} | {bytes} | {format} |")
    };
    let heading = "| Split | Name | Files | Boards | Size | Format |\n|---|---|---|---|---|---|";
    format!("## Files\n\n{heading}\n{}", listed(all.iter().map(row).collect()))
}

/// Whether the splits are sure to share no board. A folder with one split needs no such section.
fn splits(all: &[Series]) -> String {
    if all.iter().all(|series| series.kind.split == all[0].kind.split) {
        return String::new();
    }
    let are_disjoint = all.iter().flat_map(|series| &series.files).all(|file| file.is_in_split);
    let verdict = if are_disjoint {
        "The splits share no board, even turned or mirrored. A hash of the cells that hold a ship \
         decides the split of each board."
    } else {
        "**These splits may share boards**, as they are or turned or mirrored, since not all of \
         them were made with fleetgen's `--split`."
    };
    format!("## Splits\n\n{verdict}")
}

fn columns(folder: &Folder) -> String {
    let rules = folder.game.rules();
    let area = rules.size().area();
    let has = |config, is_parquet| {
        let is_it =
            |series: &Series| series.config == config && series.kind.is_parquet == is_parquet;
        folder.series.iter().any(is_it)
    };
    let numbers =
        "0 is water, and any other value is the number of a ship in the table of the rules";
    let mut parts = Vec::new();
    if has("ships", true) {
        let mut lines = vec![
            "A row of Parquet in the `ships` format is one board. `x` is the column of a ship's first cell and `y` \
             is its row, both from 0 at the top left. `direction` is 0 for across and 1 for down.\n"
                .to_owned(),
            "| Columns | Ship |\n|---|---|".into(),
        ];
        for (number, label) in (1..).zip(rules.fleet().labels()) {
            lines.push(format!(
                "| `ship{number}_x`, `ship{number}_y`, `ship{number}_direction` | {} |",
                plain(label)
            ));
        }
        parts.push(lines.join("\n"));
    }
    if has("cells", true) {
        parts.push(format!("A row of Parquet in the `cells` format is one board. Its column `cells` has {area} numbers, row by row from the top left: {numbers}."));
    }
    if has("ships", false) {
        parts.push(
            "A line in the `ships` format is a JSON object. Its key `ships` lists each ship's `name` and `length`, \
             the `x` and `y` of its first cell from 0 at the top left, and its `direction`: `h` for across or `v` for down."
                .into(),
        );
    }
    parts.extend(position_columns(&folder.series));
    if parts.is_empty() { String::new() } else { format!("## Columns\n\n{}", parts.join("\n\n")) }
}

fn position_columns(all: &[Series]) -> Option<String> {
    all.iter().find(|series| has_positions(series))?;
    let mut lines = vec![
        "A position has these columns or keys. A grid is a flat list, row by row from the top left.\n",
        "| Name | Value |\n|---|---|",
        "| `index` | The record's number in its seed's stream |",
        "| `shots` | The cells fired at, in order, each `y * width + x` |",
        "| `seen` | A grid: 0 not shot, 1 miss, 2 hit, 3 a hit announced as sinking |",
        "| `sunk` | What was announced at each sinking: the ship's number, its length, or 0 |",
        "| `board` | A grid: 0 for water, or the number of a ship in the table of the rules |",
    ];
    if all.iter().any(|series| series.config.ends_with("with_odds")) {
        lines.push("| `odds` | A grid: each cell's exact chance of a ship, given the answers |");
    }
    if all.iter().any(|series| series.config.starts_with("prompts")) {
        lines.push(
            "| `prompt` | The rules and the game so far, as a question for a language model |",
        );
    }
    Some(lines.join("\n"))
}

fn loading(configs: &[Config]) -> String {
    if configs.is_empty() {
        return String::new();
    }
    let has_several = configs.len() > 1;
    let mut program = vec!["from datasets import load_dataset".to_owned()];
    for config in configs {
        let name = if has_several { format!(", \"{}\"", config.name) } else { String::new() };
        for split in config.splits() {
            program.push(format!(
                "{split} = load_dataset(\"FOLDER_OR_REPOSITORY\"{name}, split=\"{split}\")"
            ));
        }
    }
    let why = if has_several { "Files with other columns are another config.\n\n" } else { "" };
    format!("## Loading\n\n{why}{}", code(&program.join("\n")))
}

fn origin(all: &[Series]) -> String {
    let specs = all.iter().flat_map(|series| &series.files).flat_map(|file| &file.spec);
    let mut draws: Vec<String> = specs
        .map(|spec| {
            let Stream { records, game, draw, split, seed } = spec.stream();
            let split = split.map_or(String::new(), |split| format!("the {split} split, "));
            let prior =
                if game.prior().is_some() { "under the prior in the command, " } else { "" };
            let seed =
                format!("{prior}{split}seed {seed}, stream version {}", spec.stream_version());
            if let Some(kind) = records.positions() {
                let player = kind.player;
                let announce = game.announce().name();
                return format!(
                    "- Positions of the `{player}` player, with `{announce}` announced: {seed}."
                );
            }
            match draw {
                Draw::Ordered => "- Boards in rank order, which needs no seed.".into(),
                Draw::Unique => format!("- Uniform boards with no repeats: {seed}."),
                Draw::Sequential => {
                    format!("- Boards placed ship by ship, which is not uniform: {seed}.")
                }
                _ if game.prior().is_some() => {
                    format!("- Independent boards, not uniform: {seed}.")
                }
                _ => format!("- Independent, exactly uniform boards: {seed}."),
            }
        })
        .collect();
    draws.sort_unstable();
    draws.dedup();
    let commands: Vec<String> =
        all.iter().flat_map(Series::commands).map(|command| code(&command)).collect();
    let is_complete = all.iter().all(|series| !series.commands().is_empty());
    let mut parts = vec!["## Origin".to_owned()];
    if !commands.is_empty() {
        parts.extend([
            listed(draws),
            "fleetgen remakes the same files with:".into(),
            listed(commands),
        ]);
    }
    if !is_complete {
        let which = if parts.len() > 1 { "The other files" } else { "The files" };
        parts.push(format!("{which} hold no seed, so no command remakes them."));
    }
    parts.join("\n\n")
}
