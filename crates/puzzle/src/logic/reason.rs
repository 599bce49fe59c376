//! Deductions and contradictions, and the words for them.

use std::fmt;

use fleetgen_core::Cell;

use crate::puzzle::{LINES, line_name};
use crate::{Part, Technique};

/// Why some cells were marked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    Shape(Cell, Part),
    Diagonals(u8),
    Count { axis: u8, line: u8, full: bool },
    HiddenCounts { axis: u8, cells: u16, full: bool },
    Middle(Cell, u8),
    Whole(Cell, u8),
    FewPlaces { length: u8, ships: u8 },
    Completions(Cell),
    Unreachable,
    SharedDiagonals { axis: u8, line: u8 },
}

/// Why a grid cannot lead to a solution.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Clash(Cell),
    Count { axis: u8, line: u8, over: bool },
    HiddenCounts(u8),
    ExtraShip(u8),
    NoRoom(u8),
    NoShipFits(Cell),
    Tried(Cell),
}

impl Reason {
    pub fn technique(self) -> Technique {
        match self {
            Self::Shape(..) => Technique::HintShape,
            Self::Diagonals(_) => Technique::Diagonals,
            Self::Count { full: true, .. } => Technique::LineFull,
            Self::Count { .. } => Technique::LineForced,
            Self::HiddenCounts { .. } => Technique::HiddenCounts,
            Self::Middle(..) => Technique::MiddlePart,
            Self::Whole(..) => Technique::WholeShip,
            Self::FewPlaces { .. } => Technique::FewPlaces,
            Self::Completions(_) => Technique::Completions,
            Self::Unreachable => Technique::Unreachable,
            Self::SharedDiagonals { .. } => Technique::SharedDiagonals,
        }
    }
}

/// The first half of a sentence, which the marked cells complete.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |axis: u8, line: u8| line_name(axis.into(), line.into());
        match *self {
            Self::Shape(cell, Part::Single) => {
                write!(f, "{cell} is a whole ship, with water all round")
            }
            Self::Shape(cell, part) => {
                write!(
                    f,
                    "{cell} is the {} end of a ship, with water round it",
                    format!("{part:?}").to_lowercase()
                )
            }
            Self::Diagonals(row) => {
                write!(f, "No ship lies diagonally from the ship cells in {}", name(0, row))
            }
            Self::Count { axis, line, full: true } => {
                write!(f, "The count of {} is met", name(axis, line))
            }
            Self::Count { axis, line, .. } => {
                write!(f, "The count of {} needs every cell that is left there", name(axis, line))
            }
            Self::HiddenCounts { axis, cells, full } => write!(
                f,
                "The counts shown leave {cells} of the fleet's cells for the {}s without one, which {}",
                LINES[usize::from(axis)],
                if full { "have them already" } else { "need every cell that is left" }
            ),
            Self::Middle(cell, axis) => {
                let [way, other] = if axis == 0 { ["across", "down"] } else { ["down", "across"] };
                write!(f, "The middle part at {cell} has no room to run {other} and must run {way}")
            }
            Self::Whole(cell, length) => write!(
                f,
                "No ship longer than {length} is left and the one at {cell} must end here"
            ),
            Self::FewPlaces { length, ships: 1 } => {
                write!(f, "The places where the last ship of {length} fits all agree on some cells")
            }
            Self::FewPlaces { length, ships } => {
                write!(f, "There is only just room for the {ships} ships of {length} that are left")
            }
            Self::Completions(cell) => write!(
                f,
                "The ways to finish the ship at {cell} with a ship that is left all agree on some cells"
            ),
            Self::Unreachable => f.write_str("None of the ships that are left fits on some cells"),
            Self::SharedDiagonals { axis, line } => {
                write!(
                    f,
                    "Only one open cell of {} is water and no ship can lie diagonally from two of them",
                    name(axis, line)
                )
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clash(cell) => write!(f, "{cell} would have to be both ship and water"),
            Self::Count { axis, line, over } => {
                write!(
                    f,
                    "{} would have too {} ship cells",
                    line_name(axis.into(), line.into()),
                    if over { "many" } else { "few" }
                )
            }
            Self::HiddenCounts(axis) => write!(
                f,
                "the {}s without a count could not hold the rest of the fleet",
                LINES[usize::from(axis)]
            ),
            Self::ExtraShip(length) => {
                write!(f, "there would be a run of {length} with no ship left for it")
            }
            Self::NoRoom(length) => write!(f, "there would be no room for every ship of {length}"),
            Self::Tried(cell) => {
                write!(f, "the ship at {cell} would be one that has been ruled out")
            }
            Self::NoShipFits(cell) => write!(f, "no ship that is left would fit at {cell}"),
        }
    }
}
