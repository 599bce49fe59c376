//! Cells and ships as values of JSON. The fields of a table are read as such values too.

use std::borrow::Cow;

use fleetgen_core::{Cell, Direction};
use serde_json::Value;

use crate::Hints;
use crate::boards::grid::{number_label, plain_spelling};
use crate::boards::keys::{Meaning, Members, whole};
use crate::boards::sketch::{Heading, ShipSketch};
use crate::boards::spot::Spot;

/// The label of a cell or a ship. Null is water.
pub(in crate::boards) fn label_of(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(label) => Some(label.into()),
        Value::Number(number) => number.as_f64().map(number_label),
        Value::Bool(is_ship) => Some(if *is_ship { "1" } else { "0" }.into()),
        Value::Null => Some("".into()),
        Value::Array(_) | Value::Object(_) => None,
    }
}

/// Applies the order of pairs and the origin that the user gave.
fn hinted(spot: Spot, hints: &Hints) -> Spot {
    let spot = hints.pair_order.map_or(spot, |order| spot.in_order(order));
    hints.table.origin.map_or(spot, |origin| spot.counted_from(origin.first()))
}

/// A cell as an index, a pair, an object, or a text such as `B7` or `(1, 6)`.
pub(super) fn spot(value: &Value, hints: &Hints) -> Option<Spot> {
    if let Some(index) = whole(value) {
        return Some(hinted(Spot::Index(index), hints));
    }
    match value {
        Value::Array(items) if items.len() == 2 => pair(&items[0], &items[1], Spot::Bare, hints),
        Value::Object(object) => cell_of(&Members::of_object(object), hints),
        Value::String(text) => spot_in_text(text, hints),
        _ => None,
    }
}

fn spot_in_text(text: &str, hints: &Hints) -> Option<Spot> {
    let cell: Cell = text.parse().ok()?;
    let numbers = [cell.x.into(), cell.y.into()];
    let is_name = text.contains(char::is_alphabetic);
    Some(if is_name { Spot::Named(numbers) } else { hinted(Spot::Bare(numbers), hints) })
}

/// The cell of two coordinates. One may be a letter, and the other then counts from 1, as in `B7`.
fn pair(
    first: &Value,
    second: &Value,
    of_numbers: fn([i64; 2]) -> Spot,
    hints: &Hints,
) -> Option<Spot> {
    if let Some(numbers) = whole(first).zip(whole(second)) {
        return Some(hinted(of_numbers(numbers.into()), hints));
    }
    let letter = |value: &Value| {
        let letters = value.as_str().filter(|text| text.chars().all(char::is_alphabetic))?;
        format!("{letters}1").parse::<Cell>().ok().map(|cell| i64::from(cell.x))
    };
    let origin = hints.table.origin.map_or(1, |origin| origin.first().into());
    let number = |value| whole(value)?.checked_sub(origin);
    let numbers = letter(first).zip(number(second)).or_else(|| number(first).zip(letter(second)));
    Some(Spot::Named(numbers?.into()))
}

/// The cell that an object or a row gives. For a ship it is the first cell.
pub(in crate::boards) fn cell_of(members: &Members, hints: &Hints) -> Option<Spot> {
    let cell = cell_by(members, [Meaning::X, Meaning::Y, Meaning::Cell], hints);
    cell.filter(|_| !members.has_conflict)
}

fn cell_by(members: &Members, [x, y, cell]: [Meaning; 3], hints: &Hints) -> Option<Spot> {
    match members.get(x).zip(members.get(y)) {
        Some((x, y)) => pair(x, y, Spot::Numbered, hints),
        None => spot(members.get(cell)?, hints),
    }
}

pub(super) fn spots(values: &[Value], hints: &Hints) -> Option<Vec<Spot>> {
    let spots: Vec<Spot> = values.iter().map(|value| spot(value, hints)).collect::<Option<_>>()?;
    (!spots.is_empty()).then_some(spots)
}

/// A direction as a word, or as in our Parquet: 0 for across and 1 for down.
fn heading(value: &Value) -> Option<Heading> {
    const FORWARD: [&[&str]; 2] =
        [&["h", "horizontal", "across", "right", "east"], &["v", "vertical", "down", "south"]];
    const BACKWARD: [&[&str]; 2] = [&["left", "west"], &["up", "north"]];
    let has_word = |words: &&[&str]| {
        value
            .as_str()
            .is_some_and(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    };
    let forward = FORWARD.iter().position(has_word).or_else(|| whole(value)?.try_into().ok());
    let axis = forward.or_else(|| BACKWARD.iter().position(has_word))?;
    Some(Heading { direction: *Direction::BOTH.get(axis)?, is_backward: forward.is_none() })
}

fn length(value: &Value) -> Option<usize> {
    usize::try_from(whole(value)?).ok().filter(|&length| length > 0)
}

/// A ship as `[x, y, length, direction]`. A cell may stand for `x, y`. If the direction is a word,
/// the length may be left out.
pub(super) fn tuple(value: &Value, hints: &Hints) -> Option<ShipSketch> {
    let (way, items) = value.as_array()?.split_last()?;
    let is_word = whole(way).is_none();
    let heading = Some(heading(way)?);
    let (start, rest) = match items {
        [cell, rest @ ..] if whole(cell).is_none() && is_word => (spot(cell, hints)?, rest),
        [x, y, rest @ ..] => (pair(x, y, Spot::Bare, hints)?, rest),
        _ => return None,
    };
    let length = match rest {
        [] if is_word => None,
        [given] => Some(length(given)?),
        _ => return None,
    };
    Some(ShipSketch { spots: vec![start], length, heading, ..ShipSketch::default() })
}

/// A ship as an object, or as its cells in a list or a text.
pub(super) fn ship(value: &Value, hints: &Hints) -> Option<ShipSketch> {
    match value {
        Value::Array(cells) => spots(cells, hints).map(ShipSketch::of_cells),
        Value::Object(object) => ship_of(&Members::of_object(object), hints),
        Value::String(text) => ship_in_text(text, hints),
        _ => None,
    }
}

/// A ship as `A1-C1`, `A1 B1 C1`, `0,0;1,0;2,0`, or a list as JSON or Python writes it.
fn ship_in_text(text: &str, hints: &Hints) -> Option<ShipSketch> {
    let has_names = text.contains(char::is_alphabetic);
    if text.starts_with(['[', '(']) && !has_names {
        return ship(&serde_json::from_str(&text.replace('(', "[").replace(')', "]")).ok()?, hints);
    }
    let is_separator = |sign: char| if has_names { !sign.is_alphanumeric() } else { sign == ';' };
    let cells = text.split(is_separator).filter(|cell| !cell.is_empty());
    let spots: Vec<Spot> = cells.map(|cell| spot_in_text(cell, hints)).collect::<Option<_>>()?;
    let is_range = spots.len() == 2 && text.contains(['-', ':', '–']);
    (!spots.is_empty())
        .then(|| ShipSketch { has_all_cells: !is_range, ..ShipSketch::of_cells(spots) })
}

/// The ship that an object or a row gives: by its cells, its ends, or its first cell and direction.
pub(in crate::boards) fn ship_of(members: &Members, hints: &Hints) -> Option<ShipSketch> {
    let heading = match members.get(Meaning::Direction) {
        Some(way) => Some(heading(way)?),
        None => heading_by_switch(members),
    };
    let length = match members.get(Meaning::Length).or(members.get(Meaning::Size)) {
        Some(given) => Some(length(given)?),
        None => None,
    };
    let name = members.label().and_then(label_of).map(String::from);
    let start = cell_of(members, hints);
    let listed =
        members.get(Meaning::Cells).or(members.get(Meaning::Cell).filter(|_| start.is_none()));
    // A first cell with a direction is preferred to bare pairs, whose order may be in doubt.
    let has_plain_start =
        heading.is_some() && matches!(start, Some(Spot::Numbered(_) | Spot::Named(_)));
    let length = match listed.and_then(|cells| ship(cells, hints)) {
        Some(listed) if !has_plain_start => {
            return Some(ShipSketch { name, length, heading, ..listed });
        }
        listed => length.or_else(|| listed?.length()),
    };
    let end = [Meaning::EndX, Meaning::EndY, Meaning::End];
    let spots = match end.iter().any(|&meaning| members.get(meaning).is_some()) {
        true => vec![start?, cell_by(members, end, hints)?],
        false if heading.is_some() => vec![start?],
        false => return None,
    };
    Some(ShipSketch { name, spots, has_all_cells: false, length, heading })
}

/// The direction that a key such as `is_vertical` gives.
fn heading_by_switch(members: &Members) -> Option<Heading> {
    let switch = |meaning| match &*plain_spelling(&label_of(members.get(meaning)?)?).to_lowercase()
    {
        "1" | "yes" | "y" => Some(true),
        "0" | "no" | "n" => Some(false),
        _ => None,
    };
    let is_vertical =
        switch(Meaning::IsVertical).or_else(|| Some(!switch(Meaning::IsHorizontal)?))?;
    Some(Heading { direction: Direction::BOTH[usize::from(is_vertical)], is_backward: false })
}
