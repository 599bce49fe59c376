//! Reading the contents of any file from the start, whatever they are wrapped in.
//!
//! The wrapping is told by content: gzip, zstd, tar and zip, in any nesting. Text may be UTF-8 or
//! UTF-16.

mod decode;
mod magic;

use std::cell::Cell;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use decode::{Gzip, Zstd};
pub use magic::Wrapping;
use magic::{Magic, sniff};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::framing::TAR_BLOCK;
use crate::{Error, SharedFile};

/// The deepest nesting of containers. A file can be made to hold itself.
const MAX_DEPTH: usize = 6;

/// The most bytes of tar headers before one member.
const MAX_HEADER_BYTES: u64 = 16 << 20;

const BUFFER: usize = 1 << 17;

/// A file, or a file inside it.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The file.
    pub path: &'a Path,
    /// The name inside a tar or a zip.
    pub name: Option<&'a str>,
}

impl fmt::Display for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.name.map_or(Ok(()), |name| write!(f, ", member {name:?}"))
    }
}

/// What takes the contents of a scan.
pub trait Visitor {
    /// Why it can end the scan.
    type Error: From<Error>;

    /// Takes what is in no format that the scan knows, as UTF-8 if it was UTF-16. It need not read
    /// to the end.
    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), Self::Error>;

    /// Takes a NumPy array or a Parquet table, as a temporary file that bears the member's name.
    fn seekable(&mut self, file: SharedFile) -> Result<(), Self::Error>;

    /// Leaves, of the names of the files in a zip, those that are to be read.
    fn choose(&mut self, zip: Member<'_>, names: &mut Vec<String>) -> Result<(), Self::Error>;
}

/// What a scan saw besides the contents.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The containers around the first text, outermost first.
    pub wrapping: Vec<Wrapping>,
    /// Whether it passed over an index, whole or not.
    pub saw_index: bool,
}

/// Reads all of `input`, to its very end. `path` is for messages.
pub fn scan<V: Visitor>(
    input: &mut dyn Read,
    path: &Path,
    visitor: &mut V,
) -> Result<Summary, V::Error> {
    let mut scan = Scan { path, visitor, summary: Summary::default() };
    scan.stream(input, None, 0)?;
    Ok(scan.summary)
}

struct Scan<'a, V> {
    path: &'a Path,
    visitor: &'a mut V,
    summary: Summary,
}

impl<V: Visitor> Scan<'_, V> {
    fn stream(
        &mut self,
        input: &mut dyn Read,
        member: Option<&str>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let mut head = Vec::new();
        input.take(TAR_BLOCK as u64).read_to_end(&mut head).map_err(Error::reading(self.path))?;
        let mut input = head.as_slice().chain(input);
        let path = self.path.into();
        let here = Member { path: self.path, name: member };
        let wrapping = match (sniff(&head), member) {
            (Magic::Wrapping(wrapping), _) => wrapping,
            (Magic::Seekable, _) => {
                let name = here.to_string();
                let file = SharedFile::named(self.spool(&mut input)?, name.as_ref())?;
                return self.visitor.seekable(file);
            }
            (Magic::Unsupported { name }, None) => {
                return Err(Error::Unsupported { path, kind: name }.into());
            }
            (Magic::None, _) | (Magic::Unsupported { .. }, Some(_)) => {
                return self.visitor.text(here, &mut input);
            }
        };
        if depth == MAX_DEPTH {
            return Err(Error::Unsupported { path, kind: "a too deeply nested" }.into());
        }
        if member.is_none() {
            self.summary.wrapping.push(wrapping);
        }
        let mut input = BufReader::with_capacity(BUFFER, input);
        match wrapping {
            Wrapping::Gzip => {
                let mut gzip = Gzip::new(input);
                self.stream(&mut gzip, member, depth + 1)?;
                self.summary.saw_index |= gzip.saw_index;
            }
            Wrapping::Zstd => {
                let mut zstd = Zstd::new(input).map_err(Error::reading(self.path))?;
                self.stream(&mut zstd, member, depth + 1)?;
                self.summary.saw_index |= zstd.saw_index;
            }
            Wrapping::Tar => self.tar(input, depth + 1)?,
            Wrapping::Zip => self.zip(self.spool(&mut input)?, here, depth + 1)?,
        }
        Ok(())
    }

    /// Copies what can be read only by seeking into a temporary file.
    fn spool(&self, input: &mut dyn Read) -> Result<File, Error> {
        let folder = std::env::temp_dir();
        let mut file = tempfile::tempfile_in(&folder).map_err(Error::writing(&folder))?;
        io::copy(input, &mut file).map_err(|cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Error::writing(&folder)(cause)
            }
            _ => Error::reading(self.path)(cause),
        })?;
        Ok(file)
    }

    fn zip(&mut self, file: File, here: Member<'_>, depth: usize) -> Result<(), V::Error> {
        let path = self.path;
        let failed = |error| match error {
            ZipError::Io(cause) => Error::reading(path)(cause),
            ZipError::InvalidArchive(_) => Error::damaged(path, error),
            _ => Error::Unsupported { path: path.into(), kind: "an encrypted or unusual zip" },
        };
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(failed)?;
        let names = zip.file_names().map(|name| name.map(String::from));
        let mut names: Vec<String> = names.collect::<Result<_, _>>().map_err(failed)?;
        names.retain(|name| !name.ends_with('/') && !is_resource_fork(name));
        self.visitor.choose(here, &mut names)?;
        for name in names {
            let mut entry = zip.by_name(&name).map_err(failed)?;
            self.stream(&mut entry, Some(&name), depth)?;
            // The CRC is checked at the end.
            io::copy(&mut entry, &mut io::sink()).map_err(Error::reading(path))?;
        }
        Ok(())
    }

    fn tar(&mut self, mut input: impl BufRead, depth: usize) -> Result<(), V::Error> {
        let failed = Error::reading(self.path);
        // Joined archives follow each other, each after the zeros that end the one before.
        loop {
            let allowance = Cell::new(MAX_HEADER_BYTES);
            let mut archive =
                tar::Archive::new(Guarded { input: &mut input, allowance: &allowance });
            for entry in archive.entries().map_err(failed)? {
                let mut entry = entry.map_err(failed)?;
                let kind = entry.header().entry_type();
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                allowance.set(u64::MAX);
                if (kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse())
                    && !is_resource_fork(&name)
                {
                    self.stream(&mut entry, Some(&name), depth)?;
                }
                io::copy(&mut entry, &mut io::sink()).map_err(failed)?;
                allowance.set(MAX_HEADER_BYTES);
            }
            if !decode::skip_zeros(&mut input).map_err(failed)? {
                return Ok(());
            }
        }
    }
}

/// Whether a member is the metadata that macOS stores beside a file.
fn is_resource_fork(name: &str) -> bool {
    name.rsplit('/').next().is_some_and(|file| file.starts_with("._"))
}

/// The input of a tar reader, which would take the end of its input for the end of the archive,
/// and would hold a name of any length in memory.
struct Guarded<'a, R> {
    input: R,
    /// The bytes that may still be read.
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Guarded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        let left = self.allowance.get().checked_sub(read as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("a tar header is over 16 MiB"))?);
        if read == 0 && !buffer.is_empty() {
            Err(io::ErrorKind::UnexpectedEof.into())
        } else {
            Ok(read)
        }
    }
}
