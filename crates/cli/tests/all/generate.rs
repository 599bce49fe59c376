use crate::{Folder, Shown};

#[test]
fn standard_tools_read_our_archives_without_a_warning() {
    let folder = Folder::new();
    let expected = folder.run("fleetgen generate -n 9000 --seed 1 | cksum");
    assert!(expected.ends_with(" 4878000\n"));
    folder.run(
        "for e in tar.gz jsonl.gz jsonl.zst; do fleetgen generate -n 9000 --seed 1 -o b.$e; done",
    );
    let python = "import sys, tarfile\nt = tarfile.open(fileobj=sys.stdin.buffer, mode=\"r|gz\")\nfor m in t: sys.stdout.buffer.write(t.extractfile(m).read())";
    let dumps = "import sys, json\nfor line in sys.stdin: print(json.dumps(json.loads(line)))";
    for reader in [
        "tar -xzOf b.tar.gz",
        "cat b.tar.gz | tar -xzO",
        "gzip -t b.tar.gz; gzip -dc b.jsonl.gz",
        "zstd -dc b.jsonl.zst",
        &format!("python3 -c '{python}' < b.tar.gz"),
        &format!("gzip -dc b.jsonl.gz | python3 -c '{dumps}'"),
        "fleetgen generate -n 9000 --seed 1 -q --level 6 --container tar.gz | tar -xzO",
    ] {
        assert_eq!(
            folder.exits(0, &format!("{reader} | cksum")),
            Shown::only(&expected),
            "{reader}"
        );
    }
}

#[test]
fn bytes_depend_on_neither_threads_nor_processor_nor_destination() {
    let folder = Folder::new();
    for flags in [
        "--container tar.gz",
        "--container jsonl.zst --format ships",
        "--container parquet",
        "--container jsonl.gz --size 11 --fleet 9,5,2,2,1",
    ] {
        let generate = format!("fleetgen generate -n 20k --seed 3 {flags}");
        let sums = folder.run(&format!(
            "for t in 1 2 7; do {generate} --threads $t | cksum; done
             FLEETGEN_CPU=portable {generate} | cksum
             {generate} --force -o out; cksum < out"
        ));
        assert_eq!(sums, sums[..sums.len() / 5].repeat(5), "{flags}");
    }
}

#[test]
fn slices_and_shards_join_to_the_whole() {
    let folder = Folder::new();
    for (flags, boards) in [("", 10), ("", 2), ("--unique", 9001), ("--rules russian", 500)] {
        let generate = format!("fleetgen generate --seed 5 --threads 3 --force {flags}");
        let whole = folder.run(&format!("{generate} -n {boards}"));
        assert_eq!(whole.lines().count(), boards);
        for joined in [
            format!("{generate} -n 1; {generate} --start 1 -n {}", boards - 1),
            format!("for k in 1 2 3; do {generate} -n {boards} --shard $k/3; done"),
            format!(
                "{generate} -n {boards} --shards 3 -o s.tar.gz; for f in s-*; do tar -xzOf $f; done"
            ),
        ] {
            assert!(folder.run(&joined) == whole, "{joined}");
        }
        folder.run("fleetgen verify s-*");
    }
    assert_eq!(folder.files()[1], "s-00002-of-00003.tar.gz");
    folder.fails(1, "fleetgen verify s-00001* s-00003*", "gap: no file holds boards 166 to 332");
    folder.fails(1, "cp s-00002* copy.tar.gz; fleetgen verify *.tar.gz", "overlap");
}

#[test]
fn formats_show_the_same_board() {
    let folder = Folder::new();
    let generate = |format: &str| {
        folder.run(&format!(
            "fleetgen generate -n all --ordered --size 3x2 --fleet Tug:3 --format {format}"
        ))
    };
    assert_eq!(generate("grid"), "3 3 3\n· · ·\n\n· · ·\n3 3 3\n");
    assert_eq!(generate("coords"), "0,0;1,0;2,0\n\n0,1;1,1;2,1\n");
    assert!(generate("cells").starts_with("[\"Tug\", \"Tug\", \"Tug\", \"\", \"\", \"\"]\n"));
    assert!(generate("ships").ends_with(
        "\n{\"ships\":[{\"name\":\"Tug\",\"length\":3,\"x\":0,\"y\":1,\"direction\":\"h\"}]}\n"
    ));
    assert_eq!(
        folder.run("fleetgen show --seed 4"),
        folder.run("fleetgen generate -n 1 --seed 4 --format grid")
    );
}

#[test]
fn info_gives_the_command_that_remakes_a_file() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("rules.json"),
        r#"{"size": 6, "fleet": {"It's, a \"ship\"\u001b": 3, "-x": 2}}"#,
    )
    .unwrap();
    for flags in [
        "",
        "--seed 1 --shard 2/3 --start 7 --level 2 --unique",
        "--rules rules.json --shots <(echo a1 hit) --format ships",
        "--fleet=\"-O'Hare:3,2\" --placement sequential",
    ] {
        folder.run(&format!("fleetgen generate -n 50 -o 'a b.tar.gz' {flags}"));
        let command = folder.json("fleetgen info 'a b.tar.gz' --json")["command"]
            .as_str()
            .unwrap()
            .to_owned();
        assert!(!folder.run("fleetgen info 'a b.tar.gz'").contains('\u{1b}'));
        folder.run(&format!(
            "mv 'a b.tar.gz' first; {command}; cmp first 'a b.tar.gz'; rm 'a b.tar.gz'"
        ));
    }
}

#[test]
fn bad_flags_and_rules_exit_2_and_leave_nothing() {
    let folder = Folder::new();
    for (flags, words) in [
        ("-n 1.5", "not a whole number"),
        ("-n 5 --size 4 --fleet 5", "cannot fit"),
        ("-n 5 --size 3 --fleet 2,2,2 --spacing apart", "no board exists"),
        ("-n 5 --size 3 --fleet 2,2,2 --spacing apart --placement sequential", "no board exists"),
        ("-n 5 --rules clasic", "neither a preset"),
        ("-n 5 --format grid", "holds the cells or the ships format"),
        ("-n 5 --level 10", "--level"),
        ("-n 5 --threads 0", "--threads"),
        ("-n 5 --shard 1/2", "--seed"),
        ("-n 5 --shard 3/2 --seed 1", "not a shard"),
        ("-n all", "--unique or --ordered"),
        ("-n 265 --unique --size 4 --fleet 3,2", "only 264 exist"),
        ("-n 1e19", "limited to 2^64"),
    ] {
        folder.fails(2, &format!("fleetgen generate -o b.tar.gz {flags}"), words);
    }
    folder.fails(2, "fleetgen generate -n 5 -o b.tar.zst", "cannot tell the container");
    assert!(folder.files().is_empty());
}

#[test]
fn failed_writes_exit_1_and_a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    folder.fails(1, "touch plain; fleetgen generate -n 5 -o plain/b.tar.gz", "plain/b.tar.gz");
    folder.fails(1, "echo mine > b.npy; fleetgen generate -n 5 -o b.npy", "--force");
    assert_eq!(folder.run("cat b.npy"), "mine\n");
    folder.fails(1, "ulimit -f 50; fleetgen generate -n 1M -o b.parquet", "b.parquet");
    assert_eq!(folder.files(), ["b.npy", "plain"]);
    for container in ["jsonl", "parquet"] {
        let line =
            format!("fleetgen generate -n 1B --seed 1 --container {container} | head -c 2 | wc -c");
        assert_eq!(folder.exits(0, &line), Shown::only("2\n"));
    }
}

#[test]
fn estimates_match_the_run() {
    let folder = Folder::new();
    for flags in
        ["-o b.tar.gz", "-o b.npy", "-o b.parquet --format ships", "-o b.txt --format grid"]
    {
        let estimate = folder.json(&format!("fleetgen estimate -n 30B --json {flags}"));
        let bytes: f64 = folder
            .run(&format!("fleetgen generate -n 100k {flags}; cat b.* | wc -c; rm b.*"))
            .trim()
            .parse()
            .unwrap();
        let ratio = estimate["output_bytes"].as_f64().unwrap() / (300_000.0 * bytes);
        assert!((0.98..1.02).contains(&ratio), "{flags}: {ratio}");
    }
    let all = folder.json("fleetgen estimate -n all --threads 1000 --json -o b.tar.gz");
    assert_eq!(
        (&all["boards"], &all["raw_bytes"]),
        (&30_093_975_536u64.into(), &(542 * 30_093_975_536u64).into())
    );
    assert!(
        (all["expected_repeats"].as_f64().unwrap() / 30_093_975_536.0 - (-1f64).exp()).abs() < 1e-6
    );
    assert!(all["projected"] == true && folder.files().is_empty());
}

#[test]
fn every_help_has_an_example_and_completions_load() {
    let folder = Folder::new();
    let commands = folder
        .run("fleetgen --help | sed -n '/^Commands:/,/^$/p' | grep -o '^  [a-z]*' | grep -v help");
    assert!(commands.split_whitespace().count() >= 10);
    for command in commands.split_whitespace() {
        assert!(folder.run(&format!("fleetgen {command} --help")).contains("Example"), "{command}");
    }
    assert!(
        folder
            .run("source <(fleetgen completions bash); complete -p fleetgen")
            .contains("fleetgen")
    );
}

#[test]
fn the_name_of_the_output_is_respected() {
    let folder = Folder::new();
    for name in ["b.npy.gz", "b.CSV.gz", "b.parquet.zst", "b.tar.zst"] {
        folder.fails(2, &format!("fleetgen generate -n 1 -o {name}"), "cannot tell the container");
    }
    folder.run("fleetgen generate -n 1 -o v1.2.gz; gzip -t v1.2.gz");
    folder.fails(0, "fleetgen generate -n 1 -o b.npy --container tar.gz", "its name says npy");
    folder.run(
        "mkdir far; ln -s far/b.jsonl link.jsonl; fleetgen generate -n 1 -o link.jsonl
         test -L link.jsonl; test -s far/b.jsonl",
    );
}

#[test]
fn flags_complete_a_rules_file() {
    let folder = Folder::new();
    folder.run(r#"echo '{"fleet": [12]}' > long.json"#);
    folder.fails(2, "fleetgen count --rules long.json", "long.json does not hold valid rules");
    assert_eq!(folder.run("fleetgen count --rules long.json --size 12"), "24\n");
}

#[test]
fn shells_complete_the_words_of_a_flag() {
    let words = Folder::new().run(
        "source <(fleetgen completions bash); COMP_WORDS=(fleetgen generate --format c)
         COMP_CWORD=3; _fleetgen fleetgen c --format; echo ${COMPREPLY[*]}",
    );
    assert_eq!(words, "cells coords\n");
}
