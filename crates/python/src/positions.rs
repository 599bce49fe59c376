//! Positions into arrays.

use fleetgen::play::{Lists, PositionBatch, PositionKind, PositionSampler};
use fleetgen::{Progress, Rules, Seed, SettingsError, SpecError, Workers, sample_positions};
use numpy::{IntoPyArray, PyArrayMethods, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{Arguments, Signature};
use crate::bridge::interruptible_in_place;

/// Flat arrays, each with exactly the room for some positions.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arrays<'py> {
    shots: PyReadwriteArray1<'py, i16>,
    seen: PyReadwriteArray1<'py, u8>,
    sunk: PyReadwriteArray1<'py, i16>,
    board: PyReadwriteArray1<'py, u8>,
    /// It is empty unless the positions have odds.
    odds: PyReadwriteArray1<'py, f32>,
}

const HAS_ROOM: &str = "the package makes room for every position";

/// Copies values to the start of the room that is left.
fn put<T: Copy>(values: &[T], room: &mut &mut [T]) {
    room.split_off_mut(..values.len()).expect(HAS_ROOM).copy_from_slice(values);
}

/// The same for lists, each of which is padded with -1.
fn put_padded<T: Copy + Into<i32>>(lists: &Lists<T>, width: usize, room: &mut &mut [i16]) {
    for list in lists.iter() {
        let row = room.split_off_mut(..width).expect(HAS_ROOM);
        row.fill(-1);
        row.iter_mut().zip(list).for_each(|(out, &value)| *out = value.into() as i16);
    }
}

/// The arrays of some positions, with the keys and the shapes that `Positions` documents.
pub fn position_arrays<'py>(
    py: Python<'py>,
    rules: &Rules,
    kind: PositionKind,
    batch: PositionBatch,
) -> PyResult<Bound<'py, PyDict>> {
    fn padded<T: Copy + Into<i32>>(lists: &Lists<T>, width: usize) -> Vec<i16> {
        let mut rows = vec![0; lists.lengths().len() * width];
        put_padded(lists, width, &mut &mut rows[..]);
        rows
    }
    let rows = batch.index.len();
    let area = rules.size().area();
    let ships = rules.ships().len();
    let grids = [rows, rules.size().height(), rules.size().width()];
    let arrays = PyDict::new(py);
    arrays.set_item("index", batch.index.into_pyarray(py))?;
    arrays.set_item("shots", padded(&batch.shots, area).into_pyarray(py).reshape([rows, area])?)?;
    arrays.set_item("seen", batch.seen.into_pyarray(py).reshape(grids)?)?;
    arrays.set_item("sunk", padded(&batch.sunk, ships).into_pyarray(py).reshape([rows, ships])?)?;
    arrays.set_item("board", batch.board.into_pyarray(py).reshape(grids)?)?;
    if kind.odds {
        arrays.set_item("odds", batch.odds.into_pyarray(py).reshape(grids)?)?;
    }
    if kind.prompt {
        let text = |prompt| PyString::new(py, &String::from_utf8_lossy(prompt)).into_any().unbind();
        arrays.set_item(
            "prompt",
            batch.prompt.iter().map(text).collect::<Vec<_>>().into_pyarray(py),
        )?;
    }
    Ok(arrays)
}

/// A prepared sampler of positions.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct PositionStream(PositionSampler);

#[pymethods]
impl PositionStream {
    #[new]
    fn new(py: Python<'_>, arguments: Arguments) -> PyResult<Self> {
        arguments.run(py, |settings, progress| settings.position_sampler(progress).map(Self))
    }

    /// The number of positions that the settings come to.
    fn length(&self, arguments: Arguments) -> PyResult<u64> {
        let Arguments { settings, signature, .. } = arguments;
        let range =
            match settings.boards.ok_or_else(|| signature.raised(SettingsError::NoAmount))? {
                fleetgen::Amount::All => Err(SpecError::Endless("positions")),
                amount => amount.range(settings.start, None),
            };
        range.map(|range| range.end - range.start).map_err(|error| signature.raised(error))
    }

    /// Fills some arrays with the positions from `start` on, and returns any prompts.
    fn fill(
        &self,
        py: Python<'_>,
        seed: u64,
        start: u64,
        mut arrays: Arrays<'_>,
        threads: Option<usize>,
    ) -> PyResult<Vec<String>> {
        /// A sampler whose pieces are at least this long makes one in milliseconds.
        const QUICK_PIECE: u64 = 8192;
        let rules = self.0.boards().rules();
        let area = rules.size().area();
        let mut shots = arrays.shots.as_slice_mut()?;
        let mut seen = arrays.seen.as_slice_mut()?;
        let mut sunk = arrays.sunk.as_slice_mut()?;
        let mut board = arrays.board.as_slice_mut()?;
        let mut odds = arrays.odds.as_slice_mut()?;
        let positions = (seen.len() / area) as u64;
        let mut prompts = Vec::new();
        let take = |batch: &PositionBatch| {
            put_padded(&batch.shots, area, &mut shots);
            put(&batch.seen, &mut seen);
            put_padded(&batch.sunk, rules.ships().len(), &mut sunk);
            put(&batch.board, &mut board);
            put(&batch.odds, &mut odds);
            prompts
                .extend(batch.prompt.iter().map(|text| String::from_utf8_lossy(text).into_owned()));
        };
        let fill = |progress: &Progress| {
            let range = start..start + positions;
            sample_positions(&self.0, Seed(seed), range, Workers::new(threads)?, progress, take)
        };
        let filled = if positions <= QUICK_PIECE && self.0.piece() >= QUICK_PIECE {
            py.detach(|| fill(&Progress::new()))
        } else {
            interruptible_in_place(py, fill)?
        };
        filled.map_err(|error| Signature::default().raised(error))?;
        Ok(prompts)
    }
}
