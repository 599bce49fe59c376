//! The promises of `docs/compatibility.md`. A change to a fixture breaks a release.

use crate::Folder;

#[test]
fn files_of_version_1_open() {
    let folder = Folder::new();
    folder.run("cp $REPO/crates/cli/tests/fixtures/version-1/* .");
    let expected =
        folder.run("fleetgen generate -n 20 --seed 2026 | fleetgen sample - -n 20 --seed 1");
    for file in [
        "cells.tar.gz",
        "ships.jsonl.gz",
        "cells.jsonl.zst",
        "cells.jsonl",
        "cells.npy",
        "cells.parquet",
        "ships.parquet",
    ] {
        assert!(
            folder.run(&format!("fleetgen verify {file}")).contains("20 legal boards (classic)"),
            "{file}"
        );
        assert_eq!(
            folder.run(&format!("fleetgen sample {file} -n 20 --seed 1 --format cells")),
            expected,
            "{file}"
        );
    }
    let sample = folder.run("fleetgen verify sample.tar.gz >&2; tar -xzOf sample.tar.gz");
    assert_eq!(sample, expected);
    assert_eq!(folder.json("fleetgen info sample.tar.gz --json")["seekable"], true);
    assert_eq!(folder.json("fleetgen info cells.tar.gz --json")["seed"], 2026);
    let run = "fleetgen generate -n 20k --size 2x1 --fleet 1";
    let summary = folder.exits(0, &format!("{run} -o unfinished.tar.gz --resume; tar -xzOf unfinished.tar.gz | cmp - <({run} --seed 2026)")).err;
    assert!(summary.contains("8,192 were there already"), "{summary}");
}

#[test]
fn parquet_with_a_seal_opens() {
    let folder = Folder::new();
    let sample = "sample -n 20 --seed 1 --format cells";
    let expected =
        folder.run(&format!("fleetgen generate -n 20 --seed 2026 | fleetgen {sample} -"));
    for format in ["cells", "ships"] {
        let file = format!("$REPO/crates/cli/tests/fixtures/sealed-parquet/{format}.parquet");
        let found = folder.run(&format!("fleetgen verify {file} >&2; fleetgen {sample} {file}"));
        assert_eq!(found, expected, "{format}");
    }
}

#[test]
fn the_examples_in_data_open() {
    let folder = Folder::new();
    folder.run("fleetgen show --rules $REPO/data/harbour.json; fleetgen heatmap --shots $REPO/data/game.txt");
    assert_eq!(
        folder.run("fleetgen puzzle solve $REPO/data/puzzle*").matches("one solution").count(),
        5
    );
}

#[test]
fn files_of_version_2_open() {
    let folder = Folder::new();
    folder.run("cp $REPO/crates/cli/tests/fixtures/version-2/* .; mkdir new");
    for (file, records) in [
        ("split.tar.gz", "20 legal boards"),
        ("grid.jsonl.zst", "20 legal boards"),
        ("positions.parquet", "20 legal positions"),
        ("positions.jsonl.gz", "20 legal positions"),
    ] {
        assert!(folder.run(&format!("fleetgen verify {file}")).contains(records), "{file}");
        let info = folder.json(&format!("fleetgen info {file} --json"));
        folder.run(&format!("cd new; {}", info["command"].as_str().unwrap()));
        folder.run(&format!("cmp <(fleetgen convert {file}) <(fleetgen convert new/{file})"));
    }
    let card = folder.run("mkdir set; cp sample-of-split.parquet set; fleetgen card set");
    assert!(card.contains("| test | sample-of-split.parquet | 1 | 5 |"), "{card}");
    assert!(folder.run("fleetgen verify games.jsonl").contains("4 legal boards"));
    let puzzles = "fleetgen puzzle generate -n 5 --size 6 --hidden-counts 2 --seed 2026 --json";
    assert_eq!(folder.run("fleetgen puzzle print puzzles.parquet --json"), folder.run(puzzles));
    let run = "fleetgen positions -n 20k --size 2x1 --fleet 1";
    let resume = format!("{run} -o unfinished.jsonl.gz --resume");
    let compare = format!("gzip -dc unfinished.jsonl.gz | tr -d ' ' | cmp - <({run} --seed 2026)");
    let summary = folder.exits(0, &format!("{resume}; {compare}")).err;
    assert!(summary.contains("8,192 were there already"), "{summary}");
}

#[test]
fn files_of_version_3_open() {
    let folder = Folder::new();
    folder.run("cp $REPO/crates/cli/tests/fixtures/version-3/* .; mkdir new");
    for file in ["prior.tar.gz", "prompts.parquet", "ordered.parquet", "cells.jsonl.zst"] {
        let info = folder.json(&format!("fleetgen verify {file} >&2; fleetgen info {file} --json"));
        folder.run(&format!("cd new; {}", info["command"].as_str().unwrap()));
        folder.run(&format!("cmp <(fleetgen convert {file}) <(fleetgen convert new/{file})"));
    }
    assert_eq!(
        folder.run("fleetgen convert shuffled.parquet | sort"),
        folder.run("fleetgen positions -n 20 --seed 2026 --odds --prompt | sort")
    );
}
