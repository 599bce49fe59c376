//! Stored records as boards.

mod error;
mod marks;
mod parser;
mod record;
mod trace;

pub use error::RecordError;
pub use parser::Parser;
pub use record::{Record, ShipRecord};
