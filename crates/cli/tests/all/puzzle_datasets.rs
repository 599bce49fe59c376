//! `puzzle generate` through the writer of datasets.

use crate::Folder;

const MAKE: &str = "fleetgen puzzle generate -q --size 7x6 --hidden-counts 3 --seed 4 --prompt";

#[test]
fn every_container_and_every_shard_has_the_puzzles_of_the_seed() {
    let folder = Folder::new();
    folder.run(&format!(
        "{MAKE} -n 300 --unique --json > all.txt
         for name in jsonl jsonl.gz jsonl.zst parquet; do
           {MAKE} -n 300 --unique --shards 3 -o set/p.$name
           fleetgen puzzle print set/p-*.$name --json --prompt | cmp - all.txt
         done
         cat set/p-*.jsonl | cmp - all.txt
         gzip -dc set/p-*.gz | cmp - all.txt
         zstd -dc set/p-*.zst | cmp - all.txt
         {MAKE} -n 200 --unique --start 100 --shard 2/2 --json | cmp - <(tail -n 100 all.txt)
         {MAKE} -n 300 --unique --json -o any.name; cmp any.name all.txt"
    ));
}

#[test]
fn a_table_states_its_command_and_is_checked_when_it_is_read() {
    let folder = Folder::new();
    folder.run(&format!("{MAKE} -n 20 --start 3 --fleet 2,3,1 -o p.parquet; mkdir again"));
    let info = folder.json("fleetgen info p.parquet --json");
    assert_eq!(info["puzzles"], 20);
    folder.run(&format!(
        "cd again; {}; cmp p.parquet ../p.parquet",
        info["command"].as_str().unwrap()
    ));
    assert_eq!(
        folder
            .run("fleetgen puzzle check p.parquet --field solution --json")
            .matches("\"correct\":true")
            .count(),
        20
    );
    for command in ["sample", "convert", "stats", "verify", "play --from"] {
        folder.fails(1, &format!("fleetgen {command} p.parquet"), "holds puzzles");
    }
    let mut bytes = std::fs::read(folder.path("p.parquet")).unwrap();
    bytes[40] ^= 1;
    std::fs::write(folder.path("p.parquet"), bytes).unwrap();
    folder.fails(1, "fleetgen puzzle solve p.parquet", "CRC");
}

#[test]
fn resuming_skips_only_the_same_puzzles() {
    let folder = Folder::new();
    for name in ["p.jsonl", "p.jsonl.gz", "p.parquet"] {
        let run = format!("fleetgen puzzle generate --size 6 --seed 1 --resume -o {name}");
        let summary = folder.exits(0, &format!("{run} -n 9 -q; {run} -n 9")).err;
        assert!(summary.contains("9 puzzles") && summary.contains("9 were there"), "{summary}");
        for other in ["-n 8", "-n 9 --prompt", "-n 9 --difficulty hard"] {
            folder.fails(2, &format!("{run} {other}"), "cannot resume");
        }
    }
}

#[test]
fn only_a_run_that_resumes_leaves_anything_when_it_is_cut_short() {
    let folder = Folder::new();
    let run = "fleetgen puzzle generate -n 600 --size 6 --seed 1";
    let cut = format!("trap '' XFSZ; ulimit -f 90; {run} -o p.jsonl");
    folder.exits(1, &cut);
    assert_eq!(folder.files(), [""; 0]);
    folder.fails(1, &format!("{cut} --resume"), "--resume continues");
    let summary =
        folder.exits(0, &format!("{run} --resume -o p.jsonl; {run} --json | cmp - p.jsonl")).err;
    assert!(summary.contains("were there already"), "{summary}");
}

#[test]
fn what_is_no_dataset_of_puzzles_is_refused() {
    let folder = Folder::new();
    folder.fails(2, "fleetgen puzzle generate -o p.tar.gz", "cannot hold puzzles");
    folder.fails(2, "fleetgen puzzle generate --shards 2 -o p.pdf", "for datasets");
    folder.fails(2, "fleetgen puzzle generate --shard 1/2 -o p.jsonl", "--seed");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_folder_of_shards_is_read_though_some_are_empty() {
    let folder = Folder::new();
    for name in ["p.jsonl", "p.jsonl.gz", "p.parquet"] {
        folder.run(&format!(
            "rm -rf set; {MAKE} -n 2 --shards 4 -o set/{name}; echo Hello > set/README.md"
        ));
        for files in ["set", "set/p-*"] {
            let score =
                folder.exits(0, &format!("fleetgen puzzle check {files} --field solution")).err;
            assert_eq!(score, "2 of 2 correct\n");
        }
        folder.fails(1, &format!("{MAKE} -n 2 -o {name}; fleetgen verify {name}"), "holds puzzles");
    }
}

#[test]
fn text_under_the_name_of_a_container_gets_a_note() {
    let folder = Folder::new();
    let shown = folder.exits(0, &format!("{MAKE} -n 1 --format text -o p.parquet"));
    assert!(shown.err.contains("will not hold parquet"), "{}", shown.err);
}
