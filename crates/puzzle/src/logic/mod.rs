//! The deductions that the solver, the explainer and the generator share.
//!
//! Each rule is sound, and stays applicable as more cells become known. So running a set of rules
//! to the end gives the same grid in any order, and a grade does not depend on the path taken.
//! The same code either runs to the end, or stops after one deduction to say what it did.
//!
//! What the easy and the medium rules can deduce defines the grades, and so the seeded puzzles.
//! They may be made faster or worded better, but neither stronger nor weaker.
//!
//! | Term | Meaning |
//! |---|---|
//! | Open cell | One that is not yet known to be ship or water |
//! | Loose cell | A ship cell that is not yet counted as part of a finished ship |
//! | Segment | Loose cells that lie next to each other in a line |
//! | Head | The top or left cell of a segment |
//! | Need | The number of ship cells that a line still lacks |
//! | Slack | The number of open cells of a line that will be water |
//! | Candidate | A placement that is still possible for a ship of some length |

mod candidate;
mod easy;
mod medium;
mod reason;
mod reasoner;
mod sentences;
mod state;

pub(crate) use candidate::Candidate;
pub(crate) use reason::{Contradiction, Flow, Stop};
pub(crate) use reasoner::{Level, Reasoner};
pub(crate) use sentences::NewMarks;
pub(crate) use state::{State, bits};
