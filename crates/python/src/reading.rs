//! The functions that read files.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use fleetgen::play::{PositionBatch, PositionKind};
use fleetgen::{Batch, Chunk, FileBatches, FitReport, Rules, Stats};
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Plain, Signature};
use crate::bridge::interruptible;
use crate::positions::position_arrays;

/// Boards that become an array of shape (boards, height, width).
pub struct Cells {
    flat: Vec<u8>,
    shape: [usize; 3],
}

impl Cells {
    fn new(rules: &Rules, boards: &Batch) -> Self {
        let size = rules.size();
        let mut flat = vec![0; boards.len() * size.area()];
        boards.paint(rules, &mut flat);
        Self { flat, shape: [boards.len(), size.height(), size.width()] }
    }
}

impl<'py> IntoPyObject<'py> for Cells {
    type Target = PyArray3<u8>;
    type Output = Bound<'py, PyArray3<u8>>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.flat.into_pyarray(py).reshape(self.shape)
    }
}

#[derive(IntoPyObject)]
pub struct Sampled {
    cells: Cells,
    indices: Vec<u64>,
}

#[pyfunction]
pub fn sample(py: Python<'_>, files: Vec<PathBuf>, arguments: Arguments) -> PyResult<Sampled> {
    arguments.reading(files).run(py, |settings, progress| {
        let sampled = settings.sample(progress)?;
        Ok(Sampled { cells: Cells::new(&sampled.rules, &sampled.boards), indices: sampled.indices })
    })
}

/// The records of some chunks. Python gets an array of boards, or a dict of positions' arrays.
pub struct Collected {
    rules: Rules,
    boards: Batch,
    positions: PositionBatch,
    kind: Option<PositionKind>,
}

impl Collected {
    fn new(reader: &fleetgen::Reader) -> Self {
        let rules = reader.rules().clone();
        let kind = reader.records().positions();
        Self { boards: Batch::new(&rules), rules, positions: PositionBatch::default(), kind }
    }

    fn add(&mut self, chunk: &Chunk) {
        self.boards.extend_from(&chunk.boards, 0..chunk.boards.len());
        chunk.add_positions(&mut self.positions);
    }
}

impl<'py> IntoPyObject<'py> for Collected {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(match self.kind {
            Some(kind) => position_arrays(py, &self.rules, kind, self.positions)?.into_any(),
            None => Cells::new(&self.rules, &self.boards).into_pyobject(py)?.into_any(),
        })
    }
}

/// Some files, opened once as one dataset.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct Reader {
    reader: Arc<fleetgen::Reader>,
    signature: Signature,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        py: Python<'_>,
        files: Vec<PathBuf>,
        arguments: Arguments,
        positions: bool,
    ) -> PyResult<Self> {
        let signature = arguments.signature.clone();
        arguments.reading(files).run(py, move |settings, progress| {
            let reader = if positions {
                settings.position_reader(progress)
            } else {
                settings.reader(progress)
            }?;
            reader.check_size_is_known()?;
            reader.note_doubts(progress);
            Ok(Self { reader: reader.into(), signature })
        })
    }

    fn rules(&self) -> Plain<Rules> {
        Plain(self.reader.rules().clone())
    }

    fn length(&self, py: Python<'_>) -> PyResult<u64> {
        let reader = Arc::clone(&self.reader);
        let count = interruptible(py, None, move |progress| reader.count(progress))?;
        count.map_err(|error| self.signature.raised(error))
    }

    /// The boards from `start` up to `end`, or to the end of the files.
    fn read(&self, py: Python<'_>, start: u64, end: u64) -> PyResult<Collected> {
        let reader = Arc::clone(&self.reader);
        let cells = interruptible(py, None, move |progress| {
            let mut collected = Collected::new(&reader);
            let read = reader.read(start..end, progress, |chunk| {
                collected.add(chunk);
                ControlFlow::Continue(())
            });
            read.map(|()| collected)
        })?;
        cells.map_err(|error| self.signature.raised(error))
    }

    fn batches(&self) -> PyResult<Batches> {
        let batches = FileBatches::new(Arc::clone(&self.reader));
        let batches = batches.map_err(|error| self.signature.raised(error))?;
        Ok(Batches { batches: Arc::new(Mutex::new(batches)), signature: self.signature.clone() })
    }
}

/// One pass over some files.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct Batches {
    batches: Arc<Mutex<FileBatches>>,
    signature: Signature,
}

#[pymethods]
impl Batches {
    /// The next boards, or `None` at the end.
    fn read(&self, py: Python<'_>) -> PyResult<Option<Collected>> {
        let batches = Arc::clone(&self.batches);
        let next = interruptible(py, None, move |_| {
            let mut batches = batches.lock().unwrap_or_else(PoisonError::into_inner);
            let mut collected = Collected::new(batches.reader());
            Some(batches.next_chunk()?.map(|chunk| collected.add(&chunk)).map(|()| collected))
        })?;
        next.transpose().map_err(|error| self.signature.raised(error))
    }
}

/// The fields of the package's class of this name.
#[derive(IntoPyObject)]
pub struct Converted {
    files: Vec<PathBuf>,
    boards: u64,
    bytes: u64,
}

#[pyfunction]
pub fn convert(py: Python<'_>, files: Vec<PathBuf>, arguments: Arguments) -> PyResult<Converted> {
    arguments.reading(files).run(py, |settings, progress| {
        let report = settings.convert(settings.file_destination()?, progress)?;
        Ok(Converted { files: report.files, boards: report.boards, bytes: report.bytes })
    })
}

/// The fields of the package's class of this name.
#[derive(IntoPyObject)]
pub struct Verified {
    files: Vec<PathBuf>,
    boards: u64,
}

/// It raises the first fault, with the others as a list in its attribute `others`.
#[pyfunction]
pub fn verify(py: Python<'_>, files: Vec<PathBuf>, arguments: Arguments) -> PyResult<Verified> {
    let signature = arguments.signature.clone();
    let verdict = arguments.reading(files).run(py, |settings, progress| {
        let verdict = settings.verify(progress)?;
        if !verdict.faults.is_empty() {
            // The exception says what matters, so no warning comes before it.
            progress.take_notes();
        }
        Ok(verdict)
    })?;
    let mut faults = verdict.faults.into_iter();
    if let Some(first) = faults.next() {
        let raised = signature.raised(first);
        let others: Vec<String> = faults.map(|fault| fault.explain(&signature)).collect();
        raised.value(py).setattr("others", others)?;
        return Err(raised);
    }
    let boards = verdict.sound.iter().map(|file| file.boards).sum();
    Ok(Verified { files: verdict.sound.into_iter().map(|file| file.path).collect(), boards })
}

#[pyfunction]
pub fn stats(py: Python<'_>, files: Vec<PathBuf>, arguments: Arguments) -> PyResult<Plain<Stats>> {
    arguments.reading(files).run(py, |settings, progress| settings.stats(progress).map(Plain))
}

#[pyfunction]
pub fn card(py: Python<'_>, folder: PathBuf, arguments: Arguments) -> PyResult<String> {
    arguments.reading(vec![folder]).run(py, |settings, progress| settings.card(progress))
}

#[pyfunction]
pub fn fit(
    py: Python<'_>,
    files: Vec<PathBuf>,
    arguments: Arguments,
) -> PyResult<Plain<FitReport>> {
    arguments.reading(files).run(py, |settings, progress| settings.fit(progress).map(Plain))
}
