//! The name of each setting, and its value as JSON.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use fleetgen_core::{Announce, Rules, RulesError};
use fleetgen_dataset::{SpecError, parse_count};
use fleetgen_import::{Legend, Pairs};
use fleetgen_play::Player;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::{Display, EnumString, IntoStaticStr};

use super::{Grid, NumberGrid, PriorSource, RulesSource, Settings, Shots};
use crate::contest::OnError;
use crate::error::{Error, SettingsError};

/// A field of [`Settings`]. It parses from, and displays as, the name that every front end uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the field of the same name documents each variant")]
pub enum Setting {
    Rules,
    Size,
    Fleet,
    Spacing,
    Shots,
    Boards,
    Seed,
    Start,
    Placement,
    Unique,
    Ordered,
    Shard,
    Shards,
    Format,
    Container,
    Level,
    Threads,
    Output,
    Resume,
    Force,
    Scan,
    Water,
    Pairs,
    Where,
    Columns,
    Origin,
    Field,
    Guess,
    Grid,
    Legend,
    Announce,
    Prior,
    Occupancy,
    Samples,
    Exact,
    Ships,
    Split,
    Positions,
    Player,
    Odds,
    Prompt,
    Record,
    Timeout,
    MaxShots,
    OnError,
}

/// The value given for a setting.
struct Given<'a> {
    setting: Setting,
    json: &'a Value,
}

impl Settings {
    /// Gives a setting a value, which `null` leaves as it is.
    ///
    /// A value is the text that the command line would take, or its natural JSON: a number, a
    /// switch, the lines of a shot log, a shard as `[K, N]`, or what a rules file would have. No
    /// value makes the settings read a file, so `rules` is a preset or an object.
    pub fn set(&mut self, setting: Setting, json: &Value) -> Result<(), Error> {
        if json.is_null() {
            return Ok(());
        }
        let given = Given { setting, json };
        let text = given.text();
        match setting {
            Setting::Rules => self.rules = Some(given.rules()?),
            Setting::Size => self.size = Some(given.part_of_rules()?),
            Setting::Fleet => self.fleet = Some(given.part_of_rules()?),
            Setting::Spacing => self.spacing = Some(text.parse()?),
            Setting::Shots => self.shots = Some(given.shots()?),
            Setting::Boards => self.boards = Some(text.parse()?),
            Setting::Seed => self.seed = Some(text.parse().map_err(SettingsError::Seed)?),
            Setting::Start => self.start = parse_count(&text)?,
            Setting::Placement => self.placement = text.parse()?,
            Setting::Unique => self.unique = given.switch()?,
            Setting::Ordered => self.ordered = given.switch()?,
            Setting::Shard => self.shard = Some(given.joined("/").parse()?),
            Setting::Shards => self.shards = Some(given.whole()?),
            Setting::Format => self.format = Some(text.parse()?),
            Setting::Container => self.container = Some(text.parse()?),
            Setting::Level => self.level = Some(given.whole()?),
            Setting::Threads => self.threads = Some(given.whole()? as usize),
            Setting::Output => self.output = Some(text.into()),
            Setting::Resume => self.resume = given.switch()?,
            Setting::Force => self.force = given.switch()?,
            Setting::Scan => self.scan = given.switch()?,
            Setting::Water => self.water = Some(text),
            Setting::Pairs => self.pairs = Some(parse_pairs(&given.joined(","))?),
            Setting::Where => {
                let filters = given.assignments().into_iter().map(|filter| given.parse(&filter));
                self.filters = filters.collect::<Result<_, _>>()?;
            }
            Setting::Columns => self.columns = given.parse(&given.assignments().join(","))?,
            Setting::Origin => self.origin = Some(given.parse(&text)?),
            Setting::Field => self.field = Some(text),
            Setting::Guess => self.guess = given.switch()?,
            Setting::Grid => self.grid = Some(given.grid()?),
            Setting::Legend => self.legend = given.legend()?,
            Setting::Announce => self.announce = Some(parse_announce(&text)?),
            Setting::Prior if text.trim().eq_ignore_ascii_case("flat") => {
                self.prior = Some(PriorSource::Flat);
            }
            Setting::Prior => self.prior = Some(PriorSource::Weights(NumberGrid::Text(text))),
            Setting::Occupancy => self.occupancy = Some(NumberGrid::Text(text)),
            Setting::Samples => self.samples = Some(parse_count(&text)?),
            Setting::Exact => self.exact = given.switch()?,
            Setting::Ships => self.ships = given.switch()?,
            Setting::Split => self.split = Some(text.parse()?),
            Setting::Positions => self.positions = given.switch()?,
            Setting::Player => self.player = vec![parse_player(&text)?.into()],
            Setting::Odds => self.odds = given.switch()?,
            Setting::Prompt => self.prompt = given.switch()?,
            Setting::Record => self.record = Some(text.into()),
            Setting::Timeout => self.timeout = Some(parse_seconds(&text)?),
            Setting::MaxShots => {
                let shots = text.trim().parse().map_err(|_| given.is_not("a whole number from 1"));
                self.max_shots = Some(shots?);
            }
            Setting::OnError => self.on_error = parse_on_error(&text)?,
        }
        Ok(())
    }
}

/// The error for a word that is none of some choices.
fn no_choice<T: Copy>(
    what: &'static str,
    given: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> SpecError {
    let choices = all.iter().copied().map(name).collect::<Vec<_>>().join(", ");
    SpecError::Choice { what, given: given.into(), choices }
}

/// Reads how much a defender tells.
pub fn parse_announce(text: &str) -> Result<Announce, SpecError> {
    Announce::named(text)
        .ok_or_else(|| no_choice("way to announce", text, Announce::ALL, Announce::name))
}

/// Reads the name of a built-in player.
pub fn parse_player(text: &str) -> Result<Player, SpecError> {
    Player::named(text).ok_or_else(|| no_choice("player", text, Player::ALL, Player::name))
}

/// Reads what to do when a player fails: `stop` or `forfeit`.
pub fn parse_on_error(text: &str) -> Result<OnError, SpecError> {
    let name = |choice| if choice == OnError::Stop { "stop" } else { "forfeit" };
    let all = [OnError::Stop, OnError::Forfeit];
    let found = all.into_iter().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| no_choice("way to treat an error", text, &all, name))
}

/// Reads the order of the numbers of a cell: `x,y` or `row,col`.
pub fn parse_pairs(text: &str) -> Result<Pairs, SpecError> {
    let choices = "x,y or row,col".into();
    Pairs::named(text).ok_or(SpecError::Choice {
        what: "way to order pairs",
        given: text.into(),
        choices,
    })
}

/// Reads a number of seconds above 0.
pub fn parse_seconds(text: &str) -> Result<Duration, SettingsError> {
    /// Thirty years are as good as for ever, and a deadline cannot be any distance away.
    const MOST_SECONDS: f64 = 1e9;
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or_else(|| SettingsError::Seconds(text.into()))?;
    Ok(Duration::from_secs_f64(seconds.min(MOST_SECONDS)))
}

fn as_text(json: &Value) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

impl Given<'_> {
    fn text(&self) -> String {
        as_text(self.json)
    }

    /// The text, or the items of a list with something between them.
    fn joined(&self, between: &str) -> String {
        match self.json {
            Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(between),
            _ => self.text(),
        }
    }

    /// Texts such as `KEY=VALUE`: one, a list of them, or one for each entry of an object.
    fn assignments(&self) -> Vec<String> {
        match self.json {
            Value::Object(entries) => {
                entries.iter().map(|(key, value)| format!("{key}={}", as_text(value))).collect()
            }
            Value::Array(items) => items.iter().map(as_text).collect(),
            _ => vec![self.text()],
        }
    }

    fn parse<T: FromStr<Err: Display>>(&self, text: &str) -> Result<T, SettingsError> {
        text.parse().map_err(|cause| self.invalid(cause))
    }

    fn is_not(&self, expected: &'static str) -> SettingsError {
        let given = self.json.to_string().chars().take(60).collect();
        SettingsError::Value { setting: self.setting, expected, given }
    }

    fn switch(&self) -> Result<bool, SettingsError> {
        self.text().trim().parse().map_err(|_| self.is_not("true or false"))
    }

    fn whole(&self) -> Result<u32, SettingsError> {
        self.text().trim().parse().map_err(|_| self.is_not("a whole number from 1"))
    }

    fn invalid(&self, cause: impl Display) -> SettingsError {
        SettingsError::Invalid { setting: self.setting, cause: cause.to_string() }
    }

    fn part_of_rules<T>(&self) -> Result<T, Error>
    where
        T: DeserializeOwned + FromStr<Err = RulesError>,
    {
        match self.json {
            Value::String(text) => Ok(text.parse()?),
            json => Ok(T::deserialize(json).map_err(|cause| self.invalid(cause))?),
        }
    }

    fn rules(&self) -> Result<RulesSource, SpecError> {
        let text = self.text();
        if text.trim_start().starts_with('{') {
            return Ok(RulesSource::Json(text));
        }
        let preset = Rules::preset(&text).map(RulesSource::Given);
        let choices = Rules::PRESETS.join(", ");
        preset.ok_or(SpecError::Choice { what: "preset", given: text, choices })
    }

    /// One text, its lines, or rows of signs.
    fn grid(&self) -> Result<Grid, SettingsError> {
        let signs = |row: &Value| {
            let sign = |sign: &Value| if sign.is_null() { String::new() } else { as_text(sign) };
            Some(row.as_array()?.iter().map(sign).collect())
        };
        match self.json {
            Value::String(text) => Ok(Grid::Text(text.clone())),
            Value::Array(lines) if lines.iter().all(Value::is_string) => {
                Ok(Grid::Text(self.joined("\n")))
            }
            rows => {
                let rows = rows.as_array().and_then(|rows| rows.iter().map(signs).collect());
                rows.map(Grid::Signs).ok_or_else(|| self.is_not("a text, or a list of rows"))
            }
        }
    }

    /// A text, or an object from signs to their meanings.
    fn legend(&self) -> Result<Legend, SettingsError> {
        let Value::Object(meanings) = self.json else {
            return self.parse(&self.text());
        };
        let mut legend = Legend::default();
        meanings.iter().for_each(|(sign, meaning)| legend.add(sign, &as_text(meaning)));
        Ok(legend)
    }

    fn shots(&self) -> Result<Shots, SettingsError> {
        match self.json {
            Value::String(text) => Ok(Shots::Text(text.clone())),
            lines => serde_json::from_value(lines.clone())
                .map(Shots::Lines)
                .map_err(|_| self.is_not("a list of lines such as \"B7 miss\"")),
        }
    }
}
