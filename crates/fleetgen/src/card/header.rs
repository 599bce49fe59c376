//! The YAML at the top of a card, from which Hugging Face `datasets` learns the splits.

use fleetgen_core::Split;
use fleetgen_core::text::inert_json;
use serde_json::Value;

use super::series::{CONFIGS, Folder, Series};

/// Files with the same columns, which load together.
pub(super) struct Config<'a> {
    pub name: &'static str,
    pub series: Vec<&'a Series>,
}

impl Config<'_> {
    /// The splits that it has files of.
    pub fn splits(&self) -> impl Iterator<Item = Split> {
        let has = |split: &Split| self.series.iter().any(|series| series.kind.split == *split);
        Split::ALL.iter().copied().filter(has)
    }
}

/// The configs of a folder. Empty files are left out, since `datasets` fails on them.
pub(super) fn configs(folder: &Folder) -> Vec<Config<'_>> {
    let config = |name| {
        let own =
            folder.series.iter().filter(|series| series.config == name && series.boards() > 0);
        Config { name, series: own.collect() }
    };
    let mut configs = Vec::from(CONFIGS.map(config));
    configs.retain(|config| !config.series.is_empty());
    if let [only] = &mut configs[..] {
        only.name = "default";
    }
    configs
}

/// Patterns that match the files of a series, and no others.
fn patterns(series: &Series) -> Vec<String> {
    if let Some((before, digits, after)) = series.numbered_name() {
        // A star in place of the digits would also match the shards of a longer name.
        return vec![
            without_wildcards(before) + &"[0-9]".repeat(digits) + &without_wildcards(after),
        ];
    }
    let filled = series.files.iter().filter(|file| file.boards > 0);
    filled.map(|file| without_wildcards(&file.name)).collect()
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

pub(super) fn header(folder: &Folder, configs: &[Config]) -> String {
    let boards = configs.iter().take(1).flat_map(|it| &it.series).map(|it| it.boards()).sum();
    let mut lines = vec![
        "---".into(),
        format!("pretty_name: {}", quoted(&folder.name)),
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
            let own = config.series.iter().filter(|series| series.kind.split == split);
            let patterns = own.flat_map(|series| patterns(series));
            lines.extend(patterns.map(|pattern| format!("    - {}", quoted(&pattern))));
        }
    }
    lines.join("\n") + "\n---\n"
}
