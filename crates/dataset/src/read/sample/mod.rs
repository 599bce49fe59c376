//! A uniform sample of the boards of some files.

mod choose;
mod fetch;
mod write;

use fleetgen_core::text::grouped;
use fleetgen_core::{Batch, Game, Placement, Rules, Split};
use fleetgen_import::{Parser, Sketch};

use super::guess::{SizeMatters, guess_note, infer_rules};
use super::{Inputs, input};
use crate::{Amount, Error, Format, RecordError, SettingsError};

/// The lines from which rules that nothing states are inferred.
const EVIDENCE: usize = 200;

#[derive(Debug, PartialEq)]
enum Content {
    /// Not fetched yet.
    Pending,
    /// A line as stored, without its line end.
    Line(Box<[u8]>),
    /// A row of an array or a table.
    Board(Box<[Placement]>),
    /// Any other board.
    Sketch(Box<Sketch>),
}

impl Content {
    /// About how much memory it takes.
    fn bytes(&self) -> u64 {
        /// The labels or the ships of a sketch.
        const SKETCH_BYTES: usize = 700;
        let bytes = match self {
            Self::Pending => 0,
            Self::Line(line) => line.len(),
            Self::Board(board) => size_of_val(&**board),
            Self::Sketch(sketch) => SKETCH_BYTES + 2 * sketch.area().unwrap_or(0),
        };
        bytes as u64
    }
}

#[derive(Debug)]
struct Item {
    /// The place of its file among the inputs.
    file: usize,
    /// Its place among the boards of its file.
    index: u64,
    /// Its place among the boards of all the files.
    number: u64,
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
    /// The split, if every file states the same one.
    split: Option<Split>,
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

    /// The place of each board among those of all the files, from 0, in the order of the sample.
    pub fn indices(&self) -> impl Iterator<Item = u64> {
        self.items.iter().map(|item| item.number)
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
        // Only lists of ships or of cells could hide another size behind the fleet of a preset.
        let evident = rules.preset_name().is_some() && !self.has_lists();
        (self.guessed && !evident && !self.is_empty()).then(|| guess_note(rules))
    }

    /// A note if the files have fewer boards than were asked for.
    pub fn shortfall(&self, wanted: Amount) -> Option<String> {
        let is_short = wanted != Amount::All && wanted.at_most() > self.population;
        let boards = grouped(self.population);
        is_short.then(|| format!("there are only {boards} boards, so the sample is all of them"))
    }

    fn has_lists(&self) -> bool {
        self.sketches().next().is_some_and(|sketch| sketch.area().is_none())
    }

    /// The boards that have not yet been held to any rules, other than lines that are not boards.
    fn sketches(&self) -> impl Iterator<Item = Sketch> {
        let clues = self.inputs.clues();
        self.items.iter().filter_map(move |item| match &item.content {
            Content::Line(line) => Sketch::parse(line, &clues).ok(),
            Content::Sketch(sketch) => Some((**sketch).clone()),
            Content::Pending | Content::Board(_) => None,
        })
    }

    fn stored_format(&self) -> Format {
        if self.has_lists() { Format::Ships } else { self.row_format }
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Line(line) => Some(&line[..]),
            Content::Pending | Content::Board(_) | Content::Sketch(_) => None,
        })
    }

    /// The rules that are stated, or else inferred.
    fn settled_rules(&self, size_matters: SizeMatters) -> Result<Rules, SettingsError> {
        let choice = &self.inputs.rules;
        let rules = match &self.rules {
            Some(rules) => Some(rules.clone()),
            None if self.is_empty() => choice.rules().ok(),
            None => {
                let evidence: Vec<Sketch> = self.sketches().take(EVIDENCE).collect();
                infer_rules(&evidence, &self.inputs, size_matters)
            }
        };
        rules.ok_or_else(|| SettingsError::UnknownRules(self.inputs.names()))
    }

    fn parse(&self, size_matters: SizeMatters) -> Result<(Rules, Batch), Error> {
        let rules = self.settled_rules(size_matters)?;
        let mut parser = Parser::with_hints(&rules, &self.inputs.hints);
        let mut batch = Batch::new(&rules);
        for Item { file, index, content, .. } in &self.items {
            let wrong = |cause: RecordError| {
                let name = input::name(&self.inputs.paths[*file]).display();
                let place = format!("{name}, board {}", index + 1);
                if self.rules.is_none() && cause.depends_on_rules() {
                    return Error::Assumed { place, cause, assumed: rules.to_string() };
                }
                Error::Record { place, cause }
            };
            batch.push(match content {
                Content::Board(board) => board,
                Content::Line(line) => parser.parse(line).map_err(wrong)?,
                Content::Sketch(sketch) => parser.read(sketch).map_err(wrong)?,
                Content::Pending => unreachable!("a sample is fetched before it is returned"),
            });
        }
        Ok((rules, batch))
    }
}
