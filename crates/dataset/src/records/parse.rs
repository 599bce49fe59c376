//! Lines as boards.
//!
//! Lines as we write them take a short cut. Any other JSON, and every line that is wrong, goes
//! through serde_json.

use std::collections::HashMap;

use fleetgen_archive::scan::Place;
use fleetgen_core::{Cell, Direction, Fleet, Illegal, Position, Rules, Size};
use serde::Deserialize;

use super::{ShipsLine, escaped};
use crate::Error;

/// Why a record is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error("this is not a board in the cells or the ships format, one to a line ({0})")]
    Syntax(String),
    #[error("there are {found} cells, and a {size} board has {}", size.area())]
    CellCount { found: usize, size: Size },
    #[error("the board is {found}, and the rules say {expected}")]
    Size { found: Size, expected: Size },
    #[error("the fleet has no ship {0:?}")]
    UnknownShip(String),
    #[error("the fleet has no ship {0:?} of length {1} left to place")]
    ExtraShip(String, usize),
    #[error("{name:?} has {found} cells, and its length is {length}")]
    Length { name: String, found: usize, length: usize },
    #[error("the cells of {0:?} are not one straight run")]
    Crooked(String),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("the board does not fit the shots in the manifest")]
    Shots,
}

#[derive(Debug, Deserialize)]
pub(crate) struct ShipRecord {
    pub name: String,
    pub length: usize,
    pub x: u8,
    pub y: u8,
    pub direction: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Way {
    #[serde(rename = "h", alias = "H", alias = "horizontal")]
    Across,
    #[serde(rename = "v", alias = "V", alias = "vertical")]
    Down,
}

/// A line that has the shape of a board, under whatever rules.
#[derive(Debug)]
pub(crate) enum Record {
    Cells(Vec<String>),
    Ships(Vec<ShipRecord>),
}

impl Record {
    /// A cheap test that the lines of a scan are boards. It parses a line only if its length or
    /// its ends differ from those of the line before.
    pub fn checker() -> impl FnMut(Place<'_>, &[u8]) -> Result<(), Error> {
        let mut last = None;
        move |place, line| {
            let shape = Some((line.len(), line.first().copied(), line.last().copied()));
            if std::mem::replace(&mut last, shape) != shape {
                Self::parse(line)
                    .map_err(|cause| Error::Record { place: place.to_string(), cause })?;
            }
            Ok(())
        }
    }

    /// What all the records of one dataset share: the name on each cell or ship, sorted.
    pub fn kind(self) -> Vec<String> {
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
        let mut seen = std::collections::HashSet::from([""]);
        names.iter().all(|name| seen.insert(name))
    }

    pub fn parse(line: &[u8]) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Object {
            ships: Vec<ShipRecord>,
        }
        let record = match line.first() {
            Some(b'{') => {
                serde_json::from_slice(line).map(|object: Object| Self::Ships(object.ships))
            }
            _ => serde_json::from_slice(line).map(Self::Cells),
        };
        match record {
            Ok(Self::Cells(cells)) if cells.iter().all(String::is_empty) => {
                Err("it has no ship".into())
            }
            Ok(Self::Ships(ships)) if ships.is_empty() => Err("it has no ship".into()),
            Ok(record) => Ok(record),
            Err(_) if !line.starts_with(b"[") && !line.starts_with(b"{") => {
                Err("it is not JSON; the coords and grid formats cannot be read back".into())
            }
            Err(_) if opens_a_list_of_boards(line) => {
                Err("it starts one JSON list of boards; `jq -c '.[]'` puts each on a line".into())
            }
            Err(error) => {
                let text = error.to_string().replace("line 1 column", "column");
                Err(text.chars().filter(|c| !c.is_control()).take(200).collect())
            }
        }
        .map_err(RecordError::Syntax)
    }
}

fn opens_a_list_of_boards(line: &[u8]) -> bool {
    let inside = line.strip_prefix(b"[").map(|rest| rest.trim_ascii_start().first());
    matches!(inside, Some(None | Some(b'[' | b'{')))
}

/// Reads lines of either format as boards of one set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Parser {
    rules: Rules,
    ships: ShipsLine,
    /// Each label as we escape it, with its closing quote.
    quoted: Vec<Vec<u8>>,
    numbers: HashMap<String, u8>,
    cells: Vec<u8>,
    text: Vec<u8>,
    board: Vec<Position>,
}

impl Parser {
    pub fn new(rules: &Rules) -> Self {
        let labels = rules.fleet().labels();
        Self {
            rules: rules.clone(),
            ships: ShipsLine::new(rules),
            quoted: labels.iter().map(|label| [&escaped(label)[..], b"\""].concat()).collect(),
            numbers: [String::new()].into_iter().chain(labels.iter().cloned()).zip(0..).collect(),
            cells: vec![0; rules.size().area()],
            text: Vec::new(),
            board: vec![Position::default(); labels.len()],
        }
    }

    /// The legal, normalised board of a line without its line end.
    pub fn parse(&mut self, line: &[u8]) -> Result<&[Position], RecordError> {
        if self.usual_cells(line).is_some() {
            positions_from_cells(&self.rules, &self.cells, &mut self.board)?;
        } else if self.usual_ships(line).is_none() {
            return self.read(&Record::parse(line)?);
        }
        self.checked()
    }

    /// The legal, normalised board of a record.
    pub fn read(&mut self, record: &Record) -> Result<&[Position], RecordError> {
        match record {
            Record::Cells(names) => {
                if names.len() != self.cells.len() {
                    return Err(RecordError::CellCount {
                        found: names.len(),
                        size: self.rules.size(),
                    });
                }
                for (cell, name) in self.cells.iter_mut().zip(names) {
                    *cell = *self
                        .numbers
                        .get(name)
                        .ok_or_else(|| RecordError::UnknownShip(shortened(name)))?;
                }
                positions_from_cells(&self.rules, &self.cells, &mut self.board)?;
            }
            Record::Ships(ships) => self.place(ships)?,
        }
        self.checked()
    }

    fn checked(&mut self) -> Result<&[Position], RecordError> {
        self.rules.check(&self.board)?;
        self.rules.fleet().normalize(&mut self.board);
        Ok(&self.board)
    }

    fn place(&mut self, records: &[ShipRecord]) -> Result<(), RecordError> {
        let (ships, labels) = (self.rules.ships(), self.rules.fleet().labels());
        if records.len() != ships.len() {
            return Err(Illegal::ShipCount { found: records.len(), expected: ships.len() }.into());
        }
        let mut open: Vec<usize> = (0..ships.len()).collect();
        for ShipRecord { name, length, x, y, direction } in records {
            let fits = |&at: &usize| {
                ships[at].length == *length && (ships[at].name == *name || labels[at] == *name)
            };
            let place = open
                .iter()
                .position(fits)
                .ok_or_else(|| RecordError::ExtraShip(shortened(name), *length))?;
            let (place, cell) = (open.remove(place), Cell { x: *x, y: *y });
            if !self.rules.size().contains(cell) {
                return Err(Illegal::OffBoard(labels[place].clone()).into());
            }
            let down = *direction == Way::Down && *length > 1;
            self.board[place] = Position::new(cell, Direction::BOTH[usize::from(down)]);
        }
        Ok(())
    }

    /// Fills `cells` from a line of known labels, with or without spaces after the commas.
    fn usual_cells(&mut self, line: &[u8]) -> Option<()> {
        let mut rest = line.strip_prefix(b"[\"")?;
        let (mut last, area) = (0, self.cells.len());
        for (filled, cell) in (1..).zip(&mut self.cells) {
            if let Some(after) = rest.strip_prefix(b"\", \"") {
                (*cell, rest) = (0, after);
                continue;
            }
            if let Some(after) = rest.strip_prefix(b"\"") {
                (*cell, rest) = (0, after);
            } else {
                let starts =
                    |label: &Vec<u8>| rest.first() == label.first() && rest.starts_with(label);
                if !starts(&self.quoted[last]) {
                    last = self.quoted.iter().position(starts)?;
                }
                (*cell, rest) = (last as u8 + 1, &rest[self.quoted[last].len()..]);
            }
            rest = match rest {
                [b',', b' ', b'"', after @ ..] | [b',', b'"', after @ ..] => after,
                b"]" => return (filled == area).then_some(()),
                _ => return None,
            };
        }
        None
    }

    /// Fills `board` from a line that is exactly what we would write for it.
    fn usual_ships(&mut self, line: &[u8]) -> Option<()> {
        if line.len() + 1 != self.ships.template.len() {
            return None;
        }
        let number = |at: usize, width: usize| {
            line[at..at + width].iter().fold(0, |n, digit| 10 * n + digit % 16) % 64
        };
        for (position, slot) in self.board.iter_mut().zip(&self.ships.slots) {
            let cell = Cell {
                x: number(slot.x, self.ships.widths[0]),
                y: number(slot.y, self.ships.widths[1]),
            };
            *position =
                Position::new(cell, Direction::BOTH[usize::from(line[slot.direction] == b'v')]);
        }
        self.text.clear();
        self.ships.render(&self.board, &mut self.text);
        (self.text.starts_with(line) && self.rules.check(&self.board).is_ok()).then_some(())
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(80).collect()
}

/// Finds the ships in painted cells. The board that they make may still be illegal.
pub(crate) fn positions_from_cells(
    rules: &Rules,
    cells: &[u8],
    board: &mut [Position],
) -> Result<(), RecordError> {
    let (mut firsts, mut counts) = ([0u16; Fleet::MAX_SHIPS + 1], [0u16; Fleet::MAX_SHIPS + 1]);
    for (index, &cell) in cells.iter().enumerate().rev().filter(|&(_, &cell)| cell != 0) {
        if usize::from(cell) > board.len() {
            return Err(RecordError::UnknownShip(format!("number {cell}")));
        }
        firsts[usize::from(cell)] = index as u16;
        counts[usize::from(cell)] += 1;
    }
    let size = rules.size();
    for (number, (ship, position)) in (1..).zip(rules.ships().iter().zip(board)) {
        let (first, found) = (usize::from(firsts[number]), usize::from(counts[number]));
        let name = || rules.fleet().labels()[number - 1].clone();
        if found != ship.length {
            return Err(RecordError::Length { name: name(), found, length: ship.length });
        }
        let down = ship.length > 1 && cells.get(first + size.width()) == Some(&(number as u8));
        let step = if down { size.width() } else { 1 };
        *position = Position::new(size.cell(first), Direction::BOTH[usize::from(down)]);
        let whole = || (1..ship.length).all(|k| cells[first + k * step] == number as u8);
        if !size.holds(*position, ship.length) || !whole() {
            return Err(RecordError::Crooked(name()));
        }
    }
    Ok(())
}
