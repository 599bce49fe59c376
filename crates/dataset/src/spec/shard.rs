//! One of the parts of a dataset.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Container;
use crate::error::{MOST_SHARDS, SpecError};

/// One of the nearly equal parts of a dataset.
///
/// ```
/// let shard: fleetgen_dataset::Shard = "2/10".parse()?;
/// assert_eq!(shard.path("boards.tar.gz".as_ref()), *"boards-00002-of-00010.tar.gz");
/// # Ok::<(), fleetgen_dataset::SpecError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The most shards.
    pub const MAX: u32 = MOST_SHARDS;

    /// Shard `number` of `of`, counting from 1.
    pub fn new(number: u32, of: u32) -> Result<Self, SpecError> {
        if !(1..=of).contains(&number) || of > Self::MAX {
            return Err(SpecError::Shard(format!("{number}/{of}")));
        }
        Ok(Self { number, of })
    }

    /// Every shard of a dataset with this many.
    pub fn all(of: u32) -> Result<impl Iterator<Item = Self>, SpecError> {
        Self::new(1, of)?;
        Ok((1..=of).map(move |number| Self { number, of }))
    }

    /// Its number, counting from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of shards in its dataset.
    pub fn of(self) -> u32 {
        self.of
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

    /// The path of the whole and the shard, if a path is numbered as [`Shard::path`] numbers it.
    pub fn from_path(path: &Path) -> Option<(PathBuf, Self)> {
        let (before, after) = path.file_name()?.to_str()?.rsplit_once("-of-")?;
        let (stem, number) = before.rsplit_once('-')?;
        let (of, extension) = after.split_at(after.find('.').unwrap_or(after.len()));
        let shard = Self { number: number.parse().ok()?, of: of.parse().ok()? };
        Some((path.with_file_name(format!("{stem}{extension}")), shard))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let numbers = text
            .split_once('/')
            .and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let (number, of) = numbers.ok_or_else(|| SpecError::Shard(text.into()))?;
        Self::new(number, of)
    }
}
