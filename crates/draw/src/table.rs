//! A board of percentages for a terminal.

use fleetgen_core::Cell;

use crate::{Colour, Scale, Shade};

/// White and black in the palette of 256 colours, where themes do not change them.
const WHITE: u8 = 231;
const BLACK: u8 = 16;

/// Whether a table has colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Text alone.
    Plain,
    /// Each number has a background, set with ANSI escape codes.
    Coloured,
}

/// The table of some shares from 0 to 1, with the deepest colour at `scale_end`. `sign` gives the
/// cells that show a sign in place of their number.
///
/// ```
/// use fleetgen_draw::table::{Style, percentages};
///
/// let table = percentages(&[vec![0.25, 0.5]], 0.5, Style::Plain, |_| None);
/// assert_eq!(table, "       A     B\n 1  25.0  50.0");
/// ```
pub fn percentages(
    rows: &[Vec<f64>],
    scale_end: f64,
    style: Style,
    sign: impl Fn(Cell) -> Option<&'static str>,
) -> String {
    let width = rows.first().map_or(0, Vec::len);
    let names: String = (0..width).map(|x| format!("{:>5} ", Cell::column_name(x as u8))).collect();
    let mut lines = vec![format!("   {}", names.trim_end())];
    for (y, row) in (0..).zip(rows) {
        let cells = (0..).zip(row).map(|(x, share)| {
            let number = format!("{:>5.1} ", 100.0 * share);
            match (sign(Cell { x, y }), style) {
                (Some(sign), _) => format!("{sign:>5} "),
                (None, Style::Plain) => number,
                (None, Style::Coloured) => shaded(&number, Scale::Amount.shade(share / scale_end)),
            }
        });
        lines.push(format!("{:>2} {}", y + 1, cells.collect::<String>().trim_end()));
    }
    lines.join("\n")
}

fn shaded(text: &str, shade: Shade) -> String {
    let Colour { red, green, blue } = shade.colour;
    let ink = if shade.dark { WHITE } else { BLACK };
    format!("\x1b[48;2;{red};{green};{blue};38;5;{ink}m{text}\x1b[0m")
}
