//! The containers: a module for each way of storing, and the table of what each can do.

mod interface;
mod lines;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(not(feature = "parquet"))]
#[path = "no_parquet.rs"]
mod parquet;
mod plain;

use std::path::Path;
use std::str::FromStr;

use fleetgen_archive::{Container as Framing, SharedFile};
use fleetgen_import::Clues;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

pub(crate) use self::parquet::each_object;
pub(crate) use interface::{
    Encoder, FileSpec, IndexFlaw, Opened, Piece, Plan, Rows, Seekable, Sink, Sizes, Stored,
    StoredPosition, Visit,
};
pub(crate) use plain::PlainLines;

use crate::form::{Form, Forms};
use crate::{Error, Format, SettingsError};

/// The level of compression where none is chosen and no direct encoder applies.
pub(crate) const DEFAULT_LEVEL: u32 = 3;

/// What the records are stored in.
///
/// ```
/// use fleetgen_dataset::Container;
///
/// assert_eq!(Container::for_path("boards.tgz".as_ref())?, Container::TarGz);
/// assert_eq!("zstd".parse::<Container>()?.name(), "jsonl.zst");
/// # Ok::<(), fleetgen_dataset::SettingsError>(())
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
#[non_exhaustive]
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

/// The module that writes and reads a container.
#[derive(Clone, Copy, PartialEq)]
enum Module {
    Lines(Framing),
    Npy,
    Parquet,
}

/// What a container can do.
pub(crate) struct Abilities {
    module: Module,
    /// The form that it needs of its records.
    pub form: Form,
    /// Whether a finished file has room for a manifest.
    pub has_manifest: bool,
    /// Whether a level of compression applies to a format in it.
    pub takes_level: fn(Format) -> bool,
    /// The bytes of index for each block, with its share of the framing.
    pub index_bytes: f64,
}

impl Container {
    /// The one table of containers.
    pub(crate) fn abilities(self) -> Abilities {
        let indexed = |framing, index_bytes| Abilities {
            module: Module::Lines(framing),
            form: Form::Lines,
            has_manifest: true,
            takes_level: |_| true,
            index_bytes,
        };
        let bare = |module, form| Abilities {
            module,
            form,
            has_manifest: false,
            takes_level: |_| false,
            index_bytes: 0.0,
        };
        match self {
            Self::TarGz => indexed(Framing::TarGz, 12.08),
            Self::Gzip => indexed(Framing::Gzip, 12.08),
            Self::Zstd => indexed(Framing::Zstd, 20.0),
            Self::Plain => bare(Module::Lines(Framing::Plain), Form::Text),
            Self::Npy => bare(Module::Npy, Form::Array),
            Self::Parquet => Abilities {
                module: Module::Parquet,
                form: Form::Table,
                has_manifest: true,
                takes_level: |format| format == Format::Cells,
                index_bytes: 0.0,
            },
        }
    }

    /// The plan of one file. `sample` gives up to some number of the file's first records.
    ///
    /// # Panics
    /// If the records lack the form that the container needs, which callers check beforehand.
    pub(crate) fn plan<'a, B: 'a>(
        self,
        forms: Forms<B>,
        file: FileSpec,
        sample: &dyn Fn(u64) -> Result<B, Error>,
    ) -> Result<Box<dyn Plan<B> + 'a>, Error> {
        const CHECKED: &str = "the records have the form that the container needs";
        match self.abilities().module {
            Module::Lines(framing) => {
                lines::plan(framing, forms.text.expect(CHECKED), file, sample)
            }
            Module::Npy => npy::plan(forms.array.expect(CHECKED), file),
            Module::Parquet => parquet::plan(forms.table.expect(CHECKED), file),
        }
    }

    /// Every choice.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a file states its own settings, the seed among them.
    pub fn has_manifest(self) -> bool {
        self.abilities().has_manifest
    }

    /// Whether its bytes are text that a terminal can show.
    pub fn is_text(self) -> bool {
        self.abilities().form == Form::Text
    }

    /// The container that the extension of a path asks for. Pipes and devices take plain text.
    pub fn for_path(path: &Path) -> Result<Self, SettingsError> {
        match Self::named_by(path)? {
            Some(container) => Ok(container),
            None if fleetgen_archive::is_stream(path) => Ok(Self::Plain),
            None => Err(SettingsError::Extension(path.into())),
        }
    }

    /// The container that a path names, if any. It fails for a name such as `boards.npy.gz`, which
    /// promises something that we do not write.
    pub(crate) fn named_by(path: &Path) -> Result<Option<Self>, SettingsError> {
        /// Files of other tools that are not lines of JSON.
        const FOREIGN: [&str; 6] = ["tar", "npz", "csv", "tsv", "zip", "pkl"];
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some((stem, container)) = Self::split_name(&name) else { return Ok(None) };
        let inner = stem.rsplit_once('.').map_or("", |(_, inner)| inner).to_ascii_lowercase();
        let holds_numbers =
            |inner: Self| matches!(inner.abilities().form, Form::Array | Form::Table);
        let promises_other = FOREIGN.contains(&&*inner) || inner.parse().is_ok_and(holds_numbers);
        if matches!(container, Self::Gzip | Self::Zstd) && promises_other {
            return Err(SettingsError::Extension(path.into()));
        }
        Ok(Some(container))
    }

    /// The part of a file's name before the longest extension that names a container, and that
    /// container.
    pub(crate) fn split_name(name: &str) -> Option<(&str, Self)> {
        let mut splits = name.match_indices('.').map(|(dot, _)| name.split_at(dot));
        splits.find_map(|(stem, extension)| Some((stem, extension.parse().ok()?)))
    }

    /// Fails unless the container can hold a format.
    pub(crate) fn check(self, format: Format) -> Result<(), SettingsError> {
        if format.has(self.abilities().form) {
            return Ok(());
        }
        Err(SettingsError::Unfit { format, container: self })
    }

    /// Fails unless a level, if there is one, applies to a format in the container.
    pub(crate) fn check_level(
        self,
        format: Format,
        level: Option<u32>,
    ) -> Result<(), SettingsError> {
        let takes_level = (self.abilities().takes_level)(format);
        if level.is_some_and(|level| !takes_level || !(1..=9).contains(&level)) {
            return Err(SettingsError::Level);
        }
        Ok(())
    }

    /// The formats that it holds, in words.
    pub(crate) fn formats(self) -> String {
        let held = Format::ALL.iter().filter(|&&format| self.check(format).is_ok());
        let names: Vec<&str> = held.map(|format| format.name()).collect();
        format!("the {} format", names.join(" or the "))
    }

    fn of_framing(framing: Framing) -> Self {
        let is_framed_so =
            |container: &&Self| container.abilities().module == Module::Lines(framing);
        *Self::ALL.iter().find(is_framed_so).expect("each framing is a container")
    }
}

/// Opens a regular file in whatever container its content shows.
pub(crate) fn open(file: SharedFile, clues: &Clues) -> Result<Opened, Error> {
    let mut head = vec![0; file.bytes().min(8) as usize];
    file.read(0, &mut head)?;
    if head.starts_with(npy::MAGIC) {
        npy::open(file, clues)
    } else if head.starts_with(b"PAR1") {
        parquet::open(file, clues)
    } else {
        lines::open(file.path())
    }
}

impl FromStr for Container {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        crate::settings::choose("container", text)
    }
}

impl TryFrom<String> for Container {
    type Error = SettingsError;

    fn try_from(text: String) -> Result<Self, SettingsError> {
        text.parse()
    }
}
