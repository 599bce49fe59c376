//! A dataset card for the files of a folder, as the Hugging Face Hub takes it.

mod header;
mod series;
mod text;

use std::path::Path;

use fleetgen_core::Progress;
use series::Contents;

use super::Inputs;
use crate::{Error, SettingsError};

/// The `README.md` of a dataset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// Markdown, under a header of YAML that lists the splits.
    pub text: String,
    /// Things worth knowing about the files.
    pub notes: Vec<String>,
}

impl Inputs {
    /// The card for the one folder that these inputs name. A file that does not state its number
    /// of boards is read through.
    pub fn card(&self, progress: &Progress) -> Result<Card, Error> {
        let folder: &Path = match &self.paths[..] {
            [folder] if folder.is_dir() => folder,
            _ => return Err(SettingsError::NotFolder(self.names().into()).into()),
        };
        let mut notes = Vec::new();
        let inputs = self.expanded(&mut notes, progress)?.in_any_layout();
        let contents = Contents::of(folder, &inputs, &mut notes, progress)?;
        let configs = header::configs(&contents);
        if configs.is_empty() {
            let note =
                "Hugging Face datasets loads none of these files; convert them to Parquet for it";
            notes.push(note.into());
        }
        if configs.len() > 1 {
            let names: Vec<&str> = configs.iter().map(|config| config.name).collect();
            notes.push(format!(
                "the files differ in their columns, so they load as separate configs: {}",
                names.join(", ")
            ));
        }
        let text = header::header(&contents, &configs) + &text::body(&contents, &configs);
        Ok(Card { text, notes })
    }
}
