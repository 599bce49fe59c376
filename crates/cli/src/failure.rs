//! Why a command failed, in words and as an exit code.

use std::io;

use fleetgen::{Error, Fault, Syntax};

/// One thing that went wrong.
enum Cause {
    /// An error of the library, whose advice depends on the flags of the command.
    Library(Box<Error>),
    Words(String),
}

/// Why a command failed.
pub struct Failure {
    pub fault: Fault,
    cause: Cause,
    /// Ways out that only the command knows.
    advice: Vec<String>,
    /// Failures that came before, and did not stop the command.
    earlier: Vec<Failure>,
}

impl Failure {
    pub fn new(fault: Fault, message: impl ToString) -> Self {
        Self::with_cause(fault, Cause::Words(message.to_string()))
    }

    fn with_cause(fault: Fault, cause: Cause) -> Self {
        Self { fault, cause, advice: Vec::new(), earlier: Vec::new() }
    }

    /// Flags that cannot be carried out.
    pub fn usage(message: impl ToString) -> Self {
        Self::new(Fault::Settings, message)
    }

    /// Bad data.
    pub fn data(message: impl ToString) -> Self {
        Self::new(Fault::Data, message)
    }

    /// A failed write to standard output.
    pub fn stdout(cause: io::Error) -> Self {
        let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let fault = if is_closed { Fault::ClosedPipe } else { Fault::Io };
        Self::new(fault, format!("cannot write standard output: {cause}"))
    }

    /// Several faults in the data as one failure, or `None` if there are none.
    pub fn all(mut failures: Vec<Self>) -> Option<Self> {
        let last = failures.pop()?;
        Some(Self { fault: Fault::Data, earlier: failures, ..last })
    }

    /// Adds a way out.
    pub fn advise(mut self, advice: &str) -> Self {
        self.advice.push(advice.into());
        self
    }

    /// The lines to show, with advice in the flags of the command that failed.
    pub fn lines(&self, flags: &dyn Syntax) -> Vec<String> {
        let label = match self.fault {
            Fault::ClosedPipe => return Vec::new(),
            Fault::Interrupted => "",
            Fault::Data | Fault::Io | Fault::Settings => "error: ",
        };
        let mut parts = vec![match &self.cause {
            Cause::Library(error) => error.explain(flags),
            Cause::Words(message) => message.clone(),
        }];
        parts.extend(self.advice.iter().cloned());
        let mut lines: Vec<String> = self.earlier.iter().flat_map(|it| it.lines(flags)).collect();
        lines.push(format!("{label}{}", parts.join("; ")));
        lines
    }

    pub fn exit_code(&self) -> u8 {
        match self.fault {
            Fault::ClosedPipe => 0,
            Fault::Data | Fault::Io => 1,
            Fault::Settings => 2,
            Fault::Interrupted => crate::interrupt::EXIT_CODE,
        }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        Self::with_cause(error.fault(), Cause::Library(Box::new(error)))
    }
}
