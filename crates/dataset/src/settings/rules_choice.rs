//! The settings that choose rules.

use std::path::{Path, PathBuf};

use super::read_text;
use fleetgen_archive::Error as FileError;
use fleetgen_core::{Fleet, Rules, RulesError, RulesFile, Size, Spacing};

use crate::SettingsError;

/// Rules that have not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesSource {
    /// The name of a preset, or else the path of a rules file.
    Named(PathBuf),
    /// The text of a rules file.
    Json(String),
    /// The rules themselves.
    Given(Rules),
}

/// The rules of a JSON text. `origin` names the text in errors.
pub fn parse_rules(text: &str, origin: &str) -> Result<Rules, SettingsError> {
    parse_file(text, origin)?.rules().map_err(|cause| invalid(origin, cause))
}

/// Rules as JSON that [`parse_rules`] reads.
pub fn rules_json(rules: &Rules) -> serde_json::Value {
    serde_json::to_value(rules).expect("rules are plain data")
}

fn parse_file(text: &str, origin: &str) -> Result<RulesFile, SettingsError> {
    if !text.trim_start().starts_with(['{', '[']) {
        let example = r#"a rules file is JSON, such as {"size": 10, "fleet": [5, 4, 3]}"#;
        return Err(invalid(origin, example));
    }
    serde_json::from_str(text).map_err(|cause| invalid(origin, cause))
}

fn invalid(origin: &str, cause: impl ToString) -> SettingsError {
    SettingsError::RulesFile { origin: origin.into(), cause: cause.to_string() }
}

/// The parts of the rules that have been chosen. The others come from a file of boards that states
/// its own, or else from `classic`.
///
/// ```
/// use fleetgen_dataset::RulesChoice;
///
/// // The russian rules, on a larger board.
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
    /// Reads a size, a fleet and a spacing from text.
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
        self.over_path(Path::new(name))
    }

    pub(super) fn over_source(self, source: &RulesSource) -> Result<Self, SettingsError> {
        match source {
            RulesSource::Named(name) => self.over_path(name),
            RulesSource::Json(text) => self.over_json(text, "rules"),
            RulesSource::Given(rules) => Ok(self.or(rules.clone().into())),
        }
    }

    fn over_path(self, path: &Path) -> Result<Self, SettingsError> {
        let name = path.to_string_lossy();
        if let Some(preset) = Rules::preset(&name) {
            return Ok(self.or(preset.into()));
        }
        let cause = match read_text(path) {
            Ok(text) => return self.over_json(&text, &name),
            Err(crate::Error::File(FileError::Read { cause, .. })) => cause.to_string(),
            Err(other) => other.to_string(),
        };
        Err(SettingsError::NoRules(name.into(), cause))
    }

    /// Takes the parts not yet chosen from the text of a rules file. `origin` names it in errors.
    pub fn over_json(self, text: &str, origin: &str) -> Result<Self, SettingsError> {
        let file = parse_file(text, origin)?;
        // Where other settings have a part in the fault, `rules` reports it without blaming the file.
        if self.size.is_none() && self.fleet.is_none() {
            file.clone().rules().map_err(|cause| invalid(origin, cause))?;
        }
        let parts = Self { size: file.size, fleet: Some(file.fleet), spacing: file.spacing };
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

    /// Whether a fleet has been chosen, so that none is to be guessed.
    pub(crate) fn names_fleet(&self) -> bool {
        self.fleet.is_some()
    }
}

impl From<Rules> for RulesChoice {
    fn from(rules: Rules) -> Self {
        let fleet = Some(rules.fleet().clone());
        Self { size: Some(rules.size()), fleet, spacing: Some(rules.spacing()) }
    }
}
