use serde_json::Value;

use crate::Folder;

/// The value of one key in each line of some JSON Lines.
fn column(lines: &str, key: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

#[test]
fn puzzles_go_from_generate_through_every_command() {
    let folder = Folder::new();
    let generate =
        "fleetgen puzzle generate -n 9 --size 8 --seed 1 --difficulty hard --hidden-counts --json";
    let made = folder.run(&format!("{generate} --threads 1 | tee p.jsonl"));
    assert_eq!(folder.run(&format!("{generate} --threads 3")), made);
    for source in [
        "p.jsonl",
        "<(fleetgen puzzle print p.jsonl --format url)",
        "<(fleetgen puzzle print p.jsonl --format text | iconv -t UTF-16)",
    ] {
        let solved = folder.run(&format!("fleetgen puzzle solve --json --count {source}"));
        assert_eq!(column(&solved, "solutions"), column(&made, "solutions"));
        assert_eq!(column(&solved, "solution"), column(&made, "solution"));
    }

    let explained = folder.run("fleetgen puzzle explain p.jsonl --json");
    assert_eq!(column(&explained, "difficulty"), ["hard"; 9]);
    assert!(folder.run("fleetgen puzzle explain p.jsonl").contains("Suppose that"));

    folder.run("fleetgen puzzle print p.jsonl -o b.pdf --paper Letter");
    let text = folder.run("pdftotext b.pdf -");
    assert!(text.contains("ends of a ship"), "the booklet has a key to the shapes");
    assert!(text.find("8x8-hard-1-9").unwrap() < text.find("Solutions").unwrap());
    folder.run("sed 's/8x8/<\\&>/' p.jsonl | fleetgen puzzle print - -o b.svg");
    folder.run("python3 -c 'import xml.etree.ElementTree as x; x.parse(\"b.svg\")'");
}

#[test]
fn running_out_of_time_names_the_flag_that_allows_more() {
    let no_clues = "'https://puzz.link/p?battleship/10/10///d'";
    let command = format!("fleetgen puzzle solve {no_clues} --count --json --time-limit 0.01");
    let verdict = "undecided within the time limit; --time-limit raises it";
    assert_eq!(Folder::new().json(&command)["verdict"], verdict);
}

#[test]
fn an_id_cannot_reorder_the_terminal() {
    let folder = Folder::new();
    folder.run("printf 'id: a\u{202e}b\\nfleet: 1\\n.. 1\\n0 1' > p");
    for command in ["solve", "explain", "print"] {
        for flag in ["", "--json"] {
            let shown = folder.run(&format!("fleetgen puzzle {command} p {flag}"));
            assert!(!shown.contains('\u{202e}'), "{shown:?}");
        }
    }
    assert_eq!(folder.json("fleetgen puzzle print p --json")["id"], "a\u{202e}b");
}

#[test]
fn bad_puzzles_and_requests_say_why() {
    let folder = Folder::new();
    folder.fails(
        1,
        "printf '\\n{\"fleet\": [1]}' > p; fleetgen puzzle solve p",
        "p: line 2: this is not a puzzle, which is a JSON object with fleet, rows and cols",
    );
    folder.fails(1, "fleetgen puzzle solve /dev/null", "holds no puzzles");
    folder.fails(
        1,
        "printf 'fleet: 1\\n.. ?\\n? ?' | fleetgen puzzle explain -",
        "could not be explained",
    );
    folder.fails(
        2,
        "fleetgen puzzle generate --size 4 --fleet 1 --difficulty expert",
        "no expert puzzle",
    );
    folder.fails(2, "fleetgen puzzle generate --size 3 --fleet 2,2,2", "no board exists");
    folder.fails(2, "fleetgen puzzle generate --size 33", "at most 32");
}

#[test]
fn each_recipe_has_its_own_solutions_and_names() {
    let folder = Folder::new();
    let recipes = ["", "--difficulty easy", "--hidden-counts 2", "--fleet 4,3,2,1"];
    let puzzles = recipes
        .map(|flags| folder.json(&format!("fleetgen puzzle generate --seed 1 --json {flags}")));
    for (at, puzzle) in puzzles.iter().enumerate() {
        for other in &puzzles[..at] {
            assert_ne!(puzzle["id"], other["id"]);
            assert_ne!(puzzle["solution"], other["solution"]);
        }
    }
}

#[test]
fn json_passes_through_whole_however_it_was_saved() {
    let folder = Folder::new();
    let puzzle = folder.json("fleetgen puzzle generate --seed 1 --json | tee p.jsonl");
    let resaved = r#"sed -E 's/"hints"/"Hints"/; s/"rows":\[([0-9])/"rows":[\1.0/' p.jsonl"#;
    assert_ne!(folder.json(resaved), puzzle);
    assert_eq!(folder.json(&format!("{resaved} | fleetgen puzzle print - --json")), puzzle);
    folder.fails(2, "fleetgen puzzle print p.jsonl --json -o p.pdf", "another format");
}

#[test]
fn a_long_compressed_file_is_read_as_a_stream() {
    let folder = Folder::new();
    folder.run("fleetgen puzzle generate -n 5000 --size 6 --difficulty easy --seed 1 -o p.jsonl");
    let made = column(&folder.run("cat p.jsonl"), "solution");
    folder.run("gzip -k p.jsonl; zstd -q p.jsonl; tar czf p.tar.gz p.jsonl");
    for source in ["p.jsonl.gz", "p.tar.gz", "- < p.jsonl.zst"] {
        let solved = folder.run(&format!("fleetgen puzzle solve --json --threads 3 {source}"));
        assert_eq!(column(&solved, "solution"), made);
    }
    // Only a reader that does not wait for the end can answer an endless input.
    let endless =
        "yes \"$(head -1 p.jsonl)\" | fleetgen puzzle check - --field solution --json | head -1";
    assert_eq!(folder.json(&format!("set +o pipefail; {endless}"))["correct"], true);

    let shown = folder.exits(1, "(cat p.jsonl; echo '{}') | fleetgen puzzle solve - --json");
    assert_eq!(shown.out.lines().count(), 5000);
    assert!(shown.err.contains("line 5001: this is not a puzzle"), "{}", shown.err);
    folder.fails(1, "head -c 9000 p.jsonl.gz > cut; fleetgen puzzle solve cut", "truncated");
    folder.fails(1, "printf 'id: \\xe9' | fleetgen puzzle solve -", "line 1: this is not text in");
    folder.fails(1, "yes | tr -d '\\n' | fleetgen puzzle solve -", "line is too long");
    folder.run("fleetgen generate -n 1 -o b.parquet");
    folder.fails(1, "fleetgen puzzle solve b.parquet", "row 0: this is not a puzzle");
    folder.run("fleetgen generate -n 1 -o b.npy");
    folder.fails(1, "fleetgen puzzle solve b.npy", "save the puzzles as JSON Lines");
}

#[test]
fn a_series_starts_anywhere_and_ends_when_its_supply_does() {
    let folder = Folder::new();
    for flags in ["", "--unique"] {
        let generate = format!("fleetgen puzzle generate --size 6 --seed 2 --json {flags}");
        let tail = folder.run(&format!("{generate} -n 300 --threads 1 | tail -n 50"));
        assert_eq!(folder.run(&format!("{generate} -n 50 --start 250 --threads 3")), tail);
    }
    // A single lies in a corner, at an edge or in the centre.
    let singles = "fleetgen puzzle generate --size 3 --fleet 1 --difficulty easy --unique";
    assert_eq!(folder.run(&format!("{singles} -n 3 --json")).lines().count(), 3);
    folder.fails(2, &format!("{singles} -n 4 -o p.jsonl"), "ran out after 3 distinct puzzles");
    folder.fails(2, &format!("{singles} -n 1B"), "only the first 20,000,000");
    folder.fails(2, "fleetgen puzzle generate -n 1B -o p.pdf", "at most 10,000 puzzles");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn answers_to_prompts_are_judged() {
    let folder = Folder::new();
    let generate = "fleetgen puzzle generate --size 6 --seed 3 --prompt";
    let mut line = folder.json(&format!("{generate} --json"));
    assert_eq!(line["prompt"], folder.run(generate).trim_end());
    folder.fails(2, &format!("{generate} -o p.pdf"), "no room for a prompt");

    let rows: Vec<String> = serde_json::from_value(line["solution"].clone()).unwrap();
    let mut answered = String::new();
    for grid in [rows.join("\n"), rows.join("\n").replacen('#', ".", 1)] {
        line["answer"] = format!("Let me see.\n\n{grid}\n").into();
        answered += &format!("{line}\n");
    }
    std::fs::write(folder.path("a.jsonl"), answered).unwrap();
    let judged = folder.exits(0, "fleetgen puzzle check a.jsonl --json");
    assert_eq!(column(&judged.out, "correct"), [true, false]);
    assert_eq!(judged.err, "1 of 2 correct\n");
    let text = folder.run("fleetgen puzzle check a.jsonl");
    assert!(text.starts_with("6x6-medium-3-1: correct\n6x6-medium-3-1: wrong\n  Row "), "{text}");
}

#[test]
fn a_stored_solution_never_stands_in_for_an_answer() {
    let folder = Folder::new();
    folder.run("fleetgen puzzle generate -n 1500 --size 6 --difficulty easy --seed 3 -o p.jsonl");
    let score = |line: &str| folder.exits(0, line).err;
    let refuses = |line: &str, words: &str| {
        let shown = folder.exits(1, line);
        assert_eq!(shown.out, "");
        assert!(shown.err.contains(words) && shown.err.contains("--field"), "{}", shown.err);
    };
    refuses("fleetgen puzzle check p.jsonl", r#""solution", "solutions" and "difficulty""#);
    refuses("fleetgen puzzle check p.jsonl --field reply", r#"no key "reply""#);
    assert_eq!(score("fleetgen puzzle check p.jsonl --field solution"), "1,500 of 1,500 correct\n");

    folder.run("sed '1200s/\"solution\"/\"answer\"/' p.jsonl > one.jsonl");
    assert_eq!(score("fleetgen puzzle check one.jsonl"), "1 of 1,500 correct\n");

    folder.run(r#"sed 's/"solution"/"answer"/; 9s/{/{"response":null,/' p.jsonl > both.jsonl"#);
    refuses("fleetgen puzzle check both.jsonl", r#"both "answer" and "response""#);
    assert_eq!(score("fleetgen puzzle check both.jsonl --field response"), "0 of 1,500 correct\n");
}

#[test]
fn a_folder_and_an_archive_of_it_give_all_their_puzzles() {
    let folder = Folder::new();
    folder.run("mkdir -p d/sub d/.git; echo Notes > d/README; echo x > d/.git/HEAD");
    folder.run("for f in a sub/b _c; do fleetgen puzzle generate --size 6 -o d/$f.txt; done");
    folder.run("tar cf d.tar ./d");
    for source in ["d", "d.tar"] {
        assert_eq!(
            folder.run(&format!("fleetgen puzzle solve --json {source}")).lines().count(),
            3
        );
    }
}

#[test]
fn solutions_go_into_text_and_come_back() {
    let folder = Folder::new();
    let generate = "fleetgen puzzle generate -n 3 --seed 4";
    let made = column(&folder.run(&format!("{generate} --json")), "solution");
    folder.run(&format!("{generate} -o bare.txt; {generate} --solutions -o solved.txt"));
    assert_eq!(column(&folder.run("fleetgen puzzle print solved.txt --json"), "solution"), made);
    folder.run("fleetgen puzzle print bare.txt --solutions --format text | cmp - solved.txt");
    let shown = folder.exits(0, &format!("{generate} --solutions --format url"));
    assert!(shown.err.contains("an address cannot hold a solution"));
}

#[test]
fn a_game_id_may_stand_for_a_file() {
    let solved = Folder::new().json("fleetgen puzzle solve --json 3x3f2,1,1:1,1,1,2,0,1,");
    assert_eq!(solved["solutions"], 2);
}

#[test]
fn a_booklet_is_small_and_has_the_punctuation_of_its_fonts() {
    let folder = Folder::new();
    folder.run("fleetgen puzzle generate -n 200 --difficulty easy --seed 1 -o p.jsonl");
    folder
        .run("sed '1s/10x10-easy-1-1/Zoë’s – “€5” 船/' p.jsonl | fleetgen puzzle print - -o b.pdf");
    let read = folder.exits(0, "pdftotext b.pdf -");
    assert!(read.out.contains("Zoë’s – “€5” ?") && read.out.contains("10x10-easy-1-200"));
    assert_eq!(read.err, "");
    assert!(folder.path("b.pdf").metadata().unwrap().len() < 200 * 1500);
}
