//! Datasets of Battleship boards: generate, estimate, sample, verify and test for bias.
//!
//! ```
//! use fleetgen_core::{Progress, Rules, Seed};
//! use fleetgen_dataset::{Amount, Container, Destination, Existing, Inputs, Request};
//!
//! let folder = tempfile::tempdir()?;
//! let (path, progress) = (folder.path().join("boards.tar.gz"), Progress::new());
//!
//! let mut request = Request::new(Rules::classic().into(), Amount::Boards(10_000));
//! (request.seed, request.container) = (Some(Seed(7)), Container::TarGz);
//! let job = request.prepare(Destination::File(path.clone(), Existing::default()), &progress)?;
//! job.run(&progress)?;
//!
//! let sample = Inputs::new([path]).sample(3, Seed(1), &progress)?;
//! assert_eq!((sample.len(), sample.population()), (3, 10_000));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amount;
mod error;
mod format;
mod generate;
mod manifest;
mod npy;
mod origin;
mod parquet;
pub mod picture;
mod read;
mod renderer;
mod rules_choice;
mod rules_file;
mod stats;
mod text;
mod threads;

pub use amount::{Amount, parse_count};
pub use error::{Error, Fault, SettingsError};
pub use fleetgen_archive::Existing;
pub use fleetgen_records::RecordError;
pub use format::{Container, Format, Placement};
pub use generate::{Destination, Forecast, Job, Report, Request, draw_seed, fill_cells};
pub use manifest::{Manifest, Shard};
pub use read::{Checked, Info, Inputs, Sample, Verdict, info};
pub use renderer::Renderer;
pub use rules_choice::RulesChoice;
pub use rules_file::{parse_rules, rules_json};
pub use stats::{Orientation, Stats};
pub use text::{parse_shots, read_shots};
pub use threads::Threads;

// For the command line and the pages.
#[doc(hidden)]
pub use {
    fleetgen_archive::write_whole, fleetgen_core::text::grouped, fleetgen_core::text::human_bytes,
    text::read_text,
};
