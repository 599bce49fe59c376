//! Puzzles for people: in the terminal, as SVG, and as a PDF booklet.

mod booklet;
mod figure;
mod parts;
mod sheet;
mod stamps;
mod terminal;

pub use booklet::{Paper, booklet};
pub use sheet::svg;
pub use terminal::terminal;
