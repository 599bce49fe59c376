//! The files that puzz.link saves. On one line, a slash stands for each line end.
//!
//! ```text
//! pzprv3
//! battleship
//! 3           The height
//! 3           The width
//! 2           The number of ships, with a line for each; or the letter of a standard fleet
//! 11g
//! 21o
//! . 1 1 1     The column counts
//! 2 . . .     A row's count, and its cells
//! 0 . 0 .
//! 1 6 . .
//! . # #       The player's marks
//! + + +
//! . . .
//! 0 0         The ships that the player has ticked off
//! ```

use fleetgen_core::{Fleet, RulesError, Size};
use serde_json::json;

use super::fields::{self, Hints};
use super::lines::{TextLine, TextLines, words};
use super::signs::{Alphabet, Sign, quoted};
use super::url;
use crate::{Error, Part, Puzzle};

const SIGNS: Alphabet = Alphabet(&[
    Sign::unknown("."),
    Sign::of(Part::Water, "0"),
    Sign::of(Part::Top, "1"),
    Sign::of(Part::Bottom, "2"),
    Sign::of(Part::Left, "3"),
    Sign::of(Part::Right, "4"),
    Sign::of(Part::Middle, "5"),
    Sign::of(Part::Single, "6"),
    Sign::of(Part::Ship, "-"),
]);

/// The corners of bent ships.
const BENT_PARTS: [&str; 4] = ["7", "8", "9", "10"];

/// One puzzle never has more lines than this.
const MOST_LINES: usize = 1000;

pub(super) fn begins(line: &str) -> bool {
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("pzprv3"))
        || url::embedded_file(line).is_some()
}

pub(super) fn read(first: TextLine, lines: &mut TextLines<'_>) -> Result<Puzzle, Error> {
    let one_line = url::embedded_file(&first.text).unwrap_or(first.text);
    let folded = one_line.splitn(MOST_LINES, '/').skip(1).map(str::trim);
    let folded: Vec<&str> = folded.take_while(|line| !is_note(line)).collect();
    for &text in folded.iter().rev().filter(|text| !text.is_empty()) {
        lines.put_back(TextLine { number: first.number, text: text.into() });
    }
    one_word(lines, "the kind of puzzle", |kind| match kind {
        "battleship" => Ok(()),
        _ => Err(Error::Syntax(format!("the kind is {}, and not battleship", quoted(kind)))),
    })?;
    let height = one_word(lines, "the height", |word| fields::number(word, "a height"))?;
    let width = one_word(lines, "the width", |word| fields::number(word, "a width"))?;
    let size = fields::size(width, height)?;
    let fleet = read_fleet(lines)?;

    let top = lines.expect("the column counts")?;
    let columns = read_counts(&top.words()[1..], width).map_err(|e| e.at_line(top.number))?;
    let mut rows = Vec::new();
    let mut hints = Hints::new();
    for row in 0..height {
        let line = lines.expect(&format!("row {} of {height}", row + 1))?;
        let count = read_row(&line, row, size, &mut hints);
        rows.push(count.map_err(|error| error.at_line(line.number))?);
    }
    let mut puzzle = Puzzle::new(size, &fleet, rows, columns, &hints)?;
    read_marks(&mut puzzle, lines)?;
    skip_notes(lines)?;
    Ok(puzzle)
}

/// Reads a line that holds one word, in lower case.
fn one_word<T>(
    lines: &mut TextLines<'_>,
    part: &str,
    read: impl Fn(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let line = lines.expect(part)?;
    read(&line.words().join(" ").to_lowercase()).map_err(|error| error.at_line(line.number))
}

fn read_fleet(lines: &mut TextLines<'_>) -> Result<Vec<usize>, Error> {
    let bent = || Error::syntax("the fleet has pieces that are not straight ships");
    let line = lines.expect("the fleet")?;
    let word = line.words().join(" ").to_lowercase();
    if url::is_bent_fleet(&word) {
        return Err(bent().at_line(line.number));
    }
    if let Some(fleet) = url::lettered_fleet(&word) {
        return Ok(fleet);
    }
    let ships = fields::number(&word, "a fleet, which is c, d, e or a number of ships");
    let ships = ships.map_err(|error| error.at_line(line.number))?;
    if ships > Fleet::MAX_SHIPS {
        return Err(Error::from(RulesError::ShipCount(ships)).at_line(line.number));
    }
    let length = |piece: &str| url::piece_length(piece).ok_or_else(bent);
    (0..ships).map(|_| one_word(lines, "the last of its ships", length)).collect()
}

/// A count that the player has ticked off starts with `c`.
fn read_counts(words: &[&str], expected: usize) -> Result<Vec<Option<usize>>, Error> {
    let unticked: Vec<&str> =
        words.iter().map(|word| word.trim_start_matches(['c', 'C'])).collect();
    fields::exact_counts(&unticked, &[".", "-"], "column", expected)
}

/// Adds the hints of a row, and gives its count.
fn read_row(
    line: &TextLine,
    row: usize,
    size: Size,
    hints: &mut Hints,
) -> Result<Option<usize>, Error> {
    let words = line.words();
    let (count, signs) = words.split_at(1);
    if signs.iter().any(|sign| BENT_PARTS.contains(sign)) {
        return Err(Error::syntax("a hint in this row is not part of a straight ship"));
    }
    fields::add_row(hints, row, signs.iter().map(|sign| SIGNS.read_word(sign)), size)?;
    Ok(read_counts(count, 1)?[0])
}

/// Reads the player's marks. If any is a ship, they and the hints become the puzzle's answer.
fn read_marks(puzzle: &mut Puzzle, lines: &mut TextLines<'_>) -> Result<(), Error> {
    let size = puzzle.size();
    let is_marks = |line: &str| words(line).all(|word| [".", "+", "#"].contains(&word));
    let mut marks: Vec<Vec<bool>> = Vec::new();
    while marks.len() < size.height() {
        let Some(line) = lines.next_if(is_marks) else { break };
        let row: Vec<bool> = words(&line.text).map(|word| word == "#").collect();
        if !row.is_empty() {
            fields::check_width(marks.len(), row.len(), size)
                .map_err(|e| e.at_line(line.number))?;
            marks.push(row);
        }
    }
    if marks.iter().flatten().any(|&is_ship| is_ship) {
        if marks.len() < size.height() {
            return Err(Error::Syntax(format!("the player's marks end after row {}", marks.len())));
        }
        for &(cell, part) in puzzle.hints() {
            marks[usize::from(cell.y)][usize::from(cell.x)] = part != Part::Water;
        }
        let sign = |&is_ship: &bool| if is_ship { '#' } else { '.' };
        let rows: Vec<String> = marks.iter().map(|row| row.iter().map(sign).collect()).collect();
        puzzle.other_keys.insert("answer".into(), json!(rows));
    }
    lines.skip_remarks();
    let ships = puzzle.lengths().count();
    let is_tick = |word: &str| ["0", "1"].contains(&word);
    lines.next_if(|line| words(line).count() == ships && words(line).all(is_tick));
    Ok(())
}

fn is_note(line: &str) -> bool {
    line.starts_with("info:{") || line.starts_with("history:{")
}

/// Skips the author's notes and the history of moves, which are JSON.
fn skip_notes(lines: &mut TextLines<'_>) -> Result<(), Error> {
    while let Some(TextLine { number, text }) = lines.next_if(is_note) {
        let text = text.trim_start_matches(|c| c != '{').into();
        let skipped = lines.read_json(TextLine { number, text }, |json| {
            json.next_item()?;
            json.next_item()
        });
        skipped.map_err(Error::syntax)?;
    }
    Ok(())
}
