//! The `coords` format.

use std::io::Write;

use fleetgen_core::{Placement, Rules};

use super::{Render, TextShape, Widths, end_line};

/// A line for each ship, such as `8,4;8,5;8,6`.
#[derive(Clone, Debug)]
pub struct Coords {
    rules: Rules,
}

impl Coords {
    /// The format for some rules.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }
}

impl Render for Coords {
    fn shape(&self) -> TextShape {
        let widths = Widths::of(self.rules.size());
        let cells: usize = self.rules.ships().iter().map(|ship| ship.length).sum();
        TextShape {
            record_bytes: cells * (widths.x + widths.y + ",;".len()),
            is_fixed: widths == Widths { x: 1, y: 1 },
            between: b"\n",
        }
    }

    fn render(&self, boards: &[Placement], out: &mut Vec<u8>) {
        let ships = self.rules.ships();
        for (number, board) in boards.chunks_exact(ships.len()).enumerate() {
            if number > 0 {
                out.push(b'\n');
            }
            for (ship, placement) in ships.iter().zip(board) {
                for cell in placement.cells(ship.length) {
                    write!(out, "{},{};", cell.x, cell.y).expect("a vector takes any write");
                }
                end_line(out);
            }
        }
    }
}
