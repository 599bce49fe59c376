//! What the generator promises of each puzzle.

use fleetgen_core::Seed;
use fleetgen_puzzle::{Difficulty, Error, Generator, Limit, Puzzle, Recipe};

use crate::followed;

/// Without any one of its hints, a puzzle must be harder or have several solutions.
fn check_that_no_hint_is_spare(puzzle: &Puzzle, difficulty: Difficulty) {
    for dropped in 0..puzzle.hints().len() {
        let mut json = puzzle.to_json();
        json["hints"].as_array_mut().unwrap().remove(dropped);
        match Puzzle::from_json(&json).unwrap().grade(Limit::default()) {
            Ok(grade) => assert!(grade > difficulty, "{}", puzzle.to_url()),
            Err(error) => assert_eq!(error, Error::SeveralSolutions),
        }
    }
}

#[test]
fn generated_puzzles_have_their_grade_and_no_spare_hint() {
    for (size, hidden_counts, each) in
        [("7", 0, 60), ("10", 0, 350), ("9x12", 6, 100), ("14", 2, 3)]
    {
        let generator = Generator::usual(size.parse().unwrap()).unwrap();
        for &difficulty in Difficulty::ALL {
            let recipe = Recipe::from(difficulty).hiding(hidden_counts);
            for index in 0..each {
                let (puzzle, solution) =
                    generator.puzzle(recipe, Seed(2), index, Limit::default()).unwrap();
                assert_eq!(followed(&puzzle, &solution), difficulty, "{}", puzzle.to_url());
                let counts = puzzle.rows().iter().chain(puzzle.columns());
                assert_eq!(counts.filter(|count| count.is_none()).count(), hidden_counts);
                if index % 5 == 1 {
                    check_that_no_hint_is_spare(&puzzle, difficulty);
                }
            }
        }
    }
}
