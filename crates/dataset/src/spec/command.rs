//! A spec as the shell command that remakes its file, and as its differences from another spec.

use std::path::Path;

use fleetgen_core::text::{inert_json, is_hidden};
use fleetgen_core::{Announce, Draw};

use super::manifest::shot_lines;
use super::{Container, PuzzleKind, Records, Spec, Stream};

/// One flag of the command.
#[derive(PartialEq)]
struct Flag {
    /// Its long name.
    name: &'static str,
    /// Its value in shell words. That is empty for a switch, and `None` if the flag is left out.
    value: Option<String>,
}

impl Flag {
    fn new(name: &'static str, value: Option<impl ToString>) -> Self {
        Self { name, value: value.map(|value| value.to_string()) }
    }

    fn switch(name: &'static str, is_on: bool) -> Self {
        Self::new(name, is_on.then_some(""))
    }

    /// The flag as it is typed, unless it is left out.
    fn typed(&self) -> Option<String> {
        let flag = match self.name {
            "boards" => "-n".into(),
            "output" => "-o".into(),
            name => format!("--{name}"),
        };
        let value = self.value.as_ref()?;
        Some(match value.trim_start_matches(['\'', '"']).chars().next() {
            None => flag,
            Some('-') => format!("{flag}={value}"),
            Some(_) => format!("{flag} {value}"),
        })
    }

    fn in_words(&self) -> String {
        match &self.value {
            Some(value) if self.name == "prior" => {
                format!("a prior with the checksum {:08x}", crc32fast::hash(value.as_bytes()))
            }
            Some(value) => format!("{} {value}", self.name).trim_end().into(),
            None => format!("no {}", self.name),
        }
    }
}

impl Spec {
    fn flags(&self) -> Vec<Flag> {
        let Stream { records, draw, seed, .. } = self.stream;
        let mut flags = vec![Flag::new("boards", Some(self.whole.end - self.whole.start))];
        match records.puzzles() {
            Some(kind) => flags.extend(self.puzzle_flags(kind)),
            None => flags.extend(self.board_flags()),
        }
        flags.extend([
            Flag::new("seed", (draw != Draw::Ordered).then_some(seed)),
            Flag::new("start", Some(self.whole.start).filter(|&start| start > 0)),
            Flag::new("shard", self.shard),
            Flag::new("format", (records == Records::Boards).then_some(self.encoding.format())),
            Flag::new("level", self.encoding.level()),
            Flag::new("container", Some(self.encoding.container())),
        ]);
        flags
    }

    fn puzzle_flags(&self, kind: PuzzleKind) -> Vec<Flag> {
        vec![
            Flag::new("size", Some(self.rules().size())),
            Flag::new("fleet", Some(shell_word(&self.rules().fleet().to_string()))),
            Flag::new("difficulty", Some(kind.difficulty)),
            Flag::new("hidden-counts", Some(kind.hidden_counts).filter(|&hidden| hidden > 0)),
            Flag::switch("unique", kind.unique),
            Flag::switch("prompt", kind.prompt),
        ]
    }

    /// The flags that choose boards, or positions.
    fn board_flags(&self) -> Vec<Flag> {
        let Stream { records, ref game, draw, split, .. } = self.stream;
        let rules = game.rules();
        let preset = rules.preset_name();
        let is_custom = preset.is_none();
        let fleet = rules.fleet().to_string();
        let is_typable = fleet.parse().as_ref() == Ok(rules.fleet());
        let rules_file = || file_of(&[inert_json(&serde_json::json!(rules).to_string())]);
        let shots = shot_lines(game);
        let announce = Some(game.announce()).filter(|&announce| announce != Announce::default());
        let positions = records.positions();
        vec![
            Flag::new("rules", preset.map(String::from).or((!is_typable).then(rules_file))),
            Flag::new("size", is_custom.then_some(rules.size())),
            Flag::new("fleet", (is_custom && is_typable).then(|| shell_word(&fleet))),
            Flag::new("spacing", is_custom.then_some(rules.spacing())),
            Flag::new("shots", (!shots.is_empty()).then(|| file_of(&shots))),
            Flag::new("grid", fleetgen_import::grid_lines(game).map(|lines| file_of(&lines))),
            Flag::new(
                "prior",
                game.prior().map(|it| file_of(&[serde_json::json!(it).to_string()])),
            ),
            Flag::new("announce", announce.map(Announce::name)),
            Flag::new("placement", (draw == Draw::Sequential).then(|| self.stream.placement())),
            Flag::switch("unique", draw == Draw::Unique),
            Flag::switch("ordered", draw == Draw::Ordered),
            Flag::new("player", positions.map(|kind| kind.player)),
            Flag::switch("odds", positions.is_some_and(|kind| kind.odds)),
            Flag::switch("prompt", positions.is_some_and(|kind| kind.prompt)),
            Flag::new("split", split),
        ]
    }

    /// The shell command that makes this file. Without a name, it writes to standard output.
    ///
    /// Shots and priors go in by bash's process substitution, and so do names that `--fleet` cannot spell.
    pub fn command(&self, output: Option<&Path>) -> String {
        let implied = output.map_or(Some(Container::Plain), Container::named_by);
        let mut flags = self.flags();
        if implied == Some(self.encoding.container()) {
            flags.retain(|flag| flag.name != "container");
        }
        flags.push(Flag::new("output", output.map(|path| shell_word(&path.to_string_lossy()))));
        let command = match self.stream.records {
            Records::Boards => "generate",
            Records::Positions(_) => "positions",
            Records::Puzzles(_) if output.is_none() => "puzzle generate --json",
            Records::Puzzles(_) => "puzzle generate",
        };
        let flags: Vec<String> = flags.iter().filter_map(Flag::typed).collect();
        format!("fleetgen {command} {}", flags.join(" "))
    }

    /// The settings in which an earlier run differs from this one, in words.
    pub(crate) fn differences(&self, earlier: &Self) -> Vec<String> {
        let change = |was: &str, now: &str| format!("it had {was}, and this run has {now}");
        let [was, now] = [earlier, self].map(|spec| spec.stream.records.name());
        if was != now {
            return vec![change(was, now)];
        }
        let pairs = earlier.flags().into_iter().zip(self.flags());
        let changed = pairs.filter(|(was, now)| was != now);
        changed.map(|(was, now)| change(&was.in_words(), &now.in_words())).collect()
    }
}

/// A word as a shell reads it back.
pub fn shell_word(word: &str) -> String {
    // A comma is special only between braces, and `=` only in a command's first word.
    let plain = word.replace([',', '='], "");
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote = |text| quoter.quote(text).expect("any text is allowed").into_owned();
    if quote(&plain) == plain { word.into() } else { quote(word) }
}

/// A process substitution that gives these lines, and that shows no hidden character.
fn file_of(lines: &[String]) -> String {
    let has_hidden = lines.iter().any(|line| line.contains(is_hidden));
    let word = |line: &String| {
        if has_hidden { shell_word(&octal_escaped(line)) } else { shell_word(line) }
    };
    let words: Vec<String> = lines.iter().map(word).collect();
    let conversion = if has_hidden { 'b' } else { 's' };
    format!("<(printf '%{conversion}\\n' {})", words.join(" "))
}

/// A line as the `%b` of `printf` reads it back.
fn octal_escaped(line: &str) -> String {
    let mut escaped = String::new();
    for c in line.chars() {
        if is_hidden(c) || c == '\\' {
            escaped.extend(c.to_string().bytes().map(|byte| format!("\\0{byte:03o}")));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
