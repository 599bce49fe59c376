//! The bytes of a file before its first block and after its last.
//!
//! The writer writes them, and `verify` makes them again to compare.

use std::io::{self, Write};

use crate::footer::{BlockEntry, Footer};
use crate::{Block, FileLayout, Framing, Index};

/// A gzip header with no name and no time.
const GZIP_HEAD: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

/// The end of a gzip member of no bytes: a final fixed block, the CRC and the length.
pub(crate) const EMPTY_END: [u8; 10] = [3, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// The bytes of an empty gzip member before its payload.
pub(crate) const EXTRA_HEAD: u64 = 16;

/// The payload of each empty gzip member but the last. Some readers fail on much more.
pub(crate) const EXTRA_PAYLOAD: u64 = 4080;

/// The size of a full empty gzip member.
pub(crate) const EXTRA_MEMBER: u64 = EXTRA_HEAD + EXTRA_PAYLOAD + EMPTY_END.len() as u64;

/// The FEXTRA subfield of the manifest and the index.
pub(crate) const EXTRA_ID: [u8; 2] = *b"FG";

const FOOTER_ID: [u8; 2] = *b"FT";

pub(crate) const TAR_BLOCK: usize = 512;

/// Where the tar header is in a tar.gz: after the gzip header and that of a stored block.
pub(crate) const TAR_HEADER_AT: usize = GZIP_HEAD.len() + 5;

pub(crate) const ZSTD_MAGIC: [u8; 4] = 0xfd2f_b528_u32.to_le_bytes();

/// The skippable frame of the manifest and the index.
pub(crate) const ZSTD_EXTRA: [u8; 4] = 0x184d_2a5f_u32.to_le_bytes();

const SEEK_TABLE: [u8; 4] = 0x184d_2a5e_u32.to_le_bytes();

pub(crate) const SEEKABLE_MAGIC: [u8; 4] = 0x8f92_eab1_u32.to_le_bytes();

/// After the magic, a zstd frame of no bytes: one segment, size 0, and a last raw block.
const EMPTY_FRAME: [u8; 5] = [0x20, 0, 1, 0, 0];

/// An empty raw block, which opens the first frame of an indexed zstd file. A zstd file that is cut
/// between frames is valid, so this tells a scan that the index must follow.
pub(crate) const ZSTD_PROMISE: [u8; 3] = [0; 3];

/// The length of the header of a zstd frame, from its descriptor byte.
pub(crate) fn zstd_header_bytes(descriptor: u8) -> usize {
    let one_segment = usize::from(descriptor >> 5 & 1);
    let size = [one_segment, 2, 4, 8][usize::from(descriptor >> 6)];
    5 + (1 - one_segment) + [0, 1, 2, 4][usize::from(descriptor & 3)] + size
}

/// Puts [`ZSTD_PROMISE`] into the frame of a block.
pub(crate) fn promise_index(block: &mut Block) {
    let after_header = zstd_header_bytes(block.stored[ZSTD_MAGIC.len()]);
    block.stored.splice(after_header..after_header, ZSTD_PROMISE);
    block.stored_crc = crc32fast::hash(&block.stored);
}

/// The entries of a file's blocks, which can be gone through more than once.
pub(crate) trait Entries {
    fn each(&mut self, visit: &mut dyn FnMut(BlockEntry) -> io::Result<()>) -> io::Result<()>;
}

fn tar_header(layout: &FileLayout) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    let name = &mut header.as_old_mut().name;
    name.iter_mut().zip(layout.member.bytes()).for_each(|(field, byte)| *field = byte);
    header.set_entry_type(tar::EntryType::Regular);
    header.set_mode(0o644);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    header.set_size(layout.text_bytes);
    header.set_cksum();
    header.as_bytes().to_vec()
}

fn stored_block(last: bool, bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u16;
    [&[u8::from(last)], &length.to_le_bytes()[..], &(!length).to_le_bytes(), bytes].concat()
}

/// The bytes before the first block.
pub(crate) fn head(layout: &FileLayout) -> Vec<u8> {
    match layout.framing {
        Framing::TarGz => [&GZIP_HEAD[..], &stored_block(false, &tar_header(layout))].concat(),
        Framing::Gzip => GZIP_HEAD.to_vec(),
        // Some readers need a data frame first.
        Framing::Zstd if layout.text_bytes == 0 => [&ZSTD_MAGIC[..], &EMPTY_FRAME].concat(),
        Framing::Zstd | Framing::Plain => Vec::new(),
    }
}

/// Writes the bytes after the last block, which ends at `data_end`.
pub(crate) fn tail(
    layout: &FileLayout,
    data_end: u64,
    entries: &mut dyn Entries,
    out: &mut dyn Write,
) -> io::Result<()> {
    let footer = |index: &Index, extra_start| Footer {
        lines: index.lines,
        line_bytes: index.line_bytes,
        block_lines: index.block_lines,
        data_start: head(layout).len() as u64,
        extra_start,
        manifest_bytes: index.manifest.len() as u32,
        manifest_crc: crc32fast::hash(&index.manifest),
    };
    if layout.framing.is_deflate() {
        let end = gzip_end(layout, entries)?;
        out.write_all(&end)?;
        if let Some(index) = layout.stored_index() {
            let mut members = Members { out, pending: Vec::new() };
            payload(index, entries, &mut members)?;
            members.flush()?;
            extra_member(out, FOOTER_ID, &footer(index, data_end + end.len() as u64).to_bytes())?;
        }
    } else if let Some(index) = layout.stored_index() {
        let bytes =
            index.manifest.len() as u64 + BlockEntry::BYTES * index.blocks() + Footer::BYTES as u64;
        out.write_all([ZSTD_EXTRA, (bytes as u32).to_le_bytes()].as_flattened())?;
        payload(index, entries, out)?;
        out.write_all(&footer(index, data_end).to_bytes())?;
        seek_table(index, head(layout).len() as u64, bytes as u32 + 8, entries, out)?;
    }
    Ok(())
}

/// The last deflate block, with the end of the tar, and then the gzip trailer.
fn gzip_end(layout: &FileLayout, entries: &mut dyn Entries) -> io::Result<Vec<u8>> {
    let mut before = Vec::new();
    let mut after = Vec::new();
    if layout.framing == Framing::TarGz {
        before = tar_header(layout);
        after.resize(layout.text_bytes.wrapping_neg() as usize % TAR_BLOCK + 2 * TAR_BLOCK, 0);
    }
    let mut crc = crc32fast::Hasher::new();
    let mut bytes = (before.len() + after.len()) as u32;
    crc.update(&before);
    entries.each(&mut |entry| {
        crc.combine(&crc32fast::Hasher::new_with_initial_len(entry.crc, entry.text_bytes.into()));
        bytes = bytes.wrapping_add(entry.text_bytes);
        Ok(())
    })?;
    crc.update(&after);
    Ok([&stored_block(true, &after)[..], &crc.finalize().to_le_bytes(), &bytes.to_le_bytes()]
        .concat())
}

/// The manifest, and then the index.
fn payload(index: &Index, entries: &mut dyn Entries, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&index.manifest)?;
    entries.each(&mut |entry| {
        out.write_all(&entry.end.to_le_bytes())?;
        out.write_all(&entry.crc.to_le_bytes())
    })
}

fn extra_member(out: &mut dyn Write, id: [u8; 2], payload: &[u8]) -> io::Result<()> {
    const FEXTRA: u8 = 4;
    const FLAGS_AT: usize = 3;
    let mut head = GZIP_HEAD;
    head[FLAGS_AT] = FEXTRA;
    let length = payload.len() as u16;
    let field = [(length + 4).to_le_bytes(), id, length.to_le_bytes()];
    out.write_all(&[&head, field.as_flattened(), payload, &EMPTY_END].concat())
}

/// Packs what is written to it into empty gzip members.
struct Members<'a> {
    out: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl Write for Members<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() == EXTRA_PAYLOAD as usize {
            self.flush()?;
        }
        let taken = bytes.len().min(EXTRA_PAYLOAD as usize - self.pending.len());
        self.pending.extend(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        extra_member(self.out, EXTRA_ID, &std::mem::take(&mut self.pending))
    }
}

/// The size of the seek table for a number of frames.
pub(crate) fn seek_table_bytes(frames: u32) -> u64 {
    8 + 8 * u64::from(frames) + 9
}

fn seek_table(
    index: &Index,
    mut start: u64,
    extra_bytes: u32,
    entries: &mut dyn Entries,
    out: &mut dyn Write,
) -> io::Result<()> {
    let frames = index.blocks().max(1) as u32 + 1;
    out.write_all(
        [SEEK_TABLE, (seek_table_bytes(frames) as u32 - 8).to_le_bytes()].as_flattened(),
    )?;
    let mut frame =
        |stored: u32, text: u32| out.write_all([stored, text].map(u32::to_le_bytes).as_flattened());
    if index.lines == 0 {
        frame(start as u32, 0)?;
    }
    entries.each(&mut |entry| {
        let stored = entry.end.wrapping_sub(start);
        start = entry.end;
        frame(stored as u32, entry.text_bytes)
    })?;
    frame(extra_bytes, 0)?;
    out.write_all(&[&frames.to_le_bytes()[..], &[0], &SEEKABLE_MAGIC].concat())
}
