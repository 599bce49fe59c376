//! Reads a case of `version-1.txt`, and makes a digest of the boards that it gives.

use fleetgen_core::{
    Cell, Draw, Game, Outcome, Prior, Progress, Rules, Sampler, Seed, Shot, Size, Target,
};

/// The method and a digest of the first boards of seed 1, or the reason for a refusal.
///
/// A case is `DRAW BOARDS SIZE FLEET SPACING SHOT...`.
pub fn outcome(case: &str) -> String {
    let words: Vec<&str> = case.split_whitespace().collect();
    let draw = match words[0] {
        "uniform" => Draw::Uniform,
        "sequential" => Draw::Sequential,
        "unique" => Draw::Unique,
        "ordered" => Draw::Ordered,
        other => panic!("{other} is not a draw"),
    };
    let boards = words[1].parse().unwrap();
    let sampler = match Sampler::new(&game(&words[2..]), draw, &Progress::new()) {
        Ok(sampler) => sampler,
        Err(error) => return format!("{error:?}"),
    };
    // FNV-1a, over the column, row and direction of each ship.
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    for board in sampler.boards(Seed(1)).take(boards) {
        for placement in board.placements() {
            for byte in [placement.x(), placement.y(), usize::from(placement.is_vertical())] {
                digest = (digest ^ byte as u64).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    format!("{:?} {digest:016x}", sampler.method())
}

/// Reads `SIZE FLEET SPACING SHOT...`. Among the shots, `prior@NAME` gives a prior.
pub fn game(words: &[&str]) -> Game {
    let size: Size = words[0].parse().unwrap();
    let fleet = expand_fleet(words[1]).parse().unwrap();
    let mut game = Game::new(&Rules::new(size, fleet, words[2].parse().unwrap()).unwrap());
    for shot in &words[3..] {
        let (answer, cells) = shot.split_once('@').unwrap();
        if answer == "prior" {
            let prior = prior(game.rules(), cells);
            game = game.with_prior(prior).unwrap();
            continue;
        }
        let outcome = match answer {
            "miss" => Outcome::Miss,
            "hit" => Outcome::Hit(Target::Any),
            name => Outcome::Hit(Target::Name(name.to_owned())),
        };
        let (first, last) = cells.split_once("..").unwrap_or((cells, cells));
        for index in size.index(cell(first))..=size.index(cell(last)) {
            game.fire(Shot { cell: size.cell(index), outcome: outcome.clone() }).unwrap();
        }
    }
    game
}

/// `flat`, or the weights below some number in turn, of which 0 is an island.
fn prior(rules: &Rules, name: &str) -> Prior {
    let Ok(period) = name.parse::<usize>() else {
        return Prior::flat(rules, &Progress::new()).unwrap();
    };
    let weights = Vec::from_iter((0..rules.size().area()).map(|cell| (cell % period) as f64));
    Prior::new(&Vec::from_iter(weights.chunks(rules.size().width()).map(Vec::from))).unwrap()
}

/// Writes `3*2` out as `3,3`, and `3#2` as `S1:3,S2:3`.
fn expand_fleet(fleet: &str) -> String {
    let mut ships = Vec::new();
    for item in fleet.split(',') {
        let (ship, copies) = item.split_once(['*', '#']).unwrap_or((item, "1"));
        for copy in 1..=copies.parse().unwrap() {
            ships.push(if item.contains('#') { format!("S{copy}:{ship}") } else { ship.into() });
        }
    }
    ships.join(",")
}

/// Reads `x,y`.
fn cell(text: &str) -> Cell {
    let (x, y) = text.split_once(',').unwrap();
    Cell { x: x.parse().unwrap(), y: y.parse().unwrap() }
}
