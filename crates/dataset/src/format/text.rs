//! Boards as text.

use std::sync::Arc;

use fleetgen_archive::MAX_LINE_BYTES;
use fleetgen_core::{Batch, Board, Placement, Rules};
use fleetgen_records::{Render, TextShape};

use super::{Direct, Format, Order};
use crate::error::SpecError;
use crate::form::{Deflate, Text};

/// Writes the boards of one set of rules in one format.
#[derive(Clone)]
pub(crate) struct Renderer(Arc<dyn Render>);

impl Renderer {
    /// Fails if a record would be past the limit for a line.
    pub fn new(rules: &Rules, format: Format) -> Result<Self, SpecError> {
        let renderer = Self((format.format_forms().text)(rules));
        match renderer.shape().record_bytes {
            ..=MAX_LINE_BYTES => Ok(renderer),
            bytes => Err(SpecError::LongRecord(bytes)),
        }
    }

    /// One board as text, with its last line feed.
    pub fn text(board: &Board, format: Format) -> Result<String, SpecError> {
        let mut text = Vec::new();
        Self::new(board.rules(), format)?.0.render(board.placements(), &mut text);
        Ok(String::from_utf8(text).expect("records are UTF-8"))
    }

    /// Appends some boards, with whatever the format has between them.
    pub(crate) fn render(&self, boards: &Batch, out: &mut Vec<u8>) {
        self.0.render(boards.placements(), out);
    }

    /// The same for the placements of some boards, one board after another.
    pub(crate) fn render_placements(&self, boards: &[Placement], out: &mut Vec<u8>) {
        self.0.render(boards, out);
    }

    /// One board's line, without its line feed.
    pub(crate) fn line(&self, board: &[Placement]) -> Vec<u8> {
        let mut line = Vec::new();
        self.0.render(board, &mut line);
        line.pop();
        line
    }

    pub(crate) fn shape(&self) -> TextShape {
        self.0.shape()
    }
}

pub(super) struct BoardText {
    pub rules: Rules,
    pub renderer: Renderer,
    pub order: Order,
    /// The direct encoders to try, with the best first.
    pub direct: Vec<Direct>,
}

impl Text<Batch> for BoardText {
    fn shape(&self) -> TextShape {
        self.renderer.shape()
    }

    fn render(&self, boards: &Batch, out: &mut Vec<u8>) {
        self.renderer.render(boards, out);
    }

    fn suits_short_blocks(&self) -> bool {
        self.order == Order::Any
    }

    fn direct(&self, sample: &Batch) -> Option<Box<dyn Deflate<Batch>>> {
        Some(Box::new(self.direct.iter().find_map(|direct| direct(&self.rules, sample))?))
    }
}

impl Deflate<Batch> for fleetgen_deflate::Encoder {
    fn for_thread(&self) -> Box<dyn Deflate<Batch>> {
        Box::new(self.clone())
    }

    fn deflate(&mut self, boards: &Batch, stored: &mut Vec<u8>) -> u32 {
        self.encode(boards, stored)
    }
}
