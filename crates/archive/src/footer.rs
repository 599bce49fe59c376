//! The fixed-size records of the index: an entry for each block, and the footer.

/// The version of the file format.
pub(crate) const VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"fleetgen";

/// Little-endian fields, taken from the front of a record.
pub(crate) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().expect("a record has all its fields");
        self.0 = rest;
        *field
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.take())
    }

    pub fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.take())
    }
}

/// One block of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockEntry {
    /// The offset after its last byte.
    pub end: u64,
    /// The CRC-32 of its text.
    pub crc: u32,
    /// The length of its text, which the index leaves to the footer.
    pub text_bytes: u32,
}

impl BlockEntry {
    pub const BYTES: u64 = 12;
}

/// Where the parts of a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footer {
    pub lines: u64,
    pub line_bytes: u32,
    pub block_lines: u32,
    /// The offset of the first block.
    pub data_start: u64,
    /// The offset of the gzip member or zstd frame in which the manifest starts.
    pub extra_start: u64,
    pub manifest_bytes: u32,
    pub manifest_crc: u32,
}

/// Why some bytes are not a footer that can be used.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum NoFooter {
    Absent,
    Corrupt,
    Version(u32),
}

impl Footer {
    pub const BYTES: usize = 56;

    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(Self::BYTES);
        bytes.extend(self.lines.to_le_bytes());
        bytes.extend([self.line_bytes, self.block_lines].map(u32::to_le_bytes).as_flattened());
        bytes.extend([self.data_start, self.extra_start].map(u64::to_le_bytes).as_flattened());
        bytes.extend(
            [self.manifest_bytes, self.manifest_crc, VERSION].map(u32::to_le_bytes).as_flattened(),
        );
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(MAGIC);
        bytes
    }

    pub fn parse(bytes: &[u8; Self::BYTES]) -> Result<Self, NoFooter> {
        let mut fields = Fields(bytes);
        let footer = Self {
            lines: fields.u64(),
            line_bytes: fields.u32(),
            block_lines: fields.u32(),
            data_start: fields.u64(),
            extra_start: fields.u64(),
            manifest_bytes: fields.u32(),
            manifest_crc: fields.u32(),
        };
        let version = fields.u32();
        let checked = &bytes[..Self::BYTES - fields.0.len()];
        let has_right_crc = fields.u32() == crc32fast::hash(checked);
        let has_magic = fields.0 == MAGIC;
        match (has_right_crc, has_magic) {
            (true, true) if version == VERSION => Ok(footer),
            (true, true) => Err(NoFooter::Version(version)),
            (false, false) => Err(NoFooter::Absent),
            _ => Err(NoFooter::Corrupt),
        }
    }
}
