//! Matching a list of ships to a fleet: by name, or else by length.

use fleetgen_core::{Cell, Direction, Illegal, Placement, Rules, Ship, Size};

use super::error::shortened;
use super::labels::{Labelled, Matching, match_by_length};
use super::sketch::Body;
use super::{Detail, RecordError, ShipSketch, Spot};

/// A ship of the list, found on the board.
struct Found<'a> {
    name: Option<&'a str>,
    length: usize,
    placement: Placement,
}

/// Puts each ship at its place in the fleet. The board that they make may still be illegal.
pub(super) fn read_ships(
    rules: &Rules,
    ships: &[ShipSketch],
    board: &mut [Placement],
) -> Result<Detail, RecordError> {
    if ships.len() != board.len() {
        return Err(Illegal::ShipCount { found: ships.len(), expected: board.len() }.into());
    }
    let found = (1..).zip(ships).map(|(number, ship)| locate(rules, number, ship));
    let found: Vec<Found> = found.collect::<Result<_, _>>()?;
    let is_known = |ship: &Found| (0..board.len()).any(|place| is_named(rules, place, ship.name));
    let is_in_fleet_order =
        found.iter().map(|ship| ship.length).eq(rules.ships().iter().map(|ship| ship.length));

    let mut detail = Detail::Names;
    let places = if found.iter().all(is_known) {
        first_free(rules, &found, |place, ship| is_named(rules, place, ship.name))?
    } else if let Some(matching) = by_labels(rules, &found) {
        detail = matching.detail;
        matching.places
    } else if is_in_fleet_order && found.iter().all(|ship| ship.name.is_none()) {
        (0..board.len()).collect()
    } else {
        detail = Detail::Lengths;
        first_free(rules, &found, |_, _| true)?
    };
    for (ship, place) in found.iter().zip(places) {
        board[place] = ship.placement;
    }
    Ok(detail)
}

fn is_named(rules: &Rules, place: usize, name: Option<&str>) -> bool {
    let names = [&rules.ships()[place].name, &rules.fleet().labels()[place]];
    name.is_some_and(|name| names.iter().any(|own| *own == name))
}

/// Matches ships that have distinct labels of their own.
fn by_labels(rules: &Rules, found: &[Found]) -> Option<Matching> {
    let mut labelled: Vec<Labelled> = Vec::new();
    for ship in found {
        let label = ship.name.filter(|name| labelled.iter().all(|other| other.label != *name))?;
        labelled.push(Labelled { label, cells: ship.length });
    }
    match_by_length(rules.fleet(), &labelled)
}

/// Gives each ship the first free place that has its length and that suits it.
fn first_free(
    rules: &Rules,
    found: &[Found],
    suits: impl Fn(usize, &Found) -> bool,
) -> Result<Vec<usize>, RecordError> {
    let mut free: Vec<usize> = (0..found.len()).collect();
    let take = |(number, ship): (usize, &Found)| {
        let fits =
            |&place: &usize| rules.ships()[place].length == ship.length && suits(place, ship);
        let at = free.iter().position(fits);
        let at = at.ok_or_else(|| RecordError::ExtraShip(title(number, ship.name), ship.length))?;
        Ok(free.remove(at))
    };
    (1..).zip(found).map(take).collect()
}

/// What messages call the ship with some number in the list.
fn title(number: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("number {number}"), shortened)
}

fn locate<'a>(
    rules: &Rules,
    number: usize,
    ship: &'a ShipSketch,
) -> Result<Found<'a>, RecordError> {
    let name = ship.name.as_deref();
    let size = rules.size();
    let cell = |spot: &Spot| spot.on(size).ok_or_else(|| Illegal::OffBoard(title(number, name)));
    let crooked = || RecordError::Crooked(title(number, name));
    let run = match &ship.body {
        Body::Run { start, length, direction } => {
            let named = || {
                let is_its_name =
                    |ship: &&Ship| name.is_some_and(|name| ship.name.eq_ignore_ascii_case(name));
                rules.ships().iter().find(is_its_name).map(|ship| ship.length)
            };
            let length = length.or_else(named);
            let length = length.ok_or_else(|| RecordError::UnknownShip(title(number, name)))?;
            Run { start: cell(start)?, length, direction: *direction }
        }
        Body::Ends([first, last]) => Run::between(cell(first)?, cell(last)?).ok_or_else(crooked)?,
        Body::Cells(spots) => {
            let cells: Vec<Cell> = spots.iter().map(cell).collect::<Result<_, _>>()?;
            Run::through(cells, size).ok_or_else(crooked)?
        }
    };
    let direction = if run.length == 1 { Direction::Horizontal } else { run.direction };
    Ok(Found { name, length: run.length, placement: Placement::new(run.start, direction) })
}

/// Cells in a straight line.
struct Run {
    start: Cell,
    length: usize,
    direction: Direction,
}

impl Run {
    fn between(one: Cell, other: Cell) -> Option<Self> {
        let start = Cell { x: one.x.min(other.x), y: one.y.min(other.y) };
        let across = usize::from(one.x.abs_diff(other.x));
        let down = usize::from(one.y.abs_diff(other.y));
        let direction = if down == 0 { Direction::Horizontal } else { Direction::Vertical };
        (across == 0 || down == 0).then_some(Self { start, length: across + down + 1, direction })
    }

    /// The run that has exactly these cells.
    fn through(mut cells: Vec<Cell>, size: Size) -> Option<Self> {
        cells.sort_unstable_by_key(|&cell| size.index(cell));
        let run = Self::between(*cells.first()?, *cells.last()?)?;
        Placement::new(run.start, run.direction).cells(run.length).eq(cells).then_some(run)
    }
}
