//! Matching the labels of a grid to the ships of a fleet: by name, by number, or else by length.

use fleetgen_core::{Direction, Fleet, Placement, Rules, Ship};

use super::clues::cells_of;
use super::grid::{is_blank, is_named_water};
use super::sketch::CellList;
use super::tiler::{Tiler, WATER};
use super::{Detail, Hints, LabelGrid, Pairs, RecordError};
use crate::table::excerpt;

/// A label that is not water, with the number of cells that have it.
#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    pub label: &'a str,
    pub cells: usize,
}

/// A grid in which water has been told from ships.
struct MarkedGrid<'a> {
    rules: &'a Rules,
    ships: Vec<Labelled<'a>>,
    /// For each cell, [`WATER`], or the index of its label in `ships`, from 1.
    marks: Vec<u16>,
}

/// Finds the ships of a grid. The board that they make may still be illegal.
pub(super) fn read_grid(
    rules: &Rules,
    hints: &Hints,
    grid: &LabelGrid,
    board: &mut [Placement],
) -> Result<Detail, RecordError> {
    let size = rules.size();
    match grid.size() {
        Some(found) if found != size => return Err(RecordError::Size { found, expected: size }),
        _ if grid.cells.len() != size.area() => {
            return Err(RecordError::CellCount { found: grid.cells.len(), size });
        }
        _ => {}
    }
    MarkedGrid::new(rules, hints, grid).read(board)
}

/// Finds the ships of a list of cells. The cells that it leaves out are water.
pub(super) fn read_cell_list(
    rules: &Rules,
    hints: &Hints,
    list: &CellList,
    order: Pairs,
    board: &mut [Placement],
) -> Result<Detail, RecordError> {
    let size = rules.size();
    let mut labels = list.labels.as_ref().map_or(vec!["ship".into()], |own| own.labels.clone());
    let unlisted = labels.len() as u16;
    labels.push(String::new());
    let mut cells = vec![unlisted; size.area()];
    for (index, spot) in list.spots.iter().enumerate() {
        let cell = spot.on(size, order);
        let cell = cell.ok_or_else(|| RecordError::Outside(spot.to_string(), size))?;
        let label = list.labels.as_ref().map_or(0, |own| own.cells[index]);
        if std::mem::replace(&mut cells[size.index(cell)], label) != unlisted {
            return Err(RecordError::CellTwice(cell));
        }
    }
    let expected = cells_of(rules.fleet());
    if list.labels.is_none() && list.spots.len() != expected {
        return Err(RecordError::ShipCells { found: list.spots.len(), expected });
    }
    MarkedGrid::new(rules, hints, &LabelGrid { labels, cells, width: None }).read(board)
}

impl<'a> MarkedGrid<'a> {
    fn new(rules: &'a Rules, hints: &Hints, grid: &'a LabelGrid) -> Self {
        let all = grid.labels.iter().zip(grid.counts());
        let all: Vec<Labelled> = all.map(|(label, cells)| Labelled { label, cells }).collect();
        let is_ship = |label: &str| rules.fleet().labels().iter().any(|known| known == label);
        let is_water =
            |label: &str| is_named_water(label, hints) || (is_blank(label) && !is_ship(label));
        // Where something else is water, the ships may be numbered from 0.
        let others = all.iter().filter(|other| !is_water(other.label)).map(|other| other.cells);
        let is_zero_water = others.sum::<usize>() != cells_of(rules.fleet()) && !is_ship("0");

        let mut ships = Vec::new();
        let mut mark_of_label = Vec::with_capacity(all.len());
        for labelled in &all {
            if is_water(labelled.label) || (is_zero_water && labelled.label == "0") {
                mark_of_label.push(WATER);
            } else {
                ships.push(*labelled);
                mark_of_label.push(ships.len() as u16);
            }
        }
        let marks = grid.cells.iter().map(|&label| mark_of_label[usize::from(label)]).collect();
        Self { rules, ships, marks }
    }

    fn read(&self, board: &mut [Placement]) -> Result<Detail, RecordError> {
        let fleet = self.rules.fleet();
        if self.ships.is_empty() {
            return Err(RecordError::Syntax("it has no ship".into()));
        }
        if let Some(indices) = self.indices(|label| index_by_name(fleet, label)) {
            return self.find_each(&indices, board);
        }
        if self.cells() != cells_of(fleet) {
            return Err(self.fault(board));
        }
        if self.ships.len() == 1 && fleet.ships().len() > 1 {
            return Ok(self.tile(|_| None, board)?.min(Detail::Occupancy));
        }
        let has_lengths = |indices: &Vec<usize>| {
            self.ships.iter().zip(indices).all(|(ship, &at)| fleet.ships()[at].length == ship.cells)
        };
        let by_number = self.indices(|label| index_by_number(fleet, label)).filter(has_lengths);
        if let Some(indices) = by_number {
            return self.find_each(&indices, board);
        }
        if let Some(Matching { indices, detail }) = match_by_length(fleet, &self.ships) {
            return self.find_each(&indices, board).map(|_| detail);
        }
        // Some ships share a label, which may be their name or their length.
        let by_name = self.shared(|label, ship| ship.name.eq_ignore_ascii_case(label));
        if let Some(marks) = by_name {
            let detail = self.tile(|index| Some(marks[index]), board)?;
            return Ok(if detail == Detail::Lengths { Detail::Names } else { detail });
        }
        let by_length = self.shared(|label, ship| label.parse() == Ok(ship.length));
        self.tile(|index| Some(by_length.as_ref()?[index]), board)
    }

    fn cells(&self) -> usize {
        self.ships.iter().map(|ship| ship.cells).sum()
    }

    /// The index in the fleet of the ship that each label stands for, if each stands for one.
    fn indices(&self, index: impl Fn(&str) -> Option<usize>) -> Option<Vec<usize>> {
        self.ships.iter().map(|ship| index(ship.label)).collect()
    }

    /// The mark of each ship of the fleet, if each label has as many cells as the ships it names.
    fn shared(&self, names: impl Fn(&str, &Ship) -> bool) -> Option<Vec<u16>> {
        let mut cells_left: Vec<usize> = self.ships.iter().map(|ship| ship.cells).collect();
        let mark = |ship: &Ship| {
            let at = self.ships.iter().position(|labelled| names(labelled.label, ship))?;
            cells_left[at] = cells_left[at].checked_sub(ship.length)?;
            Some(at as u16 + 1)
        };
        self.rules.ships().iter().map(mark).collect()
    }

    /// Finds the ships of a grid in which each label is one ship, whose index is given.
    fn find_each(&self, indices: &[usize], board: &mut [Placement]) -> Result<Detail, RecordError> {
        let number = |&mark: &u16| {
            usize::from(mark).checked_sub(1).map_or(0, |label| indices[label] as u8 + 1)
        };
        let numbers: Vec<u8> = self.marks.iter().map(number).collect();
        find_ships(self.rules, &numbers, board).map(|()| Detail::Names)
    }

    /// Searches for the ships where labels are shared. `wanted` is as for [`Tiler::new`].
    fn tile(
        &self,
        wanted: impl Fn(usize) -> Option<u16>,
        board: &mut [Placement],
    ) -> Result<Detail, RecordError> {
        let layouts = Tiler::new(self.rules, &self.marks, wanted).search(2)?;
        if layouts.count == 0 {
            return Err(self.fault(board));
        }
        board.copy_from_slice(&layouts.first);
        Ok(if layouts.count == 1 { Detail::Lengths } else { Detail::Ambiguous })
    }

    /// The likeliest reason that the labels are not the fleet.
    #[cold]
    fn fault(&self, board: &mut [Placement]) -> RecordError {
        let fleet = self.rules.fleet();
        let found = self.cells();
        let expected = cells_of(fleet);
        let commonest = self.ships.iter().max_by_key(|ship| ship.cells);
        let known_water = self.marks.len() - found;
        let may_be_water = |ship: &&Labelled| {
            let leaves_the_fleet = known_water == 0 && found - ship.cells == expected;
            leaves_the_fleet || ship.cells > expected.max(known_water)
        };
        if let Some(water) = commonest.filter(may_be_water) {
            return RecordError::NoWater(excerpt(water.label));
        }
        let is_known = |ship: &&Labelled| index_by_name(fleet, ship.label).is_some();
        let unknown = self.ships.iter().find(|ship| !is_known(ship));
        if let Some(unknown) = unknown.filter(|_| self.ships.iter().any(|ship| is_known(&ship))) {
            return RecordError::UnknownShip(excerpt(unknown.label));
        }
        let by_number = self.indices(|label| index_by_number(fleet, label));
        let by_number = by_number.filter(|indices| indices.len() == fleet.ships().len());
        match by_number.and_then(|indices| self.find_each(&indices, board).err()) {
            Some(fault) => fault,
            None if found != expected => RecordError::ShipCells { found, expected },
            None => RecordError::NoLayout,
        }
    }
}

fn index_by_name(fleet: &Fleet, label: &str) -> Option<usize> {
    fleet.labels().iter().position(|known| known == label)
}

fn index_by_number(fleet: &Fleet, label: &str) -> Option<usize> {
    label.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < fleet.ships().len())
}

/// A test of whether a label could stand for the ship with some name.
type NameTest<'a> = &'a dyn Fn(&str, &str) -> bool;

/// Which ship each label stands for.
pub(super) struct Matching {
    /// The index in the fleet of each label's ship.
    pub indices: Vec<usize>,
    /// [`Detail::Lengths`] if some label could as well have been another ship.
    pub detail: Detail,
}

/// Matches labels to ships, if the labels have the lengths of the fleet.
///
/// Among ships of one length, a label goes to the ship that it names, then to one with its initial,
/// and then by the order of the labels. So it has the same ship on every board of a dataset.
pub(super) fn match_by_length(fleet: &Fleet, labelled: &[Labelled]) -> Option<Matching> {
    if labelled.len() != fleet.ships().len() {
        return None;
    }
    let initial = |text: &str| text.chars().next().map(|letter| letter.to_ascii_lowercase());
    let tests: [NameTest; 3] = [
        &|label, name| label.eq_ignore_ascii_case(name),
        &|label, name| initial(label) == initial(name),
        &|_, _| true,
    ];
    let mut order: Vec<usize> = (0..labelled.len()).collect();
    order.sort_by_key(|&at| (labelled[at].label.len(), labelled[at].label));
    let mut free: Vec<usize> = (0..labelled.len()).collect();
    let mut indices = vec![0; labelled.len()];
    let mut detail = Detail::Names;
    for test in tests {
        order.retain(|&at| {
            let Labelled { label, cells } = labelled[at];
            let suits = |&index: &usize| {
                fleet.ships()[index].length == cells && test(label, &fleet.labels()[index])
            };
            let Some(found) = free.iter().position(suits) else { return true };
            indices[at] = free.remove(found);
            let is_as_good =
                |index: &usize| suits(index) && fleet.ships()[*index] != fleet.ships()[indices[at]];
            if free.iter().any(is_as_good) {
                detail = Detail::Lengths;
            }
            false
        });
    }
    order.is_empty().then_some(Matching { indices, detail })
}

/// Finds the ships in painted cells. The board that they make may still be illegal.
pub(super) fn find_ships(
    rules: &Rules,
    cells: &[u8],
    board: &mut [Placement],
) -> Result<(), RecordError> {
    let mut firsts = [0u16; Fleet::MAX_SHIPS + 1];
    let mut counts = [0u16; Fleet::MAX_SHIPS + 1];
    for (index, &cell) in cells.iter().enumerate().rev().filter(|&(_, &cell)| cell != 0) {
        if usize::from(cell) > board.len() {
            return Err(RecordError::UnknownShip(format!("number {cell}")));
        }
        firsts[usize::from(cell)] = index as u16;
        counts[usize::from(cell)] += 1;
    }
    let size = rules.size();
    for (number, (ship, placement)) in (1..).zip(rules.ships().iter().zip(board)) {
        let first = usize::from(firsts[number]);
        let found = usize::from(counts[number]);
        let name = || rules.fleet().labels()[number - 1].clone();
        if found != ship.length {
            return Err(RecordError::Length { name: name(), found, length: ship.length });
        }
        let down = ship.length > 1 && cells.get(first + size.width()) == Some(&(number as u8));
        let step = if down { size.width() } else { 1 };
        *placement = Placement::new(size.cell(first), Direction::BOTH[usize::from(down)]);
        let whole = || (1..ship.length).all(|k| cells[first + k * step] == number as u8);
        if !size.holds(*placement, ship.length) || !whole() {
            return Err(RecordError::Crooked(name()));
        }
    }
    Ok(())
}
