//! The `fleetgen` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    fleetgen::cli::main(std::env::args_os()).into()
}
