//! Damaged texts are refused or read, without a panic, and what is read can be stored and read back.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Cell, Seed};
use fleetgen_import::{GameText, grid_lines, grid_rows, read_stored_game};

use super::{read, rules};

const PIECES: [&str; 32] = [
    "\n",
    "\r",
    ",",
    ";",
    "\t",
    "|",
    " ",
    "\"",
    "#",
    "//",
    "[",
    "]",
    "-",
    ".",
    "0",
    "1",
    "5",
    "255",
    "18446744073709551615",
    "A",
    "zz",
    "x",
    "o",
    "s",
    "hit",
    "sunk",
    "Tug",
    "cell",
    "é",
    "\u{feff}",
    "\0",
    "\u{a0}",
];

/// Makes up to four edits: each inserts a piece, deletes a run, or copies a run.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..=rng.index(4) {
        let start = rng.index(text.len() + 1);
        let end = text.len().min(start + rng.index(12));
        match rng.index(4) {
            0 => drop(text.drain(start..end)),
            1 => drop(text.splice(end..end, Vec::from(&text[start..end]))),
            _ => drop(text.splice(start..start, PIECES[rng.index(PIECES.len())].chars())),
        }
    }
    text.into_iter().collect()
}

fn check(kind: for<'a> fn(&'a str) -> GameText<'a>, samples: &[(&str, &str)]) {
    let rules = rules("4x3", "Tug:2,Ark:3");
    let mut rng = Rng::new(Seed(26), Purpose::Trials, 0);
    for (sample, hints) in samples {
        read(&rules, kind(sample), hints).unwrap();
        let mut accepted = 0;
        for _ in 0..500 {
            let text = mutate(sample, &mut rng);
            let Ok(first) = read(&rules, kind(&text), hints) else { continue };
            accepted += 1;
            assert!(!first.labels.name(Cell { x: 3, y: 2 }).is_empty());

            let game = first.game;
            let lines: Vec<String> = game.shots().iter().map(ToString::to_string).collect();
            let stored = read_stored_game(&rules, &lines, grid_rows(&game).as_deref());
            assert_eq!(stored.as_ref(), Ok(&game), "{text:?}");
            let again = match grid_lines(&game) {
                Some(lines) => read(&rules, GameText::Grid(&lines.join("\n")), ""),
                None => read(&rules, GameText::LogLines(&lines), ""),
            };
            assert_eq!(again.map(|again| again.game), Ok(game), "{text:?}");
        }
        assert!((5..495).contains(&accepted), "{accepted} accepted of {sample:?}");
    }
}

#[test]
fn damaged_shot_lines() {
    check(
        |text| GameText::Log(text),
        &[
            ("My game\nA1 miss # first\n1,1 hit\nC2 hit and sunk \"Tug\"\n", ""),
            ("b0: Miss!\nc1, hit, 3\n", "origin 0"),
        ],
    );
}

#[test]
fn damaged_tables() {
    check(
        |text| GameText::Log(text),
        &[
            (
                "Game\nturn,row,col,result,ship,note\n2,1,2,sunk,Tug,\"a\nb\"\n1,1,1,hit,,\n3,0,0,miss,,\n",
                "",
            ),
            ("who;cell;hit;sunk\nred;A1;no;no\nblue;A1;yes;no\nred;B2;yes;no\n", "where who=red"),
            ("# cell x y result\nB1 1 0 miss\nB2 1 1 hit Ark\n", ""),
            ("a|b|c\n(0, 3)|miss|1\n(1, 1)|hit|2\n", "columns cell=a,result=b,turn=c"),
        ],
    );
}

#[test]
fn damaged_grids() {
    check(
        |text| GameText::Grid(text),
        &[
            ("My game\n  A B C D\n3 s s . o\n2 . . . .\n1 . x . .\n", ""),
            (",1,2,3,4,\nA,Tug,,,o,\nB,,,,,\nC,,\"hit Ark\",,,\n", ""),
            ("[x][#][?][o]\n[?][?][?][?]\n[?][?][?][?]\n", "legend ?=unknown"),
        ],
    );
}
