//! The `cells` format.

use fleetgen_core::{Position, Rules};

use super::pieces::Pieces;
use super::{Render, TextShape, escaped};

/// A JSON array of names in reading order, with `""` for water, as Python's `json.dump` writes it.
#[derive(Clone, Debug)]
pub struct CellsLine {
    rules: Rules,
    /// Each name with the separator after it.
    pieces: Pieces,
}

impl CellsLine {
    /// The text before the first name.
    pub const OPEN: &[u8] = b"[\"";

    /// The text between two names.
    pub const SEPARATOR: &[u8] = b"\", \"";

    /// The text after the last name.
    pub const CLOSE: &[u8] = b"\"]\n";

    /// The format for some rules.
    pub fn new(rules: &Rules) -> Self {
        let labels = [""].into_iter().chain(rules.fleet().labels().iter().map(String::as_str));
        let texts = labels.map(|label| [&escaped(label)[..], Self::SEPARATOR].concat());
        Self { rules: rules.clone(), pieces: Pieces::new(texts.collect()) }
    }
}

impl Render for CellsLine {
    fn shape(&self) -> TextShape {
        let inside = self.pieces.board_bytes(&self.rules) - Self::SEPARATOR.len();
        TextShape::line(Self::OPEN.len() + inside + Self::CLOSE.len())
    }

    fn render(&self, boards: &[Position], out: &mut Vec<u8>) {
        let mut cells = vec![0; self.rules.size().area()];
        for board in boards.chunks_exact(self.rules.ships().len()) {
            self.rules.paint(board, &mut cells);
            out.extend(Self::OPEN);
            self.pieces.join(&cells, out);
            out.truncate(out.len() - Self::SEPARATOR.len());
            out.extend(Self::CLOSE);
        }
    }
}
