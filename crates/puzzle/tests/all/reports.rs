//! The keys of each report, and their order, which outside scripts rely on.

use std::time::Duration;

use fleetgen_core::{Cell, Seed, Size};
use fleetgen_puzzle::report::{
    AdviceReport, ExplainReport, MistakesReport, OptionsReport, PlayReport, Record, SolutionReport,
    StartReport,
};
use fleetgen_puzzle::{Difficulty, Grid, Limit, Play, Puzzle};
use serde::Serialize;
use serde_json::{Value, json};

use crate::read;

/// A puzzle whose ship is on the right, and one where it may be on either side.
const UNIQUE: &str = "fleet: 1\n.. 1\n0 1";
const AMBIGUOUS: &str = "fleet: 1\n.. 1\n? ?";

/// Compares as text, in which the order of the keys counts.
#[track_caller]
fn check(report: impl Serialize, expected: Value) {
    assert_eq!(serde_json::to_string(&report).unwrap(), expected.to_string());
}

#[test]
fn solving_gives_a_verdict_that_names_no_flag() {
    let limit = Limit::default();
    check(
        read(UNIQUE).solve(limit).unwrap(),
        json!({"id": "1", "solutions": 1, "solution": [".#"], "verdict": "one solution"}),
    );
    assert_eq!(read(AMBIGUOUS).solve(limit).unwrap().verdict, "several solutions");
    assert_eq!(read(AMBIGUOUS).count(limit).unwrap().verdict, "2 solutions");

    let size = Size::new(12, 12).unwrap();
    let open = Puzzle::new(size, &[3, 2], vec![None; 12], vec![None; 12], &[]).unwrap();
    let report = open.count(limit.within(Duration::ZERO)).unwrap();
    assert_eq!(report.solutions, None);
    assert_eq!(report.verdict, "undecided within the time limit");
}

#[test]
fn explaining_gives_steps_or_an_error() {
    let mut report = ExplainReport::new(&read(UNIQUE), Limit::default()).unwrap();
    report.steps.truncate(1);
    let step = json!({
        "technique": "line-full",
        "difficulty": "easy",
        "cells": [[0, 0, "water"]],
        "text": "The count of column A is met, so A1 is water.",
        "trial": [],
    });
    check(report, json!({"id": "1", "difficulty": "easy", "steps": [step]}));

    let error = "it has several solutions, so no reasoning leads to one; add a hint";
    check(
        ExplainReport::new(&read(AMBIGUOUS), Limit::default()).unwrap(),
        json!({"id": "1", "difficulty": null, "steps": [], "error": error}),
    );
}

#[test]
fn a_record_keeps_the_order_of_its_keys_and_no_false_solution() {
    let puzzle = read(r#"{"fleet": [1], "rows": [1], "cols": [0, 1], "solutions": 9, "by": "me"}"#);
    let mut record = Record::from(puzzle);
    record.solve(Limit::default()).unwrap();
    let line = json!({
        "id": "1", "width": 2, "height": 1, "fleet": [1], "rows": [1], "cols": [0, 1], "hints": [],
        "solutions": 1, "by": "me", "solution": [".#"],
    });
    check(record, line);

    let mut record = Record::from(read(&format!("{AMBIGUOUS}\nsolution: .#")));
    assert!(record.solve(Limit::default()).is_err() && !record.to_line().contains("solution"));
}

#[test]
fn a_game_has_a_report_for_each_request() {
    let puzzle = read(UNIQUE);
    let limit = Limit::default();
    let mut start = StartReport::new(puzzle.clone(), Difficulty::Easy);
    let mut expected =
        json!({"puzzle": puzzle, "url": puzzle.to_url(), "difficulty": "easy", "grid": ["??"]});
    check(&start, expected.clone());
    start.seed = Some(Seed(7));
    expected["seed"] = json!("7");
    check(&start, expected);

    let play = Play::new(&puzzle, &start.grid);
    let standing = json!({
        "grid": ["??"], "parts": [["water", null]], "rows": [0], "cols": [0, 0],
        "fleet": [{"length": 1, "total": 1, "placed": 0}], "solved": false,
        "touching": [], "fault": null,
    });
    check(PlayReport::new(&play), standing);
    check(
        OptionsReport::new(&play, Cell { x: 1, y: 0 }),
        json!({"ships": [{"length": 1, "x": 1, "y": 0, "direction": "h"}]}),
    );

    let solution = SolutionReport::new(&puzzle, limit).unwrap();
    check(&solution, json!({"grid": [".#"], "parts": [["water", "single"]]}));
    let wrong = Grid::from_rows(puzzle.size(), &["?."]).unwrap();
    check(
        AdviceReport::from(puzzle.advise(&wrong, limit).unwrap()),
        json!({"step": null, "mistakes": [[0, 1]]}),
    );
    check(
        MistakesReport::new(&solution.grid, &wrong, &[start.grid, wrong.clone()]),
        json!({"mistake_count": 1, "last_correct": 0}),
    );
}
