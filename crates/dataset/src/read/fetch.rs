//! Reading the boards at known places in a file.

use fleetgen_archive::Decoder;
use fleetgen_core::{Batch, Progress, Rules};
use serde::de::IgnoredAny;

use super::Inputs;
use super::input::{Access, Input};
use super::plain::Plain;
use super::sampled::{Content, Item};
use crate::Error;

impl Inputs {
    /// Reads the boards of one file, in ascending order, a block at a time.
    pub(super) fn fetch(
        &self,
        input: &Input,
        items: &mut [Item],
        rules: Option<&Rules>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let changed = || {
            fleetgen_archive::Error::damaged(
                &input.path,
                "its lines are not of one length (try --scan)",
            )
        };
        let plain = input
            .boards()
            .is_none()
            .then(|| Plain::probe(input).ok_or_else(changed))
            .transpose()?;
        let boards = input.boards().or(plain.as_ref().map(|plain| plain.lines));
        let indices: Vec<u64> = items.iter().map(|item| item.index).collect();
        if indices.last().copied() >= boards {
            return Err(fleetgen_archive::Error::damaged(
                &input.path,
                "it changed while it was read",
            )
            .into());
        }
        let block_boards = if plain.is_some() { 1 << 16 } else { input.block_boards() };
        let groups: Vec<&[u64]> =
            indices.chunk_by(|a, b| a / block_boards == b / block_boards).collect();
        let worker = || {
            let (mut decoder, groups, plain) = (Decoder::default(), &groups, &plain);
            move |group: u64, found: &mut Vec<Content>| {
                progress.check()?;
                let wanted = groups[group as usize].iter().copied();
                let block = groups[group as usize][0] / block_boards;
                match (&input.access, plain, rules) {
                    (Access::Indexed(reader), ..) => {
                        let (text, bytes) = (
                            reader.block(block, &mut decoder)?,
                            reader.catalog().line_bytes as usize,
                        );
                        let line =
                            |index| &text[(index % block_boards) as usize * bytes..][..bytes - 1];
                        found.extend(wanted.map(|index| Content::Line(line(index).into())));
                    }
                    (_, Some(plain), _) => {
                        for index in wanted {
                            let line = plain
                                .line(index)
                                .filter(|line| serde_json::from_slice::<IgnoredAny>(line).is_ok());
                            found.push(Content::Line(line.ok_or_else(changed)?.into()));
                        }
                    }
                    (.., rules) => {
                        let rules = rules.expect("arrays and tables always have rules");
                        let mut batch = Batch::new(rules);
                        input.read_rows(block, wanted, rules, &mut batch)?;
                        found.extend(batch.iter().map(|board| Content::Board(board.into())));
                    }
                }
                Ok::<_, Error>(())
            }
        };
        let mut items = items.iter_mut();
        self.threads.workers().ordered(0..groups.len() as u64, worker, |found| {
            progress.advance(found.len() as u64, 0);
            found.drain(..).zip(&mut items).for_each(|(content, item)| item.content = content);
            Ok(())
        })
    }
}
