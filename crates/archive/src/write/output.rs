//! Bytes with no framing and no journal, to a stream or to a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::staged::{Existing, Staged};
use crate::{Error, is_stream};

/// Where the bytes of a file go.
pub enum Destination {
    /// Any writer, with a name for messages.
    Stream(Box<dyn Write + Send>, PathBuf),
    /// A file, which gets its name only when it is complete. Missing folders are made. A pipe or a
    /// device is written in place.
    File(PathBuf, Existing),
}

impl Destination {
    /// A stream that discards its bytes.
    pub fn nowhere() -> Self {
        Self::Stream(Box::new(io::sink()), "nowhere".into())
    }

    /// The file, unless this is a stream, a pipe or a device.
    pub fn regular_file(&self) -> Option<(&Path, Existing)> {
        match self {
            Self::File(path, existing) if !is_stream(path) => Some((path, *existing)),
            _ => None,
        }
    }
}

/// An open destination that counts its bytes. Dropping it leaves no file that looks complete.
pub struct Output {
    kind: OutputKind,
    name: PathBuf,
    bytes: u64,
}

enum OutputKind {
    Stream(Box<dyn Write + Send>),
    File(Staged),
}

impl Output {
    /// Starts an empty output.
    pub fn create(destination: Destination) -> Result<Self, Error> {
        let stream = |out, name| Self { kind: OutputKind::Stream(out), name, bytes: 0 };
        match destination {
            Destination::Stream(out, name) => Ok(stream(out, name)),
            Destination::File(path, _) if is_stream(&path) => {
                let out = File::options().append(true).open(&path);
                Ok(stream(Box::new(out.map_err(Error::writing(&path))?), path))
            }
            Destination::File(path, existing) => {
                Ok(Self::staged(Staged::create(&path, existing)?, 0))
            }
        }
    }

    /// Goes on with a file that has some bytes already.
    pub(super) fn staged(staged: Staged, bytes: u64) -> Self {
        Self { name: staged.path().into(), kind: OutputKind::File(staged), bytes }
    }

    /// Its name, for messages.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The bytes written so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Completes the output, and returns its size.
    pub fn finish(mut self) -> Result<u64, Error> {
        self.flush().map_err(Error::writing(&self.name))?;
        if let OutputKind::File(staged) = self.kind {
            staged.commit()?;
        }
        Ok(self.bytes)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.kind {
            OutputKind::Stream(out) => out,
            OutputKind::File(staged) => staged,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer().write(bytes)?;
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Writes a small file, such as a picture, which gets its name only when it is complete.
pub fn write_whole(path: &Path, force: bool, bytes: &[u8]) -> Result<(), Error> {
    let mut out = Output::create(Destination::File(path.into(), Existing::forced(force)))?;
    out.write_all(bytes).map_err(Error::writing(path))?;
    out.finish()?;
    Ok(())
}
