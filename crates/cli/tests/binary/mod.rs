//! The program under test.

use std::path::PathBuf;

/// The `fleetgen` that cargo has built. Where that is for another processor, the environment
/// variable `FLEETGEN_EMULATED` names a script, also called `fleetgen`, that starts it.
pub fn path() -> PathBuf {
    std::env::var_os("FLEETGEN_EMULATED").unwrap_or(env!("CARGO_BIN_EXE_fleetgen").into()).into()
}
