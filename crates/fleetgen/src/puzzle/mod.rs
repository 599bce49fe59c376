//! Solitaire Battleships: read, solve, explain, check, make and draw puzzles.

pub(crate) mod files;

pub use files::{ReadError, Source, map_puzzles};
pub use fleetgen_puzzle::{
    Advice, AnswerError, Difficulty, Error, Explanation, Generator, Grid, HiddenCounts, Limit,
    Mark, Part, Plan, Play, Puzzle, Recipe, Series, ShipsPlaced, Step, Technique, Workers, draw,
    read_puzzles, report, usual_fleet,
};
