//! The flags that settle what other people's tables mean, and the advice that names them.

use crate::Folder;

const RULES: &str = "--size 5 --fleet 3,2";

/// The count for a log in our own plain form.
fn count_of(folder: &Folder, log: &str, flags: &str) -> String {
    folder.run(&format!("printf '{log}' | fleetgen count {RULES} --shots - {flags}"))
}

#[test]
fn each_doubt_about_shots_names_the_flag_that_settles_it() {
    let folder = Folder::new();
    for (table, flag, value, log) in [
        (
            r"side,cell,result\nn,A1,miss\ns,B2,miss\nn,C3,hit\n",
            "--where",
            "side=n",
            r"A1 miss\nC3 hit",
        ),
        (r"x,y,result\n1,2,miss\n3,3,hit\n", "--origin", "1", r"A2 miss\nC3 hit"),
        (r"aim,what\nA1,miss\nB2,hit\n", "--columns", "cell=aim,result=what", r"A1 miss\nB2 hit"),
    ] {
        let count = format!("printf '{table}' | fleetgen count {RULES} --shots -");
        if flag != "--columns" {
            folder.fails(1, &count, flag);
        }
        assert_eq!(folder.run(&format!("{count} {flag} {value}")), count_of(&folder, log, ""));
    }
    let count = format!(r"printf 'cell,hit\nA1,1\nB1,1\n' | fleetgen count {RULES} --shots -");
    folder.fails(1, &count, "--announce hits");
    let expected = count_of(&folder, r"A1 hit\nB1 hit", "--announce hits");
    assert_eq!(folder.run(&format!("{count} --announce hits")), expected);
}

#[test]
fn the_best_shot_is_named_as_the_grid_names_its_cells() {
    let folder = Folder::new();
    folder.run(r"printf '  1 2 3\nA o o o\nB . . o\n' > grid");
    let odds = folder.json("fleetgen heatmap --size 3x2 --fleet 2 --grid grid --json");
    assert_eq!(odds["best_shot"], "B1");
    assert_eq!(odds["best_xy"], serde_json::json!([0, 1]));
}

#[test]
fn only_the_boards_that_fit_some_shots_are_kept() {
    let folder = Folder::new();
    let lines =
        folder.run("fleetgen generate -n 300 --seed 1 | tee b.jsonl; echo 'E5 hit' > shots");
    let has_ship = |line: &&str| line.parse::<serde_json::Value>().unwrap()[44] != "";
    let expected: Vec<&str> = lines.lines().filter(has_ship).collect();
    let kept = folder.run("fleetgen convert b.jsonl --shots shots");
    assert_eq!(kept.lines().collect::<Vec<_>>(), expected);
    let sample = folder.run("fleetgen sample b.jsonl --shots shots -n 20");
    assert_eq!(sample.lines().filter(has_ship).count(), 20);
}

#[test]
fn a_scan_passes_no_illegal_board_on() {
    let folder = Folder::new();
    folder.run(r#"fleetgen generate -n 50 --seed 1 | sed '30s/""/"Carrier"/' > b.jsonl"#);
    folder.fails(1, "fleetgen sample b.jsonl --scan -n all -o s.tar.gz", "line 30");
    assert_eq!(folder.files(), ["b.jsonl"]);
}

#[test]
fn stats_sees_the_spacing_of_files_that_state_none() {
    let folder = Folder::new();
    for spacing in ["touch", "corners", "apart"] {
        let line = format!(
            "fleetgen generate -n 20k --seed 1 --spacing {spacing} | fleetgen stats - --json"
        );
        let stats = folder.json(&line);
        assert_eq!(stats["rules"]["spacing"], spacing);
        assert_eq!(stats["uniform"], true);
    }
}
