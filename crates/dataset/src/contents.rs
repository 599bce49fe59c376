//! Telling positions and puzzles from boards by their keys.

use fleetgen_import::has_position_keys;
use serde_json::{Map, Value};

/// What the records of a file are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// Boards.
    #[default]
    Boards,
    /// Moments in games, each with its board.
    Positions {
        /// Whether each has its exact odds.
        odds: bool,
        /// Whether each has a prompt.
        prompt: bool,
    },
    /// Solitaire puzzles.
    Puzzles,
}

impl Contents {
    /// What an object or a table holds, given a test for its keys or its columns.
    pub(crate) fn of_keys(has: impl Fn(&str) -> bool) -> Self {
        if has_position_keys(&has) {
            Self::Positions { odds: has("odds"), prompt: has("prompt") }
        } else if ["rows", "cols", "fleet"].into_iter().all(&has) && !has("ships") {
            Self::Puzzles
        } else {
            Self::Boards
        }
    }

    /// What a line of JSON holds.
    pub(crate) fn of_line(line: &[u8]) -> Self {
        let object: Map<String, Value> = serde_json::from_slice(line).unwrap_or_default();
        let counts_are_lists = object.get("rows").is_none_or(Value::is_array);
        Self::of_keys(|key| object.contains_key(key) && (key != "cols" || counts_are_lists))
    }

    /// Whether the records are positions.
    pub fn is_positions(self) -> bool {
        matches!(self, Self::Positions { .. })
    }
}
