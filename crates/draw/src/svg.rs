//! The one writer of SVG. It puts each element on a line of its own.

use std::fmt::Display;

use fleetgen_core::text::is_hidden;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

pub(crate) const FONT_FAMILY: &str = "Helvetica, Arial, sans-serif";

/// The name and the attributes of an element.
pub(crate) struct Tag(BytesStart<'static>);

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self(BytesStart::new(name))
    }

    /// The outermost element of a picture of some size.
    pub fn root(width: impl Display, height: impl Display) -> Self {
        Self::new("svg")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("width", &width)
            .with("height", &height)
            .with("viewBox", format_args!("0 0 {width} {height}"))
    }

    /// Adds an attribute.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.push_attribute((name, value.to_string().as_str()));
        self
    }
}

/// A picture being written.
pub(crate) struct Writer(quick_xml::Writer<Vec<u8>>);

impl Writer {
    /// Starts a picture with a tag from [`Tag::root`].
    pub fn new(root: Tag) -> Self {
        let mut writer = Self(quick_xml::Writer::new(Vec::new()));
        writer.write_line(Event::Start(root.0));
        writer
    }

    /// Adds an element with no content.
    pub fn shape(&mut self, tag: Tag) {
        self.write_line(Event::Empty(tag.0));
    }

    /// Starts an element that holds others.
    pub fn open(&mut self, tag: Tag) {
        self.write_line(Event::Start(tag.0));
    }

    pub fn close(&mut self, name: &str) {
        self.write_line(Event::End(BytesEnd::new(name)));
    }

    /// Adds an element that holds text, without the characters that are hidden or not legal in XML.
    pub fn text(&mut self, tag: Tag, words: &str) {
        let shown = words.replace(|c| is_hidden(c) || matches!(c, '\u{fffe}' | '\u{ffff}'), "");
        self.write(Event::Start(tag.0.borrow()));
        self.write(Event::Text(BytesText::from_escaped(partial_escape(shown))));
        self.write_line(Event::End(tag.0.to_end()));
    }

    pub fn finish(mut self) -> String {
        self.close("svg");
        String::from_utf8(self.0.into_inner()).expect("only strings were written")
    }

    fn write(&mut self, event: Event<'_>) {
        self.0.write_event(event).expect("writing to memory cannot fail");
    }

    fn write_line(&mut self, event: Event<'_>) {
        self.write(event);
        self.0.get_mut().push(b'\n');
    }
}
