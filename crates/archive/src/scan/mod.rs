//! Reading the contents of any file from the start, whatever they are wrapped in.
//!
//! The first bytes show the wrapping: gzip, zstd, tar and zip, in any nesting.

mod decode;
mod magic;
mod members;

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use decode::{Gzip, Zstd};
pub use magic::Wrapping;
use magic::{Magic, sniff};
use members::Links;

use crate::framing::TAR_BLOCK;
use crate::{Error, SharedFile};

/// The deepest nesting of containers. A file can be made to hold itself.
const MAX_DEPTH: usize = 6;

const BUFFER: usize = 1 << 17;

/// A file, or a file inside it.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The file.
    pub path: &'a Path,
    /// The name inside a tar or a zip.
    pub name: Option<&'a str>,
}

impl Member<'_> {
    fn unsupported(self, kind: impl Into<String>) -> Error {
        Error::Unsupported { place: self.to_string(), kind: kind.into() }
    }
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

    /// Takes whatever is in no format that the scan knows. It need not read to the end.
    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), Self::Error>;

    /// Takes a NumPy array or a Parquet table, which has been copied to a temporary file.
    fn seekable(&mut self, member: Member<'_>, file: SharedFile) -> Result<(), Self::Error>;

    /// Removes from the names of the files in a zip those that are not to be read.
    fn choose(&mut self, _zip: Member<'_>, _names: &mut Vec<String>) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// What a scan saw besides the contents.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The containers around the first text, outermost first.
    pub wrapping: Vec<Wrapping>,
    /// Whether it skipped one of our indexes, whole or not.
    pub saw_index: bool,
    /// The first few members that it skipped as companions of the data, such as a README.
    pub skipped: Vec<String>,
}

/// Reads all of `input`, to its very end.
///
/// Messages call the input `path`. If the input is an archive with links, then the file at `path`
/// is read again for their targets.
pub fn scan<V: Visitor>(
    input: &mut dyn Read,
    path: &Path,
    visitor: &mut V,
) -> Result<Summary, V::Error> {
    let mut scan = Scan { path, visitor, summary: Summary::default(), links: Links::default() };
    scan.stream(input, None, 0)?;
    let summary = std::mem::take(&mut scan.summary);
    while scan.links.start_pass(path)? {
        scan.stream(&mut crate::open(path)?, None, 0)?;
    }
    Ok(summary)
}

struct Scan<'a, V> {
    path: &'a Path,
    visitor: &'a mut V,
    summary: Summary,
    links: Links,
}

impl<V: Visitor> Scan<'_, V> {
    fn stream(
        &mut self,
        input: &mut dyn Read,
        name: Option<&str>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let mut head = Vec::new();
        input.take(TAR_BLOCK as u64).read_to_end(&mut head).map_err(Error::reading(self.path))?;
        let mut input = head.as_slice().chain(input);
        let member = Member { path: self.path, name };
        let wrapping = match sniff(&head) {
            Magic::Wrapping(_) if depth == MAX_DEPTH => {
                return Err(member.unsupported("an archive inside too many others").into());
            }
            Magic::Wrapping(wrapping) => wrapping,
            Magic::Seekable => {
                let file = self.spool(&mut input)?;
                let file = SharedFile::named(file, member.to_string().as_ref())?;
                return self.visitor.seekable(member, file);
            }
            Magic::Unsupported { name } => return Err(member.unsupported(name).into()),
            Magic::None => return self.visitor.text(member, &mut input),
        };
        if name.is_none() {
            self.summary.wrapping.push(wrapping);
        }
        let mut input = BufReader::with_capacity(BUFFER, input);
        match wrapping {
            Wrapping::Gzip => {
                let mut gzip = Gzip::new(input);
                self.stream(&mut gzip, name, depth + 1)?;
                self.summary.saw_index |= gzip.saw_index;
            }
            Wrapping::Zstd => {
                let mut zstd = Zstd::new(input).map_err(Error::reading(self.path))?;
                self.stream(&mut zstd, name, depth + 1)?;
                self.summary.saw_index |= zstd.saw_index;
            }
            Wrapping::Tar => self.tar(input, member, depth + 1)?,
            Wrapping::Zip => self.zip(self.spool(&mut input)?, member, depth + 1)?,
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
}
