//! What stands in for Parquet in a build without it.

use fleetgen_archive::SharedFile;
use fleetgen_import::Clues;

use super::{Codec, FileHeader, Opened};
use crate::error::{Error, SpecError};
use crate::form::Table;

pub(super) fn codec<'a, B: 'a>(
    _: Box<dyn Table<B>>,
    _: FileHeader,
) -> Result<Box<dyn Codec<B> + 'a>, Error> {
    Err(SpecError::NoParquet.into())
}

pub(super) fn open(_: SharedFile, _: &Clues) -> Result<Opened, Error> {
    Err(SpecError::NoParquet.into())
}

/// Fails, since this build cannot read tables.
pub fn each_object(
    _: SharedFile,
    _: &mut dyn FnMut(serde_json::Value) -> std::ops::ControlFlow<()>,
) -> Result<(), Error> {
    Err(SpecError::NoParquet.into())
}
