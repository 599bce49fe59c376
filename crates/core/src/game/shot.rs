//! One shot and its answer.

use std::fmt;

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
    pub fn resolve(&self, fleet: &Fleet) -> Result<Self, ShotError> {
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

impl fmt::Display for Shot {
    /// Writes the line of a shot log. A name is quoted unless it is plain words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, target) = match &self.outcome {
            Outcome::Miss => ("miss", &Target::Any),
            Outcome::Hit(target) => ("hit", target),
            Outcome::Sunk(target) => ("sunk", target),
        };
        write!(f, "{} {word}", self.cell)?;
        match target {
            Target::Any => Ok(()),
            Target::Length(length) => write!(f, " {length}"),
            Target::Name(name) if is_plain(name) => write!(f, " {name}"),
            Target::Name(name) => write!(f, " \"{}\"", name.replace('"', "\"\"")),
        }
    }
}

/// Whether a name is safe without quotes: it cannot be mistaken for a length, a comment or the
/// words `and sunk`.
fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.ends_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || c == ' ' || c == '-')
        && !name.to_lowercase().starts_with("and")
}

/// A shot that cannot be part of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ShotError {
    #[error("{cell} (x={}, y={}) is off the {size} board", cell.x, cell.y)]
    OffBoard { cell: Cell, size: Size },
    #[error("{typed:?} is not the name or length of one kind of ship; the fleet has {known}")]
    UnknownShip { typed: String, known: String },
    #[error("this cell already has another answer, {0:?}; keep only the first shot at a cell")]
    Repeated(String),
}
