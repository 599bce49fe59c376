//! The library against known answers and a brute force that shares no code with it.

mod brute;
mod counting;
mod filtering;
mod long_runs;
mod pins;
mod priors;
mod rules;
mod sampling;
mod shots;
mod splits;
