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
        "p: line 2: this is not a puzzle: missing field",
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
