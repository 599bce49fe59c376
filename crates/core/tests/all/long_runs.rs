//! Samplers of crowded games with a long run of misses, which use the profile counter's ranks.

use std::collections::HashSet;
use std::ops::Range;

use fleetgen_core::{Announce, Draw, Game, Method, Outcome, Progress, Rules, Sampler, Seed, Shot};

use crate::brute::{rng, rules};

/// A game with a miss on each cell of a run in reading order.
fn with_misses(rules: &Rules, run: Range<usize>) -> Game {
    let mut game = Game::new(rules);
    for index in run {
        game.fire(Shot { cell: rules.size().cell(index), outcome: Outcome::Miss }).unwrap();
    }
    game
}

fn sampler(game: &Game, draw: Draw) -> Sampler {
    Sampler::new(game, draw, &Progress::new()).unwrap()
}

/// The number of different boards among the first `draws`, which must all fit the game.
fn distinct(sampler: &Sampler, draws: usize) -> usize {
    let mut seen = HashSet::new();
    for board in sampler.boards(Seed(1)).take(draws) {
        assert_eq!(sampler.rules().check(board.placements()), Ok(()));
        assert!(sampler.game().fits(board.placements()));
        seen.insert(board.placements().to_vec());
    }
    seen.len()
}

#[test]
fn every_draw_reaches_the_42975_boards_around_126_misses() {
    const BOARDS: usize = 42_975;
    let game = with_misses(&rules("12", "2,2,2,2,1,1,1,1,1,1,1,1", "touch"), 14..140);
    assert_eq!(game.count(), Ok(BOARDS as u128));
    for draw in [Draw::Unique, Draw::Ordered] {
        assert_eq!(distinct(&sampler(&game, draw), usize::MAX), BOARDS);
    }
    // As many uniform draws as there are boards find 1 - 1/e of them, give or take 0.0015.
    let uniform = sampler(&game, Draw::Uniform);
    assert_eq!(uniform.method(), Method::Tables);
    assert_eq!(uniform.stream_version(), 2);
    let share = distinct(&uniform, BOARDS) as f64 / BOARDS as f64;
    assert!((share - (1.0 - (-1f64).exp())).abs() < 0.006, "{share}");
}

#[test]
fn an_exhaustive_stream_is_as_long_as_the_count() {
    let mut rng = rng(6);
    let rules = rules("4x37", "3,2,2,2,1,1,1,1,1,1,1,1", "touch");
    let mut versions = HashSet::new();
    for _ in 0..30 {
        let start = rng.index(20);
        let game = with_misses(&rules, start..start + 121 + rng.index(8));
        let unique = sampler(&game, Draw::Unique);
        assert_eq!(unique.limit(), game.count().ok());
        versions.insert(unique.stream_version());
    }
    assert_eq!(versions, HashSet::from([1, 2]));
}

/// With 120 misses no board has a stopover, and with 128 every board has one.
#[test]
fn only_a_game_of_which_version_1_has_some_boards_gets_version_2() {
    let game = |height: usize| {
        with_misses(&rules(&format!("4x{height}"), "3,3,2,2,2,1,1,1,1,1", "touch"), 24..4 * height)
    };
    let version = |game: Game| sampler(&game, Draw::Unique).stream_version();
    assert_eq!([36, 37, 38, 64].map(game).map(version), [1, 2, 1, 1]);
    assert_eq!(version(game(37).announcing(Announce::Hits)), 1);
}
