//! The signs that a format has for its cells.

use crate::{Error, Part};

/// The ways to write one kind of cell, of which the first is the usual.
pub(crate) struct Sign {
    /// What the cell reveals.
    hint: Option<Part>,
    spellings: &'static str,
}

impl Sign {
    /// The signs of a cell that reveals nothing.
    pub const fn unknown(spellings: &'static str) -> Self {
        Self { hint: None, spellings }
    }

    pub const fn of(part: Part, spellings: &'static str) -> Self {
        Self { hint: Some(part), spellings }
    }

    fn usual(&self) -> char {
        self.spellings.chars().next().expect("a sign has a spelling")
    }
}

/// All the signs of a format. Their letter case does not matter.
pub(crate) struct Alphabet(pub &'static [Sign]);

impl Alphabet {
    fn find(&self, sign: char) -> Option<&Sign> {
        let is_spelling = |known: char| known.eq_ignore_ascii_case(&sign);
        self.0.iter().find(|known| known.spellings.contains(is_spelling))
    }

    pub fn contains(&self, sign: char) -> bool {
        self.find(sign).is_some()
    }

    pub fn has_digits(&self) -> bool {
        self.contains('0')
    }

    /// What a sign reveals.
    pub fn read(&self, sign: char) -> Result<Option<Part>, Error> {
        self.find(sign).map(|known| known.hint).ok_or_else(|| self.refusal(format!("{sign:?}")))
    }

    /// What a word reveals. The word must be a single sign.
    pub fn read_word(&self, word: &str) -> Result<Option<Part>, Error> {
        self.read(word.parse().map_err(|_| self.refusal(quoted(word)))?)
    }

    /// The usual sign for a cell.
    pub fn write(&self, hint: Option<Part>) -> char {
        self.0.iter().find(|known| known.hint == hint).expect("every cell has a sign").usual()
    }

    fn refusal(&self, shown: String) -> Error {
        let meaning = |known: &Sign| {
            format!("{} {}", known.usual(), known.hint.map_or("unknown", Part::noun))
        };
        let meanings: Vec<String> = self.0.iter().map(meaning).collect();
        Error::Syntax(format!("{shown} is not a cell; cells are {}", meanings.join(", ")))
    }
}

/// Quotes the user's text for a message, and shortens it if it is long.
pub(super) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 40;
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
