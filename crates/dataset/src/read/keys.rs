//! Telling positions and puzzles from boards by their keys, where a file has no manifest.

use serde_json::{Map, Value};

/// The note for a command that reads nothing of some positions but their boards.
pub(super) const ONLY_BOARDS: &str =
    "only the boards of these positions are read; they favour long games";

/// What the keys of a line say that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keys {
    Position,
    PositionWithOdds,
    Puzzle,
}

impl Keys {
    /// What an object or a table is, given a test for its keys.
    pub fn of(has: impl Fn(&str) -> bool) -> Option<Self> {
        if ["index", "shots", "seen", "sunk", "board"].into_iter().all(&has) {
            return Some(if has("odds") { Self::PositionWithOdds } else { Self::Position });
        }
        ["fleet", "rows", "cols", "hints"].into_iter().all(&has).then_some(Self::Puzzle)
    }

    pub fn of_line(line: &[u8]) -> Option<Self> {
        let object: Map<String, Value> = serde_json::from_slice(line).ok()?;
        Self::of(|key| object.contains_key(key))
    }

    pub fn is_line_of_position(line: &[u8]) -> bool {
        Self::of_line(line).is_some_and(Self::is_position)
    }

    pub fn is_position(self) -> bool {
        self != Self::Puzzle
    }
}
