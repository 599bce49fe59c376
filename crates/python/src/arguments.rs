//! The arguments of a call as settings, and errors as exceptions that name those arguments.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::PathBuf;

use fleetgen::{
    DatasetError, Error, Fault, FileError, Grid, NumberGrid, Progress, RulesSource, Setting,
    Settings, Shots, Syntax, Usage,
};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::bridge::interruptible;

/// What `_arguments.call` makes. Every argument of the function is named, even if it is `None`.
#[derive(FromPyObject)]
struct Call<'py> {
    /// The values by setting, as lists, dicts, strings and numbers.
    values: Bound<'py, PyAny>,
    /// The arguments that name a file. A path need not be valid text.
    paths: HashMap<String, PathBuf>,
}

/// The settings that a function takes.
#[derive(Clone, Default)]
pub struct Signature(Vec<Setting>);

/// The arguments of a call.
#[derive(Default)]
pub struct Arguments {
    pub settings: Settings,
    pub signature: Signature,
    /// A Python function that says when to stop long work.
    pub is_cancelled: Option<Py<PyAny>>,
}

impl<'a, 'py> FromPyObject<'a, 'py> for Arguments {
    type Error = PyErr;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let Call { values, mut paths } = object.extract()?;
        let values: Map<String, Value> = pythonize::depythonize(&values)
            .map_err(|cause| PyValueError::new_err(format!("an argument is not valid: {cause}")))?;
        let mut settings = Settings::default();
        let mut signature = Signature::default();
        for (name, value) in &values {
            let setting = name.parse().map_err(|_| PyTypeError::new_err(name.clone()))?;
            signature.0.push(setting);
            settings.set(setting, value).map_err(|error| signature.raised(error))?;
        }
        if let Some(name) = paths.remove("rules") {
            settings.rules = Some(RulesSource::Named(name));
        }
        if let Some(path) = paths.remove("shots") {
            settings.shots = Some(Shots::File(path));
        }
        if let Some(path) = paths.remove("grid") {
            settings.grid = Some(Grid::File(path));
        }
        if let Some(name) = paths.remove("prior") {
            settings.prior = Some(name.into());
        }
        if let Some(path) = paths.remove("occupancy") {
            settings.occupancy = Some(NumberGrid::File(path));
        }
        settings.record = paths.remove("record");
        // Here `-` is a file like any other, since there is no standard output to write to.
        let as_file = |path: PathBuf| if path.as_os_str() == "-" { "./-".into() } else { path };
        settings.output = paths.remove("output").map(as_file);
        Ok(Self { settings, signature, is_cancelled: None })
    }
}

impl Arguments {
    /// Runs long work on the settings, and turns its notes into warnings.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Settings, &Progress) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Self { settings, signature, is_cancelled } = self;
        let (result, notes) = interruptible(py, is_cancelled, move |progress| {
            (work(&settings, progress), progress.take_notes())
        })?;
        let value = result.map_err(|error| signature.raised(error))?;
        warn(py, notes)?;
        Ok(value)
    }

    /// The same arguments, with some files to read.
    pub fn reading(mut self, files: Vec<PathBuf>) -> Self {
        self.settings.files = files;
        self
    }
}

/// Warns the caller of the package's function about each note.
pub fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    const STACK_LEVEL: i32 = 2;
    for note in notes {
        py.import("warnings")?.call_method1("warn", (note, py.None(), STACK_LEVEL))?;
    }
    Ok(())
}

/// A result of the library, which Python gets as dicts and lists with the keys of its JSON.
pub struct Plain<T>(pub T);

impl<'py, T: Serialize> IntoPyObject<'py> for Plain<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }
}

impl Syntax for Signature {
    fn spell(&self, setting: Setting, usage: Usage) -> Option<String> {
        self.0.contains(&setting).then(|| match usage {
            Usage::Name => format!("{setting}="),
            Usage::On => format!("{setting}=True"),
            Usage::Word(word) => format!("{setting}=\"{word}\""),
        })
    }
}

impl Signature {
    /// The exception for an error: a kind of `OSError`, or `ValueError`.
    pub fn raised(&self, error: impl Into<Error>) -> PyErr {
        let error = error.into();
        let message = error.explain(self);
        match (error.fault(), &error) {
            (Fault::Settings | Fault::Data, _) => PyValueError::new_err(message),
            (Fault::Interrupted, _) => PyKeyboardInterrupt::new_err(()),
            (Fault::Io | Fault::ClosedPipe, Error::Dataset(error)) => os_error(error, message),
            (Fault::Io | Fault::ClosedPipe, _) => PyOSError::new_err(message),
        }
    }
}

/// An `OSError` with its `errno` and `filename`. Python picks the subclass by the number.
fn os_error(error: &DatasetError, message: String) -> PyErr {
    let (kind, path) = match error {
        DatasetError::File(FileError::Read { path, cause } | FileError::Write { path, cause }) => {
            if let Some(number) = cause.raw_os_error().filter(|_| cfg!(unix)) {
                return PyOSError::new_err((number, message, path.as_os_str().to_owned()));
            }
            (cause.kind(), path)
        }
        DatasetError::File(FileError::Exists { path } | FileError::Unfinished { path })
        | DatasetError::UnfinishedShards { finished: path, .. } => (ErrorKind::AlreadyExists, path),
        DatasetError::File(FileError::Locked { path }) => (ErrorKind::WouldBlock, path),
        DatasetError::File(FileError::Newer { path, .. } | FileError::OtherRun { path }) => {
            (ErrorKind::InvalidInput, path)
        }
        _ => return PyOSError::new_err(message),
    };
    let name = match kind {
        ErrorKind::AlreadyExists => "EEXIST",
        ErrorKind::BrokenPipe => "EPIPE",
        ErrorKind::InvalidInput => "EINVAL",
        ErrorKind::IsADirectory => "EISDIR",
        ErrorKind::NotFound => "ENOENT",
        ErrorKind::PermissionDenied => "EACCES",
        ErrorKind::WouldBlock => "EAGAIN",
        _ => "EIO",
    };
    let number = Python::attach(|py| py.import("errno")?.getattr(name)?.extract::<i32>());
    match number {
        Ok(number) => PyOSError::new_err((number, message, path.as_os_str().to_owned())),
        Err(failure) => failure,
    }
}
