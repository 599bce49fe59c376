//! The ways in which people draw the rows of a grid.

use crate::table::{Preview, Row, Separator};

/// A way to split a line of a grid into its labels and signs.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    /// As a table, such as `1,o,x,,`.
    Delimited(u8),
    /// `1 [o][x][ ][ ]`
    Brackets,
    /// `1 | o x . . |`, or `1 ox.. 1`
    Words,
    /// `1ox..`
    Characters,
}

impl Notation {
    /// Every notation, in the order tried.
    pub const ALL: [Self; 7] = [
        Self::Delimited(b'\t'),
        Self::Delimited(b';'),
        Self::Delimited(b'|'),
        Self::Delimited(b','),
        Self::Brackets,
        Self::Words,
        Self::Characters,
    ];

    /// The fields of a line of a grid that has `width` columns.
    pub fn split(self, line: &str, width: usize) -> Vec<String> {
        match self {
            Self::Delimited(delimiter)
                if !line.contains(char::from(delimiter))
                    && line.trim().chars().count() == width =>
            {
                characters(line)
            }
            Self::Delimited(delimiter) => {
                // A bar at the start of a line is a frame, and ends no field.
                let unframed = line.trim_start().strip_prefix('|').filter(|_| delimiter == b'|');
                let preview =
                    Preview::new(unframed.unwrap_or(line), Separator::Delimiter(delimiter));
                preview.rows.iter().flat_map(Row::fields).map(String::from).collect()
            }
            Self::Brackets => {
                let parts = line.split(['[', ']']).map(|part| part.trim_matches(is_frame));
                let is_field = |&(index, part): &(usize, &str)| index % 2 == 1 || !part.is_empty();
                parts.enumerate().filter(is_field).map(|(_, part)| part.into()).collect()
            }
            Self::Words => {
                let words = Vec::from_iter(line.split(is_frame).filter(|word| !word.is_empty()));
                let is_row = |word: &str| words.len() < width && word.chars().count() == width;
                let fields =
                    |&word: &&str| if is_row(word) { characters(word) } else { vec![word.into()] };
                words.iter().flat_map(fields).collect()
            }
            Self::Characters => {
                let mut label = characters(line);
                let signs = label.split_off(label.len().saturating_sub(width));
                [label.concat()].into_iter().chain(signs).collect()
            }
        }
    }
}

fn is_frame(c: char) -> bool {
    c.is_whitespace() || "|│║[]".contains(c)
}

fn characters(text: &str) -> Vec<String> {
    text.matches(|c| !is_frame(c)).map(String::from).collect()
}
