//! The embedded pages.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;

macro_rules! embedded {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../pages/", $name)))),+] };
}

const FILES: &[(&str, &str)] = embedded! {
    "boards.html" "odds.html" "puzzle.html" "icon.svg" "site.css" "board.css"
    "api.js" "dom.js" "board.js" "rules.js" "boards.js" "odds.js"
    "puzzle/main.js" "puzzle/game.js" "puzzle/view.js" "puzzle/input.js" "puzzle/help.js"
};

/// What every page has around its own content.
const SHELL: &str = include_str!("../pages/shell.html");

pub(crate) async fn page(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "boards",
        name => name,
    };
    let find = |name: &str| FILES.iter().find(|file| file.0 == name).map(|file| file.1);
    let (kind, text) = match (find(&format!("{name}.html")), find(name), name.rsplit('.').next()) {
        (Some(content), ..) => {
            let link = format!("id=\"to-{name}\"");
            let title = name[..1].to_uppercase() + &name[1..];
            let shell = SHELL.replace(&link, "aria-current=\"page\"").replace("{title}", &title);
            (
                "text/html",
                shell.replace(
                    "{content}",
                    &content.replace("{rules}", include_str!("../pages/rules.html")),
                ),
            )
        }
        (_, Some(text), Some("js")) => ("text/javascript", text.into()),
        (_, Some(text), Some("css")) => ("text/css", text.into()),
        (_, Some(text), Some("svg")) => ("image/svg+xml", text.into()),
        _ => return Problem::new(StatusCode::NOT_FOUND, "there is no such page").into_response(),
    };
    ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text).into_response()
}
