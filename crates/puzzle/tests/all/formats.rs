//! Reading and writing puzzles.

use std::error::Error as _;

use fleetgen_core::{Cell, RulesError};
use fleetgen_puzzle::draw::{self, Paper};
use fleetgen_puzzle::{Limit, Part, Puzzle, read_puzzles};
use serde_json::json;

use crate::{read, with_keys};

const ADDRESS: &str = "https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c";

const TYPED: &str = "\
fleet: 3 2 2 1 1 1
.....~ 3
...... 0
...... ?
<..... 3
...... ?
...... ?
? 1 2 ? ? 2
";

/// The same puzzle, with its counts on the other sides and the line ends of Windows.
const COUNTS_ON_TOP: &str = "\
# from a book\r
\r
Fleet: 1,1,1,2,2,3\r
  ? 1 2 ? ? 2\r
3 . . . . . W\r
0 ......\r
? ......\r
3 <..... # hard\r
? ......\r
? ......";

#[test]
fn a_published_address_reads_and_writes_back() {
    let puzzle = read(ADDRESS);
    assert_eq!(puzzle.to_url(), ADDRESS);
    let hints = [(Cell { x: 5, y: 0 }, Part::Water), (Cell { x: 0, y: 3 }, Part::Left)];
    assert_eq!(puzzle.hints(), hints);
    assert_eq!(puzzle.solve(Limit::default()).unwrap().solutions, Some(1));
}

#[test]
fn typed_puzzles_read_alike_however_they_are_laid_out() {
    assert_eq!(read(&TYPED.replace('<', "#")), read(&TYPED.replace('<', "x")));
    let json = read(TYPED).to_json();
    let (_, without_fleet) = TYPED.split_once('\n').unwrap();
    let spread_out = TYPED.replace(' ', "\t").replace('\n', "\n\n");
    for text in [COUNTS_ON_TOP, &spread_out, without_fleet, &format!("\u{feff}{json:#}")] {
        assert_eq!(read_puzzles(text).unwrap(), [read(TYPED)], "{text}");
    }
    let mixed = format!("{COUNTS_ON_TOP}\n{COUNTS_ON_TOP}\n{ADDRESS}\n{TYPED}{json}");
    assert_eq!(read_puzzles(&mixed).unwrap().len(), 5);
}

#[test]
fn malformed_puzzles_are_named_by_line() {
    let json = read(TYPED).to_json().to_string();
    for (text, start) in [
        (TYPED.replace("<.", "<"), "line 5: this row has 5 cells"),
        (TYPED.replace('~', "q"), "line 2: 'q' is not a cell"),
        (TYPED.replace("? 1 2 ? ? 2", "1 2"), "line 1: there are 2 column counts"),
        (TYPED.replace("? 1 2 ? ? 2", ""), "line 1: the puzzle that starts here"),
        (format!("{json}\n\n{}", &json[..40]), "line 3: this JSON is malformed"),
        (json.replace("left", "bow"), r#"line 1: in the key "hints", "bow" is not one of"#),
        (json.replace("[3,0,\"", "[6,0,\""), "line 1: the hint at row 6"),
        (format!("fleet: 1\n{TYPED}"), "line 2: the fleet is given twice"),
        (format!("{ADDRESS} {}", ADDRESS.replace("g1", "g2")), "line 1: there are several"),
        (r#"{"fleet": [1], "sums": [[1], [1]]}"#.into(), "line 1: this is not a puzzle"),
        ("puzz.link/p?battleship/33/33///d".into(), "line 1: a 33x33 puzzle is too large"),
        (ADDRESS.replace("//c", "//p"), "line 1: the fleet in this address has pieces"),
    ] {
        let message = read_puzzles(&text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn an_error_states_its_cause_and_gives_it_as_its_source() {
    let error = read_puzzles(&ADDRESS.replace("/6/6/", "/0/6/")).unwrap_err();
    let cause = error.source().unwrap();
    assert_eq!(error.to_string(), format!("line 1: {cause}"));
    assert!(cause.source().unwrap().is::<RulesError>());
}

#[test]
fn a_miscount_is_explained() {
    let solved = read(&TYPED.replace("... 0", "... 5")).solve(Limit::default()).unwrap();
    let reason = "the row counts that are shown add up to 11, and the fleet has 10 cells";
    assert_eq!(solved.verdict, format!("no solution: {reason}"));
}

#[test]
fn hidden_characters_of_an_id_reach_no_text_picture_or_booklet() {
    let named = |id: &str| {
        let mut puzzle = read(TYPED);
        puzzle.id = id.into();
        puzzle
    };
    let svg = |puzzle: Puzzle| draw::svg(&[(puzzle, None)]);
    let booklet = |puzzle: Puzzle| draw::booklet(&[(puzzle, None)], Paper::A4);
    let hidden = "a\u{202e}b\u{2066}c\u{2028}";
    assert!(named(hidden).to_text().starts_with("id: abc\n"));
    assert!(named("a\nb").to_text().starts_with("id: a b\n"));
    assert!(svg(named(hidden)).contains(">abc</text>"));
    assert_eq!(booklet(named(hidden)), booklet(named("abc")));
}

#[test]
fn clues_under_other_keys_are_used_or_refused() {
    let rows = json!([2, 0, 1]);
    let columns = json!([1, 1, 1]);
    let bare = json!({"fleet": [2, 1], "rows": rows, "cols": columns});
    let expected = read("fleet: 2 1\n... 2\n... 0\no.. 1\n1 1 1").to_url();
    let address_with =
        |keys| Puzzle::from_json(&with_keys(bare.clone(), keys)).map(|it| it.to_url());
    let hint = json!({"Row": 2, "col": 0.0, "type": "Single", "note": "given"});
    for keys in [
        json!({"givens": [[2, 0, "single"]], "hints": []}),
        json!({"Start Cells": [hint]}),
        json!({"url": expected}),
        json!({"rows": 3, "cols": 3, "clues": {"row_sums": rows, "columns": columns, "hints": [hint]}}),
        json!({"hints": [hint], "grid": ["...", "...", "o.."], "gpt": "##./.../..#", "size": [3, 3]}),
        json!({"hints": [hint], "tags": ["small"], "meta": {"f1": 0.5, "hint_count": 1}, "clues": 1}),
    ] {
        assert_eq!(address_with(keys.clone()).as_ref(), Ok(&expected), "{keys}");
    }
    for (key, value) in [
        ("known", json!([hint])),
        ("water", json!([[0, 0]])),
        ("shown", json!(["A3"])),
        ("setup", json!({"A3": "single"})),
        ("extra_hints", json!("a single at the bottom left")),
        ("field", json!([[0, 0, 0], [0, 0, 0], [2, 0, 0]])),
        ("puzzle", json!("   \n   \no  ")),
        ("givens", json!([{"row": 2, "col": 0}])),
        ("row_totals", json!([1, 0, 2])),
    ] {
        let message = address_with(json!({key: value})).unwrap_err().to_string();
        assert!(message.contains(&format!("key {key:?}")), "{message}");
    }
}

#[test]
fn json_is_read_in_any_layout() {
    let one = read(TYPED).to_json();
    let list = json!([one, one]);
    for text in [
        format!("{one}{one}"),
        format!("{one},\n{one},"),
        format!("{one:#}{one:#}"),
        list.to_string(),
        format!("{list:#}"),
        format!("[]\n[{one}] {one}"),
    ] {
        assert_eq!(read_puzzles(&text), Ok(vec![read(TYPED); 2]), "{text}");
    }
    for (text, start) in [
        (format!("[\n{one},\n{{}}\n]"), "line 3: this is not a puzzle"),
        (format!("\n[\n{one}"), "line 3: this JSON is malformed: the text ends inside"),
        (
            "{\n\"id\": 1\n\"rows\"".into(),
            "line 1: this JSON is malformed: expected `,` or `}` at line 3",
        ),
    ] {
        let message = read_puzzles(&text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn long_json_is_streamed_and_the_text_after_it_keeps_its_line_numbers() {
    let one = with_keys(read(TYPED).to_json(), json!({"note": "é ".repeat(1 << 15)}));
    let collection = json!({"about": "over 16 MiB", "data": vec![&one; 200]});
    assert_eq!(read_puzzles(&collection.to_string()).unwrap().len(), 200);

    let mixed = format!("{one}\n\n{ADDRESS}\n{one}\n\n{TYPED}\n{one}\n");
    assert_eq!(read_puzzles(&mixed).unwrap().len(), 5);
    let message = read_puzzles(&format!("{mixed}Oops")).unwrap_err().to_string();
    assert!(message.starts_with(&format!("line {}:", mixed.lines().count() + 1)), "{message}");
}

#[test]
fn a_solution_or_an_answer_may_follow_a_typed_puzzle() {
    let solution = read(ADDRESS).solution(Limit::default()).unwrap();
    let rows = json!(solution.rows());
    let on_one_line = solution.rows().join("/");
    for puzzle in [TYPED, COUNTS_ON_TOP, ADDRESS] {
        let text = format!("{puzzle}\n{}Answer: {on_one_line}\n", solution.to_solution_text());
        let puzzles = read_puzzles(&text.repeat(2)).unwrap();
        assert_eq!(puzzles.len(), 2);
        assert_eq!(
            [&puzzles[1].to_json()["solution"], &puzzles[1].to_json()["answer"]],
            [&rows; 2]
        );
    }
}

#[test]
fn an_address_is_found_in_markup_and_a_name_need_not_be_one() {
    for text in [format!("```{ADDRESS}```"), format!("name: {ADDRESS}"), format!("{ADDRESS},,")] {
        assert_eq!(read_puzzles(&text), Ok(vec![read(ADDRESS)]), "{text}");
    }
    assert_eq!(read(&format!("id: battleship/7\n{TYPED}")).id, "battleship/7");
}
