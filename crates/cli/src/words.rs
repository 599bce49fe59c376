//! Flag values that are one of a few words.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

/// Parses as the library does, with its other spellings and its messages, and gives the words to
/// shells for completion.
#[derive(Clone)]
pub struct Words<T> {
    names: Vec<&'static str>,
    choice: PhantomData<T>,
}

/// The parser for some choices, each with its name.
pub fn words<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Words<T> {
    Words { names: all.iter().copied().map(name).collect(), choice: PhantomData }
}

impl<T> TypedValueParser for Words<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        StringValueParser::new().try_map(|text| text.parse::<T>()).parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
