//! Grids of signs.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Cell, Seed};
use fleetgen_import::{GameText, LabelledGame, ShotLogError, grid_lines};

use super::{read, rules};

fn grid(text: &str, legend: &str) -> Result<LabelledGame, ShotLogError> {
    read(&rules("4x3", "Big tug:2,S:3"), GameText::Grid(text), &format!("legend {legend}"))
}

#[test]
fn a_grid_reads_the_same_however_it_is_typed() {
    let plain = grid("ss.o\n....\n.x..", "").unwrap().game;
    for (text, legend) in [
        ("My game\r\n\r\n  A B C D\r\n1 s s · O\r\n2 . . . .\r\n3 . X . .\r\n", ""),
        ("\u{feff}s s . o\n. . . .\n. x . .\nKey: x = hit, o = miss", ""),
        (",A,B,C,D\n1,sunk,Sunk,,miss\n2,,,,\n,,,,\n3,,hit,,\n", ""),
        ("Game,,,\n,,,\ns,s,.,o\n.,.,.,.\n,,,\n.,x,.,.", ""),
        ("s;s;;o\n;;;\n;x;;", ""),
        ("s\ts\t\to\n\t\t\t\n\tx\t\t", ""),
        ("s,s,,o,,,\n,,,,,,\n,x,,,,,", ""),
        (",A,B,C,D,,\n1,s,s,.,o,,\n2,.,.,.,.,,\n3,.,x,.,.,,", ""),
        (",,A,B,C,D\n,1,s,s,,o\n,2,,,,\n,3,,x,,", ""),
        (" 0123\n0ss.o\n1....\n2.x..", ""),
        ("1 ss.o 1\n2 .... 2\n3 .x.. 3", ""),
        ("  +---------+\nA | s s . o |\nB | . . . . |\nC | . x . . |\n  +---------+", ""),
        ("|s|s| |o|\n+-+-+-+-+\n| | | | |\n+-+-+-+-+\n| |x| | |", ""),
        ("| |A|B|C|D|\n|-|-|-|-|-|\n|1|s|s| |o|\n|2| | | | |\n|3| |x| | |", ""),
        ("   a  b  c  d\n1 [s][s][ ][o]\n2 [ ][ ][ ][ ]\n3 [ ][x][ ][ ]", ""),
        ("[s] [s] [?] [o]\n[?] [?] [?] [?]\n[?] [x] [?] [?]", "?=unknown"),
        ("33.1\n0000\n0200", "0=unknown,1=miss,2=hit,3=sunk"),
        ("[[3 3 0 1]\n [0 0 0 0]\n [0 2 0 0]]", "0=unknown,1=miss,2=hit,3=sunk"),
        ("##ox\noooo\no*oo", "o=unknown, x=miss, *=hit, #=sunk"),
    ] {
        assert_eq!(grid(text, legend).map(|read| read.game).as_ref(), Ok(&plain), "{text}");
    }
    let named = grid("big tug,.,.,.\n.,.,.,.\nS,x,.,.", "").unwrap().game;
    let shots: Vec<String> = named.shots().iter().map(ToString::to_string).collect();
    assert_eq!(shots, ["A1 hit Big tug", "A3 hit S", "B3 hit"]);
    assert_eq!(grid(&grid_lines(&named).unwrap().join("\n"), "").unwrap().game, named);
}

#[test]
fn the_labels_of_the_columns_show_which_empty_column_is_outside_the_grid() {
    let cell = |text| grid(text, "").unwrap().game.shots()[0].cell;
    assert_eq!(cell(",A,B,C,D\n,o,,,\n,,,,\n,,,,"), Cell { x: 0, y: 0 });
    assert_eq!(cell("A,B,C,D,\n,o,,,\n,,,,\n,,,,"), Cell { x: 1, y: 0 });
}

#[test]
fn cells_are_named_as_the_grid_names_them() {
    for (text, name) in [
        ("o...\n....\n....", "C1"),
        ("  1 2 3 4\nA o . . .\nB . . . .\nC . . . .", "A3"),
        ("a o...\nb ....\nc ....", "A3"),
        ("  A B C D\n0 o . . .\n1 . . . .\n2 . . . .", "C0"),
        ("3 o . . .\n2 . . . .\n1 . . . .\n  A B C D", "C3"),
        ("row,D,C,B,A\n1,o,,,\n2,,,,\n3,,,,", "B1"),
        ("  А Б В Г\n1 o . . .\n2 . . . .\n3 . . . .", "В1"),
        (" 0123\n0o...\n1....\n2....", "row 0, column 2"),
    ] {
        let read = grid(text, "").unwrap();
        assert_eq!(read.game.shots()[0].cell, Cell { x: 0, y: 0 }, "{text}");
        assert_eq!(read.labels.name(Cell { x: 2, y: 0 }), name, "{text}");
    }
}

#[test]
fn a_bad_grid_is_refused_for_its_real_cause() {
    for (text, legend, words) in [
        ("ss.o\n..?.\n.x..", "", "line 2: \"?\" is not a sign"),
        (
            "Game\n\n1 [o][?][?][?]\n2 [?][?][?][?]\n3 [?][?][?][?]",
            "",
            "line 3: \"?\" is not a sign",
        ),
        ("ss.o\n.....\n.x..", "", "line 2: this is not a row of 4 signs"),
        ("ss.o\nx....\n.x..", "", "line 2: this is not a row of 4 signs"),
        ("ss.o\n....\n.x?.\n....", "", "line 3: \"?\" is not a sign"),
        ("A,B,C,D,E\no,,,,\n,,,,\n,,,,", "", "line 1: this is not a row of 4 signs"),
        ("ss.o\n....\n.x..\n....", "", "the grid has 4 rows"),
        ("NaN,o,,,\n2,,,,\n3,,x,,", "", "line 1: \"NaN\" stands beside"),
        ("o,.,.,.\n.,.,.,.\n.,.,.,.\n.,x,.,.,checked", "", "line 4: \"checked\" stands beside"),
        ("My game\nss.o\n....", "", "the grid has 2 rows"),
        ("1 o...\n3 ....\n2 ....", "", "\"1 3 2\" do not count up or down"),
        ("A C B D\no . . .\n. . . .\n. . . .", "", "\"A C B D\" do not count up or down"),
        ("ss.o\n....\n.x..", "W=water", "\"water\" is not a meaning"),
        ("oooo\noooo\noo..", "", "no board fits this grid"),
        ("s...\n....\n....", "", "check that `sunk`"),
        ("xxoo\noooo\n....", "", "boards do fit if sinkings are not announced"),
    ] {
        let message = grid(text, legend).unwrap_err().to_string();
        assert!(message.contains(words), "{text}\n{message}");
    }
}

#[test]
fn grids_of_any_size_keep_their_signs_and_labels() {
    let mut rng = Rng::new(Seed(3), Purpose::Trials, 0);
    let sides = [1, 2, 3, 9, 10, 11, 27, 64];
    for _ in 0..150 {
        let width = sides[rng.index(sides.len())];
        let height = sides[1 + rng.index(4)];
        let rules = rules(&format!("{width}x{height}"), "1");
        let mut edge = |side: usize| {
            let kind = rng.index(3);
            let label = |index: usize| {
                if kind == 2 { Cell::column_name(index as u8) } else { (index + kind).to_string() }
            };
            let mut labels = Vec::from_iter((0..side).map(label));
            if rng.index(3) == 0 {
                labels.reverse();
            }
            labels
        };
        let columns = edge(width);
        let rows = edge(height);
        let miss = Cell { x: rng.index(width) as u8, y: rng.index(height) as u8 };
        let (between, open, close) =
            [(",", "", ""), (" ", "", ""), (" | ", "", ""), ("", "[", "]"), ("", "", "")]
                [rng.index(5)];

        let gap = if between.is_empty() { " " } else { between };
        let mut text = format!("My game\n{gap}{}\n", columns.join(gap));
        for (y, label) in (0..).zip(&rows) {
            let sign =
                |x| format!("{open}{}{close}", if (Cell { x, y }) == miss { "o" } else { "." });
            let signs = Vec::from_iter((0..width as u8).map(sign));
            text += &format!("{label}{gap}{}\n", signs.join(between));
        }
        let read =
            read(&rules, GameText::Grid(&text), "").unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(
            Vec::from_iter(read.game.shots().iter().map(|shot| shot.cell)),
            [miss],
            "{text}"
        );
        assert_eq!([read.labels.columns, read.labels.rows], [columns, rows], "{text}");
    }
}
