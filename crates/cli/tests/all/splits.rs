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
