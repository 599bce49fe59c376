//! The embedded pages.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use fleetgen::{Rules, Ship};

use crate::problem::Problem;

macro_rules! embedded {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../pages/", $name)))),+] };
}

const FILES: &[(&str, &str)] = embedded! {
    "boards.html" "odds.html" "puzzle.html" "icon.svg" "site.css" "board.css"
    "controls.css" "api.js" "board.js" "clipboard.js" "dom.js" "errors.js" "focus.js" "rules.js"
    "storage.js"
    "boards/main.js" "boards/form.js" "boards/download.js"
    "odds/main.js" "odds/answers.js" "odds/game.js" "odds/view.js"
    "puzzle/main.js" "puzzle/game.js" "puzzle/help.js" "puzzle/input.js" "puzzle/list.js"
    "puzzle/menu.js" "puzzle/moves.js" "puzzle/saved.js" "puzzle/stroke.js" "puzzle/view.js"
};

/// What every page has around its own content.
const SHELL: &str = include_str!("../pages/shell.html");

pub(crate) async fn page(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "boards",
        name => name,
    };
    let reply = |kind: &str, text: String| {
        ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text).into_response()
    };
    if let Some(content) = file(&format!("{name}.html")) {
        return reply("text/html", in_shell(name, content));
    }
    match (file(name), name.rsplit('.').next()) {
        (Some(text), Some("js")) => reply("text/javascript", text.into()),
        (Some(text), Some("css")) => reply("text/css", text.into()),
        (Some(text), Some("svg")) => reply("image/svg+xml", text.into()),
        _ => Problem::new(StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

fn file(wanted: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == wanted).map(|&(_, text)| text)
}

/// A whole page, with its own link marked as the current one.
fn in_shell(name: &str, content: &str) -> String {
    let title = name[..1].to_uppercase() + &name[1..];
    let rules = include_str!("../pages/rules.html").replace("{presets}", &preset_options());
    let content = content.replace("{rules}", &rules);
    SHELL
        .replace(&format!("id=\"to-{name}\""), "aria-current=\"page\"")
        .replace("{title}", &title)
        .replace("{content}", &content)
}

/// An option for each preset, with its rules as data. No preset has a character that is markup.
fn preset_options() -> String {
    let option = |(name, rules): (&&str, Rules)| {
        format!(
            r#"<option data-size="{}" data-fleet="{}" data-short-fleet="{}" data-spacing="{}">{name}</option>"#,
            rules.size(),
            readable_fleet(&rules),
            rules.fleet(),
            rules.spacing(),
        )
    };
    Rules::PRESETS.iter().zip(Rules::presets()).map(option).collect()
}

/// A fleet with the name of every ship, or of none. Its shortest spelling may name only some.
fn readable_fleet(rules: &Rules) -> String {
    if rules.ships().iter().all(|ship| *ship == Ship::unnamed(ship.length)) {
        return rules.fleet().to_string();
    }
    let named = rules.ships().iter().map(|ship| format!("{}:{}", ship.name, ship.length));
    named.collect::<Vec<_>>().join(", ")
}
