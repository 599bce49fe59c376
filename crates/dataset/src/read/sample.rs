//! Choosing a uniform sample from files.
//!
//! All the files feed one reservoir. Where a file knows its number of boards, the reservoir keeps
//! only their places, and those that survive are fetched at the end.

use fleetgen_archive::{Decoder, Reservoir};
use fleetgen_core::random::{Purpose, Rng};
use fleetgen_core::{Batch, Game, Progress, Rules, Seed};
use serde::de::IgnoredAny;

use super::Inputs;
use super::coverage::coverage;
use super::input::{Access, Input};
use super::plain::Plain;
use super::sampled::{Content, Item, Sample};
use crate::records::Record;
use crate::{Error, Format, SettingsError};

/// The most memory for a sample.
const MAX_BYTES: u64 = 4 << 30;

/// What an item takes besides its line.
const ITEM_BYTES: u64 = 96;

impl Inputs {
    /// Takes `size` boards, or all if there are fewer, without replacement and in random order.
    /// The same seed takes the same boards, with an index or without.
    pub fn sample(&self, size: u64, seed: Seed, progress: &Progress) -> Result<Sample, Error> {
        let mut rng = Rng::new(seed, Purpose::Sample, 0);
        let mut reservoir = Reservoir::new(size, || rng.word());
        let (mut population, mut notes) = (0u64, Vec::new());
        let (mut stated, mut format): (Option<(Rules, usize)>, _) = (None, Format::Cells);
        let (mut game, mut manifests) = (None, Vec::new());
        for (file, input) in self.each().enumerate() {
            let input = input?;
            manifests.extend(input.manifest.clone().map(|manifest| (manifest, input.path.clone())));
            let rules = input.rules(&self.rules, true)?.filter(|_| input.boards() != Some(0));
            // The sample states a game only if every file has that game.
            let own = rules
                .as_ref()
                .filter(|_| input.stated.is_some() || self.rules.names_fleet())
                .map(|rules| input.game(rules));
            if input.boards() != Some(0) {
                game = Some(own.filter(|own| {
                    game.as_ref().is_none_or(|all: &Option<Game>| all.as_ref() == Some(own))
                }));
            }
            match (&stated, rules) {
                (Some((first, at)), Some(rules)) if *first != rules => {
                    return Err(Error::MixedRules(self.paths[*at].clone(), input.path));
                }
                (None, Some(rules)) => stated = Some((rules, file)),
                _ => {}
            }
            if let Access::Table(table) = &input.access {
                format = table.format;
            }
            notes.extend(
                input
                    .bad_index
                    .iter()
                    .map(|fault| format!("reading from the start, since {fault}")),
            );
            let fits =
                |boards: u64, bytes: u64| match size.min(boards).saturating_mul(bytes + ITEM_BYTES)
                {
                    ..=MAX_BYTES => Ok(()),
                    _ => Err(SettingsError::LargeSample),
                };
            let plain =
                (!self.scan && input.boards().is_none()).then(|| Plain::probe(&input)).flatten();
            if let Some(boards) = input.boards().or(plain.as_ref().map(|plain| plain.lines)) {
                let (start, end) =
                    (population, population.checked_add(boards).ok_or(SettingsError::TooLarge)?);
                fits(end, line_bytes(&input, boards))?;
                while reservoir.wanted() < end {
                    progress.check()?;
                    reservoir.keep(Item {
                        file,
                        index: reservoir.wanted() - start,
                        content: Content::Pending,
                    });
                }
                population = end;
                continue;
            }
            let (mut check, start) = (Record::checker(), population);
            input.scan(&mut notes, progress, |place, line| {
                check(place, line)?;
                if population == reservoir.wanted() {
                    fits(population + 1, line.len() as u64)?;
                    if serde_json::from_slice::<IgnoredAny>(line).is_err()
                        || str::from_utf8(line).is_err()
                    {
                        Record::parse(line)
                            .map_err(|cause| Error::Record { place: place.to_string(), cause })?;
                    }
                    reservoir.keep(Item {
                        file,
                        index: population - start,
                        content: Content::Line(line.into()),
                    });
                }
                population += 1;
                Ok(())
            })?;
        }
        if population == 0 {
            return Err(Error::NoBoards(self.names()));
        }
        let mut items = reservoir.into_items();
        items.sort_unstable_by_key(|item| (item.file, item.index));
        let rules = stated.map(|(rules, _)| rules);
        progress
            .expect(items.iter().filter(|item| item.content == Content::Pending).count() as u64);
        for items in items
            .chunk_by_mut(|a, b| a.file == b.file)
            .filter(|items| items[0].content == Content::Pending)
        {
            self.fetch(
                &Input::open(&self.paths[items[0].file], false)?,
                items,
                rules.as_ref(),
                progress,
            )?;
        }
        let mut joins = Vec::new();
        let faults = coverage(manifests, &mut joins);
        notes.extend(joins.into_iter().chain(faults).find(|note| note.starts_with("overlap")));
        notes.extend(self.mixture(&items));
        rng.shuffle(&mut items);
        Ok(Sample {
            items,
            population,
            notes,
            rules,
            game: game.flatten(),
            format,
            inputs: self.clone(),
        })
    }

    /// A note if the lines of two files, sorted by file, differ in format or in their ships.
    fn mixture(&self, items: &[Item]) -> Option<String> {
        let mut kinds = items.chunk_by(|a, b| a.file == b.file).filter_map(|items| {
            let Content::Line(line) = &items[0].content else { return None };
            Some((self.paths[items[0].file].display(), Record::parse(line).ok()?.kind()))
        });
        let (first, kind) = kinds.next()?;
        let (other, _) = kinds.find(|other| other.1 != kind)?;
        Some(format!("{first} and {other} differ in their format or their rules"))
    }

    /// Reads the boards of one file, in ascending order, a block at a time.
    fn fetch(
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
        self.threads.ordered(0..groups.len() as u64, worker, |found| {
            progress.advance(found.len() as u64, 0);
            found.drain(..).zip(&mut items).for_each(|(content, item)| item.content = content);
            Ok(())
        })
    }
}

/// About how much memory a board of a file takes.
fn line_bytes(input: &Input, boards: u64) -> u64 {
    match &input.access {
        Access::Indexed(reader) => reader.catalog().line_bytes.into(),
        _ => input.bytes.unwrap_or(0) / boards.max(1),
    }
}
