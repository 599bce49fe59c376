//! A uniform sample of the boards of some files.

mod choose;
mod fetch;
mod write;

use fleetgen_core::text::grouped;
use fleetgen_core::{Batch, Game, Position, Rules};
use fleetgen_records::{Parser, Record};

use super::guess::{SizeMatters, guess_note, infer_rules};
use super::{Inputs, input};
use crate::{Amount, Error, Format, SettingsError};

/// The lines from which rules that nothing states are inferred.
const EVIDENCE: usize = 200;

#[derive(Debug, PartialEq)]
enum Content {
    /// Not fetched yet.
    Pending,
    /// A line as stored, without its line end.
    Line(Box<[u8]>),
    /// A row of an array or a table.
    Board(Box<[Position]>),
}

#[derive(Debug)]
struct Item {
    /// The place of its file among the inputs.
    file: usize,
    /// Its place among the boards of its file.
    index: u64,
    content: Content,
}

impl Item {
    fn is_pending(&self) -> bool {
        self.content == Content::Pending
    }
}

/// Boards taken from files, in random order.
#[derive(Debug)]
pub struct Sample {
    items: Vec<Item>,
    population: u64,
    notes: Vec<String>,
    /// The rules, if a file or a setting states them.
    rules: Option<Rules>,
    /// The game, if every file states the same one.
    game: Option<Game>,
    /// Whether the rules of any file are a guess.
    guessed: bool,
    /// The format of the rows of arrays and tables.
    row_format: Format,
    inputs: Inputs,
}

impl Sample {
    /// The number of boards taken.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether none were asked for.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The number of boards in the files.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Things worth knowing about the files.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The boards, with their rules. Rules that nothing states are inferred from the lines.
    pub fn boards(&self) -> Result<(Rules, Batch), Error> {
        self.parse(SizeMatters::Yes)
    }

    /// A note if the rules that [`Sample::boards`] gave are a guess, and may well be wrong.
    pub fn doubt(&self, rules: &Rules) -> Option<String> {
        // Only `ships` lines could hide another size behind the fleet of a preset.
        let evident = rules.preset_name().is_some() && !self.has_ships_lines();
        (self.guessed && !evident && !self.is_empty()).then(|| guess_note(rules))
    }

    /// A note if the files have fewer boards than were asked for.
    pub fn shortfall(&self, wanted: Amount) -> Option<String> {
        let is_short = wanted != Amount::All && wanted.at_most() > self.population;
        let boards = grouped(self.population);
        is_short.then(|| format!("there are only {boards} boards, so the sample is all of them"))
    }

    fn has_ships_lines(&self) -> bool {
        self.lines().next().is_some_and(|line| line.starts_with(b"{"))
    }

    fn stored_format(&self) -> Format {
        if self.has_ships_lines() { Format::Ships } else { self.row_format }
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Line(line) => Some(&line[..]),
            Content::Pending | Content::Board(_) => None,
        })
    }

    /// The rules that are stated, or else inferred.
    fn settled_rules(&self, size_matters: SizeMatters) -> Result<Rules, SettingsError> {
        let choice = &self.inputs.rules;
        let rules = match &self.rules {
            Some(rules) => Some(rules.clone()),
            None if self.is_empty() => choice.rules().ok(),
            None => {
                let evidence = self.lines().take(EVIDENCE).flat_map(Record::parse);
                infer_rules(&evidence.collect::<Vec<_>>(), choice, size_matters)
            }
        };
        rules.ok_or_else(|| SettingsError::UnknownRules(self.inputs.names()))
    }

    fn parse(&self, size_matters: SizeMatters) -> Result<(Rules, Batch), Error> {
        let rules = self.settled_rules(size_matters)?;
        let mut parser = Parser::new(&rules);
        let mut batch = Batch::new(&rules);
        for Item { file, index, content } in &self.items {
            let wrong = |cause| {
                let name = input::name(&self.inputs.paths[*file]).display();
                let place = format!("{name}, board {}", index + 1);
                match self.rules {
                    Some(_) => Error::Record { place, cause },
                    None => Error::Assumed { place, cause, assumed: rules.to_string() },
                }
            };
            batch.push(match content {
                Content::Board(board) => board,
                Content::Line(line) => parser.parse(line).map_err(wrong)?,
                Content::Pending => unreachable!("a sample is fetched before it is returned"),
            });
        }
        Ok((rules, batch))
    }
}
