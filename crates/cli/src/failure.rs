//! Errors as messages and exit codes.

use std::io;
use std::process::ExitCode;

use fleetgen_dataset::{Error, Fault};

use crate::terminal::note;

/// The exit code after Ctrl-C, as shells give it.
pub const INTERRUPTED: u8 = 130;

/// Why a command failed.
pub struct Failure {
    pub fault: Fault,
    pub message: String,
}

impl Failure {
    /// Flags that cannot be carried out.
    pub fn usage(message: impl ToString) -> Self {
        Self { fault: Fault::Settings, message: message.to_string() }
    }

    /// Bad data.
    pub fn data(message: impl ToString) -> Self {
        Self { fault: Fault::Data, message: message.to_string() }
    }

    /// A failed write to standard output.
    pub fn stdout(cause: io::Error) -> Self {
        let fault =
            if cause.kind() == io::ErrorKind::BrokenPipe { Fault::ClosedPipe } else { Fault::Io };
        Self { fault, message: format!("cannot write standard output: {cause}") }
    }

    /// Adds a way out.
    pub fn advise(mut self, advice: &str) -> Self {
        self.message = format!("{}; {advice}", self.message);
        self
    }

    pub fn report(self) -> ExitCode {
        let (code, label) = match self.fault {
            Fault::ClosedPipe => return ExitCode::SUCCESS,
            Fault::Data | Fault::Io => (1, "error: "),
            Fault::Settings => (2, "error: "),
            Fault::Interrupted => (INTERRUPTED, ""),
        };
        note(format!("{label}{}", self.message));
        code.into()
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        Self { fault: error.fault(), message: error.to_string() }
    }
}
