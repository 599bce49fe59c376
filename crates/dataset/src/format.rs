//! The named choices of a dataset: record format, container and placement.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use fleetgen_core::Draw;

use crate::{Error, SettingsError};

/// Declares an enum with the one word for each variant that flags, manifests and Python share.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for the choice.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl FromStr for $name {
            type Err = SettingsError;

            fn from_str(text: &str) -> Result<Self, SettingsError> {
                let word = text.trim().trim_start_matches('.').to_ascii_lowercase();
                let found = Self::ALL.iter().find(|choice| choice.name() == usual_word(&word));
                let choices = || [$($word),+].join(", ");
                found.copied().ok_or_else(|| SettingsError::Choice { what: $what, given: text.into(), choices: choices() })
            }
        }
    };
}

fn usual_word(word: &str) -> &str {
    match word {
        "tgz" => "tar.gz",
        "gz" | "gzip" | "json.gz" => "jsonl.gz",
        "zst" | "zstd" | "json.zst" => "jsonl.zst",
        "json" | "ndjson" | "txt" | "plain" => "jsonl",
        _ => word,
    }
}

named! {
    /// How one board is written.
    Format, "format" {
        /// A JSON array of names in reading order, with `""` for water.
        Cells = "cells",
        /// A JSON object that lists the ships with their positions.
        Ships = "ships",
        /// A line of `x,y` pairs for each ship.
        Coords = "coords",
        /// A picture.
        Grid = "grid",
    }
}

named! {
    /// What the records are stored in.
    Container, "container" {
        /// An indexed tar.gz of one file of lines.
        TarGz = "tar.gz",
        /// Indexed gzip.
        Gzip = "jsonl.gz",
        /// Indexed zstd.
        Zstd = "jsonl.zst",
        /// Plain text, in any format.
        Plain = "jsonl",
        /// Apache Parquet.
        Parquet = "parquet",
        /// A NumPy array.
        Npy = "npy",
    }
}

named! {
    /// How ships are placed.
    Placement, "placement" {
        /// Every legal board is exactly equally likely.
        Uniform = "uniform",
        /// Ship by ship, which is biased.
        Sequential = "sequential",
    }
}

impl Format {
    /// Whether a record is one line of JSON.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Cells | Self::Ships)
    }
}

impl Container {
    /// The container that a file's name asks for, with the length of that extension.
    pub(crate) fn from_name(name: &str) -> Option<(Self, usize)> {
        /// Before `.gz` or `.zst`, these promise something other than lines.
        const OTHER: [&str; 8] = ["tar", "npy", "npz", "parquet", "csv", "tsv", "zip", "pkl"];
        let mut endings = name.match_indices('.').map(|(dot, _)| name.split_at(dot));
        let (stem, container, bytes) =
            endings.find_map(|(stem, ending)| Some((stem, ending.parse().ok()?, ending.len())))?;
        let inner = stem.rsplit_once('.').map_or("", |(_, inner)| inner).to_ascii_lowercase();
        let misleads = matches!(container, Self::Gzip | Self::Zstd) && OTHER.contains(&&*inner);
        (!misleads).then_some((container, bytes))
    }

    /// The container that the extension of a path asks for. Pipes and devices take plain text.
    pub fn for_path(path: &Path) -> Result<Self, SettingsError> {
        match Self::from_name(&path.file_name().unwrap_or_default().to_string_lossy()) {
            Some((container, _)) => Ok(container),
            None if fleetgen_archive::is_stream(path) => Ok(Self::Plain),
            None => Err(SettingsError::Extension(path.into())),
        }
    }

    /// Fails unless the container can hold a format.
    pub(crate) fn check(self, format: Format) -> Result<(), SettingsError> {
        match self {
            Self::Plain => Ok(()),
            Self::Npy if format == Format::Cells => Ok(()),
            _ if self != Self::Npy && format.is_line() => Ok(()),
            _ => Err(SettingsError::Unfit { format, container: self }),
        }
    }

    pub(crate) fn formats(self) -> &'static str {
        if self == Self::Npy { "the cells format" } else { "the cells or the ships format" }
    }

    /// The framing around the bytes of the records.
    pub(crate) fn framing(self) -> fleetgen_archive::Container {
        match self {
            Self::TarGz => fleetgen_archive::Container::TarGz,
            Self::Gzip => fleetgen_archive::Container::Gzip,
            Self::Zstd => fleetgen_archive::Container::Zstd,
            Self::Plain | Self::Parquet | Self::Npy => fleetgen_archive::Container::Plain,
        }
    }
}

impl Placement {
    /// The draw that this placement makes with the flags `--unique` and `--ordered`.
    pub fn draw(self, unique: bool, ordered: bool) -> Result<Draw, Error> {
        let needs_uniform = |flag| Err(fleetgen_core::Error::NeedsUniform(flag).into());
        match (self, unique, ordered) {
            (_, true, true) => Err(SettingsError::UniqueAndOrdered.into()),
            (Self::Sequential, true, _) => needs_uniform("--unique"),
            (Self::Sequential, _, true) => needs_uniform("--ordered"),
            (Self::Sequential, ..) => Ok(Draw::Sequential),
            (_, true, _) => Ok(Draw::Unique),
            (_, _, true) => Ok(Draw::Ordered),
            _ => Ok(Draw::Uniform),
        }
    }
}
