//! A file that is written under a partial name, and renamed when it is complete.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, is_stream};

/// What to do about files that are already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Existing {
    /// Replace a finished file once the new one is complete, and discard an unfinished run.
    pub force: bool,
    /// Continue an unfinished run.
    pub resume: bool,
}

impl Existing {
    /// Never resumes, and replaces what is there only if `force`.
    pub fn forced(force: bool) -> Self {
        Self { force, resume: false }
    }

    /// Fails if a finished file is there, and may not be replaced.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        if !self.force && path.is_file() && !is_stream(path) {
            return Err(Error::Exists { path: path.into() });
        }
        Ok(())
    }
}

/// The other files that writing to a path creates or replaces.
pub fn companions(path: &Path) -> [PathBuf; 2] {
    [PARTIAL, JOURNAL].map(|suffix| companion(path, suffix))
}

/// Makes any folders that are missing on the way to a file.
pub fn make_parents(path: &Path) -> Result<(), Error> {
    let missing = path.parent().filter(|folder| !folder.exists());
    missing.map_or(Ok(()), fs::create_dir_all).map_err(Error::writing(path))
}

/// The path of a companion of an output. It lies beside the file that a link leads to.
pub(super) fn companion(path: &Path, suffix: &str) -> PathBuf {
    /// The most links followed, as in Linux.
    const LINKS: usize = 40;
    // The last link may lead to a file that is yet to be made, so the path is not canonicalised.
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(LINKS).last();
    let mut name = target.unwrap_or_default().into_os_string();
    name.push(suffix);
    name.into()
}

pub(super) const JOURNAL: &str = ".journal";
pub(super) const PARTIAL: &str = ".partial";

/// A locked partial file. Dropping it removes the file, unless a journal can resume it.
#[derive(Debug)]
pub(super) struct Staged {
    file: File,
    path: PathBuf,
    force: bool,
    /// Whether the partial file outlives this value.
    pub(super) keep: bool,
}

impl Staged {
    /// Starts an empty file.
    pub fn create(path: &Path, existing: Existing) -> Result<Self, Error> {
        let mut staged = Self::open(path, existing)?;
        // The journal of a run that this one replaces would describe other bytes.
        let _ = fs::remove_file(companion(path, JOURNAL));
        staged.restart(&[], 0)?;
        Ok(staged)
    }

    /// Locks the partial file, and leaves its contents as they are.
    pub(super) fn open(path: &Path, existing: Existing) -> Result<Self, Error> {
        let failed = Error::writing(path);
        if path.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        let partial = companion(path, PARTIAL);
        existing.check(path)?;
        make_parents(path)?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&partial);
        let file = file.map_err(failed)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(Error::Locked { path: path.into() }),
            // Some network file systems have no locks, which must not stop every run on them.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let locked = file.try_clone().and_then(Handle::from_file).map_err(failed)?;
        if !Handle::from_path(&partial).is_ok_and(|named| named == locked) {
            // The last holder of the lock has just renamed the file.
            return Err(Error::Locked { path: path.into() });
        }
        let is_begun = file.metadata().map_err(failed)?.len() > 0;
        if is_begun && !existing.force && !existing.resume {
            return Err(Error::Unfinished { path: partial });
        }
        let staged = Self { file, path: path.into(), force: existing.force, keep: is_begun };
        staged.guard_like_the_old_file(&staged.file);
        Ok(staged)
    }

    /// Makes a companion as private as the file that this one replaces. Its owner may still write
    /// it, so that the run can be resumed.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
    pub(super) fn guard_like_the_old_file(&self, companion: &File) {
        #[cfg(unix)]
        if let Ok(old) = fs::metadata(&self.path) {
            use std::os::unix::fs::PermissionsExt;
            let mode = old.permissions().mode() | 0o600;
            // Some file systems have no modes, which must not stop every run on them.
            let _ = companion.set_permissions(fs::Permissions::from_mode(mode));
        }
    }

    /// Writes the head, and cuts the file to go on from `end`.
    pub(super) fn restart(&mut self, head: &[u8], end: u64) -> Result<(), Error> {
        self.keep = companion(&self.path, JOURNAL).exists();
        let mut restart = || {
            self.file.set_len(end)?;
            self.file.rewind()?;
            self.file.write_all(head)?;
            self.file.seek(SeekFrom::Start(end))
        };
        restart().map(drop).map_err(Error::writing(&self.path))
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The folder of the file and its companions, where it can be opened. Syncing a folder makes
    /// the names in it durable.
    pub(super) fn folder(&self) -> Folder {
        let target = companion(&self.path, "");
        let parent = target.parent().filter(|parent| !parent.as_os_str().is_empty());
        Folder(File::open(parent.unwrap_or(Path::new("."))).ok())
    }

    /// Gives the file its name, and the mode of any file that it replaces. Once this returns, a
    /// power cut loses neither the contents nor the name.
    pub fn commit(mut self) -> Result<(), Error> {
        let failed = Error::writing(&self.path);
        self.file.sync_data().map_err(failed)?;
        self.keep = true;
        Existing::forced(self.force).check(&self.path)?;
        if let Ok(old) = fs::metadata(&self.path) {
            let _ = self.file.set_permissions(old.permissions());
        }
        fs::rename(companion(&self.path, PARTIAL), companion(&self.path, "")).map_err(failed)?;
        // The journal may go only once the new name is sure to outlast it.
        self.folder().sync().map_err(failed)?;
        // A journal without its partial file is ignored, so failing to remove it does no harm.
        let _ = fs::remove_file(companion(&self.path, JOURNAL));
        Ok(())
    }
}

/// A folder to sync. It holds nothing on Windows, or where the folder may not be read.
pub(super) struct Folder(Option<File>);

impl Folder {
    pub fn sync(&self) -> io::Result<()> {
        use io::ErrorKind::{InvalidInput, Unsupported};
        match self.0.as_ref().map(File::sync_all) {
            // Some network file systems cannot sync a folder, and need not.
            Some(Err(refusal)) if matches!(refusal.kind(), InvalidInput | Unsupported) => Ok(()),
            Some(synced) => synced,
            None => Ok(()),
        }
    }
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if !self.keep {
            let _ = fs::remove_file(companion(&self.path, PARTIAL));
        }
    }
}
