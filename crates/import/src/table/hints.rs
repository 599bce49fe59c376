//! What a user says about a table that could be read in more than one way.

use std::fmt;
use std::str::FromStr;

use fleetgen_core::Size;

use super::{TableError, excerpt, title_key};

/// Which rows of a table to take, what its columns hold, and where its numbers start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableHints {
    /// A row is taken if it passes a filter of each column that has any.
    pub filters: Vec<Filter>,
    /// The columns that the user named.
    pub columns: Columns,
    /// The number of the first row and the first column of the board.
    pub origin: Option<Origin>,
}

impl TableHints {
    /// True if the hints name a title, and so cannot apply to a text without a header.
    pub fn names_titles(&self) -> bool {
        !self.filters.is_empty() || !self.columns.is_empty()
    }
}

/// Takes the rows that have a value in a column. As text it is `TITLE=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    /// The title of the column.
    pub title: String,
    /// The value. Letter case does not matter, and `3` matches `3.0`.
    pub value: String,
}

impl FromStr for Filter {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let (title, value) =
            text.split_once('=').ok_or_else(|| TableError::FilterSyntax(excerpt(text)))?;
        Ok(Self { title: title.trim().into(), value: value.trim().into() })
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A cell, such as `B7`. For a ship it is the first cell.
    Cell,
    /// The column of a cell.
    X,
    /// The row of a cell.
    Y,
    /// The answer to a shot: miss, hit or sunk.
    Result,
    /// Whether a shot struck a ship.
    Hit,
    /// Whether a shot sank a ship, or which ship it sank.
    Sunk,
    /// The name of a ship.
    Ship,
    /// The length of a ship.
    Length,
    /// The order of the shots.
    Turn,
    /// The board that a row belongs to.
    Board,
    /// The last cell of a ship.
    End,
    /// The direction of a ship.
    Direction,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 12] = {
        use Role::*;
        [Cell, X, Y, Result, Hit, Sunk, Ship, Length, Turn, Board, End, Direction]
    };

    /// The word for the role.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cell => "cell",
            Self::X => "x",
            Self::Y => "y",
            Self::Result => "result",
            Self::Hit => "hit",
            Self::Sunk => "sunk",
            Self::Ship => "ship",
            Self::Length => "length",
            Self::Turn => "turn",
            Self::Board => "board",
            Self::End => "end",
            Self::Direction => "direction",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Role {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        match &*title_key(text) {
            "col" | "column" => Ok(Self::X),
            "row" => Ok(Self::Y),
            key => {
                let role = Self::ALL.into_iter().find(|role| role.name() == key);
                role.ok_or_else(|| TableError::UnknownRole(excerpt(text)))
            }
        }
    }
}

/// The title of the column for each of some roles. As text it is `cell=Target,result=Reply`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns(Vec<(Role, String)>);

impl Columns {
    /// Names the column of a role. It fails if the role already has one.
    pub fn add(&mut self, role: Role, title: &str) -> Result<(), TableError> {
        if self.title(role).is_some() {
            return Err(TableError::RepeatedRole(role));
        }
        self.0.push((role, title.trim().into()));
        Ok(())
    }

    /// True if no column is named.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The title that was given for a role.
    pub fn title(&self, role: Role) -> Option<&str> {
        self.iter().find(|&(own, _)| own == role).map(|(_, title)| title)
    }

    /// Each role that was named, with its title.
    pub fn iter(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, title)| (*role, title.as_str()))
    }
}

impl FromStr for Columns {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let mut columns = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let (role, title) =
                entry.split_once('=').ok_or_else(|| TableError::ColumnsSyntax(excerpt(entry)))?;
            columns.add(role.parse()?, title)?;
        }
        Ok(columns)
    }
}

/// The number that a table gives to the first row and the first column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The top left cell is 0,0.
    Zero,
    /// The top left cell is 1,1.
    One,
}

impl Origin {
    /// The number itself.
    pub fn first(self) -> u8 {
        match self {
            Self::Zero => 0,
            Self::One => 1,
        }
    }

    /// The origin that some `[x, y]` pairs prove: a 0 shows that they start at 0, and the length
    /// of a side shows that they start at 1. It is `None` if they hold neither.
    pub fn proved_by(pairs: impl IntoIterator<Item = [usize; 2]>, size: Size) -> Option<Self> {
        let mut origin = None;
        for [x, y] in pairs {
            if x == 0 || y == 0 {
                return Some(Self::Zero);
            }
            if x == size.width() || y == size.height() {
                origin = Some(Self::One);
            }
        }
        origin
    }
}

impl FromStr for Origin {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        match text.trim() {
            "0" => Ok(Self::Zero),
            "1" => Ok(Self::One),
            _ => Err(TableError::OriginSyntax(excerpt(text))),
        }
    }
}
