//! The `fleetgen` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    fleetgen_cli::main(std::env::args_os()).into()
}
