//! The slow, obvious model: ships are lists of (x, y), and boards are found by trying everything.

use std::collections::BTreeSet;

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Board, Fleet, Rules, Seed, Size, Spacing};

pub type Cells = Vec<(i32, i32)>;

/// A board as a set of named ships, so that swapping twins changes nothing.
pub type Layout = BTreeSet<(String, Cells)>;

pub fn rules(size: &str, fleet: &str, spacing: &str) -> Rules {
    Rules::new(size.parse().unwrap(), fleet.parse().unwrap(), spacing.parse().unwrap()).unwrap()
}

pub fn rng(seed: u64) -> Rng {
    Rng::new(Seed(seed), Purpose::Trials, 99)
}

/// Rules with few enough boards to list, and sometimes none.
pub fn small_rules(rng: &mut Rng) -> Rules {
    let size = Size::new(3 + rng.index(2), 1 + rng.index(4)).unwrap();
    let size =
        if rng.index(2) == 0 { size } else { Size::new(size.height(), size.width()).unwrap() };
    let ships =
        (0..1 + rng.index(4)).map(|_| format!("{}:{}", ["A", "B"][rng.index(2)], 1 + rng.index(3)));
    let fleet: Fleet = ships.collect::<Vec<_>>().join(",").parse().unwrap();
    Rules::new(size, fleet, Spacing::ALL[rng.index(3)]).unwrap()
}

pub fn layout(board: &Board) -> Layout {
    let ships = board.ships().map(|(ship, at)| {
        (ship.name.clone(), at.cells(ship.length).map(|c| (c.x.into(), c.y.into())).collect())
    });
    ships.collect()
}

pub fn layouts(rules: &Rules) -> BTreeSet<Layout> {
    let (width, height) = (rules.size().width() as i32, rules.size().height() as i32);
    let too_close = |a: &(i32, i32), b: &(i32, i32)| {
        let (dx, dy) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        match rules.spacing() {
            Spacing::Touch => dx + dy == 0,
            Spacing::Corners => dx + dy <= 1,
            Spacing::Apart => dx.max(dy) <= 1,
            other => panic!("the brute force does not know {other}"),
        }
    };
    let mut found = BTreeSet::from([Layout::new()]);
    for ship in rules.ships() {
        let mut longer = BTreeSet::new();
        for (x, y, down) in (0..width * height * 2).map(|n| (n / 2 % width, n / 2 / width, n % 2)) {
            let cells: Cells =
                (0..ship.length as i32).map(|k| (x + k * (1 - down), y + k * down)).collect();
            if cells.iter().any(|&(x, y)| x >= width || y >= height) {
                continue;
            }
            for layout in &found {
                if !layout.iter().flat_map(|s| &s.1).any(|a| cells.iter().any(|b| too_close(a, b)))
                {
                    longer.insert(
                        layout
                            .iter()
                            .cloned()
                            .chain([(ship.name.clone(), cells.clone())])
                            .collect(),
                    );
                }
            }
        }
        found = longer;
    }
    found
}

/// How many standard deviations the chi-square statistic lies above its mean, by the cube-root
/// transform of Wilson and Hilferty, if all of `expected` are equally likely.
pub fn surprise(expected: &BTreeSet<Layout>, boards: impl Iterator<Item = Board>) -> f64 {
    let mut seen: std::collections::BTreeMap<&Layout, f64> =
        expected.iter().map(|l| (l, 0.0)).collect();
    boards.for_each(|board| *seen.get_mut(&layout(&board)).expect("the board is legal") += 1.0);
    let (mean, freedom) = (seen.values().sum::<f64>() / seen.len() as f64, seen.len() as f64 - 1.0);
    let statistic: f64 = seen.values().map(|n| (n - mean).powi(2) / mean).sum();
    let variance = 2.0 / (9.0 * freedom);
    if freedom == 0.0 {
        0.0
    } else {
        ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
    }
}
