//! Canvases as the pages of a PDF.
//!
//! The file embeds no fonts. Text is set in the standard Helvetica, which has the characters of
//! Windows-1252, and any other shows as `?`. A drawing that is stamped is stored once, as a form,
//! and every stream is compressed.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::sync::Arc;

use encoding_rs::WINDOWS_1252;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use fleetgen_core::text::is_hidden;
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::canvas::{Canvas, Item, Paint, Point, Shape, Stamp, Stroke, Text, Weight, point};

/// The names by which a page refers to its fonts.
const REGULAR: Name<'_> = Name(b"R");
const BOLD: Name<'_> = Name(b"B");

/// The objects that every file has. Its pages and forms are numbered after them.
const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const INFO: Ref = Ref::new(3);
const REGULAR_FONT: Ref = Ref::new(4);
const BOLD_FONT: Ref = Ref::new(5);
const FIRST_FREE: Ref = Ref::new(6);

/// The width of a digit in Helvetica of size 1, regular or bold. Only numbers are centred.
const DIGIT_WIDTH: f32 = 0.556;

/// A form is clipped this far outside its canvas, which leaves room for a pen along the edge.
const FORM_MARGIN: f32 = 1.0;

/// A PDF file with a page for each canvas. Each is dropped as soon as it has been written.
pub fn document(title: &str, pages: impl IntoIterator<Item = Canvas>) -> Vec<u8> {
    let mut file =
        File { pdf: Pdf::new(), next: FIRST_FREE, forms: HashMap::new(), stamped: Vec::new() };
    let kids: Vec<Ref> = pages.into_iter().map(|canvas| file.add_page(&canvas)).collect();

    let mut pdf = file.pdf;
    for (font, name) in [(REGULAR_FONT, Name(b"Helvetica")), (BOLD_FONT, Name(b"Helvetica-Bold"))] {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.pages(PAGE_TREE).count(kids.len() as i32).kids(kids);
    pdf.catalog(CATALOG).pages(PAGE_TREE);
    pdf.document_info(INFO).title(TextStr(&title.replace(is_hidden, "")));
    pdf.finish()
}

/// A file being written.
struct File {
    pdf: Pdf,
    next: Ref,
    /// The form of each drawing that has been stamped, by its address.
    forms: HashMap<*const Canvas, Ref>,
    /// Keeps those drawings alive, so that a new drawing cannot reuse one of their addresses.
    stamped: Vec<Arc<Canvas>>,
}

/// The compressed content of a page or of a form.
struct Stream {
    bytes: Vec<u8>,
    /// The forms that it refers to.
    forms: BTreeSet<Ref>,
}

impl File {
    fn add_page(&mut self, canvas: &Canvas) -> Ref {
        let stream = self.draw(canvas);
        let page = self.next.bump();
        let contents = self.next.bump();
        self.pdf.stream(contents, &stream.bytes).filter(Filter::FlateDecode);
        let mut writer = self.pdf.page(page);
        writer.parent(PAGE_TREE);
        writer.media_box(Rect::new(0.0, 0.0, canvas.width, canvas.height));
        writer.contents(contents);
        stream.list_resources(writer.resources());
        page
    }

    /// The form XObject of a drawing. The first use writes it to the file.
    fn form(&mut self, drawing: &Arc<Canvas>) -> Ref {
        if let Some(&form) = self.forms.get(&Arc::as_ptr(drawing)) {
            return form;
        }
        let stream = self.draw(drawing);
        let form = self.next.bump();
        let right = drawing.width + FORM_MARGIN;
        let top = drawing.height + FORM_MARGIN;
        let mut writer = self.pdf.form_xobject(form, &stream.bytes);
        writer.bbox(Rect::new(-FORM_MARGIN, -FORM_MARGIN, right, top));
        writer.filter(Filter::FlateDecode);
        stream.list_resources(writer.resources());
        self.forms.insert(Arc::as_ptr(drawing), form);
        self.stamped.push(Arc::clone(drawing));
        form
    }

    fn draw(&mut self, canvas: &Canvas) -> Stream {
        let mut page = Page { content: Content::new(), height: canvas.height };
        let mut forms = BTreeSet::new();
        for item in &canvas.items {
            match item {
                Item::Shape(shape) => page.shape(shape),
                Item::Text(text) => page.text(text),
                Item::Stamp(stamp) => {
                    let form = self.form(&stamp.drawing);
                    forms.insert(form);
                    page.stamp(stamp, form);
                }
            }
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let bytes = encoder.write_all(&page.content.finish()).and_then(|()| encoder.finish());
        Stream { bytes: bytes.expect("writing to memory cannot fail"), forms }
    }
}

impl Stream {
    fn list_resources(&self, mut resources: Resources<'_>) {
        resources.fonts().pair(REGULAR, REGULAR_FONT).pair(BOLD, BOLD_FONT);
        let mut names = resources.x_objects();
        for &form in &self.forms {
            names.pair(Name(form_name(form).as_bytes()), form);
        }
    }
}

/// The name by which a page refers to a form.
fn form_name(form: Ref) -> String {
    format!("S{}", form.get())
}

/// Rounds a length to a thousandth. This shortens the file, and no printer shows the difference.
fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

/// The code of a character in the fonts' encoding, or that of `?` if they lack it.
fn code(c: char) -> u8 {
    let mut utf8 = [0; 4];
    let (bytes, _, is_unmappable) = WINDOWS_1252.encode(c.encode_utf8(&mut utf8));
    if is_unmappable { b'?' } else { bytes[0] }
}

/// The content of a page, or of a form, being written.
struct Page {
    content: Content,
    height: f32,
}

impl Page {
    /// PDF measures up from the bottom edge, and a canvas down from the top.
    fn flipped(&self, at: Point) -> Point {
        point(rounded(at.x), rounded(self.height - at.y))
    }

    fn stamp(&mut self, stamp: &Stamp, form: Ref) {
        let Stamp { ref drawing, corner, scale } = *stamp;
        let origin = self.flipped(point(corner.x, corner.y + scale * drawing.height));
        let scale = rounded(scale);
        self.content.save_state().transform([scale, 0.0, 0.0, scale, origin.x, origin.y]);
        self.content.x_object(Name(form_name(form).as_bytes())).restore_state();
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
        let codes: Vec<u8> = text.words.chars().map(code).collect();
        let mut start = text.at;
        if text.centred {
            start.x -= DIGIT_WIDTH * text.size * codes.len() as f32 / 2.0;
        }
        let start = self.flipped(start);
        let font = match text.weight {
            Weight::Regular => REGULAR,
            Weight::Bold => BOLD,
        };
        self.content.set_fill_gray(0.0).begin_text().set_font(font, rounded(text.size));
        self.content.next_line(start.x, start.y).show(Str(&codes)).end_text();
    }
}
