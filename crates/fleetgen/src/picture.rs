//! Heatmaps and scores as SVG.

use fleetgen_core::text::grouped;
use fleetgen_core::{Game, Heatmap};
use fleetgen_draw::Scale;
use fleetgen_draw::curves::{self, Captions, Curve};
use fleetgen_draw::panel::{self, Panel};

use crate::contest::Scores;
use crate::review::Replay;
use crate::stats::Stats;

/// The odds of a game, with its shots and the best next one.
pub fn heatmap(game: &Game, odds: &Heatmap) -> String {
    fleetgen_draw::odds::svg(game, odds)
}

/// Each player's chance of having won by each shot.
pub fn scores(scores: &Scores) -> String {
    let curve = |score: &fleetgen_play::Score| Curve {
        label: format!("{:.2} shots: {}", score.mean, score.name),
        chances: score.won_by(),
    };
    let subtitle = format!("{} games: {}", grouped(scores.games), scores.rules);
    let captions =
        Captions { title: "The chance of having won", subtitle: &subtitle, counted: "Shots" };
    curves::svg(&captions, &scores.players.iter().map(curve).collect::<Vec<_>>())
}

/// Each shot's chance beside the best on offer at its turn, and the odds before the costliest shot.
pub fn replay(replay: &Replay) -> String {
    let size = replay.rules.size();
    let rows = |cells: &[f64]| cells.chunks(size.width()).map(Vec::from).collect::<Vec<_>>();
    let mut chances = vec![0.0; size.area()];
    let mut best_chances = chances.clone();
    let mut unshot: Vec<_> = size.cells().map(|cell| (cell, " ")).collect();
    let mut earlier = Vec::new();
    for shot in replay.shots.iter().filter(|shot| shot.grade.legal) {
        let Some(cell) = shot.grade.cell else { continue };
        chances[size.index(cell)] = shot.grade.chance;
        best_chances[size.index(cell)] = shot.grade.best_chance;
        unshot.retain(|&(other, _)| other != cell);
        if Some(shot.turn) < replay.costliest {
            earlier.push((cell, if shot.grade.hit { "X" } else { "·" }));
        }
    }
    let costliest = replay.costliest.map(|turn| &replay.shots[turn]);
    let panel = |title, rows, signs| Panel {
        signs,
        framed: costliest.and_then(|shot| shot.grade.cell),
        ..Panel::new(title, rows, Scale::Amount, 0.0..=1.0)
    };
    let [chances, best_chances, odds] =
        [&chances, &best_chances, &replay.costliest_odds].map(|cells| rows(cells));
    let mut panels = vec![
        panel("Chance of each shot, %", &chances, unshot.clone()),
        panel("Best of any cell at that turn, %", &best_chances, unshot),
    ];
    panels.extend(costliest.map(|_| panel("Odds before the costliest shot, %", &odds, earlier)));
    let key = "A grey cell was never shot. The costliest shot has a frame. Shots: · miss, X hit.";
    panel::page(&replay.title(), &[replay.summary(), key.into()], &panels)
}

/// A dataset's occupancy, that of uniform boards, and their difference.
pub fn stats(stats: &Stats) -> String {
    let observed = &stats.occupancy;
    let shares = observed.iter().chain(stats.expected.iter().flatten()).flatten();
    let greatest = shares.copied().fold(1e-9, f64::max);
    let share_panel = |title, rows| Panel::new(title, rows, Scale::Amount, 0.0..=greatest);

    let mut panels = vec![share_panel("Observed, % of boards", observed)];
    let gaps;
    if let Some(expected) = &stats.expected {
        let title = if stats.prior { "Expected by the prior, %" } else { "Expected if uniform, %" };
        panels.push(share_panel(title, expected));
        gaps = differences(observed, expected);
        // The scale reaches six standard errors at the least, so that noise stays pale.
        let noise = 6.0 * (greatest * (1.0 - greatest).max(0.5) / stats.boards as f64).sqrt();
        let reach = gaps.iter().flatten().map(|gap| gap.abs()).fold(noise.min(1.0), f64::max);
        let title = "Observed less expected, points";
        panels.push(Panel::new(title, &gaps, Scale::Difference, -reach..=reach));
    }
    let title = format!("{} boards: {}", grouped(stats.boards), stats.rules);
    panel::page(&title, &[stats.verdict() + "."], &panels)
}

fn differences(observed: &[Vec<f64>], expected: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let rows = observed.iter().zip(expected);
    rows.map(|(ours, theirs)| ours.iter().zip(theirs).map(|(a, b)| a - b).collect()).collect()
}
