//! A format, prepared for one set of rules.

use std::fmt;
use std::sync::Arc;

use fleetgen_archive::MAX_LINE_BYTES;
use fleetgen_core::{Board, Rules};
use fleetgen_records::Render;

use crate::{Format, SettingsError};

/// Writes the boards of one set of rules in one format.
#[derive(Clone)]
pub struct Renderer(pub(crate) Arc<dyn Render>);

impl Renderer {
    /// Fails if a record would be past the limit for a line.
    pub fn new(rules: &Rules, format: Format) -> Result<Self, SettingsError> {
        let render: Arc<dyn Render> = match format {
            Format::Cells => Arc::new(fleetgen_records::CellsLine::new(rules)),
            Format::Ships => Arc::new(fleetgen_records::ShipsLine::new(rules)),
            Format::Coords => Arc::new(fleetgen_records::Coords::new(rules)),
            Format::Grid => Arc::new(fleetgen_records::Grid::new(rules)),
        };
        match render.shape().record_bytes {
            ..=MAX_LINE_BYTES => Ok(Self(render)),
            bytes => Err(SettingsError::LongRecord(bytes)),
        }
    }

    /// One board as text, with its last line feed.
    pub fn text(board: &Board, format: Format) -> Result<String, SettingsError> {
        let mut text = Vec::new();
        Self::new(board.rules(), format)?.0.render(board.positions(), &mut text);
        Ok(String::from_utf8(text).expect("records are UTF-8"))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Renderer").field(&self.0.shape()).finish()
    }
}
