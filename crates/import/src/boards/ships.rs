//! Matching a list of ships to a fleet: by name, or else by length.

use fleetgen_core::{Cell, Direction, Illegal, Placement, Rules, Size};

use super::labels::{Labelled, Matching, match_by_length};
use super::sketch::{Heading, ShipSketch};
use super::spot::Spot;
use super::{Detail, Pairs, RecordError};
use crate::table::excerpt;

/// A ship of the list, found on the board.
struct FoundShip<'a> {
    name: Option<&'a str>,
    length: usize,
    placement: Placement,
}

/// Puts each ship at its index in the fleet. The board that they make may still be illegal.
pub(super) fn read_ships(
    rules: &Rules,
    ships: &[ShipSketch],
    order: Pairs,
    board: &mut [Placement],
) -> Result<Detail, RecordError> {
    if ships.len() != board.len() {
        return Err(Illegal::ShipCount { found: ships.len(), expected: board.len() }.into());
    }
    let found = (1..).zip(ships).map(|(number, ship)| locate(rules, number, ship, order));
    let found: Vec<FoundShip> = found.collect::<Result<_, _>>()?;
    let is_known =
        |ship: &FoundShip| (0..board.len()).any(|index| is_named(rules, index, ship.name));
    let is_in_fleet_order =
        found.iter().map(|ship| ship.length).eq(rules.ships().iter().map(|ship| ship.length));

    let mut detail = Detail::Names;
    let indices = if found.iter().all(is_known) {
        first_free(rules, &found, |index, ship| is_named(rules, index, ship.name))?
    } else if let Some(matching) = by_labels(rules, &found) {
        detail = matching.detail;
        matching.indices
    } else if is_in_fleet_order && found.iter().all(|ship| ship.name.is_none()) {
        (0..board.len()).collect()
    } else {
        detail = Detail::Lengths;
        first_free(rules, &found, |_, _| true)?
    };
    for (ship, index) in found.iter().zip(indices) {
        board[index] = ship.placement;
    }
    Ok(detail)
}

fn is_named(rules: &Rules, index: usize, name: Option<&str>) -> bool {
    let names = [&rules.ships()[index].name, &rules.fleet().labels()[index]];
    name.is_some_and(|name| names.iter().any(|own| *own == name))
}

/// Matches ships that have distinct labels of their own.
fn by_labels(rules: &Rules, found: &[FoundShip]) -> Option<Matching> {
    let mut labelled: Vec<Labelled> = Vec::new();
    for ship in found {
        let label = ship.name.filter(|name| labelled.iter().all(|other| other.label != *name))?;
        labelled.push(Labelled { label, cells: ship.length });
    }
    match_by_length(rules.fleet(), &labelled)
}

/// Gives each ship the first free index in the fleet that has its length and that suits it.
fn first_free(
    rules: &Rules,
    found: &[FoundShip],
    suits: impl Fn(usize, &FoundShip) -> bool,
) -> Result<Vec<usize>, RecordError> {
    let mut free: Vec<usize> = (0..found.len()).collect();
    let take = |(number, ship): (usize, &FoundShip)| {
        let fits =
            |&index: &usize| rules.ships()[index].length == ship.length && suits(index, ship);
        let at = free.iter().position(fits);
        let at = at.ok_or_else(|| RecordError::ExtraShip(title(number, ship.name), ship.length))?;
        Ok(free.remove(at))
    };
    (1..).zip(found).map(take).collect()
}

/// What messages call the ship with some number in the list.
fn title(number: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("number {number}"), excerpt)
}

/// Finds where the ship with some number in the list lies.
fn locate<'a>(
    rules: &Rules,
    number: usize,
    ship: &'a ShipSketch,
    order: Pairs,
) -> Result<FoundShip<'a>, RecordError> {
    let name = ship.name.as_deref();
    let size = rules.size();
    let off_board = || Illegal::OffBoard(title(number, name));
    let cell = |spot: &Spot| spot.on(size, order).ok_or_else(off_board);
    let line = match (&ship.spots[..], ship.heading) {
        (spots, _) if ship.has_all_cells => {
            Line::through(spots.iter().map(cell).collect::<Result<_, _>>()?, size)
        }
        ([first], Some(heading)) => {
            let length = ship.length_in(rules.fleet());
            let length = length.ok_or_else(|| RecordError::NoLength(title(number, name)))?;
            Some(Line::from_cell(cell(first)?, heading, length).ok_or_else(off_board)?)
        }
        ([first, last], _) => Line::between(cell(first)?, cell(last)?),
        _ => None,
    };
    let Line { start, length, direction } =
        line.ok_or_else(|| RecordError::Crooked(title(number, name)))?;
    let is_turned = length > 1 && ship.heading.is_some_and(|given| given.direction != direction);
    if is_turned || ship.length.is_some_and(|given| given != length) {
        return Err(RecordError::Contradiction(title(number, name)));
    }
    let direction = if length == 1 { Direction::Horizontal } else { direction };
    Ok(FoundShip { name, length, placement: Placement::new(start, direction) })
}

/// Cells in a straight line, from the top or the left.
struct Line {
    start: Cell,
    length: usize,
    direction: Direction,
}

impl Line {
    /// The line that runs from a cell, unless it passes the top or the left edge.
    fn from_cell(mut start: Cell, heading: Heading, length: usize) -> Option<Self> {
        let Heading { direction, is_backward } = heading;
        if is_backward {
            let axis = if direction == Direction::Vertical { &mut start.y } else { &mut start.x };
            *axis = axis.checked_sub(u8::try_from(length.checked_sub(1)?).ok()?)?;
        }
        Some(Self { start, length, direction })
    }

    fn between(one: Cell, other: Cell) -> Option<Self> {
        let start = Cell { x: one.x.min(other.x), y: one.y.min(other.y) };
        let across = usize::from(one.x.abs_diff(other.x));
        let down = usize::from(one.y.abs_diff(other.y));
        let direction = if down == 0 { Direction::Horizontal } else { Direction::Vertical };
        (across == 0 || down == 0).then_some(Self { start, length: across + down + 1, direction })
    }

    /// The line that has exactly these cells.
    fn through(mut cells: Vec<Cell>, size: Size) -> Option<Self> {
        cells.sort_unstable_by_key(|&cell| size.index(cell));
        let line = Self::between(*cells.first()?, *cells.last()?)?;
        Placement::new(line.start, line.direction).cells(line.length).eq(cells).then_some(line)
    }
}
