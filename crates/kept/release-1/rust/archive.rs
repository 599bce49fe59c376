//! The two promised items of `fleetgen-archive`.

use std::io;
use std::path::Path;

use fleetgen_archive::{Error, Existing};

use crate::TestResult;

#[test]
fn a_file_is_replaced_only_by_force() -> TestResult {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("boards.tar.gz");
    Existing::default().check(&file)?;
    std::fs::write(&file, "taken")?;
    let refusal = Existing::default().check(&file);
    assert!(matches!(refusal, Err(Error::Exists { path }) if path == file));
    let forced: fleetgen_dataset::Existing = Existing::forced(true);
    assert_eq!(forced, Existing { force: true, resume: false });
    forced.check(&file)?;
    Ok(())
}

#[test]
fn failed_io_is_sorted_by_its_cause() {
    let path = Path::new("boards.tar.gz");
    assert!(Error::writing(path)(io::ErrorKind::BrokenPipe.into()).is_broken_pipe());
    let cut_short = Error::reading(path)(io::ErrorKind::UnexpectedEof.into());
    assert!(matches!(cut_short, Error::Damaged { .. }));
    assert!(!cut_short.is_broken_pipe());
}

#[allow(dead_code, reason = "these functions only have to compile")]
mod signatures {
    use std::fmt::{Debug, Display};
    use std::path::{Path, PathBuf};

    use fleetgen_archive::{Error, Existing};

    fn error_type(item: Error) {
        match item {
            Error::Read { path, cause } => {
                exactly!(path: PathBuf);
                exactly!(cause: std::io::Error);
            }
            Error::Write { path, cause } => {
                exactly!(path: PathBuf);
                exactly!(cause: std::io::Error);
            }
            Error::Damaged { path, fault } => {
                exactly!(path: PathBuf);
                exactly!(fault: String);
            }
            Error::Unsupported { path, kind } => {
                exactly!(path: PathBuf);
                exactly!(kind: &'static str);
            }
            Error::NeedsFile { path, kind } => {
                exactly!(path: PathBuf);
                exactly!(kind: &'static str);
            }
            Error::Newer { path, version } => {
                exactly!(path: PathBuf);
                exactly!(version: u32);
            }
            Error::LongLine { place } => {
                exactly!(place: String);
            }
            Error::Exists { path } => {
                exactly!(path: PathBuf);
            }
            Error::Unfinished { path } => {
                exactly!(path: PathBuf);
            }
            Error::Locked { path } => {
                exactly!(path: PathBuf);
            }
            Error::OtherRun { path } => {
                exactly!(path: PathBuf);
            }
            Error::TooLarge(value) => {
                exactly!(value: &'static str);
            }
            _ => {}
        }

        let _: fn(&Error) -> bool = Error::is_broken_pipe;

        implements!(Error: Debug + Display + Send + Sync + std::error::Error);
    }

    fn error_reading(path: &Path) -> impl Fn(std::io::Error) -> Error + Copy {
        Error::reading(path)
    }

    fn error_writing(path: &Path) -> impl Fn(std::io::Error) -> Error + Copy {
        Error::writing(path)
    }

    fn error_damaged(path: &Path, fault: impl ToString) -> Error {
        Error::damaged(path, fault)
    }

    fn existing_type(item: Existing) {
        let Existing { force, resume } = item;
        exactly!(force: bool);
        exactly!(resume: bool);

        let _: fn(bool) -> Existing = Existing::forced;
        let _: fn(Existing, &Path) -> Result<(), Error> = Existing::check;

        implements!(Existing: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);
    }
}
