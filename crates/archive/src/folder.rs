//! Which files of a folder or an archive hold data, and in what order.
//!
//! Folders and archives follow the same rule, so both give the same records. Only hidden files and
//! plain companions, such as a README, are skipped. Any other file is read, or is an error.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Error;

/// The extensions of documents, pictures, programs and checksums, and of our own journals.
const COMPANION_EXTENSIONS: &[&str] = &[
    "md", "rst", "html", "pdf", "png", "jpg", "jpeg", "gif", "svg", "py", "ipynb", "sh", "yml",
    "yaml", "toml", "cff", "md5", "sha256", "crc", "journal",
];

/// The usual names of files that describe a dataset, without `.txt` or `.json`.
const COMPANION_NAMES: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "notice",
    "changelog",
    "citation",
    "authors",
    "about",
    "notes",
    "requirements",
    "md5sums",
    "sha256sums",
    "checksums",
    "info",
    "metadata",
    "manifest",
    "config",
    "rules",
    "dataset_info",
    "dataset_infos",
];

/// How the names start of the files and folders that Spark and Arrow keep beside a table.
const BOOKKEEPING: &[&str] =
    &["_SUCCESS", "_metadata", "_common_metadata", "_started_", "_committed_", "_temporary"];

/// What a file is, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileRole {
    /// It may hold records.
    Data,
    /// It describes the data, and is worth a note when it is skipped.
    Companion,
    /// It or its folder starts with a dot.
    Hidden,
}

impl FileRole {
    /// The role of a path inside a folder or an archive, whose parts are separated by `/`.
    pub fn of(path: &str) -> Self {
        let mut parts = path.split('/').filter(|part| !matches!(*part, "." | ".."));
        if parts.clone().any(|part| part.starts_with('.') || part == "__MACOSX") {
            return Self::Hidden;
        }
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        // A licence may name its kind, as LICENSE-MIT does.
        let stem = if stem.starts_with("licen") { stem.split('-').next() } else { Some(stem) };
        let has_usual_name = matches!(extension, "" | "txt" | "json")
            && stem.is_some_and(|stem| COMPANION_NAMES.contains(&stem));
        let is_bookkeeping = parts.any(|part| BOOKKEEPING.iter().any(|it| part.starts_with(it)));
        if has_usual_name || is_bookkeeping || COMPANION_EXTENSIONS.contains(&extension) {
            return Self::Companion;
        }
        Self::Data
    }
}

/// Orders paths as people do, so that `part.2` comes before `part.10`.
pub(crate) fn natural_order(first: &str, second: &str) -> Ordering {
    natord::compare(first, second).then_with(|| first.cmp(second))
}

/// A path below a folder, with `/` between its parts.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The files of a folder and of all its subfolders.
#[derive(Debug, Default)]
pub struct Listing {
    /// The files that may hold records, in natural order.
    pub data: Vec<PathBuf>,
    /// The names of the companions, such as a README.
    pub skipped: Vec<String>,
}

/// Lists a folder, following links.
pub fn list(folder: &Path) -> Result<Listing, Error> {
    let role = |path: &Path| FileRole::of(&name_within(folder, path));
    let is_visible = |entry: &DirEntry| role(entry.path()) != FileRole::Hidden;
    let mut listing = Listing::default();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // A link back to an outer folder leads only to files that are listed anyway.
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A broken link is listed like a file, and reading it reports the fault.
            Err(error) if error.path().is_some_and(|path| !path.is_dir()) => {
                error.path().unwrap_or(folder).into()
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).into();
                return Err(Error::Read { path, cause: error.into() });
            }
        };
        match role(&path) {
            FileRole::Data => listing.data.push(path),
            FileRole::Companion => listing.skipped.push(name_within(folder, &path)),
            FileRole::Hidden => {}
        }
    }
    listing.data.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    listing.skipped.sort_unstable();
    Ok(listing)
}
