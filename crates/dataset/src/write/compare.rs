//! Writing a file again, into a comparison with the file that is there.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use fleetgen_archive::{Destination, Error as FileError};
use fleetgen_core::{Progress, Sampler};
use fleetgen_queue::Workers;

use super::generator::{Journal, Maker};
use crate::error::Error;
use crate::spec::Spec;

/// A writer that fails unless it is given the next bytes of a file.
struct Comparison(File);

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut found = vec![0; bytes.len()];
        self.0.read_exact(&mut found)?;
        if found == bytes { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a file of boards has exactly the bytes that its spec makes. A sound file may not, if
/// another version wrote it.
pub(crate) fn has_remade_bytes(
    path: &Path,
    spec: &Spec,
    sampler: &Arc<Sampler>,
    workers: Workers,
    progress: &Progress,
) -> Result<bool, Error> {
    let file = File::open(path).map_err(FileError::reading(path))?;
    let length = file.metadata().map_err(FileError::reading(path))?.len();
    let destination = Destination::Stream(Box::new(Comparison(file)), path.into());
    let maker = Maker::Boards(Arc::clone(sampler));
    match maker.writer(spec, Journal::None, progress)?.write(destination, workers, progress) {
        Ok(written) => Ok(written.bytes == length),
        Err(Error::File(_)) => Ok(false),
        Err(error) => Err(error),
    }
}
