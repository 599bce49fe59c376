//! The list of the blocks written. It becomes the index, and lets a broken run go on.
//!
//! On disk it is a header with the manifest, and then a record for each block. The header and each
//! record end with their own CRC-32, so a torn tail shows.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::staged::{JOURNAL, PARTIAL, Staged, companion};
use crate::footer::{BlockEntry, Fields};
use crate::framing::Entries;
use crate::layout::MAX_BLOCK_BYTES;
use crate::{Error, Index, MAX_MANIFEST_BYTES};

const MAGIC: &[u8; 16] = b"fleetgen jrnl 1\n";

/// The end, the text's CRC and length, the stored bytes' CRC, the blocks not yet synced, a check.
const RECORD: usize = 28;

/// Resuming checks at least this much of the end of the data, synced or not.
const RECHECKED_BYTES: u64 = 256 << 20;

/// The most time for which a record waits in memory, while more follow.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

trait Store: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Store for T {}

pub(super) struct Journal {
    store: BufWriter<Box<dyn Store>>,
    /// The same store, if it is a file that outlives the run.
    file: Option<Arc<File>>,
    /// The offset of the first record.
    start: u64,
    blocks: u64,
    flushed: Instant,
}

struct JournalRecord {
    entry: BlockEntry,
    stored_crc: u32,
    unsynced: u32,
}

/// What the journal of an unfinished run says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfinished {
    /// The manifest of its index.
    pub manifest: Vec<u8>,
    /// The lines in each of its blocks, which a run that resumes it must keep.
    pub block_lines: u32,
}

impl Unfinished {
    /// The unfinished run for an output, if there is one that can be resumed.
    pub fn find(path: &Path) -> Option<Self> {
        let file = File::open(companion(path, JOURNAL)).ok();
        let file = file.filter(|_| companion(path, PARTIAL).exists())?;
        let mut bytes = Vec::new();
        file.take(MAX_MANIFEST_BYTES as u64 + 64).read_to_end(&mut bytes).ok()?;
        let (fields, rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(8)?;
        let mut fields = Fields(fields);
        let block_lines = fields.u32();
        let manifest_bytes = fields.u32();
        let run = Self { manifest: rest.get(..manifest_bytes as usize)?.to_vec(), block_lines };
        (block_lines > 0 && bytes.starts_with(&run.header())).then_some(run)
    }

    fn header(&self) -> Vec<u8> {
        let fields = [self.block_lines, self.manifest.len() as u32].map(u32::to_le_bytes);
        let mut bytes = [MAGIC, fields.as_flattened(), &self.manifest].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The records from the reader's place on, up to the first that is torn or missing.
fn records(store: impl Read) -> impl Iterator<Item = JournalRecord> {
    let mut store = BufReader::new(store);
    std::iter::from_fn(move || {
        let mut bytes = [0; RECORD];
        store.read_exact(&mut bytes).ok()?;
        let mut fields = Fields(&bytes);
        let entry = BlockEntry { end: fields.u64(), crc: fields.u32(), text_bytes: fields.u32() };
        let record = JournalRecord { entry, stored_crc: fields.u32(), unsynced: fields.u32() };
        (fields.u32() == crc32fast::hash(&bytes[..RECORD - 4])).then_some(record)
    })
}

impl Journal {
    fn new(store: Box<dyn Store>, start: u64, blocks: u64) -> Self {
        Self { store: BufWriter::new(store), file: None, start, blocks, flushed: Instant::now() }
    }

    /// A journal that only feeds the index. Past a megabyte it moves to an unnamed file.
    pub fn temporary() -> Self {
        Self::new(Box::new(tempfile::spooled_tempfile(1 << 20)), 0, 0)
    }

    /// The journal of a partial file, with the offset at which its good blocks end.
    pub fn open(
        staged: &Staged,
        index: &Index,
        data_start: u64,
        resume: bool,
    ) -> Result<(Self, u64), Error> {
        let run = Unfinished { manifest: index.manifest.clone(), block_lines: index.block_lines };
        let earlier = Unfinished::find(staged.path()).filter(|_| resume && staged.keep);
        if earlier.as_ref().is_some_and(|earlier| *earlier != run) {
            return Err(Error::OtherRun { path: companion(staged.path(), PARTIAL) });
        }
        let path = companion(staged.path(), JOURNAL);
        let header = run.header();
        let start = header.len() as u64;
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            staged.guard_like_the_old_file(&file);
            let good = match earlier {
                Some(_) => good_blocks(&file, start, staged.file(), data_start)?,
                None => Good { blocks: 0, end: data_start },
            };
            file.set_len(start + good.blocks * RECORD as u64)?;
            file.rewind()?;
            file.write_all(&header)?;
            file.seek(SeekFrom::End(0))?;
            let file = Arc::new(file);
            let journal = Self::new(Box::new(Arc::clone(&file)), start, good.blocks);
            Ok((Self { file: Some(file), ..journal }, good.end))
        };
        open().map_err(Error::writing(&path))
    }

    /// The file to sync, unless the journal is temporary.
    pub fn file(&self) -> Option<Arc<File>> {
        self.file.clone()
    }

    pub fn blocks(&self) -> u64 {
        self.blocks
    }

    /// Adds a block that has been written, when `durable` blocks are known to be on the disk.
    pub fn record(&mut self, entry: BlockEntry, stored_crc: u32, durable: u64) -> io::Result<()> {
        self.blocks += 1;
        let unsynced = u32::try_from(self.blocks - durable).unwrap_or(u32::MAX);
        let mut bytes = [0; RECORD];
        bytes[..8].copy_from_slice(&entry.end.to_le_bytes());
        let fields = [entry.crc, entry.text_bytes, stored_crc, unsynced];
        bytes[8..RECORD - 4].copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
        let check = crc32fast::hash(&bytes[..RECORD - 4]);
        bytes[RECORD - 4..].copy_from_slice(&check.to_le_bytes());
        self.store.write_all(&bytes)?;
        if self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flushed = Instant::now();
            self.store.flush()?;
        }
        Ok(())
    }
}

impl Entries for Journal {
    fn each(&mut self, visit: &mut dyn FnMut(BlockEntry) -> io::Result<()>) -> io::Result<()> {
        self.store.seek(SeekFrom::Start(self.start))?;
        let mut records = records(self.store.get_mut());
        (0..self.blocks).try_for_each(|_| {
            visit(records.next().ok_or_else(|| io::Error::other("its journal was damaged"))?.entry)
        })
    }
}

/// The blocks at the start of the data that are whole.
struct Good {
    blocks: u64,
    /// The offset after the last of them.
    end: u64,
}

fn good_blocks(
    mut journal: &File,
    start: u64,
    mut data: &File,
    data_start: u64,
) -> io::Result<Good> {
    let mut good = Good { blocks: 0, end: data_start };
    let length = data.metadata()?.len();
    journal.seek(SeekFrom::Start(start))?;
    let present = (1u64..).zip(records(journal).take_while(|record| record.entry.end <= length));
    let Some((blocks, last)) = present.last() else { return Ok(good) };
    let durable = blocks.saturating_sub(last.unsynced.into());

    journal.seek(SeekFrom::Start(start))?;
    let mut stored = Vec::new();
    for JournalRecord { entry, stored_crc, .. } in records(journal).take(blocks as usize) {
        let bytes = entry.end.checked_sub(good.end);
        let Some(bytes) = bytes.filter(|&bytes| bytes <= 2 * MAX_BLOCK_BYTES) else { break };
        if good.blocks >= durable || entry.end + RECHECKED_BYTES > last.entry.end {
            stored.resize(bytes as usize, 0);
            data.seek(SeekFrom::Start(good.end))?;
            data.read_exact(&mut stored)?;
            if crc32fast::hash(&stored) != stored_crc {
                break;
            }
        }
        good = Good { blocks: good.blocks + 1, end: entry.end };
    }
    Ok(good)
}
