//! Paths that stand for standard input, pipes and devices.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::Error;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a path is a pipe or a device, which is read and written in place and in order.
pub fn is_stream(path: &Path) -> bool {
    // /dev/stdout may be redirected to a regular file. Renaming over that file would leave the
    // shell holding the old one.
    let descriptor = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptor.iter().any(|prefix| path.starts_with(prefix))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if is_standard(path) {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(Error::reading(path))?))
}
