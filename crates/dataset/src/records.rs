//! What a seeded dataset is made of.

use fleetgen_play::PositionKind;

/// The kind of the records of a dataset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Records {
    /// Boards.
    #[default]
    Boards,
    /// Moments in games, each with its board.
    Positions(PositionKind),
}

impl Records {
    /// The word for several of them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boards => "boards",
            Self::Positions(_) => "positions",
        }
    }

    /// The word for some number of them.
    pub fn noun(self, count: u64) -> &'static str {
        if count == 1 { self.name().trim_end_matches('s') } else { self.name() }
    }

    /// Whose positions they are, if they are positions.
    pub fn positions(self) -> Option<PositionKind> {
        match self {
            Self::Positions(kind) => Some(kind),
            Self::Boards => None,
        }
    }
}
