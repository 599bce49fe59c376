//! One module for each command, with its flags and what it prints.

pub mod card;
pub mod convert;
pub mod count;
pub mod estimate;
pub mod fit;
pub mod generate;
pub mod heatmap;
pub mod info;
pub mod judge;
pub mod play;
pub mod positions;
pub mod puzzle;
pub mod replay;
pub mod sample;
pub mod serve;
pub mod show;
pub mod stats;
pub mod verify;
