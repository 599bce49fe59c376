//! The real binary, in a temporary folder, beside the real tar, gzip, zstd and Python.
#![cfg(unix)]

#[path = "../binary/mod.rs"]
mod binary;
mod card;
mod convert;
mod damage;
mod folders;
mod foreign;
mod frozen;
mod generate;
mod library;
mod messages;
mod odds;
mod ordered;
mod overwriting;
mod play;
mod positions;
mod puzzle;
mod puzzle_datasets;
mod resume;
mod review;
mod sample;
mod shapes;
mod splits;
mod stopping;
mod tables;

use std::path::PathBuf;
use std::process::{Command, Stdio};

const SIGINT: i32 = 2;

/// What a shell line wrote to standard output and to standard error.
#[derive(Debug, PartialEq)]
struct Shown {
    out: String,
    err: String,
}

impl Shown {
    fn only(out: &str) -> Self {
        Self { out: out.into(), err: String::new() }
    }
}

/// A temporary folder in which shell lines run with `fleetgen` on the path.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let binary = binary::path();
        let binaries = binary.parent().unwrap();
        let mut command = Command::new("env");
        // A run under `nohup` or `&` ignores some signals, and every child would inherit that.
        command
            .args(["--default-signal=INT,QUIT,HUP", "bash", "-e", "-o", "pipefail", "-c", line])
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        command.env("REPO", concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        command
    }

    /// Runs a line that must end with this code.
    #[track_caller]
    fn exits(&self, code: i32, line: &str) -> Shown {
        let output = self.command(line).output().unwrap();
        let out = String::from_utf8_lossy(&output.stdout).into_owned();
        let err = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(code), "{line}\n{err}");
        Shown { out, err }
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.exits(0, line).out
    }

    #[track_caller]
    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(line)).unwrap()
    }

    /// Runs a line that must fail with this code, and with these words in its message.
    #[track_caller]
    fn fails(&self, code: i32, line: &str, words: &str) {
        let message = self.exits(code, line).err;
        assert!(message.contains(words) && !message.contains("panicked"), "{line}\n{message}");
    }

    fn files(&self) -> Vec<String> {
        self.run("ls -A").lines().map(String::from).collect()
    }
}
