//! Logs with one shot a line.

use fleetgen_core::{Fleet, Outcome, Rules, Ship, Shot, Spacing, Target};
use fleetgen_import::{GameText, read_stored_game};

use super::{assert_refused, read, shots};

#[test]
fn logs_read_as_people_type_them() {
    for text in [
        "B7 miss\nC3 hit\nC4 hit Cruiser\nC5 sunk Cruiser\n",
        "\u{feff}b7 MISS\r\n\r\n  c3\thit  \r\nC4, hit, cruiser # named\r\n2,4 Sunk CRUISER",
        "1,6,miss\r2 2 hit\rC4 hit Cruiser\rC5 sunk Cruiser\rC5 sunk Cruiser",
        "Friday, game 2\n\nB7 - missed\nC3: Hit!\nC4 Hit. Cruiser.\nC5 hit & sunk: cruiser!",
        "# x y result\n1,6 miss\n2,2 hit\nC4 hit Cruiser\nC5 sunk Cruiser",
        "# x, y\n1,6 miss\n2,2 hit\nC4 hit Cruiser\nC5 sunk Cruiser",
        "My game,,\nB7,miss,\nC3,hit,\nC4,hit,Cruiser\nC5 Hit, sunk! Cruiser",
        "# row, column, result\nB7 miss\nC3 hit\nC4 hit Cruiser\nC5 hit and sunk Cruiser",
    ] {
        assert_eq!(shots(text, ""), "B7 miss, C3 hit, C4 hit Cruiser, C5 sunk Cruiser", "{text:?}");
    }
}

#[test]
fn lines_that_are_apart_may_keep_their_ends() {
    let lines = ["A1 miss\n", "", "K1 miss\r\n"].map(String::from);
    let error = read(&Rules::classic(), GameText::LogLines(&lines), "").unwrap_err();
    assert!(error.to_string().starts_with("line 3: K1 is off"), "{error}");
}

#[test]
fn a_shot_prints_as_it_parses_whatever_the_name() {
    for name in ["and sunk", "Sunk Cost", "U.S.S.", "!", "3", "a # b", "\"", "- sunk", "x y"] {
        let fleet = Fleet::new(vec![Ship::named(name, 2)]).unwrap();
        let rules = Rules::new("4".parse().unwrap(), fleet, Spacing::Touch).unwrap();
        let outcome = Outcome::Hit(Target::Name(name.into()));
        let shot = Shot { cell: "B2".parse().unwrap(), outcome };
        let lines = [shot.to_string()];
        let game = read(&rules, GameText::LogLines(&lines), "").unwrap().game;
        assert_eq!(game.shots(), [shot]);
        assert_eq!(read_stored_game(&rules, &lines, None), Ok(game));
    }
}

#[test]
fn a_bad_shot_is_named_by_its_line() {
    for (text, cause) in [
        ("A1 miss\n\nK1 miss", "line 3: K1 is off"),
        ("A11 hit", "line 1: A11 is off"),
        ("A0 hit", "line 1: A0 is off"),
        ("A1 miss\n0,0 hit", "line 2: this cell already has another answer, \"0,0 miss\""),
        ("A1 splash", "line 1: \"splash\" is not a result"),
        ("A1", "line 1: \"A1\" has no result"),
        ("7B miss\nA1 hit", "line 1: \"7B miss\" does not start with a cell"),
        ("hello", "line 1: \"hello\" does not start with a cell"),
        ("A1 hit\nSecond game\nA2 hit", "line 2:"),
        ("A1 hit Dinghy", "line 1: \"Dinghy\""),
        (
            "A1 hit\n# boxed in\nB1 miss\n0,1 miss\nJ10 miss",
            "line 4: no board fits the game after \"0,1 miss\"",
        ),
        ("A1 sunk\nB5 miss", "line 1: no board fits"),
        ("A1 hit\nB1 hit\nC1 miss\nA2 miss", "boards do fit if sinkings are not announced"),
    ] {
        assert_refused(text, "", cause);
    }
}

#[test]
fn no_title_or_hint_that_could_change_the_shots_is_skipped() {
    assert_refused("Zeile Spalte Ergebnis\n1 2 hit", "", "neither a shot nor titles");
    assert_refused("Feld,Ergebnis,Zug\nB2,hit,3", "", "neither a shot nor titles");
    assert_refused("# row, col\n1,2 hit", "", "neither a shot nor titles");
    assert_refused("1,2 hit", "origin 1", "always x,y from 0");
    assert_refused("B2 hit", "where player=red", "no row of titles");
    assert_eq!(shots("A0 hit\nB9 miss", "origin 0"), "A1 hit, B10 miss");
}

#[test]
fn a_stored_game_is_read_without_checks() {
    let game = read_stored_game(&Rules::classic(), &["A1 sunk".into()], None).unwrap();
    assert_eq!(game.count(), Ok(0));
}
