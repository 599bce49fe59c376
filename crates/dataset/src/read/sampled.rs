//! A sample that has been taken, and writing it out.

use fleetgen_archive::{Catalog, Compressor, Layout};
use fleetgen_core::{Batch, Game, Position, Progress, Rules};

use super::guess::{guess_note, infer_rules};
use super::{Inputs, input};
use crate::generate::{DEFAULT_LEVEL, Encoding, MEMBER, Output, Piece};
use crate::origin::Origin;
use crate::{Container, Destination, Error, Format, RulesChoice, SettingsError};
use fleetgen_records::{Parser, Record};

#[derive(Debug, PartialEq)]
pub(super) enum Content {
    /// Not fetched yet.
    Pending,
    /// A line as stored, without its line end.
    Line(Box<[u8]>),
    /// A row of an array or a table.
    Board(Box<[Position]>),
}

#[derive(Debug)]
pub(super) struct Item {
    pub file: usize,
    /// Its place among the boards of its file.
    pub index: u64,
    pub content: Content,
}

/// Boards taken from files, in random order.
#[derive(Debug)]
pub struct Sample {
    pub(super) items: Vec<Item>,
    pub(super) population: u64,
    pub(super) notes: Vec<String>,
    /// The rules, if a file or a flag states them.
    pub(super) rules: Option<Rules>,
    /// The game, if every file states the same one.
    pub(super) game: Option<Game>,
    /// Whether the rules of any file are a guess.
    pub(super) guessed: bool,
    /// The format for rows of arrays and tables.
    pub(super) format: Format,
    pub(super) inputs: Inputs,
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
        self.parse(false)
    }

    /// A note if the rules that [`Sample::boards`] gave are a guess, and may well be wrong.
    pub fn doubt(&self, rules: &Rules) -> Option<String> {
        // Only `ships` lines could hide another size behind the fleet of a preset.
        let evident = rules.preset_name().is_some() && !self.has_ships_lines();
        (self.guessed && !evident && !self.is_empty()).then(|| guess_note(rules))
    }

    fn has_ships_lines(&self) -> bool {
        self.lines().next().is_some_and(|line| line.starts_with(b"{"))
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.items.iter().filter_map(|item| {
            if let Content::Line(line) = &item.content { Some(&line[..]) } else { None }
        })
    }

    fn parse(&self, any_size: bool) -> Result<(Rules, Batch), Error> {
        const EVIDENCE: usize = 200;
        let inferred = || {
            let records: Vec<Record> =
                self.lines().take(EVIDENCE).filter_map(|line| Record::parse(line).ok()).collect();
            let rules = if self.is_empty() {
                self.inputs.rules.rules().ok()
            } else {
                infer_rules(&records, &self.inputs.rules, any_size)
            };
            rules.ok_or_else(|| SettingsError::UnknownRules(self.inputs.names()))
        };
        let rules = self.rules.clone().map_or_else(inferred, Ok)?;
        let (mut parser, mut batch) = (Parser::new(&rules), Batch::new(&rules));
        for Item { file, index, content } in &self.items {
            batch.push(match content {
                Content::Board(board) => board,
                Content::Line(line) => parser.parse(line).map_err(|cause| {
                    let place = format!(
                        "{}, board {}",
                        input::name(&self.inputs.paths[*file]).display(),
                        index + 1
                    );
                    match self.rules {
                        Some(_) => Error::Record { place, cause },
                        None => Error::Assumed { place, cause, assumed: rules.to_string() },
                    }
                })?,
                Content::Pending => unreachable!("a sample is fetched before it is returned"),
            });
        }
        Ok((rules, batch))
    }

    /// Writes the sample. Without a format, lines come out as they were stored. An archive gets
    /// an index and the game of the files, if they state one. It returns any [`Sample::doubt`].
    pub fn write(
        &self,
        format: Option<Format>,
        container: Container,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Option<String>, Error> {
        let as_stored = format.is_none()
            && self.lines().count() == self.len()
            && (container == Container::Plain || self.game.is_none())
            && !matches!(container, Container::Npy | Container::Parquet);
        if as_stored {
            return self.write_lines(container, destination, progress).map(|()| None);
        }
        let format = format.unwrap_or(match container {
            Container::Npy => Format::Cells,
            _ if self.has_ships_lines() => Format::Ships,
            _ => self.format,
        });
        container.check(format)?;
        let (rules, boards) = self.parse(format == Format::Coords)?;
        let encoding = Encoding::new(&rules, format, container, None, boards.len() as u64)?;
        let game = self.game.clone().unwrap_or_else(|| Game::new(&rules));
        let manifest = Origin::of_sample(&game, self.guessed);
        let mut output = if container == Container::Parquet {
            Output::parquet(destination, &rules, format, &manifest)?
        } else {
            let indexed =
                self.game.is_some() && !matches!(container, Container::Plain | Container::Npy);
            let catalog = indexed.then(|| encoding.catalog(manifest, boards.len() as u64));
            let text_bytes = encoding.raw_bytes.unwrap_or(0);
            Output::blocks(destination, layout(container, text_bytes, catalog))?
        };
        let (mut encode, mut piece) = (encoding.encoder(), Piece::default());
        let (mut batch, mut rest) = (Batch::new(&rules), boards.iter());
        for at in 0..encoding.pieces(boards.len() as u64) {
            progress.check()?;
            batch.clear();
            rest.by_ref().take(encoding.piece_boards as usize).for_each(|board| batch.push(board));
            encode(&batch, at == 0, &mut piece);
            output.push(&mut piece)?;
        }
        output.finish()?;
        // Coordinates are the same on a board of any size.
        Ok(self.doubt(&rules).filter(|_| format != Format::Coords))
    }

    /// Writes the lines as they were stored, once they have passed any rules that the flags give.
    fn write_lines(
        &self,
        container: Container,
        destination: Destination,
        progress: &Progress,
    ) -> Result<(), Error> {
        const BLOCK_BYTES: usize = 1 << 20;
        if self.inputs.rules != RulesChoice::default() {
            self.parse(true)?;
        }
        let text_bytes = self.lines().map(|line| line.len() as u64 + 1).sum();
        let mut output = Output::blocks(destination, layout(container, text_bytes, None))?;
        let mut compressor = Compressor::new(container.framing(), DEFAULT_LEVEL);
        let (mut lines, mut text, mut piece) =
            (self.lines().peekable(), Vec::new(), Piece::default());
        while lines.peek().is_some() {
            progress.check()?;
            text.clear();
            while let Some(line) = lines.next_if(|_| text.len() < BLOCK_BYTES) {
                text.extend(line);
                text.push(b'\n');
            }
            compressor.compress(&mut text, &mut piece.block);
            output.push(&mut piece)?;
        }
        Ok(output.finish().map(drop)?)
    }
}

fn layout(container: Container, text_bytes: u64, catalog: Option<Catalog>) -> Layout {
    Layout { container: container.framing(), member: MEMBER.into(), text_bytes, catalog }
}
