//! Cells and ships in JSON.

use fleetgen_core::{Cell, Direction};
use serde_json::{Map, Value};

use crate::boards::sketch::Body;
use crate::{Pairs, ShipSketch, Spot};

const NAME: &[&str] = &["name", "label", "ship", "type", "id"];
const LENGTH: &[&str] = &["length", "size", "len"];
const COLUMN: &[&str] = &["x", "col", "column"];
const ROW: &[&str] = &["y", "row"];
const CELLS: &[&str] = &["cells", "coords", "coordinates", "placements", "squares", "locations"];
const START: &[&str] = &["start", "placement", "bow", "origin"];
const END: &[&str] = &["end", "stern"];
const DIRECTION: &[&str] = &["direction", "orientation", "dir"];
const IS_HORIZONTAL: &[&str] = &["horizontal", "is_horizontal", "ishorizontal"];
const IS_VERTICAL: &[&str] = &["vertical", "is_vertical", "isvertical"];

/// The value of the first of some keys that an object has, in any case.
fn member<'a>(object: &'a Map<String, Value>, keys: &[&str]) -> Option<&'a Value> {
    let find = |wanted: &&str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    keys.iter().filter_map(find).map(|(_, value)| value).find(|value| !value.is_null())
}

/// A whole number, even if it is written as `3.0`.
fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_f64().filter(|n| n.fract() == 0.0).map(|n| n as i64))
}

/// A cell as an index, a pair, an object, or a name such as `B7`.
pub(super) fn spot(value: &Value, pairs: Pairs) -> Option<Spot> {
    match value {
        Value::Number(_) => whole(value).map(Spot::Index),
        Value::Array(items) => {
            let [first, second] = &items[..] else { return None };
            Some(Spot::of_pair([whole(first)?, whole(second)?], pairs))
        }
        Value::Object(object) => spot_of_keys(object),
        Value::String(name) => {
            let cell: Cell = name.parse().ok()?;
            Some(Spot::Pair { x: cell.x.into(), y: cell.y.into() })
        }
        Value::Null | Value::Bool(_) => None,
    }
}

fn spot_of_keys(object: &Map<String, Value>) -> Option<Spot> {
    Some(Spot::Pair { x: whole(member(object, COLUMN)?)?, y: whole(member(object, ROW)?)? })
}

pub(super) fn spots(values: &[Value], pairs: Pairs) -> Option<Vec<Spot>> {
    let spots: Vec<Spot> = values.iter().map(|value| spot(value, pairs)).collect::<Option<_>>()?;
    (!spots.is_empty()).then_some(spots)
}

/// A direction as a word, or as in our Parquet: 0 for across and 1 for down.
fn direction(value: &Value) -> Option<Direction> {
    let Some(word) = value.as_str() else {
        return Direction::BOTH.get(usize::try_from(whole(value)?).ok()?).copied();
    };
    let is_any_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_any_of(&["h", "horizontal", "across", "right", "east"]) {
        Some(Direction::Horizontal)
    } else {
        is_any_of(&["v", "vertical", "down", "south"]).then_some(Direction::Vertical)
    }
}

/// A ship as `[x, y, length, direction]`.
pub(super) fn tuple(value: &Value, pairs: Pairs) -> Option<ShipSketch> {
    let [first, second, length, way] = &value.as_array()?[..] else { return None };
    let start = Spot::of_pair([whole(first)?, whole(second)?], pairs);
    let length = usize::try_from(whole(length)?).ok().filter(|&length| length > 0)?;
    Some(ShipSketch::run(start, length, direction(way)?))
}

/// A ship as a list of its cells, or as an object.
pub(super) fn ship(value: &Value, pairs: Pairs) -> Option<ShipSketch> {
    match value {
        Value::Array(cells) => {
            Some(ShipSketch { name: None, body: Body::Cells(spots(cells, pairs)?) })
        }
        Value::Object(object) => {
            let name = member(object, NAME)
                .map(|name| name.as_str().map_or_else(|| name.to_string(), String::from));
            Some(ShipSketch { name, body: body(object, pairs)? })
        }
        _ => None,
    }
}

fn body(object: &Map<String, Value>, pairs: Pairs) -> Option<Body> {
    let start = spot_of_keys(object).or_else(|| spot(member(object, START)?, pairs));
    if let Some((start, direction)) = start.zip(direction_of_keys(object)) {
        let length = match member(object, LENGTH) {
            Some(length) => Some(usize::try_from(whole(length)?).ok()?),
            None => None,
        };
        return Some(Body::Run { start, length, direction });
    }
    if let Some(cells) = member(object, CELLS) {
        return spots(cells.as_array()?, pairs).map(Body::Cells);
    }
    Some(Body::Ends([start?, spot(member(object, END)?, pairs)?]))
}

fn direction_of_keys(object: &Map<String, Value>) -> Option<Direction> {
    if let Some(way) = member(object, DIRECTION) {
        return direction(way);
    }
    let switch = |keys| {
        let value = member(object, keys)?;
        value.as_bool().or_else(|| whole(value).map(|number| number != 0))
    };
    let is_vertical = switch(IS_VERTICAL).or_else(|| Some(!switch(IS_HORIZONTAL)?))?;
    Some(Direction::BOTH[usize::from(is_vertical)])
}
