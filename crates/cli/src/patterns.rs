//! Patterns such as `part-*`, which the shells of Windows leave for each program to expand.
//!
//! Only the names of input files are expanded, so `*` and `?` stay as they are in other values.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// The files that some arguments stand for. Outside Windows, the shell has found them already.
pub fn expand(arguments: &[PathBuf]) -> Vec<PathBuf> {
    if cfg!(windows) {
        arguments.iter().flat_map(|argument| files_for(argument)).collect()
    } else {
        arguments.to_vec()
    }
}

/// The files that match an argument, in order of name. As in a Unix shell, an argument that matches
/// nothing stands for itself: it may be a puzzle's address, or a missing file to report.
fn files_for(argument: &Path) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // A file may have brackets in its own name.
    let pattern =
        argument.to_str().filter(|text| text.contains(['*', '?', '[']) && !argument.exists());
    let matches = pattern.and_then(|pattern| glob::glob_with(pattern, options).ok());
    // A folder that cannot be listed is kept, so that reading it reports the fault.
    let found = |entry: glob::GlobResult| entry.unwrap_or_else(|error| error.path().into());
    let files: Vec<PathBuf> = matches.into_iter().flatten().map(found).collect();
    if files.is_empty() { vec![argument.into()] } else { files }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_stands_for_its_files_in_order_of_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["part-2.gz", "part-1.gz", "part-[1].gz", ".hidden.gz", "notes.txt"] {
            std::fs::write(path(name), "").unwrap();
        }
        let parts = ["part-1.gz", "part-2.gz", "part-[1].gz"].map(path);
        assert_eq!(files_for(&path("part-*")), parts);
        assert_eq!(files_for(&path("*.GZ")), parts);
        assert_eq!(files_for(&path("part-?.gz")), parts[..2]);
        assert_eq!(files_for(&path("part-[1].gz")), parts[2..]);
    }

    #[test]
    fn any_other_argument_stands_for_itself() {
        for argument in ["-", "missing-*.gz", "unclosed-[", "https://puzz.link/p?battleship/6/6/"] {
            assert_eq!(files_for(Path::new(argument)), [Path::new(argument)]);
        }
    }
}
