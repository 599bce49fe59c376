//! Boards in JSON.

mod document;
mod layout;
mod ship;
mod value;

pub use document::{DocumentError, read_document};
pub use layout::JsonLayout;
