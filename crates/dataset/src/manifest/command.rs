//! A manifest as the shell command that remakes its file, and as its differences from another.

use std::path::Path;

use fleetgen_core::text::{inert_json, is_hidden};
use fleetgen_core::{Announce, Draw};

use super::{Manifest, shot_lines};
use crate::{Container, PuzzleKind, Records, Setting};

/// A setting of a file. Its value is in shell words: empty for a switch, and `None` if not needed.
#[derive(PartialEq)]
struct Choice {
    /// The name of its long flag.
    name: &'static str,
    value: Option<String>,
}

impl Choice {
    fn new(name: impl Into<&'static str>, value: Option<String>) -> Self {
        Self { name: name.into(), value }
    }

    fn is(&self, setting: Setting) -> bool {
        self.name.parse() == Ok(setting)
    }

    /// The flag with its value, if it is needed.
    fn flag(&self) -> Option<String> {
        let flag = match self.name.parse() {
            Ok(Setting::Boards) => "-n".into(),
            Ok(Setting::Output) => "-o".into(),
            _ => format!("--{}", self.name),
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
            Some(value) => format!("{} {value}", self.name).trim_end().into(),
            None => format!("no {}", self.name),
        }
    }
}

impl Manifest {
    fn choices(&self) -> Vec<Choice> {
        self.records
            .puzzles()
            .map_or_else(|| self.board_choices(), |kind| self.puzzle_choices(kind))
    }

    fn puzzle_choices(&self, kind: PuzzleKind) -> Vec<Choice> {
        let rules = self.rules();
        let hidden = (kind.hidden_counts > 0).then(|| kind.hidden_counts.to_string());
        vec![
            Choice::new(Setting::Boards, Some((self.whole.end - self.whole.start).to_string())),
            Choice::new(Setting::Size, Some(rules.size().to_string())),
            Choice::new(Setting::Fleet, Some(quoted(&rules.fleet().to_string()))),
            Choice::new("difficulty", Some(kind.difficulty.to_string())),
            Choice::new("hidden-counts", hidden),
            Choice::new(Setting::Unique, kind.unique.then(String::new)),
            Choice::new("prompt", kind.prompt.then(String::new)),
            Choice::new(Setting::Seed, Some(self.seed.to_string())),
            Choice::new(
                Setting::Start,
                (self.whole.start > 0).then(|| self.whole.start.to_string()),
            ),
            Choice::new(Setting::Shard, self.shard.map(|shard| shard.to_string())),
            Choice::new(Setting::Container, Some(self.container.to_string())),
        ]
    }

    /// The choices of boards, or of positions.
    fn board_choices(&self) -> Vec<Choice> {
        let rules = self.rules();
        let preset = rules.preset_name();
        let custom = |value: String| preset.is_none().then_some(value);
        let fleet = rules.fleet().to_string();
        let is_typable = fleet.parse().as_ref() == Ok(rules.fleet());
        let rules_file = || file_of(&[inert_json(&crate::rules_json(rules).to_string())]);
        let shots = shot_lines(&self.game);
        let announce = self.game.announce();
        let switch = |draw| (self.draw == draw).then(String::new);
        let is_sequential = self.draw == Draw::Sequential;
        let positions = self.records.positions();
        let values = [
            (Setting::Boards, Some((self.whole.end - self.whole.start).to_string())),
            (Setting::Rules, preset.map(String::from).or((!is_typable).then(rules_file))),
            (Setting::Size, custom(rules.size().to_string())),
            (Setting::Fleet, custom(quoted(&fleet)).filter(|_| is_typable)),
            (Setting::Spacing, custom(rules.spacing().to_string())),
            (Setting::Shots, (!shots.is_empty()).then(|| file_of(&shots))),
            (Setting::Grid, fleetgen_import::grid_lines(&self.game).map(|lines| file_of(&lines))),
            (Setting::Announce, (announce != Announce::default()).then(|| announce.name().into())),
            (Setting::Placement, is_sequential.then(|| self.placement().to_string())),
            (Setting::Unique, switch(Draw::Unique)),
            (Setting::Ordered, switch(Draw::Ordered)),
            (Setting::Player, positions.map(|kind| kind.player.to_string())),
            (Setting::Odds, positions.filter(|kind| kind.odds).map(|_| String::new())),
            (Setting::Split, self.split.map(|split| split.to_string())),
            (Setting::Seed, (self.draw != Draw::Ordered).then(|| self.seed.to_string())),
            (Setting::Start, (self.whole.start > 0).then(|| self.whole.start.to_string())),
            (Setting::Shard, self.shard.map(|shard| shard.to_string())),
            (Setting::Format, positions.is_none().then(|| self.format.to_string())),
            (Setting::Level, self.level.map(|level| level.to_string())),
            (Setting::Container, Some(self.container.to_string())),
        ];
        values.into_iter().map(|(setting, value)| Choice::new(setting, value)).collect()
    }

    /// The shell command that makes this file, or without a name its bytes on standard output.
    /// Shots, and names that a fleet as text cannot spell, go in by bash's process substitution.
    pub fn command(&self, output: Option<&Path>) -> String {
        let implied = output.map_or(Some(Container::Plain), |path| Container::for_path(path).ok());
        let mut choices = self.choices();
        if implied == Some(self.container) {
            choices.retain(|choice| !choice.is(Setting::Container));
        }
        let command = match self.records {
            Records::Boards => "generate",
            Records::Positions(_) => "positions",
            Records::Puzzles(_) if output.is_none() => "puzzle generate --json",
            Records::Puzzles(_) => "puzzle generate",
        };
        let value = output.map(|path| quoted(&path.to_string_lossy()));
        choices.push(Choice::new(Setting::Output, value));
        let flags: Vec<String> = choices.iter().filter_map(Choice::flag).collect();
        format!("fleetgen {command} {}", flags.join(" "))
    }

    /// How the settings of an earlier run differ from these.
    pub(crate) fn differences(&self, earlier: &Self) -> String {
        let was = earlier.records.name();
        if was != self.records.name() {
            return format!("it had {was}, and this run has {}", self.records.name());
        }
        let mut changes = Vec::new();
        for (was, now) in earlier.choices().iter().zip(&self.choices()) {
            if was != now {
                let was = was.in_words();
                changes.push(format!("it had {was}, and this run has {}", now.in_words()));
            }
        }
        changes.join("; ")
    }
}

/// A word as a shell reads it back.
fn quoted(word: &str) -> String {
    // A comma means something only between braces, so the usual fleet needs no quotes.
    let without_commas = word.replace(',', "");
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote = |text| quoter.quote(text).expect("any text is allowed").into_owned();
    if quote(&without_commas) == without_commas { word.into() } else { quote(word) }
}

/// A process substitution that gives these lines, and that shows no hidden character.
fn file_of(lines: &[String]) -> String {
    let has_hidden = lines.iter().any(|line| line.contains(is_hidden));
    let word = |line: &String| if has_hidden { quoted(&octal_escaped(line)) } else { quoted(line) };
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
