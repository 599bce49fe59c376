//! The fields of a request as settings, and errors as refusals that name those fields.

use axum::http::StatusCode;
use fleetgen::{
    BoardsError, DatasetError, Error, RulesError, Seed, Setting, Settings, SettingsError,
    ShotLogError, Syntax, Usage,
};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::problem::Problem;

/// The fields of a request, by name.
pub(super) type Fields = Map<String, Value>;

/// The settings that choose rules. Here `rules` is a preset or an object, and never a path.
const RULES: &[Setting] = &[Setting::Rules, Setting::Size, Setting::Fleet, Setting::Spacing];

/// The settings that a route takes besides the rules, in groups.
#[derive(Clone, Copy)]
pub(super) struct Route(pub &'static [&'static [Setting]]);

impl Route {
    fn offered(self) -> impl Iterator<Item = Setting> {
        RULES.iter().chain(self.0.iter().copied().flatten()).copied()
    }

    /// Reads the fields. An unknown one is refused with `status`.
    pub fn settings(self, fields: Fields, status: StatusCode) -> Result<Settings, Problem> {
        let mut settings = Settings::default();
        for (name, value) in fields {
            let Some(setting) = self.offered().find(|&known| <&str>::from(known) == name) else {
                let known: Vec<&str> = self.offered().map(Into::into).collect();
                let message =
                    format!("unknown field `{name}`; the fields are {}", known.join(", "));
                return Err(Problem::new(status, message));
            };
            let set = settings.set(setting, &trimmed(value));
            set.map_err(|error| self.refuse_field(setting, error))?;
        }
        Ok(settings)
    }

    /// The refusal for an error, about the field that it is plainly due to, if any.
    pub fn refuse(self, error: impl Into<Error>) -> Problem {
        let error = error.into();
        let setting = match &error {
            Error::Dataset(DatasetError::Boards(BoardsError::Rules(RulesError::ShipTooLong {
                ..
            }))) => Setting::Fleet,
            Error::Settings(SettingsError::RulesFile { .. }) => Setting::Rules,
            Error::Settings(SettingsError::NoAmount) => Setting::Boards,
            Error::Shots { origin, .. } if origin == "grid" => Setting::Grid,
            Error::Shots { cause, .. } => {
                let mut message = match cause {
                    ShotLogError::Line { line, cause } => format!("shot {line}: {cause}"),
                    cause => cause.to_string(),
                };
                message.extend(error.advice(&self).map(|advice| format!("; {advice}")));
                return Problem::about("shots")(message);
            }
            _ => return Problem::bad(error.explain(&self)),
        };
        self.refuse_field(setting, error)
    }

    pub fn refuse_field(self, setting: Setting, error: impl Into<Error>) -> Problem {
        Problem::about(setting.into())(error.into().explain(&self))
    }
}

impl Syntax for Route {
    fn spell(&self, setting: Setting, usage: Usage) -> Option<String> {
        self.offered().find(|&offered| offered == setting)?;
        Some(match usage {
            Usage::Name | Usage::On => format!("the field \"{setting}\""),
            Usage::Word(word) if setting == Setting::Placement => format!("{word} {setting}"),
            Usage::Word(word) => format!("\"{word}\" for \"{setting}\""),
        })
    }
}

/// A value without spaces around it. A form sends a blank for a field that was left out.
fn trimmed(value: Value) -> Value {
    match value.as_str().map(str::trim) {
        Some("") => Value::Null,
        Some(text) => text.into(),
        None => value,
    }
}

/// A field of a puzzle's route, given as a string or a number.
#[derive(Clone, Debug, Default)]
pub(super) struct PuzzleField(Value);

impl<'de> Deserialize<'de> for PuzzleField {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(trimmed(Value::deserialize(deserializer)?)))
    }
}

impl PuzzleField {
    pub fn parse<T: std::str::FromStr<Err: ToString>>(
        &self,
        field: &'static str,
    ) -> Result<Option<T>, Problem> {
        let text = match &self.0 {
            Value::Null => return Ok(None),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        text.parse().map(Some).map_err(Problem::about(field))
    }

    /// The seed given, or else a fresh one.
    pub fn seed(&self) -> Result<Seed, Problem> {
        Ok(self.parse("seed")?.unwrap_or_else(fleetgen::draw_seed))
    }
}
