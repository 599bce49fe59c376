//! How ships are placed.

use std::str::FromStr;

use fleetgen_core::Draw;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::error::{Error, SpecError};

/// How ships are placed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PlacementMethod {
    /// Every legal board is exactly equally likely.
    #[default]
    Uniform,
    /// Ship by ship, which is biased.
    Sequential,
}

impl PlacementMethod {
    /// Every choice.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The draw that this placement makes with the settings `unique` and `ordered`.
    pub fn draw(self, unique: bool, ordered: bool) -> Result<Draw, Error> {
        let needs_uniform = |what| Err(fleetgen_core::Error::NeedsUniform(what).into());
        match self {
            _ if unique && ordered => Err(SpecError::UniqueAndOrdered.into()),
            Self::Sequential if unique => needs_uniform("unique boards"),
            Self::Sequential if ordered => needs_uniform("ordered boards"),
            Self::Sequential => Ok(Draw::Sequential),
            Self::Uniform if unique => Ok(Draw::Unique),
            Self::Uniform if ordered => Ok(Draw::Ordered),
            Self::Uniform => Ok(Draw::Uniform),
        }
    }
}

impl FromStr for PlacementMethod {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        crate::word::choose("placement", text)
    }
}
