//! Matching the labels of a grid to the ships of a fleet: by name, by number, or else by length.

use fleetgen_core::{Direction, Fleet, Placement, Rules, Ship};

use super::clues::cells_of;
use super::error::shortened;
use super::sketch::{is_blank, is_named_water};
use super::tiler::{Tiler, WATER};
use super::{Detail, Hints, LabelGrid, RecordError, Spot};

/// A label that is not water, with the number of cells that have it.
#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    pub label: &'a str,
    pub cells: usize,
}

/// A grid whose water is known.
struct Chart<'a> {
    rules: &'a Rules,
    ships: Vec<Labelled<'a>>,
    /// For each cell, [`WATER`], or the place of its label in `ships`, from 1.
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
    Chart::new(rules, hints, grid).read(board)
}

/// Lays the fleet on a list of cells.
pub(super) fn read_occupancy(
    rules: &Rules,
    spots: &[Spot],
    board: &mut [Placement],
) -> Result<Detail, RecordError> {
    let size = rules.size();
    let mut marks = vec![WATER; size.area()];
    for spot in spots {
        let cell = spot.on(size).ok_or_else(|| RecordError::Outside(spot.to_string(), size))?;
        if std::mem::replace(&mut marks[size.index(cell)], 1) != WATER {
            return Err(RecordError::CellTwice(cell));
        }
    }
    Chart { rules, ships: vec![Labelled { label: "", cells: spots.len() }], marks }.read(board)
}

impl<'a> Chart<'a> {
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
        if let Some(places) = self.places(|label| place_by_name(fleet, label)) {
            return self.find_each(&places, board);
        }
        if self.cells() != cells_of(fleet) {
            return Err(self.fault(board));
        }
        if self.ships.len() == 1 && fleet.ships().len() > 1 {
            return Ok(self.tile(|_| None, board)?.min(Detail::Occupancy));
        }
        let has_lengths = |places: &Vec<usize>| {
            self.ships.iter().zip(places).all(|(ship, &at)| fleet.ships()[at].length == ship.cells)
        };
        let by_number = self.places(|label| place_by_number(fleet, label)).filter(has_lengths);
        if let Some(places) = by_number {
            return self.find_each(&places, board);
        }
        if let Some(Matching { places, detail }) = match_by_length(fleet, &self.ships) {
            return self.find_each(&places, board).map(|_| detail);
        }
        // Some ships share a label, which may be their name or their length.
        let by_name = self.shared(|label, ship| ship.name.eq_ignore_ascii_case(label));
        if let Some(marks) = by_name {
            let detail = self.tile(|place| Some(marks[place]), board)?;
            return Ok(if detail == Detail::Lengths { Detail::Names } else { detail });
        }
        let by_length = self.shared(|label, ship| label.parse() == Ok(ship.length));
        self.tile(|place| Some(by_length.as_ref()?[place]), board)
    }

    fn cells(&self) -> usize {
        self.ships.iter().map(|ship| ship.cells).sum()
    }

    /// The place in the fleet for each label, if each has one.
    fn places(&self, place: impl Fn(&str) -> Option<usize>) -> Option<Vec<usize>> {
        self.ships.iter().map(|ship| place(ship.label)).collect()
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

    /// Finds the ships where each label is the one ship at some place of the fleet.
    fn find_each(&self, places: &[usize], board: &mut [Placement]) -> Result<Detail, RecordError> {
        let number = |&mark: &u16| {
            usize::from(mark).checked_sub(1).map_or(0, |label| places[label] as u8 + 1)
        };
        let numbers: Vec<u8> = self.marks.iter().map(number).collect();
        find_ships(self.rules, &numbers, board).map(|()| Detail::Names)
    }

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
        let could_be_water = |ship: &&Labelled| {
            let leaves_the_fleet = known_water == 0 && found - ship.cells == expected;
            leaves_the_fleet || ship.cells > expected.max(known_water)
        };
        if let Some(water) = commonest.filter(could_be_water) {
            return RecordError::NoWater(shortened(water.label));
        }
        let is_known = |ship: &&Labelled| place_by_name(fleet, ship.label).is_some();
        let stranger = self.ships.iter().find(|ship| !is_known(ship));
        if let Some(stranger) = stranger.filter(|_| self.ships.iter().any(|ship| is_known(&ship))) {
            return RecordError::UnknownShip(shortened(stranger.label));
        }
        let by_number = self.places(|label| place_by_number(fleet, label));
        let by_number = by_number.filter(|places| places.len() == fleet.ships().len());
        match by_number.and_then(|places| self.find_each(&places, board).err()) {
            Some(fault) => fault,
            None if found != expected => RecordError::ShipCells { found, expected },
            None => RecordError::NoLayout,
        }
    }
}

pub(super) fn place_by_name(fleet: &Fleet, label: &str) -> Option<usize> {
    fleet.labels().iter().position(|known| known == label)
}

fn place_by_number(fleet: &Fleet, label: &str) -> Option<usize> {
    label.parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < fleet.ships().len())
}

/// Whether a label has a claim to the ship with some name.
type Claim<'a> = &'a dyn Fn(&str, &str) -> bool;

/// Which ship each label stands for.
pub(super) struct Matching {
    /// The place in the fleet for each label.
    pub places: Vec<usize>,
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
    let claims: [Claim; 3] = [
        &|label, name| label.eq_ignore_ascii_case(name),
        &|label, name| initial(label) == initial(name),
        &|_, _| true,
    ];
    let mut order: Vec<usize> = (0..labelled.len()).collect();
    order.sort_by_key(|&at| (labelled[at].label.len(), labelled[at].label));
    let mut free: Vec<usize> = (0..labelled.len()).collect();
    let mut places = vec![0; labelled.len()];
    let mut detail = Detail::Names;
    for claim in claims {
        order.retain(|&at| {
            let Labelled { label, cells } = labelled[at];
            let suits = |&place: &usize| {
                fleet.ships()[place].length == cells && claim(label, &fleet.labels()[place])
            };
            let Some(found) = free.iter().position(suits) else { return true };
            places[at] = free.remove(found);
            let is_rival =
                |place: &usize| suits(place) && fleet.ships()[*place] != fleet.ships()[places[at]];
            if free.iter().any(is_rival) {
                detail = Detail::Lengths;
            }
            false
        });
    }
    order.is_empty().then_some(Matching { places, detail })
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
