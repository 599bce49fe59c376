//! The routes of the JSON API, and the fields that they share.

mod boards;
mod download;
mod puzzle;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Json, Router};
use fleetgen_core::{Draw, Position, Rules, RulesError, Seed};
use fleetgen_dataset::{Placement, RulesChoice, draw_seed};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::problem::Problem;

type Reply = Result<Json<Value>, Problem>;

pub(crate) fn routes() -> Router {
    let generators = Arc::new(puzzle::Generators::default());
    let warming = Arc::clone(&generators);
    std::thread::spawn(move || warming.warm());
    Router::new()
        .route("/presets", get(boards::presets))
        .route("/board", post(boards::board))
        .route("/count", post(boards::count))
        .route("/heatmap", post(boards::heatmap))
        .route("/estimate", post(download::estimate))
        .route("/download", get(download::download))
        .route("/puzzle/new", post(puzzle::new))
        .route("/puzzle/read", post(puzzle::read))
        .route("/puzzle/play", post(puzzle::play))
        .route("/puzzle/options", post(puzzle::options))
        .route("/puzzle/hint", post(puzzle::hint))
        .route("/puzzle/check", post(puzzle::check))
        .route("/puzzle/solution", post(puzzle::solution))
        .with_state(generators)
}

/// A field as the command line would take it, given as a string or a number. Blank is absent.
#[derive(Clone, Debug, Default)]
struct Text(Option<String>);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::Null => None,
            Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
            other => Some(other.to_string()),
        }))
    }
}

impl Text {
    fn parse<T: std::str::FromStr<Err: ToString>>(
        &self,
        field: &'static str,
    ) -> Result<Option<T>, Problem> {
        self.0.as_deref().map(str::parse).transpose().map_err(Problem::about(field))
    }

    /// The draw for this value of `placement`.
    fn draw(&self, unique: bool) -> Result<Draw, Problem> {
        Ok(self.parse("placement")?.unwrap_or(Placement::Uniform).draw(unique, false)?)
    }

    fn seed(&self) -> Result<Seed, Problem> {
        let wrong =
            |_| Problem::about("seed")(format!("a seed is a whole number from 0 to {}", u64::MAX));
        Ok(self.parse("seed").map_err(wrong)?.map_or_else(draw_seed, Seed))
    }
}

/// The rules. Unlike the flag, `rules` is a preset or the object of a rules file, never a path.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct RulesFields {
    rules: Text,
    size: Text,
    fleet: Text,
    spacing: Text,
}

impl RulesFields {
    fn rules(&self) -> Result<Rules, Problem> {
        let wrong = |error| match error {
            RulesError::SizeSyntax(_) | RulesError::SizeRange { .. } => {
                Problem::about("size")(error)
            }
            RulesError::Spacing(_) => Problem::about("spacing")(error),
            _ => Problem::about("fleet")(error),
        };
        let [base, size, fleet, spacing] =
            [&self.rules, &self.size, &self.fleet, &self.spacing].map(|text| text.0.as_deref());
        let choice = RulesChoice::parse(size, fleet, spacing).map_err(wrong)?;
        let choice = match base {
            None => Ok(choice),
            Some(json) if json.starts_with('{') => choice.over_json(json, "rules"),
            Some(name) if Rules::preset(name).is_some() => choice.over_named(name),
            Some(name) => {
                let presets = Rules::PRESETS.join(", ");
                Err(Problem::about("rules")(format!("{name:?} is not a preset; use {presets}")))?
            }
        };
        choice.map_err(Problem::about("rules"))?.rules().map_err(wrong)
    }
}

fn ship_json(position: Position, length: usize) -> Value {
    let direction = if position.is_vertical() { "v" } else { "h" };
    json!({"length": length, "x": position.x(), "y": position.y(), "direction": direction})
}
