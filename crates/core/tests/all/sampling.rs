use std::collections::{BTreeSet, HashSet};

use fleetgen_core::{
    Batch, Board, Draw, Error, Game, Method, Progress, Rules, Sampler, Seed, tally,
};

use crate::brute::{layout, layouts, rules, surprise};

fn sampler(rules: &Rules, draw: Draw) -> Result<Sampler, Error> {
    Sampler::new(&Game::new(rules), draw, &Progress::new())
}

#[test]
fn small_inputs_give_every_board_equally_often() {
    for (size, fleet, spacing, boards) in [
        ("3", "3", "touch", 6),
        ("5x1", "5", "touch", 1),
        ("3x2", "3", "touch", 2),
        ("4x6", "3,2", "touch", 840),
        ("2", "1", "touch", 4),
        ("6x1", "3,2", "touch", 6),
        ("3", "3,2", "apart", 8),
    ] {
        let rules = rules(size, fleet, spacing);
        let expected = layouts(&rules);
        assert_eq!(expected.len(), boards, "{size} {fleet}");
        let uniform = Sampler::uniform(&rules).unwrap();
        assert!(surprise(&expected, uniform.boards(Seed(1)).take(40 * boards + 2000)) < 4.0);
        let sequential = sampler(&rules, Draw::Sequential).unwrap();
        let seen: BTreeSet<_> =
            sequential.boards(Seed(1)).take(60 * boards).map(|b| layout(&b)).collect();
        assert_eq!(seen, expected, "{size} {fleet}");
    }
}

#[test]
fn sequential_placement_fails_the_test_that_uniform_passes() {
    let rules = rules("6x1", "3,2", "touch");
    let boards = sampler(&rules, Draw::Sequential).unwrap();
    assert!(surprise(&layouts(&rules), boards.boards(Seed(1)).take(2000)) > 8.0);
}

/// Stirring one board reaches half of the boards of the first rules, and all those of the second.
#[test]
fn crowded_sequential_placement_reaches_every_board() {
    for (size, fleet, spacing, version) in
        [("5x8", "5,5,4,3,2,1,1,1", "corners", 2), ("5x9", "5,5,4,3,2,2,2,1,1", "corners", 1)]
    {
        let rules = rules(size, fleet, spacing);
        let count = rules.count().unwrap() as usize;
        let sampler = sampler(&rules, Draw::Sequential).unwrap();
        let boards: Vec<Board> = sampler.boards(Seed(1)).take(30 * count).collect();
        assert!(boards.iter().all(|board| rules.check(board.placements()).is_ok()));
        assert_eq!(boards.iter().map(Board::placements).collect::<HashSet<_>>().len(), count);
        assert_eq!(sampler.stream_version(), version);
    }
}

#[test]
fn the_tables_are_uniform() {
    let rules = rules("5", "3,3,2,2,1", "apart");
    let expected = layouts(&rules);
    let sampler = Sampler::uniform(&rules).unwrap();
    assert_eq!(sampler.method(), Method::Tables);
    assert!(surprise(&expected, sampler.boards(Seed(5)).take(60 * expected.len())) < 4.0);
}

#[test]
fn large_samples_match_the_exact_occupancy() {
    const BOARDS: usize = 100_000;
    let cases = [
        (Rules::classic(), Draw::Uniform, Method::Rejection),
        (Rules::classic(), Draw::Unique, Method::Tables),
        (rules("20x9", "7,4,4", "apart"), Draw::Uniform, Method::Rejection),
        (Rules::preset("german").unwrap(), Draw::Uniform, Method::Tables),
    ];
    for (rules, draw, method) in cases {
        let exact = tally(&Game::new(&rules), &Progress::new()).unwrap().shares();
        let sampler = sampler(&rules, draw).unwrap();
        assert_eq!(sampler.method(), method);
        let mut seen = vec![0.0; exact.len()];
        for board in sampler.boards(Seed(8)).take(BOARDS) {
            for (times, ship) in seen.iter_mut().zip(board.cells()) {
                *times += f64::from(ship.min(1));
            }
        }
        for (p, n) in exact.into_iter().zip(seen) {
            let deviations = (n - p * BOARDS as f64) / (p * (1.0 - p) * BOARDS as f64).sqrt();
            assert!(deviations.abs() < 4.5, "{rules:?} {draw:?}: {deviations}");
        }
    }
}

#[test]
fn any_range_is_a_slice_of_the_stream() {
    let russian = Rules::preset("russian").unwrap();
    let cases = [
        (Rules::classic(), Draw::Uniform),
        (rules("30", "9,5,5,4,3,2,2,1", "apart"), Draw::Uniform),
        (russian.clone(), Draw::Uniform),
        (russian.clone(), Draw::Unique),
        (russian, Draw::Sequential),
    ];
    for (rules, draw) in cases {
        let sampler = sampler(&rules, draw).unwrap();
        let whole: Vec<Board> = sampler.boards(Seed(4)).take(1000).collect();
        assert_eq!(whole.iter().map(Board::placements).collect::<HashSet<_>>().len(), 1000);
        assert!(
            whole.iter().all(|board| Board::new(&rules, board.placements()).as_ref() == Ok(board))
        );
        let mut batch = Batch::new(&rules);
        for range in [0..1000, 255..257, 700..701, 513..1000, 5..5] {
            sampler
                .fill(Seed(4), range.start as u64..range.end as u64, &mut batch, &Progress::new())
                .unwrap();
            assert!(batch.iter().eq(whole[range].iter().map(Board::placements)));
        }
        assert!(!whole.contains(&sampler.boards(Seed(5)).next().unwrap()));
    }
}

#[test]
fn impossible_fleets_are_told_from_hard_ones() {
    for draw in [Draw::Uniform, Draw::Sequential, Draw::Unique] {
        for rules in [rules("3", "2,2,2", "apart"), rules("8", "5,4,4,3,3,3,2,2,2,2", "apart")] {
            assert!(
                sampler(&rules, draw).err().unwrap().to_string().starts_with("no board exists")
            );
        }
    }
    let crowded = rules("20", &["4,3,3,2,2,2,1,1,1,1"; 4].join(","), "apart");
    assert_eq!(sampler(&crowded, Draw::Uniform).err(), Some(Error::TooHard));
    assert_eq!(sampler(&crowded, Draw::Unique).err(), Some(Error::Unrankable));
    for board in sampler(&crowded, Draw::Sequential).unwrap().boards(Seed(1)).take(50) {
        assert_eq!(crowded.check(board.placements()), Ok(()));
    }
}

/// Rules that need slow rejection have far too many boards to list. But wherever two long ships
/// lie, they leave the same number of cells to ships of one cell that may touch. So over all boards
/// every layout of the long ships is equally likely, and the brute force can list those.
#[test]
fn slow_rejection_passes_a_test_that_sequential_placement_fails() {
    let long_ships = rules("13x12", "12,12", "touch");
    let all_ships = rules("13x12", &format!("12,12{}", ",1".repeat(23)), "touch");
    let expected = layouts(&long_ships);
    let surprise_of = |sampler: Sampler| {
        let boards = sampler.boards(Seed(2)).take(20 * expected.len()).map(|board| {
            assert_eq!(all_ships.check(board.placements()), Ok(()));
            Board::new(&long_ships, &board.placements()[..2]).unwrap()
        });
        surprise(&expected, boards)
    };

    let uniform = Sampler::uniform(&all_ships).unwrap();
    assert_eq!(uniform.method(), Method::SlowRejection);
    assert!(surprise_of(uniform) < 4.0);
    assert!(surprise_of(sampler(&all_ships, Draw::Sequential).unwrap()) > 8.0);
}

#[test]
fn an_exhaustive_stream_ends() {
    let rules = rules("4", "3,2", "touch");
    let sampler = sampler(&rules, Draw::Unique).unwrap();
    let past = sampler.fill(Seed(1), 0..265, &mut Batch::new(&rules), &Progress::new());
    assert_eq!(past, Err(Error::PastTheEnd { index: 264, count: 264 }));
}
