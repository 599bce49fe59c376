//! The readers of other people's files.

mod boards;
mod json;
mod shots;
mod table;
