//! SVG, PDF and terminal colours, for heatmaps and puzzles.
//!
//! | To draw | Use | Which gives |
//! |---|---|---|
//! | Outlines and text | [`canvas`] | SVG, or the pages of a [`pdf`] |
//! | A number on each cell of a board | [`panel`], [`table`] | SVG, or text for a terminal |
//! | The odds of a game | [`odds`] | SVG, or text for a terminal |
//! | A fitted prior | [`fit`] | SVG |
//! | Players' chances of having won | [`curves`] | SVG |
//!
//! Any text may be passed in. Control characters, and those that reorder the text around them, are
//! left out of every picture.
//!
//! This crate is a part of `fleetgen`, and its interface may change with any release.

pub mod canvas;
mod colour;
pub mod curves;
pub mod fit;
pub mod odds;
pub mod panel;
pub mod pdf;
mod svg;
pub mod table;

pub use colour::{Colour, Scale, Shade};
