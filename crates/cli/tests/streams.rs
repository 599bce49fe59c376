//! The seeded streams that `docs/compatibility.md` promises. A change to a sum breaks a release.
//!
//! Each line of `fixtures/streams*.txt` is the `cksum` of a command's output for seed 2026, and
//! then the command as it would be typed in bash. The test needs neither of those programs, so that
//! it runs wherever fleetgen does. Besides quotes, it knows three forms of the shell's:
//! `<(printf ...)`, `<(fleetgen ...)` and [`RECORD_AS_OUTPUT`].

mod binary;

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

/// The values of `FLEETGEN_CPU`. Only x86-64 has a choice of instructions.
const CPUS: &[&str] = if cfg!(target_arch = "x86_64") { &["best", "portable"] } else { &["best"] };

/// The end of a command whose output is its record of games.
const RECORD_AS_OUTPUT: &str = "--record /dev/fd/3 3>&1 >/dev/null";

#[test]
fn seeds_keep_their_output_on_every_processor() {
    let pins = pins();
    assert!(pins.len() > 50);
    let mut changed = Vec::new();
    for pin in &pins {
        let (sum, command) = pin.split_once(' ').expect("a pin has a sum and a command");
        for cpu in CPUS {
            let found = cksum(&seeded_output(command, cpu));
            if found.to_string() != sum {
                changed.push(format!("{pin}, but now {found} on {cpu}"));
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

/// The lines of every file of pins.
fn pins() -> Vec<String> {
    let mut pins = Vec::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        if file.file_name().to_string_lossy().starts_with("streams") {
            pins.extend(fs::read_to_string(file.path()).unwrap().lines().map(String::from));
        }
    }
    pins
}

/// What a pin's command writes for seed 2026.
fn seeded_output(command: &str, cpu: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &[u8]| fleetgen(folder.path(), cpu, arguments, input);
    if let Some(game) = command.strip_suffix(RECORD_AS_OUTPUT) {
        run(&format!("{game} --record games.jsonl --seed 2026"), b"");
        return fs::read(folder.path().join("games.jsonl")).unwrap();
    }
    let Some((before, rest)) = command.split_once("<(") else {
        return run(&format!("{command} --seed 2026"), b"");
    };
    let (source, after) = rest.split_once(')').expect("the bracket is closed");
    let input = match source.split_once(' ') {
        Some(("fleetgen", arguments)) => run(arguments, b""),
        Some(("printf", text)) => text.trim_matches('\'').replace("\\n", "\n").into_bytes(),
        _ => panic!("a pin cannot take its input from `{source}`"),
    };
    run(&format!("{before} - {after} --seed 2026"), &input)
}

/// Runs fleetgen, which must succeed, and returns its standard output.
fn fleetgen(folder: &Path, cpu: &str, arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    let output = Command::new(binary::path())
        .args(shlex::split(arguments).expect("the quotes are closed"))
        .current_dir(folder)
        .env("FLEETGEN_CPU", cpu)
        .stdin(stdin)
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The sum of POSIX: a CRC of the bytes and then of their number, which is little-endian and takes
/// as few bytes as it can.
fn cksum(bytes: &[u8]) -> u32 {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_CKSUM);
    let mut digest = crc.digest();
    digest.update(bytes);
    let mut length = bytes.len();
    while length > 0 {
        digest.update(&[length as u8]);
        length >>= 8;
    }
    digest.finalize()
}
