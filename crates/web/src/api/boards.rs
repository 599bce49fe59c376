//! One board, the number of boards, and the odds of a game.

use axum::Json;
use fleetgen_core::{Error, Game, Rules, Sampler, ShotError, ShotLog, estimate_count};
use fleetgen_dataset::{Format, Heatmap, Placement, Renderer, rules_json};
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
    Json(Rules::PRESETS.into_iter().filter_map(fields).collect::<Map<_, _>>().into())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct BoardFields {
    #[serde(flatten)]
    pub rules: RulesFields,
    pub seed: Text,
    pub placement: Text,
}

impl BoardFields {
    pub fn draw(&self, unique: bool) -> Result<fleetgen_core::Draw, Problem> {
        Ok(self.placement.parse("placement")?.unwrap_or(Placement::Uniform).draw(unique, false)?)
    }
}

pub(super) async fn board(Body(fields): Body<BoardFields>) -> Reply {
    let (rules, seed, draw) = (fields.rules.rules()?, fields.seed.seed()?, fields.draw(false)?);
    let work = move |progress: &_| {
        let sampler =
            Sampler::new(&Game::new(&rules), draw, progress).map_err(|error| match error {
                Error::TooHard => Problem::about("placement")(error),
                _ => Problem::about("fleet")(error),
            })?;
        let board = sampler.boards(seed).next().expect("independent draws never run out");
        let ships = board.ships().zip(rules.fleet().labels()).map(|((ship, position), label)| {
            let mut ship = ship_json(position, ship.length);
            ship["name"] = json!(label);
            ship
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

/// Counts go out as strings, since JavaScript's numbers cannot hold them.
pub(super) async fn count(Body(fields): Body<RulesFields>) -> Reply {
    let game = Game::new(&fields.rules()?);
    let work = move |progress: &_| match fleetgen_core::count(&game, progress) {
        Err(Error::OverBudget | Error::Overflow) => Ok(Json(
            json!({"boards": null, "estimate": estimate_count(&game, progress).ok().map(|about| about.to_string())}),
        )),
        boards => Ok(Json(json!({"boards": boards?.to_string(), "estimate": null}))),
    };
    TABLES.run(work).await
}

#[derive(Deserialize)]
pub(super) struct OddsFields {
    #[serde(flatten)]
    rules: RulesFields,
    #[serde(default)]
    shots: Vec<String>,
}

pub(super) async fn odds(Body(fields): Body<OddsFields>) -> Reply {
    let rules = fields.rules.rules()?;
    let work = move |progress: &_| {
        let log = ShotLog::from_lines(&rules, &fields.shots)
            .and_then(|log| log.check(progress).map(|()| log));
        let log = log.map_err(|error| match error {
            ShotError::Line { line, cause } => {
                Problem::about("shots")(format!("shot {line}: {cause}"))
            }
            other => Problem::about("shots")(other),
        })?;
        let mut map = Heatmap::from(
            &fleetgen_core::odds(log.game(), progress).map_err(Problem::about("fleet"))?,
        );
        let (basis, boards) = (map.basis(), map.boards.take().map(|boards| boards.to_string()));
        let mut reply = json!(map);
        (reply["boards"], reply["basis"], reply["rules"]) =
            (json!(boards), json!(basis), rules_json(&rules));
        Ok(Json(reply))
    };
    TABLES.run(work).await
}
