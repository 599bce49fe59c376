//! Stored boards as legal boards of known rules.
//!
//! Our own lines and grids of small numbers take a fast path. Any other JSON, and every line that
//! is wrong, is first made into a [`Sketch`].

use fleetgen_core::{Cell, Direction, Illegal, Placement, Rules};
use fleetgen_records::LineParser;

use super::json::{Scope, read_number_grid};
use super::labels::{find_ships, read_cell_list, read_grid};
use super::ships::read_ships;
use super::sketch::Field;
use super::{Clues, Hints, LabelGrid, Likeness, Pairs, RecordError, Sketch};

/// How much a stored board tells about its ships, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Several layouts fit the cells that have a ship.
    Ambiguous,
    /// The board gives only the cells that have a ship, and one layout of lengths fits those.
    Occupancy,
    /// The board gives each ship, but does not tell apart the names of ships of one length.
    Lengths,
    /// The board gives each ship, and says which it is.
    #[default]
    Names,
}

/// Reads records of any shape as boards of one set of rules.
///
/// Each board that it gives is legal, and has its interchangeable ships in reading order.
///
/// ```
/// use fleetgen_core::{Rules, Spacing};
/// use fleetgen_import::Parser;
///
/// let rules = Rules::new("3".parse()?, "3,2".parse()?, Spacing::Touch)?;
/// let mut parser = Parser::new(&rules);
/// let board = parser.parse(br#"{"Cruiser": "A1-C1", "Destroyer": ["C2", "down"]}"#)?.to_vec();
/// assert_eq!(parser.parse(b"[[1, 1, 1], [0, 0, 2], [0, 0, 2]]")?, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parser {
    rules: Rules,
    clues: Clues,
    /// The lowest detail of the boards so far.
    detail: Detail,
    own_lines: LineParser,
    /// A buffer for the numbers of a grid.
    cells: Vec<u8>,
    board: Vec<Placement>,
}

impl Parser {
    /// A parser for boards of these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::with_hints(rules, &Hints::default())
    }

    /// The same, for files that need hints.
    pub fn with_hints(rules: &Rules, hints: &Hints) -> Self {
        let fleet = Some(rules.fleet().clone());
        Self {
            rules: rules.clone(),
            clues: Clues { hints: hints.clone(), size: Some(rules.size()), fleet },
            detail: Detail::default(),
            own_lines: LineParser::new(rules),
            cells: Vec::new(),
            board: vec![Placement::default(); rules.ships().len()],
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The lowest detail of the boards that it has read.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// The board of a line of JSON without its line end.
    pub fn parse(&mut self, line: &[u8]) -> Result<&[Placement], RecordError> {
        if self.own_lines.parse(line, &mut self.board) {
            return Ok(&self.board);
        }
        if self.clues.hints.water.is_none()
            && let Some((_, [])) = read_number_grid(line, Scope::new(&self.clues), &mut self.cells)
            && find_ships(&self.rules, &self.cells, &mut self.board).is_ok()
        {
            return self.checked();
        }
        self.read(&Sketch::parse(line, &self.clues)?)
    }

    /// The board of a sketch.
    pub fn read(&mut self, sketch: &Sketch) -> Result<&[Placement], RecordError> {
        let detail = match self.clues.hints.pair_order {
            None if sketch.has_bare_pairs() => self.lay_out_in_either_order(sketch)?,
            order => self.lay_out(sketch, order.unwrap_or(Pairs::XY))?,
        };
        let Hints { guess, only_legality, .. } = self.clues.hints;
        if detail == Detail::Ambiguous && !guess && !only_legality {
            return Err(RecordError::SeveralLayouts);
        }
        self.detail = self.detail.min(detail);
        Ok(&self.board)
    }

    /// Reads bare pairs in the order that gives a legal board. It fails if the orders give two.
    fn lay_out_in_either_order(&mut self, sketch: &Sketch) -> Result<Detail, RecordError> {
        let detail = match self.lay_out(sketch, Pairs::XY) {
            Ok(detail) if self.clues.hints.only_legality => return Ok(detail),
            Ok(detail) => detail,
            Err(error) => return self.lay_out(sketch, Pairs::RowColumn).map_err(|_| error),
        };
        let board = self.board.clone();
        if self.lay_out(sketch, Pairs::RowColumn).is_ok() && self.board != board {
            return Err(RecordError::PairOrder);
        }
        self.board = board;
        Ok(detail)
    }

    /// Makes `board` the legal board of a sketch, whose bare pairs are in the given order.
    pub(super) fn lay_out(&mut self, sketch: &Sketch, order: Pairs) -> Result<Detail, RecordError> {
        let Self { rules, clues, board, .. } = self;
        let expected = rules.size();
        let detail = match sketch {
            Sketch::Grid(grid) => read_grid(rules, &clues.hints, grid, board)?,
            Sketch::Ships(ships) => read_ships(rules, ships, order, board)?,
            Sketch::Cells(list) => read_cell_list(rules, &clues.hints, list, order, board)?,
            Sketch::Fields(fields) => return self.lay_out_fields(fields, order),
            Sketch::Sized(size, inner) if *size == expected => return self.lay_out(inner, order),
            &Sketch::Sized(found, _) => return Err(RecordError::Size { found, expected }),
        };
        self.checked()?;
        let is_enough = detail == Detail::Lengths && !self.rules.fleet().has_kinds_of_one_length();
        Ok(if is_enough { Detail::Names } else { detail })
    }

    /// Takes the field that gives the most detail, if all those that are boards cover the same cells.
    fn lay_out_fields(&mut self, fields: &[Field], order: Pairs) -> Result<Detail, RecordError> {
        let expected = |field: &&Field| self.clues.fit(&field.sketch) == Likeness::Expected;
        let mut boards: Vec<&Field> = fields.iter().filter(expected).collect();
        let first = boards.pop().unwrap_or(&fields[0]);
        let Some(second) = boards.first() else { return self.lay_out(&first.sketch, order) };
        let differ = || RecordError::two_fields(&second.key, &first.key);

        let mut detail = self.lay_out(&first.sketch, order).map_err(|_| differ())?;
        let mut best = self.board.clone();
        let covered = self.covered();
        for field in &boards {
            let own_detail = self.lay_out(&field.sketch, order).map_err(|_| differ())?;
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
    fn covered(&self) -> Vec<bool> {
        let mut numbers = vec![0; self.rules.size().area()];
        self.rules.paint(&self.board, &mut numbers);
        numbers.iter().map(|&number| number != 0).collect()
    }

    /// The board that has a number on each cell. The numbers may stand for the ships in any way.
    pub fn read_any_cells(&mut self, cells: &[u8]) -> Result<&[Placement], RecordError> {
        let size = self.rules.size();
        if cells.len() != size.area() {
            return Err(RecordError::CellCount { found: cells.len(), size });
        }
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
        if ships.len() != self.board.len() {
            let expected = self.board.len();
            return Err(Illegal::ShipCount { found: ships.len(), expected }.into());
        }
        for (index, [x, y, down]) in ships.enumerate() {
            let cell = Cell { x, y };
            match Direction::BOTH.get(usize::from(down)) {
                Some(&direction) if self.rules.size().contains(cell) => {
                    self.board[index] = Placement::new(cell, direction);
                }
                _ => {
                    return Err(
                        Illegal::OffBoard(self.rules.fleet().labels()[index].clone()).into()
                    );
                }
            }
        }
        self.checked()
    }

    fn checked(&mut self) -> Result<&[Placement], RecordError> {
        self.rules.check(&self.board)?;
        self.rules.fleet().normalize(&mut self.board);
        Ok(&self.board)
    }
}
