//! Tells from the titles and the first row of a table how it holds boards.

use serde_json::Value;

use super::CellColumns;
use crate::boards::json::Scope;
use crate::boards::keys::{Meaning, Members, whole};
use crate::table::Header;
use crate::{RecordError, Role, Sketch, TableError};

/// The columns that are read, each with what it holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Meanings(pub Vec<(Meaning, usize)>);

impl Meanings {
    pub fn members<'a>(&self, row: &[&'a Value]) -> Members<'a> {
        Members::new(self.0.iter().map(|&(meaning, column)| (meaning, row[column])))
    }

    pub fn columns(&self, wanted: Meaning) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |(meaning, _)| *meaning == wanted).map(|&(_, column)| column)
    }

    fn has(&self, meanings: &[Meaning]) -> bool {
        self.0.iter().any(|(meaning, _)| meanings.contains(meaning))
    }

    fn has_cell(&self) -> bool {
        self.has(&[Meaning::Cell]) || (self.has(&[Meaning::X]) && self.has(&[Meaning::Y]))
    }

    fn has_ship(&self) -> bool {
        use Meaning::*;
        let has_extent = self.has(&[End, EndX, Direction, IsHorizontal, IsVertical]);
        self.has(&[Cells]) || (self.has_cell() && has_extent)
    }

    /// The meanings of a table's columns: those that the user named, and else those of the titles.
    fn of(header: &Header, row: &[&Value], scope: Scope) -> Result<Self, TableError> {
        let named = &scope.clues.hints.table.columns;
        let mut all = Vec::new();
        for (role, title) in named.iter() {
            let meaning = ROLES.iter().find(|(own, _)| *own == role).map(|&(_, meaning)| meaning);
            all.push((meaning.unwrap_or(Meaning::Shot), header.find(title)?));
        }
        let given = Self(all.clone());
        // Ends may be titled x0, y0, x1, y1 as well as x1, y1, x2, y2.
        let counts_from_zero = !header.titled(&["x0", "col0"]).is_empty();
        for (column, key) in header.keys().iter().enumerate() {
            let meaning = match Meaning::of(key) {
                Some(Meaning::X) if counts_from_zero && key.ends_with('1') => Meaning::EndX,
                Some(Meaning::Y) if counts_from_zero && key.ends_with('1') => Meaning::EndY,
                None | Some(Meaning::Id) => continue,
                Some(meaning) => meaning,
            };
            let is_replaced = match meaning {
                Meaning::X | Meaning::Y | Meaning::Cells => given.has(&[Meaning::Cell, meaning]),
                _ if Meaning::LABELS.contains(&meaning) => given.has(&[Meaning::Ship]),
                _ => given.has(&[meaning]),
            };
            if !is_replaced && given.0.iter().all(|&(_, own)| own != column) {
                all.push((meaning, column));
            }
        }
        // One column labels the ships, and a column of names is preferred to one of numbers.
        let is_label = |meaning: &Meaning| Meaning::LABELS.contains(meaning);
        let labels = all.iter().copied().filter(|(meaning, _)| is_label(meaning));
        let label =
            labels.min_by_key(|&(meaning, column)| (whole(row[column]).is_some(), meaning as u8));
        all.retain(|member| !is_label(&member.0) || Some(*member) == label);
        Ok(Self(all))
    }

    /// Fails if two columns give the same part of a ship.
    fn check_distinct(&self, header: &Header) -> Result<(), TableError> {
        for (role, meaning) in ROLES.into_iter().filter(|&(role, _)| role != Role::Board) {
            let titles: Vec<String> =
                self.columns(meaning).map(|at| header.titles()[at].clone()).collect();
            if titles.len() > 1 {
                return Err(TableError::SameRole { role, titles });
            }
        }
        Ok(())
    }
}

/// The meaning of each role that a user can give to a column of boards.
const ROLES: [(Role, Meaning); 8] = [
    (Role::Cell, Meaning::Cell),
    (Role::X, Meaning::X),
    (Role::Y, Meaning::Y),
    (Role::Ship, Meaning::Ship),
    (Role::Length, Meaning::Length),
    (Role::Board, Meaning::Board),
    (Role::End, Meaning::End),
    (Role::Direction, Meaning::Direction),
];

/// How the rows of a table hold boards.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// Each row has a whole board in this column.
    Field(usize),
    /// Each row is a board, with a column for each cell.
    CellColumns(CellColumns),
    /// Each row is a board, with columns such as `carrier_x` for each named ship.
    ShipColumns(Vec<(String, Meanings)>),
    /// Each row is a ship.
    ShipRows,
    /// Each row is a cell.
    CellRows,
}

impl Shape {
    /// The shape of a table, with the meanings of the columns that are read besides those that
    /// the shape lists. It is `None` if the titles suggest no shape.
    pub fn of(
        header: &Header,
        row: &[&Value],
        scope: Scope,
    ) -> Result<Option<(Self, Meanings)>, RecordError> {
        let mut meanings = Meanings::of(header, row, scope)?;
        let has_named_cell =
            scope.clues.hints.table.columns.iter().any(|(role, _)| role != Role::Board);
        if !has_named_cell
            && let Some(shape) = Self::of_whole_boards(header, row, &meanings, scope)?
        {
            meanings.0.retain(|(meaning, _)| meaning.states_size());
            return Ok(Some((shape, meanings)));
        }
        // The columns of a wide grid are lettered, and two of those letters are X and Y.
        if scope.sought_field.is_some() || header.titled(&["v", "w"]).len() == 2 {
            return Ok(None);
        }
        let has_label = meanings.has(&Meaning::LABELS);
        let has_range = |column: usize| {
            row[column].as_str().is_some_and(|text| {
                text.split(|sign: char| !sign.is_alphanumeric())
                    .filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic))
                    .count()
                    > 1
            })
        };
        let shape = if meanings.has_ship() || meanings.columns(Meaning::Cell).any(has_range) {
            Self::ShipRows
        } else if !meanings.has_cell() {
            return Ok(None);
        } else if meanings.has(&[Meaning::Shot]) && !has_label && !has_named_cell {
            return Err(RecordError::Syntax("its columns are those of a table of shots".into()));
        } else {
            meanings.0.retain(|(meaning, _)| !matches!(meaning, Meaning::Length | Meaning::Size));
            Self::CellRows
        };
        meanings.0.retain(|&(meaning, _)| meaning != Meaning::Shot);
        meanings.check_distinct(header)?;
        Ok(Some((shape, meanings)))
    }

    /// The shape of a table that has a whole board in each row.
    fn of_whole_boards(
        header: &Header,
        row: &[&Value],
        meanings: &Meanings,
        scope: Scope,
    ) -> Result<Option<Self>, RecordError> {
        let titles = header.titles();
        let clues = scope.clues;
        if let Some(column) = board_column(header, row, meanings, scope)? {
            return Ok(Some(Self::Field(column)));
        }
        let stated_area =
            meanings.members(row).board_size(clues).ok().flatten().map(|size| size.area());
        if let Some(cells) = CellColumns::find(titles, scope.sought_field, clues)? {
            let count = cells.columns.len();
            if cells.width.is_some() || clues.expects_area(count) || stated_area == Some(count) {
                return Ok(Some(Self::CellColumns(cells)));
            }
        }
        let mut ships: Vec<(String, Meanings)> = Vec::new();
        for (column, title) in titles.iter().enumerate() {
            let split = |(at, _)| Some((&title[..at], Meaning::of(&title[at..])?));
            let Some((name, meaning)) = title.match_indices(['_', ' ', '.']).find_map(split) else {
                continue;
            };
            let known = ships.iter().position(|(own, _)| own == name);
            let index = known.unwrap_or(ships.len());
            ships.extend(known.is_none().then(|| (name.into(), Meanings::default())));
            ships[index].1.0.push((meaning, column));
        }
        ships.retain(|(_, ship)| ship.has_ship());
        Ok((ships.len() > 1).then_some(Self::ShipColumns(ships)))
    }

    /// The columns that the shape itself lists.
    pub fn columns(&self) -> Vec<usize> {
        match self {
            Self::Field(column) => vec![*column],
            Self::CellColumns(cells) => cells.columns.clone(),
            Self::ShipColumns(ships) => {
                ships.iter().flat_map(|(_, ship)| &ship.0).map(|member| member.1).collect()
            }
            Self::ShipRows | Self::CellRows => Vec::new(),
        }
    }
}

/// The column whose text is a whole board. It fails if several could be meant.
fn board_column(
    header: &Header,
    row: &[&Value],
    meanings: &Meanings,
    scope: Scope,
) -> Result<Option<usize>, RecordError> {
    /// The signs of a smaller board could well be a name or a number.
    const MIN_SIGNS: usize = 16;
    let hints = &scope.clues.hints;
    let titles = header.titles();
    let is_named = |column| {
        hints.table.columns.title(Role::Board).is_some()
            && meanings.columns(Meaning::Board).eq([column])
    };
    let is_picked = |&column: &usize| is_named(column) || hints.picks(&titles[column]);
    let holds_board = |column: &usize| {
        let text = row[*column].as_str().unwrap_or_default();
        let is_signs =
            text.len() >= MIN_SIGNS && (text.parse::<f64>().is_err() || !text.contains('e'));
        let may_be_board = is_signs || text.starts_with(['[', '{']) || is_named(*column);
        // A list of ships needs no expected fleet if the title says that it is a board.
        let is_ships = || {
            let is_one_ship = meanings.columns(Meaning::Cells).any(|own| own == *column);
            !is_one_ship
                && is_picked(column)
                && matches!(scope.in_field().board(row[*column]), Ok(Sketch::Ships(_)))
        };
        may_be_board && (scope.in_field().is_board(row[*column]) || is_ships())
    };
    let mut columns: Vec<usize> = (0..titles.len()).filter(holds_board).collect();
    let has_boards = !columns.is_empty();
    if scope.sought_field.is_some() || columns.iter().any(is_picked) {
        columns.retain(is_picked);
    }
    match columns[..] {
        [one, other, ..] => Err(RecordError::two_fields(&titles[one], &titles[other])),
        [] if has_boards => {
            Err(RecordError::no_field(scope.sought_field, titles.iter().map(String::as_str)))
        }
        _ => Ok(columns.pop()),
    }
}
