//! `fleetgen play`, with bots that behave and bots that do not.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Folder, SIGINT};

const EXAMPLE: &str = "--bot 'python3 \"$REPO/docs/examples/bot.py\"'";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn mean_and_error(values: &[f64]) -> [f64; 2] {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    [mean, (variance / count).sqrt()]
}

#[track_caller]
fn assert_summary(summary: &Value, values: &[f64]) {
    for (key, expected) in ["mean", "error"].into_iter().zip(mean_and_error(values)) {
        assert!((summary[key].as_f64().unwrap() - expected).abs() < 1e-9, "{key} of {summary}");
    }
}

#[test]
fn the_scores_are_those_of_the_record_in_the_order_given_on_any_threads() {
    let folder = Folder::new();
    let play =
        format!("fleetgen play -n 150 --seed 3 --player hunt {EXAMPLE} --player odds --json");
    let scores = folder.json(&format!("{play} --threads 3 --record deep/games.jsonl -o s.svg"));
    assert_eq!(scores, folder.json(&format!("{play} --threads 1")));
    assert_eq!(scores["games"], 150);
    let games = lines(&folder.run("cat deep/games.jsonl"));
    let shots = |player: usize| -> Vec<f64> {
        let own = games.iter().skip(player).step_by(3);
        own.map(|game| game["shots"].as_array().unwrap().len() as f64).collect()
    };
    for (place, name) in
        ["hunt", "python3 \"$REPO/docs/examples/bot.py\"", "odds"].iter().enumerate()
    {
        let score = &scores["players"][place];
        assert_eq!(score["name"], *name);
        assert_summary(score, &shots(place));
        let won_in_50 = shots(place).iter().filter(|&&shots| shots == 50.0).count();
        assert_eq!(score["histogram"][50], won_in_50);
    }
    let gains: Vec<f64> = shots(2).iter().zip(shots(0)).map(|(odds, hunt)| odds - hunt).collect();
    assert_eq!(scores["differences"][1]["against"], "hunt");
    assert_summary(&scores["differences"][1], &gains);
    folder.run(
        "python3 -c 'import xml.dom.minidom as m; m.parse(\"s.svg\")'; grep -q 'shots: odds' s.svg",
    );
}

#[test]
fn games_are_on_the_boards_of_generate_or_of_any_files() {
    let folder = Folder::new();
    let rules = "--size 7x6 --fleet 4,3,3";
    folder.run(&format!(
        "fleetgen generate -n 200 --seed 8 --split validation {rules} --shards 3 -o set/b.parquet"
    ));
    let play = "fleetgen play --seed 8 --player parity --json";
    let drawn = folder.json(&format!("{play} -n 200 --split validation {rules} --record a.jsonl"));
    let read = folder.json(&format!("{play} --from set --record b.jsonl"));
    assert_eq!(drawn["players"], read["players"]);
    folder.run(&format!(
        "cmp a.jsonl b.jsonl; cmp <(fleetgen convert a.jsonl {rules}) <(fleetgen convert set)"
    ));
    let short = folder.exits(0, &format!("{play} -n 1000 --from set"));
    assert!(short.err.contains("only 200 boards") && short.out.contains("\"games\":200"));
    assert_eq!(folder.json(&format!("{play} -n 7 --from set"))["games"], 7);
    folder.fails(1, "fleetgen play --from set --split test", "no board of set fits");
    folder.fails(
        2,
        "fleetgen play --from a.jsonl --record a.jsonl --force",
        "both read and written",
    );
    folder.run("mkdir own; cp a.jsonl own");
    let inside = format!("fleetgen play --from own {rules} --record own/a.jsonl --force");
    folder.fails(2, &inside, "both read and written");
    folder.fails(1, "fleetgen play -n 5 --record a.jsonl", "--force");
    folder.fails(2, "fleetgen play -n 5 --record a.jsonl.gz", "end a.jsonl.gz in .jsonl");
    folder.fails(2, "fleetgen play -n 0", "at least one game");
}

#[test]
fn a_bot_is_told_only_what_is_announced_and_no_name_reaches_a_shell() {
    let folder = Folder::new();
    let name = "$(touch x)`touch y`\"";
    let rules = json!({"width": 3, "height": 1, "fleet": [{"name": name, "length": 2}, {"name": "B", "length": 1}], "spacing": "touch"});
    std::fs::write(folder.path("rules.json"), rules.to_string()).unwrap();
    std::fs::write(folder.path("board.jsonl"), json!([name, name, "B"]).to_string()).unwrap();
    let bot = r#"for cell in A1 0,0 b1 "2, 0"; do read -r line; printf "%s\n" "$line" >> heard; echo $cell; done"#;
    for (announce, on_hit, on_sinking) in [
        ("hits", json!({}), json!({"result": "hit"})),
        ("sinkings", json!({}), json!({})),
        ("lengths", json!({}), json!({"length": 2})),
        ("names", json!({}), json!({"name": name})),
        ("all", json!({"name": name}), json!({"name": name})),
    ] {
        let flags = format!("--from board.jsonl --rules rules.json --announce {announce} --json");
        let scores = folder.json(&format!("rm -f heard; fleetgen play {flags} --bot '{bot}'"));
        assert_eq!(scores["players"][0]["mean"], 4.0);
        let told = |turn: usize, x: usize, result: &str, more: &Value| {
            let mut last = json!({"x": x, "y": 0, "result": result});
            last.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            json!({"game": 0, "turn": turn, "last": last})
        };
        let expected = [
            json!({"game": 0, "turn": 0, "rules": rules, "announce": announce}),
            told(1, 0, "hit", &on_hit),
            told(2, 0, "hit", &on_hit),
            told(3, 1, "sunk", &on_sinking),
        ];
        assert_eq!(lines(&folder.run("cat heard")), expected);
    }
    assert_eq!(folder.files(), ["board.jsonl", "heard", "rules.json"]);
}

/// Waits until the process whose number is in the file `pid` has ended, or fails after a minute.
fn assert_ends(folder: &Folder) {
    let is_alive = "grep -qs '^State:.[^Z]' /proc/$(cat pid)/status";
    folder.run(&format!("for _ in $(seq 600); do {is_alive} || exit 0; sleep 0.1; done; exit 1"));
}

#[test]
fn a_bad_bot_ends_the_run_with_its_last_words_and_leaves_no_process() {
    let folder = Folder::new();
    for (bot, timeout, words) in [
        ("read l; echo A1; read l; exit 7", 60.0, "game 0, turn 1: it ended (exit status: 7)"),
        ("read l; echo A1; read l; echo hello; wait", 60.0, "turn 1: it answered \"hello\""),
        ("echo K1; wait", 60.0, "\"K1\", which is not a cell of the 10x10 board"),
        ("cat /dev/zero", 60.0, "turn 0: it answered"),
        ("trap \"\" TERM; wait", 0.3, "no answer in 0.3 s"),
    ] {
        let child = "sleep 600 >/dev/null 2>&1 & echo $! > pid; printf \"oh %s\" no >&2";
        let line = format!(
            "fleetgen play -n 3 --record r.jsonl --timeout {timeout} --bot '{child}; {bot}'"
        );
        let message = folder.exits(1, &line).err;
        assert!(message.contains(words), "{message}");
        assert!(message.contains("its standard error ended with:\n    oh no"), "{message}");
        assert_ends(&folder);
        assert_eq!(folder.run("wc -l < r.jsonl; rm r.jsonl").trim(), "1", "the failing game");
    }
    folder.fails(1, "fleetgen play -n 1 --bot no-such-program", "not found");
    folder.fails(
        1,
        "fleetgen play -n 1 --size 3 --fleet 2 --bot 'while read l; do echo A1; done'",
        "not won in 450 shots",
    );
}

#[test]
fn a_bot_ends_however_the_run_is_killed() {
    let line = "exec fleetgen play -q -n 1 --seed 1 --timeout 600 --bot 'echo $$ > p; mv p pid; exec sleep 600'";
    for (name, signal) in [("INT", SIGINT), ("TERM", 15), ("KILL", 9)] {
        let folder = Folder::new();
        let mut run = folder.command(line).stderr(std::process::Stdio::null()).spawn().unwrap();
        while !folder.path("pid").exists() {
            assert_eq!(run.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(2));
        }
        folder.run(&format!("kill -{name} {}", run.id()));
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        assert_ends(&folder);
    }
}

#[test]
fn a_bot_may_finish_its_work_and_is_told_of_its_repeats() {
    let folder = Folder::new();
    let bot = "exec 2>&-; for cell in A1 A1 B1; do read l; echo $cell; done; cat; sleep 0.05; touch saved";
    let shown = folder.exits(0, &format!("fleetgen play -n 1 --size 2x1 --fleet 2 --bot '{bot}'"));
    assert!(shown.err.contains("repeated shots, 1 in all"), "{}", shown.err);
    assert_eq!(folder.files(), ["saved"]);
}

/// A bot for a board of 3 by 1 that fires from the left, and runs `trouble` at the start of game 2.
fn bot_with(trouble: &str) -> String {
    let script = format!(
        r#"while read -r l; do case $l in *\"game\":2,\"turn\":0*) {trouble};; esac; t=${{l#*turn\":}}; echo ${{t%%,*}},0; done"#
    );
    format!("--size 3x1 --fleet 3 --seed 1 --record r.jsonl --json --bot '{script}' --name mine")
}

#[test]
fn a_crash_or_ctrl_c_keeps_the_finished_games_and_the_failing_one() {
    let interrupt = "kill -INT $(cat pid); sleep 600";
    for (trouble, code) in [("exit 7", 1), (interrupt, 130)] {
        let folder = Folder::new();
        let play = format!("echo $BASHPID > pid; exec fleetgen play -n 5 {}", bot_with(trouble));
        let shown = folder.exits(code, &format!("trap : INT; ({play}) || exit $?"));
        let scores: Value = serde_json::from_str(&shown.out).unwrap();
        assert_eq!([&scores["games"], &scores["partial"]], [&json!(2), &json!(true)]);
        let games = lines(&folder.run("cat r.jsonl"));
        let has_failed: Vec<bool> = games.iter().map(|game| game["error"].is_string()).collect();
        assert_eq!(has_failed, [false, false, true]);
    }
}

#[test]
fn an_extra_line_ends_the_run_with_no_scores_and_is_never_a_forfeit() {
    for on_error in ["stop", "forfeit"] {
        let bot = r#"while read -r l; do printf "A1\nA1\n"; done"#;
        let play = format!("fleetgen play -n 3 --size 1 --fleet 1 --on-error {on_error}");
        let shown = Folder::new().exits(1, &format!("{play} --bot '{bot}'"));
        assert!(shown.err.contains("extra line") && shown.out.is_empty(), "{shown:?}");
    }
}

#[test]
fn a_forfeit_costs_every_cell_and_the_bot_plays_the_next_game() {
    for trouble in ["exit 7", "echo pass; continue"] {
        let folder = Folder::new();
        let play = format!("fleetgen play -n 5 --on-error forfeit {}", bot_with(trouble));
        let score = &folder.json(&play)["players"][0];
        assert_eq!([&score["name"], &score["forfeits"]], [&json!("mine"), &json!(1)]);
        let games = lines(&folder.run("cat r.jsonl"));
        let forfeited: Vec<bool> = games.iter().map(|game| game["forfeit"] == true).collect();
        assert_eq!(forfeited, [false, false, true, false, false]);
    }
    let folder = Folder::new();
    let play = "fleetgen play -n 200 --seed 1 --player hunt --json";
    let free = &folder.json(play)["players"][0]["histogram"];
    let limited = &folder.json(&format!("{play} --max-shots 60 --on-error forfeit"))["players"][0];
    let longer: u64 = (61..=100).map(|shots| free[shots].as_u64().unwrap()).sum();
    assert_eq!([&limited["forfeits"], &limited["histogram"][100]], [&json!(longer); 2]);
    assert_eq!(limited["histogram"][60], free[60]);
    folder.fails(1, &format!("{play} --max-shots 60"), "--on-error forfeit");
    folder.fails(2, "fleetgen play -n 1 --name mine --bot true", "each --name comes after");
}

#[test]
fn start_plays_the_same_games_again() {
    let folder = Folder::new();
    let play = "fleetgen play --seed 4 --player hunt";
    folder.run(&format!(
        "{play} -n 80 --record all.jsonl; {play} --start 70 --record one.jsonl
         fleetgen generate -n 80 --seed 4 -o b.jsonl; {play} --from b.jsonl --start 70 --record end.jsonl
         sed -n 71p all.jsonl | cmp - one.jsonl; tail -n 10 all.jsonl | cmp - end.jsonl"
    ));
    folder.fails(2, &format!("{play} --from b.jsonl --start 80"), "no game 80");
}
