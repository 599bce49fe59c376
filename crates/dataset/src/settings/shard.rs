//! One of the parts of a dataset.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::{Container, SettingsError};

/// One of the nearly equal parts of a dataset.
///
/// ```
/// let shard: fleetgen_dataset::Shard = "2/10".parse()?;
/// assert_eq!(shard.path("boards.tar.gz".as_ref()), *"boards-00002-of-00010.tar.gz");
/// # Ok::<(), fleetgen_dataset::SettingsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Shard {
    /// The most shards.
    pub const MAX: u32 = 1_000_000;

    /// Shard `number` of `of`, counting from 1.
    pub fn new(number: u32, of: u32) -> Result<Self, SettingsError> {
        if !(1..=of).contains(&number) || of > Self::MAX {
            return Err(SettingsError::Shard(format!("{number}/{of}")));
        }
        Ok(Self { number, of })
    }

    /// Its boards, among those of the whole dataset.
    pub(crate) fn of_range(self, whole: &Range<u64>) -> Range<u64> {
        let boards = u128::from(whole.end - whole.start);
        let end =
            |number: u32| whole.start + (boards * u128::from(number) / u128::from(self.of)) as u64;
        end(self.number - 1)..end(self.number)
    }

    /// Its name, such as `boards-00002-of-00010.tar.gz` for `boards.tar.gz`.
    pub fn path(self, whole: &Path) -> PathBuf {
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let stem = Container::split_name(&name).map_or(&*name, |(stem, _)| stem);
        let extension = &name[stem.len()..];
        let Self { number, of } = self;
        let width = of.to_string().len().max(5);
        whole.with_file_name(format!("{stem}-{number:0width$}-of-{of:0width$}{extension}"))
    }

    /// The name of the whole and the shard, if a path is one that [`Shard::path`] gives.
    pub(crate) fn from_path(path: &Path) -> Option<(String, Self)> {
        let (before, after) = path.file_name()?.to_str()?.rsplit_once("-of-")?;
        let (stem, number) = before.rsplit_once('-')?;
        let (of, extension) = after.split_at(after.find('.').unwrap_or(after.len()));
        let shard = Self { number: number.parse().ok()?, of: of.parse().ok()? };
        Some((format!("{stem}{extension}"), shard))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let numbers = text
            .split_once('/')
            .and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let (number, of) = numbers.ok_or_else(|| SettingsError::Shard(text.into()))?;
        Self::new(number, of)
    }
}
