//! Pins on each side of the thresholds of stream version 1.
//!
//! Every expected value came from the first release. If one of these tests fails, a released seed
//! has lost its puzzles: mend the code, and never the value.

use fleetgen_core::{Progress, Seed, Size};

use super::{Budget, SeededPuzzle, search_for_another, usual_fleet, usual_hidden_counts};
use crate::logic::{Level, Reasoner};
use crate::{Difficulty, Error, Generator, Limit, Puzzle, Recipe, read_puzzles};

/// The words of each line that is not a comment.
fn table(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(' ').collect()).collect()
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[test]
fn seeds_keep_their_puzzles() {
    let pins = table(include_str!("puzzles.txt"));
    assert_eq!(pins.len(), 13);
    for pin in pins {
        let [sides, fleet, grade, hidden, seed, address] = pin[..] else { panic!("{pin:?}") };
        let fleet = match fleet {
            "usual" => usual_fleet(size(sides)).unwrap(),
            lengths => lengths.split(',').map(|length| length.parse().unwrap()).collect(),
        };
        let generator = Generator::new(size(sides), &fleet, &Progress::new()).unwrap();
        let difficulty: Difficulty = grade.parse().unwrap();
        let recipe = Recipe::from(difficulty).hiding(hidden.parse().unwrap());
        let seed = Seed(seed.parse().unwrap());
        let (puzzle, _) = generator.puzzle(recipe, seed, 0, Limit::default()).unwrap();
        assert_eq!(puzzle.to_url(), address, "{}", puzzle.id);
    }
}

#[test]
fn the_search_takes_the_same_nodes_and_a_limit_allows_exactly_that_many() {
    let pins = table(include_str!("nodes.txt"));
    assert_eq!(pins.len(), 6);
    for pin in pins {
        let [nodes, address] = pin[..] else { panic!("{pin:?}") };
        let nodes: u64 = nodes.parse().unwrap();
        let puzzle = &read_puzzles(address).unwrap()[0];
        let solution = puzzle.solution(Limit::default()).unwrap();
        let ends_within = |most_nodes| {
            let mut reasoner = Reasoner::new(puzzle);
            reasoner.begin(Level::Medium).unwrap();
            search_for_another(reasoner, &solution, Limit::default()).decide(most_nodes).is_ok()
        };
        assert!(ends_within(nodes), "{address}");
        assert!(!ends_within(nodes - 1), "{address}");
    }
}

/// A request that reaches the real number of dropped attempts takes half a minute, so this test
/// uses a smaller number.
#[test]
fn a_request_ends_when_too_many_attempts_are_dropped() {
    let generator = Generator::usual(size("18")).unwrap();
    let request = SeededPuzzle {
        sampler: &generator.0,
        recipe: Difficulty::Expert.into(),
        seed: Seed(226),
        index: 0,
        limit: Limit::default(),
    };
    let with_no_drop = |most_nodes| -> Result<Puzzle, Error> {
        let (puzzle, _) = request.puzzle(Budget { most_nodes, most_too_costly: 1 })?;
        Ok(puzzle)
    };
    assert!(with_no_drop(101_773).is_ok());
    assert_eq!(with_no_drop(101_772), Err(Error::TooCostly(size("18"))));
}

#[test]
fn a_board_over_100_cells_gets_fewer_attempts() {
    let difficulty = Difficulty::Hard;
    for (sides, attempts) in [("9x11", 20_000), ("10x10", 20_000), ("17x6", 19_607)] {
        let generator = Generator::new(size(sides), &[1], &Progress::new()).unwrap();
        let made = generator.puzzle(difficulty.into(), Seed(1), 0, Limit::default());
        assert_eq!(made, Err(Error::NotFound { difficulty, attempts }), "{sides}");
    }
}

#[test]
fn the_defaults_change_at_the_same_sizes() {
    let longest_ship = |side| usual_fleet(Size::new(side, side).unwrap()).unwrap()[0];
    assert_eq!([5, 8, 11, 14, 17, 20].map(longest_ship), [2, 3, 4, 5, 6, 7]);
    assert_eq!([6, 9, 12, 15, 18, 21].map(longest_ship), [3, 4, 5, 6, 7, 8]);
    assert_eq!(longest_ship(32), 8);
    assert_eq!(["8x8", "8x9", "7x12"].map(size).map(usual_hidden_counts), [4, 5, 5]);
}
