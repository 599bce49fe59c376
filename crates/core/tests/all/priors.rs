use std::collections::BTreeMap;

use fleetgen_core::random::Rng;
use fleetgen_core::{
    Announce, Basis, Board, Cell, Draw, Error, Fit, FitQuality, Game, Method, Outcome, Prior,
    PriorError, Progress, Rules, Sampler, Seed, Shot, Size, Split, Tally, Target, tally,
};

use crate::brute::{Layout, layout, layouts, rng, rules, small_rules, weighted_surprise};

fn grid(size: Size, mut number: impl FnMut(Cell) -> f64) -> Vec<Vec<f64>> {
    let cells: Vec<f64> = size.cells().map(&mut number).collect();
    cells.chunks(size.width()).map(Vec::from).collect()
}

fn under(game: &Game, weights: &[Vec<f64>]) -> Game {
    game.clone().with_prior(Prior::new(weights).unwrap()).unwrap()
}

fn sampler(game: &Game) -> Result<Sampler, Error> {
    Sampler::new(game, Draw::Uniform, &Progress::new())
}

/// Weights with no symmetry, which span about 3 to 1.
fn slope(size: Size) -> Vec<Vec<f64>> {
    grid(size, |cell| f64::from(10 + (3 * u32::from(cell.x) + 7 * u32::from(cell.y)) % 19))
}

/// The chance of each board of a game that has no prior yet. The brute force lists the boards, and
/// those of the game without a prior say which of them fit the shots.
fn chances(game: &Game, weights: &[Vec<f64>]) -> BTreeMap<Layout, f64> {
    let mut all = layouts(game.rules());
    if !game.shots().is_empty() {
        let fitting = Sampler::new(game, Draw::Ordered, &Progress::new()).unwrap();
        all = &all & &fitting.boards(Seed(0)).map(|board| layout(&board)).collect();
    }
    let mut chances = BTreeMap::new();
    for layout in all {
        let cells = layout.iter().flat_map(|(_, cells)| cells);
        let weight: f64 = cells.map(|&(x, y)| weights[y as usize][x as usize]).product();
        if weight > 0.0 {
            chances.insert(layout, weight);
        }
    }
    let total: f64 = chances.values().sum();
    chances.values_mut().for_each(|chance| *chance /= total);
    chances
}

/// A game with some truthful shots at one of the boards of its rules.
fn shot_at(board: &Board, shots: usize, rng: &mut Rng) -> Game {
    let size = board.rules().size();
    let announce = Announce::ALL[rng.index(Announce::ALL.len())];
    let mut game = Game::new(board.rules()).announcing(announce);
    for _ in 0..shots {
        let cell = size.cell(rng.index(size.area()));
        if game.shot_at(cell).is_none() {
            game.fire(game.answer(board, cell)).unwrap();
        }
    }
    game
}

#[test]
fn draws_and_odds_match_the_brute_force_on_random_games() {
    let mut rng = rng(28);
    let mut compared = 0;
    for round in 0..300 {
        let rules = small_rules(&mut rng);
        let Ok(uniform) = Sampler::uniform(&rules) else { continue };
        let board = uniform.boards(Seed(round)).next().unwrap();
        let plain = shot_at(&board, rng.index(4), &mut rng);
        // Every fifth prior has only islands, which the uniform methods serve.
        let heaviest = if round % 5 == 0 { 1 } else { 3 };
        let weights = grid(rules.size(), |cell| {
            let is_island = board.cells()[rules.size().index(cell)] == 0 && rng.index(6) == 0;
            if is_island { 0.0 } else { (1 + rng.index(heaviest)) as f64 }
        });
        let game = under(&plain, &weights);
        let chances = chances(&plain, &weights);

        let odds = game.heatmap().unwrap();
        assert_eq!(odds.basis(), Basis::Exact { boards: chances.len() as u128 }, "{game:?}");
        for cell in rules.size().cells() {
            let at = (i32::from(cell.x), i32::from(cell.y));
            let is_on_cell = |layout: &Layout| layout.iter().any(|(_, cells)| cells.contains(&at));
            let on_cell = || chances.iter().filter(|(layout, _)| is_on_cell(layout));
            let expected: f64 = on_cell().map(|(_, chance)| chance).sum();
            assert!((odds.at(cell) - expected).abs() < 1e-11, "{cell} of {game:?}");
            assert_eq!(odds.at(cell) == 0.0, on_cell().count() == 0);
            assert_eq!(odds.at(cell) == 1.0, on_cell().count() == chances.len());
        }
        if chances.len() < 300 {
            let sampler = sampler(&game).unwrap();
            let surprise = weighted_surprise(&chances, sampler.boards(Seed(1)).take(6000));
            assert!(surprise < 4.2, "{surprise} for {game:?}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

/// These fleets are drawn in rounds, from one random word or two.
#[test]
fn rounds_give_each_board_its_weight() {
    for (size, fleet, spacing) in
        [("4x3", "3,2,1", "corners"), ("3", "2,2,1,1,1", "touch"), ("3", "2,1,1,1,1,1,1", "touch")]
    {
        let plain = Game::from(rules(size, fleet, spacing));
        let weights = slope(plain.rules().size());
        let chances = chances(&plain, &weights);
        let weighted = sampler(&under(&plain, &weights)).unwrap();
        assert!(weighted_surprise(&chances, weighted.boards(Seed(1)).take(30_000)) < 4.0);
        let uniform = sampler(&plain).unwrap();
        assert!(weighted_surprise(&chances, uniform.boards(Seed(1)).take(30_000)) > 8.0);
    }
}

#[test]
fn a_split_keeps_the_weights_of_its_boards() {
    let plain = Game::from(rules("5x4", "3,2,2", "touch"));
    let weights = slope(plain.rules().size());
    let all = Sampler::new(&plain, Draw::Ordered, &Progress::new()).unwrap();
    let mut chances = chances(&plain, &weights);
    for board in all.boards(Seed(0)).filter(|board| Split::of(board) != Split::Test) {
        chances.remove(&layout(&board));
    }
    let sampler = sampler(&under(&plain, &weights)).unwrap();
    let sampler = sampler.within(Some(Split::Test), &Progress::new()).unwrap();
    assert!(weighted_surprise(&chances, sampler.boards(Seed(3)).take(20_000)) < 4.0);
}

/// The sampler and the counters share no arithmetic. Most slots of the 30x30 board are shared, and
/// its ships weigh more than 128 bits.
#[test]
fn large_samples_match_the_exact_odds() {
    const BOARDS: usize = 200_000;
    let mut rng = rng(3);
    for (rules, shots) in [
        (Rules::classic(), 0),
        (Rules::classic(), 12),
        (Rules::classic(), 40),
        (rules("7", "3,3,2,2,2,2", "touch"), 0),
        (rules("8x7", "4,3,A:3,2", "apart"), 5),
        (rules("30", "29,9,3", "touch"), 0),
    ] {
        let weighted = under(&Game::new(&rules), &slope(rules.size()));
        let board = sampler(&weighted).unwrap().boards(Seed(1)).next().unwrap();
        let game = under(&shot_at(&board, shots, &mut rng), &slope(rules.size()));
        let exact = tally(&game, &Progress::new()).unwrap();
        let mut seen = Tally::new(&rules);
        let sampler = sampler(&game).unwrap();
        sampler.boards(Seed(2)).take(BOARDS).for_each(|board| seen.record(board.placements()));
        for kind in 0..rules.fleet().kinds().len() {
            for (exact_boards, seen) in exact.occupancy_of(kind).iter().zip(seen.occupancy_of(kind))
            {
                let mean = *exact_boards as f64 / exact.boards() as f64 * BOARDS as f64;
                assert!(
                    (seen as f64 - mean).abs() <= 5.0 * mean.sqrt(),
                    "{seen} for {mean}: {rules}"
                );
            }
        }
        assert_eq!(sampler.boards(Seed(2)).nth(777), sampler.boards(Seed(2)).take(778).last());
    }
}

/// Conflicts cancel nearly all the weight here, which the counter by rows has to notice.
#[test]
fn odds_stay_exact_under_wild_weights() {
    let plain = Game::from(rules("4", "3,2,2,1", "touch"));
    let weights =
        grid(plain.rules().size(), |cell| if cell == (Cell { x: 1, y: 1 }) { 1e8 } else { 1.0 });
    let in_corner = |layout: &Layout| layout.iter().any(|(_, cells)| cells.contains(&(3, 3)));
    let chances = chances(&plain, &weights);
    let expected: f64 =
        chances.iter().filter(|(layout, _)| in_corner(layout)).map(|(_, p)| p).sum();
    let odds = under(&plain, &weights).heatmap().unwrap();
    assert!((odds.at(Cell { x: 3, y: 3 }) - expected).abs() < 1e-11);
}

#[test]
fn equal_weights_give_the_uniform_boards() {
    for rules in [Rules::classic(), rules("5", "3,3,2,2,1", "apart")] {
        let game = under(&Game::new(&rules), &grid(rules.size(), |_| 0.37));
        let uniform = Sampler::uniform(&rules).unwrap();
        assert!(
            sampler(&game).unwrap().boards(Seed(1)).take(99).eq(uniform.boards(Seed(1)).take(99))
        );
        assert_eq!(game.heatmap(), Game::new(&rules).heatmap());
    }
}

#[test]
fn weights_keep_their_proportions_and_read_back() {
    for (given, stored) in [
        (vec![0.1, 0.25, 0.0], "[[2,5,0]]"),
        (vec![3e-300, 1e-300], "[[3,1]]"),
        (vec![1e300, 7e300], "[[1,7]]"),
        (vec![1.0, 1.0 / 3.0], "[[1000000000,333333333]]"),
        (vec![9_999_999_999.0, 1.0], "[[9999999999,1]]"),
    ] {
        let prior = Prior::new(&[given]).unwrap();
        assert_eq!(serde_json::to_string(&prior).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Prior>(stored).unwrap(), prior);
    }
}

#[test]
fn bad_weights_are_refused_by_cell() {
    let b2 = Cell { x: 1, y: 1 };
    for (last_row, error) in [
        (vec![1.0, -1.0], PriorError::Negative(b2)),
        (vec![1.0, f64::NAN], PriorError::Missing(b2)),
        (vec![1.0], PriorError::Missing(b2)),
        (vec![1.0, f64::INFINITY], PriorError::Infinite(b2)),
        (vec![1.0, 1e-30], PriorError::TooSmall(b2)),
    ] {
        assert_eq!(Prior::new(&[vec![1.0, 1.0], last_row]), Err(error));
    }
    assert_eq!(Prior::new(&[vec![0.0]]), Err(PriorError::AllZero));
    assert!(matches!(Prior::new(&[]), Err(PriorError::NotABoard(_))));

    let prior = Prior::new(&[vec![1.0, 2.0], vec![1.0, 0.0]]).unwrap();
    let classic = Game::from(Rules::classic()).with_prior(prior.clone());
    assert!(matches!(classic, Err(PriorError::WrongSize { .. })));
    let mut game = Game::from(rules("2", "2", "touch"));
    game.fire(Shot { cell: b2, outcome: Outcome::Hit(Target::Any) }).unwrap();
    assert_eq!(game.with_prior(prior), Err(PriorError::HitOnIsland(b2)));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let classic = Game::from(Rules::classic());
    let size = classic.rules().size();
    let refusal = |draw| Sampler::new(&under(&classic, &slope(size)), draw, &Progress::new()).err();
    assert_eq!(refusal(Draw::Unique), Some(Error::PriorNeedsDraws));
    assert_eq!(refusal(Draw::Ordered), Some(Error::PriorNeedsDraws));
    assert_eq!(refusal(Draw::Sequential), Some(Error::PriorNotSequential));

    for uneven in [0, 1] {
        let one_row =
            grid(size, |cell| if cell.y == 0 { (1 + uneven * cell.x).into() } else { 0.0 });
        assert_eq!(sampler(&under(&classic, &one_row)).err(), Some(Error::NoBoardFitsPrior));
        assert_eq!(under(&classic, &one_row).heatmap(), Err(Error::NoBoardFitsPrior));
    }
    let crowded = Game::from(rules("20", &["4,3,3,2,2,2,1,1,1,1"; 4].join(","), "apart"));
    let crowded = under(&crowded, &slope(crowded.rules().size()));
    assert_eq!(sampler(&crowded).err(), Some(Error::PriorTooHard));

    let russian = Game::from(Rules::preset("russian").unwrap());
    assert_eq!(sampler(&under(&russian, &slope(size))).unwrap().method(), Method::SlowRejection);
}

fn worst_gap(game: &Game, wanted: impl Fn(Cell) -> f64) -> f64 {
    let odds = game.heatmap().unwrap();
    let gaps = game.rules().size().cells().map(|cell| (odds.at(cell) - wanted(cell)).abs());
    gaps.fold(0.0, f64::max)
}

#[test]
fn the_flat_prior_makes_every_cell_equally_likely() {
    // The last rules are fitted from samples.
    for rules in [Rules::classic(), rules("6x5", "3,2,1", "apart"), rules("9", "4,3,3,2", "apart")]
    {
        let prior = Prior::flat(&rules, &Progress::new()).unwrap();
        let ship_cells: usize = rules.ships().iter().map(|ship| ship.length).sum();
        let share = ship_cells as f64 / rules.size().area() as f64;
        let gap = worst_gap(&Game::new(&rules).with_prior(prior).unwrap(), |_| share);
        assert!(gap < 0.001, "{gap} for {rules}");
    }
}

fn fit_to_boards(game: &Game, boards: usize) -> Fit {
    let mut seen = Tally::new(game.rules());
    let sampler = sampler(game).unwrap();
    sampler.boards(Seed(9)).take(boards).for_each(|board| seen.record(board.placements()));
    Fit::of_tally(&seen, &Progress::new()).unwrap()
}

#[test]
fn a_fit_finds_the_prior_of_many_boards_with_its_islands() {
    let plain = Game::from(Rules::classic());
    let mut weights = slope(plain.rules().size());
    weights[4][6] = 0.0;
    let game = under(&plain, &weights);
    let fit = fit_to_boards(&game, 100_000);
    assert_eq!(fit.quality, FitQuality::Matched);
    assert_eq!(fit.prior.weight(Cell { x: 6, y: 4 }), 0);
    let fitted = plain.with_prior(fit.prior.clone()).unwrap();
    let wanted = |cell: Cell| fit.wanted[usize::from(cell.y)][usize::from(cell.x)];
    assert_eq!(worst_gap(&fitted, wanted), fit.worst_gap);
    let truth = game.heatmap().unwrap();
    assert!(worst_gap(&fitted, |cell| truth.at(cell)) < 0.006);
}

#[test]
fn few_boards_give_tame_weights() {
    for boards in [1, 20, 300] {
        let fit = fit_to_boards(&Rules::classic().into(), boards);
        let weights = || fit.prior.rows().flatten().copied();
        assert!(weights().max().unwrap() < 4 * weights().min().unwrap(), "{fit:?}");
        assert_eq!(fit.quality, FitQuality::WithinNoise);
    }
}

#[test]
fn an_occupancy_that_no_boards_have_gets_the_nearest_prior() {
    let rules = Rules::classic();
    let spike = grid(rules.size(), |cell| if cell == (Cell { x: 0, y: 0 }) { 5.0 } else { 1.0 });
    let chessboard = grid(rules.size(), |cell| ((cell.x + cell.y) % 2).into());
    let block = grid(rules.size(), |cell| if cell.x < 3 && cell.y < 3 { 1.0 } else { 0.0 });
    for wanted in [spike, chessboard, block] {
        let fit = Fit::new(&rules, &wanted, None, &Progress::new()).unwrap();
        assert_eq!(fit.quality, FitQuality::Unmatched);
        let uniform = Game::new(&rules).heatmap().unwrap();
        let distance = |shares: Vec<f64>| -> f64 {
            shares.iter().zip(fit.wanted.concat()).map(|(a, b)| (a - b).powi(2)).sum()
        };
        assert!(
            distance(fit.fitted.concat()) < distance(uniform.rows().flatten().copied().collect())
        );
        assert!(sampler(&Game::new(&rules).with_prior(fit.prior).unwrap()).is_ok());
    }
}
