//! Small files of one board that could be misread: each is read rightly, or refused for its cause.

use fleetgen_core::{Rules, Spacing};

use super::{clues, hints, read, rules};

/// The ships lie on B2 to D2 and on D3 to D4, so the transposed board is legal too.
const BOARD: &str = "B2h D3v";
const GRID: &str = "[[0,0,0,0,0],[0,1,1,1,0],[0,0,0,2,0],[0,0,0,2,0],[0,0,0,0,0]]";

/// The first cell and the direction of each ship of each board, or the error.
fn outcome(rules: &Rules, text: impl AsRef<[u8]>, words: &str) -> String {
    match read(text, rules, &clues(rules, hints(words))) {
        Ok((boards, _)) => {
            let ships = boards.concat().into_iter();
            let ships = ships
                .map(|at| format!("{}{}", at.cell(), if at.is_vertical() { 'v' } else { 'h' }));
            ships.collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.to_string(),
    }
}

fn small() -> Rules {
    rules("5", "3,2", Spacing::Touch)
}

#[test]
fn a_file_that_settles_its_own_meaning_is_read() {
    for text in [
        "1,1;2,1;3,1\n3,2;3,3\n",
        "from,to,size\nB2,D2,3\nD4,D3,2\n",
        "Ship\tPosition\nCruiser\tB2-D2\nDestroyer\tD3:D4\n",
        "cell,ship\nB2,a\nC2,a\nD2,a\nD3,b\nD4,b\n",
        "\"ship\" \"start\" \"dir\"\n\"1\" \"Cruiser\" \"B2\" \"h\"\n\"2\" \"Destroyer\" \"D3\" \"v\"\n",
        "game,ship,cell\n1,Ark,B2\n,ARK,C2\n,ark,D2\n,Tug,D3\n,tug,D4\n",
        "Made by,Ann,today\nfrom,to,size\nB2,D2,3\nD4,D3,2\n",
        "ship1_x,ship1_y,ship1_direction,ship2_x,ship2_y,ship2_direction\n1,1,0,3,2,1\n",
        "destroyer_start,destroyer_dir,cruiser_start,cruiser_dir\nD3,v,B2,h\n",
        "row,col,len,dir\nB,2,3,across\nC,4,2,down\n",
        r#"{"cruiser": ["B2", "h"], "destroyer": ["D4", "up"], "id": 4}"#,
        r#"[{"start": [1, 1], "end": [1, 3], "dir": "h"}, {"start": [2, 3], "end": [3, 3]}]"#,
        r#"[{"x": "1", "y": "1", "length": "3", "direction": "0"}, {"cells": ["13", "18"]}]"#,
        &format!(r#"{{"ships": [[[1,1],[1,2],[1,3]], [[2,3],[3,3]]], "grid": {GRID}}}"#),
        &GRID.replace('0', "\"0.0\"").replace('1', "\"1\""),
        &format!("board\n\"{GRID}\"\n"),
        &format!("7;{GRID}\n"),
        "id,ships\n1,\"[('B2', 'C2', 'D2'), ('D3', 'D4')]\"\n",
    ] {
        assert_eq!(outcome(&small(), text, ""), BOARD, "{text}");
    }
    assert_eq!(outcome(&small(), "cell\nA1\nB1\nC1\nE4\nE3\n", ""), "A1h E3v");
    // In the other order, the second ship would run off the board.
    let text = r#"{"Cruiser": [0, 0, "h"], "Destroyer": [4, 2, "v"]}"#;
    assert_eq!(outcome(&small(), text, ""), "A1h E3v");
}

#[test]
fn a_file_with_two_meanings_is_refused_until_a_hint_settles_it() {
    let other = "[[1,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[2,2,0,0,0]]";
    let cells = GRID.replace(['[', ']'], "");
    let titles = |title: fn(usize) -> String| Vec::from_iter((0..25).map(title)).join(",");
    for (text, words, hint) in [
        ("[[[1,1],[1,2],[1,3]],[[2,3],[3,3]]]".into(), "x,y or row,col", "pairs:row,col"),
        (r#"[["1,1","1,2","1,3"],["2,3","3,3"]]"#.into(), "x,y or row,col", "pairs:row,col"),
        (r#"[[1,1,3,"h"],[3,2,2,"v"]]"#.into(), "x,y or row,col", "pairs:x,y"),
        (
            "ship,cells\na,\"[(1, 1), (1, 2), (1, 3)]\"\nb,\"2,3;3,3\"\n".into(),
            "from 0 or from 1",
            "pairs:row,col origin:0",
        ),
        (
            format!("{}\n{cells}\n", titles(|at| format!("c_{}_{}", at / 5, at % 5))),
            "x,y or row,col",
            "pairs:row,col",
        ),
        ("x,y,length,dir\n2,2,3,h\n4,3,2,v\n".into(), "from 0 or from 1", "origin:1"),
        (
            "x,col,y,length,dir\n0,1,1,3,h\n0,3,2,2,v\n".into(),
            "could be the x column",
            "columns:x=col origin:0",
        ),
        (
            "who,from,to\nred,B2,D2\nblue,A1,C1\nred,D3,D4\nblue,A5,B5\n".into(),
            "\"who\"",
            "where:who=red",
        ),
        (
            "game,from,to\n1,B2,D2\n2,A1,C1\n1,D3,D4\n2,A5,B5\n".into(),
            "sort the table",
            "where:game=1",
        ),
        (
            format!(r#"{{"boards": [{GRID}], "boards_test": [{other}]}}"#),
            "\"boards_test\"",
            "field:boards",
        ),
        (format!(r#"{{"test": [{other}], "boards": [{GRID}]}}"#), "\"test\"", "field:boards"),
        (
            format!(
                "{},{}\n{cells},{cells}\n",
                titles(|at| format!("own{at}")),
                titles(|at| format!("foe{at}"))
            ),
            "could each hold",
            "field:own",
        ),
    ] {
        let refusal = outcome(&small(), &text, "");
        assert!(refusal.contains(words), "{text}: {refusal}");
        assert_eq!(outcome(&small(), &text, hint), BOARD, "{text}");
    }
}

#[test]
fn a_header_alone_holds_no_boards() {
    let cells = Vec::from_iter((0..25).map(|cell| format!("c{cell}"))).join(",");
    for text in ["from,to,size\n", "board,ship,x,y", &cells] {
        assert_eq!(outcome(&small(), text, ""), "");
    }
}

#[test]
fn legality_alone_needs_no_hint() {
    for text in ["[[[1,1],[2,1],[3,1]],[[3,2],[3,3]]]", "x,y,length,dir\n2,2,3,h\n4,3,2,v\n"] {
        assert_eq!(outcome(&small(), text, "legality"), BOARD);
    }
}

#[test]
fn wrong_files_are_refused_for_their_cause() {
    let flat = GRID.replace(['[', ']'], "");
    let padding = " ".repeat(1 << 20);
    for (text, words) in [
        (format!(r#"{{"width": 25, "height": 1, "cells": [{flat}]}}"#), "the board is 25x1"),
        (format!(r#"{{"boards": [{GRID}], "height": 6, "width": 6}}"#), "the board is 6x6"),
        (
            format!(r#"{{"boards": [{GRID}],{padding} "height": 6, "width": 6}}"#),
            "the board is 6x6",
        ),
        (r#"{"size": 8, "ships": ["B2-D2", "D3-D4"]}"#.into(), "the board is 8x8"),
        (r#"{"size": [5, 6], "ships": ["B2-D2", "D3-D4"]}"#.into(), "the board is 5x6"),
        ("from,to,width,height\nB2,D2,5,6\nD3,D4,5,6\n".into(), "the board is 5x6"),
        ("from,to,size\nB2,D2,4\nD3,D4,2\n".into(), "do not agree with the length"),
        ("ship,start,dir\nlong,B2,h\nshort,D3,v\n".into(), "\"long\" has no length"),
        ("from,len,dir\nB2,3,sideways\nD3,2,v\n".into(), "sideways"),
        ("from,to\nB2,D2\nD3,D4,E5\n".into(), "3 fields"),
        ("B2,D2,3\nD4,D3,2\nfrom,to,size\nA1,C1,3\nA5,B5,2\n".into(), "and the rules say 5x5"),
        ("x,y,result\n1,1,hit\n".into(), "table of shots"),
        (format!("{{\"board\": {GRID}}}\n{{\"board\": null}}\n"), "null"),
        (format!("id,board\n1,\n2,\"{GRID}\"\n"), "null"),
        (format!("id,board\n1,\"[[0,\"\n2,\"{GRID}\"\n"), "not valid JSON"),
        (format!(r#"{{"b1": {GRID}, "b2": null}}"#), "null"),
        (
            format!(r#"{{"ann": {}, "bo": {GRID}}}"#, GRID.replacen("0,", "", 1)),
            "\"ann\" holds no board",
        ),
    ] {
        let refusal = outcome(&small(), &text, "");
        assert!(refusal.contains(words), "{}: {refusal}", text.replace(&padding, ""));
    }
}

#[test]
fn bad_utf8_is_refused_wherever_it_is() {
    let flat = GRID.replace(['[', ']'], "");
    for (line, last) in [
        (format!("b1,{flat}\nb2,{flat}\n"), format!("b?,{flat}")),
        ("1,1;2,1;3,1\n3,2;3,3\n".into(), "Board ?".into()),
        (".....\n.AAA.\n...B.\n...B.\n.....\n".into(), "....?".into()),
    ] {
        for boards in [2, (1 << 20) / line.len() + 1] {
            let text = line.repeat(boards) + &last;
            let bytes: Vec<u8> =
                text.bytes().map(|byte| if byte == b'?' { 0xe9 } else { byte }).collect();
            let words = format!("line {} is not UTF-8", text.lines().count());
            assert!(outcome(&small(), bytes, "").starts_with(&words), "{last}");
        }
    }
}
