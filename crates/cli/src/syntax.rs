//! Settings as the flags of the command that is running, so that advice names no other.

use clap::{ArgMatches, Command};
use fleetgen::{Setting, Syntax, Usage, shell_word};

/// The flags of one command.
pub struct Flags<'a>(&'a Command);

impl<'a> Flags<'a> {
    /// Those of the innermost command that was given.
    pub fn of(command: &'a Command, matches: &ArgMatches) -> Self {
        let inner = matches.subcommand();
        match inner.and_then(|(name, matches)| Some((command.find_subcommand(name)?, matches))) {
            Some((command, matches)) => Self::of(command, matches),
            None => Self(command),
        }
    }
}

impl Syntax for Flags<'_> {
    fn spell(&self, setting: Setting, usage: Usage) -> Option<String> {
        let name = setting.to_string().replace('_', "-");
        let flag = self.0.get_arguments().find(|flag| flag.get_long() == Some(&name))?;
        let flag = flag.get_short().map_or(format!("--{name}"), |letter| format!("-{letter}"));
        Some(match usage {
            Usage::Name | Usage::On => flag,
            Usage::Word(word) => format!("{flag} {}", shell_word(word)),
        })
    }
}
