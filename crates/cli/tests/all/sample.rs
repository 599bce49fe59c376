use std::collections::HashSet;

use crate::{Folder, Shown};

#[test]
fn every_way_of_reading_takes_the_same_sample() {
    let folder = Folder::new();
    folder.run("for e in tar.gz jsonl.gz jsonl.zst jsonl npy parquet; do fleetgen generate -n 40k --seed 1 -o b.$e; done");
    folder.run("fleetgen generate -n 40k --seed 1 --shards 3 -o s.tar.gz; fleetgen generate -n 40k --seed 1 --format ships -o s.parquet");
    let expected = folder.run("fleetgen sample b.tar.gz -n 300 --seed 9");
    let all = folder.run("cat b.jsonl");
    let (all, taken): (HashSet<_>, HashSet<_>) =
        (all.lines().collect(), expected.lines().collect());
    assert!(taken.len() == 300 && taken.is_subset(&all));
    assert_eq!(folder.json("fleetgen info b.jsonl --json")["seekable"], true);
    for input in [
        "b.jsonl.gz",
        "b.jsonl.zst",
        "b.jsonl",
        "b.npy",
        "b.parquet",
        "s.parquet --format cells",
        "s-*",
        "b.tar.gz --scan",
        "- < b.jsonl.zst",
        "<(cat s-*)",
    ] {
        assert!(
            folder.run(&format!("fleetgen sample -n 300 --seed 9 {input}")) == expected,
            "{input}"
        );
    }
    for output in ["o.jsonl", "o.tar.gz", "o.jsonl.zst", "o.npy", "o.parquet"] {
        let copied = folder.run(&format!(
            "fleetgen sample b.tar.gz -n 300 --seed 9 -o {output}; fleetgen sample {output} -n all"
        ));
        assert!(copied.lines().collect::<HashSet<_>>() == taken, "{output}");
    }
}

#[test]
fn files_of_unequal_size_are_sampled_evenly_and_shuffled() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 1000 --seed 1 -o a.tar.gz; fleetgen generate -n 9000 --seed 2 --format ships -o b.jsonl");
    let sample = folder.run("fleetgen sample a.tar.gz b.jsonl -n 4000 --seed 1");
    let lines: Vec<&str> = sample.lines().collect();
    for half in lines.chunks(2000) {
        assert!((150..250).contains(&half.iter().filter(|line| line.starts_with('[')).count()));
    }
    let Shown { out: all, err: note } =
        folder.exits(0, "cat a.tar.gz a.tar.gz > twice; fleetgen sample twice -n 1M");
    assert!(all.lines().count() == 2000 && note.contains("only 2,000 boards"));
}

#[test]
fn lines_convert_without_a_manifest() {
    let folder = Folder::new();
    for rules in ["", "--rules russian", "--size 7x4 --fleet 4,3,2", "--format ships"] {
        let convert = |file| {
            format!(
                "fleetgen generate -n 30 --seed 1 {rules} --force -o {file}; fleetgen sample {file} -n 20 --seed 1 --format grid"
            )
        };
        assert_eq!(folder.run(&convert("b.jsonl")), folder.run(&convert("b.tar.gz")), "{rules}");
    }
    folder.fails(
        2,
        "fleetgen generate -n 3 --fleet 2 --format ships | fleetgen sample - --format grid",
        "--size",
    );
}

#[test]
fn damage_is_named() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 9000 --seed 1 -o b.tar.gz; fleetgen generate -n 9000 --seed 1 --format ships -o b.parquet");
    let poke = |file: &str, at: &str| {
        format!(
            "cp {file} bad; printf '\\125\\252' | dd of=bad bs=1 seek=$(({at})) conv=notrunc 2>/dev/null"
        )
    };
    folder.fails(
        1,
        &format!("{}; fleetgen verify bad", poke("b.tar.gz", "100000")),
        "bad is truncated or corrupt: block 4",
    );
    folder.fails(1, "fleetgen sample bad -n 5000", "block 4");
    folder.fails(
        1,
        &format!("{}; fleetgen verify bad", poke("b.tar.gz", "$(wc -c < b.tar.gz) - 40")),
        "footer",
    );
    assert_eq!(
        folder.run("fleetgen sample bad --seed 1"),
        folder.run("fleetgen sample b.tar.gz --seed 1")
    );
    folder.fails(1, &format!("{}; fleetgen verify bad", poke("b.tar.gz", "130")), "header");
    folder.fails(1, &format!("{}; fleetgen verify bad", poke("b.parquet", "2000")), "bad");
    for command in ["sample", "verify", "stats", "info"] {
        folder.fails(
            1,
            &format!("head -c 90000 b.tar.gz > cut.tar.gz; fleetgen {command} cut.tar.gz"),
            "cut.tar.gz is truncated",
        );
        folder.fails(1, &format!("fleetgen {command} absent"), "cannot read absent");
    }
    folder.fails(1, "fleetgen verify b.tar.gz --spacing apart", "too close");
}

#[test]
fn the_wrappers_sample() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 2000 -o b.tar.gz");
    assert_eq!(
        folder.run("FLEETGEN=fleetgen $REPO/scripts/sample_one_from_tarball.sh b.tar.gz").len(),
        542
    );
    assert_eq!(folder.run("FLEETGEN=fleetgen $REPO/scripts/sample_from_tarball.sh b.tar.gz 7 out.jsonl; wc -l < out.jsonl").trim(), "7");
}

#[test]
fn a_sample_keeps_its_game_and_guesses_are_noted() {
    let folder = Folder::new();
    folder.run("echo A1 hit > log; fleetgen generate -n 9k --seed 1 --size 7x8 --spacing apart --shots log -o b.tar.gz");
    for output in ["o.tar.gz", "o.jsonl.zst", "o.parquet"] {
        let stats = folder.json(&format!(
            "fleetgen sample b.tar.gz -n 5k --seed 1 -o {output}; fleetgen stats {output} --json"
        ));
        assert!(stats["uniform"] == true && stats["expected"][0][0] == 1.0, "{output}");
        assert_eq!(folder.exits(0, &format!("fleetgen verify {output}")).err, "");
    }
    folder.run("fleetgen generate -n 9 --shards 3 -o s.npy; for r in classic german; do fleetgen generate -n 9 --rules $r -o $r.jsonl; done");
    folder.fails(0, "fleetgen stats s-*", "taken to be classic");
    folder.fails(1, "fleetgen verify s-00001* s-00003*", "shard 2 of 3");
    folder.fails(1, "fleetgen sample *.jsonl -n 18", "have different rules");
    folder.fails(1, "fleetgen sample b.tar.gz b.tar.gz", "overlap");
    let sample = |source| folder.run(&format!("fleetgen sample --seed 1 --format coords {source}"));
    assert_eq!(sample("- < o.parquet"), sample("o.parquet"));
}

#[test]
fn guessed_rules_are_said_to_be_a_guess() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 50 --size 8 --format ships -o small.jsonl");
    folder.fails(0, "fleetgen sample small.jsonl -o small.parquet", "taken to be classic");
    folder.fails(0, "fleetgen verify small.parquet", "taken to be classic");
    let notes = folder
        .exits(
            0,
            "fleetgen sample small.jsonl --rules classic --size 8 --seed 1 -o sure.parquet
         fleetgen verify sure.parquet",
        )
        .err;
    assert_eq!(notes, "");
    folder.run("fleetgen generate -n 50 --rules russian | fleetgen sample - -n 9 -o r.parquet");
    assert_eq!(folder.json("fleetgen stats r.parquet --json")["rules"]["spacing"], "apart");
    folder.fails(1, "fleetgen verify r.parquet --rules classic", "the rules flags replace");
}

#[test]
fn plain_shards_of_two_splits_overlap() {
    let folder = Folder::new();
    folder.run("for n in 2 4; do fleetgen generate -n 20 --seed 1 --shards $n -o q.jsonl; done");
    folder.fails(1, "fleetgen verify q-*", "shards of 2 and shards of 4");
    folder.fails(1, "fleetgen sample q-*", "overlap");
}

#[test]
fn indices_say_which_boards_were_taken() {
    let folder = Folder::new();
    folder.run("fleetgen generate -n 900 --seed 1 --shards 2 -o d/a.tar.gz");
    folder.run("fleetgen generate -n 100 --seed 1 --start 900 -o d/b.jsonl");
    let all = folder.run("fleetgen generate -n 1000 --seed 1");
    let all: Vec<&str> = all.lines().collect();
    let taken = folder.run("fleetgen sample d -n 200 --indices numbers");
    let numbers = folder.run("cat numbers");
    assert!(taken.lines().eq(numbers.lines().map(|number| all[number.parse::<usize>().unwrap()])));
    folder.fails(1, "fleetgen sample d --indices numbers", "already exists");
}

#[test]
fn sampling_an_array_keeps_the_numbers_of_its_ships() {
    let folder = Folder::new();
    let boards =
        |name: &str| folder.run(&format!("tail -c 640 {name} | od -An -v -tu1 -w16 | sort"));
    folder.run("fleetgen generate -n 40 --seed 1 --size 4 --fleet A:2,B:2 -o all.npy");
    folder.run("fleetgen sample all.npy -n all -o shuffled.npy");
    assert_eq!(boards("shuffled.npy"), boards("all.npy"));
}
