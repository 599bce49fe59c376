//! The rules of a game: a size, a fleet and a spacing.

mod json;
mod loose;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use json::RulesFile;
use serde::{Deserialize, Serialize};

use crate::bitboard::Patch;
use crate::{Fleet, Placement, RulesError, Ship, Size};

/// How close two ships may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spacing {
    /// Any contact is allowed.
    Touch,
    /// Ships may meet at corners only.
    Corners,
    /// No contact is allowed.
    Apart,
}

impl Spacing {
    /// From the loosest to the strictest.
    pub const ALL: &[Self] = &[Self::Touch, Self::Corners, Self::Apart];

    /// The word used in settings and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Touch => "touch",
            Self::Corners => "corners",
            Self::Apart => "apart",
        }
    }
}

impl FromStr for Spacing {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let named = |spacing: &Self| spacing.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| RulesError::Spacing(text.to_owned()))
    }
}

impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Checked rules, cheap to clone.
///
/// Each ship fits the board by itself. Whether they fit together is for
/// [`count`](crate::count) or a [`Sampler`](crate::Sampler) to find out. With serde, rules are the
/// JSON of a rules file.
///
/// ```
/// use fleetgen_core::{Rules, Spacing};
///
/// let rules = Rules::new("12x8".parse()?, "Tug:2,4,3".parse()?, Spacing::Apart)?;
/// assert_eq!(rules.fleet().labels(), ["Tug", "Battleship", "Cruiser"]);
/// assert_eq!(Rules::preset("russian").unwrap().ships().len(), 10);
/// # Ok::<(), fleetgen_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    size: Size,
    fleet: Arc<Fleet>,
    spacing: Spacing,
}

impl Rules {
    /// The names that [`Rules::preset`] knows.
    pub const PRESETS: &[&str] = &["classic", "russian", "german"];

    /// Checks that each ship fits the board.
    pub fn new(size: Size, fleet: Fleet, spacing: Spacing) -> Result<Self, RulesError> {
        let room = size.width().max(size.height());
        match fleet.ships().iter().find(|ship| ship.length > room) {
            Some(ship) => Err(RulesError::ShipTooLong { length: ship.length, size }),
            None => Ok(Self { size, fleet: Arc::new(fleet), spacing }),
        }
    }

    /// 10x10 with five named ships that may touch.
    pub fn classic() -> Self {
        Self::preset("classic").expect("classic is a preset")
    }

    /// The rules of one of [`Rules::PRESETS`], in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let (fleet, spacing) = match name.trim().to_ascii_lowercase().as_str() {
            "classic" => ("5,4,3,Submarine:3,2", Spacing::Touch),
            "russian" => ("4,3,3,2,2,2,1,1,1,1", Spacing::Apart),
            "german" => ("5,4,4,3,3,3,2,2,2,2", Spacing::Apart),
            _ => return None,
        };
        Self::new(Size::new(10, 10).ok()?, fleet.parse().ok()?, spacing).ok()
    }

    /// The rules of every preset.
    pub fn presets() -> impl Iterator<Item = Self> {
        Self::PRESETS.iter().filter_map(|name| Self::preset(name))
    }

    /// The name of the preset that equals these rules, if one does.
    pub fn preset_name(&self) -> Option<&'static str> {
        Self::PRESETS.iter().copied().find(|name| Self::preset(name).as_ref() == Some(self))
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The fleet.
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// The ships, in fleet order.
    pub fn ships(&self) -> &[Ship] {
        self.fleet.ships()
    }

    /// How close two ships may lie.
    pub fn spacing(&self) -> Spacing {
        self.spacing
    }

    /// The cells that a ship denies to the others under these rules.
    #[inline]
    pub(crate) fn zone(&self, placement: Placement, length: usize) -> Patch {
        Patch::zone(self.size, placement, length, self.spacing)
    }

    /// The cells that the fleet needs and the cells that the board has, if the fleet needs more.
    ///
    /// Ships that lie apart each own a margin below and to the right, on a board one cell larger.
    pub(crate) fn overcrowding(&self) -> Option<(usize, usize)> {
        let margin = usize::from(self.spacing == Spacing::Apart);
        let needed = self.ships().iter().map(|ship| (ship.length + margin) * (1 + margin)).sum();
        let room = (self.size.width() + margin) * (self.size.height() + margin);
        (needed > room).then_some((needed, room))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.preset_name() {
            Some(name) => f.write_str(name),
            None => write!(f, "{}, fleet {}, {}", self.size, self.fleet, self.spacing),
        }
    }
}
