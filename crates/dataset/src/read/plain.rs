//! Seeking in plain files whose lines all have one length, as ours do.

use fleetgen_archive::SharedFile;

use super::Input;
use fleetgen_records::Record;

/// Smaller files are read through, which is quick and leaves no doubt.
const LEAST_BYTES: u64 = 16 << 20;

/// The longest first line with which a file is tried.
const FIRST_LINE_BYTES: usize = 1 << 16;

/// Lines, spread over the file, that must start and end where expected.
const PROBES: u64 = 64;

pub(super) struct Plain {
    file: SharedFile,
    line_bytes: u64,
    pub lines: u64,
}

impl Plain {
    /// `None` unless the file's length and every probe agree with the length of its first line.
    pub fn probe(input: &Input) -> Option<Self> {
        let bytes = input.bytes.filter(|&bytes| bytes >= LEAST_BYTES)?;
        let (file, mut head) = (SharedFile::open(&input.path).ok()?, vec![0; FIRST_LINE_BYTES]);
        file.read(0, &mut head).ok()?;
        let line_bytes = head.iter().position(|&byte| byte == b'\n')? as u64 + 1;
        let plain = Self { file, line_bytes, lines: bytes / line_bytes };
        let sound = |probe| {
            plain
                .line((plain.lines - 1) * probe / PROBES)
                .is_some_and(|line| Record::parse(&line).is_ok())
        };
        (bytes.is_multiple_of(line_bytes) && (0..=PROBES).all(sound)).then_some(plain)
    }

    /// A line without its line feed, if it is where it should be.
    pub fn line(&self, index: u64) -> Option<Vec<u8>> {
        let before = index.min(1);
        let mut bytes = vec![0; (before + self.line_bytes) as usize];
        self.file.read(index * self.line_bytes - before, &mut bytes).ok()?;
        let line = if before == 0 { &bytes[..] } else { bytes.strip_prefix(b"\n")? };
        let line = line
            .strip_suffix(b"\n")
            .filter(|line| !line.contains(&b'\n') && line.trim_ascii() == *line)?;
        Some(line.to_vec())
    }
}
