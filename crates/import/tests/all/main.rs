//! The readers of other people's files.

mod boards;
mod json;
mod priors;
mod shots;
mod table;
