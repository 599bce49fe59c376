//! Writing blocks in order, to a stream or to a file that can be resumed.

mod journal;
mod staged;
mod syncer;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use journal::Journal;
pub use journal::Unfinished;
pub use staged::{Existing, Staged, is_stream};
use syncer::Syncer;

use crate::footer::Entry;
use crate::{Block, Container, Error, Layout, framing};

enum Sink {
    Stream(Box<dyn Write + Send>),
    File(Syncer, Staged),
}

/// Frames blocks as a file. Dropping it leaves a partial file that a later run can resume.
pub struct Writer {
    layout: Layout,
    name: PathBuf,
    // The journal is flushed on drop, which must come before the sink gives up its lock.
    journal: Journal,
    sink: Sink,
    bytes: u64,
}

impl Writer {
    /// A writer to a stream. `name` is for messages.
    pub fn to_stream(
        mut out: Box<dyn Write + Send>,
        name: &Path,
        layout: Layout,
    ) -> Result<Self, Error> {
        layout.check()?;
        let head = framing::head(&layout);
        out.write_all(&head).map_err(Error::writing(name))?;
        let (journal, sink) = (Journal::temporary(), Sink::Stream(out));
        Ok(Self { layout, name: name.into(), journal, sink, bytes: head.len() as u64 })
    }

    /// A writer to a file, which bears its name only once it is finished.
    ///
    /// With `existing.resume` it takes up an unfinished run of the same layout after its last good
    /// block. A layout without a catalog cannot be resumed.
    pub fn to_file(path: &Path, layout: Layout, existing: Existing) -> Result<Self, Error> {
        layout.check()?;
        let mut staged = Staged::open(path, existing)?;
        let head = framing::head(&layout);
        let (journal, bytes) = match &layout.catalog {
            Some(catalog) => {
                Journal::open(&mut staged, catalog, head.len() as u64, existing.resume)?
            }
            None => (Journal::temporary(), head.len() as u64),
        };
        staged.restart(&head, bytes)?;
        let syncer =
            Syncer::start(staged.file(), journal.blocks()).map_err(Error::writing(path))?;
        Ok(Self { layout, name: path.into(), journal, sink: Sink::File(syncer, staged), bytes })
    }

    /// The blocks written so far, by this run and by those that it resumes.
    pub fn blocks(&self) -> u64 {
        self.journal.blocks()
    }

    /// The bytes written so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Writes the next block.
    pub fn push(&mut self, block: &Block) -> Result<(), Error> {
        let promised;
        let (mut stored, mut stored_crc) = (&block.stored, block.stored_crc);
        if self.bytes == 0
            && self.layout.container == Container::Zstd
            && self.layout.index().is_some()
        {
            let (header, rest) = stored.split_at(framing::zstd_header_bytes(stored[4]));
            promised = [header, &framing::ZSTD_PROMISE, rest].concat();
            (stored, stored_crc) = (&promised, crc32fast::hash(&promised));
        }
        self.bytes += stored.len() as u64;
        let entry = Entry { end: self.bytes, crc: block.crc, text_bytes: block.text_bytes };
        let written = match &mut self.sink {
            Sink::Stream(out) if self.layout.container == Container::Plain => out.write_all(stored),
            Sink::Stream(out) => {
                out.write_all(stored).and_then(|()| self.journal.record(entry, stored_crc, 0))
            }
            Sink::File(syncer, staged) => staged.write_all(stored).and_then(|()| {
                let durable = syncer.written(self.journal.blocks() + 1)?;
                self.journal.record(entry, stored_crc, durable)
            }),
        };
        written.map_err(Error::writing(&self.name))
    }

    /// Writes the end of the file, gives it its name, and returns its size.
    pub fn finish(mut self) -> Result<u64, Error> {
        let out: &mut dyn Write = match &mut self.sink {
            Sink::Stream(out) => out,
            Sink::File(_, staged) => staged,
        };
        let mut out = BufWriter::new(Counted(out, self.bytes));
        let ended = framing::tail(&self.layout, self.bytes, &mut self.journal, &mut out);
        ended.and_then(|()| out.flush()).map_err(Error::writing(&self.name))?;
        let bytes = out.into_parts().0.1;
        if let Sink::File(syncer, staged) = self.sink {
            syncer.stop().map_err(Error::writing(&self.name))?;
            drop(self.journal);
            staged.commit()?;
        }
        Ok(bytes)
    }
}

/// A writer, and a total that it advances.
struct Counted<'a>(&'a mut dyn Write, u64);

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1 += written as u64)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}
