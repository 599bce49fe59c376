//! A board of coloured cells with its labels and legend, and a page of those.

use fleetgen_core::Cell;
use fleetgen_core::xml::escaped;

use super::Scale;

const CELL: usize = 38;
const MARGIN: usize = 24;

/// The room for the numbers of the rows.
const GUTTER: usize = 24;

/// The least width of a panel, which its title and legend need.
const NARROWEST: usize = 7 * CELL;

const INK: &str = "#1c2530";

pub(super) struct Panel<'a> {
    pub title: &'a str,
    /// Shares from 0 to 1, or their differences.
    pub rows: &'a [Vec<f64>],
    pub scale: Scale,
    pub range: (f64, f64),
    /// Cells that show a sign in place of their value.
    pub signs: Vec<(Cell, &'static str)>,
    pub ringed: Option<Cell>,
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escaped(words))
}

fn rectangle(x: usize, y: usize, (width, height): (usize, usize), style: &str) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {style}/>\n")
}

fn fill([red, green, blue]: [u8; 3]) -> String {
    format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"")
}

impl<'a> Panel<'a> {
    pub fn new(title: &'a str, rows: &'a [Vec<f64>], scale: Scale, range: (f64, f64)) -> Self {
        Self { title, rows, scale, range, signs: Vec::new(), ringed: None }
    }

    fn width(&self) -> usize {
        GUTTER + (self.rows[0].len() * CELL).max(NARROWEST)
    }

    fn height(&self) -> usize {
        self.rows.len() * CELL + 90
    }

    fn label(&self, value: f64) -> String {
        match self.scale {
            Scale::Amount => format!("{:.1}", 100.0 * value),
            Scale::Difference if self.range.1 < 0.1 => format!("{:+.2}", 100.0 * value),
            Scale::Difference => format!("{:+.1}", 100.0 * value),
        }
    }

    fn draw(&self, left: usize, top: usize) -> String {
        const CENTRED: &str = "text-anchor=\"middle\"";
        let mut svg =
            text(left + GUTTER, top + 12, "font-size=\"14\" font-weight=\"bold\"", self.title);
        let (grid_left, grid_top) = (left + GUTTER, top + 42);
        let corner = |cell: Cell| {
            (grid_left + usize::from(cell.x) * CELL, grid_top + usize::from(cell.y) * CELL)
        };
        for (y, row) in (0..).zip(self.rows) {
            for (x, &value) in (0..).zip(row) {
                let cell = Cell { x, y };
                let (at_x, at_y) = corner(cell);
                let (middle, baseline) = (at_x + CELL / 2, at_y + CELL / 2 + 4);
                if y == 0 {
                    svg += &text(middle, at_y - 7, CENTRED, &Cell::column_name(x));
                }
                if x == 0 {
                    svg += &text(at_x - 7, baseline, "text-anchor=\"end\"", &(y + 1).to_string());
                }
                let ((colour, dark), words, size) = match self
                    .signs
                    .iter()
                    .find(|sign| sign.0 == cell)
                {
                    Some(&(_, sign)) => (
                        if value > 0.0 { ([172, 28, 44], true) } else { ([222, 225, 230], false) },
                        sign.into(),
                        18,
                    ),
                    None => (
                        self.scale.colour((value - self.range.0) / (self.range.1 - self.range.0)),
                        self.label(value),
                        11,
                    ),
                };
                svg += &rectangle(at_x, at_y, (CELL - 1, CELL - 1), &fill(colour));
                let ink = if dark { "#fff" } else { INK };
                svg += &text(
                    middle,
                    baseline + size / 18,
                    &format!("{CENTRED} font-size=\"{size}\" fill=\"{ink}\""),
                    &words,
                );
            }
        }
        if let Some((x, y)) = self.ringed.map(corner) {
            svg += &rectangle(
                x,
                y,
                (CELL - 1, CELL - 1),
                "fill=\"none\" stroke=\"#f08c00\" stroke-width=\"4\"",
            );
        }
        svg + &self.legend(grid_left, grid_top + self.rows.len() * CELL + 12)
    }

    fn legend(&self, left: usize, top: usize) -> String {
        const STEPS: usize = 38;
        let (step, (low, high)) = (NARROWEST / STEPS, self.range);
        let swatch = |at: usize| {
            rectangle(
                left + at * step,
                top,
                (step + 1, 12),
                &fill(self.scale.colour(at as f64 / (STEPS - 1) as f64).0),
            )
        };
        let ticks = [
            (0, "start", low),
            (NARROWEST / 2, "middle", low.midpoint(high)),
            (NARROWEST, "end", high),
        ];
        let ticks = ticks.map(|(x, anchor, value)| {
            text(left + x, top + 27, &format!("text-anchor=\"{anchor}\""), &self.label(value))
        });
        (0..STEPS).map(swatch).chain(ticks).collect()
    }
}

/// A page with a title, some lines of text, and panels side by side.
pub(super) fn document(title: &str, lines: &[String], panels: &[Panel<'_>]) -> String {
    const TITLE_CHARACTERS: usize = 70;
    let cut = if title.chars().count() > TITLE_CHARACTERS { "…" } else { "" };
    let title = title.chars().take(TITLE_CHARACTERS).collect::<String>() + cut;
    let mut body = text(MARGIN, MARGIN + 14, "font-size=\"18\" font-weight=\"bold\"", &title);
    let (mut left, mut top) = (MARGIN, MARGIN + 38);
    for line in lines {
        body += &text(MARGIN, top, "font-size=\"13\"", line);
        top += 20;
    }
    for panel in panels {
        body += &panel.draw(left, top);
        left += panel.width() + MARGIN;
    }
    let longest = lines
        .iter()
        .map(|line| 7 * line.chars().count())
        .fold(12 * title.chars().count(), usize::max);
    let (width, height) = (left.max(longest + 2 * MARGIN), top + panels[0].height() + MARGIN / 2);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"{INK}\">\n<title>{}</title>\n{}{body}</svg>\n",
        escaped(&title),
        rectangle(0, 0, (width, height), "fill=\"#fff\""),
    )
}
