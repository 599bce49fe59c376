//! The routes of the JSON API, and the fields that they share.

mod boards;
mod download;
mod fields;
mod puzzle;

use std::sync::Arc;

use axum::http::{Method, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;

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
        .route("/shots", post(boards::shots))
        .route("/heatmap", post(boards::heatmap))
        .route("/estimate", post(download::estimate))
        .route("/download", get(download::download))
        .route("/download/ticket", post(download::ticket))
        .route("/download/status", post(download::status))
        .route("/puzzle/new", post(puzzle::new))
        .route("/puzzle/read", post(puzzle::read))
        .route("/puzzle/play", post(puzzle::play))
        .route("/puzzle/options", post(puzzle::options))
        .route("/puzzle/hint", post(puzzle::hint))
        .route("/puzzle/check", post(puzzle::check))
        .route("/puzzle/solution", post(puzzle::solution))
        .method_not_allowed_fallback(wrong_method)
        .with_state(generators)
}

async fn wrong_method(method: Method) -> Problem {
    let message = format!(
        "this route does not take {method}; presets and download take GET, and the others take \
         POST with a JSON body"
    );
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, message)
}
