//! The two formats, rendered in the obvious way and with none of the code that the encoder uses.
//!
//! The names must be ones that JSON does not escape.

use fleetgen_core::{Placement, Rules};

pub fn cells_line(rules: &Rules, board: &[Placement]) -> String {
    let size = rules.size();
    let mut cells = vec![""; size.area()];
    for (index, placement) in board.iter().enumerate() {
        for cell in placement.cells(rules.ships()[index].length) {
            cells[size.index(cell)] = &rules.fleet().labels()[index];
        }
    }
    format!("[\"{}\"]\n", cells.join("\", \""))
}

pub fn ships_line(rules: &Rules, board: &[Placement]) -> String {
    let x_width = if rules.size().width() > 10 { 2 } else { 1 };
    let y_width = if rules.size().height() > 10 { 2 } else { 1 };
    let mut ships = Vec::new();
    for (ship, placement) in rules.ships().iter().zip(board) {
        ships.push(format!(
            r#"{{"name":"{}","length":{},"x":{:x_width$},"y":{:y_width$},"direction":"{}"}}"#,
            ship.name,
            ship.length,
            placement.x(),
            placement.y(),
            if placement.is_vertical() { "v" } else { "h" },
        ));
    }
    format!("{{\"ships\":[{}]}}\n", ships.join(","))
}
