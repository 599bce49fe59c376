//! The functions that read files.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use fleetgen::{
    Batch, Destination, FileBatch, FileBatches, Files, Rules, SettingsError, rules_json,
};
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Arguments, Signature};
use crate::bridge::interruptible;

/// A result, with things worth knowing, which become warnings.
#[derive(IntoPyObject)]
pub struct Noted<T> {
    pub value: T,
    pub notes: Vec<String>,
}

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
pub fn sample(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    arguments: Arguments,
) -> PyResult<Noted<Sampled>> {
    arguments.run(py, |settings, progress| {
        let amount = settings.boards.ok_or(SettingsError::NoAmount)?;
        let inputs = settings.inputs(paths)?;
        let sample = inputs.sample(amount.at_most(), settings.seed_or_drawn(), progress)?;
        let (rules, boards) = sample.boards()?;
        let mut notes = sample.notes().to_vec();
        notes.extend(sample.doubt(&rules));
        notes.extend(sample.shortfall(amount));
        let value =
            Sampled { cells: Cells::new(&rules, &boards), indices: sample.indices().collect() };
        Ok(Noted { value, notes })
    })
}

#[derive(IntoPyObject)]
pub struct Read {
    cells: Cells,
    /// The rules as JSON.
    rules: String,
}

/// The boards from `start` up to `end`, or to the end of the files.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    start: u64,
    end: u64,
    arguments: Arguments,
) -> PyResult<Noted<Read>> {
    arguments.run(py, move |settings, progress| {
        let mut notes = Vec::new();
        let FileBatch { rules, boards, .. } =
            settings.inputs(paths)?.slice(start..end, &mut notes, progress)?;
        let value =
            Read { cells: Cells::new(&rules, &boards), rules: rules_json(&rules).to_string() };
        Ok(Noted { value, notes })
    })
}

#[pyfunction]
pub fn length(py: Python<'_>, paths: Vec<PathBuf>, arguments: Arguments) -> PyResult<u64> {
    arguments.run(py, |settings, progress| {
        let inputs = settings.inputs(paths)?.expanded(&mut Vec::new(), progress)?;
        inputs.infos(progress).map(|info| Ok(info?.boards)).sum()
    })
}

/// One pass over some files.
#[pyclass(frozen, module = "fleetgen._native")]
pub struct Reader {
    batches: Arc<Mutex<FileBatches>>,
    signature: Signature,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(paths: Vec<PathBuf>, arguments: Arguments) -> PyResult<Self> {
        let Arguments { settings, signature, .. } = arguments;
        let inputs = settings.inputs(paths).map_err(|error| signature.raised(error))?;
        Ok(Self { batches: Arc::new(Mutex::new(Files::from(inputs).batches())), signature })
    }

    /// The next boards, or `None` at the end.
    fn read(&self, py: Python<'_>) -> PyResult<Option<Cells>> {
        let batches = Arc::clone(&self.batches);
        let next = interruptible(py, None, move |_| {
            let next = batches.lock().unwrap_or_else(PoisonError::into_inner).next();
            next.map(|batch| batch.map(|batch| Cells::new(&batch.rules, &batch.boards)))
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
pub fn convert(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    arguments: Arguments,
) -> PyResult<Noted<Converted>> {
    arguments.run(py, |settings, progress| {
        let path = settings.output.clone().ok_or(SettingsError::NeedsFile("converting"))?;
        let destination = Destination::File(path, settings.existing());
        let done = settings.conversion(paths)?.run(destination, progress)?;
        let report = done.report;
        let value = Converted { files: report.files, boards: report.boards, bytes: report.bytes };
        Ok(Noted { value, notes: done.notes })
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
pub fn verify(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    arguments: Arguments,
) -> PyResult<Noted<Verified>> {
    let signature = arguments.signature.clone();
    let verdict =
        arguments.run(py, |settings, progress| settings.inputs(paths)?.verify(progress))?;
    let mut faults = verdict.faults.into_iter();
    if let Some(first) = faults.next() {
        let raised = signature.raised(first);
        let others: Vec<String> = faults.map(|fault| fault.explain(&signature)).collect();
        raised.value(py).setattr("others", others)?;
        return Err(raised);
    }
    let boards = verdict.sound.iter().map(|file| file.boards).sum();
    let files = verdict.sound.into_iter().map(|file| file.path).collect();
    Ok(Noted { value: Verified { files, boards }, notes: verdict.notes })
}

/// The statistics as JSON.
#[pyfunction]
pub fn stats(py: Python<'_>, paths: Vec<PathBuf>, arguments: Arguments) -> PyResult<Noted<String>> {
    arguments.run(py, |settings, progress| {
        let stats = settings.inputs(paths)?.stats(progress)?;
        let value = serde_json::to_string(&stats).expect("statistics are plain data");
        Ok(Noted { value, notes: stats.notes })
    })
}

#[pyfunction]
pub fn card(py: Python<'_>, folder: PathBuf, arguments: Arguments) -> PyResult<Noted<String>> {
    arguments.run(py, |settings, progress| {
        let card = settings.inputs([folder])?.card(progress)?;
        Ok(Noted { value: card.text, notes: card.notes })
    })
}
