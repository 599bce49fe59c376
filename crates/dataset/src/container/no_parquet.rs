//! What stands in for Parquet in a build without it.

use fleetgen_archive::SharedFile;
use fleetgen_import::Clues;

use super::{FileSpec, Opened, Plan};
use crate::form::Table;
use crate::{Error, SettingsError};

pub(super) fn plan<'a, B: 'a>(
    _: Box<dyn Table<B>>,
    _: FileSpec,
) -> Result<Box<dyn Plan<B> + 'a>, Error> {
    Err(SettingsError::NoParquet.into())
}

pub(super) fn open(_: SharedFile, _: &Clues) -> Result<Opened, Error> {
    Err(SettingsError::NoParquet.into())
}

pub(crate) fn each_object(
    _: SharedFile,
    _: &mut dyn FnMut(serde_json::Value) -> std::ops::ControlFlow<()>,
) -> Result<(), Error> {
    Err(SettingsError::NoParquet.into())
}
