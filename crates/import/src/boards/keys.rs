//! What the keys of objects and the titles of columns mean.

use std::borrow::Cow;

use fleetgen_core::Size;
use serde_json::{Map, Value};

use super::{Clues, RecordError};
use crate::table::title_key;

/// What a key or a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Tells one board from the next.
    Board,
    // The next five may each label a ship. An earlier one is preferred.
    Ship,
    Name,
    Kind,
    ShipId,
    /// What is on a cell, such as 1 for a ship and 0 for water.
    Content,
    /// An `id`, which in a table could be that of a row, a ship or a board.
    Id,
    Length,
    /// The length of a ship, or the side of a board.
    Size,
    X,
    Y,
    /// One cell. For a ship it is the first.
    Cell,
    Cells,
    End,
    EndX,
    EndY,
    Direction,
    IsHorizontal,
    IsVertical,
    Width,
    Height,
    /// The side of a board, or both its sides.
    BoardSize,
    /// Something that only a table of shots has.
    Shot,
}

impl Meaning {
    pub const COUNT: usize = Self::Shot as usize + 1;

    /// The meanings that may label a ship, with the preferred first.
    pub const LABELS: [Self; 6] =
        [Self::Ship, Self::Name, Self::Kind, Self::ShipId, Self::Content, Self::Id];

    /// The meaning of a whole title, whatever its letter case and punctuation.
    pub fn of(title: &str) -> Option<Self> {
        // This runs for each key of each ship, and most keys are already plain.
        let is_plain = title.bytes().all(|byte| byte.is_ascii_lowercase());
        let key = if is_plain { Cow::from(title) } else { title_key(title).into() };
        Some(match &*key {
            "x" | "col" | "column" | "startx" | "xstart" | "startcol" | "colstart" => Self::X,
            "y" | "row" | "starty" | "ystart" | "startrow" | "rowstart" => Self::Y,
            "startcolumn" | "fromx" | "fromcol" | "bowx" | "bowcol" => Self::X,
            "fromy" | "fromrow" | "bowy" | "bowrow" => Self::Y,
            "endx" | "xend" | "endcol" | "colend" | "endcolumn" | "tox" | "tocol" => Self::EndX,
            "endy" | "yend" | "endrow" | "rowend" | "toy" | "torow" => Self::EndY,
            "sternx" | "sterncol" | "x2" | "col2" => Self::EndX,
            "sterny" | "sternrow" | "y2" | "row2" => Self::EndY,
            "x1" | "col1" | "x0" | "col0" => Self::X,
            "y1" | "row1" | "y0" | "row0" => Self::Y,
            "cell" | "square" | "coord" | "coordinate" | "position" | "pos" | "location" => {
                Self::Cell
            }
            "start" | "from" | "first" | "startcell" | "placement" | "bow" | "origin" => Self::Cell,
            "end" | "to" | "last" | "endcell" | "stern" => Self::End,
            "cells" | "squares" | "coords" | "coordinates" | "positions" => Self::Cells,
            "placements" | "locations" => Self::Cells,
            "direction" | "orientation" | "dir" => Self::Direction,
            "horizontal" | "ishorizontal" => Self::IsHorizontal,
            "vertical" | "isvertical" => Self::IsVertical,
            "length" | "len" | "shiplength" | "shipsize" => Self::Length,
            "size" => Self::Size,
            "ship" | "shipname" => Self::Ship,
            "name" | "label" => Self::Name,
            "type" | "shiptype" | "kind" | "class" => Self::Kind,
            "shipid" | "shipnumber" | "shipindex" => Self::ShipId,
            "value" | "content" | "occupied" | "hasship" | "isship" => Self::Content,
            "id" => Self::Id,
            "board" | "boardid" | "boardnumber" | "boardindex" | "layout" | "layoutid" => {
                Self::Board
            }
            "game" | "gameid" | "match" | "matchid" | "player" | "playerid" => Self::Board,
            "width" | "boardwidth" | "cols" | "columns" | "ncols" => Self::Width,
            "height" | "boardheight" | "rows" | "nrows" => Self::Height,
            "boardsize" | "gridsize" => Self::BoardSize,
            "result" | "outcome" | "hit" | "sunk" | "turn" | "shot" => Self::Shot,
            _ => return None,
        })
    }

    /// True if a key of a record with this meaning may state the size of its board.
    pub fn states_size(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::BoardSize | Self::Size)
    }
}

/// Whether an object or a table holds positions, given a test for its keys or its columns.
pub fn has_position_keys(has: impl Fn(&str) -> bool) -> bool {
    ["index", "shots", "seen", "sunk", "board"].into_iter().all(has)
}

/// The values of an object or a row, by their meanings. Null and empty values are left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Members<'a> {
    values: [Option<&'a Value>; Meaning::COUNT],
    /// True if two keys gave different values for one coordinate.
    pub has_conflict: bool,
}

impl<'a> Members<'a> {
    pub fn new(members: impl Iterator<Item = (Meaning, &'a Value)>) -> Self {
        let mut all = Self::default();
        for (meaning, value) in members.filter(|(_, value)| !value.is_null() && **value != "") {
            let first = *all.values[meaning as usize].get_or_insert(value);
            all.has_conflict |= matches!(meaning, Meaning::X | Meaning::Y) && first != value;
        }
        all
    }

    pub fn of_object(object: &'a Map<String, Value>) -> Self {
        Self::new(object.iter().filter_map(|(key, value)| Some((Meaning::of(key)?, value))))
    }

    pub fn get(&self, meaning: Meaning) -> Option<&'a Value> {
        self.values[meaning as usize]
    }

    pub fn without(mut self, meaning: Meaning) -> Self {
        self.values[meaning as usize] = None;
        self
    }

    /// The label of a ship. A name is preferred to a number.
    pub fn label(&self) -> Option<&'a Value> {
        let mut labels = Meaning::LABELS.into_iter().filter_map(|meaning| self.get(meaning));
        let name = labels.clone().find(|label| label.is_string() && whole(label).is_none());
        name.or_else(|| labels.next())
    }

    /// The size of the board, if the members state it.
    pub fn board_size(&self, clues: &Clues) -> Result<Option<Size>, RecordError> {
        let side = |value: &Value| usize::try_from(whole(value)?).ok();
        let sides = |width, height| Size::new(side(width)?, side(height)?).ok();
        let wrong = |cause: &str| RecordError::Syntax(format!("the size stated for it {cause}"));
        if let Some((width, height)) = self.get(Meaning::Width).zip(self.get(Meaning::Height))
            && side(width).and(side(height)).is_some()
        {
            return sides(width, height).map(Some).ok_or_else(|| wrong("is not from 1 to 64"));
        }
        // A `size` that no board could have is that of something else, such as the file.
        Ok(match self.get(Meaning::BoardSize).or(self.get(Meaning::Size)) {
            Some(Value::Array(pair)) if pair.len() == 2 => {
                let orders = [sides(&pair[0], &pair[1]), sides(&pair[1], &pair[0])];
                if orders[0] != orders[1] && clues.size.is_none() {
                    return Err(wrong("could be width,height or rows,columns; give the size"));
                }
                if orders[1] == clues.size { orders[1] } else { orders[0] }
            }
            Some(size) => sides(size, size).or_else(|| size.as_str()?.parse().ok()),
            None => None,
        })
    }
}

/// A whole number, even if it is written as `3.0` or as text.
pub(super) fn whole(value: &Value) -> Option<i64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok()?,
        _ => value.as_f64()?,
    };
    (number as i64 as f64 == number).then_some(number as i64)
}
