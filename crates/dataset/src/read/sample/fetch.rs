//! Reading the boards at known places in a file.

use fleetgen_archive::{Decoder, Error as FileError};
use fleetgen_core::{Progress, Rules};
use fleetgen_records::Parser;

use super::{Content, Item};
use crate::container::Stored;
use crate::read::Input;
use crate::{Error, Threads};

impl Input {
    /// Fills in some items of this file, which are in ascending order, a block at a time.
    pub(super) fn fetch(
        &self,
        items: &mut [Item],
        rules: Option<&Rules>,
        threads: Threads,
        progress: &Progress,
    ) -> Result<(), Error> {
        let indices: Vec<u64> = items.iter().map(|item| item.index).collect();
        let file = self.seekable.as_deref().filter(|_| indices.last().copied() < self.boards());
        let file =
            file.ok_or_else(|| FileError::damaged(&self.path, "it changed while it was read"))?;
        let block_of = |index: &u64| index / file.block_boards();
        let groups: &[&[u64]] =
            &indices.chunk_by(|a, b| block_of(a) == block_of(b)).collect::<Vec<_>>();
        let worker = || {
            let mut decoder = Decoder::default();
            let mut parser = rules.map(Parser::new);
            move |group: u64, found: &mut Vec<Content>| {
                progress.check()?;
                let group = groups[group as usize];
                let wanted = &mut group.iter().copied();
                file.read(
                    block_of(&group[0]),
                    wanted,
                    &mut decoder,
                    progress,
                    &mut |index, stored| {
                        if let Stored::Line(line) = stored {
                            found.push(Content::Line(line.into()));
                            return Ok(());
                        }
                        let parser = parser.as_mut().expect("arrays and tables always have rules");
                        let board = stored.board(parser);
                        let board = board.map_err(|cause| self.bad_record(file, index, cause))?;
                        found.push(Content::Board(board.into()));
                        Ok(())
                    },
                )
            }
        };
        let mut items = items.iter_mut();
        threads.workers().ordered(0..groups.len() as u64, worker, |found| {
            progress.advance(found.len() as u64, 0);
            for (content, item) in found.drain(..).zip(&mut items) {
                item.content = content;
            }
            Ok(())
        })
    }
}
