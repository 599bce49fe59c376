//! `--split` for boards.

use crate::Folder;

#[test]
fn a_split_is_stated_remade_and_kept_by_a_conversion() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 900 --seed 4 --split TEST --shards 2 -o b.tar.gz");
    folder.run("fleetgen convert b-*.tar.gz -o all.parquet; mkdir again");
    let info = folder.json("fleetgen info all.parquet --json");
    assert_eq!(info["split"], "test");
    assert_eq!(info["manifest_version"], 2);
    folder.run(&format!(
        "cd again; {}; cmp all.parquet ../all.parquet",
        info["command"].as_str().unwrap()
    ));
    assert_eq!(
        folder.run("fleetgen show --seed 4 --split test --format cells"),
        folder.run("fleetgen convert all.parquet -n 1")
    );
    let other = "fleetgen generate -n 900 --seed 4 --split train --resume -o all.parquet";
    folder.fails(2, other, "it had split test, and this run has split train");
    assert!(folder.run("fleetgen card again").contains("- split: test"));
}

#[test]
fn a_split_refuses_what_it_cannot_do_with_the_reason() {
    let folder = Folder::new();
    for flag in ["--unique", "--ordered"] {
        let line = format!("fleetgen generate -n 5 --split train {flag}");
        folder.fails(2, &line, "a split is for independent draws");
        folder.fails(2, &line, "leave out --split");
    }
    folder.fails(2, "fleetgen generate -n 5 --split dev", "use train, validation, test");
    let one_board =
        "for s in train validation test; do fleetgen show --size 1 --fleet 1 --split $s; done";
    folder.fails(2, one_board, "so few boards");
}

#[test]
fn repeats_are_expected_among_the_boards_of_the_split_alone() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 300k --seed 1 --split test -o b.tar.gz");
    let stats = folder.json("fleetgen stats b.tar.gz --json");
    let forecast = folder.json("fleetgen estimate -n 300k --split test --json");
    let pairs = 300_000.0 * 299_999.0 / 2.0;
    for expected in [&stats["repeats"]["expected"], &forecast["expected_repeats"]] {
        assert!((expected.as_f64().unwrap() - pairs / (0.05 * 30_093_975_536.0)).abs() < 0.01);
    }
    assert_eq!(stats["uniform"], true);
}

#[test]
fn samples_and_copies_of_one_split_stay_in_it() {
    let folder = Folder::new();
    folder.run(
        "fleetgen generate -n 200 --split test --seed 1 --format ships -o a.parquet
         fleetgen generate -n 200 --split test --seed 2 --format ships -o b.tar.gz
         fleetgen generate -n 200 --split validation --seed 3 --format ships -o c.tar.gz",
    );
    for (copy, split) in [
        ("sample a.parquet -n 50", "test"),
        ("sample a.parquet b.tar.gz -n 50", "test"),
        ("convert a.parquet b.tar.gz", "test"),
        ("sample a.parquet c.tar.gz -n 50 --split all", "train"),
        ("convert a.parquet c.tar.gz --split all", "train"),
        ("convert a.parquet c.tar.gz --split validation", "validation"),
        ("convert a.parquet --size 12", "train"),
    ] {
        let card =
            folder.run(&format!("fleetgen {copy} --force -o set/held.parquet; fleetgen card set"));
        assert!(card.contains(&format!("- split: {split}\n")), "{copy}\n{card}");
    }
}

#[test]
fn files_of_different_splits_are_not_mixed_unless_that_is_asked_for() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 30 --seed 1 --split train -o d/a.parquet");
    folder.run("fleetgen generate -n 7 --seed 1 --split test -o d/b.parquet");
    for command in ["sample d -n all", "convert d", "play --from d --player random"] {
        folder.fails(2, &format!("fleetgen {command}"), "--split all");
    }
    let test = folder.run("fleetgen convert d/b.parquet");
    assert_eq!(folder.run("fleetgen convert d --split test"), test);
    assert_eq!(folder.run("fleetgen sample d -n all --split all").lines().count(), 37);
    let scores = folder.json("fleetgen play --from d --split test --player random --json");
    assert_eq!(scores["games"], 7);
}

#[test]
fn shards_beside_their_merged_copy_are_not_read_twice() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 40 --seed 1 --shards 2 -o d/part.tar.gz");
    folder.run("fleetgen convert d -o merged.parquet; mv merged.parquet d");
    for command in ["convert", "sample", "play --from"] {
        folder.fails(1, &format!("fleetgen {command} d"), "merged.parquet");
    }
}

#[test]
fn a_split_is_computed_for_files_that_state_none() {
    let folder = Folder::new();
    let train = folder.run("fleetgen generate -n 50 --seed 1 --split train | tee a.jsonl");
    let test = folder.run("fleetgen generate -n 9 --seed 1 --split test | tee -a a.jsonl");
    assert_eq!(folder.run("fleetgen convert a.jsonl --split train"), train);
    assert_eq!(folder.run("fleetgen convert - --split test < a.jsonl"), test);
}
