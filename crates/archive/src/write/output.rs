//! Bytes with no framing and no journal, to a stream or to a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::staged::{Existing, Staged, is_stream};
use crate::Error;

/// Where a file's bytes go.
pub enum Target {
    /// Any writer, with a name for messages.
    Stream(Box<dyn Write + Send>, PathBuf),
    /// A regular file, which bears its name only when complete.
    File(PathBuf, Existing),
}

impl Target {
    /// The target at a path. A pipe or a device is opened, to be written in place.
    pub fn at(path: &Path, existing: Existing) -> Result<Self, Error> {
        if !is_stream(path) {
            return Ok(Self::File(path.into(), existing));
        }
        let out = File::options().append(true).open(path).map_err(Error::writing(path))?;
        Ok(Self::Stream(Box::new(out), path.into()))
    }
}

/// An open target that counts its bytes. Dropping it leaves no file that looks complete.
pub struct Output {
    place: Place,
    name: PathBuf,
    bytes: u64,
}

enum Place {
    Stream(Box<dyn Write + Send>),
    File(Staged),
}

impl Output {
    /// Starts an empty output.
    pub fn create(target: Target) -> Result<Self, Error> {
        match target {
            Target::Stream(out, name) => Ok(Self { place: Place::Stream(out), name, bytes: 0 }),
            Target::File(path, existing) => Ok(Self::staged(Staged::create(&path, existing)?, 0)),
        }
    }

    /// Goes on with a file that has some bytes already.
    pub(super) fn staged(staged: Staged, bytes: u64) -> Self {
        Self { name: staged.path().into(), place: Place::File(staged), bytes }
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
        if let Place::File(staged) = self.place {
            staged.commit()?;
        }
        Ok(self.bytes)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.place {
            Place::Stream(out) => out,
            Place::File(staged) => staged,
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

/// Makes any folders that are missing on the way to a file.
pub fn make_parents(path: &Path) -> Result<(), Error> {
    let missing = path.parent().filter(|folder| !folder.exists());
    missing.map_or(Ok(()), std::fs::create_dir_all).map_err(Error::writing(path))
}

/// Writes a small file, such as a picture, that bears its name only when complete. It makes any
/// folders that are missing.
pub fn write_whole(path: &Path, force: bool, bytes: &[u8]) -> Result<(), Error> {
    make_parents(path)?;
    let mut out = Output::create(Target::at(path, Existing::forced(force))?)?;
    out.write_all(bytes).map_err(Error::writing(path))?;
    out.finish()?;
    Ok(())
}
