//! Reading one file on many threads.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

/// A regular file that any thread, or any forked process, can read at any offset.
#[derive(Debug)]
pub struct SharedFile {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl SharedFile {
    /// Opens a file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::named(File::open(path).map_err(Error::reading(path))?, path)
    }

    /// Shares an open file, which messages call by some path.
    pub fn named(file: File, path: &Path) -> Result<Self, Error> {
        let bytes = file.metadata().map_err(Error::reading(path))?.len();
        Ok(Self { path: path.into(), file, bytes })
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length when it was opened.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Fills a buffer from an offset.
    pub fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        read_exact_at(&self.file, buffer, offset).map_err(Error::reading(&self.path))
    }

    /// The bytes that end `before_end` bytes from the end, if the file is that long.
    pub(crate) fn near_end<const N: usize>(
        &self,
        before_end: u64,
    ) -> Result<Option<[u8; N]>, Error> {
        let Some(offset) = self.bytes.checked_sub(before_end + N as u64) else { return Ok(None) };
        let mut bytes = [0; N];
        self.read(offset, &mut bytes).map(|()| Some(bytes))
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let mut filled = 0;
    while filled < buffer.len() {
        let at = offset + filled as u64;
        match std::os::windows::fs::FileExt::seek_read(file, &mut buffer[filled..], at)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => filled += read,
        }
    }
    Ok(())
}
