//! Stored boards as legal boards of known rules.
//!
//! Lines as we write them take a short cut. Any other JSON, and every line that is wrong, goes by
//! way of a [`Sketch`].

use fleetgen_core::{Cell, Direction, Illegal, Placement, Rules, Spacing};

use super::error::shortened;
use super::labels::{find_ships, read_grid, read_occupancy};
use super::marks::{Mark, MarkFinder};
use super::ships::read_ships;
use super::sketch::Field;
use super::trace::Trace;
use super::{Clues, Fit, Hints, LabelGrid, RecordError, Sketch};
use fleetgen_records::{CellsLine, Render, ShipsLine, escaped};

/// How much a stored board says about its ships, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Several layouts fit its cells.
    Ambiguous,
    /// It gives only the cells that have a ship, and one layout of lengths fits those.
    Occupancy,
    /// It gives each ship, but does not tell apart ships of one length that have different names.
    Lengths,
    /// It gives each ship, and says which it is.
    #[default]
    Names,
}

/// Reads records of any shape as boards of one set of rules.
///
/// Each board that it gives is legal, and has its interchangeable ships in reading order.
#[derive(Clone, Debug)]
pub struct Parser {
    rules: Rules,
    clues: Clues,
    /// The least detail of the boards so far.
    detail: Detail,
    ships_line: ShipsLine,
    mark_finder: Option<MarkFinder>,
    /// For each ship, what its marks have shown.
    traces: Vec<Trace>,
    /// Each label as we escape it, with its closing quote.
    quoted: Vec<Vec<u8>>,
    cells: Vec<u8>,
    text: Vec<u8>,
    board: Vec<Placement>,
}

impl Parser {
    /// A parser for boards of these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::with_hints(rules, &Hints::default())
    }

    /// The same, for files that need hints.
    pub fn with_hints(rules: &Rules, hints: &Hints) -> Self {
        let labels = rules.fleet().labels();
        let fleet = Some(rules.fleet().clone());
        Self {
            rules: rules.clone(),
            clues: Clues { hints: hints.clone(), size: Some(rules.size()), fleet },
            detail: Detail::default(),
            ships_line: ShipsLine::new(rules),
            mark_finder: MarkFinder::new(rules),
            traces: vec![Trace::default(); labels.len()],
            quoted: labels.iter().map(|label| [&escaped(label)[..], b"\""].concat()).collect(),
            cells: vec![0; rules.size().area()],
            text: Vec::new(),
            board: vec![Placement::default(); labels.len()],
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The least detail of the boards that it has read.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// The board of a line of JSON without its line end.
    pub fn parse(&mut self, line: &[u8]) -> Result<&[Placement], RecordError> {
        if self.our_cells(line).is_some() {
            // Each ship is whole and on the board, and no two can share a cell.
            if self.rules.spacing() == Spacing::Touch {
                self.rules.fleet().normalize(&mut self.board);
                return Ok(&self.board);
            }
        } else if self.usual_cells(line).is_some() {
            find_ships(&self.rules, &self.cells, &mut self.board)?;
        } else if self.usual_ships(line).is_none() {
            return self.read(&Sketch::parse(line, &self.clues)?);
        }
        self.checked()
    }

    /// The board of a sketch.
    pub fn read(&mut self, sketch: &Sketch) -> Result<&[Placement], RecordError> {
        let detail = self.lay_out(sketch)?;
        if detail == Detail::Ambiguous && !self.clues.hints.guess {
            return Err(RecordError::SeveralLayouts);
        }
        self.detail = self.detail.min(detail);
        Ok(&self.board)
    }

    /// Makes `board` the legal board of a sketch.
    fn lay_out(&mut self, sketch: &Sketch) -> Result<Detail, RecordError> {
        let Self { rules, clues, board, .. } = self;
        let detail = match sketch {
            Sketch::Grid(grid) => read_grid(rules, &clues.hints, grid, board)?,
            Sketch::Ships(ships) => read_ships(rules, ships, board)?,
            Sketch::Occupancy(spots) => read_occupancy(rules, spots, board)?,
            Sketch::Fields(fields) => return self.lay_out_fields(fields),
        };
        self.checked()?;
        let is_enough = detail == Detail::Lengths && !self.rules.fleet().has_kinds_of_one_length();
        Ok(if is_enough { Detail::Names } else { detail })
    }

    /// Takes the field that says the most, if all those that are boards cover the same cells.
    fn lay_out_fields(&mut self, fields: &[Field]) -> Result<Detail, RecordError> {
        let expected = |field: &&Field| self.clues.fit(&field.sketch) == Fit::Expected;
        let mut boards: Vec<&Field> = fields.iter().filter(expected).collect();
        let first = boards.pop().unwrap_or(&fields[0]);
        let Some(second) = boards.first() else { return self.lay_out(&first.sketch) };
        let differ = || RecordError::TwoFields(shortened(&second.key), shortened(&first.key));

        let mut detail = self.lay_out(&first.sketch).map_err(|_| differ())?;
        let mut best = self.board.clone();
        let covered = self.covered();
        for field in &boards {
            let own_detail = self.lay_out(&field.sketch).map_err(|_| differ())?;
            if self.covered() != covered {
                return Err(differ());
            }
            if own_detail >= detail {
                detail = own_detail;
                best.clone_from(&self.board);
            }
        }
        self.board = best;
        Ok(detail)
    }

    /// Whether `board` has a ship on each cell.
    fn covered(&mut self) -> Vec<bool> {
        self.rules.paint(&self.board, &mut self.cells);
        self.cells.iter().map(|&number| number != 0).collect()
    }

    /// The board whose cells are as [`Rules::paint`] writes them.
    pub fn read_cells(&mut self, cells: &[u8]) -> Result<&[Placement], RecordError> {
        self.check_area(cells.len())?;
        find_ships(&self.rules, cells, &mut self.board)?;
        self.checked()
    }

    /// The board whose cells have numbers that may stand for the ships in any way.
    pub fn read_any_cells(&mut self, cells: &[u8]) -> Result<&[Placement], RecordError> {
        self.check_area(cells.len())?;
        let has_usual_water = self.clues.hints.water.is_none();
        if has_usual_water && find_ships(&self.rules, cells, &mut self.board).is_ok() {
            return self.checked();
        }
        let numbers = cells.iter().map(|&number| number.into());
        self.read(&Sketch::Grid(LabelGrid::of_numbers(numbers, None)))
    }

    /// The board whose ships, in fleet order, each have an x, a y, and 0 for across or 1 for down.
    pub fn read_numbers(
        &mut self,
        ships: impl ExactSizeIterator<Item = [u8; 3]>,
    ) -> Result<&[Placement], RecordError> {
        self.check_ship_count(ships.len())?;
        for (place, [x, y, down]) in ships.enumerate() {
            let direction = Direction::BOTH.get(usize::from(down));
            self.put(place, Cell { x, y }, *direction.ok_or_else(|| self.off_board(place))?)?;
        }
        self.checked()
    }

    fn checked(&mut self) -> Result<&[Placement], RecordError> {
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
        self.board[place] = Placement::new(cell, direction);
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
        for ((ship, trace), placement) in ships.zip(&mut self.board) {
            *placement = trace.placement(size, ship.length)?;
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
        for (placement, slot) in self.board.iter_mut().zip(slots) {
            let cell = Cell { x: number(slot.x, widths.x), y: number(slot.y, widths.y) };
            let is_vertical = line[slot.direction] == b'v';
            *placement = Placement::new(cell, Direction::BOTH[usize::from(is_vertical)]);
        }
        self.text.clear();
        self.ships_line.render(&self.board, &mut self.text);
        (self.text.starts_with(line) && self.rules.check(&self.board).is_ok()).then_some(())
    }
}
