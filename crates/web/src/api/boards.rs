//! One board, the number of boards, and the odds of a game.

use axum::Json;
use fleetgen_core::{
    Basis, Error, Game, Progress, Rules, Sampler, ShotError, ShotLog, estimate_count,
};
use fleetgen_dataset::{Format, Renderer, rules_json};
use fleetgen_draw::odds::caption;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reply, RulesFields, Text, ship_json};
use crate::problem::{Body, Problem};
use crate::work::TABLES;

pub(super) async fn presets() -> Json<Value> {
    let fields = |name: &str| {
        let rules = Rules::preset(name)?;
        Some((
            name.into(),
            json!({"size": rules.size().to_string(), "fleet": rules.fleet().to_string(), "spacing": rules.spacing()}),
        ))
    };
    Json(Rules::PRESETS.iter().copied().filter_map(fields).collect::<Map<_, _>>().into())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardFields {
    #[serde(flatten)]
    rules: RulesFields,
    seed: Text,
    placement: Text,
}

pub(super) async fn board(Body(fields): Body<BoardFields>) -> Reply {
    let (rules, seed, draw) =
        (fields.rules.rules()?, fields.seed.seed()?, fields.placement.draw(false)?);
    let work = move |progress: &_| {
        let sampler =
            Sampler::new(&Game::new(&rules), draw, progress).map_err(|error| match error {
                Error::TooHard => Problem::about("placement")(error),
                _ => Problem::about("fleet")(error),
            })?;
        let board = sampler.boards(seed).next().expect("independent draws never run out");
        let ships = board.ships().zip(rules.fleet().labels()).map(|((ship, position), label)| {
            let mut json = ship_json(position, ship.length);
            (json["name"], json["label"]) = (json!(ship.name), json!(label));
            json
        });
        let (mut records, mut commands) = (Map::new(), Map::new());
        for &format in Format::ALL {
            let mut request = fleetgen_dataset::Request::new(
                rules.clone().into(),
                fleetgen_dataset::Amount::Boards(1),
            );
            (request.seed, request.draw, request.format) = (Some(seed), draw, format);
            records.insert(format.to_string(), Renderer::text(&board, format)?.into());
            commands.insert(format.to_string(), request.manifest(&sampler)?.command(None).into());
        }
        let (seed, ships) = (seed.to_string(), ships.collect::<Value>());
        Ok(Json(
            json!({"seed": seed, "rules": rules_json(&rules), "ships": ships, "records": records, "commands": commands}),
        ))
    };
    TABLES.run(work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameFields {
    #[serde(flatten)]
    rules: RulesFields,
    #[serde(default)]
    shots: Vec<String>,
}

impl GameFields {
    fn game(&self, progress: &Progress) -> Result<Game, Problem> {
        let log = ShotLog::from_lines(&self.rules.rules()?, &self.shots);
        let game = log.and_then(|log| log.check(progress).map(|()| log.game().clone()));
        game.map_err(|error| match error {
            ShotError::Line { line, cause } => {
                Problem::about("shots")(format!("shot {line}: {cause}"))
            }
            other => Problem::about("shots")(other),
        })
    }
}

/// Counts go out as strings, since JavaScript's numbers cannot hold them.
pub(super) async fn count(Body(fields): Body<GameFields>) -> Reply {
    let work = move |progress: &_| {
        let game = fields.game(progress)?;
        let (boards, estimate) = match fleetgen_core::count(&game, progress) {
            Err(Error::OverBudget | Error::Overflow) => {
                (None, estimate_count(&game, progress).ok().map(|about| about.to_string()))
            }
            boards => (Some(boards?.to_string()), None),
        };
        Ok(Json(json!({"boards": boards, "estimate": estimate})))
    };
    TABLES.run(work).await
}

pub(super) async fn heatmap(Body(fields): Body<GameFields>) -> Reply {
    let work = move |progress: &_| {
        let game = fields.game(progress)?;
        let odds = fleetgen_core::heatmap(&game, progress).map_err(Problem::about("fleet"))?;
        // By way of text, since a `Value` cannot be made from a count of over 64 bits.
        let mut reply: Value = serde_json::from_str(&serde_json::to_string(&odds)?)?;
        reply["boards"] = match odds.basis() {
            Basis::Exact { boards } => boards.to_string().into(),
            Basis::Sampled { .. } => Value::Null,
        };
        (reply["basis"], reply["rules"]) = (caption(&odds).into(), rules_json(game.rules()));
        Ok(Json(reply))
    };
    TABLES.run(work).await
}
