//! `convert`, against what `generate` writes.

use crate::Folder;

const FILES: [(&str, &str); 7] = [
    ("tar.gz", "cells"),
    ("jsonl.gz", "ships"),
    ("jsonl.zst", "cells"),
    ("jsonl", "ships"),
    ("parquet", "cells"),
    ("parquet", "ships"),
    ("npy", "cells"),
];

#[test]
fn a_converted_range_has_the_bytes_of_a_generated_one() {
    let folder = Folder::new();
    for draw in ["--seed 3", "--ordered"] {
        let generate = format!("fleetgen generate -q --force {draw} --size 9x7");
        folder.run(&format!("{generate} -n 30000 --start 500 --shards 3 -o in/b.tar.gz"));
        for (container, format) in FILES {
            let to = format!("--format {format} -n 21000 -o");
            folder.run(&format!("fleetgen convert in --force --start 77 {to} c.{container}"));
            folder.run(&format!("{generate} --start 577 {to} g.{container}"));
            folder.run(&format!("cmp c.{container} g.{container}"));
        }
    }
}

#[test]
fn every_container_converts_back_to_the_same_lines_on_any_threads() {
    let folder = Folder::new();
    let expected = folder.run("fleetgen generate -n 2500 --seed 1 --start 2000 | md5sum");
    for (threads, (container, format)) in (1..).zip(FILES) {
        let name = format!("{format}.{container}");
        folder.run(&format!("fleetgen generate -n 5000 --seed 1 --format {format} -o {name}"));
        let convert = format!("fleetgen convert --threads {threads} --start 2000 -n 2500");
        for source in [name.clone(), format!("- < {name}")] {
            assert_eq!(
                folder.run(&format!("{convert} --format cells {source} | md5sum")),
                expected
            );
            folder.run(&format!("{convert} {source} --force --shards 3 -o out/o.jsonl.zst"));
            assert_eq!(folder.run("fleetgen convert out --format cells | md5sum"), expected);
        }
    }
}

#[test]
fn the_seed_survives_only_an_unbroken_range() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 90 --seed 5 --shards 3 -o s.tar.gz");
    folder.run("fleetgen convert s-00002* -o one.parquet; fleetgen convert s-* --shards 2 -o two/t.parquet");
    let remake = |file| folder.json(&format!("fleetgen info --json {file}"))["command"].clone();
    assert!(remake("one.parquet").as_str().unwrap().contains("--shard 2/3"));
    let command = remake("two/t-00002-of-00002.parquet");
    folder.run(&format!("{} && cmp t-00002* two/t-00002*", command.as_str().unwrap()));

    folder.fails(
        0,
        "fleetgen convert s-00001* s-00003* -o gap.tar.gz",
        "no file holds boards 30 to 59",
    );
    folder.run("fleetgen convert s-00002* s-00001* -o back.tar.gz");
    for file in ["gap.tar.gz", "back.tar.gz"] {
        assert!(remake(file).is_null());
        assert!(
            folder.run(&format!("fleetgen verify {file}")).contains("60 legal boards (classic)")
        );
    }
}

#[test]
fn a_conversion_that_fails_leaves_no_file() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 5000 --seed 1 | tee good.jsonl | sed '4000s/Carrier/Cruiser/' > bad.jsonl");
    folder.run(
        "fleetgen convert good.jsonl -o good.npy; fleetgen generate -n 9 --size 9 -o small.tar.gz",
    );
    folder.run("cp good.npy bad.npy; printf '\\7' | dd of=bad.npy bs=1 seek=400128 conv=notrunc");
    let before = folder.files();
    for (code, line, words) in [
        (1, "bad.jsonl -o o.jsonl", "line 4000"),
        (1, "bad.jsonl -o o.parquet", "line 4000"),
        (1, "bad.npy -o o.tar.gz", "row 4000"),
        (1, "good.npy small.tar.gz -o o.npy", "different rules"),
        (2, "good.npy -n 5001 -o o.npy", "only 5000 exist"),
        (2, "good.jsonl --start 5000 -o o.jsonl", "only 5000 records"),
        (2, "good.npy --format grid -o o.npy", "not grid"),
        (2, "good.npy --shards 2", "needs a regular file"),
        (2, "good.npy -o ./good.npy --force", "both read and written"),
        (1, "good.jsonl -o good.npy", "--force"),
    ] {
        folder.fails(code, &format!("fleetgen convert {line}"), words);
        assert_eq!(folder.files(), before, "{line}");
    }
}

#[test]
fn a_range_of_an_endless_stream_ends() {
    let line = "fleetgen convert <(fleetgen generate -q -n 1e12 --seed 1) --start 3 -n 2";
    let folder = Folder::new();
    assert_eq!(folder.run(line), folder.run("fleetgen generate -n 2 --seed 1 --start 3"));
}
