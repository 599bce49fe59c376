//! What reaches the terminal: advice, users' text and progress.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::Folder;

/// The words of a message that are long flags.
fn flags(message: &str) -> impl Iterator<Item = &str> {
    let words = message.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.starts_with("--") && word.len() > 2)
}

#[test]
fn advice_names_only_the_flags_of_its_command() {
    const CROWDED: &str = "--size 30 --fleet $(printf '5,%.0s' {1..64})5 --spacing apart";
    let folder = Folder::new();
    folder.run("fleetgen generate -n 9 -o b.npy; touch old.jsonl old.svg old.pdf");
    folder.run("cp $REPO/crates/cli/tests/fixtures/version-1/unfinished* .");
    for (code, command, arguments, advice) in [
        (2, "heatmap", CROWDED, "enlarge the board"),
        (2, "show", CROWDED, "--placement sequential"),
        (1, "sample", "b.npy -o unfinished.tar.gz", "--force"),
        (1, "generate", "-n 1 -o unfinished.tar.gz", "--resume"),
        (1, "sample", "b.npy -o old.jsonl", "--force"),
        (1, "heatmap", "--size 4 --fleet 2 -o old.svg", "--force"),
        (1, "puzzle generate", "-o old.pdf", "--force"),
        (2, "generate", "-n all", "--unique"),
        (2, "sample", "b.npy -o b.unknown", "--container"),
    ] {
        let message = folder.exits(code, &format!("fleetgen {command} {arguments}")).err;
        assert!(message.contains(advice), "{command} {arguments}: {message}");
        let help = folder.run(&format!("fleetgen {command} --help"));
        for flag in flags(&message) {
            assert!(flags(&help).any(|own| own == flag), "{command} has no {flag}: {message}");
        }
    }
}

#[test]
fn characters_that_reorder_or_hide_text_never_reach_the_terminal() {
    let folder = Folder::new();
    for hidden in ['\u{202e}', '\u{2066}', '\u{200b}', '\u{9b}', '\u{1b}'] {
        let name = format!("Tug{hidden}boat");
        let rules = serde_json::json!({"size": 4, "fleet": [{"name": name, "length": 2}]});
        std::fs::write(folder.path("rules.json"), rules.to_string()).unwrap();
        let puzzle = serde_json::json!({"id": name, "rows": [1], "cols": [1], "fleet": [1]});
        std::fs::write(folder.path("puzzle.jsonl"), puzzle.to_string()).unwrap();
        folder.run("fleetgen generate -n 50 --seed 1 --rules rules.json --force -o b.tar.gz");
        for (code, line) in [
            (0, "info b.tar.gz".to_owned()),
            (0, "info b.tar.gz --json".into()),
            (0, "verify b.tar.gz".into()),
            (0, "stats b.tar.gz".into()),
            (0, "stats b.tar.gz --json".into()),
            (0, "puzzle solve puzzle.jsonl".into()),
            (0, "puzzle solve puzzle.jsonl --json".into()),
            (0, "puzzle explain puzzle.jsonl".into()),
            (0, "puzzle print puzzle.jsonl".into()),
            (1, "verify b.tar.gz --rules classic".into()),
            (1, format!("info '{name}'")),
            (2, "count --rules rules.json --size 1".into()),
            (2, format!("show --format '{name}'")),
        ] {
            let shown = folder.exits(code, &format!("fleetgen {line} 2>&1")).out;
            assert!(!shown.contains(hidden), "{line:?}: {shown:?}");
        }
        // The escapes lose nothing.
        let info = folder.json("fleetgen info b.tar.gz --json");
        assert_eq!(info["rules"]["fleet"][0]["name"], name);
        let command = info["command"].as_str().unwrap();
        folder.run(&format!("mv b.tar.gz first; {command}; cmp first b.tar.gz"));
    }
}

/// This waits ten seconds for the first line, beside a command that is idle.
#[test]
fn a_dumb_terminal_gets_lines_of_progress() {
    const ON_A_TERMINAL: &str = "import pty, sys; pty.spawn(sys.argv[1:])";
    let folder = Folder::new();
    folder.run("mkfifo pipe");
    let line = format!("TERM=dumb exec python3 -c '{ON_A_TERMINAL}' fleetgen verify pipe");
    let mut run = folder.command(&line).stdout(Stdio::piped()).spawn().unwrap();
    let mut feeder = folder.command("exec sleep 60 > pipe").spawn().unwrap();
    let mut first = String::new();
    BufReader::new(run.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
    feeder.kill().unwrap();
    feeder.wait().unwrap();
    run.wait().unwrap();
    assert!(first.starts_with("Verifying: ") && !first.contains('\u{1b}'), "{first:?}");
}
