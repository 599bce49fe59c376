//! The kinds of file, what each can hold, and the names that ask for each.

use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::Records;
use crate::error::SpecError;
use crate::form::Form;
use crate::format::Format;

/// What the records are stored in.
///
/// ```
/// use fleetgen_dataset::Container;
///
/// assert_eq!(Container::for_path("boards.tgz".as_ref())?, Container::TarGz);
/// assert_eq!("zstd".parse::<Container>()?.name(), "jsonl.zst");
/// # Ok::<(), fleetgen_dataset::SpecError>(())
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(into = "&str", try_from = "String")]
pub enum Container {
    /// An indexed tar.gz of one file of lines.
    #[strum(to_string = "tar.gz", serialize = "tgz")]
    TarGz,
    /// Indexed gzip.
    #[strum(to_string = "jsonl.gz", serialize = "json.gz", serialize = "gz", serialize = "gzip")]
    Gzip,
    /// Indexed zstd.
    #[strum(to_string = "jsonl.zst", serialize = "json.zst", serialize = "zst", serialize = "zstd")]
    Zstd,
    /// Plain text, in any format.
    #[strum(to_string = "jsonl", serialize = "json", serialize = "ndjson")]
    #[strum(serialize = "txt", serialize = "plain")]
    Plain,
    /// Apache Parquet.
    #[strum(to_string = "parquet")]
    Parquet,
    /// A NumPy array.
    #[strum(to_string = "npy")]
    Npy,
}

impl Container {
    /// Every choice.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The form in which it takes its records.
    pub(crate) fn form(self) -> Form {
        match self {
            Self::TarGz | Self::Gzip | Self::Zstd => Form::Lines,
            Self::Plain => Form::Text,
            Self::Npy => Form::Array,
            Self::Parquet => Form::Table,
        }
    }

    /// Whether a file states its own settings, the seed among them.
    pub fn has_manifest(self) -> bool {
        matches!(self.form(), Form::Lines | Form::Table)
    }

    /// Whether its bytes are text that a terminal can show.
    pub fn is_text(self) -> bool {
        self.form() == Form::Text
    }

    /// The container that the extension of a path asks for. Pipes and devices take plain text.
    pub fn for_path(path: &Path) -> Result<Self, SpecError> {
        Self::for_records_at(Records::Boards, path)
    }

    /// The same, with an error that offers only the extensions which suit some records.
    pub fn for_records_at(records: Records, path: &Path) -> Result<Self, SpecError> {
        let is_stream = fleetgen_archive::is_stream(path);
        let container = Self::named_by(path).or(is_stream.then_some(Self::Plain));
        container.ok_or(SpecError::Extension { path: path.into(), extensions: extensions(records) })
    }

    /// The container that a path names. A name such as `boards.npy.gz` names none, since it
    /// promises something that we do not write.
    pub fn named_by(path: &Path) -> Option<Self> {
        /// The extensions of files that are not lines of JSON.
        const NOT_LINES: [&str; 8] = ["tar", "npz", "csv", "tsv", "zip", "pkl", "npy", "parquet"];
        let name = path.file_name()?.to_string_lossy();
        let (stem, container) = Self::split_name(&name)?;
        let inner = stem.rsplit_once('.').map_or("", |(_, inner)| inner).to_ascii_lowercase();
        let is_compressed = matches!(container, Self::Gzip | Self::Zstd);
        (!is_compressed || !NOT_LINES.contains(&&*inner)).then_some(container)
    }

    /// Finds the longest extension of a file's name that names a container. It returns the part of
    /// the name before that extension, and the container.
    pub(crate) fn split_name(name: &str) -> Option<(&str, Self)> {
        let mut splits = name.match_indices('.').map(|(dot, _)| name.split_at(dot));
        splits.find_map(|(stem, extension)| Some((stem, extension.parse().ok()?)))
    }

    /// Whether it can hold boards in a format.
    pub(crate) fn holds(self, format: Format) -> bool {
        format.has(self.form())
    }

    /// Fails unless it can hold a kind of record.
    pub(crate) fn check_holds(self, records: Records) -> Result<(), SpecError> {
        match (records, self) {
            (Records::Positions(_), Self::Npy) | (Records::Puzzles(_), Self::Npy | Self::TarGz) => {
                Err(SpecError::UnfitRecords {
                    container: self.name(),
                    records: records.name(),
                    extensions: extensions(records),
                })
            }
            _ => Ok(()),
        }
    }

    /// Whether a level of compression applies to a format in it.
    pub(crate) fn takes_level(self, format: Format) -> bool {
        self.form() == Form::Lines || (self == Self::Parquet && format == Format::Cells)
    }
}

/// The extensions of the containers that can hold a kind of record.
fn extensions(records: Records) -> &'static str {
    match records {
        Records::Boards => ".tar.gz, .jsonl.gz, .jsonl.zst, .jsonl, .txt, .parquet or .npy",
        Records::Positions(_) | Records::Puzzles(_) => ".jsonl, .jsonl.gz, .jsonl.zst or .parquet",
    }
}

/// How records are stored: a container, a format that it holds, and any level of compression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    container: Container,
    format: Format,
    level: Option<u32>,
}

impl Encoding {
    /// Fails unless the container holds the format, and the level applies to both.
    pub fn new(
        container: Container,
        format: Format,
        level: Option<u32>,
    ) -> Result<Self, SpecError> {
        if !container.holds(format) {
            let held = Format::ALL.iter().filter(|&&format| container.holds(format));
            let names: Vec<&str> = held.map(|format| format.name()).collect();
            let holds = format!("the {} format", names.join(" or the "));
            let container = container.name();
            return Err(SpecError::Unfit { container, holds, format: format.name() });
        }
        if level.is_some_and(|level| !container.takes_level(format) || !(1..=9).contains(&level)) {
            return Err(SpecError::Level);
        }
        Ok(Self { container, format, level })
    }

    /// The container.
    pub fn container(self) -> Container {
        self.container
    }

    /// The format of a board.
    pub fn format(self) -> Format {
        self.format
    }

    /// The level for the container's library. Without one, gzip uses the direct encoder.
    pub fn level(self) -> Option<u32> {
        self.level
    }
}

impl FromStr for Container {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        crate::word::choose("container", text)
    }
}

impl TryFrom<String> for Container {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}
