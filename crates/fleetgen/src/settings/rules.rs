//! The settings that choose rules.

use std::path::{Path, PathBuf};

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Rules, RulesFile};
use fleetgen_dataset::{Error as DatasetError, RulesChoice};

use super::{Settings, read_text};
use crate::error::{Error, SettingsError};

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

impl Settings {
    /// The rules, with `classic` for whatever has not been chosen.
    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(self.rules_choice()?.over(&Rules::classic())?)
    }

    /// The parts of the rules that have been chosen. This reads any rules file.
    pub(crate) fn rules_choice(&self) -> Result<RulesChoice, SettingsError> {
        let base = match &self.rules {
            None => RulesChoice::default(),
            Some(RulesSource::Given(rules)) => rules.clone().into(),
            Some(RulesSource::Json(text)) => self.rules_in_json(text, "rules")?,
            Some(RulesSource::Named(name)) => self.rules_named(name)?,
        };
        Ok(RulesChoice {
            size: self.size.or(base.size),
            fleet: self.fleet.clone().or(base.fleet),
            spacing: self.spacing.or(base.spacing),
        })
    }

    fn rules_named(&self, path: &Path) -> Result<RulesChoice, SettingsError> {
        let name = path.to_string_lossy();
        if let Some(preset) = Rules::preset(&name) {
            return Ok(preset.into());
        }
        let cause = match read_text(path) {
            Ok(text) => return self.rules_in_json(&text, &name),
            Err(Error::Dataset(DatasetError::File(FileError::Read { cause, .. }))) => {
                cause.to_string()
            }
            Err(other) => other.to_string(),
        };
        Err(SettingsError::NoRules(name.into(), cause))
    }

    /// The rules in the text of a rules file. `origin` names the text in errors.
    fn rules_in_json(&self, text: &str, origin: &str) -> Result<RulesChoice, SettingsError> {
        let invalid = |cause: String| SettingsError::RulesFile { origin: origin.into(), cause };
        if !text.trim_start().starts_with(['{', '[']) {
            let example = r#"a rules file is JSON, such as {"size": 10, "fleet": [5, 4, 3]}"#;
            return Err(invalid(example.into()));
        }
        let file: RulesFile = serde_json::from_str(text).map_err(|it| invalid(it.to_string()))?;
        // The file is checked by itself only if neither its size nor its fleet is overridden.
        if self.size.is_none() && self.fleet.is_none() {
            file.clone().rules().map_err(|cause| invalid(cause.to_string()))?;
        }
        let classic = Rules::classic();
        Ok(RulesChoice {
            size: file.size.or(Some(classic.size())),
            fleet: Some(file.fleet),
            spacing: file.spacing.or(Some(classic.spacing())),
        })
    }
}
