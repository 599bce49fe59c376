//! Where a dataset or a sample is written.

use std::io::Write;
use std::path::{Path, PathBuf};

use fleetgen_archive::{Existing, Target, is_stream};

use crate::Error;

/// Where a dataset or a sample is written.
#[non_exhaustive]
pub enum Destination {
    /// Any writer, with a name for messages.
    Stream(Box<dyn Write + Send>, PathBuf),
    /// A file, which bears its name only when complete. A pipe or a device is written in place.
    File(PathBuf, Existing),
}

impl Destination {
    /// Fails if a finished file is in the way, for callers that have long work to do first.
    pub fn check(&self) -> Result<(), Error> {
        match self.regular_file() {
            Some((path, existing)) if !existing.resume => Ok(existing.check(path)?),
            _ => Ok(()),
        }
    }

    /// A stream that drops its bytes.
    pub(super) fn nowhere() -> Self {
        Self::Stream(Box::new(std::io::sink()), "nowhere".into())
    }

    /// The file, unless this is a stream, a pipe or a device.
    pub(crate) fn regular_file(&self) -> Option<(&Path, Existing)> {
        match self {
            Self::File(path, existing) if !is_stream(path) => Some((path, *existing)),
            _ => None,
        }
    }

    pub(crate) fn open(self) -> Result<Target, Error> {
        match self {
            Self::Stream(out, name) => Ok(Target::Stream(out, name)),
            Self::File(path, existing) => Ok(Target::at(&path, existing)?),
        }
    }
}
