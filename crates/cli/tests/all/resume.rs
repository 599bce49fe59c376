use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Folder, SIGINT};

/// At level 9 this takes seconds, which leaves time to stop it.
const RUN: &str = "fleetgen generate -n 100k --level 9 -o b.tar.gz";

/// Starts the run, and waits until its journal has more blocks.
fn start(folder: &Folder, flags: &str) -> Child {
    let journal = || folder.path("b.tar.gz.journal").metadata().map_or(0, |file| file.len());
    let enough = journal().max(500) + 60;
    let mut child = folder
        .command(&format!("exec {RUN} --threads 1 {flags}"))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while journal() < enough {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn a_run_survives_ctrl_c_and_kill() {
    let folder = Folder::new();
    let mut run = start(&folder, "");
    folder.fails(1, &format!("{RUN} --force"), "another run");
    folder.run(&format!("kill -INT {}", run.id()));
    assert_eq!(run.wait().unwrap().signal(), Some(SIGINT));
    assert_eq!(folder.files(), ["b.tar.gz.journal", "b.tar.gz.partial"]);
    folder.fails(1, RUN, "--resume");
    folder.fails(
        2,
        &format!("{RUN} --resume --format ships"),
        "it had format cells, and this run has format ships",
    );
    folder.fails(1, "fleetgen sample b.tar.gz.partial", "an unfinished run");

    let mut run = start(&folder, "--resume");
    run.kill().unwrap();
    run.wait().unwrap();
    let summary =
        folder.exits(0, &format!("echo torn >> b.tar.gz.partial; {RUN} --resume --threads 3")).err;
    assert!(summary.contains("were there already"), "{summary}");
    assert_eq!(folder.files(), ["b.tar.gz"]);
    let seed = &folder.json("fleetgen info b.tar.gz --json")["seed"];
    folder.run(&format!(
        "{RUN} --resume; mv b.tar.gz resumed; {RUN} --seed {seed}; cmp resumed b.tar.gz"
    ));
}

#[test]
fn a_run_survives_a_full_disk() {
    for name in ["b.tar.gz", "b.jsonl.zst", "b.txt --format coords --size 12", "b.npy"] {
        let folder = Folder::new();
        let run = format!("fleetgen generate -n 90k --seed 2 -o {name}");
        folder.run(&format!("{run}; mv b.* whole; echo old > {}", name.split(' ').next().unwrap()));
        folder.fails(1, &format!("ulimit -f 1200; {run} --force"), "--resume");
        assert_eq!(folder.run("grep -lx old b.* | wc -l").trim(), "1");
        let summary = folder.exits(0, &format!("{run} --force --resume; cmp whole b.*")).err;
        assert!(summary.contains("were there already"), "{summary}");
    }
}

#[test]
fn resuming_skips_finished_shards() {
    for (extension, seed) in
        [("tar.gz", ""), ("parquet", ""), ("npy", "--seed 1"), ("jsonl", "--seed 1")]
    {
        let folder = Folder::new();
        let run = format!("fleetgen generate -n 30 --shards 3 --resume {seed} -o s.{extension}");
        let summary =
            folder.exits(0, &format!("{run}; mv s-00002* kept; {run}; cmp kept s-00002*")).err;
        assert!(summary.contains("20 were there already"), "{summary}");
        folder.fails(2, &format!("{run} --start 1"), "cannot resume");
    }
}

#[test]
fn shards_that_are_written_together_resume_to_the_same_bytes() {
    let folder = Folder::new();
    let run = "fleetgen generate -n 100k --seed 2 --shards 5";
    folder.run(&format!("{run} --threads 1 -o one/b.tar.gz"));
    folder.fails(1, &format!("ulimit -f 200; {run} --threads 3 -o many/b.tar.gz"), "--resume");
    assert_eq!(folder.run("ls many/*.partial | wc -l").trim(), "3");
    let summary = folder.exits(0, &format!("{run} --threads 4 --resume -o many/b.tar.gz")).err;
    assert!(summary.contains("were there already"), "{summary}");
    folder.run("diff -r one many");
}
