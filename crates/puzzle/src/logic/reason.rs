//! Deductions and contradictions. The words for them are in [`super::sentences`].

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
    Whole(Cell),
    FewPlaces { length: u8 },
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
    /// The segment that starts at this cell is longer than any ship that is left.
    TooLong(Cell),
    /// The segment that starts at this cell is closed in, and no ship of its length is left.
    ExtraShip(Cell),
    NoRoom {
        length: u8,
    },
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
            Self::Whole(_) => Technique::WholeShip,
            Self::FewPlaces { .. } => Technique::FewPlaces,
            Self::Completions(_) => Technique::Completions,
            Self::Unreachable => Technique::Unreachable,
            Self::SharedDiagonals(_) => Technique::SharedDiagonals,
        }
    }
}
