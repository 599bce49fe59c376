//! The arguments of a call as settings, and errors as exceptions that name those arguments.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::PathBuf;

use fleetgen::{
    Error, Fault, FileError, Grid, RulesSource, Setting, Settings, Shots, Syntax, Usage,
};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde_json::{Map, Value};

/// What `_arguments.call` makes. Every argument of the function is named, even if it is `None`.
#[derive(FromPyObject)]
struct Call {
    /// The values, as one JSON object.
    values: String,
    /// The arguments that may name a file, which JSON could not always spell.
    paths: HashMap<String, PathBuf>,
}

/// The settings that a function takes.
#[derive(Clone, Default)]
pub struct Signature(Vec<Setting>);

/// The arguments of a call.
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
        let values: Map<String, Value> = serde_json::from_str(&values)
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
        settings.record = paths.remove("record");
        // Here `-` is a file like any other, since there is no standard output to write to.
        let as_file = |path: PathBuf| if path.as_os_str() == "-" { "./-".into() } else { path };
        settings.output = paths.remove("output").map(as_file);
        Ok(Self { settings, signature, is_cancelled: None })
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
            (Fault::Io | Fault::ClosedPipe, Error::File(error)) => os_error(error, message),
            (Fault::Io | Fault::ClosedPipe, _) => PyOSError::new_err(message),
        }
    }
}

/// An `OSError` with its `errno` and `filename`. Python picks the subclass by the number.
fn os_error(error: &FileError, message: String) -> PyErr {
    let (kind, path) = match error {
        FileError::Read { path, cause } | FileError::Write { path, cause } => {
            if let Some(number) = cause.raw_os_error().filter(|_| cfg!(unix)) {
                return PyOSError::new_err((number, message, path.as_os_str().to_owned()));
            }
            (cause.kind(), path)
        }
        FileError::Exists { path } | FileError::Unfinished { path } => {
            (ErrorKind::AlreadyExists, path)
        }
        FileError::Locked { path } => (ErrorKind::WouldBlock, path),
        FileError::NeedsFile { path, .. }
        | FileError::Newer { path, .. }
        | FileError::OtherRun { path } => (ErrorKind::InvalidInput, path),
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
