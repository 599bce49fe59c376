//! Reading the boards at known places in a file.

use fleetgen_archive::{Decoder, Error as FileError};
use fleetgen_core::{Progress, Rules};
use fleetgen_import::Parser;

use super::{Content, Item};
use crate::container::Stored;
use crate::read::Input;
use crate::{Error, Inputs, RecordError};

/// Which blocks of a file are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Those that have a board of the sample.
    Needed,
    /// All of them, and the rest of the file, so that every byte is checked.
    All,
}

/// What one block gave.
#[derive(Default)]
struct Found {
    contents: Vec<Content>,
    /// What it counts for in the progress.
    boards: u64,
}

impl Input {
    /// Fills in some items of this file, which are in ascending order, a block at a time.
    pub(super) fn fetch(
        &self,
        items: &mut [Item],
        rules: Option<&Rules>,
        extent: Extent,
        inputs: &Inputs,
        progress: &Progress,
    ) -> Result<(), Error> {
        let indices: &[u64] = &items.iter().map(|item| item.index).collect::<Vec<_>>();
        let file = self.seekable.as_deref().filter(|_| indices.last().copied() < self.boards());
        let file =
            file.ok_or_else(|| FileError::damaged(&self.path, "it changed while it was read"))?;
        let mut needed: Vec<u64> =
            indices.iter().map(|index| index / file.block_boards()).collect();
        needed.dedup();
        let needed = &needed;
        let tasks = match extent {
            Extent::Needed => needed.len() as u64,
            Extent::All => {
                file.check_rest(progress)?;
                file.blocks()
            }
        };

        let worker = || {
            let mut decoder = Decoder::default();
            let mut parser = rules.map(|rules| Parser::with_hints(rules, &inputs.hints));
            move |task: u64, found: &mut Found| {
                progress.check()?;
                let block = if extent == Extent::All { task } else { needed[task as usize] };
                let boards = file.block(block);
                let before = |edge: u64| indices.partition_point(|&index| index < edge);
                let wanted = &indices[before(boards.start)..before(boards.end)];
                found.boards = match extent {
                    Extent::Needed => wanted.len() as u64,
                    Extent::All => boards.end - boards.start,
                };
                let wanted = &mut wanted.iter().copied();
                file.read(block, wanted, &mut decoder, progress, &mut |index, stored| {
                    let content = content(stored, parser.as_mut());
                    found
                        .contents
                        .push(content.map_err(|cause| self.bad_record(file, index, cause))?);
                    Ok(())
                })
            }
        };
        let mut items = items.iter_mut();
        inputs.threads.workers().ordered(0..tasks, worker, |found| {
            progress.advance(found.boards, 0);
            for (content, item) in found.contents.drain(..).zip(&mut items) {
                item.content = content;
            }
            Ok(())
        })
    }
}

fn content(stored: Stored<'_>, parser: Option<&mut Parser>) -> Result<Content, RecordError> {
    if let Stored::Line(line) = stored {
        return Ok(Content::Line(line.into()));
    }
    let parser = parser.expect("arrays and tables always have rules");
    Ok(Content::Board(stored.board(parser)?.into()))
}
