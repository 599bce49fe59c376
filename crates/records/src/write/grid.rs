//! The `grid` format.

use fleetgen_core::{Placement, Rules};

use super::pieces::Pieces;
use super::{Render, TextShape, end_line};

/// A picture: `·` for water, and the ship's length elsewhere.
#[derive(Clone, Debug)]
pub struct Grid {
    rules: Rules,
    /// Each sign with the space after it.
    pieces: Pieces,
}

impl Grid {
    /// The format for some rules.
    pub fn new(rules: &Rules) -> Self {
        let width = if rules.ships().iter().any(|ship| ship.length > 9) { 2 } else { 1 };
        let lengths = rules.ships().iter().map(|ship| ship.length.to_string());
        let signs = ["·".to_owned()].into_iter().chain(lengths);
        let texts = signs.map(|sign| format!("{sign:>width$} ").into_bytes());
        Self { rules: rules.clone(), pieces: Pieces::new(texts.collect()) }
    }
}

impl Render for Grid {
    fn shape(&self) -> TextShape {
        let record_bytes = self.pieces.board_bytes(&self.rules);
        TextShape { record_bytes, is_fixed: true, between: b"\n" }
    }

    fn render(&self, boards: &[Placement], out: &mut Vec<u8>) {
        let mut cells = vec![0; self.rules.size().area()];
        for (number, board) in boards.chunks_exact(self.rules.ships().len()).enumerate() {
            if number > 0 {
                out.push(b'\n');
            }
            self.rules.paint(board, &mut cells);
            for row in cells.chunks(self.rules.size().width()) {
                self.pieces.join(row, out);
                end_line(out);
            }
        }
    }
}
