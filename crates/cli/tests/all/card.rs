//! Dataset cards. The Python tests load them with the real `datasets`.

use crate::Folder;

#[test]
fn the_commands_of_a_card_remake_its_files() {
    let folder = Folder::new();
    let generate = "fleetgen generate --format ships --size 6 --fleet '<b>|*x*:3,2'";
    folder.run(&format!("{generate} -n 2000 --seed 1 --shards 4 -o set/data/train.parquet"));
    folder.run(&format!("{generate} -n 30 --seed 2 --unique -o 'set/data/my val.parquet'"));
    let card = folder.run("fleetgen card set | tee set/README.md");
    for line in [
        "- 1K<n<10K",
        "  - split: train\n    path:\n    - \"data/train-[0-9][0-9][0-9][0-9][0-9]-of-00004.parquet\"",
        "  - split: validation\n    path:\n    - \"data/my val.parquet\"",
        "| `ship1_x`, `ship1_y`, `ship1_direction` | \\<b\\>\\|\\*x\\* |",
        "| 4 | 2,000 |",
    ] {
        assert!(card.contains(line), "{line}\n{card}");
    }
    folder.run("mkdir again; cd again; grep '^    fleetgen' ../set/README.md | bash; diff -r data ../set/data");
    assert_eq!(folder.run("fleetgen card set"), card);

    folder.fails(
        1,
        "fleetgen generate -n 5 -o lines/b.tar.gz; fleetgen card lines",
        "would not load it",
    );
    folder.fails(2, "fleetgen card lines/b.tar.gz", "is not a folder");
}

#[test]
fn a_card_says_which_file_it_takes_for_training_for_want_of_a_sign() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 9 --seed 1 --format ships -o set/held.jsonl");
    assert_eq!(folder.exits(0, "fleetgen card set --rules classic").err, "");
    folder.run("fleetgen generate -n 9 --split train --format ships -o set/train.jsonl");
    let note = folder.exits(0, "fleetgen card set --rules classic").err;
    assert!(note.contains("held.jsonl states no split"), "{note}");
}

#[test]
fn splits_whose_ranges_overlap_get_no_card() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 400 --seed 1 --shards 4 -o d/train.parquet");
    folder.run("fleetgen generate -n 40 --seed 1 -o d/test.parquet");
    folder.fails(1, "fleetgen card d", "test.parquet");
    folder.run("fleetgen generate -n 40 --seed 1 --start 400 --force -o d/test.parquet");
    assert!(folder.run("fleetgen card d").contains("may share boards"));
}
