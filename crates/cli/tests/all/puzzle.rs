use crate::Folder;

#[test]
fn puzzles_go_from_generate_through_every_command() {
    let folder = Folder::new();
    let generate =
        "fleetgen puzzle generate -n 9 --size 8 --seed 1 --difficulty hard --hidden-counts --json";
    let made = folder.run(&format!("{generate} --threads 1 | tee p.jsonl"));
    assert_eq!(folder.run(&format!("{generate} --threads 3")), made);
    let lines = |text: &str| {
        text.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<serde_json::Value>>()
    };
    for source in [
        "p.jsonl",
        "<(fleetgen puzzle print p.jsonl --format url)",
        "<(fleetgen puzzle print p.jsonl --format text | iconv -t UTF-16)",
    ] {
        let solved = lines(&folder.run(&format!("fleetgen puzzle solve --json --count {source}")));
        assert!(
            solved
                .iter()
                .map(|p| (&p["solutions"], &p["solution"]))
                .eq(lines(&made).iter().map(|p| (&p["solutions"], &p["solution"])))
        );
    }
    let explained = lines(&folder.run("fleetgen puzzle explain p.jsonl --json"));
    assert!(explained.len() == 9 && explained.iter().all(|puzzle| puzzle["difficulty"] == "hard"));
    assert!(folder.run("fleetgen puzzle explain p.jsonl").contains("Suppose that"));
    let text =
        folder.run("fleetgen puzzle print p.jsonl -o b.pdf --paper Letter; pdftotext b.pdf -");
    assert!(text.find("8x8-hard-1-9").unwrap() < text.find("Solutions").unwrap());
    folder.run("sed 's/8x8/<\\&>/' p.jsonl | fleetgen puzzle print - -o b.svg; python3 -c 'import xml.etree.ElementTree as x; x.parse(\"b.svg\")'");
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
    let puzzles =
        recipes.map(|r| folder.json(&format!("fleetgen puzzle generate --seed 1 --json {r}")));
    for (at, puzzle) in puzzles.iter().enumerate() {
        for other in &puzzles[..at] {
            assert!(puzzle["id"] != other["id"] && puzzle["solution"] != other["solution"]);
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
