//! `fleetgen judge` and `fleetgen replay`, against the odds of `positions` and `heatmap`.

use serde_json::{Value, json};

use crate::Folder;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Writes positions without their odds, with the answer `B2` under a key.
fn write_answers(folder: &Folder, positions: &[Value], key: &str) {
    let answered = |position: &Value| {
        let mut position = position.clone();
        position.as_object_mut().unwrap().remove("odds");
        position[key] = json!("A1 looks poor, so I fire at **B2**.");
        format!("{position}\n")
    };
    std::fs::write(folder.path("a.jsonl"), positions.iter().map(answered).collect::<String>())
        .unwrap();
}

#[test]
fn an_answer_gets_the_odds_of_its_cell() {
    let folder = Folder::new();
    let rules = "--size 6x5 --fleet 3,2,2 --spacing apart";
    for announce in ["names", "lengths", "sinkings", "hits"] {
        let flags = format!("-n 60 --start 9 --seed 1 --odds {rules} --announce {announce}");
        let positions = lines(&folder.run(&format!("fleetgen positions {flags}")));
        write_answers(&folder, &positions, "answer");
        let judged = lines(&folder.run(&format!("cat a.jsonl | fleetgen judge - --json {rules}")));
        assert_eq!(judged.len(), 60);
        for (position, judged) in positions.iter().zip(&judged) {
            let is_legal = position["seen"][7] == 0;
            let chance = |cell: usize| match position["seen"][cell] == 0 {
                true => number(&position["odds"][cell]),
                false => 0.0,
            };
            assert_eq!([&judged["index"], &judged["cell"]], [&position["index"], &json!("B2")]);
            assert_eq!(judged["legal"], is_legal);
            assert_eq!(judged["hit"], is_legal && position["board"][7] != 0);
            assert!((number(&judged["chance"]) - chance(7)).abs() < 1e-6, "{judged} {position}");
            let best = (0..30).map(chance).fold(0.0, f64::max);
            assert!((number(&judged["best_chance"]) - best).abs() < 1e-6, "{judged} {position}");
        }
    }
    folder.fails(1, "fleetgen judge a.jsonl", "--rules, --size, --fleet or --spacing");
    folder.fails(1, "fleetgen judge a.jsonl --size 6x5 --fleet 3,2,2", "give --spacing");
    folder.fails(1, &format!("fleetgen judge a.jsonl {rules} --announce names"), "--announce");
}

#[test]
fn a_file_without_answers_is_refused_and_a_manifest_gives_the_rules() {
    let folder = Folder::new();
    write_answers(&folder, &lines(&folder.run("fleetgen positions -n 3 --seed 1")), "response");
    let shown = folder.exits(1, "fleetgen judge a.jsonl");
    assert!(shown.out.is_empty() && shown.err.contains("\"response\""), "{shown:?}");
    let one_missing = "(cat a.jsonl; fleetgen positions -n 1) | fleetgen judge - --field response";
    assert!(folder.run(one_missing).ends_with("0: illegal, no move\n"));
    folder.fails(1, "echo hello | fleetgen judge -", "JSON Lines or Parquet");
    folder.fails(1, "echo '{\"answer\": \"B2\"}' | fleetgen judge -", "\"board\"");
    // A number is a cell too, so the indices can stand for answers.
    folder.run("fleetgen positions -n 20 --size 5 --fleet 3,2 --spacing apart -o p.parquet");
    assert_eq!(
        lines(&folder.run("fleetgen judge p.parquet --field index --json"))[6]["cell"],
        "B2"
    );
}

#[test]
fn a_replay_has_the_odds_of_each_turn() {
    let folder = Folder::new();
    let terms = "--size 6x5 --fleet 3,2 --spacing corners --announce sinkings";
    folder.run(&format!(
        "fleetgen play -n 9 --seed 2 {terms} --player odds --player hunt --record r.jsonl"
    ));
    let games = lines(&folder.run("cat r.jsonl"));
    folder.fails(
        1,
        "fleetgen play -n 1 --size 7 --record s.jsonl; fleetgen replay s.jsonl",
        "--size",
    );
    let command = "fleetgen replay r.jsonl";
    let replay = folder.json(&format!("{command} --json -o r.svg"));
    let shots = replay["shots"].as_array().unwrap();
    assert_eq!(
        Some(shots.len()),
        games.iter().map(|it| it["shots"].as_array().unwrap().len()).max()
    );
    let mut log = String::new();
    let mut costs = Vec::new();
    for shot in shots {
        std::fs::write(folder.path("log.txt"), &log).unwrap();
        let odds = folder.json(&format!("fleetgen heatmap --shots log.txt {terms} --json"));
        let name = shot["cell"].as_str().unwrap();
        let cell: fleetgen::Cell = name.parse().unwrap();
        let chance = number(&odds["probability"][usize::from(cell.y)][usize::from(cell.x)]);
        assert!((number(&shot["chance"]) - chance).abs() < 1e-9, "{shot}");
        assert_eq!(shot["best_shot"], odds["best_shot"]);
        costs.push(number(&shot["best_chance"]) - number(&shot["chance"]));
        log += &format!("{name} {}\n", shot["result"].as_str().unwrap());
    }
    let costliest = costs[replay["costliest"].as_u64().unwrap() as usize];
    assert!(costs.iter().all(|&cost| cost <= costliest + 1e-12));
    folder.run("python3 -c 'import xml.dom.minidom as m; m.parse(\"r.svg\")'");
    assert!(folder.run(command).contains("<- costliest"));
    let perfect = folder.json(&format!("{command} --game 3 --player odds --json"));
    assert_eq!([&perfect["game"], &perfect["costliest"]], [&json!(3), &Value::Null]);
    folder.fails(1, "fleetgen replay r.jsonl --game 9", "its games are 0 to 8");
}
