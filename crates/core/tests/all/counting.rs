use std::collections::BTreeSet;

use fleetgen_core::{
    Draw, Error, Game, Outcome, Progress, Ranking, Rules, Sampler, Seed, Shot, count,
    estimate_count, tally,
};

use crate::brute::{layout, layouts, rng, rules, small_rules};

const CLASSIC: &str = "Carrier:5,Battleship:4,Cruiser:3,Submarine:3,Destroyer:2";
const RUSSIAN: &str = "4,3,3,2,2,2,1,1,1,1";
const GERMAN: &str = "5,4,4,3,3,3,2,2,2,2";

#[test]
fn known_counts() {
    for (size, fleet, spacing, boards) in [
        ("10", CLASSIC, "touch", 30_093_975_536),
        ("10", CLASSIC, "corners", 5_797_542_752),
        ("10", CLASSIC, "apart", 3_851_502_784),
        ("10", "5,4,3,3,2", "touch", 15_046_987_768),
        ("10", "5,4,3,3,2", "apart", 1_925_751_392),
        ("10", "5,4,3,2,1", "apart", 3_826_342_328),
        ("10", RUSSIAN, "apart", 1_855_545_978_831_780),
        ("10", GERMAN, "apart", 26_509_655_816_984),
        ("10x20", GERMAN, "apart", 191_979_866_440_965_078_136),
        ("8", GERMAN, "apart", 0),
        ("11", "5,4,3,3,2", "touch", 54_083_238_912),
        ("6", "5,4,3,3,2", "touch", 3_343_568),
        ("10x3", "5,4,3,3,2", "apart", 28),
        ("5", "3,2,2", "touch", 12_798),
        ("4", "3,2", "touch", 264),
    ] {
        assert_eq!(rules(size, fleet, spacing).count(), Ok(boards), "{size} {fleet} {spacing}");
    }
}

#[test]
fn known_occupancy() {
    let cells = tally(&Rules::classic().into(), &Progress::new()).unwrap().occupancy();
    assert_eq!([0, 9, 90, 99].map(|corner| cells[corner]), [2_407_483_864; 4]);
    assert_eq!([44, 45, 54, 55].map(|centre| cells[centre]), [6_428_054_040; 4]);
}

#[test]
fn single_cells_count_as_binomials_until_they_overflow() {
    let ones = |ships: usize| vec!["1"; ships].join(",");
    let choose = (0..20u128).fold(1, |ways, k| ways * (400 - k) / (k + 1));
    assert_eq!(rules("20", &ones(20), "touch").count(), Ok(choose));
    assert_eq!(rules("20", &ones(40), "touch").count(), Err(Error::Overflow));
}

/// A board of 4 columns, with a miss on every cell below the first 6 rows.
fn six_open_rows(height: usize) -> Game {
    let rules = rules(&format!("4x{height}"), "3,3,2,2,2,1,1,1,1,1", "touch");
    let mut game = Game::new(&rules);
    for cell in rules.size().cells().filter(|cell| cell.y >= 6) {
        game.fire(Shot { cell, outcome: Outcome::Miss }).unwrap();
    }
    game
}

/// The profile counter skips at most 127 cells at once. With 37 rows some paths need more, and
/// with 38 all do.
#[test]
fn a_long_run_of_misses_loses_no_boards() {
    let progress = Progress::new();
    let small = tally(&six_open_rows(6), &progress).unwrap();
    for height in [37, 38, 64] {
        let game = six_open_rows(height);
        assert_eq!(game.count(), Ok(small.boards()), "{height}");
        assert_eq!(tally(&game, &progress).unwrap().occupancy()[..24], small.occupancy());
    }
    let ranking = Ranking::new(&six_open_rows(64), &progress).unwrap();
    assert_eq!(ranking.count(), small.boards());
    assert_eq!(ranking.rank(&ranking.unrank(123_456).unwrap()), Some(123_456));
}

#[test]
fn counts_and_ranks_match_a_brute_force() {
    let mut rng = rng(1);
    let progress = Progress::new();
    for _ in 0..120 {
        let rules = small_rules(&mut rng);
        let expected = layouts(&rules);
        let game = Game::new(&rules);
        assert_eq!(count(&game, &progress), Ok(expected.len() as u128), "{rules:?}");
        if expected.is_empty() {
            let refusal = Sampler::uniform(&rules).err().unwrap();
            assert!(refusal.to_string().starts_with("no board exists"), "{refusal}");
            continue;
        }
        let ranking = Ranking::new(&game, &progress).unwrap();
        for draw in [Draw::Ordered, Draw::Unique] {
            let boards: Vec<_> =
                Sampler::new(&game, draw, &progress).unwrap().boards(Seed(3)).collect();
            assert_eq!(boards.len(), expected.len());
            assert_eq!(boards.iter().map(layout).collect::<BTreeSet<_>>(), expected, "{rules:?}");
            for (rank, board) in (0..).zip(&boards).filter(|_| draw == Draw::Ordered) {
                assert_eq!(ranking.rank(board), Some(rank), "{rules:?}");
            }
        }
        assert_eq!(ranking.unrank(ranking.count()), None);
    }
}

#[test]
fn a_walk_from_any_rank_gives_the_board_of_each_rank() {
    let mut rng = rng(5);
    let progress = Progress::new();
    for round in 0..150 {
        let rules = if round == 0 { Rules::classic() } else { small_rules(&mut rng) };
        let Ok(sampler) = Sampler::uniform(&rules) else { continue };
        // Hits leave some leaves with one ship to place, or with none.
        let hidden = sampler.boards(Seed(round)).next().unwrap();
        let mut game = Game::new(&rules);
        for cell in rules.size().cells().filter(|_| rng.index(8) < round as usize % 4) {
            game.fire(game.answer(&hidden, cell)).unwrap();
        }
        let ranking = Ranking::new(&game, &progress).unwrap();
        let ordered = Sampler::new(&game, Draw::Ordered, &progress).unwrap();
        let mut batch = fleetgen_core::Batch::new(&rules);
        for most in [0, 1, 7, 300, 30_000] {
            let start = rng.below_wide(ranking.count());
            let ranks = start..(start + most).min(ranking.count());
            let range = ranks.start as u64..ranks.end as u64;
            ordered.fill(Seed(0), range, &mut batch, &progress).unwrap();
            let expected = ranks.map(|rank| ranking.unrank(rank).unwrap().placements().to_vec());
            assert!(expected.eq(batch.iter()), "{rules:?} from {start}");
        }
    }
}

#[test]
fn rank_undoes_unrank_for_the_presets() {
    let mut rng = rng(2);
    let presets = Rules::presets();
    for rules in presets.into_iter().chain([rules("9", "A:3,B:3,B:3,C:2,D:2,E:2,1,1", "apart")]) {
        let ranking = Ranking::new(&Game::new(&rules), &Progress::new()).unwrap();
        let random = (0..300).map(|_| rng.below_wide(ranking.count()));
        for rank in random.chain([0, ranking.count() - 1]) {
            let board = ranking.unrank(rank).unwrap();
            assert_eq!(rules.check(board.placements()), Ok(()));
            assert_eq!(ranking.rank(&board), Some(rank));
        }
    }
}

#[test]
fn estimates_bracket_the_known_counts() {
    for (name, boards) in [("classic", 30_093_975_536f64), ("german", 26_509_655_816_984.0)] {
        let game = Rules::preset(name).unwrap().into();
        let (low, high) = estimate_count(&game, &Progress::new()).unwrap().interval().unwrap();
        assert!(
            low.log10 < boards.log10() && boards.log10() < high.log10,
            "{name}: {low} to {high}"
        );
        assert!(high.log10 - low.log10 < 0.03);
    }
}

#[test]
fn large_rules_are_refused_and_a_count_can_be_stopped() {
    assert_eq!(rules("40", RUSSIAN, "apart").count(), Err(Error::OverBudget));
    let progress = Progress::new();
    progress.cancel();
    assert!(matches!(count(&Rules::classic().into(), &progress), Err(Error::Interrupted(_))));
}
