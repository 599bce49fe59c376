//! The direct encoder against another decoder, and against text that the tests render themselves.

mod encoder;
mod ordered;
mod text;
