//! Deductions and contradictions, and the words for them.

use std::fmt;

use fleetgen_core::Cell;

use crate::axis::{Axis, Line};
use crate::{Part, Technique};

/// Why reasoning stopped early.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// The grid cannot lead to a solution.
    Broken(Contradiction),
    /// One deduction was wanted, and this is it.
    Step(Reason),
}

/// Whether reasoning goes on.
pub(crate) type Flow = Result<(), Stop>;

/// Why some cells were marked. Its fields are small, since every rule returns one in a [`Flow`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    Shape(Cell, Part),
    Diagonals(Line),
    LineFull(Line),
    LineForced(Line),
    HiddenCounts { axis: Axis, cells: u16, full: bool },
    Middle(Cell, Axis),
    Whole { head: Cell, length: u8 },
    FewPlaces { length: u8, ships: u8 },
    Completions(Cell),
    Unreachable,
    SharedDiagonals(Line),
}

/// Why a grid cannot lead to a solution.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Contradiction {
    Clash(Cell),
    TooMany(Line),
    TooFew(Line),
    HiddenCounts(Axis),
    ExtraShip { length: u8 },
    NoRoom { length: u8 },
    NoShipFits(Cell),
    Barred(Cell),
}

impl From<Contradiction> for Stop {
    #[inline(always)]
    fn from(contradiction: Contradiction) -> Self {
        Self::Broken(contradiction)
    }
}

impl Reason {
    pub fn technique(self) -> Technique {
        match self {
            Self::Shape(..) => Technique::HintShape,
            Self::Diagonals(_) => Technique::Diagonals,
            Self::LineFull(_) => Technique::LineFull,
            Self::LineForced(_) => Technique::LineForced,
            Self::HiddenCounts { .. } => Technique::HiddenCounts,
            Self::Middle(..) => Technique::MiddlePart,
            Self::Whole { .. } => Technique::WholeShip,
            Self::FewPlaces { .. } => Technique::FewPlaces,
            Self::Completions(_) => Technique::Completions,
            Self::Unreachable => Technique::Unreachable,
            Self::SharedDiagonals(_) => Technique::SharedDiagonals,
        }
    }
}

/// The first half of a sentence, which the marked cells complete.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shape(cell, Part::Single) => {
                write!(f, "{cell} is a whole ship, with water all round")
            }
            Self::Shape(cell, part) => {
                let end = format!("{part:?}").to_lowercase();
                write!(f, "{cell} is the {end} end of a ship, with water round it")
            }
            Self::Diagonals(row) => {
                write!(f, "No ship lies diagonally from the ship cells in {row}")
            }
            Self::LineFull(line) => write!(f, "The count of {line} is met"),
            Self::LineForced(line) => {
                write!(f, "The count of {line} needs every cell that is left there")
            }
            Self::HiddenCounts { axis, cells, full } => write!(
                f,
                "The counts shown leave {cells} of the fleet's cells for the {}s without one, \
                 which {}",
                axis.noun(),
                if full { "have them already" } else { "need every cell that is left" }
            ),
            Self::Middle(cell, Axis::Rows) => {
                write!(f, "The middle part at {cell} has no room to run down and must run across")
            }
            Self::Middle(cell, Axis::Columns) => {
                write!(f, "The middle part at {cell} has no room to run across and must run down")
            }
            Self::Whole { head, length } => write!(
                f,
                "No ship longer than {length} is left and the one at {head} must end here"
            ),
            Self::FewPlaces { length, ships: 1 } => {
                write!(f, "The places where the last ship of {length} fits all agree on some cells")
            }
            Self::FewPlaces { length, ships } => {
                write!(f, "There is only just room for the {ships} ships of {length} that are left")
            }
            Self::Completions(cell) => write!(
                f,
                "The ways to finish the ship at {cell} with a ship that is left \
                 all agree on some cells"
            ),
            Self::Unreachable => f.write_str("None of the ships that are left fits on some cells"),
            Self::SharedDiagonals(line) => write!(
                f,
                "Only one open cell of {line} is water \
                 and no ship can lie diagonally from two of them"
            ),
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clash(cell) => write!(f, "{cell} would have to be both ship and water"),
            Self::TooMany(line) => write!(f, "{line} would have too many ship cells"),
            Self::TooFew(line) => write!(f, "{line} would have too few ship cells"),
            Self::HiddenCounts(axis) => {
                let noun = axis.noun();
                write!(f, "the {noun}s without a count could not hold the rest of the fleet")
            }
            Self::ExtraShip { length } => {
                write!(f, "there would be a run of {length} with no ship left for it")
            }
            Self::NoRoom { length } => {
                write!(f, "there would be no room for every ship of {length}")
            }
            Self::NoShipFits(cell) => write!(f, "no ship that is left would fit at {cell}"),
            Self::Barred(cell) => {
                write!(f, "the ship at {cell} would be one that has been ruled out")
            }
        }
    }
}
