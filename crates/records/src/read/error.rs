//! What can be wrong with a record.

use fleetgen_core::{Illegal, Size};

/// Why a record is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error("this is not a board in the cells or the ships format, one to a line ({0})")]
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
}
