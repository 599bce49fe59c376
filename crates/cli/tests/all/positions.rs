//! `fleetgen positions`, and the commands that read its files.

use crate::Folder;

const SMALL: &str = "fleetgen positions -q --seed 5 --size 6 --fleet 3,2,2 --odds";

#[test]
fn a_position_depends_on_nothing_but_its_settings_and_its_number() {
    let folder = Folder::new();
    folder.run(&format!(
        "{SMALL} -n 1500 --threads 1 -o one.jsonl
         {SMALL} -n 1500 --threads 3 | cmp - one.jsonl
         {SMALL} -n 1500 --shards 4 -o part.jsonl; cat part-*.jsonl | cmp - one.jsonl
         {SMALL} -n 200 --start 1300 | cmp - <(tail -n 200 one.jsonl)
         {SMALL} -n 1500 -o p.tar.gz; tar -xzOf p.tar.gz positions.jsonl | tr -d ' ' | cmp - one.jsonl
         {SMALL} -n 1500 --container zst | zstd -d | tr -d ' ' | cmp - one.jsonl
         {SMALL} -n 1500 --threads 1 -o p.parquet
         {SMALL} -n 1500 --threads 3 --container parquet | cmp - p.parquet"
    ));
}

#[test]
fn every_container_is_verified_described_and_remade() {
    let folder = Folder::new();
    folder.run("mkdir again");
    for name in ["p.parquet", "p.jsonl.gz", "p.jsonl.zst", "p.tar.gz"] {
        folder.run(&format!(
            "{SMALL} -n 700 --start 9 --split train --announce lengths --player parity -o {name}"
        ));
        for line in [
            format!("fleetgen verify {name}"),
            format!("fleetgen verify --rules classic --size 6 --fleet 3,2,2 - < {name}"),
        ] {
            let is_piped_table = line.contains('<') && name.ends_with("parquet");
            assert!(is_piped_table || folder.run(&line).contains("700 legal positions"), "{line}");
        }
        let info = folder.json(&format!("fleetgen info {name} --json"));
        assert_eq!(info["records"], "positions");
        assert_eq!(info["player"], "parity");
        assert_eq!(info["positions"], 700);
        folder
            .run(&format!("cd again; {}; cmp {name} ../{name}", info["command"].as_str().unwrap()));
    }
    let card = folder.run("rm again/*.gz again/*.zst; fleetgen card again");
    assert!(card.contains("| `odds` |") && card.contains("fleetgen positions -n 700"), "{card}");
    assert!(card.contains("\"p.parquet\""), "{card}");
}

#[test]
fn verify_finds_a_position_that_its_board_would_not_give() {
    let folder = Folder::new();
    folder.run("fleetgen positions -n 30 --seed 1 --odds -o p.jsonl");
    for (edit, fault) in [
        ("p['seen'][p['seen'].index(0)] = 1", "its `seen` is not"),
        ("p['sunk'].append(1)", "its `sunk` is not"),
        ("p['shots'].append(100)", "off the board"),
        ("p['shots'] = list(range(100))", "its game is over"),
        ("p['odds'][p['seen'].index(0)] += 0.01", "its `odds` do not fit"),
    ] {
        let program = format!(
            "import json\nall = [json.loads(line) for line in open('p.jsonl')]\np = all[20]\n{edit}\n\
             for p in all: print(json.dumps(p, sort_keys=True))"
        );
        std::fs::write(folder.path("edit.py"), program).unwrap();
        let line = "python3 edit.py > bad.jsonl; fleetgen verify bad.jsonl";
        folder.fails(1, line, "bad.jsonl, line 21");
        folder.fails(1, line, fault);
    }
}

#[test]
fn a_run_that_was_cut_short_resumes_to_the_same_bytes() {
    let folder = Folder::new();
    let run = "fleetgen positions -n 40k --seed 1";
    for name in ["p.jsonl", "p.jsonl.gz"] {
        folder.run(&format!("{run} -o whole-{name}"));
        let half = std::fs::metadata(folder.path(&format!("whole-{name}"))).unwrap().len() / 2048;
        folder.exits(1, &format!("trap '' XFSZ; ulimit -f {half}; {run} -o {name}"));
        folder.fails(2, &format!("{run} --odds --resume -o {name}"), "it had no odds");
        let summary =
            folder.exits(0, &format!("{run} --resume -o {name}; cmp {name} whole-{name}")).err;
        assert!(
            summary.contains("40,000 positions") && summary.contains("there already"),
            "{summary}"
        );
    }
    let boards = "fleetgen generate -n 40k --seed 1 --resume -o p.jsonl.gz";
    folder.fails(2, boards, "it had positions");
}

#[test]
fn their_boards_convert_with_a_note_and_without_the_seed() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} -n 50 -o p.parquet; {SMALL} -n 50 -o p.jsonl.gz"));
    let note = folder.exits(0, "fleetgen convert p.parquet --field board -o b.tar.gz").err;
    assert!(note.contains("only the boards of these positions"), "{note}");
    folder.run("fleetgen positions -n 50 -o p.jsonl");
    for name in ["p.jsonl", "p.parquet"] {
        for command in [
            "stats",
            "convert --field board",
            "convert -n 5 --format cells",
            "sample --format ships",
            "play --player hunt --from",
            "play --player hunt -n 5 --from",
            "verify",
        ] {
            let note = folder.exits(0, &format!("fleetgen {command} {name}")).err;
            assert_eq!(note.contains("only the boards"), command != "verify", "{command}: {note}");
        }
    }
    let note = folder.exits(0, "fleetgen play --player hunt -n 5 --from p.jsonl").err;
    assert!(note.contains("states no rules"), "{note}");
    assert!(folder.json("fleetgen info b.tar.gz --json")["command"].is_null());
    assert_eq!(
        folder.run("tar -xzOf b.tar.gz"),
        folder.run("fleetgen convert p.jsonl.gz --field board")
    );
}

#[test]
fn estimate_predicts_their_size() {
    let folder = Folder::new();
    let forecast = folder.json("fleetgen estimate --positions -n 50k --seed 1 -o p.parquet --json");
    folder.run("fleetgen positions -n 50k --seed 1 -o p.parquet");
    let bytes = std::fs::metadata(folder.path("p.parquet")).unwrap().len() as f64;
    assert!((forecast["output_bytes"].as_f64().unwrap() / bytes - 1.0).abs() < 0.03);
    folder.fails(2, "fleetgen estimate --odds -n 5 --unique", "leave out --unique");
}

#[test]
fn what_cannot_be_exact_or_stored_is_refused_before_any_file_is_made() {
    let folder = Folder::new();
    let vast = "--size 40 --fleet 5,5,4,4,4,3,3,3,3,2,2,2,2,2 --spacing apart -n 5 -o p.parquet";
    for flags in ["--odds", "--player best"] {
        folder.fails(2, &format!("fleetgen positions {vast} {flags}"), "past the budget");
    }
    folder.fails(2, "fleetgen positions -n 5 -o p.npy", "npy cannot hold positions");
    folder.fails(2, "fleetgen positions -n all", "give a number");
    assert_eq!(folder.files(), [""; 0]);
    folder.run(&format!("fleetgen positions {vast} --player density; fleetgen verify p.parquet"));
}

#[test]
fn a_sample_of_their_lines_is_whole_in_every_container_of_lines() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} -n 50 -o p.jsonl.gz; {SMALL} -n 50 -o p.jsonl"));
    for (name, unpack) in [
        ("s.jsonl", "cat s.jsonl"),
        ("s.jsonl.gz", "gzip -dc s.jsonl.gz"),
        ("s.jsonl.zst", "zstd -dc s.jsonl.zst"),
        ("s.tar.gz", "tar -xzOf s.tar.gz positions.jsonl"),
    ] {
        let note = folder.exits(0, &format!("fleetgen sample p.jsonl.gz -n all -o {name}")).err;
        assert!(!note.contains("only the boards"), "{note}");
        folder.run(&format!("{unpack} | tr -d ' ' | sort | cmp - <(sort p.jsonl)"));
    }
}

#[test]
fn they_stay_whole_in_a_json_document_and_through_a_filter() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} -n 50 -o p.jsonl"));
    let convert = "fleetgen convert --size 6 --fleet 3,2,2";
    for document in ["rows", "{'boards': rows}"] {
        folder.run(&format!(
            "python3 -c \"import json; rows = [json.loads(line) for line in open('p.jsonl')]; \
                print(json.dumps({document}, indent=1))\" > p.json
             {convert} p.json | cmp - p.jsonl
             {convert} p.json --force -o p.parquet; fleetgen convert p.parquet | cmp - p.jsonl"
        ));
    }
    folder.run(&format!("{convert} p.jsonl --where index=7 | cmp - <(sed -n 8p p.jsonl)"));
}

#[test]
fn a_card_shows_how_to_load_each_set_of_columns() {
    let folder = Folder::new();
    folder.run(
        "fleetgen positions -n 9 --split train -o set/a.parquet
         fleetgen positions -n 9 --split test --odds -o set/b.parquet",
    );
    let shown = folder.exits(0, "fleetgen card set");
    assert!(shown.err.contains("separate configs"), "{}", shown.err);
    for call in [r#""positions", split="train")"#, r#""positions_with_odds", split="test")"#] {
        assert!(shown.out.contains(call), "{}", shown.out);
    }
}

#[test]
fn each_name_that_a_refusal_offers_takes_positions() {
    let folder = Folder::new();
    let message = folder.exits(2, &format!("{SMALL} -n 2 -o p.csv")).err;
    let words = message.split([' ', ',', ';']);
    let endings: Vec<&str> = words.filter(|word| word.starts_with('.')).collect();
    assert_eq!(endings.len(), 4, "{message}");
    for ending in endings {
        folder.run(&format!("{SMALL} -n 2 -o p{ending}"));
    }
}
