//! Finding the grid in an answer, which may be a long text.
//!
//! Each line may hold [`rows`], rows that follow each other make [`blocks`], and the answer is the
//! last block of the right size. That is done for each alphabet by itself, since one letter means
//! different things in them.

mod blocks;
mod rows;

use fleetgen_core::{Cell, Size};
use serde_json::Value;

use self::blocks::{Block, blocks};
use crate::formats::janko;
use crate::formats::signs::{Alphabet, Sign};
use crate::{Fault, Grid, Mark, Part};

/// The signs of the text format and of the terminal, with those of the digit-line format.
const SYMBOLS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, ".~_-·≈w"),
    Sign::of(Part::Ship, "#x◆█"),
    Sign::of(Part::Single, "os●"),
    Sign::of(Part::Middle, "+m■"),
    Sign::of(Part::Left, "<◀"),
    Sign::of(Part::Right, ">▶"),
    Sign::of(Part::Top, "^▲"),
    Sign::of(Part::Bottom, "v▼"),
]);

/// The signs of the Bimaru format.
const INITIALS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, ".w"),
    Sign::of(Part::Single, "cs"),
    Sign::of(Part::Middle, "m"),
    Sign::of(Part::Left, "l"),
    Sign::of(Part::Right, "r"),
    Sign::of(Part::Top, "t"),
    Sign::of(Part::Bottom, "b"),
]);

const BITS: Alphabet = Alphabet(&[Sign::of(Part::Water, "0"), Sign::of(Part::Ship, "1")]);

/// Where two of these read the same lines as a grid, the earlier is meant.
const ALPHABETS: [&Alphabet; 4] = [&SYMBOLS, &INITIALS, &janko::SIGNS, &BITS];

/// Only this much of the end of a text is searched, which bounds the time and the memory.
const SEARCHED_BYTES: usize = 256 << 10;

/// A filled grid, with the part that was drawn in each cell.
pub(crate) struct Answer {
    size: Size,
    parts: Vec<Part>,
}

impl Answer {
    /// The last grid of a size in a text.
    pub fn find(text: &str, size: Size) -> Result<Self, Fault> {
        let start = text.ceil_char_boundary(text.len().saturating_sub(SEARCHED_BYTES));
        let text = without_markup(&text[start..]);
        let mut grid = None;
        let mut misfit = None;
        for alphabet in ALPHABETS {
            for block in blocks(&text, alphabet, size) {
                if block.misfit(size).is_none() {
                    keep_later(&mut grid, block);
                } else if block.height() > 1 && !alphabet.has_digits() {
                    keep_later(&mut misfit, block);
                }
            }
        }
        match grid {
            Some(block) => Ok(Self { size, parts: block.into_parts() }),
            None => {
                Err(Fault::NoGrid { size, nearest: misfit.and_then(|block| block.misfit(size)) })
            }
        }
    }

    fn part(&self, cell: Cell) -> Part {
        self.parts[self.size.index(cell)]
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.size, |cell| self.part(cell).mark())
    }

    /// The cells that were drawn with a shape. One sign for every ship cell says nothing of shapes.
    pub fn shapes(&self) -> Vec<(Cell, Part)> {
        let cells = self.size.cells().map(|cell| (cell, self.part(cell)));
        let mut ships: Vec<_> = cells.filter(|&(_, part)| part.mark() == Mark::Ship).collect();
        if ships.iter().all(|&(_, part)| part == ships[0].1) {
            ships.clear();
        }
        ships.retain(|&(_, part)| part != Part::Ship);
        ships
    }
}

fn keep_later(kept: &mut Option<Block>, block: Block) {
    if kept.as_ref().is_none_or(|kept| block.end() > kept.end()) {
        *kept = Some(block);
    }
}

/// An answer that came as JSON, as text: a string, a list of rows, or a list of lists of cells.
pub(crate) fn as_text(answer: &Value, width: usize) -> String {
    let Value::Array(items) = answer else { return sign_or_row(answer) };
    let items: Vec<String> = items.iter().map(sign_or_row).collect();
    if items.iter().all(|item| item.chars().count() == 1) {
        let rows: Vec<String> = items.chunks(width).map(<[String]>::concat).collect();
        return rows.join("\n");
    }
    items.join("\n")
}

fn sign_or_row(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(cells) => cells.iter().map(sign_or_row).collect(),
        Value::Bool(is_ship) => u8::from(*is_ship).to_string(),
        // A data frame writes 1 as 1.0.
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Null | Value::Object(_) => value.to_string(),
    }
}

/// A text with a line feed for each tag such as `<answer>`, and for each line end of any kind.
fn without_markup(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\\n", "\n");
    let is_tag = |name: &str| {
        let name = name.trim_matches('/');
        // The middle of a ship that lies across is also letters between angle brackets.
        name.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
            && name.chars().any(|c| !SYMBOLS.contains(c))
    };
    let mut pieces = text.split('<');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('>') {
            Some((name, after)) if is_tag(name) => plain.extend(["\n", after]),
            _ => plain.extend(["<", piece]),
        }
    }
    plain
}
