//! Lines that have the shape of a board, before any rules are known.

use std::collections::HashSet;

use fleetgen_core::text::inert;
use fleetgen_core::{Direction, Ship, Size};
use serde::Deserialize;

use super::RecordError;

/// One ship of a `ships` line.
#[derive(Debug, Deserialize)]
pub struct ShipRecord {
    /// Its name, or its numbered label.
    pub name: String,
    /// Its number of cells.
    pub length: usize,
    /// The column of its first cell.
    pub x: u8,
    /// The row of its first cell.
    pub y: u8,
    /// The way that it runs.
    #[serde(with = "DirectionWord")]
    pub direction: Direction,
}

#[derive(Deserialize)]
#[serde(remote = "Direction")]
enum DirectionWord {
    #[serde(rename = "h", alias = "H", alias = "horizontal")]
    Horizontal,
    #[serde(rename = "v", alias = "V", alias = "vertical")]
    Vertical,
}

#[derive(Deserialize)]
struct ShipsObject {
    ships: Vec<ShipRecord>,
}

/// A line of JSON that has the shape of a board, under whatever rules.
#[derive(Debug)]
pub enum Record {
    /// The name on each cell, in reading order.
    Cells(Vec<String>),
    /// The ships.
    Ships(Vec<ShipRecord>),
}

impl Record {
    /// Reads a line without its line end.
    pub fn parse(line: &[u8]) -> Result<Self, RecordError> {
        let record = if line.starts_with(b"{") {
            serde_json::from_slice(line).map(|object: ShipsObject| Self::Ships(object.ships))
        } else {
            serde_json::from_slice(line).map(Self::Cells)
        };
        let record = record.map_err(|error| RecordError::Syntax(why_unreadable(line, &error)))?;
        let is_empty = match &record {
            Self::Cells(names) => names.iter().all(String::is_empty),
            Self::Ships(ships) => ships.is_empty(),
        };
        if is_empty { Err(RecordError::Syntax("it has no ship".into())) } else { Ok(record) }
    }

    /// Its labels, each with its length, in order of first appearance.
    pub fn ships(&self) -> Vec<Ship> {
        let names = match self {
            Self::Ships(ships) => {
                return ships.iter().map(|ship| Ship::named(&ship.name, ship.length)).collect();
            }
            Self::Cells(names) => names,
        };
        let mut ships: Vec<Ship> = Vec::new();
        for name in names.iter().filter(|name| !name.is_empty()).take(Size::MAX_SIDE.pow(2)) {
            match ships.iter_mut().find(|ship| ship.name == *name) {
                Some(ship) => ship.length += 1,
                None => ships.push(Ship::named(name, 1)),
            }
        }
        ships
    }

    /// What all the records of one dataset share: the name on each cell or ship, sorted.
    pub fn sorted_names(self) -> Vec<String> {
        let mut names = match self {
            Self::Cells(names) => names,
            Self::Ships(ships) => ships.into_iter().map(|ship| ship.name).collect(),
        };
        names.sort_unstable();
        names
    }

    /// Whether it has no water and no name twice, like a list of names beside a dataset.
    pub fn is_list_of_names(&self) -> bool {
        let Self::Cells(names) = self else { return false };
        let mut seen = HashSet::from([""]);
        names.iter().all(|name| seen.insert(name))
    }
}

fn why_unreadable(line: &[u8], error: &serde_json::Error) -> String {
    if !line.starts_with(b"[") && !line.starts_with(b"{") {
        return "it is not JSON; the coords and grid formats cannot be read back".into();
    }
    let inside = line.strip_prefix(b"[").map(|rest| rest.trim_ascii_start().first());
    if matches!(inside, Some(None | Some(b'[' | b'{'))) {
        return "it starts one JSON list of boards; `jq -c '.[]'` puts each on a line".into();
    }
    let message = error.to_string().replace("line 1 column", "column");
    inert(&message).chars().take(200).collect()
}
