//! What the other keys of a puzzle's JSON may hold: clues, or somebody's answer.
//!
//! Most other keys, such as a date or a score, cannot change a result and are passed on. A key that
//! could change one is refused, so the tests here err on the side of suspicion.

use fleetgen_core::{Cell, Size};
use fleetgen_import::table::title_key;
use serde_json::Value;

use crate::answer::{self, Answer};
use crate::formats::{is_separator, read_part};
use crate::{Mark, Puzzle};

/// The last words of the keys that hold a reply, as in `model_response`.
const REPLY_WORDS: [&str; 9] = [
    "answer",
    "response",
    "reply",
    "completion",
    "output",
    "prediction",
    "pred",
    "generation",
    "generated",
];

/// The last words of the keys that hold clues, as in `extra_hints`.
const CLUE_WORDS: [&str; 5] = ["hint", "clue", "given", "revealed", "prefilled"];

/// The keys that hold the grid that a player starts from, if they hold a grid at all.
const START_KEYS: [&str; 6] = ["grid", "board", "puzzle", "problem", "start", "initial"];

/// A key in lower case, without separators and without the endings that add nothing, as in
/// `responses_2` or `given_cells`.
fn stem(key: &str) -> String {
    let key = title_key(key);
    let mut stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    for ending in ["s", "text", "cell", "grid", "board", "state"] {
        stem = stem.strip_suffix(ending).filter(|rest| !rest.is_empty()).unwrap_or(stem);
    }
    stem.into()
}

fn ends_in(stem: &str, words: &[&str]) -> bool {
    words.iter().any(|word| stem.ends_with(word))
}

/// Whether a key holds the question put to a model or the true solution. Both may show grids.
fn is_question_or_solution(stem: &str) -> bool {
    stem.contains("solution") || ends_in(stem, &["prompt", "question"])
}

/// Whether a key may hold somebody's answer, judging by its name or by a filled grid in its value.
pub(crate) fn may_hold_answer(key: &str, value: &Value, puzzle: &Puzzle) -> bool {
    let stem = stem(key);
    if value.is_number() || value.is_boolean() {
        return false;
    }
    if ends_in(&stem, &REPLY_WORDS) {
        return true;
    }
    if is_question_or_solution(&stem) {
        return false;
    }
    let size = puzzle.size();
    let text = answer::as_text(value, size.width());
    let adds_ships = |answer: Answer| {
        let grid = answer.grid();
        size.cells().any(|cell| grid.get(cell) == Mark::Ship && puzzle.hint(cell).is_none())
    };
    let is_puzzle_text = ["puzzle", "problem"].contains(&stem.as_str());
    !is_puzzle_text && text.len() >= size.area() && Answer::find(&text, size).is_ok_and(adds_ships)
}

/// Whether a key that was not read into a puzzle may hold clues to it. `has_hints_key` is true if
/// the JSON stated its hints, even as an empty list.
pub(crate) fn may_hold_clues(
    key: &str,
    value: &Value,
    puzzle: &Puzzle,
    has_hints_key: bool,
) -> bool {
    let stem = stem(key);
    if is_question_or_solution(&stem) || ends_in(&stem, &REPLY_WORDS) {
        return false;
    }
    let size = puzzle.size();
    // Beside stated hints, a grid under an unusual key is taken for a model's answer.
    let may_be_start = !has_hints_key || START_KEYS.contains(&stem.as_str());
    let is_clue_grid = || {
        may_be_start
            && marked_cells(value, size).is_some_and(|marked| marked > puzzle.hints().len())
            && !puzzle.check_text(&answer::as_text(value, size.width())).is_empty()
    };
    let is_named_so = ends_in(&stem, &CLUE_WORDS);
    match value {
        Value::String(text) => {
            let is_count_or_empty = text.trim().chars().all(|c| c.is_ascii_digit());
            (is_named_so && !is_count_or_empty) || is_clue_grid()
        }
        Value::Array(items) if items.is_empty() => false,
        Value::Array(items) => {
            let is_cell_list = items.iter().all(|item| is_cell(item, size));
            is_named_so || is_clue_grid() || (is_cell_list && marked_cells(value, size).is_none())
        }
        Value::Object(members) => {
            let holds_clues = |(key, value): (&String, &Value)| {
                let is_cell_and_part = key.contains(char::is_numeric) && read_part(value).is_ok();
                is_named_so || is_cell_and_part || may_hold_clues(key, value, puzzle, has_hints_key)
            };
            is_cell(value, size) || members.iter().any(holds_clues)
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Whether a value names a cell of the board, as `"D1"`, `[0, 3]` or `{"row": 0, "col": 3}` do.
fn is_cell(value: &Value, size: Size) -> bool {
    let longest_side = size.width().max(size.height()) as f64;
    let is_coordinate =
        |item: &&Value| item.as_f64().is_some_and(|n| n <= longest_side && n % 1.0 == 0.0);
    let is_part = |item| read_part(item).is_ok();
    match value {
        Value::String(text) => {
            let first_word = text.split([' ', ':', '=']).next().unwrap_or_default();
            first_word.parse::<Cell>().is_ok_and(|cell| size.contains(cell))
        }
        Value::Array(items) => {
            let has_coordinates = items.iter().filter(is_coordinate).count() >= 2;
            items.len() <= 3 && (has_coordinates || items.iter().any(|item| is_cell(item, size)))
        }
        Value::Object(members) => {
            let has = |names: &[&str]| members.keys().any(|key| names.contains(&&*title_key(key)));
            let has_coordinates = has(&["row", "r", "y"]) && has(&["col", "column", "c", "x"]);
            has_coordinates || (has(&["cell", "pos", "position"]) && members.values().any(is_part))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// If a value is a grid in any signs, the number of cells that differ from its commonest sign.
fn marked_cells(value: &Value, size: Size) -> Option<usize> {
    let mut leaves = Vec::new();
    collect_leaves(value, &mut leaves);
    let text = leaves.concat().replace(['\n', '\r', '/'], "");
    // A space either separates cells or stands for an unknown one.
    let texts = [text.replace(is_separator, ""), text];
    let characters = texts.iter().find(|text| text.chars().count() == size.area());
    let mut cells = match characters {
        _ if leaves.len() == size.area() => leaves,
        text => text?.chars().map(String::from).collect(),
    };
    cells.sort();
    let commonest = cells.chunk_by(|a, b| a == b).map(<[String]>::len).max()?;
    (2 * commonest > size.area()).then_some(size.area() - commonest)
}

fn collect_leaves(value: &Value, leaves: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_leaves(item, leaves)),
        Value::String(text) => leaves.push(text.clone()),
        other => leaves.push(other.to_string()),
    }
}
