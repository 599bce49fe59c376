//! Shapes and text on a page, written out as SVG or as the contents of a PDF page. Down is positive.

use fleetgen_core::xml;
use pdf_writer::{Content, Name, Str};

pub(super) type Point = (f32, f32);

/// A piece of an outline.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

#[derive(Clone)]
pub(super) enum Item {
    /// Filled, or drawn with a pen of some width, in a grey from 0 for black to 1.
    Shape { outline: Vec<Stroke>, pen: Option<f32>, grey: f32 },
    /// Text from a point on its baseline, or centred on it.
    Text { at: Point, words: String, size: f32, bold: bool, centred: bool },
}

/// The names of the regular and the bold font in a PDF page.
pub(super) const FONTS: [Name<'_>; 2] = [Name(b"R"), Name(b"B")];

/// The width of a digit in Helvetica, regular or bold. Only numbers are centred.
const DIGIT: f32 = 0.556;

#[derive(Clone)]
pub(super) struct Canvas {
    pub width: f32,
    pub height: f32,
    items: Vec<Item>,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub fn shape(&mut self, outline: Vec<Stroke>, pen: Option<f32>, grey: f32) {
        self.items.push(Item::Shape { outline, pen, grey });
    }

    pub fn text(&mut self, at: Point, words: &str, size: f32, bold: bool) {
        let words = words.chars().filter(|c| !c.is_control()).collect();
        self.items.push(Item::Text { at, words, size, bold, centred: false });
    }

    pub fn number(&mut self, at: Point, number: usize, size: f32, bold: bool) {
        self.items.push(Item::Text { at, words: number.to_string(), size, bold, centred: true });
    }

    /// Adds another canvas, enlarged, with its corner at a point.
    pub fn put(&mut self, other: &Self, left: f32, top: f32, scale: f32) {
        let moved = |point: &mut Point| *point = (left + scale * point.0, top + scale * point.1);
        for mut item in other.items.iter().cloned() {
            match &mut item {
                Item::Shape { outline, pen, .. } => {
                    *pen = pen.map(|width| width * scale);
                    outline.iter_mut().for_each(|stroke| match stroke {
                        Stroke::Move(point) | Stroke::Line(point) => moved(point),
                        Stroke::Curve(points) => points.iter_mut().for_each(moved),
                        Stroke::Close => {}
                    });
                }
                Item::Text { at, size, .. } => {
                    moved(at);
                    *size *= scale;
                }
            }
            self.items.push(item);
        }
    }

    pub fn to_svg(&self) -> String {
        let point = |&(x, y): &Point| format!("{x:.1} {y:.1}");
        let items = self.items.iter().map(|item| match item {
            Item::Shape { outline, pen, grey } => {
                let path = outline.iter().map(|stroke| match stroke {
                    Stroke::Move(to) => format!("M{}", point(to)),
                    Stroke::Line(to) => format!("L{}", point(to)),
                    Stroke::Curve(points) => format!("C{}", points.each_ref().map(point).join(" ")),
                    Stroke::Close => "Z".into(),
                });
                let colour = format!("#{}", format!("{:02x}", (grey * 255.0) as u8).repeat(3));
                let paint = pen.map_or(format!("fill=\"{colour}\""), |pen| {
                    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{pen:.2}\"")
                });
                format!("<path d=\"{}\" {paint}/>\n", path.collect::<String>())
            }
            Item::Text { at: (x, y), words, size, bold, centred } => format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\"{}{}>{}</text>\n",
                if *bold { " font-weight=\"bold\"" } else { "" },
                if *centred { " text-anchor=\"middle\"" } else { "" },
                xml::escaped(words)
            ),
        });
        let (width, height) = (self.width.ceil(), self.height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            items.collect::<String>()
        )
    }

    /// The standard fonts of PDF have only Latin-1 in common with Unicode; the rest shows as `?`.
    pub fn to_pdf(&self) -> Vec<u8> {
        let mut page = Content::new();
        let up = |y: f32| self.height - y;
        for item in &self.items {
            match item {
                Item::Shape { outline, pen, grey } => {
                    page.set_fill_gray(*grey)
                        .set_stroke_gray(*grey)
                        .set_line_width(pen.unwrap_or(0.0));
                    for stroke in outline {
                        match *stroke {
                            Stroke::Move((x, y)) => page.move_to(x, up(y)),
                            Stroke::Line((x, y)) => page.line_to(x, up(y)),
                            Stroke::Curve([a, b, c]) => {
                                page.cubic_to(a.0, up(a.1), b.0, up(b.1), c.0, up(c.1))
                            }
                            Stroke::Close => page.close_path(),
                        };
                    }
                    if pen.is_some() {
                        page.stroke()
                    } else {
                        page.fill_nonzero()
                    };
                }
                Item::Text { at: (x, y), words, size, bold, centred } => {
                    let latin: Vec<u8> =
                        words.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
                    let x =
                        x - if *centred { DIGIT * size * latin.len() as f32 / 2.0 } else { 0.0 };
                    page.set_fill_gray(0.0).begin_text().set_font(FONTS[usize::from(*bold)], *size);
                    page.next_line(x, up(*y)).show(Str(&latin)).end_text();
                }
            }
        }
        page.finish().to_vec()
    }
}
