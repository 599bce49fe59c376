//! What can be wrong with a shot log or a grid.

use fleetgen_core::Size;

/// A shot that cannot be read, or cannot be part of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ShotLogError {
    #[error("{0:?} does not start with a cell; write B7 (column, row from 1) or 1,6 (x,y from 0)")]
    Cell(String),
    #[error("{0:?} has no result after the cell; write miss, hit or sunk")]
    Outcome(String),
    #[error("{0:?} names a ship after a miss; start a comment with #")]
    AfterMiss(String),
    #[error(transparent)]
    Shot(#[from] fleetgen_core::ShotError),
    #[error("no board fits the game after {0:?}; check this shot and the ones before it")]
    Impossible(String),
    #[error("line {line}: {cause}")]
    Line {
        line: usize,
        #[source]
        cause: Box<ShotLogError>,
    },
    #[error("{0:?} is not a cell; write B7 (column, row from 1) or 1,6 (x,y from 0)")]
    NotACell(String),
    #[error("{0:?} is not a result; write miss, hit or sunk")]
    UnknownResult(String),
    #[error("the titles {0:?} and {1:?} say the same thing; rename or remove one of the columns")]
    SameTitles(String, String),
    #[error("the table has shots of {0:?} and of {1:?}; keep only those fired at one board")]
    TwoOwners(String, String),
    #[error("a quote opens here and never closes, so it hides the rows below; remove it")]
    OpenQuote,
    #[error(
        "{0:?} is not a sign; write . for not shot, o for a miss, x for a hit, s for each cell of a sunk ship, or the name of a ship"
    )]
    Sign(String),
    #[error("this is not a row of {0} signs")]
    RowWidth(usize),
    #[error("the grid has {found} rows, and the board is {size}")]
    GridHeight { found: usize, size: Size },
    #[error("{0:?} is not a sign and its meaning; write a legend as H=unknown,W=miss,Z=sunk")]
    Legend(String),
    #[error(
        "{0:?} is not a meaning for a sign; write unknown, miss, hit, sunk, sinking or the name of a ship"
    )]
    Meaning(String),
    #[error("no board fits this grid")]
    ImpossibleGrid,
    #[error(
        "no board fits this grid; check that `sunk` is the meaning of a sign on every cell of a sunk ship, and `sinking` of one on only the shot that sank it"
    )]
    ImpossibleSinkings,
    #[error(
        "the grid marks both whole sunk ships and single sinking shots; keep to one of the two ways"
    )]
    SunkAndSinking,
    #[error(
        "{0}. A hit is read as saying that its ship is afloat, and boards do fit if sinkings are not announced"
    )]
    Unannounced(Box<ShotLogError>),
}

impl ShotLogError {
    pub(super) fn at_line(self, line: usize) -> Self {
        Self::Line { line, cause: Box::new(self) }
    }
}
