//! Lists and numbers as they stand in a sentence.

use std::fmt::Display;

/// Joins things with commas, and with a word before the last one: "A1, B1 or C1".
pub(crate) fn listed(things: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let things: Vec<String> = things.into_iter().map(|thing| thing.to_string()).collect();
    match &things[..] {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {last_word} {last}", others.join(", ")),
    }
}

/// A number of things: "no ships", "1 ship" or "2 ships".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

/// The same words, starting with a capital letter.
pub(crate) fn capitalised(words: impl Display) -> String {
    let mut words = words.to_string();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
