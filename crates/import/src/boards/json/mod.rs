//! Boards in JSON.

mod document;
mod layout;
mod numbers;
mod ship;
mod value;

pub(super) use document::read_document;
pub use layout::JsonLayout;
pub(super) use layout::other_keys_of_first;
pub(super) use numbers::read_number_grid;
pub(super) use ship::{cell_of, label_of, ship_of};
pub(super) use value::Scope;
