//! The flags that choose rules.

use std::path::Path;

use fleetgen_core::{Fleet, Rules, RulesError, Size, Spacing};

use crate::rules_file::parse_parts;
use crate::{Error, SettingsError, read_text};

/// The parts of the rules that have been chosen. The others come from a file of boards that states
/// its own, or else from `classic`.
///
/// ```
/// use fleetgen_dataset::RulesChoice;
///
/// // --rules russian --size 12
/// let rules = RulesChoice::parse(Some("12"), None, None)?.over_named("russian")?.rules()?;
/// assert_eq!((rules.size().area(), rules.ships().len()), (144, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesChoice {
    /// The size of the board.
    pub size: Option<Size>,
    /// The fleet.
    pub fleet: Option<Fleet>,
    /// How close two ships may lie.
    pub spacing: Option<Spacing>,
}

impl RulesChoice {
    /// Reads the values of `--size`, `--fleet` and `--spacing`.
    pub fn parse(
        size: Option<&str>,
        fleet: Option<&str>,
        spacing: Option<&str>,
    ) -> Result<Self, RulesError> {
        Ok(Self {
            size: size.map(str::parse).transpose()?,
            fleet: fleet.map(str::parse).transpose()?,
            spacing: spacing.map(str::parse).transpose()?,
        })
    }

    /// Takes the parts not yet chosen from a preset, or else from the rules file at that path.
    pub fn over_named(self, name: &str) -> Result<Self, SettingsError> {
        if let Some(preset) = Rules::preset(name) {
            return Ok(self.or(preset.into()));
        }
        let text = read_text(Path::new(name)).map_err(|error| match error {
            Error::File(fleetgen_archive::Error::Read { cause, .. }) => cause.to_string(),
            other => other.to_string(),
        });
        self.over_json(&text.map_err(|cause| SettingsError::NoRules(name.into(), cause))?, name)
    }

    /// Takes the parts not yet chosen from the text of a rules file. `origin` names it in errors.
    pub fn over_json(self, text: &str, origin: &str) -> Result<Self, SettingsError> {
        let wrong = |cause: String| SettingsError::RulesFile { origin: origin.into(), cause };
        let parts = parse_parts(text).map_err(|cause| wrong(cause.to_string()))?;
        // Where the flags have a part in the fault, `rules` reports it without blaming the file.
        if self.size.is_none() && self.fleet.is_none() {
            parts.rules().map_err(|cause| wrong(cause.to_string()))?;
        }
        Ok(self.or(parts).or(Rules::classic().into()))
    }

    fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            fleet: self.fleet.or(other.fleet),
            spacing: self.spacing.or(other.spacing),
        }
    }

    /// The rules chosen, with `classic` for whatever is not.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.over(&Rules::classic())
    }

    /// The rules chosen, with `default` for whatever is not.
    pub(crate) fn over(&self, default: &Rules) -> Result<Rules, RulesError> {
        let fleet = self.fleet.as_ref().unwrap_or(default.fleet()).clone();
        let spacing = self.spacing.unwrap_or(default.spacing());
        Rules::new(self.size.unwrap_or(default.size()), fleet, spacing)
    }

    /// Whether the flags name a fleet, so that none is to be guessed.
    pub(crate) fn names_fleet(&self) -> bool {
        self.fleet.is_some()
    }
}

impl From<Rules> for RulesChoice {
    fn from(rules: Rules) -> Self {
        let (size, spacing) = (Some(rules.size()), Some(rules.spacing()));
        Self { size, fleet: Some(rules.fleet().clone()), spacing }
    }
}
