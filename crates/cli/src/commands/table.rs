//! A board of percentages in the terminal.

use fleetgen_core::Cell;
use fleetgen_dataset::picture::Scale;

use crate::terminal::wants_colour;

/// The table of some shares, coloured up to `top`. `sign` gives the cells that show no number.
pub fn table(rows: &[Vec<f64>], top: f64, sign: impl Fn(Cell) -> Option<&'static str>) -> String {
    let coloured = wants_colour();
    let columns: String =
        (0..rows[0].len()).map(|x| format!("{:>5} ", Cell::column_name(x as u8))).collect();
    let mut lines = vec![format!("   {}", columns.trim_end())];
    for (y, row) in (0..).zip(rows) {
        let cells = (0..).zip(row).map(|(x, share)| match sign(Cell { x, y }) {
            Some(sign) => format!("{sign:>5} "),
            None if coloured => {
                let ([red, green, blue], dark) = Scale::Amount.colour(share / top);
                format!(
                    "\x1b[48;2;{red};{green};{blue};38;5;{}m{:>5.1} \x1b[0m",
                    if dark { 231 } else { 16 },
                    100.0 * share
                )
            }
            None => format!("{:>5.1} ", 100.0 * share),
        });
        lines.push(format!("{:>2} {}", y + 1, cells.collect::<String>().trim_end()));
    }
    lines.join("\n")
}
