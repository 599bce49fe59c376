//! The YAML at the top of a card, from which Hugging Face `datasets` learns the splits.

use fleetgen_core::text::inert_json;
use serde_json::Value;

use super::series::{Contents, Series};
use crate::read::Keys;
use crate::{Container, Format};

/// Files with the same columns, which load together.
pub(super) struct Config<'a> {
    pub name: &'static str,
    pub series: Vec<&'a Series>,
}

impl Config<'_> {
    /// Its splits, in order of first appearance.
    pub fn splits(&self) -> Vec<&'static str> {
        let mut splits = Vec::new();
        for split in self.series.iter().map(|series| series.split()) {
            if !splits.contains(&split) {
                splits.push(split);
            }
        }
        splits
    }
}

/// The files that `datasets` can load. It takes one kind of file from a folder, so the first of
/// these containers that is there stands for the others. Lines of JSON must be objects for it.
pub(super) fn configs(contents: &Contents) -> Vec<Config<'_>> {
    let is_loadable = |series: &&Series| {
        let has_objects = series.format == Some(Format::Ships) || series.positions.is_some();
        let is_json = has_objects && series.name.contains(".json");
        series.boards > 0 && (is_json || series.container == Some(Container::Parquet))
    };
    let loadable = || contents.series.iter().filter(is_loadable);
    let containers =
        [Container::Parquet, Container::Plain, Container::Gzip, Container::Zstd].map(Some);
    let Some(container) =
        containers.into_iter().find(|&wanted| loadable().any(|series| series.container == wanted))
    else {
        return Vec::new();
    };
    let kinds = [
        ("ships", Some(Format::Ships), None),
        ("cells", Some(Format::Cells), None),
        ("positions", None, Some(Keys::Position)),
        ("positions_with_odds", None, Some(Keys::PositionWithOdds)),
        ("other", None, None),
    ];
    let config = |(name, format, positions)| Config {
        name,
        series: loadable()
            .filter(|series| series.container == container)
            .filter(|series| series.format == format && series.positions == positions)
            .collect(),
    };
    let mut configs = Vec::from(kinds.map(config));
    configs.retain(|config| !config.series.is_empty());
    if let [only] = &mut configs[..] {
        only.name = "default";
    }
    configs
}

/// A text as a string of YAML, which takes those of JSON.
fn quoted(text: &str) -> String {
    inert_json(&Value::from(text).to_string())
}

/// A name as a pattern that matches only itself.
fn without_wildcards(name: &str) -> String {
    name.chars().map(|c| if "*?[".contains(c) { format!("[{c}]") } else { c.into() }).collect()
}

/// The Hub's name for the order of magnitude of a dataset.
fn size_category(boards: u64) -> String {
    const EDGES: [&str; 10] = ["1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B", "100B", "1T"];
    match (boards.max(1).ilog10() as usize).checked_sub(3) {
        None => "n<1K".into(),
        Some(edge) if edge + 1 < EDGES.len() => format!("{}<n<{}", EDGES[edge], EDGES[edge + 1]),
        Some(_) => "n>1T".into(),
    }
}

pub(super) fn header(contents: &Contents, configs: &[Config]) -> String {
    let boards = match configs.first() {
        Some(config) => config.series.iter().map(|series| series.boards).sum(),
        None => contents.series.iter().map(|series| series.boards).sum(),
    };
    let mut lines = vec![
        "---".into(),
        format!("pretty_name: {}", quoted(&contents.name)),
        "tags:\n- battleship\n- games\n- synthetic".into(),
        format!("size_categories:\n- {}", size_category(boards)),
    ];
    lines.extend((!configs.is_empty()).then(|| "configs:".into()));
    for (number, config) in configs.iter().enumerate() {
        lines.push(format!("- config_name: {}", config.name));
        lines.extend((number == 0 && configs.len() > 1).then(|| "  default: true".into()));
        lines.push("  data_files:".into());
        for split in config.splits() {
            lines.push(format!("  - split: {split}\n    path:"));
            let own = config.series.iter().filter(|series| series.split() == split);
            lines.extend(
                own.map(|series| format!("    - {}", quoted(&series.pattern(without_wildcards)))),
            );
        }
    }
    lines.join("\n") + "\n---\n"
}
