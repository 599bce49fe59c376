//! Random access to the blocks of an indexed file.

use std::io::{self, Write};

use crate::footer::{BlockEntry, Fields, Footer, NoFooter};
use crate::framing::{self, EMPTY_END, EXTRA_HEAD, EXTRA_MEMBER, EXTRA_PAYLOAD, Entries};
use crate::layout::MAX_BLOCK_BYTES;
use crate::{Error, FileLayout, Framing, Index, MAX_MANIFEST_BYTES, SharedFile};

/// The magic and the length that start a skippable zstd frame.
const SKIPPABLE_HEAD: u64 = 8;

/// What the end of a file says about an index.
#[derive(Debug)]
pub enum Probe {
    /// It has one that describes the whole file.
    Indexed(IndexedFile),
    /// It has none.
    Absent,
    /// It has one for a file of another length, as when files are joined.
    Joined,
    /// It has one that is corrupt, or of a newer version. A scan may still read the lines.
    Unusable(Error),
}

/// An indexed file.
#[derive(Debug)]
pub struct IndexedFile {
    file: SharedFile,
    footer: Footer,
    framing: Framing,
    index: Index,
}

/// The buffers with which one thread decodes blocks.
#[derive(Default)]
pub struct Decoder {
    stored: Vec<u8>,
    text: Vec<u8>,
    inflate: Option<libdeflater::Decompressor>,
    zstd: Option<zstd::bulk::Decompressor<'static>>,
}

impl IndexedFile {
    /// Looks for an index. This reads the footer and the manifest, and nothing else.
    pub fn probe(file: SharedFile) -> Result<Probe, Error> {
        let path = &file.path().to_owned();
        let seekable = file.near_end::<9>(0)?.filter(|end| end.ends_with(&framing::SEEKABLE_MAGIC));
        let after = match seekable {
            Some(end) => framing::seek_table_bytes(Fields(&end).u32()),
            None => EMPTY_END.len() as u64,
        };
        let unusable = |fault| Ok(Probe::Unusable(Error::damaged(path, fault)));
        let footer =
            match file.near_end(after)?.map_or(Err(NoFooter::Absent), |end| Footer::parse(&end)) {
                Ok(footer) => footer,
                Err(NoFooter::Absent) => return Ok(Probe::Absent),
                Err(NoFooter::Corrupt) => return unusable("the footer fails its CRC"),
                Err(NoFooter::Version(version)) => {
                    return Ok(Probe::Unusable(Error::Newer { path: path.into(), version }));
                }
            };
        let Footer { lines, line_bytes, block_lines, .. } = footer;
        let block_bytes = u64::from(line_bytes) * u64::from(block_lines);
        if !(1..=MAX_BLOCK_BYTES).contains(&block_bytes)
            || footer.manifest_bytes as usize > MAX_MANIFEST_BYTES
            || lines.checked_mul(line_bytes.into()).is_none()
        {
            return unusable("the footer gives sizes past the limits");
        }
        let mut index = Index { manifest: Vec::new(), lines, line_bytes, block_lines };
        let payload = u128::from(footer.manifest_bytes)
            + u128::from(BlockEntry::BYTES) * u128::from(index.blocks());
        let framing = match seekable {
            Some(_) => Framing::Zstd,
            None if footer.data_start > framing::TAR_BLOCK as u64 => Framing::TarGz,
            None => Framing::Gzip,
        };
        let wrapping = if framing.is_deflate() {
            let members = payload.div_ceil(EXTRA_PAYLOAD.into());
            members * u128::from(EXTRA_MEMBER - EXTRA_PAYLOAD) + u128::from(EXTRA_HEAD)
        } else {
            SKIPPABLE_HEAD.into()
        };
        let described = u128::from(footer.extra_start) + payload + wrapping + Footer::BYTES as u128;
        if described + u128::from(after) != u128::from(file.bytes()) {
            return Ok(Probe::Joined);
        }
        index.manifest = vec![0; footer.manifest_bytes as usize];
        read_payload(&file, framing, &footer, 0, &mut index.manifest)?;
        if crc32fast::hash(&index.manifest) != footer.manifest_crc {
            return unusable("the manifest fails its CRC");
        }
        Ok(Probe::Indexed(Self { file, footer, framing, index }))
    }

    /// The file.
    pub fn file(&self) -> &SharedFile {
        &self.file
    }

    /// Its framing.
    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// Its manifest and shape.
    pub fn index(&self) -> &Index {
        &self.index
    }

    fn entries(&self, blocks: std::ops::Range<u64>) -> Result<Vec<BlockEntry>, Error> {
        let mut bytes = vec![0; ((blocks.end - blocks.start) * BlockEntry::BYTES) as usize];
        let offset = u64::from(self.footer.manifest_bytes) + blocks.start * BlockEntry::BYTES;
        read_payload(&self.file, self.framing, &self.footer, offset, &mut bytes)?;
        let mut fields = Fields(&bytes);
        let text_bytes = |block| self.index.text_bytes(block) as u32;
        Ok(blocks
            .map(|b| BlockEntry { end: fields.u64(), crc: fields.u32(), text_bytes: text_bytes(b) })
            .collect())
    }

    /// The text of a block, checked against its length and CRC.
    ///
    /// # Panics
    /// If there is no such block.
    pub fn block<'a>(&self, block: u64, decoder: &'a mut Decoder) -> Result<&'a [u8], Error> {
        assert!(block < self.index.blocks());
        let (start, entry) = match self.entries(block.saturating_sub(1)..block + 1)?[..] {
            [before, entry] => (before.end, entry),
            ref only => (self.footer.data_start, only[0]),
        };
        let damaged = |fault| Error::damaged(self.file.path(), format!("block {block} {fault}"));
        let text_bytes = entry.text_bytes as usize;
        let stored =
            entry.end.checked_sub(start).filter(|&bytes| bytes <= 2 * text_bytes as u64 + 4096);
        let stored = stored.filter(|_| entry.end <= self.footer.extra_start);
        decoder
            .stored
            .resize(stored.ok_or_else(|| damaged("has a wrong index entry"))? as usize, 0);
        self.file.read(start, &mut decoder.stored)?;
        // The spare byte shows a block that is too long, or takes the end of a deflate stream.
        decoder.text.resize(text_bytes + 1, 0);
        if decoder.decode(self.framing) != Some(text_bytes) {
            return Err(damaged("does not decompress"));
        }
        let text = &decoder.text[..text_bytes];
        if libdeflater::crc32(text) == entry.crc { Ok(text) } else { Err(damaged("fails its CRC")) }
    }

    /// Checks every byte outside the blocks: the headers, the CRC of the whole, and the index.
    pub fn check_framing(&self) -> Result<(), Error> {
        let mut name = [0; 100];
        if self.framing == Framing::TarGz {
            self.file.read(framing::TAR_HEADER_AT as u64, &mut name)?;
        }
        let layout = FileLayout {
            framing: self.framing,
            member: String::from_utf8_lossy(&name).into(),
            text_bytes: self.index.lines * u64::from(self.index.line_bytes),
            index: Some(self.index.clone()),
        };
        let damaged = |part| Error::damaged(self.file.path(), format!("its {part} is wrong"));
        let head = framing::head(&layout);
        Expect { file: &self.file, offset: 0 }.write_all(&head).map_err(|_| damaged("header"))?;
        self.check_block_ends().map_err(|_| damaged("index"))?;
        let blocks = self.index.blocks();
        let last = self.entries(blocks.saturating_sub(1)..blocks)?;
        let data_end =
            last.first().map_or(head.len() as u64, |entry| entry.end.min(self.file.bytes()));
        let mut rest = io::BufWriter::new(Expect { file: &self.file, offset: data_end });
        let same =
            framing::tail(&layout, data_end, &mut &*self, &mut rest).and_then(|()| rest.flush());
        match same {
            Ok(()) if rest.get_ref().offset == self.file.bytes() => Ok(()),
            _ => Err(damaged("trailer or index")),
        }
    }

    /// Fails unless each entry of a gzip file's index points just past an empty stored block.
    /// In a zstd file, the seek table repeats the entries, and so checks them.
    fn check_block_ends(mut self: &Self) -> io::Result<()> {
        const EMPTY_STORED_BLOCK: [u8; 4] = [0, 0, 0xff, 0xff];
        if !self.framing.is_deflate() {
            return Ok(());
        }
        let file = &self.file;
        self.each(&mut |entry| {
            let offset = entry.end.saturating_sub(EMPTY_STORED_BLOCK.len() as u64);
            Expect { file, offset }.write_all(&EMPTY_STORED_BLOCK)
        })
    }
}

impl Entries for &IndexedFile {
    fn each(&mut self, visit: &mut dyn FnMut(BlockEntry) -> io::Result<()>) -> io::Result<()> {
        const AT_ONCE: u64 = 4096;
        let blocks = self.index.blocks();
        (0..blocks).step_by(AT_ONCE as usize).try_for_each(|first| {
            let entries =
                self.entries(first..blocks.min(first + AT_ONCE)).map_err(io::Error::other)?;
            entries.into_iter().try_for_each(&mut *visit)
        })
    }
}

/// Reads part of the manifest and index, which gzip files spread over empty members.
fn read_payload(
    file: &SharedFile,
    framing: Framing,
    footer: &Footer,
    mut offset: u64,
    mut buffer: &mut [u8],
) -> Result<(), Error> {
    if framing == Framing::Zstd {
        return file.read(footer.extra_start + SKIPPABLE_HEAD + offset, buffer);
    }
    while !buffer.is_empty() {
        let member = offset / EXTRA_PAYLOAD;
        let within = offset % EXTRA_PAYLOAD;
        let (part, rest) = buffer.split_at_mut(buffer.len().min((EXTRA_PAYLOAD - within) as usize));
        file.read(footer.extra_start + member * EXTRA_MEMBER + EXTRA_HEAD + within, part)?;
        offset += part.len() as u64;
        buffer = rest;
    }
    Ok(())
}

impl Decoder {
    /// The length of the text, if the stored bytes are exactly one block.
    fn decode(&mut self, framing: Framing) -> Option<usize> {
        if framing == Framing::Zstd {
            let zstd = self.zstd.get_or_insert_default();
            return zstd.decompress_to_buffer(&self.stored, &mut self.text[..]).ok();
        }
        // The last byte comes out only if the stored bytes stop between blocks, and none is final.
        const FINAL_BLOCK_OF_ONE_BYTE: [u8; 6] = [1, 1, 0, !1, !0, SENTINEL];
        const SENTINEL: u8 = 0xa5;
        self.stored.extend(FINAL_BLOCK_OF_ONE_BYTE);
        let inflate = self.inflate.get_or_insert_default();
        let length = inflate.deflate_decompress(&self.stored, &mut self.text).ok()?;
        self.text[..length].strip_suffix(&[SENTINEL]).map(<[u8]>::len)
    }
}

/// A writer that fails unless the file already holds the bytes at its offset.
struct Expect<'a> {
    file: &'a SharedFile,
    offset: u64,
}

impl Write for Expect<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut found = vec![0; bytes.len()];
        self.file.read(self.offset, &mut found).map_err(io::Error::other)?;
        self.offset += bytes.len() as u64;
        if found == bytes { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
