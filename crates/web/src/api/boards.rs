//! One board, the number of boards, and the odds of a game.

use axum::Json;
use axum::http::StatusCode;
use fleetgen::draw::odds::caption;
use fleetgen::{
    Amount, Basis, Board, BoardsError, Container, EdgeLabels, Encoding, Error, Format, Game,
    LabelledGame, Progress, Rules, Setting, estimate_count,
};
use serde_json::{Map, Value, json};

use super::Reply;
use super::fields::{Fields, Route};
use crate::problem::{Body, Problem};
use crate::work::TABLES;

const BOARD: Route = Route(&[&[Setting::Seed, Setting::Placement, Setting::Prior, Setting::Split]]);
const GAME: Route = Route(&[SHOTS, TABLE, GRID]);
const LOG: Route = Route(&[SHOTS, TABLE]);
const ODDS: Route = Route(&[
    SHOTS,
    TABLE,
    GRID,
    &[Setting::Samples, Setting::Exact, Setting::Ships, Setting::Prior],
]);
const SHOTS: &[Setting] = &[Setting::Shots, Setting::Announce];
const TABLE: &[Setting] = &[Setting::Where, Setting::Columns, Setting::Origin];
const GRID: &[Setting] = &[Setting::Grid, Setting::Legend];

/// The most boards that one request may sample for odds.
const MOST_SAMPLES: u64 = 10_000_000;

pub(super) async fn presets() -> Json<Value> {
    let mut presets = Map::new();
    for (&name, rules) in Rules::PRESETS.iter().zip(Rules::presets()) {
        let fields = json!({
            "size": rules.size().to_string(),
            "fleet": rules.fleet().to_string(),
            "spacing": rules.spacing(),
        });
        presets.insert(name.into(), fields);
    }
    Json(presets.into())
}

fn ships_json(board: &Board) -> Value {
    let ships = board.ships().zip(board.rules().fleet().labels());
    let json = ships.map(|((ship, placement), label)| {
        json!({
            "length": ship.length,
            "x": placement.x(),
            "y": placement.y(),
            "direction": if placement.is_vertical() { "v" } else { "h" },
            "name": ship.name,
            "label": label,
        })
    });
    json.collect()
}

pub(super) async fn board(Body(fields): Body<Fields>) -> Reply {
    let mut settings = BOARD.settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    let seed = settings.seed_or_drawn();
    settings.seed = Some(seed);
    settings.boards = Some(Amount::Boards(1));
    let work = move |progress: &Progress| {
        let generator =
            settings.request(progress).map_err(|error| match error.as_boards_error() {
                Some(BoardsError::TooHard) => BOARD.refuse_field(Setting::Placement, error),
                Some(BoardsError::EmptySplit(_)) => BOARD.refuse_field(Setting::Split, error),
                Some(_) => BOARD.refuse_field(Setting::Fleet, error),
                None => BOARD.refuse(error),
            })?;
        let sampler = generator.sampler().expect("boards have a sampler");
        let board = sampler.boards(seed).next().expect("independent draws never run out");
        let mut records = Map::new();
        let mut commands = Map::new();
        for &format in Format::ALL {
            let spec =
                generator.spec().with_encoding(Encoding::new(Container::Plain, format, None)?)?;
            records.insert(format.to_string(), format.render(&board)?.into());
            commands.insert(format.to_string(), spec.command(None).into());
        }
        Ok(Json(json!({
            "seed": seed.to_string(),
            "rules": board.rules(),
            "ships": ships_json(&board),
            "records": records,
            "commands": commands,
        })))
    };
    TABLES.run(work).await
}

/// Counts go out as strings, since JavaScript's numbers cannot hold them.
pub(super) async fn count(Body(fields): Body<Fields>) -> Reply {
    let settings = GAME.settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    let work = move |progress: &Progress| {
        let game = settings.game(progress).map_err(|error| GAME.refuse(error))?;
        Ok(Json(match fleetgen::count(&game, progress) {
            Err(BoardsError::OverBudget | BoardsError::Overflow) => {
                let estimate = estimate_count(&game, progress).ok().map(|about| about.to_string());
                json!({"boards": null, "estimate": estimate})
            }
            boards => json!({"boards": boards?.to_string(), "estimate": null}),
        }))
    };
    TABLES.run(work).await
}

/// Checks a shot log, which takes much less time than its odds.
pub(super) async fn shots(Body(fields): Body<Fields>) -> Reply {
    let settings = LOG.settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    let work = move |progress: &Progress| {
        let read = settings.labelled_game(progress).map_err(|error| LOG.refuse(error))?;
        let game = &read.game;
        if Game::new(game.rules()).is_impossible(progress) {
            return Err(LOG.refuse_field(Setting::Fleet, BoardsError::NoBoard));
        }
        let shots: Vec<String> = game.shots().iter().map(ToString::to_string).collect();
        let sunk: Vec<String> = game.sunk_cells(progress).iter().map(ToString::to_string).collect();
        Ok(Json(
            json!({"rules": game.rules(), "shots": shots, "sunk": sunk, "names": own_names(&read)}),
        ))
    };
    TABLES.run(work).await
}

/// The name that a log gives to each cell, as rows, if those differ from the standard names.
fn own_names(read: &LabelledGame) -> Option<Vec<Vec<String>>> {
    let size = read.game.rules().size();
    let names: Vec<String> = size.cells().map(|cell| read.labels.name(cell)).collect();
    let rows = names.chunks(size.width()).map(<[String]>::to_vec);
    (read.labels != EdgeLabels::standard(size)).then(|| rows.collect())
}

pub(super) async fn heatmap(Body(fields): Body<Fields>) -> Reply {
    let settings = ODDS.settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    if settings.samples > Some(MOST_SAMPLES) {
        return Err(Problem::about("samples")(format!("the limit is {MOST_SAMPLES} samples")));
    }
    let work = move |progress: &Progress| {
        let game = settings.labelled_game(progress).map_err(|error| ODDS.refuse(error))?;
        let odds = settings.heatmap(&game, progress).map_err(|error| match error {
            Error::Settings(_) => ODDS.refuse_field(Setting::Samples, error),
            _ => ODDS.refuse_field(Setting::Fleet, error),
        })?;
        // By way of text, since a `Value` cannot be made from a count of over 64 bits.
        let mut reply: Value = serde_json::from_str(&serde_json::to_string(&odds)?)?;
        reply["boards"] = match odds.basis() {
            Basis::Exact { boards } => boards.to_string().into(),
            Basis::Sampled { .. } => Value::Null,
        };
        reply["basis"] = caption(&odds).into();
        reply["rules"] = json!(game.game.rules());
        Ok(Json(reply))
    };
    TABLES.run(work).await
}
