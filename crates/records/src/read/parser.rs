//! Records as legal boards of known rules.
//!
//! Lines as we write them take a short cut. Any other JSON, and every line that is wrong, goes
//! through serde_json.

use std::collections::HashMap;

use fleetgen_core::{Cell, Direction, Fleet, Illegal, Position, Rules, Spacing};

use super::marks::{Mark, MarkFinder};
use super::trace::Trace;
use super::{Record, RecordError, ShipRecord};
use crate::{CellsLine, Render, ShipsLine, escaped};

/// Reads records of any shape as boards of one set of rules.
///
/// Each board that it gives is legal, and has its interchangeable ships in reading order.
#[derive(Clone, Debug)]
pub struct Parser {
    rules: Rules,
    ships_line: ShipsLine,
    mark_finder: Option<MarkFinder>,
    /// For each ship, what its marks have shown.
    traces: Vec<Trace>,
    /// Each label as we escape it, with its closing quote.
    quoted: Vec<Vec<u8>>,
    /// The value of a cell for each label, and 0 for water.
    numbers: HashMap<String, u8>,
    cells: Vec<u8>,
    text: Vec<u8>,
    board: Vec<Position>,
}

impl Parser {
    /// A parser for boards of these rules.
    pub fn new(rules: &Rules) -> Self {
        let labels = rules.fleet().labels();
        Self {
            rules: rules.clone(),
            ships_line: ShipsLine::new(rules),
            mark_finder: MarkFinder::new(rules),
            traces: vec![Trace::default(); labels.len()],
            quoted: labels.iter().map(|label| [&escaped(label)[..], b"\""].concat()).collect(),
            numbers: [String::new()].into_iter().chain(labels.iter().cloned()).zip(0..).collect(),
            cells: vec![0; rules.size().area()],
            text: Vec::new(),
            board: vec![Position::default(); labels.len()],
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board of a line without its line end.
    pub fn parse(&mut self, line: &[u8]) -> Result<&[Position], RecordError> {
        if self.our_cells(line).is_some() {
            // Each ship is whole and on the board, and no two can share a cell.
            if self.rules.spacing() == Spacing::Touch {
                self.rules.fleet().normalize(&mut self.board);
                return Ok(&self.board);
            }
        } else if self.usual_cells(line).is_some() {
            find_ships(&self.rules, &self.cells, &mut self.board)?;
        } else if self.usual_ships(line).is_none() {
            return self.read(&Record::parse(line)?);
        }
        self.checked()
    }

    /// The board of a record.
    pub fn read(&mut self, record: &Record) -> Result<&[Position], RecordError> {
        match record {
            Record::Cells(names) => self.read_names(names)?,
            Record::Ships(ships) => self.read_ships(ships)?,
        }
        self.checked()
    }

    /// The board whose cells are as [`Rules::paint`] writes them.
    pub fn read_cells(&mut self, cells: &[u8]) -> Result<&[Position], RecordError> {
        self.check_area(cells.len())?;
        find_ships(&self.rules, cells, &mut self.board)?;
        self.checked()
    }

    /// The board whose ships, in fleet order, each have an x, a y, and 0 for across or 1 for down.
    pub fn read_numbers(
        &mut self,
        ships: impl ExactSizeIterator<Item = [u8; 3]>,
    ) -> Result<&[Position], RecordError> {
        self.check_ship_count(ships.len())?;
        for (place, [x, y, down]) in ships.enumerate() {
            let direction = Direction::BOTH.get(usize::from(down));
            self.put(place, Cell { x, y }, *direction.ok_or_else(|| self.off_board(place))?)?;
        }
        self.checked()
    }

    fn checked(&mut self) -> Result<&[Position], RecordError> {
        self.rules.check(&self.board)?;
        self.rules.fleet().normalize(&mut self.board);
        Ok(&self.board)
    }

    fn check_area(&self, found: usize) -> Result<(), RecordError> {
        let size = self.rules.size();
        if found == size.area() { Ok(()) } else { Err(RecordError::CellCount { found, size }) }
    }

    fn check_ship_count(&self, found: usize) -> Result<(), Illegal> {
        let expected = self.board.len();
        if found == expected { Ok(()) } else { Err(Illegal::ShipCount { found, expected }) }
    }

    fn off_board(&self, place: usize) -> Illegal {
        Illegal::OffBoard(self.rules.fleet().labels()[place].clone())
    }

    #[inline]
    fn put(&mut self, place: usize, cell: Cell, direction: Direction) -> Result<(), Illegal> {
        if !self.rules.size().contains(cell) {
            return Err(self.off_board(place));
        }
        self.board[place] = Position::new(cell, direction);
        Ok(())
    }

    fn read_names(&mut self, names: &[String]) -> Result<(), RecordError> {
        self.check_area(names.len())?;
        for (cell, name) in self.cells.iter_mut().zip(names) {
            let number = self.numbers.get(name);
            *cell = *number.ok_or_else(|| RecordError::UnknownShip(shortened(name)))?;
        }
        find_ships(&self.rules, &self.cells, &mut self.board)
    }

    fn read_ships(&mut self, records: &[ShipRecord]) -> Result<(), RecordError> {
        self.check_ship_count(records.len())?;
        let mut unplaced: Vec<usize> = (0..records.len()).collect();
        for &ShipRecord { ref name, length, x, y, direction } in records {
            let fits = |&place: &usize| {
                let ship = &self.rules.ships()[place];
                let is_named = ship.name == *name || self.rules.fleet().labels()[place] == *name;
                ship.length == length && is_named
            };
            let Some(found) = unplaced.iter().position(fits) else {
                return Err(RecordError::ExtraShip(shortened(name), length));
            };
            let direction = if length == 1 { Direction::Horizontal } else { direction };
            self.put(unplaced.remove(found), Cell { x, y }, direction)?;
        }
        Ok(())
    }

    /// Fills `board` from a `cells` line that is exactly as we write it, if its ships are whole.
    fn our_cells(&mut self, line: &[u8]) -> Option<()> {
        let marks = self.mark_finder.as_mut()?.find(line)?;
        let size = self.rules.size();
        self.traces.fill(Trace::default());
        for &Mark { cell, number } in marks {
            self.traces[usize::from(number) - 1].add(cell, size.width() as u16);
        }
        let ships = self.rules.ships().iter().zip(&self.traces);
        for ((ship, trace), position) in ships.zip(&mut self.board) {
            *position = trace.position(size, ship.length)?;
        }
        Some(())
    }

    /// Fills `cells` from a line of known labels, with or without spaces after the commas.
    fn usual_cells(&mut self, line: &[u8]) -> Option<()> {
        let mut rest = line.strip_prefix(CellsLine::OPEN)?;
        let area = self.cells.len();
        // The ship of the latest name is the likeliest to come next.
        let mut latest = 0;
        for (filled, cell) in (1..).zip(&mut self.cells) {
            *cell = 0;
            if let Some(after) = rest.strip_prefix(CellsLine::SEPARATOR) {
                rest = after;
                continue;
            }
            if let Some(after) = rest.strip_prefix(b"\"") {
                rest = after;
            } else {
                let starts =
                    |label: &Vec<u8>| rest.first() == label.first() && rest.starts_with(label);
                if !starts(&self.quoted[latest]) {
                    latest = self.quoted.iter().position(starts)?;
                }
                *cell = latest as u8 + 1;
                rest = &rest[self.quoted[latest].len()..];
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
        let ShipsLine { template, slots, widths } = &self.ships_line;
        if line.len() + 1 != template.len() {
            return None;
        }
        // Any bytes give some number here. Writing the line again shows whether it was right.
        let number = |at: usize, width: usize| {
            line[at..at + width].iter().fold(0, |n, digit| 10 * n + digit % 16) % 64
        };
        for (position, slot) in self.board.iter_mut().zip(slots) {
            let cell = Cell { x: number(slot.x, widths.x), y: number(slot.y, widths.y) };
            let is_vertical = line[slot.direction] == b'v';
            *position = Position::new(cell, Direction::BOTH[usize::from(is_vertical)]);
        }
        self.text.clear();
        self.ships_line.render(&self.board, &mut self.text);
        (self.text.starts_with(line) && self.rules.check(&self.board).is_ok()).then_some(())
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(80).collect()
}

/// Finds the ships in painted cells. The board that they make may still be illegal.
fn find_ships(rules: &Rules, cells: &[u8], board: &mut [Position]) -> Result<(), RecordError> {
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
    for (number, (ship, position)) in (1..).zip(rules.ships().iter().zip(board)) {
        let first = usize::from(firsts[number]);
        let found = usize::from(counts[number]);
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
