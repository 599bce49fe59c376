//! The formats of a board, and the table of the forms that each has.

mod numbers;
pub(crate) mod positions;
pub(crate) mod puzzles;
mod stored_position;
mod text;

use std::str::FromStr;
use std::sync::Arc;
pub(crate) use stored_position::{POSITION_KEYS, StoredPosition};

use fleetgen_core::{Batch, Board, Draw, Rules};
use fleetgen_deflate::Encoder;
use fleetgen_records::{CellsLine, Coords, Grid, Render, ShipsLine};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

#[cfg(feature = "parquet")]
pub(crate) use numbers::ship_columns;
use numbers::{CellNumbers, ShipNumbers};
use text::BoardText;
pub(crate) use text::Renderer;

use crate::error::SpecError;
use crate::form::{Array, Form, Forms, Table};

/// How one board is written.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// A JSON array of names in reading order, with `""` for water.
    #[default]
    Cells,
    /// A JSON object that lists the ships with their placements.
    Ships,
    /// A line of `x,y` pairs for each ship.
    Coords,
    /// A picture.
    Grid,
}

/// The order of the boards in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Any,
    Ranks,
}

impl From<Draw> for Order {
    fn from(draw: Draw) -> Self {
        if draw == Draw::Ordered { Self::Ranks } else { Self::Any }
    }
}

/// Prepares something for a set of rules.
type Prepare<T> = fn(&Rules) -> T;

/// Prepares the table of boards that come in some order.
type PrepareTable = fn(&Rules, Order) -> Box<dyn Table<Batch>>;

/// Makes a direct encoder from rules and a sample of their boards, unless it declines them.
type Direct = fn(&Rules, &Batch) -> Option<Encoder>;

/// The forms that a format has. Every format has text.
struct FormatForms {
    text: Prepare<Arc<dyn Render>>,
    /// Whether that text is one line of JSON, of the same length for every board.
    is_line: bool,
    direct: Option<Direct>,
    /// A direct encoder that suits boards in rank order.
    ordered: Option<Direct>,
    array: Option<Prepare<Box<dyn Array<Batch>>>>,
    table: Option<PrepareTable>,
}

impl FormatForms {
    fn text_only(text: Prepare<Arc<dyn Render>>) -> Self {
        Self { text, is_line: false, direct: None, ordered: None, array: None, table: None }
    }
}

impl Format {
    /// The one table of formats.
    fn format_forms(self) -> FormatForms {
        match self {
            Self::Cells => FormatForms {
                text: |rules| Arc::new(CellsLine::new(rules)),
                is_line: true,
                direct: Some(Encoder::cells),
                ordered: Some(Encoder::ordered_cells),
                array: Some(|rules| Box::new(CellNumbers(rules.clone()))),
                table: Some(|rules, _| Box::new(CellNumbers(rules.clone()))),
            },
            Self::Ships => FormatForms {
                text: |rules| Arc::new(ShipsLine::new(rules)),
                is_line: true,
                direct: Some(Encoder::ships),
                ordered: Some(Encoder::ordered_ships),
                array: None,
                table: Some(|rules, order| Box::new(ShipNumbers { rules: rules.clone(), order })),
            },
            Self::Coords => FormatForms::text_only(|rules| Arc::new(Coords::new(rules))),
            Self::Grid => FormatForms::text_only(|rules| Arc::new(Grid::new(rules))),
        }
    }

    /// Every choice.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word for the choice.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a record is one line of JSON.
    pub fn is_line(self) -> bool {
        self.format_forms().is_line
    }

    /// One board as text, with its last line feed. It fails if that would be over 16 MiB.
    ///
    /// ```
    /// use fleetgen_core::{Board, Direction, Placement, Rules, Spacing};
    /// use fleetgen_dataset::Format;
    ///
    /// let rules = Rules::new("3x1".parse()?, "Tug:2".parse()?, Spacing::Touch)?;
    /// let board = Board::new(&rules, &[Placement::new("B1".parse()?, Direction::Horizontal)])?;
    /// assert_eq!(Format::Cells.render(&board)?, "[\"\", \"Tug\", \"Tug\"]\n");
    /// assert_eq!(Format::Coords.render(&board)?, "1,0;2,0\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn render(self, board: &Board) -> Result<String, SpecError> {
        Renderer::text(board, self)
    }

    pub(crate) fn has(self, form: Form) -> bool {
        let own = self.format_forms();
        match form {
            Form::Text => true,
            Form::Lines => own.is_line,
            Form::Array => own.array.is_some(),
            Form::Table => own.table.is_some(),
        }
    }

    /// Its forms, for boards of some rules that come in some order.
    pub(crate) fn forms(self, rules: &Rules, order: Order) -> Result<Forms<Batch>, SpecError> {
        let own = self.format_forms();
        let renderer = Renderer::new(rules, self)?;
        let suited = own.ordered.filter(|_| order == Order::Ranks);
        let direct = suited.into_iter().chain(own.direct).collect();
        Ok(Forms {
            text: Some(Box::new(BoardText { rules: rules.clone(), renderer, order, direct })),
            array: own.array.map(|prepare| prepare(rules)),
            table: own.table.map(|prepare| prepare(rules, order)),
        })
    }
}

impl FromStr for Format {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        crate::word::choose("format", text)
    }
}
