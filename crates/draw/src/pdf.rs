//! Canvases as the pages of a PDF.
//!
//! The file embeds no fonts. Text is set in the standard Helvetica, and characters outside Latin-1
//! show as `?`.

use fleetgen_core::text::is_hidden;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::canvas::{Canvas, Item, Paint, Point, Shape, Stroke, Text, Weight, point};

/// The names by which a page refers to its fonts.
const REGULAR: Name<'_> = Name(b"R");
const BOLD: Name<'_> = Name(b"B");

/// The width of a digit in Helvetica of size 1, regular or bold. Only numbers are centred.
const DIGIT_WIDTH: f32 = 0.556;

/// A PDF file with a page for each canvas.
pub fn document(title: &str, pages: impl IntoIterator<Item = Canvas>) -> Vec<u8> {
    let mut next = Ref::new(1);
    let catalog = next.bump();
    let tree = next.bump();
    let info = next.bump();
    let regular = next.bump();
    let bold = next.bump();

    let mut pdf = Pdf::new();
    let mut kids = Vec::new();
    for canvas in pages {
        let page = next.bump();
        let contents = next.bump();
        pdf.stream(contents, &Page::draw(&canvas));
        let mut writer = pdf.page(page);
        writer.parent(tree);
        writer.media_box(Rect::new(0.0, 0.0, canvas.width, canvas.height));
        writer.contents(contents);
        writer.resources().fonts().pair(REGULAR, regular).pair(BOLD, bold);
        kids.push(page);
    }
    for (font, name) in [(regular, Name(b"Helvetica")), (bold, Name(b"Helvetica-Bold"))] {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&title.replace(is_hidden, "")));
    pdf.finish()
}

/// The content stream of a page being written.
struct Page {
    content: Content,
    height: f32,
}

impl Page {
    fn draw(canvas: &Canvas) -> Vec<u8> {
        let mut page = Self { content: Content::new(), height: canvas.height };
        for item in &canvas.items {
            match item {
                Item::Shape(shape) => page.shape(shape),
                Item::Text(text) => page.text(text),
            }
        }
        page.content.finish().to_vec()
    }

    /// PDF measures up from the bottom edge, and a canvas down from the top.
    fn flipped(&self, at: Point) -> Point {
        point(at.x, self.height - at.y)
    }

    fn shape(&mut self, shape: &Shape) {
        let pen_width = match shape.paint {
            Paint::Fill => 0.0,
            Paint::Pen(width) => width,
        };
        self.content.set_fill_gray(shape.grey).set_stroke_gray(shape.grey);
        self.content.set_line_width(pen_width);
        for &stroke in &shape.outline {
            match stroke {
                Stroke::Move(to) => {
                    let to = self.flipped(to);
                    self.content.move_to(to.x, to.y)
                }
                Stroke::Line(to) => {
                    let to = self.flipped(to);
                    self.content.line_to(to.x, to.y)
                }
                Stroke::Curve(points) => {
                    let [first, second, to] = points.map(|at| self.flipped(at));
                    self.content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y)
                }
                Stroke::Close => self.content.close_path(),
            };
        }
        match shape.paint {
            Paint::Fill => self.content.fill_nonzero(),
            Paint::Pen(_) => self.content.stroke(),
        };
    }

    fn text(&mut self, text: &Text) {
        let latin: Vec<u8> = text.words.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
        let mut start = self.flipped(text.at);
        if text.centred {
            start.x -= DIGIT_WIDTH * text.size * latin.len() as f32 / 2.0;
        }
        let font = match text.weight {
            Weight::Regular => REGULAR,
            Weight::Bold => BOLD,
        };
        self.content.set_fill_gray(0.0).begin_text().set_font(font, text.size);
        self.content.next_line(start.x, start.y).show(Str(&latin)).end_text();
    }
}
