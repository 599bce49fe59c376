//! The one reader of tables in text: shots, grids, boards and weights.
//!
//! 1. [`Preview::all`] splits the first lines of a text by each separator that suits them, with the
//!    likeliest first. [`Preview::find_header`] also finds the row of titles.
//! 2. A [`TableReader`] then streams the rows, in flat memory.
//! 3. A [`Header`] matches titles to roles, and a [`Selection`] keeps the rows that the user chose.
//!    Neither needs text, so they serve Parquet and JSON too.
//!
//! ```
//! use fleetgen_import::table::{Preview, Role, Row, Selection, TableHints, TableReader};
//!
//! let text = "Friday's games\n\nPlayer;Shot X\nAnn;3\n;\nBo;4\n";
//! let hints = TableHints { filters: vec!["player=Bo".parse()?], ..TableHints::default() };
//! let (separator, header) =
//!     Preview::find_header(text, |header| !header.titled(&["shotx"]).is_empty()).unwrap();
//! let x = header.column(Role::X, &["shotx"], &hints.columns)?.unwrap();
//!
//! let mut selection = Selection::new(&header, &hints.filters)?;
//! let mut reader = TableReader::new(text.as_bytes(), separator);
//! reader.skip_to(header.line())?;
//! let mut row = Row::default();
//! while reader.read_row(&mut row)? {
//!     if selection.keeps(|column| row.field(column)) {
//!         assert_eq!((row.line(), row.field(x)), (6, "4"));
//!     }
//! }
//! selection.finish()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod header;
mod hints;
mod preview;
mod reader;
mod row;
mod selection;

pub use error::{ReadError, TableError};
pub(crate) use error::{excerpt, listed};
pub use header::{Header, title_key};
pub use hints::{Columns, Filter, Origin, Role, TableHints};
pub use preview::Preview;
pub use reader::TableReader;
pub use row::{Row, Separator, plain_number};
pub use selection::Selection;
