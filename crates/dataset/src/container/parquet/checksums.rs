//! The CRCs that cover every byte of a file, in places where other readers ignore them.
//!
//! ```text
//! PAR1 | row group | row group | seal | footer | length PAR1
//! '--- a span -----'-- a span -'      '-- the seal has the CRC of this --'
//! ```
//!
//! The footer lists the spans. The seal stands outside the footer, so that no damage to the footer
//! can hide it, and so that tools which copy our metadata into a new file leave it behind. A file
//! without a seal has one span, and nothing covers its footer.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crc32fast::Hasher;
use fleetgen_archive::{Error as FileError, SharedFile};
use fleetgen_core::Progress;

use crate::error::Error;

/// In a file with no seal, the metadata key of the end and the CRC-32 of all the data.
pub(super) const UNSEALED_KEY: &str = "fleetgen.crc32";

/// The metadata key of the end and the CRC-32 of each span, with commas between them.
pub(super) const SPANS_KEY: &str = "fleetgen.group_crc32";

/// A seal is this, and then the CRC-32 of all the bytes after the seal.
const SEAL_MAGIC: &[u8; 8] = b"fleetgen";

pub(super) const SEAL_BYTES: u64 = SEAL_MAGIC.len() as u64 + 4;

/// The length of the footer, and the magic that ends the file.
const TRAILER_BYTES: u64 = 8;

/// A writer that sums the data, and holds back the footer until it has been sealed.
pub(super) struct Summing<W> {
    out: W,
    bytes: u64,
    span: Hasher,
    spans: Vec<String>,
    footer: Option<Vec<u8>>,
}

impl<W: Write> Summing<W> {
    pub fn new(out: W) -> Self {
        Self { out, bytes: 0, span: Hasher::new(), spans: Vec::new(), footer: None }
    }

    /// Ends a span with the bytes written so far.
    pub fn end_span(&mut self) {
        let span = std::mem::take(&mut self.span);
        self.spans.push(format!("{} {:08x}", self.bytes, span.finalize()));
    }

    /// Ends the data, and returns the list of its spans.
    pub fn start_footer(&mut self) -> String {
        if self.spans.is_empty() {
            self.end_span();
        }
        self.footer = Some(Vec::new());
        self.spans.join(",")
    }

    /// Writes the seal and the footer.
    pub fn finish(mut self) -> io::Result<W> {
        let footer = self.footer.unwrap_or_default();
        self.out.write_all(SEAL_MAGIC)?;
        self.out.write_all(&crc32fast::hash(&footer).to_le_bytes())?;
        self.out.write_all(&footer)?;
        Ok(self.out)
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(footer) = &mut self.footer {
            return footer.write(bytes);
        }
        let written = self.out.write(bytes)?;
        self.span.update(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn crc_of(file: &SharedFile, bytes: Range<u64>, progress: &Progress) -> Result<u32, Error> {
    const AT_ONCE: u64 = 1 << 18;
    let mut crc = Hasher::new();
    let mut buffer = Vec::new();
    for start in bytes.clone().step_by(AT_ONCE as usize) {
        progress.check()?;
        buffer.resize(AT_ONCE.min(bytes.end - start) as usize, 0);
        file.read(start, &mut buffer)?;
        crc.update(&buffer);
    }
    Ok(crc.finalize())
}

/// The end of a file.
pub(super) struct Footer {
    /// Where the bytes before the seal, or else before the footer, end.
    pub data_end: u64,
    pub is_sealed: bool,
}

impl Footer {
    /// Finds the footer, and checks it if it has a seal.
    pub fn check(file: &SharedFile) -> Result<Self, Error> {
        let damaged = |fault| Error::from(FileError::damaged(file.path(), fault));
        let mut length = [0; 4];
        file.read(file.bytes().saturating_sub(TRAILER_BYTES), &mut length)?;
        let length = u64::from(u32::from_le_bytes(length)) + TRAILER_BYTES;
        let start = file.bytes().checked_sub(length);
        let start = start.ok_or_else(|| damaged("it does not end with a footer"))?;

        let mut seal = [0; SEAL_BYTES as usize];
        if start >= SEAL_BYTES {
            file.read(start - SEAL_BYTES, &mut seal)?;
        }
        let Some(stated) = seal.strip_prefix(SEAL_MAGIC) else {
            return Ok(Self { data_end: start, is_sealed: false });
        };
        if stated != crc_of(file, start..file.bytes(), &Progress::new())?.to_le_bytes() {
            return Err(damaged("its footer fails its CRC"));
        }
        Ok(Self { data_end: start - SEAL_BYTES, is_sealed: true })
    }
}

/// Some of the data, which is checked once, before any of it is first used.
struct Span {
    bytes: Range<u64>,
    crc: u32,
    is_checked: Mutex<bool>,
}

/// The spans of a file, in order. A file that another tool wrote has none.
#[derive(Default)]
pub(super) struct Spans(Vec<Span>);

impl Spans {
    /// Reads a list of spans, which must cover exactly the data.
    pub fn parse(list: &str, data_end: u64) -> Option<Self> {
        let mut spans = Vec::new();
        let mut start = 0;
        for entry in list.split(',') {
            let (end, crc) = entry.split_once(' ')?;
            let end = end.parse().ok().filter(|&end| end > start)?;
            let crc = u32::from_str_radix(crc, 16).ok()?;
            spans.push(Span { bytes: start..end, crc, is_checked: false.into() });
            start = end;
        }
        (start == data_end).then_some(Self(spans))
    }

    /// Checks every span that has some of these bytes.
    pub fn check(
        &self,
        file: &SharedFile,
        bytes: Range<u64>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let first = self.0.partition_point(|span| span.bytes.end <= bytes.start);
        for span in self.0[first..].iter().take_while(|span| span.bytes.start < bytes.end) {
            let mut is_checked = span.is_checked.lock().unwrap_or_else(PoisonError::into_inner);
            if !*is_checked && crc_of(file, span.bytes.clone(), progress)? != span.crc {
                return Err(FileError::damaged(file.path(), "the data fails its CRC").into());
            }
            *is_checked = true;
        }
        Ok(())
    }
}
