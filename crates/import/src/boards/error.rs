//! What can be wrong with a record.

use fleetgen_core::text::inert;
use fleetgen_core::{Cell, Illegal, Size};

use crate::TableError;
use crate::table::{excerpt, listed};

/// Why a record is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error("this is not a board: {0}")]
    Syntax(String),
    #[error("there are {found} cells, and the {size} board has {}", size.area())]
    CellCount { found: usize, size: Size },
    #[error("the board is {found}, and the rules say {expected}")]
    Size { found: Size, expected: Size },
    #[error("the fleet has no ship {0:?}")]
    UnknownShip(String),
    #[error("the fleet has no ship {0:?} of length {1} left to place")]
    ExtraShip(String, usize),
    #[error("{name:?} has {found} cells, and its length is {length}")]
    Length { name: String, found: usize, length: usize },
    #[error("the cells of {0:?} are not one straight run")]
    Crooked(String),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("the board does not fit the shots in the manifest")]
    Shots,
    #[error("{0:?} is on too many cells to be a ship, and is not known as water")]
    NoWater(String),
    #[error("{found} cells have a ship, and the fleet covers {expected}")]
    ShipCells { found: usize, expected: usize },
    #[error("the fleet cannot be laid exactly on the cells that have a ship")]
    NoLayout,
    #[error("the ships touch so that more than one layout fits their cells")]
    SeveralLayouts,
    #[error(
        "so many ships touch that the search for a layout is past its limit; give each ship a label of its own"
    )]
    TooTangled,
    #[error("the cell at {0} is not on a {1} board, counting from 0")]
    Outside(String, Size),
    #[error("{0} is listed twice")]
    CellTwice(Cell),
    #[error("{0:?} and {1:?} could each hold the boards")]
    TwoFields(String, String),
    #[error("it is not clear where the boards are: {0}")]
    NoField(String),
    #[error("a pair of numbers could be x,y or row,col, and the two orders give different boards")]
    PairOrder,
    #[error(
        "the rows hold more than one fleet, and no column clearly tells the boards apart ({})",
        if .0.is_empty() { "add one".into() } else { format!("it may be {}", listed(.0)) }
    )]
    SeveralBoards(Vec<String>),
    #[error(
        "the column {0:?} changes after one row; sort the table by it, so that the rows of each \
         board are together"
    )]
    ScatteredRows(String),
    #[error(
        "{0:?} has no length and is not in the fleet; give a fleet that names it, such as {0}:3"
    )]
    NoLength(String),
    #[error("the cells of {0:?} do not agree with the length or the direction given for it")]
    Contradiction(String),
    #[error("this is not a board: null stands in place of one")]
    Null,
    #[error(transparent)]
    Table(#[from] TableError),
}

impl RecordError {
    /// Whether other rules could make the record a legal board.
    pub fn depends_on_rules(&self) -> bool {
        !matches!(
            self,
            Self::Syntax(_)
                | Self::NoWater(_)
                | Self::SeveralLayouts
                | Self::CellTwice(_)
                | Self::TwoFields(..)
                | Self::NoField(_)
                | Self::PairOrder
                | Self::Null
                | Self::ScatteredRows(_)
                | Self::Contradiction(_)
                | Self::Table(_)
        )
    }

    /// The error for a record or a table in which neither `field` nor a usual name holds boards.
    /// `keys` are the keys or columns that it has.
    pub fn no_field<'a>(field: Option<&str>, keys: impl IntoIterator<Item = &'a str>) -> Self {
        let found = Vec::from_iter(keys);
        let wanted = match field {
            Some(field) => format!("no field {:?} holds any", excerpt(field)),
            None => "no field called cells, ships, board, boards or grid holds any".into(),
        };
        if found.is_empty() {
            return Self::NoField(wanted);
        }
        Self::NoField(format!("{wanted}, and the fields are {}", listed(&found)))
    }

    /// The error for two fields that both hold boards.
    pub(super) fn two_fields(one: &str, other: &str) -> Self {
        Self::TwoFields(excerpt(one), excerpt(other))
    }

    pub(super) fn not_json(error: &serde_json::Error) -> Self {
        let message = error.to_string().replace("line 1 column", "column");
        let message: String = inert(&message).chars().take(200).collect();
        Self::Syntax(format!("it is not valid JSON ({message})"))
    }
}
