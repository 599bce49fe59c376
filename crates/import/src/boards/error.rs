//! What can be wrong with a record.

use fleetgen_core::text::inert;
use fleetgen_core::{Cell, Illegal, Size};

use crate::TableError;

/// Why a record is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error("this is not a board: {0}")]
    Syntax(String),
    #[error("there are {found} cells, and a {size} board has {}", size.area())]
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
    #[error("the cell at {0} is not on a {1} board, whose cells count from 0")]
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
        "the rows hold more than one fleet, and it is not clear which column tells the boards \
         apart; the other columns are {}",
        listed(.0)
    )]
    SeveralBoards(Vec<String>),
    #[error("the row is null, so it holds no board")]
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
                | Self::Table(_)
        )
    }

    /// The error for a record or a table whose keys or columns are these, where `field` or a usual
    /// name was looked for.
    pub fn no_field<'a>(field: Option<&str>, keys: impl IntoIterator<Item = &'a str>) -> Self {
        const NAMED: usize = 8;
        let mut keys = keys.into_iter();
        let mut found: Vec<String> =
            keys.by_ref().take(NAMED).map(|key| format!("{:?}", shortened(key))).collect();
        found.extend(keys.next().map(|_| "and more".into()));
        let wanted = match field {
            Some(field) => format!("no field {:?} holds any", shortened(field)),
            None => "no field called cells, ships, board, boards or grid holds any".into(),
        };
        if found.is_empty() {
            return Self::NoField(wanted);
        }
        Self::NoField(format!("{wanted}, and the fields are {}", found.join(", ")))
    }

    pub(super) fn not_json(error: &serde_json::Error) -> Self {
        let message = error.to_string().replace("line 1 column", "column");
        let message: String = inert(&message).chars().take(200).collect();
        Self::Syntax(format!("it is not valid JSON ({message})"))
    }
}

/// As much of a user's text as a message quotes.
pub(super) fn shortened(text: &str) -> String {
    text.chars().take(80).collect()
}

/// The first few of some keys or titles, in quotes and separated by commas.
fn listed(keys: &[String]) -> String {
    const MAX_LISTED: usize = 8;
    let quoted = keys.iter().take(MAX_LISTED).map(|key| format!("{:?}", shortened(key)));
    quoted
        .chain((keys.len() > MAX_LISTED).then(|| "and more".into()))
        .collect::<Vec<_>>()
        .join(", ")
}
