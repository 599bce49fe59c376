//! Stored records as boards.

mod error;
mod parser;
mod record;

pub use error::RecordError;
pub use parser::Parser;
pub use record::{Record, ShipRecord};
