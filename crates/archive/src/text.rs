//! Small files that people write by hand.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::scan::decode_text;

/// The largest file that [`read_text`] takes.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    if is_standard(path) {
        return Ok(Box::new(std::io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(Error::reading(path))?))
}

/// A whole file, or standard input for `-`, in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    open(path)?.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(Error::reading(path))?;
    let not_text = || Error::NotText { path: path.into() };
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(not_text());
    }
    decode_text(&bytes).ok_or_else(not_text)
}
