//! What the first bytes of a file say about its format.

use std::fmt;

use crate::framing::{TAR_BLOCK, ZSTD_MAGIC};

/// A container that a scan reads through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// One or more gzip members.
    Gzip,
    /// One or more zstd frames.
    Zstd,
    /// One or more tar archives.
    Tar,
    /// A zip archive, which NumPy's `.npz` is too.
    Zip,
}

impl fmt::Display for Wrapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Tar => "tar",
            Self::Zip => "zip",
        })
    }
}

/// A format that some first bytes announce. The names are only for messages.
pub(super) enum Magic {
    Wrapping(Wrapping),
    /// One that cannot be read as a stream.
    Seekable,
    Unsupported {
        name: &'static str,
    },
    None,
}

pub(super) fn sniff(head: &[u8]) -> Magic {
    match head {
        [0x1f, 0x8b, ..] => Magic::Wrapping(Wrapping::Gzip),
        // A skippable frame may come first.
        [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Magic::Wrapping(Wrapping::Zstd),
        _ if head.starts_with(&ZSTD_MAGIC) => Magic::Wrapping(Wrapping::Zstd),
        _ if is_tar(head) => Magic::Wrapping(Wrapping::Tar),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Magic::Unsupported { name: "in xz format" },
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Magic::Unsupported { name: "in bzip2 format" },
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Magic::Wrapping(Wrapping::Zip),
        [b'7', b'z', 0xbc, 0xaf, ..] => Magic::Unsupported { name: "in 7z format" },
        [4, 0x22, 0x4d, 0x18, ..] => Magic::Unsupported { name: "in lz4 format" },
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Magic::Unsupported { name: "in RAR format" },
        [b'P', b'A', b'R', b'1', ..] => Magic::Seekable,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Magic::Seekable,
        _ => Magic::None,
    }
}

/// The oldest tar headers have no magic, and an empty tar has no header.
fn is_tar(head: &[u8]) -> bool {
    const MAGIC_AT: usize = 257;
    let has_magic = head.get(MAGIC_AT..).is_some_and(|rest| rest.starts_with(b"ustar"))
        && head[..MAGIC_AT].contains(&0);
    let has_right_sum = head.get(..TAR_BLOCK).is_some_and(|block| {
        let mut header = tar::Header::from_byte_slice(block).clone();
        let stated = header.cksum().ok();
        header.set_cksum();
        stated.is_some() && header.cksum().ok() == stated
    });
    has_magic || has_right_sum || head == [0; TAR_BLOCK]
}
