//! The solver against a brute force, and the explainer and the generator against the solver.

mod checking;
mod explaining;
mod foreign;
mod formats;
mod generating;
mod playing;
mod reports;
mod series;
mod solving;

use fleetgen_core::random::Rng;
use fleetgen_puzzle::{Difficulty, Grid, Limit, Mark, Puzzle, read_puzzles};
use serde_json::Value;

/// The first puzzle of a text.
fn read(text: &str) -> Puzzle {
    read_puzzles(text).unwrap().remove(0)
}

/// A JSON object with the keys of another object added to it.
fn with_keys(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

/// A text in which up to two characters have been replaced by one of some signs.
fn mutated(text: &str, signs: &str, rng: &mut Rng) -> String {
    let mut text: Vec<char> = text.chars().collect();
    let start = rng.index(text.len());
    let end = text.len().min(start + rng.index(3));
    text.splice(start..end, signs.chars().nth(rng.index(signs.chars().count())));
    String::from_iter(text)
}

/// Follows an explanation, which must mark each unknown cell once and correctly.
fn followed(puzzle: &Puzzle, solution: &Grid) -> Difficulty {
    let explanation = puzzle.explain(Limit::default()).unwrap();
    let mut grid = puzzle.start();
    for step in &explanation.steps {
        let (first_cell, _) = step.cells[0];
        assert!(step.text.contains(&first_cell.to_string()));
        for &(cell, mark) in &step.cells {
            assert_eq!(grid.get(cell), Mark::Unknown, "{} in {}", step.text, puzzle.to_url());
            assert_eq!(solution.get(cell), mark, "{} in {}", step.text, puzzle.to_url());
            grid.set(cell, mark);
        }
    }
    assert_eq!(&grid, solution);
    assert_eq!(puzzle.grade(Limit::default()), Ok(explanation.difficulty));
    explanation.difficulty
}
