//! Checks that the columns which give no part of a shot cannot change the answer.

use std::collections::{BTreeMap, HashMap};

use fleetgen_core::Size;

use super::ShotLogError;
use super::columns::{ShotColumns, is_among, value};
use super::parse::parse_address;
use crate::table::{Header, Row, Selection};
use crate::{Columns, Origin, Role, TableError};

/// Titles of the game or the player that a shot belongs to. `id`, `name` or such may follow.
const OWNERS: &str = "game match episode session board player agent seat side team shooter attacker defender opponent";

/// Titles of times and scores, whose values repeat within one game.
const MEASURES: &str = "time timestamp datetime loggedat firedat elapsed duration seconds reward \
    score points probability confidence done terminated truncated gameover gamestate hits misses \
    shipsleft shipsremaining";

/// Titles of free text, which splits the rows only if every row has a text that another has too.
const NOTES: &str = "note notes comment comments remark remarks description reason reasoning";

/// Fails if a spare column splits the rows into groups, which could be games or players, or if it
/// holds other shots. If the user named the columns, only those of games and players are checked.
pub(super) fn check(
    header: &Header,
    columns: &ShotColumns,
    selection: &Selection,
    named: &Columns,
    rows: &[Row],
    size: Size,
) -> Result<(), ShotLogError> {
    let title = |column: usize| header.titles().get(column).cloned().unwrap_or_default();
    let key = |column: usize| header.keys().get(column).map_or("", String::as_str);
    let board = header.column(Role::Board, &[], named)?;
    let is_owner = |column: usize| {
        let endings = ["", "id", "name", "no", "number", "index"];
        let mut stems = endings.iter().filter_map(|ending| key(column).strip_suffix(ending));
        board == Some(column) || stems.any(|stem| is_among(stem, OWNERS))
    };
    let mut filled = BTreeMap::<usize, usize>::new();
    for row in rows {
        for column in (0..row.len()).filter(|&column| value(row, column).is_some()) {
            *filled.entry(column).or_default() += 1;
        }
    }
    let mut spare: Vec<usize> = (filled.keys().copied())
        .filter(|&column| filled[&column] > 1 && !columns.uses(column))
        .filter(|&column| selection.columns().all(|own| own != column))
        .filter(|&column| {
            is_owner(column) || (named.is_empty() && !is_among(key(column), MEASURES))
        })
        .collect();
    // A turn repeats because there are several games, so the refusal names the game's column first.
    spare.sort_by_key(|&column| (!is_owner(column), columns.turns.contains(&column)));

    for column in spare {
        let all = || rows.iter().map(|row| value(row, column).unwrap_or_default());
        let mut counts = HashMap::<String, usize>::new();
        all().for_each(|value| *counts.entry(value.to_lowercase()).or_default() += 1);
        let has_lone_text = counts.iter().any(|(value, &count)| count == 1 || value.is_empty());
        if counts.len() == 1 || (has_lone_text && is_among(key(column), NOTES)) {
            continue;
        }
        let is_counter = columns.turns.contains(&column)
            || key(column).is_empty()
            || key(column).starts_with("unnamed");
        // Two rows with two values may well be one shot by each player.
        let is_unique = counts.len() == rows.len() && (rows.len() > 2 || is_counter);
        let is_measured = 2 * counts.len() > rows.len() && all().any(is_measurement);
        if is_owner(column) || !(is_unique || is_measured) {
            let first_uses = all().filter(|value| counts.remove(&value.to_lowercase()).is_some());
            let values = first_uses.map(String::from).collect();
            return Err(ShotLogError::SplitRows { title: title(column), values });
        }
        let is_cell = |text: &str| {
            parse_address(text)
                .is_some_and(|cell| cell.has_letters() && cell.cell(Origin::One, size).is_some())
        };
        let is_other_cell = |row: &Row| parse_address(row.field(column)) != columns.address(row);
        if all().all(|value| value.is_empty() || is_cell(value)) && rows.iter().any(is_other_cell) {
            let used = columns.cell.into_iter().chain(columns.xy.into_iter().flatten());
            let titles = used.chain([column]).map(title).collect();
            return Err(TableError::SameRole { role: Role::Cell, titles }.into());
        }
    }
    Ok(())
}

/// Whether a text has a time of day or a decimal fraction, which can repeat by chance.
fn is_measurement(text: &str) -> bool {
    let is_clock =
        |part: &[u8]| part[0].is_ascii_digit() && part[1] == b':' && part[2].is_ascii_digit();
    text.as_bytes().windows(3).any(is_clock) || (text.contains('.') && text.parse::<f64>().is_ok())
}
