//! The deductions that the solver, the explainer and the generator share.
//!
//! Each rule is sound, and stays applicable as more cells become known. So running a set of rules
//! to the end gives the same grid in any order, and a grade does not depend on the path taken.
//! The same code runs flat out, or stops after one deduction to say what it did.
//!
//! What the easy and the medium rules can deduce defines the grades, and so the seeded puzzles.
//! They may be made faster or worded better, but neither stronger nor weaker.
//!
//! | Term | Meaning |
//! |---|---|
//! | Open cell | One that is not yet known to be ship or water |
//! | Loose cell | A ship cell that is not yet counted as part of a finished ship |
//! | Run | Loose cells that lie next to each other in a line |
//! | Head | The top or left cell of a run |
//! | Need | The ship cells that a line still lacks |
//! | Slack | The open cells of a line that will be water |
//! | Place | Where a ship of some length could lie |

mod easy;
mod medium;
mod place;
mod reason;
mod reasoner;
mod sentences;
mod state;

pub(crate) use place::Place;
pub(crate) use reason::{Contradiction, Flow, Stop};
pub(crate) use reasoner::{Level, Reasoner};
pub(crate) use sentences::Marked;
pub(crate) use state::{State, bits};
