//! Tells titles and headings from the rows of a board.

use std::collections::BTreeSet;

use crate::table::{Row, Separator};

/// True if no field comes twice. In a row of a board, water soon does.
pub(super) fn is_distinct(row: &Row) -> bool {
    let mut seen = BTreeSet::new();
    row.filled().all(|field| seen.insert(field))
}

/// True if a row names columns. A row of a board has no more distinct labels than the fleet has
/// ships, besides water and the number of the row.
pub(super) fn is_heading(row: &Row, ships: usize) -> bool {
    /// This many ships do not lie side by side in the order of their labels, in practice.
    const SURE_RUN: usize = 7;
    let names = row.filled().count();
    is_distinct(row) && (names > ships + 2 || (names >= SURE_RUN.min(ships + 2) && counts_up(row)))
}

/// True if the fields run A, B, C, or 0, 1, 2, or 1, 2, 3.
fn counts_up(row: &Row) -> bool {
    let numbers_from =
        |first: usize| row.filled().zip(first..).all(|(field, n)| field.parse() == Ok(n));
    let is_letter = |(field, letter): (&str, u8)| field.as_bytes().eq_ignore_ascii_case(&[letter]);
    numbers_from(0) || numbers_from(1) || row.filled().zip(b'a'..=b'z').all(is_letter)
}

/// True if a line that is not a row of a board could be a title.
pub(super) fn reads_as_title(row: &Row, separator: Separator) -> bool {
    let line = row.text();
    if separator.is_signs() {
        return has_capitalised_word(line) || line.to_ascii_lowercase().contains("board");
    }
    has_word(line) && is_distinct(row)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic())
}

/// Whether a line has three different letters together, which one ship cannot give.
pub(super) fn has_word(line: &str) -> bool {
    words(line).any(|word| {
        let mut letters: Vec<char> = word.chars().take(20).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
    })
}

fn has_capitalised_word(line: &str) -> bool {
    words(line).any(|word| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.clone().count() >= 3
            && letters.all(char::is_lowercase)
            && has_word(word)
    })
}
