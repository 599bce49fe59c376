//! A board of coloured cells with its labels and legend, and an SVG page of such boards.

use std::ops::RangeInclusive;

use fleetgen_core::{Cell, EdgeLabels};

use crate::svg::{self, Tag};
use crate::table::standard_labels;
use crate::{Colour, Scale, Shade};

/// The side of a cell. This and all other lengths here are in pixels.
const CELL: usize = 38;

const MARGIN: usize = 24;

/// The width left for the labels of the rows.
const GUTTER: usize = 24;

/// The least width of a panel, which its title and legend need.
const MIN_WIDTH: usize = 7 * CELL;

/// The distance between the lines of text under a page's title.
const LINE_HEIGHT: usize = 20;

/// A longer title is cut.
const TITLE_CHARACTERS: usize = 70;

const INK: &str = "#1c2530";

/// The backgrounds of a hit and of a miss.
const STRUCK: Shade = Shade { colour: Colour::new(172, 28, 44), dark: true };
const MISSED: Shade = Shade { colour: Colour::new(222, 225, 230), dark: false };

/// A board with a percentage on each cell.
#[derive(Clone, Debug)]
pub struct Panel<'a> {
    /// The heading.
    pub title: &'a str,
    /// Shares from 0 to 1, or their differences.
    pub rows: &'a [Vec<f64>],
    /// The colours.
    pub scale: Scale,
    /// The values at the ends of the scale.
    pub range: RangeInclusive<f64>,
    /// Cells that show a sign in place of their value.
    pub signs: Vec<(Cell, &'static str)>,
    /// A cell with a frame around it.
    pub framed: Option<Cell>,
    /// A label for each column and each row.
    pub labels: EdgeLabels,
}

/// The top left corner of a panel, a grid or a cell.
#[derive(Clone, Copy)]
struct Corner {
    left: usize,
    top: usize,
}

impl Corner {
    /// The corner of a cell, in a grid that starts here.
    fn of_cell(self, cell: Cell) -> Self {
        Self {
            left: self.left + usize::from(cell.x) * CELL,
            top: self.top + usize::from(cell.y) * CELL,
        }
    }

    fn rectangle(self, width: usize, height: usize) -> Tag {
        let placed = Tag::new("rect").with("x", self.left).with("y", self.top);
        placed.with("width", width).with("height", height)
    }
}

fn text_at(x: usize, y: usize) -> Tag {
    Tag::new("text").with("x", x).with("y", y)
}

fn heading_at(x: usize, y: usize, size: usize) -> Tag {
    text_at(x, y).with("font-size", size).with("font-weight", "bold")
}

impl<'a> Panel<'a> {
    /// A panel with our own labels, no signs and no frame.
    pub fn new(
        title: &'a str,
        rows: &'a [Vec<f64>],
        scale: Scale,
        range: RangeInclusive<f64>,
    ) -> Self {
        Self {
            title,
            rows,
            scale,
            range,
            signs: Vec::new(),
            framed: None,
            labels: standard_labels(rows),
        }
    }

    fn width(&self) -> usize {
        let columns = self.rows.first().map_or(0, Vec::len);
        GUTTER + (columns * CELL).max(MIN_WIDTH)
    }

    fn height(&self) -> usize {
        /// The title and the names of the columns above the grid, and the legend below it.
        const AROUND_GRID: usize = 90;
        self.rows.len() * CELL + AROUND_GRID
    }

    fn percent(&self, value: f64) -> String {
        match self.scale {
            Scale::Amount => format!("{:.1}", 100.0 * value),
            Scale::Difference if *self.range.end() < 0.1 => format!("{:+.2}", 100.0 * value),
            Scale::Difference => format!("{:+.1}", 100.0 * value),
        }
    }

    fn shade(&self, value: f64) -> Shade {
        self.scale.shade((value - self.range.start()) / (self.range.end() - self.range.start()))
    }

    fn draw(&self, svg: &mut svg::Writer, corner: Corner) {
        let grid = Corner { left: corner.left + GUTTER, top: corner.top + 42 };
        svg.text(heading_at(grid.left, corner.top + 12, 14), self.title);
        for (y, row) in (0..).zip(self.rows) {
            for (x, &value) in (0..).zip(row) {
                self.draw_cell(svg, grid, Cell { x, y }, value);
            }
        }
        if let Some(cell) = self.framed {
            let frame = grid.of_cell(cell).rectangle(CELL - 1, CELL - 1).with("fill", "none");
            svg.shape(frame.with("stroke", "#f08c00").with("stroke-width", 4));
        }
        self.draw_legend(svg, Corner { top: grid.top + self.rows.len() * CELL + 12, ..grid });
    }

    /// Draws a cell, and the label of its column or row if the cell is on the top or left edge.
    fn draw_cell(&self, svg: &mut svg::Writer, grid: Corner, cell: Cell, value: f64) {
        let corner = grid.of_cell(cell);
        let middle = corner.left + CELL / 2;
        let baseline = corner.top + CELL / 2 + 4;
        if cell.y == 0 {
            let above = text_at(middle, corner.top - 7).with("text-anchor", "middle");
            svg.text(above, &self.labels.columns[usize::from(cell.x)]);
        }
        if cell.x == 0 {
            let beside = text_at(corner.left - 7, baseline).with("text-anchor", "end");
            svg.text(beside, &self.labels.rows[usize::from(cell.y)]);
        }
        let mut draw = |shade: Shade, words: &str, size: usize, baseline: usize| {
            svg.shape(corner.rectangle(CELL - 1, CELL - 1).with("fill", shade.colour));
            // Only pure white and pure black have enough contrast in the middle of a scale.
            let ink = if shade.dark { "#fff" } else { "#000" };
            let centred = text_at(middle, baseline).with("text-anchor", "middle");
            svg.text(centred.with("font-size", size).with("fill", ink), words);
        };
        match self.signs.iter().find(|&&(signed, _)| signed == cell) {
            Some((_, sign)) if value > 0.0 => draw(STRUCK, sign, 18, baseline + 1),
            Some((_, sign)) => draw(MISSED, sign, 18, baseline + 1),
            None => draw(self.shade(value), &self.percent(value), 11, baseline),
        }
    }

    fn draw_legend(&self, svg: &mut svg::Writer, corner: Corner) {
        const SWATCHES: usize = 38;
        const SWATCH_WIDTH: usize = MIN_WIDTH / SWATCHES;
        for swatch in 0..SWATCHES {
            let shade = self.scale.shade(swatch as f64 / (SWATCHES - 1) as f64);
            let at = Corner { left: corner.left + swatch * SWATCH_WIDTH, ..corner };
            // Neighbours overlap by a pixel, so that no seam shows between them.
            svg.shape(at.rectangle(SWATCH_WIDTH + 1, 12).with("fill", shade.colour));
        }
        let mut tick = |offset: usize, anchor: &str, value: f64| {
            let below = text_at(corner.left + offset, corner.top + 27);
            svg.text(below.with("text-anchor", anchor), &self.percent(value));
        };
        let (low, high) = self.range.clone().into_inner();
        tick(0, "start", low);
        tick(MIN_WIDTH / 2, "middle", low.midpoint(high));
        tick(MIN_WIDTH, "end", high);
    }
}

/// An SVG file with a title, some lines of text, and panels side by side.
pub fn page(title: &str, lines: &[String], panels: &[Panel<'_>]) -> String {
    let cut = if title.chars().count() > TITLE_CHARACTERS { "…" } else { "" };
    let title = title.chars().take(TITLE_CHARACTERS).collect::<String>() + cut;
    let line_top = |line: usize| MARGIN + 38 + line * LINE_HEIGHT;
    let panels_top = line_top(lines.len());

    // The widths of the text are estimates, since the viewer chooses the font.
    let line_widths = lines.iter().map(|line| 7 * line.chars().count());
    let text_width = line_widths.fold(12 * title.chars().count(), usize::max);
    let panels_width: usize = panels.iter().map(|panel| panel.width() + MARGIN).sum();
    let width = MARGIN + panels_width.max(text_width + MARGIN);
    let height = panels_top + panels.iter().map(Panel::height).max().unwrap_or(0) + MARGIN / 2;

    let root = Tag::root(width, height)
        .with("role", "img")
        .with("font-family", svg::FONT_FAMILY)
        .with("font-size", 12)
        .with("fill", INK);
    let mut svg = svg::Writer::new(root);
    svg.text(Tag::new("title"), &title);
    svg.shape(Corner { left: 0, top: 0 }.rectangle(width, height).with("fill", "#fff"));
    svg.text(heading_at(MARGIN, MARGIN + 14, 18), &title);
    for (number, line) in lines.iter().enumerate() {
        svg.text(text_at(MARGIN, line_top(number)).with("font-size", 13), line);
    }
    let mut left = MARGIN;
    for panel in panels {
        panel.draw(&mut svg, Corner { left, top: panels_top });
        left += panel.width() + MARGIN;
    }
    svg.finish()
}
