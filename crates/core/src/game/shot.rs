//! One shot and its answer.

use crate::{Cell, Fleet, Ship, Size};

/// What an answer says about the ship that was struck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Nothing.
    Any,
    /// Its length.
    Length(usize),
    /// Its name.
    Name(String),
}

impl Target {
    pub(super) fn matches(&self, ship: &Ship) -> bool {
        match self {
            Self::Any => true,
            Self::Length(length) => ship.length == *length,
            Self::Name(name) => ship.name == *name,
        }
    }

    /// The same target as the fleet spells it. A numbered label stands for its name, because
    /// the numbers of interchangeable ships depend on where the others lie.
    pub(super) fn resolve(&self, fleet: &Fleet) -> Result<Self, ShotError> {
        if fleet.ships().iter().any(|ship| self.matches(ship)) {
            return Ok(self.clone());
        }
        let typed = match self {
            Self::Name(name) => name.clone(),
            Self::Length(length) => length.to_string(),
            Self::Any => unreachable!("any ship matches, and a fleet is never empty"),
        };
        // As in `sunk 3.` and `Hit. Destroyer!`, the end of a sentence may follow.
        let bare = typed.trim_end_matches(['.', '!']);
        let by_length = || {
            let target = Self::Length(bare.parse().ok()?);
            fleet.ships().iter().any(|ship| target.matches(ship)).then_some(target)
        };
        let found = Self::by_name(&typed, fleet).or_else(by_length);
        found.or_else(|| Self::by_name(bare, fleet)).ok_or_else(|| {
            let ships = fleet.kinds().iter().map(|kind| &kind.ship);
            let known: Vec<_> = ships.map(|s| format!("{:?} ({})", s.name, s.length)).collect();
            ShotError::UnknownShip { typed: typed.clone(), known: known.join(", ") }
        })
    }

    /// The one name that a text stands for, whatever its spaces and letter case.
    fn by_name(typed: &str, fleet: &Fleet) -> Option<Self> {
        let fold = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        let mut names = (fleet.ships().iter().zip(fleet.labels()))
            .filter(|(ship, label)| [fold(&ship.name), fold(label)].contains(&fold(typed)))
            .map(|(ship, _)| &ship.name);
        let name = names.next()?;
        names.all(|other| other == name).then(|| Self::Name(name.clone()))
    }
}

/// The answer to a shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship, which is still afloat.
    Hit(Target),
    /// The last cell of a ship.
    Sunk(Target),
}

/// A cell and its answer. As text: `B7 miss`, `C4 hit Cruiser`, `C5 sunk 3` or `2,4 hit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where the shot fell.
    pub cell: Cell,
    /// What was announced.
    pub outcome: Outcome,
}

/// A shot that cannot be read, or cannot be part of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ShotError {
    #[error("{0:?} does not start with a cell; write B7 (column, row from 1) or 1,6 (x,y from 0)")]
    Cell(String),
    #[error("{0:?} has no result after the cell; write miss, hit or sunk")]
    Outcome(String),
    #[error("{0:?} names a ship after a miss; start a comment with #")]
    AfterMiss(String),
    #[error("{cell} (x={}, y={}) is off the {size} board", cell.x, cell.y)]
    OffBoard { cell: Cell, size: Size },
    #[error("{typed:?} is not the name or length of one kind of ship; the fleet has {known}")]
    UnknownShip { typed: String, known: String },
    #[error("this cell already has another answer, {0:?}; keep only the first shot at a cell")]
    Repeated(String),
    #[error("no board fits the game after {0:?}; check this shot and the ones before it")]
    Impossible(String),
    /// Nothing gives this any more, since a table's columns may be in any order.
    #[error("this title row puts the row first")]
    RowFirst,
    #[error("line {line}: {cause}")]
    Line {
        line: usize,
        #[source]
        cause: Box<ShotError>,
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
    Unannounced(Box<ShotError>),
}

impl ShotError {
    pub(super) fn at_line(self, line: usize) -> Self {
        Self::Line { line, cause: Box::new(self) }
    }
}
