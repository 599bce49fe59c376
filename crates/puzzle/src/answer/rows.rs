//! The rows of a grid that one line of an answer holds.
//!
//! A line is split at the punctuation around rows, such as brackets and slashes. A piece is a row
//! if it holds only signs for cells, perhaps with a row number before them and a count after.

use crate::formats::signs::Alphabet;

/// The marks that end a row, or a label before one.
const ROW_ENDS: [char; 7] = ['/', '[', ']', '{', '}', ':', '│'];

/// The punctuation between or around cells, which is ignored.
const FILLERS: &str = ",;|\"'`*()\\";

/// The marks that start an item of a list or a quotation.
const BULLETS: [&str; 2] = ["-", ">"];

/// A piece of text that can be read as a row.
#[derive(Clone)]
pub(super) struct AnswerRow {
    pub signs: String,
    /// The number of its line.
    pub line: usize,
    /// Whether that line also holds words.
    pub is_labelled: bool,
}

impl AnswerRow {
    pub fn width(&self) -> usize {
        self.signs.chars().count()
    }
}

/// The rows on a line of text. `width` is the width of the puzzle.
pub(super) fn rows(number: usize, line: &str, alphabet: &Alphabet, width: usize) -> Vec<AnswerRow> {
    let mut found: Vec<String> = Vec::new();
    let mut is_labelled = false;
    for piece in line.split(ROW_ENDS) {
        let Some(words) = cell_words(piece, alphabet, width) else {
            // A reply may go through its columns to check them, and those are not a grid.
            if found.is_empty() && is_column_label(piece) {
                return Vec::new();
            }
            is_labelled = true;
            continue;
        };
        if width > 1 && words.iter().all(|word| word.chars().count() == width) {
            found.extend(words.into_iter().map(String::from));
        } else if !words.is_empty() {
            found.push(words.concat());
        }
    }
    // A full stop or a dash beside whole rows is punctuation.
    if width > 1 && found.iter().any(|signs| signs.chars().count() == width) {
        found.retain(|signs| signs.chars().count() > 1);
    }
    found.into_iter().map(|signs| AnswerRow { signs, line: number, is_labelled }).collect()
}

/// Whether a label names a column, such as `Column 3` or `col B`.
fn is_column_label(label: &str) -> bool {
    let first_word = label.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    first_word
        .is_some_and(|word| ["col", "column"].iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether a word is the number of a row, or its count.
fn is_number(word: &str) -> bool {
    let digits = word.strip_suffix('.').unwrap_or(word);
    word == "?" || (!digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit()))
}

/// The words of a piece of a line, if they are all signs apart from a row number and a count.
fn cell_words<'a>(piece: &'a str, alphabet: &Alphabet, width: usize) -> Option<Vec<&'a str>> {
    // Most pieces are prose, which shows within a letter or two.
    if piece.contains(|c: char| c.is_alphabetic() && !alphabet.contains(c)) {
        return None;
    }
    let words = piece.split(|c: char| c.is_whitespace() || FILLERS.contains(c));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if !alphabet.has_digits() {
        words.pop_if(|last| is_number(last));
        let has_prefix = match words[..] {
            [first, row] if BULLETS.contains(&first) => row.chars().count() == width,
            [first, ..] => is_number(first),
            [] => false,
        };
        words.drain(..usize::from(has_prefix));
    }
    let is_signs = |word: &&str| word.chars().all(|sign| alphabet.contains(sign));
    words.iter().all(is_signs).then_some(words)
}
