//! Makes boards from the rows of a table whose shape is known.

use fleetgen_core::Size;
use serde_json::Value;

use super::CellColumns;
use super::shape::{Meanings, Shape};
use crate::boards::clues::{cells_of, has_lengths_of};
use crate::boards::grid::MAX_CELLS;
use crate::boards::json::{Scope, cell_of, label_of, ship_of};
use crate::boards::keys::Meaning;
use crate::boards::sketch::{CellList, ShipSketch};
use crate::table::{Header, excerpt};
use crate::{Clues, LabelGrid, Location, RecordError, Sketch};

/// A table of boards.
pub(in crate::boards) struct Table {
    pub header: Header,
    pub(super) shape: Shape,
    pub(super) meanings: Meanings,
    /// The columns whose values are not part of any board.
    pub others: Vec<usize>,
}

/// The rows so far of a board that has a ship or a cell in each row.
pub(super) struct Group {
    pub at: Location,
    first_row: Vec<Value>,
    /// For each column, whether any row differs there from the first.
    varies: Vec<bool>,
    size: Option<Size>,
    ships: Vec<ShipSketch>,
    cells: CellList,
}

impl Table {
    /// The table that has these titles and this first row, unless they suggest no shape.
    pub fn new(header: Header, row: &[&Value], scope: Scope) -> Result<Option<Self>, RecordError> {
        let Some((shape, meanings)) = Shape::of(&header, row, scope)? else { return Ok(None) };
        let mut is_read = vec![false; header.titles().len()];
        shape.columns().into_iter().for_each(|column| is_read[column] = true);
        for &(meaning, column) in &meanings.0 {
            is_read[column] |= meaning != Meaning::Board;
        }
        let others = (0..is_read.len()).filter(|&column| !is_read[column]).collect();
        Ok(Some(Self { header, shape, meanings, others }))
    }

    /// True if each row has a whole board in one column.
    pub fn has_board_field(&self) -> bool {
        matches!(self.shape, Shape::Field(_))
    }

    /// True if a board takes several rows.
    pub fn has_groups(&self) -> bool {
        matches!(self.shape, Shape::ShipRows | Shape::CellRows)
    }

    /// The columns of the cells, if the table has one for each cell.
    pub fn cell_columns(&self) -> Option<&CellColumns> {
        if let Shape::CellColumns(cells) = &self.shape { Some(cells) } else { None }
    }

    /// True if a column may state the size of the board.
    pub fn states_size(&self) -> bool {
        self.meanings.0.iter().any(|(meaning, _)| meaning.states_size())
    }

    /// True if the table may count its cells from 1. Our own columns of ships count from 0.
    pub(super) fn may_count_from_one(&self) -> bool {
        match &self.shape {
            Shape::Field(_) | Shape::CellColumns(_) => false,
            Shape::ShipColumns(ships) => ships[0].0 != "ship1",
            Shape::ShipRows | Shape::CellRows => true,
        }
    }

    /// The board of a row, unless a board takes several rows.
    pub(super) fn whole_board(
        &self,
        row: &[&Value],
        scope: Scope,
    ) -> Result<Option<Sketch>, RecordError> {
        let sketch = match &self.shape {
            Shape::ShipRows | Shape::CellRows => return Ok(None),
            Shape::Field(column) if *row[*column] == "" => return Err(RecordError::Null),
            Shape::Field(column) => scope.in_field().board(row[*column])?,
            Shape::CellColumns(cells) if cells.columns.iter().all(|&at| row[at].is_null()) => {
                return Err(RecordError::Null);
            }
            Shape::CellColumns(cells) => {
                let mut grid = LabelGrid { width: cells.width, ..LabelGrid::default() };
                for &column in &cells.columns {
                    let label = label_of(row[column]);
                    grid.push(&label.ok_or_else(|| self.not_a("cell", row, [column]))?);
                }
                grid.respell();
                Sketch::Grid(grid)
            }
            Shape::ShipColumns(ships) => Sketch::Ships(self.ships(ships, row, scope.clues)?),
        };
        Ok(Some(sketch.with_size(self.meanings.members(row).board_size(scope.clues)?)))
    }

    /// The ships of a row that has columns for each.
    fn ships(
        &self,
        all: &[(String, Meanings)],
        row: &[&Value],
        clues: &Clues,
    ) -> Result<Vec<ShipSketch>, RecordError> {
        let fleets =
            Vec::from_iter(clues.fleets().filter(|fleet| fleet.ships().len() == all.len()));
        let mut ships = Vec::new();
        for (index, (name, columns)) in all.iter().enumerate() {
            let mut ship = self.ship(columns, row, clues)?;
            // Our own columns give the ships in fleet order, as ship1, ship2 and so on.
            let is_numbered = *name == format!("ship{}", index + 1) && ship.name.is_none();
            match fleets[..] {
                _ if is_numbered && ship.length().is_some() => {}
                [fleet] if is_numbered => ship.length = Some(fleet.ships()[index].length),
                _ => ship.name = ship.name.or_else(|| Some(name.clone())),
            }
            ships.push(ship);
        }
        Ok(ships)
    }

    fn ship(
        &self,
        meanings: &Meanings,
        row: &[&Value],
        clues: &Clues,
    ) -> Result<ShipSketch, RecordError> {
        let columns = meanings.0.iter().map(|&(_, column)| column);
        ship_of(&meanings.members(row), &clues.hints)
            .ok_or_else(|| self.not_a("ship", row, columns))
    }

    /// The error for some columns of a row that are not what their titles promise.
    fn not_a(
        &self,
        what: &str,
        row: &[&Value],
        columns: impl IntoIterator<Item = usize>,
    ) -> RecordError {
        let show = |column: usize| {
            let title = excerpt(&self.header.titles()[column]);
            format!("{title:?}: {}", excerpt(&row[column].to_string()))
        };
        let shown: Vec<String> = columns.into_iter().map(show).collect();
        RecordError::Syntax(format!("the row gives no {what} ({})", shown.join(", ")))
    }

    /// Adds a row with a ship or a cell to its board.
    pub(super) fn add(
        &self,
        group: &mut Group,
        row: &[&Value],
        clues: &Clues,
    ) -> Result<(), RecordError> {
        let members = self.meanings.members(row);
        let stated = members.without(Meaning::Size).board_size(clues)?;
        if let Some((found, expected)) = stated.zip(group.size).filter(|(one, other)| one != other)
        {
            return Err(RecordError::Size { found, expected });
        }
        group.size = group.size.or(stated);
        for &column in &self.others {
            group.varies[column] |= group.differs(row, column);
        }
        if matches!(self.shape, Shape::ShipRows) {
            group.ships.push(self.ship(&self.meanings, row, clues)?);
        } else {
            let columns = self.meanings.0.iter().map(|&(_, column)| column);
            let cell =
                cell_of(&members, &clues.hints).ok_or_else(|| self.not_a("cell", row, columns))?;
            group.cells.spots.push(cell);
            if self.meanings.0.iter().any(|(meaning, _)| Meaning::LABELS.contains(meaning)) {
                let label = members.label().and_then(label_of).unwrap_or_default();
                let grid = group.cells.labels.get_or_insert_default();
                // A name may be typed in any case, but `C` and `c` can be two ships.
                let is_same =
                    |known: &&String| label.len() > 1 && known.eq_ignore_ascii_case(&label);
                let known = grid.labels.iter().find(is_same).cloned();
                grid.push(known.as_deref().unwrap_or(&label));
            }
        }
        if group.rows() > MAX_CELLS { Err(self.several_boards(group)) } else { Ok(()) }
    }

    /// True if a row is the first of another board.
    ///
    /// A change in a column of boards always starts one. So does a change in any other column that
    /// was the same in all the rows of a whole fleet. If no column tells the rows apart, each
    /// whole fleet of ships is a board.
    pub(super) fn starts_board(
        &self,
        group: &Group,
        row: &[&Value],
        clues: &Clues,
    ) -> Result<bool, RecordError> {
        let is_whole = group.whole_counts(clues).any(|count| count == group.rows());
        if let Some(key) =
            self.meanings.columns(Meaning::Board).find(|&key| group.differs(row, key))
        {
            if group.rows() == 1 && !is_whole {
                return Err(RecordError::ScatteredRows(excerpt(&self.header.titles()[key])));
            }
            return Ok(true);
        }
        if !is_whole {
            return Ok(false);
        }
        let has_key = self.meanings.columns(Meaning::Board).next().is_some();
        let is_split = self.watched(clues).any(|at| !group.varies[at] && group.differs(row, at));
        let is_unmarked = !has_key && self.watched(clues).all(|at| !group.varies[at]);
        let is_fleet = || clues.fleets().any(|fleet| has_lengths_of(&group.ships, fleet));
        Ok(is_split || (is_unmarked && is_fleet()))
    }

    /// The columns that might tell boards apart. There are none if the user has named columns.
    fn watched(&self, clues: &Clues) -> impl Iterator<Item = usize> {
        let is_named = !clues.hints.table.columns.is_empty();
        self.others.iter().copied().filter(move |_| !is_named)
    }

    fn several_boards(&self, group: &Group) -> RecordError {
        let varying = self.others.iter().filter(|&&column| group.varies[column]);
        RecordError::SeveralBoards(
            varying.map(|&column| self.header.titles()[column].clone()).collect(),
        )
    }

    /// The board of a group that has all its rows.
    pub(super) fn board(&self, mut group: Group, clues: &Clues) -> Result<Sketch, RecordError> {
        let rows = group.rows();
        let is_whole = group.whole_counts(clues).any(|count| count == rows);
        let is_multiple = group.whole_counts(clues).any(|count| rows.is_multiple_of(count));
        if is_multiple && !is_whole && (clues.fleet.is_some() || group.has_repeats()) {
            return Err(self.several_boards(&group));
        }
        group.cells.labels.iter_mut().for_each(LabelGrid::respell);
        let sketch = if group.ships.is_empty() {
            Sketch::Cells(group.cells)
        } else {
            Sketch::Ships(group.ships)
        };
        Ok(sketch.with_size(group.size))
    }
}

impl Group {
    /// An empty group for the board that starts with a row.
    pub fn new(at: Location, row: &[&Value]) -> Self {
        Self {
            at,
            first_row: row.iter().copied().cloned().collect(),
            varies: vec![false; row.len()],
            size: None,
            ships: Vec::new(),
            cells: CellList::default(),
        }
    }

    fn rows(&self) -> usize {
        self.ships.len() + self.cells.spots.len()
    }

    /// An empty field repeats the one above, as where a spreadsheet has merged cells.
    fn differs(&self, row: &[&Value], column: usize) -> bool {
        let value = row[column];
        !value.is_null() && *value != "" && *value != self.first_row[column]
    }

    /// True if some cell is listed twice, which no fleet allows.
    fn has_repeats(&self) -> bool {
        let spots = &self.cells.spots;
        (1..spots.len()).any(|index| spots[..index].contains(&spots[index]))
    }

    /// The numbers of rows that a whole board may have.
    fn whole_counts(&self, clues: &Clues) -> impl Iterator<Item = usize> {
        let has_ships = !self.ships.is_empty();
        let area = clues.size_or(self.size).area();
        let counts = clues
            .fleets()
            .map(move |fleet| if has_ships { fleet.ships().len() } else { cells_of(fleet) });
        counts.chain((!has_ships).then_some(area))
    }
}
