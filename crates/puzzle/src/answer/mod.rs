//! Finding the grid in an answer, which may be a long text.
//!
//! Each line may hold [`rows`], rows that follow each other make [`blocks`], and the answer is the
//! last block of the right size. That is done for each alphabet by itself, since one letter means
//! different things in them.

mod blocks;
mod rows;

use fleetgen_core::{Cell, Size};
use serde_json::Value;

use self::blocks::{Block, each_block};
use crate::formats::signs::{Alphabet, Sign};
use crate::formats::{bimaru, janko};
use crate::wording::counted;
use crate::{Grid, Mark, Part};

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

const BITS: Alphabet = Alphabet(&[Sign::of(Part::Water, "0"), Sign::of(Part::Ship, "1")]);

/// If two alphabets read the same lines as a grid, the earlier alphabet wins.
const ALPHABETS: [&Alphabet; 4] = [&SYMBOLS, &bimaru::SIGNS, &janko::SIGNS, &BITS];

/// A filled grid, with the part that was drawn in each cell.
pub(crate) struct Answer {
    size: Size,
    parts: Vec<Part>,
}

impl Answer {
    /// The last grid of a size in a text, or else a sentence that says there is none.
    pub fn find(text: &str, size: Size) -> Result<Self, String> {
        let text = without_markup(text);
        let mut last_grid: Option<(Block, &Alphabet)> = None;
        let mut last_misfit: Option<(Block, &Alphabet)> = None;
        for alphabet in ALPHABETS {
            each_block(&text, alphabet, size, |block| {
                let last = match block.misfit(size) {
                    None => &mut last_grid,
                    Some(_) if block.height() > 1 && !alphabet.has_digits() => &mut last_misfit,
                    Some(_) => return,
                };
                if last.as_ref().is_none_or(|(last, _)| block.last_line() > last.last_line()) {
                    *last = Some((block, alphabet));
                }
            });
        }
        match last_grid {
            Some((block, alphabet)) => Ok(Self { size, parts: block.parts(alphabet) }),
            None => Err(no_grid(size, last_misfit.and_then(|(block, _)| block.misfit(size)))),
        }
    }

    fn part(&self, cell: Cell) -> Part {
        self.parts[self.size.index(cell)]
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.size, |cell| self.part(cell).mark())
    }

    /// The cells that were drawn with a shape. If all ship cells have the same sign, none was.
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

/// The fault of an answer with no grid of the right size. `difference` describes its last grid.
pub(crate) fn no_grid(size: Size, difference: Option<String>) -> String {
    format!(
        "The answer has no grid of {} of {}, with # for ship and . for water{}.",
        counted(size.height(), "row"),
        counted(size.width(), "cell"),
        difference.map(|difference| format!("; {difference}")).unwrap_or_default(),
    )
}

/// Turns a JSON answer into text. It is a string, a list of rows, or a list of lists of cells.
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

/// Replaces each tag such as `<answer>`, and each line end of any kind, with a line feed.
fn without_markup(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\\n", "\n");
    let is_tag = |name: &str| {
        let name = name.trim_matches('/');
        // A horizontal ship such as `<mm>` looks like a tag, but has only signs for cells.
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
