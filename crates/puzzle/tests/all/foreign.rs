//! Other people's formats. Each has a writer here, made from its source's rules and not from our
//! reader.

use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Cell, Seed};
use fleetgen_puzzle::report::CheckReport;
use fleetgen_puzzle::{Difficulty, Generator, Limit, Part, Puzzle, Recipe, read_puzzles};
use serde_json::json;

use crate::{mutated, read};

/// A board that is wider than it is high, with every part of a ship revealed.
const TYPED: &str = "\
fleet: 3 2 1
<+>.^ 4
.~..v 1
o.... 1
..... 0
2 1 1 0 2";

const JANKO: &str = "\
4 5 1 1 1 0
2 1 1 0 2
4 1 1 0
w m e - n
- x - - s
o - - - -
- - - - -";

const DIGITS: &str = "4110\n21102\n111\n<M>0^\n0.00v\nS0000\n00000";

const BOATS: &str = "5x4f3,1,1,1:2,1,1,0,2,4,1,1,0,LCRaTaWbBS";

const MINIZINC: &str = "\
% made up
height = 4; width = 5;
maxship = 3;
ship = [1,1,1];
hint = [|
3, 7, 4, 0, 5 |
0, 1, 0, 0, 6 |  % the second row
2, 0, 0, 0, 0 |
0, 0, 0, 0, 0 |];
rowsum = [4, 1, 1, 0];
colsum = [2, 1, 1, 0, 2];";

const PZPRV3: &str = "\
pzprv3
battleship
4
5
3
11g
12o
31s
. 2 1 c1 0 2
4 3 5 4 . 1
1 . 0 . . 2
1 6 . . . .
c0 . . . . .
. . . . .
. . . . .
. . . . .
. . . . .
0 0 0";

const BIMARU: &str = "\
ROW\t2\t0\t3\t1\t2\t3\t1\t3\t1\t4
COLUMN\t2\t3\t5\t0\t0\t1\t3\t1\t2\t3
3
HINT\t2\t1\tL
HINT\t4\t1\tC
HINT\t9\t9\tW";

#[test]
fn one_puzzle_reads_alike_in_every_format() {
    let address = read(TYPED).to_url();
    for text in [
        JANKO,
        &JANKO.replacen("4 5", "5 4", 1),
        DIGITS,
        "4110\n21102\n111\nLMR0T\n0W00B\nS0000\n00000",
        BOATS,
        &BOATS.replace("f3", "f3dtS"),
        MINIZINC,
        &MINIZINC.replace("height = 4; width = 5", "width = 4; height = 5"),
        &MINIZINC.replace("[|", "array2d(1..4, 1..5, [").replace("|]", "])").replace('|', ","),
        PZPRV3,
        &PZPRV3.replace('\n', " /"),
        &format!("{PZPRV3}\ninfo:{{\n \"metadata\": {{}}\n}}\nhistory:{{\n \"datas\": [\n]\n}}"),
        &address.replace("battleship", "battleship_edit"),
        &address.replace("battleship", "battleship_play"),
        &format!("Try {address}."),
        &address.replace('/', "%2F").replace('?', "%3f"),
        &format!(
            "https://puzz.link/p?type=player&{}/.",
            PZPRV3.replace(' ', "%20").replace('\n', "/")
        ),
        &format!("<https://puzz.link/p?{}>", PZPRV3.replace(' ', "%20").replace('\n', "%0A")),
    ] {
        assert_eq!(read_puzzles(text), Ok(vec![read(TYPED)]), "{text}");
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    for clean in [JANKO, DIGITS, BOATS, MINIZINC, PZPRV3, BIMARU] {
        let mut saved = vec![
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("```text\n{clean}\n```"),
            clean.replace('\n', "  \n\n"),
            format!("\u{feff}# A title\n\n{clean}\n\n\x1a"),
        ];
        if clean != BOATS {
            saved.extend([clean.to_uppercase(), clean.to_lowercase()]);
        }
        if clean != MINIZINC {
            let padded = clean.replace('\n', ",,\n,,,\n");
            saved.extend([padded.replace([' ', '\t'], ","), clean.replace([' ', '\t'], ";")]);
        }
        for text in saved {
            assert_eq!(read_puzzles(&text), Ok(vec![read(clean)]), "{text:?}");
        }
    }
}

#[test]
fn a_spreadsheet_may_quote_every_cell() {
    let quoted = JANKO.replace('\n', "\"\n\"").replace(' ', "\",\"");
    assert_eq!(read(&format!("sep=,\n\"{quoted}\"")), read(JANKO));
}

#[test]
fn a_text_may_mix_the_formats_in_any_order() {
    let json = read(TYPED).to_json().to_string();
    let counts_on_top = "fleet: 1\n0 1\n1 ..";
    let formats = [TYPED, counts_on_top, JANKO, DIGITS, BOATS, MINIZINC, PZPRV3, BIMARU, &json];
    for first in formats {
        for second in formats {
            let text = format!("{first}\n{second}");
            let both = read_puzzles(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            let addresses: Vec<String> = both.iter().map(Puzzle::to_url).collect();
            assert_eq!(addresses, [read(first).to_url(), read(second).to_url()], "{text}");
        }
    }
}

#[test]
fn a_malformed_file_is_named_by_line_cause_and_format() {
    let janko = "in this janko puzzle,";
    let digits = "in this digit-line puzzle,";
    let boats = "line 1: in this Boats puzzle,";
    let minizinc = "in this MiniZinc puzzle,";
    let pzprv3 = "in this pzprv3 puzzle,";
    let bimaru = "in this Bimaru puzzle,";
    for (clean, from, to, start) in [
        (JANKO, "4 1 1 0", "4 1 1", format!("line 3: {janko} there are 3 row counts")),
        (JANKO, "2 1 1 0", "2 1 q 0", format!("line 2: {janko} \"q\" is not a count")),
        (JANKO, "- x", "- z", format!("line 5: {janko} 'z' is not a cell; cells are - unknown")),
        (JANKO, "o - -", "o -", format!("line 6: {janko} row 3 has 4 cells")),
        (JANKO, "\n- - - - -", "", format!("line 1: {janko} the text ends before row 4 of 4")),
        (JANKO, "- - - - -", "-----\n-----", format!("line 8: {janko} this row is past the 4")),
        (JANKO, "4 5 1", "4 5 999999999999", format!("line 1: {janko} the fleet has 9999")),
        (DIGITS, "S0000", "S000", format!("line 6: {digits} row 3 has 4 cells")),
        (DIGITS, "S", "Q", format!("line 6: {digits} 'Q' is not a cell")),
        (DIGITS, "\n111", "\n1x1", format!("line 3: {digits} \"x\" is not a number of ships")),
        (BOATS, ":2,", ":", format!("{boats} there are 8 counts, and the 5x4 board has 9")),
        (BOATS, "BS", "BzS", format!("{boats} the cells \"LCRaTaWbBzS\" run past the end")),
        (BOATS, "BS", "BQ", format!("{boats} 'Q' is not a cell")),
        (BOATS, ":", "#", format!("{boats} there is a random seed")),
        (BOATS, "x4f", "X4F", format!("{boats} letter case has a meaning")),
        (MINIZINC, "3, 7", "3, 8", format!("line 5: {minizinc} '8' is not a cell")),
        (MINIZINC, "2, 0, 0,", "2, 0,", format!("line 5: {minizinc} row 3 has 4 cells")),
        (MINIZINC, "[4, 1,", "[4,", format!("line 10: {minizinc} there are 3 row counts")),
        (MINIZINC, "maxship = 3;", "", format!("line 2: {minizinc} maxship is missing")),
        (MINIZINC, "colsum", "sums", format!("line 11: {minizinc} \"sums\" is not one of")),
        (PZPRV3, "battleship", "nurikabe", format!("line 2: {pzprv3} the kind is \"nurikabe\"")),
        (PZPRV3, "31s", "22u", format!("line 8: {pzprv3} the fleet has pieces that are not")),
        (PZPRV3, "3\n11g\n12o\n31s", "p", format!("line 5: {pzprv3} the fleet has pieces that")),
        (PZPRV3, "1 6", "1 7", format!("line 12: {pzprv3} a hint in this row is not part of a")),
        (PZPRV3, "1 6 .", "1 6", format!("line 12: {pzprv3} row 3 has 4 cells")),
        (BIMARU, "ROW\t2", "ROW", format!("line 1: {bimaru} there are 9 row counts")),
        (BIMARU, "\n3", "\n4", format!("line 3: {bimaru} this says 4 hints, and 3 HINT lines")),
        (BIMARU, "\n3", "\n2", format!("line 3: {bimaru} this says 2 hints, and 3 HINT lines")),
        (BIMARU, "9\tW", "10\tW", format!("line 6: {bimaru} the hint at row 9, column 10")),
        (BIMARU, "\tC", "\tX", format!("line 5: {bimaru} 'X' is not a cell")),
        (JANKO, "4 5", "Puzzle 7\n4 5", "line 1: \"Puzzle 7\" is not part of a puzzle".into()),
    ] {
        let message = read_puzzles(&clean.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(message.starts_with(&start), "{message}");
    }
}

#[test]
fn a_collection_names_its_puzzles_and_keeps_their_solutions() {
    let solution = "4 5 1 1 1 0\nw m e - n\n- - - - s\no - - - -\n- - - - -";
    let member = json!({"problem": JANKO, "solution": solution});
    let collection = json!({"count": 2, "data": {"first": member, "second": member}});
    for text in [collection.to_string(), format!("{collection:#}")] {
        let puzzles = read_puzzles(&text).unwrap();
        assert_eq!([&puzzles[0].id, &puzzles[1].id], ["first", "second"]);
        assert_eq!(puzzles[1].to_url(), read(TYPED).to_url());
        assert!(CheckReport::new(&puzzles[1], Some("solution")).unwrap().correct);
    }
    let broken = collection.to_string().replacen("- x", "- z", 1);
    let message = read_puzzles(&broken).unwrap_err().to_string();
    let start = "line 1: in the puzzle \"first\", in the key \"problem\", line 5";
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn the_marks_of_a_pzprv3_file_are_its_answer() {
    let played = "pzprv3/battleship/1/3/1/21o/. 1 1 0 /2 3 . . /. # + /0 /";
    assert_eq!(read(played).to_json()["answer"], json!(["##."]));
    assert_eq!(read(&played.replace('#', ".")).to_json().get("answer"), None);
}

/// The sign of each cell by rows. The signs are those of unknown, water, single, middle, left,
/// right, top and bottom.
fn cells(puzzle: &Puzzle, signs: &str, between: &str) -> Vec<String> {
    use Part::{Bottom, Left, Middle, Right, Single, Top, Water};
    let sign = |x, y| {
        let parts = [Water, Single, Middle, Left, Right, Top, Bottom];
        let at = parts.iter().position(|&part| puzzle.hint(Cell { x, y }) == Some(part));
        &signs[at.map_or(0, |at| at + 1)..][..1]
    };
    let row = |y| (0..puzzle.size().width() as u8).map(|x| sign(x, y)).collect::<Vec<_>>();
    (0..puzzle.size().height() as u8).map(|y| row(y).join(between)).collect()
}

fn counts(counts: &[Option<usize>], hidden: &str, between: &str) -> String {
    let word = |count: &Option<usize>| count.map_or(hidden.into(), |count| count.to_string());
    counts.iter().map(word).collect::<Vec<_>>().join(between)
}

fn ships(puzzle: &Puzzle, between: &str) -> String {
    let fleet = puzzle.fleet();
    let of_length = |length| Some(fleet.iter().filter(|&&ship| ship == length).count());
    counts(&(1..=fleet[0]).map(of_length).collect::<Vec<_>>(), "", between)
}

fn as_janko(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let mut lines = vec![
        format!("{} {} {}", size.height(), size.width(), ships(puzzle, " ")),
        counts(puzzle.columns(), "-", " "),
        counts(puzzle.rows(), "-", " "),
    ];
    lines.extend(cells(puzzle, "-xomwens", " "));
    lines.join("\n")
}

fn as_digits(puzzle: &Puzzle) -> String {
    let mut lines =
        vec![counts(puzzle.rows(), "", ""), counts(puzzle.columns(), "", ""), ships(puzzle, "")];
    lines.extend(cells(puzzle, "0.SM<>^v", ""));
    lines.join("\n")
}

fn as_boats(puzzle: &Puzzle) -> String {
    let mut cells = cells(puzzle, "_WSCLRTB", "").concat();
    for (length, letter) in (1..27).zip(b'a'..).collect::<Vec<_>>().into_iter().rev() {
        cells = cells.replace(&"_".repeat(length), &char::from(letter).to_string());
    }
    let columns = counts(puzzle.columns(), "-", ",");
    let rows = counts(puzzle.rows(), "-", ",");
    let longest = puzzle.fleet()[0];
    format!("{}f{longest},{}:{columns},{rows},{cells}", puzzle.size(), ships(puzzle, ","))
}

fn as_minizinc(puzzle: &Puzzle) -> String {
    format!(
        "colsum = [{}];\nrowsum = [{}];\nhint = [|\n{} |];\nship = [{}];\n\
         maxship = {};\nwidth = {};\nheight = {}",
        counts(puzzle.columns(), "", ", "),
        counts(puzzle.rows(), "", ", "),
        cells(puzzle, "01273456", ", ").join(" |\n"),
        ships(puzzle, ","),
        puzzle.fleet()[0],
        puzzle.size().width(),
        puzzle.size().height(),
    )
}

fn as_pzprv3(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let fleet = ["c", "d", "e"][puzzle.fleet()[0] - 3];
    let mut text = format!("pzprv3\nbattleship\n{}\n{}\n{fleet}\n", size.height(), size.width());
    text += &format!(". {}\n", counts(puzzle.columns(), ".", " "));
    for (row, count) in cells(puzzle, ".0653412", " ").iter().zip(puzzle.rows()) {
        text += &format!("{} {row}\n", counts(&[*count], ".", ""));
    }
    text + &(". ".repeat(size.width()) + "\n").repeat(size.height())
}

fn as_bimaru(puzzle: &Puzzle) -> String {
    let rows = counts(puzzle.rows(), "", "\t");
    let columns = counts(puzzle.columns(), "", "\t");
    let mut text = format!("ROW\t{rows}\nCOLUMN\t{columns}\n{}\n", puzzle.hints().len());
    let cells = cells(puzzle, "_WCMLRTB", "");
    for (Cell { x, y }, _) in puzzle.hints() {
        text += &format!("HINT\t{y}\t{x}\t{}\n", &cells[usize::from(*y)][usize::from(*x)..][..1]);
    }
    text
}

/// Seeded puzzles, each with its text in every format that can hold it.
fn written_puzzles() -> Vec<(Puzzle, String)> {
    let mut written = Vec::new();
    for (size, hidden) in [("6", 0), ("7x9", 0), ("10", 0), ("13x8", 5), ("12", 9)] {
        let generator = Generator::usual(size.parse().unwrap()).unwrap();
        let recipe = Recipe::from(Difficulty::Easy).hiding(hidden);
        let mut writers: Vec<fn(&Puzzle) -> String> = vec![as_janko, as_boats, as_pzprv3];
        writers.extend([Puzzle::to_text, Puzzle::to_url]);
        writers.push(|puzzle| puzzle.to_json().to_string());
        writers.push(|puzzle| format!("{:#}", json!([puzzle])));
        if hidden == 0 {
            writers.extend([as_digits, as_minizinc]);
        }
        if size == "10" {
            writers.push(as_bimaru);
        }
        for index in 0..40 {
            let (mut puzzle, _) =
                generator.puzzle(recipe, Seed(5), index, Limit::default()).unwrap();
            puzzle.id = "1".into();
            written.extend(writers.iter().map(|write| (puzzle.clone(), write(&puzzle))));
        }
    }
    written
}

#[test]
fn seeded_puzzles_round_trip_through_every_format() {
    for (puzzle, text) in written_puzzles() {
        assert_eq!(read_puzzles(&text), Ok(vec![puzzle]), "{text}");
    }
}

#[test]
fn a_mutated_file_is_read_as_a_sound_puzzle_or_refused_at_a_line() {
    let mut rng = Rng::new(Seed(3), Purpose::Trials, 0);
    let mut refused = 0;
    for (_, mut text) in written_puzzles() {
        for _ in 0..8 {
            text = mutated(&text, "0179-.,;:=|/[]{}\"#%?xfScé \n", &mut rng);
            match read_puzzles(&text) {
                Ok(puzzles) => {
                    for puzzle in puzzles {
                        assert_eq!(
                            read(&puzzle.to_text()).to_url(),
                            read(&puzzle.to_url()).to_url()
                        );
                        assert_eq!(Puzzle::from_json(&puzzle.to_json()), Ok(puzzle), "{text}");
                    }
                }
                Err(error) => {
                    assert!(error.to_string().starts_with("line "), "{error}\n{text}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 3000, "{refused}");
}
