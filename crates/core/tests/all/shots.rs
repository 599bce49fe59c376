use std::collections::BTreeSet;

use fleetgen_core::{
    Basis, Cell, Draw, Game, Outcome, Progress, Rules, Sampler, Seed, Shot, Target, count, heatmap,
};

use crate::brute::{Layout, layout, layouts, rng, rules, small_rules, surprise};

/// What a board answers to each shot, with as much detail as `detail` says for that turn.
fn replay(board: &Layout, shots: &[(i32, i32)], detail: &[usize]) -> Vec<Outcome> {
    let answers = shots.iter().enumerate().map(|(turn, cell)| {
        let Some((name, cells)) = board.iter().find(|ship| ship.1.contains(cell)) else {
            return Outcome::Miss;
        };
        let targets = [Target::Any, Target::Name(name.clone()), Target::Length(cells.len())];
        let target = targets[detail[turn]].clone();
        let is_sunk = cells.iter().all(|c| shots[..=turn].contains(c));
        if is_sunk { Outcome::Sunk(target) } else { Outcome::Hit(target) }
    });
    answers.collect()
}

fn game(rules: &Rules, shots: &[(i32, i32)], answers: &[Outcome]) -> Game {
    let mut game = Game::new(rules);
    for (&(x, y), outcome) in shots.iter().zip(answers) {
        let cell = Cell { x: x as u8, y: y as u8 };
        game.fire(Shot { cell, outcome: outcome.clone() }).unwrap();
    }
    game
}

#[test]
fn random_games_match_a_replay_on_every_board() {
    let mut rng = rng(3);
    let progress = Progress::new();
    for _ in 0..150 {
        let rules = small_rules(&mut rng);
        let all = layouts(&rules);
        let Some(truth) = all.iter().nth(rng.index(all.len().max(1))) else { continue };
        let mut shots: Vec<(i32, i32)> =
            rules.size().cells().map(|c| (c.x.into(), c.y.into())).collect();
        rng.shuffle(&mut shots);
        shots.truncate(1 + rng.index(7));
        let detail: Vec<usize> = shots.iter().map(|_| rng.index(3)).collect();
        let answers = replay(truth, &shots, &detail);
        let fitting: BTreeSet<Layout> =
            all.iter().filter(|board| replay(board, &shots, &detail) == answers).cloned().collect();

        let game = &game(&rules, &shots, &answers);
        let boards = fitting.len();
        assert!(!game.is_impossible(&progress));
        assert_eq!(count(game, &progress), Ok(boards as u128), "{rules:?} {shots:?} {answers:?}");

        let odds = heatmap(game, &progress).unwrap();
        assert_eq!(odds.basis(), Basis::Exact { boards: boards as u128 });
        for cell in rules.size().cells() {
            let at = (cell.x.into(), cell.y.into());
            let covering =
                fitting.iter().filter(|b| b.iter().any(|ship| ship.1.contains(&at))).count();
            assert_eq!(odds.at(cell), covering as f64 / boards as f64);
        }

        let unique = Sampler::new(game, Draw::Unique, &progress).unwrap();
        assert_eq!(unique.boards(Seed(1)).map(|b| layout(&b)).collect::<BTreeSet<_>>(), fitting);
        if boards < 500 {
            let uniform = Sampler::new(game, Draw::Uniform, &progress).unwrap();
            assert!(surprise(&fitting, uniform.boards(Seed(2)).take(200 + 20 * boards)) < 4.5);
        }
    }
}

#[test]
fn the_order_of_the_shots_counts() {
    use Outcome::Miss;
    let hit = || Outcome::Hit(Target::Any);
    let sunk = Outcome::Sunk(Target::Length(2));
    let shots = [(4, 1), (3, 4), (3, 1), (4, 3), (2, 1), (4, 4), (4, 2), (0, 0), (1, 3)];
    let answers = [hit(), Miss, sunk, Miss, hit(), Miss, Miss, Miss, hit()];
    assert_eq!(game(&rules("5", "3,2,2", "touch"), &shots, &answers).count(), Ok(22));
}

#[test]
fn odds_past_the_budget_are_sampled_and_say_so() {
    let game = Game::new(&rules("30", "5,4,3,3,2,2", "touch"));
    let odds = heatmap(&game, &Progress::new()).unwrap();
    assert!(
        matches!(odds.basis(), Basis::Sampled { margin, .. } if margin > 0.0 && margin < 0.001)
    );
    assert!((odds.rows().flatten().sum::<f64>() - 19.0).abs() < 1e-9);
}
