//! A dataset card for the files of a folder, as the Hugging Face Hub takes it.

mod header;
mod series;
mod text;

use fleetgen_core::Progress;
use fleetgen_dataset::FleetGuess;
use series::Folder;

use crate::error::{Error, SettingsError};
use crate::settings::Settings;

impl Settings {
    /// The `README.md` for the one folder that is the input: Markdown, under a header of YAML that
    /// lists the splits. A file without a manifest of ours is read through.
    ///
    /// It fails if two files hold the same boards, or if `datasets` would not load a file.
    pub fn card(&self, progress: &Progress) -> Result<String, Error> {
        let path = match &self.files[..] {
            [path] if path.is_dir() => path,
            paths => {
                let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                return Err(SettingsError::NotFolder(names.join(" + ")).into());
            }
        };
        let folder =
            Folder::new(path, self.catalog_to_check(FleetGuess::Any, progress)?, progress)?;
        let configs = header::configs(&folder);
        if configs.len() > 1 {
            let names: Vec<&str> = configs.iter().map(|config| config.name).collect();
            progress.note(format!(
                "the files differ in their columns, so they load as separate configs: {}",
                names.join(", ")
            ));
        }
        Ok(header::header(&folder, &configs) + &text::body(&folder, &configs))
    }
}
