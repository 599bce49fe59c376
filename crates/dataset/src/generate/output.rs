//! Where pieces go: a file or a stream, in any container.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fleetgen_archive::{Error, Existing, Layout, Staged, Writer, is_stream};
use fleetgen_core::Rules;

use super::encoder::Piece;
use crate::{Format, parquet};

/// Where a dataset or a sample is written.
#[non_exhaustive]
pub enum Destination {
    /// Any writer, with a name for messages.
    Stream(Box<dyn Write + Send>, PathBuf),
    /// A file, which bears its name only when complete. A pipe or a device is written in place.
    File(PathBuf, Existing),
}

impl Destination {
    /// Fails if a finished file is in the way, for callers that have long work to do first.
    pub fn check(&self) -> Result<(), crate::Error> {
        match self.regular_file() {
            Some((path, existing)) if !existing.resume => Ok(existing.check(path)?),
            _ => Ok(()),
        }
    }

    /// The file, unless this is a stream, a pipe or a device.
    pub(super) fn regular_file(&self) -> Option<(&Path, Existing)> {
        match self {
            Self::File(path, existing) if !is_stream(path) => Some((path, *existing)),
            _ => None,
        }
    }

    /// Turns a pipe or a device into a stream.
    fn opened(self) -> Result<Self, Error> {
        match self {
            Self::File(path, _) if is_stream(&path) => {
                let out =
                    File::options().append(true).open(&path).map_err(Error::writing(&path))?;
                Ok(Self::Stream(Box::new(out), path))
            }
            other => Ok(other),
        }
    }
}

/// Writes a small file, such as a picture, that bears its name only when complete.
pub fn write_whole(path: &Path, force: bool, bytes: &[u8]) -> Result<(), crate::Error> {
    let mut out = Bytes::open(Destination::File(path.into(), Existing::forced(force)))?;
    out.write_all(bytes).map_err(Error::writing(path))?;
    Ok(out.finish().map(drop)?)
}

/// An output with no framing and no journal.
pub(crate) struct Bytes {
    sink: Sink,
    name: PathBuf,
    written: u64,
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    File(Staged),
}

impl Bytes {
    fn open(destination: Destination) -> Result<Self, Error> {
        let (sink, name) = match destination.opened()? {
            Destination::Stream(out, name) => (Sink::Stream(out), name),
            Destination::File(path, existing) => {
                (Sink::File(Staged::create(&path, existing)?), path)
            }
        };
        Ok(Self { sink, name, written: 0 })
    }

    fn sink(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(out) => out,
            Sink::File(staged) => staged,
        }
    }

    fn finish(mut self) -> Result<u64, Error> {
        self.flush().map_err(Error::writing(&self.name))?;
        if let Sink::File(staged) = self.sink {
            staged.commit()?;
        }
        Ok(self.written)
    }
}

impl Write for Bytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes).inspect(|&written| self.written += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

/// An open file that takes pieces in order.
pub(crate) enum Output {
    Blocks(Box<Writer>),
    Parquet(Box<parquet::Writer<Bytes>>, PathBuf),
}

impl Output {
    pub fn blocks(destination: Destination, layout: Layout) -> Result<Self, Error> {
        Ok(Self::Blocks(Box::new(match destination.opened()? {
            Destination::Stream(out, name) => Writer::to_stream(out, &name, layout)?,
            Destination::File(path, existing) => Writer::to_file(&path, layout, existing)?,
        })))
    }

    pub fn parquet(
        destination: Destination,
        rules: &Rules,
        format: Format,
        manifest: &[u8],
    ) -> Result<Self, Error> {
        let out = Bytes::open(destination)?;
        let name = out.name.clone();
        let writer =
            parquet::Writer::new(out, rules, format, manifest).map_err(Error::writing(&name))?;
        Ok(Self::Parquet(Box::new(writer), name))
    }

    /// The pieces that an earlier run left.
    pub fn resumed(&self) -> u64 {
        if let Self::Blocks(writer) = self { writer.blocks() } else { 0 }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Blocks(writer) => writer.bytes(),
            Self::Parquet(writer, _) => writer.bytes(),
        }
    }

    pub fn push(&mut self, piece: &mut Piece) -> Result<(), Error> {
        match self {
            Self::Blocks(writer) => writer.push(&piece.block),
            Self::Parquet(writer, name) => {
                writer.push(&mut piece.pages).map_err(Error::writing(name))
            }
        }
    }

    /// Completes the file, and returns its size.
    pub fn finish(self) -> Result<u64, Error> {
        match self {
            Self::Blocks(writer) => writer.finish(),
            Self::Parquet(writer, name) => writer.finish().map_err(Error::writing(&name))?.finish(),
        }
    }
}
