//! A board of percentages for a terminal.

use fleetgen_core::text::is_hidden;
use fleetgen_core::{Cell, EdgeLabels, Size};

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

/// A table of shares from 0 to 1, with our own labels along its edges. The colour is deepest at
/// `scale_end`. `sign` gives the cells that show a sign in place of their number.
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
    labelled_percentages(rows, &standard_labels(rows), scale_end, style, sign)
}

/// As [`percentages`], with other labels along the edges.
pub fn labelled_percentages(
    rows: &[Vec<f64>],
    labels: &EdgeLabels,
    scale_end: f64,
    style: Style,
    sign: impl Fn(Cell) -> Option<&'static str>,
) -> String {
    let shown = |label: &String| label.replace(is_hidden, "");
    let margin = labels.rows.iter().map(|label| shown(label).chars().count()).fold(2, usize::max);
    let heading: String =
        labels.columns.iter().map(|label| format!(" {:>5}", shown(label))).collect();
    let mut lines = vec![" ".repeat(margin) + &heading];
    for ((y, row), label) in (0..).zip(rows).zip(&labels.rows) {
        let cells = (0..).zip(row).map(|(x, share)| {
            let number = format!("{:>5.1} ", 100.0 * share);
            match (sign(Cell { x, y }), style) {
                (Some(sign), _) => format!("{sign:>5} "),
                (None, Style::Plain) => number,
                (None, Style::Coloured) => shaded(&number, Scale::Amount.shade(share / scale_end)),
            }
        });
        lines.push(format!("{:>margin$} {}", shown(label), cells.collect::<String>().trim_end()));
    }
    lines.join("\n")
}

/// Our own labels for a board with these rows.
pub(crate) fn standard_labels(rows: &[Vec<f64>]) -> EdgeLabels {
    let width = rows.first().map_or(0, Vec::len);
    EdgeLabels::standard(Size::new(width, rows.len()).expect("the rows are those of a board"))
}

fn shaded(text: &str, shade: Shade) -> String {
    let Colour { red, green, blue } = shade.colour;
    let ink = if shade.dark { WHITE } else { BLACK };
    format!("\x1b[48;2;{red};{green};{blue};38;5;{ink}m{text}\x1b[0m")
}
