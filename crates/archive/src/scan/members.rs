//! The members of tar and zip archives, and the links among them.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{Member, Scan, Visitor, decode};
use crate::folder::{FileRole, natural_order};
use crate::{Error, is_stream};

/// The most bytes of tar headers before one member.
const MAX_HEADER_BYTES: u64 = 16 << 20;

/// The most skipped members that a summary lists.
const MOST_LISTED: usize = 10;

/// The most links in a row that are followed, as in Linux.
const MOST_HOPS: usize = 40;

/// A member that stands for another one.
struct Link {
    name: String,
    target: String,
    /// The number of links that were followed to reach this target.
    hops: usize,
}

impl Link {
    fn error(&self, path: &Path, problem: &'static str) -> Error {
        let place = Member { path, name: Some(&self.name) }.to_string();
        Error::Link { place, target: self.target.clone(), problem }
    }
}

/// The links that have yet to be read.
///
/// A stream cannot go back to a target, so the archive is scanned again. Each later pass reads only
/// targets, each under the name of one of its links.
#[derive(Default)]
pub(super) struct Links {
    waiting: Vec<Link>,
    /// The links of this pass by their targets, or `None` in the first pass.
    current: Option<HashMap<String, Link>>,
}

impl Links {
    /// Prepares another pass over the archive, and returns false if none is needed.
    pub fn start_pass(&mut self, path: &Path) -> Result<bool, Error> {
        let unmatched = self.current.iter().flat_map(HashMap::values);
        let endless = self.waiting.iter().filter(|link| link.hops > MOST_HOPS);
        if let Some(link) = unmatched.chain(endless).min_by_key(|link| &link.name) {
            return Err(link.error(path, "is not a file of the archive"));
        }
        if let Some(link) = self.waiting.first().filter(|_| !path.is_file() || is_stream(path)) {
            return Err(link.error(path, "cannot be read again from a pipe"));
        }
        let current = self.current.insert(HashMap::new());
        for link in std::mem::take(&mut self.waiting) {
            if current.contains_key(&link.target) {
                self.waiting.push(link);
            } else {
                current.insert(link.target.clone(), link);
            }
        }
        Ok(!current.is_empty())
    }
}

/// A path inside an archive, without any `.` or `..`.
fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && !parts.is_empty() {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// What a member of an archive is.
enum Content<'a> {
    File(&'a mut dyn Read),
    /// A link, with the path of its target from the top of the archive.
    Link(String),
}

impl Content<'_> {
    /// The target of a symbolic link is relative to the link's own folder.
    fn symbolic_link(name: &str, target: &str) -> Self {
        Self::Link(format!("{name}/../{target}"))
    }
}

impl<V: Visitor> Scan<'_, V> {
    /// Reads, skips or postpones one member of an archive.
    fn member(
        &mut self,
        archive: Member<'_>,
        name: &str,
        content: Content<'_>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let is_outermost = archive.name.is_none();
        let link = if let Some(targets) = self.links.current.as_mut().filter(|_| is_outermost) {
            targets.remove(&normalized(name))
        } else {
            self.is_data(name).then(|| Link { name: name.into(), target: name.into(), hops: 0 })
        };
        let Some(Link { name, hops, .. }) = link else { return Ok(()) };
        match content {
            Content::File(input) => self.stream(input, Some(&name), depth),
            Content::Link(target) => {
                let link = Link { name, target: normalized(&target), hops: hops + 1 };
                if !is_outermost {
                    return Err(link.error(self.path, "is in an archive inside another").into());
                }
                self.links.waiting.push(link);
                Ok(())
            }
        }
    }

    /// Whether a member may hold records. A companion is added to the summary.
    fn is_data(&mut self, name: &str) -> bool {
        let role = FileRole::of(name);
        if role == FileRole::Companion && self.summary.skipped.len() < MOST_LISTED {
            self.summary.skipped.push(name.into());
        }
        role == FileRole::Data
    }

    pub(super) fn zip(
        &mut self,
        file: File,
        archive: Member<'_>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let path = self.path;
        let failed = |error| match error {
            ZipError::Io(cause) => Error::reading(path)(cause),
            ZipError::InvalidArchive(_) => Error::damaged(path, error),
            _ => archive.unsupported(format!("an encrypted or unusual zip ({error})")),
        };
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(failed)?;
        let names = zip.file_names().map(|name| name.map(String::from));
        let mut names: Vec<String> = names.collect::<Result<_, _>>().map_err(failed)?;
        names.retain(|name| !name.ends_with('/'));
        names.sort_by(|a, b| natural_order(a, b));
        self.visitor.choose(archive, &mut names)?;
        for name in names {
            let mut entry = zip.by_name(&name).map_err(failed)?;
            if let Some(method) = unsupported_method(entry.compression()) {
                return Err(archive.unsupported(format!("a zip compressed with {method}")).into());
            }
            let content = if entry.is_symlink() {
                let target = io::read_to_string((&mut entry).take(MAX_HEADER_BYTES));
                Content::symbolic_link(&name, &target.map_err(Error::reading(path))?)
            } else {
                Content::File(&mut entry)
            };
            self.member(archive, &name, content, depth)?;
            // The CRC is checked at the end of the entry.
            io::copy(&mut entry, &mut io::sink()).map_err(Error::reading(path))?;
        }
        Ok(())
    }

    pub(super) fn tar(
        &mut self,
        mut input: impl BufRead,
        archive: Member<'_>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let failed = Error::reading(self.path);
        // Joined archives follow each other, each after the zeros that end the one before.
        loop {
            let allowance = Cell::new(MAX_HEADER_BYTES);
            let mut tar = tar::Archive::new(Guarded { input: &mut input, allowance: &allowance });
            for entry in tar.entries().map_err(failed)? {
                let mut entry = entry.map_err(failed)?;
                allowance.set(u64::MAX);
                self.tar_entry(&mut entry, archive, depth)?;
                io::copy(&mut entry, &mut io::sink()).map_err(failed)?;
                allowance.set(MAX_HEADER_BYTES);
            }
            if !decode::skip_zeros(&mut input).map_err(failed)? {
                return Ok(());
            }
        }
    }

    fn tar_entry(
        &mut self,
        entry: &mut tar::Entry<'_, impl Read>,
        archive: Member<'_>,
        depth: usize,
    ) -> Result<(), V::Error> {
        let kind = entry.header().entry_type();
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let target = String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into();
        if name.contains("GNUSparseFile.") {
            let member = Member { name: Some(&name), ..archive };
            return Err(member.unsupported("a sparse member of a pax archive").into());
        }
        let content = if kind.is_hard_link() {
            Content::Link(target)
        } else if kind.is_symlink() {
            Content::symbolic_link(&name, &target)
        } else if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            Content::File(entry)
        } else {
            return Ok(());
        };
        self.member(archive, &name, content, depth)
    }
}

/// The name of a zip's compression method, unless it is one that we read.
fn unsupported_method(method: CompressionMethod) -> Option<&'static str> {
    Some(match method {
        CompressionMethod::STORE | CompressionMethod::DEFLATE => return None,
        CompressionMethod::DEFLATE64 => "Deflate64",
        CompressionMethod::BZIP2 => "bzip2",
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::ZSTD => "zstd",
        CompressionMethod::XZ => "xz",
        _ => "an unusual method",
    })
}

/// The input of a tar reader. Without this guard, the reader would take a truncated archive for a
/// whole one, and would hold a name of any length in memory.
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
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(read)
    }
}
