//! Folders as datasets, and their cards.

use crate::Folder;

#[test]
fn a_folder_stands_for_its_dataset_files_in_order() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 12 --seed 1 --format grid -o d/board.txt --shards 12");
    folder.run("cd d; echo Notes on the boards > README.txt; echo '{\"seed\": 1}' > info.json; touch .hidden a.png");
    folder.run("fleetgen generate -n 3 -o d/old/other.npy");
    let expected = folder.run("fleetgen generate -n 12 --seed 1 --format grid");
    assert_eq!(folder.run("fleetgen convert d --format grid --guess"), expected);
    folder.fails(0, "fleetgen stats d", "passed over files that hold no boards: d/README.txt");

    // A damaged file is one of its family, and is not passed over as a note would be.
    folder.run("echo 'lost in transit' > d/board-00001-of-00012.txt");
    folder.fails(1, "fleetgen verify d", "board-00001-of-00012.txt");
    folder.fails(
        1,
        "tar --sort=name -cf - d/board-* | fleetgen verify -",
        "board-00001-of-00012.txt",
    );
    folder.fails(1, "mkdir empty; fleetgen sample empty", "the folder empty holds no boards");
}

#[test]
fn an_unfinished_run_in_a_folder_is_reported() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5 -o d/a.tar.gz");
    folder.run("(ulimit -f 2000; fleetgen generate -n 1M -o d/b.tar.gz) || true");
    folder.fails(1, "fleetgen convert d", "d/b.tar.gz is an unfinished run");
}

#[test]
fn info_describes_each_file_and_goes_on_after_a_fault() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5 --shards 2 -o d/a.tar.gz");
    let lines = folder.run("fleetgen info --json d");
    let files: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(files[1]["file"], "d/a-00002-of-00002.tar.gz");
    assert_eq!(files[0]["boards"].as_u64().unwrap() + files[1]["boards"].as_u64().unwrap(), 5);
    folder.fails(1, "fleetgen info absent d > shown", "absent");
    assert_eq!(folder.run("grep -c remake shown"), "2\n");
}

#[test]
fn the_commands_of_a_card_remake_its_files() {
    let folder = Folder::new();
    let generate = "fleetgen generate --format ships --size 6 --fleet '<b>|*x*:3,2'";
    folder.run(&format!("{generate} -n 2000 --seed 1 --shards 4 -o set/data/train.parquet"));
    folder.run(&format!("{generate} -n 30 --seed 2 --unique -o 'set/data/my val.parquet'"));
    let card = folder.run("fleetgen card set | tee set/README.md");
    for line in [
        "- 1K<n<10K",
        "  - split: train\n    path:\n    - \"data/train-*-of-00004.parquet\"",
        "  - split: validation\n    path:\n    - \"data/my val.parquet\"",
        "| `ship1_x`, `ship1_y`, `ship1_direction` | \\<b\\>\\|\\*x\\* |",
        "| 4 | 2,000 |",
    ] {
        assert!(card.contains(line), "{line}\n{card}");
    }
    folder.run("mkdir again; cd again; grep '^    fleetgen' ../set/README.md | bash; diff -r data ../set/data");
    assert_eq!(folder.run("fleetgen card set"), card);

    folder.fails(
        0,
        "fleetgen generate -n 5 -o lines/b.tar.gz; fleetgen card lines",
        "convert them to Parquet",
    );
    folder.fails(2, "fleetgen card lines/b.tar.gz", "is not a folder");
}

#[test]
fn every_output_makes_its_folders() {
    let folder = Folder::new();
    for line in [
        "generate -n 5 -o a/b/c.npy",
        "sample a/b --indices i/j/k -o b/c/d.jsonl",
        "convert b -o c/d/e.parquet",
        "heatmap -o d/e/f.svg",
        "puzzle generate --size 6 -o e/f/g.jsonl",
        "puzzle print e/f/g.jsonl -o f/g/h.pdf",
    ] {
        let output = line.rsplit(' ').next().unwrap();
        folder.run(&format!("fleetgen {line}; test -s {output}"));
    }
    folder.fails(2, "fleetgen generate -n all -o x/y.npy", "--unique");
    assert!(!folder.path("x").exists());
}
