//! The odds of a game, as a picture and as a table.

use fleetgen_core::text::grouped;
use fleetgen_core::{Basis, Game, Heatmap, Outcome};

use crate::Scale;
use crate::panel::{self, Panel};
use crate::table::{self, Style};

/// The odds of a game as SVG, with its shots and the best next one.
pub fn svg(game: &Game, odds: &Heatmap) -> String {
    let rows = rows(odds);
    let range = 0.0..=scale_end(game, odds);
    let mut panel = Panel::new("Chance of a ship, %", &rows, Scale::Amount, range);
    panel.signs = game.shots().iter().map(|shot| (shot.cell, sign(&shot.outcome))).collect();
    panel.framed = odds.best_shot();
    panel.labels = odds.labels().clone();
    let mut key = match odds.best_shot_name() {
        Some(cell) => format!("Best shot: {cell}, in the frame."),
        None => "Every ship is sunk.".into(),
    };
    if !game.shots().is_empty() {
        key += " Shots: · miss, X hit, # sunk.";
    }
    panel::page(&format!("Odds: {}", game.rules()), &[caption(odds) + ".", key], &[panel])
}

/// The odds of a game for a terminal. A shot shows as `·` for a miss, `X` for a hit, and `#` for a
/// sinking.
pub fn table(game: &Game, odds: &Heatmap, style: Style) -> String {
    let shot_sign = |cell| game.shot_at(cell).map(|shot| sign(&shot.outcome));
    table::labelled_percentages(&rows(odds), odds.labels(), scale_end(game, odds), style, shot_sign)
}

/// A sentence that says whether the odds are exact or sampled, and from how many boards.
pub fn caption(odds: &Heatmap) -> String {
    let weighted = if odds.is_weighted() { " weighted by the prior" } else { "" };
    let sampled = if odds.is_weighted() { "boards drawn by the prior" } else { "uniform boards" };
    match odds.basis() {
        Basis::Exact { boards: 1 } => "Exact: 1 board fits".into(),
        Basis::Exact { boards } => format!("Exact, over {} boards{weighted}", grouped(boards)),
        Basis::Sampled { samples, margin } => format!(
            "Estimated from {} {sampled}, each cell within {:.2} points at 95% confidence",
            grouped(samples),
            100.0 * margin
        ),
    }
}

fn rows(odds: &Heatmap) -> Vec<Vec<f64>> {
    odds.rows().map(Vec::from).collect()
}

/// The greatest probability among the cells not yet shot at. It is never 0, because it is a divisor.
fn scale_end(game: &Game, odds: &Heatmap) -> f64 {
    let open = game.rules().size().cells().filter(|&cell| game.shot_at(cell).is_none());
    open.map(|cell| odds.at(cell)).fold(1e-9, f64::max)
}

fn sign(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Miss => "·",
        Outcome::Hit(_) => "X",
        Outcome::Sunk(_) => "#",
    }
}
