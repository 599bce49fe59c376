//! What the defender says about a shot that strikes a ship.

/// How much the defender tells. Of these, only [`Announce::Hits`] changes what a shot means: a hit
/// then says that a ship is there, sunk or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Announce {
    /// `hit`, always.
    Hits,
    /// `hit`, or `sunk`.
    Sinkings,
    /// `hit`, or `sunk 3`.
    Lengths,
    /// `hit`, or `sunk Cruiser`.
    #[default]
    Names,
    /// `hit Cruiser`, or `sunk Cruiser`.
    All,
}

impl Announce {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Hits, Self::Sinkings, Self::Lengths, Self::Names, Self::All];

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hits => "hits",
            Self::Sinkings => "sinkings",
            Self::Lengths => "lengths",
            Self::Names => "names",
            Self::All => "all",
        }
    }

    /// The choice that a word names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(word.trim()))
    }
}
