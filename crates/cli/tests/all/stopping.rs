//! Ctrl-C in a shell, and what is on the disk when a run ends.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Folder, SIGINT};

/// At level 9 this takes seconds, which leaves time to stop it.
const RUN: &str = "fleetgen generate -n 40k --seed 1 --level 9 --threads 1";

/// Starts a shell line, and sends Ctrl-C to all its processes once it is writing `1.tar.gz`.
fn interrupted(folder: &Folder, line: &str) -> Child {
    let mut shell = folder.command(line).process_group(0).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path("1.tar.gz.journal").exists() {
        assert_eq!(shell.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    folder.run(&format!("kill -INT -- -{}", shell.id()));
    shell
}

#[test]
fn ctrl_c_stops_the_loop_around_a_run() {
    let folder = Folder::new();
    let line = format!("set +e; for k in 1 2; do {RUN} -o $k.tar.gz; done");
    assert_eq!(interrupted(&folder, &line).wait().unwrap().signal(), Some(SIGINT));
    assert_eq!(folder.files(), ["1.tar.gz.journal", "1.tar.gz.partial"]);
}

#[test]
fn an_inherited_ignore_of_ctrl_c_holds() {
    let folder = Folder::new();
    let line = format!("trap '' INT; {RUN} -o 1.tar.gz");
    assert!(interrupted(&folder, &line).wait().unwrap().success());
    assert_eq!(folder.files(), ["1.tar.gz"]);
}

#[test]
fn force_keeps_the_mode_of_the_old_file() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5 -o b.jsonl");
    for (command, name) in [
        ("generate -n 5 -o", "old.tar.gz"),
        ("generate -n 5 -o", "old.parquet"),
        ("sample b.jsonl -o", "old.npy"),
        ("heatmap --size 3 --fleet 2 -o", "old.svg"),
        ("puzzle generate -o", "old.pdf"),
    ] {
        folder.run(&format!("touch {name}; chmod 640 {name}; fleetgen {command} {name} --force"));
        assert_eq!(folder.run(&format!("test -s {name}; stat -c %a {name}")), "640\n", "{name}");
    }
}

/// No test can cut the power, so this one reads the order of the system calls.
#[cfg(target_os = "linux")]
#[test]
fn the_data_the_journal_and_the_folder_are_synced_around_the_rename() {
    let folder = Folder::new();
    let calls = "/^(fsync|fdatasync|rename|renameat2?|link|linkat)$";
    folder
        .run(&format!("mkdir out; strace -f -y -o trace -e trace='{calls}' {RUN} -o out/b.tar.gz"));
    let trace = std::fs::read_to_string(folder.path("trace")).unwrap();
    let (before, after) = trace.split_once("\"out/b.tar.gz\"").expect("the file gets its name");
    for synced in ["/b.tar.gz.partial>", "/b.tar.gz.journal>", "/out>"] {
        assert!(before.contains(synced), "{synced} is not synced in\n{trace}");
    }
    assert!(after.contains("/out>"), "{trace}");
}
