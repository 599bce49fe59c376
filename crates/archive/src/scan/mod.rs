//! Reading the lines of any file from the start, whatever it is wrapped in.
//!
//! The wrapping is told by content: gzip, zstd and tar, in any nesting. Text may be UTF-8 or
//! UTF-16, with any line ends. Lines arrive trimmed, and blank ones are passed over.

mod decode;
mod lines;
mod magic;

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use decode::{Gzip, Zstd};
pub use lines::decode_text;
use lines::{Lines, Stop};
pub use magic::Wrapping;
use magic::{Magic, sniff};

use crate::Error;
use crate::framing::TAR_BLOCK;

/// The deepest nesting of containers. A file can be made to hold itself.
const MAX_DEPTH: usize = 6;

/// The most bytes of tar headers before one member.
const MAX_HEADER_BYTES: u64 = 16 << 20;

const BUFFER: usize = 1 << 17;

/// Where a line is.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// The file.
    pub path: &'a Path,
    /// The name inside a tar.
    pub member: Option<&'a str>,
    /// The number of the line, from 1.
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.member.map_or(Ok(()), |member| write!(f, ", member {member:?}"))?;
        write!(f, ", line {}", self.line)
    }
}

/// What takes the lines of a scan.
pub trait Visitor {
    /// Why it can end the scan.
    type Error: From<Error>;

    /// Whether to read a file inside a tar, given its first line, which is cut short if it is
    /// past the limit.
    fn wants(&mut self, member: &str, first_line: &[u8]) -> bool;

    /// Takes a line.
    fn line(&mut self, place: Place<'_>, line: &[u8]) -> Result<(), Self::Error>;
}

/// What a scan saw besides the lines.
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
    let mut scan = Scan { path, visitor, summary: Summary::default(), lines: Lines::default() };
    scan.stream(input, None, 0)?;
    Ok(scan.summary)
}

struct Scan<'a, V> {
    path: &'a Path,
    visitor: &'a mut V,
    summary: Summary,
    lines: Lines,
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
        let wrapping = match (sniff(&head), member) {
            (Magic::Wrapping(wrapping), _) => wrapping,
            (Magic::Seekable { name }, None) => {
                return Err(Error::NeedsFile { path, kind: name }.into());
            }
            (Magic::Unsupported { name }, None) => {
                return Err(Error::Unsupported { path, kind: name }.into());
            }
            (Magic::None, _) | (_, Some(_)) => return self.text(&mut input, &head, member),
        };
        if depth == MAX_DEPTH {
            return Err(Error::Unsupported { path, kind: "a too deeply nested" }.into());
        }
        if member.is_none() {
            self.summary.wrapping.push(wrapping);
        }
        let input = BufReader::with_capacity(BUFFER, input);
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
                let resource_fork =
                    name.rsplit('/').next().is_some_and(|file| file.starts_with("._"));
                allowance.set(u64::MAX);
                if (kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse())
                    && !resource_fork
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

    fn text(
        &mut self,
        input: &mut dyn Read,
        head: &[u8],
        member: Option<&str>,
    ) -> Result<(), V::Error> {
        let path = self.path;
        let visitor = &mut *self.visitor;
        let mut undecided = member;
        let read = self.lines.each(&mut lines::as_utf8(input, head), |line, text| {
            if undecided.take().is_some_and(|member| !visitor.wants(member, text)) {
                return Err(None);
            }
            visitor.line(Place { path, member, line }, text).map_err(Some)
        });
        match read {
            Ok(()) | Err(Stop::Visitor(None)) => Ok(()),
            Err(Stop::Visitor(Some(error))) => Err(error),
            Err(Stop::Io(cause)) => Err(Error::reading(path)(cause).into()),
            Err(Stop::LongLine(_))
                if undecided.is_some_and(|member| !visitor.wants(member, head)) =>
            {
                Ok(())
            }
            Err(Stop::LongLine(line)) => {
                Err(Error::LongLine { place: Place { path, member, line }.to_string() }.into())
            }
        }
    }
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
