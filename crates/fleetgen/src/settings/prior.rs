//! Priors and occupancies, from wherever a user has them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Prior, Progress, Rules, Size};
use fleetgen_import::{NumberGridError, TextError, read_occupancy, read_prior};
use npyz::{NpyFile, Order};

use super::Settings;
use crate::error::Error;

/// The most bytes that are read of a file with a grid of numbers.
const MOST_BYTES: u64 = 16 << 20;

/// A grid of numbers that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumberGrid {
    /// In a file of CSV, JSON or `.npy`, or on standard input for `-`.
    File(PathBuf),
    /// As the text of CSV or JSON.
    Text(String),
}

/// A prior that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PriorSource {
    /// The prior under which every cell is equally likely to hold a ship.
    Flat,
    /// A weight for each cell.
    Weights(NumberGrid),
}

impl From<PathBuf> for PriorSource {
    /// The word `flat`, or else a file.
    fn from(name: PathBuf) -> Self {
        match name.as_os_str().eq_ignore_ascii_case("flat") {
            true => Self::Flat,
            false => Self::Weights(NumberGrid::File(name)),
        }
    }
}

impl Settings {
    /// The prior for some rules, if one was chosen.
    pub fn prior(&self, rules: &Rules, progress: &Progress) -> Result<Option<Prior>, Error> {
        Ok(match &self.prior {
            None => None,
            Some(PriorSource::Flat) => Some(flat(rules, progress)?),
            Some(PriorSource::Weights(grid)) => {
                Some(grid.read("prior", rules.size(), read_prior)?)
            }
        })
    }
}

/// The flat prior of some rules. Fitting it can take seconds, and the server and Python ask for it
/// again at every shot of a game, so the latest one is kept.
fn flat(rules: &Rules, progress: &Progress) -> Result<Prior, Error> {
    static LATEST: Mutex<Option<(Rules, Prior)>> = Mutex::new(None);
    // A fork can copy the lock while it is held, so this never waits for it.
    let latest = LATEST.try_lock().ok().and_then(|latest| latest.clone());
    if let Some((_, prior)) = latest.filter(|(fitted, _)| fitted == rules) {
        return Ok(prior);
    }
    let prior = Prior::flat(rules, progress)?;
    if let Ok(mut latest) = LATEST.try_lock() {
        *latest = Some((rules.clone(), prior.clone()));
    }
    Ok(prior)
}

impl NumberGrid {
    /// The grid as counts or shares by cell.
    pub(crate) fn occupancy(&self, size: Size) -> Result<Vec<Vec<f64>>, Error> {
        self.read("occupancy", size, read_occupancy)
    }

    fn read<T>(
        &self,
        setting: &str,
        size: Size,
        parse: fn(&str, Size) -> Result<T, NumberGridError>,
    ) -> Result<T, Error> {
        let (parsed, origin) = match self {
            Self::File(path) => (parse(&file_as_text(path)?, size), path.display().to_string()),
            Self::Text(text) => (parse(text, size), setting.into()),
        };
        parsed.map_err(|cause| Error::Numbers { origin, cause })
    }
}

/// The text of a file, or JSON with the same numbers if it is a NumPy array.
fn file_as_text(path: &Path) -> Result<String, Error> {
    let failed = FileError::reading(path);
    let mut bytes = Vec::new();
    fleetgen_archive::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(failed(io::Error::other("a grid of numbers is at most 16 MiB")).into());
    }
    if bytes.starts_with(b"\x93NUMPY") {
        let rows = array_rows(&bytes).map_err(|cause| Error::Array { path: path.into(), cause })?;
        return Ok(serde_json::json!(rows).to_string());
    }
    let text: Result<String, TextError> = fleetgen_import::read_text(&bytes[..]);
    text.map_err(|cause| Error::Text { path: path.into(), cause })
}

/// The rows of an array with two axes, or the one row of an array with one.
fn array_rows(bytes: &[u8]) -> io::Result<serde_json::Value> {
    let array = NpyFile::new(bytes)?;
    let is_fortran = array.order() == Order::Fortran;
    let shape = array.shape().to_vec();
    let numbers = array_numbers(bytes)?;
    match shape[..] {
        [_] => Ok(numbers.into()),
        [height, width]
            if !numbers.is_empty() && height.checked_mul(width) == Some(numbers.len() as u64) =>
        {
            let at =
                |y, x| numbers[if is_fortran { x * height + y } else { y * width + x } as usize];
            Ok((0..height).map(|y| (0..width).map(|x| at(y, x)).collect::<Vec<_>>()).collect())
        }
        _ => Err(io::Error::other(format!("its shape is {shape:?}"))),
    }
}

fn array_numbers(bytes: &[u8]) -> io::Result<Vec<f64>> {
    macro_rules! return_if_type_is {
        ($($number:ty),*) => {$(
            if let Ok(values) = NpyFile::new(bytes)?.try_data::<$number>() {
                return values.map(|value| Ok(value? as f64)).collect();
            }
        )*};
    }
    return_if_type_is!(f64, f32, i64, i32, i16, i8, u64, u32, u16, u8);
    let truths = NpyFile::new(bytes)?.data::<bool>().map_err(io::Error::other)?;
    truths.map(|value| value.map(f64::from)).collect()
}
