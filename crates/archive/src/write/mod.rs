//! Writing blocks in order, to a stream or to a file that can be resumed.

mod journal;
mod output;
mod staged;
mod syncer;

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::path::Path;

use journal::Journal;
pub use journal::Unfinished;
pub use output::{Destination, Output, write_whole};
use staged::Staged;
pub use staged::{Existing, companions, make_parents};
use syncer::Syncer;

use crate::footer::BlockEntry;
use crate::{Block, Error, FileLayout, Framing, framing};

/// Frames blocks as a file. Dropping it leaves a partial file that a later run can resume.
pub struct Writer {
    layout: FileLayout,
    // The journal is flushed on drop, and the syncer holds the file. Both must go before the output
    // gives up its lock, so the order of these fields matters.
    journal: Journal,
    /// Only a file with a journal has one.
    syncer: Option<Syncer>,
    output: Output,
}

impl Writer {
    /// A writer to a stream. `name` is for messages.
    pub fn to_stream(
        out: Box<dyn Write + Send>,
        name: &Path,
        layout: FileLayout,
    ) -> Result<Self, Error> {
        Self::to_output(Output::create(Destination::Stream(out, name.into()))?, layout)
    }

    /// A writer to an empty output. It keeps no journal, so it cannot be resumed.
    pub fn to_output(mut output: Output, layout: FileLayout) -> Result<Self, Error> {
        layout.check()?;
        output.write_all(&framing::head(&layout)).map_err(Error::writing(output.name()))?;
        Ok(Self { layout, journal: Journal::temporary(), syncer: None, output })
    }

    /// A writer to a file, which bears its name only once it is finished.
    ///
    /// With `existing.resume` it takes up an unfinished run of the same layout after its last good
    /// block. A layout without a index cannot be resumed.
    pub fn to_file(path: &Path, layout: FileLayout, existing: Existing) -> Result<Self, Error> {
        layout.check()?;
        let mut staged = Staged::open(path, existing)?;
        let head = framing::head(&layout);
        let data_start = head.len() as u64;
        let (journal, data_end) = match &layout.index {
            Some(index) => Journal::open(&staged, index, data_start, existing.resume)?,
            None => (Journal::temporary(), data_start),
        };
        staged.restart(&head, data_end)?;
        let syncer = Syncer::start(&staged, &journal).map_err(Error::writing(path))?;
        Ok(Self { layout, journal, syncer: Some(syncer), output: Output::staged(staged, data_end) })
    }

    /// The blocks written so far, by this run and by those that it resumes.
    pub fn blocks(&self) -> u64 {
        self.journal.blocks()
    }

    /// The bytes written so far.
    pub fn bytes(&self) -> u64 {
        self.output.bytes()
    }

    /// Writes the next block.
    pub fn push(&mut self, block: &Block) -> Result<(), Error> {
        let mut block = Cow::Borrowed(block);
        let promises_index =
            self.layout.framing == Framing::Zstd && self.layout.stored_index().is_some();
        if promises_index && self.bytes() == 0 {
            framing::promise_index(block.to_mut());
        }
        self.write_block(&block).map_err(|cause| Error::writing(self.output.name())(cause))
    }

    fn write_block(&mut self, block: &Block) -> std::io::Result<()> {
        self.output.write_all(&block.stored)?;
        let durable = match &mut self.syncer {
            Some(syncer) => syncer.written(self.journal.blocks() + 1)?,
            // Plain text has no index, so it needs no list of its blocks.
            None if self.layout.framing == Framing::Plain => return Ok(()),
            None => 0,
        };
        let entry = BlockEntry { end: self.bytes(), crc: block.crc, text_bytes: block.text_bytes };
        self.journal.record(entry, block.stored_crc, durable)
    }

    /// Writes the end of the file, gives it its name, and returns its size.
    pub fn finish(mut self) -> Result<u64, Error> {
        self.write_tail().map_err(|cause| Error::writing(self.output.name())(cause))?;
        drop(self.journal);
        self.output.finish()
    }

    fn write_tail(&mut self) -> std::io::Result<()> {
        let data_end = self.output.bytes();
        let mut out = BufWriter::new(&mut self.output);
        framing::tail(&self.layout, data_end, &mut self.journal, &mut out)?;
        out.flush()?;
        self.syncer.take().map_or(Ok(()), Syncer::stop)
    }
}
