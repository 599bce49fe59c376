//! What can go wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

/// A failure to read or write, with the file that it concerns. Its message includes its cause.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    #[error("{} is truncated or corrupt: {fault}; copy or generate it again", path.display())]
    Damaged { path: PathBuf, fault: String },
    #[error(
        "{place} is {kind}, which fleetgen does not read; unpack it, or repack it as plain tar, zip, gzip or zstd"
    )]
    Unsupported { place: String, kind: String },
    #[error(
        "{place} is a link to {target:?}, which {problem}; unpack the archive, or pack it with the files in place of the links"
    )]
    Link { place: String, target: String, problem: &'static str },
    #[error("{} has format version {version}; a newer fleetgen is needed to use it", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("{} already exists", path.display())]
    Exists { path: PathBuf },
    #[error("{} is an unfinished run", path.display())]
    Unfinished { path: PathBuf },
    #[error("another run is writing {}; wait for it, or choose another name", path.display())]
    Locked { path: PathBuf },
    #[error("{} is an unfinished run with other settings", path.display())]
    OtherRun { path: PathBuf },
    #[error("one file cannot hold so much: {0}")]
    TooLarge(&'static str),
}

impl Error {
    /// A converter for failed reads of a file. Errors that decoders raise become [`Error::Damaged`].
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::damaged(path, "it ends too soon"),
            _ if cause.raw_os_error().is_none() => Self::damaged(path, cause),
            _ => Self::Read { path: path.into(), cause },
        }
    }

    /// A converter for failed writes of a file.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Write { path: path.into(), cause }
    }

    /// A file whose contents are wrong.
    pub fn damaged(path: &Path, fault: impl ToString) -> Self {
        // Decoders quote bytes of the file, which must not reach a terminal as controls.
        let fault = fault.to_string().chars().filter(|c| !c.is_control()).take(300).collect();
        Self::Damaged { path: path.into(), fault }
    }

    /// Whether the reader of a pipe went away.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}
