//! What can be wrong with a shot log or a grid.

use fleetgen_core::Size;

use super::log::MAX_SHOTS;
use crate::table::{ReadError, TableError, listed};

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
    #[error("{cell} is off the {size} board, whose numbers are read as starting at {first}")]
    OffBoard { cell: String, size: Size, first: u8 },
    #[error(
        "two numbers on a shot line are always x,y from 0; to count from 1, put titles such as x,y,result above them"
    )]
    LinesFromZero,
    #[error("the log has more than {MAX_SHOTS} shots, which is too many for one game")]
    TooManyShots,
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "{0:?} is neither a shot nor titles that name a cell and a result, such as cell,result or x,y,hit; start a comment with #"
    )]
    UnknownTitles(String),
    #[error(
        "the column {title:?} splits the rows into groups, which may be different games or players; its values are {}",
        listed(values)
    )]
    SplitRows { title: String, values: Vec<String> },
    #[error(
        "the titles come again here, so another game may start; keep one game, under one row of titles"
    )]
    RepeatedHeader,
    #[error("this row is empty in the column {0:?}, by which rows are chosen; fill it in")]
    EmptyChoice(String),
    #[error("the two numbers of each cell could be x,y or row,col")]
    UnknownPairs,
    #[error(
        "{0:?} is not written like the first cell of the table; write every cell in the same way"
    )]
    MixedCells(String),
    #[error(
        "{0:?} says both that the shot missed and that it struck a ship; correct one of the fields"
    )]
    MissAndHit(String),
    #[error(
        "the table has no way to say \"sunk\", so a hit may or may not mean that its ship is still afloat"
    )]
    CannotSaySunk,
    #[error(
        "the labels {0:?} do not count up or down; put the rows and columns in their order on the board"
    )]
    LabelOrder(String),
    #[error("{0:?} stands beside the signs of a row, and is not the row's label; remove it")]
    NotALabel(String),
    #[error("the text is too large to be one grid")]
    GridTooLarge,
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
    pub(super) fn at_line(self, line: u64) -> Self {
        Self::Line { line: line as usize, cause: Box::new(self) }
    }
}

impl From<ReadError> for ShotLogError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Table(cause) => Self::Table(cause),
            ReadError::Io(cause) => unreachable!("a game is read from memory: {cause}"),
        }
    }
}
