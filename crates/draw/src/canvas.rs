//! Outlines and text in shades of grey, for SVG and PDF alike.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use fleetgen_core::text::is_hidden;

use crate::Colour;
use crate::svg::{self, Tag};

/// A point on a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The distance from the left edge.
    pub x: f32,
    /// The distance from the top edge.
    pub y: f32,
}

/// The point with these coordinates.
pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The point that lies a fraction of the way to another.
    pub fn towards(self, other: Self, fraction: f32) -> Self {
        point(self.x + fraction * (other.x - self.x), self.y + fraction * (other.y - self.y))
    }
}

/// A piece of an outline. It displays as a command of an SVG path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Lifts the pen, and starts again at a point.
    Move(Point),
    /// A straight line to a point.
    Line(Point),
    /// A cubic Bézier curve, by its two control points and its end.
    Curve([Point; 3]),
    /// A straight line back to the last start.
    Close,
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |Point { x, y }| format!("{x:.1} {y:.1}");
        match *self {
            Self::Move(to) => write!(f, "M{}", pair(to)),
            Self::Line(to) => write!(f, "L{}", pair(to)),
            Self::Curve(points) => write!(f, "C{}", points.map(pair).join(" ")),
            Self::Close => f.write_str("Z"),
        }
    }
}

/// How an outline is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Its inside is filled.
    Fill,
    /// It is traced with a pen of this width.
    Pen(f32),
}

/// The weight of a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Helvetica.
    Regular,
    /// Helvetica Bold.
    Bold,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub outline: Vec<Stroke>,
    pub paint: Paint,
    pub grey: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// The start of the baseline, or its middle if the text is centred.
    pub at: Point,
    pub words: String,
    pub size: f32,
    pub weight: Weight,
    pub centred: bool,
}

/// One use of a drawing that a file holds only once.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub drawing: Arc<Canvas>,
    pub corner: Point,
    pub scale: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Shape(Shape),
    Text(Text),
    Stamp(Stamp),
}

/// A white page, and what is drawn on it.
///
/// ```
/// use fleetgen_draw::canvas::{Canvas, Weight, point};
///
/// let mut canvas = Canvas::new(200.0, 50.0);
/// canvas.text(point(10.0, 30.0), "Hit & miss", 20.0, Weight::Bold);
/// assert!(canvas.to_svg().contains(">Hit &amp; miss</text>"));
/// ```
#[derive(Clone, Debug)]
pub struct Canvas {
    /// The width of the page, which is in points in a PDF.
    pub width: f32,
    /// The height of the page.
    pub height: f32,
    pub(crate) items: Vec<Item>,
}

impl Canvas {
    /// An empty page.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    /// Adds a shape in a grey from 0 for black to 1 for white.
    pub fn shape(&mut self, outline: Vec<Stroke>, paint: Paint, grey: f32) {
        self.items.push(Item::Shape(Shape { outline, paint, grey }));
    }

    /// Adds text whose baseline starts at a point. Hidden characters are left out.
    pub fn text(&mut self, at: Point, words: &str, size: f32, weight: Weight) {
        let words = words.replace(is_hidden, "");
        self.items.push(Item::Text(Text { at, words, size, weight, centred: false }));
    }

    /// Adds a number whose baseline is centred on a point.
    pub fn number(&mut self, at: Point, number: usize, size: f32, weight: Weight) {
        let words = number.to_string();
        self.items.push(Item::Text(Text { at, words, size, weight, centred: true }));
    }

    /// As [`Canvas::put`], for a drawing that is used many times. A file holds each [`Arc`] once, and
    /// refers to it at each use.
    pub fn stamp(&mut self, drawing: &Arc<Self>, corner: Point, scale: f32) {
        self.items.push(Item::Stamp(Stamp { drawing: Arc::clone(drawing), corner, scale }));
    }

    /// Adds another canvas, scaled, with its top left corner at a point.
    pub fn put(&mut self, other: &Self, corner: Point, scale: f32) {
        let moved = |from: Point| point(corner.x + scale * from.x, corner.y + scale * from.y);
        for mut item in other.items.iter().cloned() {
            match &mut item {
                Item::Shape(shape) => {
                    if let Paint::Pen(width) = &mut shape.paint {
                        *width *= scale;
                    }
                    for stroke in &mut shape.outline {
                        match stroke {
                            Stroke::Move(to) | Stroke::Line(to) => *to = moved(*to),
                            Stroke::Curve(points) => *points = points.map(moved),
                            Stroke::Close => {}
                        }
                    }
                }
                Item::Text(text) => {
                    text.at = moved(text.at);
                    text.size *= scale;
                }
                Item::Stamp(stamp) => {
                    stamp.corner = moved(stamp.corner);
                    stamp.scale *= scale;
                }
            }
            self.items.push(item);
        }
    }

    /// The page as an SVG file.
    pub fn to_svg(&self) -> String {
        let mut picture = Picture::new(self.width, self.height);
        picture.add(self);
        picture.finish()
    }
}

/// An SVG file that is written one canvas at a time, so that they need not all be in memory.
pub struct Picture {
    svg: svg::Writer,
    /// The number of each drawing that has been defined, by its address and the bits of its scale.
    numbers: HashMap<(*const Canvas, u32), usize>,
    /// Keeps those drawings alive, so that a new drawing cannot reuse one of their addresses.
    defined: Vec<Arc<Canvas>>,
}

impl Picture {
    /// A white page.
    pub fn new(width: f32, height: f32) -> Self {
        let root = Tag::root(width.ceil(), height.ceil())
            .with("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .with("font-family", svg::FONT_FAMILY);
        let mut svg = svg::Writer::new(root);
        let page = Tag::new("rect").with("width", "100%").with("height", "100%");
        svg.shape(page.with("fill", "#fff"));
        Self { svg, numbers: HashMap::new(), defined: Vec::new() }
    }

    /// Adds everything on a canvas, at the same coordinates.
    pub fn add(&mut self, canvas: &Canvas) {
        for item in &canvas.items {
            match item {
                Item::Shape(shape) => self.svg.shape(shape.tag()),
                Item::Text(text) => self.svg.text(text.tag(), &text.words),
                Item::Stamp(stamp) => {
                    let number = self.define(stamp);
                    let tag = Tag::new("use")
                        .with("xlink:href", format_args!("#s{number}"))
                        .with("x", format_args!("{:.1}", stamp.corner.x))
                        .with("y", format_args!("{:.1}", stamp.corner.y));
                    self.svg.shape(tag);
                }
            }
        }
    }

    /// The text of the file.
    pub fn finish(self) -> String {
        self.svg.finish()
    }

    /// The number that identifies a stamp's drawing at its scale. The first use defines it.
    fn define(&mut self, stamp: &Stamp) -> usize {
        let key = (Arc::as_ptr(&stamp.drawing), stamp.scale.to_bits());
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let number = self.defined.len();
        self.numbers.insert(key, number);
        self.defined.push(Arc::clone(&stamp.drawing));
        let mut scaled = Canvas::new(0.0, 0.0);
        scaled.put(&stamp.drawing, point(0.0, 0.0), stamp.scale);
        self.svg.open(Tag::new("defs"));
        self.svg.open(Tag::new("g").with("id", format_args!("s{number}")));
        self.add(&scaled);
        self.svg.close("g");
        self.svg.close("defs");
        number
    }
}

impl Shape {
    fn tag(&self) -> Tag {
        let commands: String = self.outline.iter().map(Stroke::to_string).collect();
        let path = Tag::new("path").with("d", commands);
        let level = (self.grey * 255.0) as u8;
        let colour = Colour::new(level, level, level);
        match self.paint {
            Paint::Fill => path.with("fill", colour),
            Paint::Pen(width) => path
                .with("fill", "none")
                .with("stroke", colour)
                .with("stroke-width", format_args!("{width:.2}")),
        }
    }
}

impl Text {
    fn tag(&self) -> Tag {
        let mut tag = Tag::new("text")
            .with("x", format_args!("{:.1}", self.at.x))
            .with("y", format_args!("{:.1}", self.at.y))
            .with("font-size", format_args!("{:.1}", self.size));
        if self.weight == Weight::Bold {
            tag = tag.with("font-weight", "bold");
        }
        if self.centred {
            tag = tag.with("text-anchor", "middle");
        }
        tag
    }
}
