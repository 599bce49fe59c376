//! Gaps and overlaps in a set of files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use super::Input;
use crate::{Manifest, Shard};

/// A place where the files of one seeded stream do not join up.
pub(super) struct Flaw {
    pub is_overlap: bool,
    /// Whether the files are shards. Others may well be copies, or separate slices.
    pub in_shards: bool,
    pub message: String,
}

/// A file that has a manifest.
struct Part {
    manifest: Manifest,
    path: PathBuf,
}

/// What some files say about their places in a dataset.
#[derive(Default)]
pub(super) struct Coverage {
    parts: Vec<Part>,
    /// For shards with no manifest: by the rest of their name, and then by how many there are, their
    /// numbers.
    named: BTreeMap<String, BTreeMap<u32, BTreeSet<u32>>>,
}

impl Coverage {
    pub fn add(&mut self, input: &Input) {
        if let Some(manifest) = input.manifest() {
            self.parts.push(Part { manifest: manifest.clone(), path: input.path.clone() });
        } else if let Some((whole, Shard { number, of })) = Shard::from_path(&input.path) {
            self.named.entry(whole).or_default().entry(of).or_default().insert(number);
        }
    }

    /// The gaps and overlaps among the files of each stream. A shard by itself has none.
    pub fn flaws(self) -> Vec<Flaw> {
        let mut files = self.parts;
        let mut flaws = Vec::new();
        if files.iter().filter(|file| file.manifest.shard.is_some()).count() == 1 {
            files.retain(|file| file.manifest.shard.is_none());
        }
        files.sort_by_key(|file| (file.manifest.range().start, file.manifest.range().end));
        while let Some(first) = files.first().map(|file| file.manifest.clone()) {
            let same_stream = |other: &Manifest| {
                other.shares_stream(&first) && other.shard.is_some() == first.shard.is_some()
            };
            let set: Vec<_> = files.extract_if(.., |file| same_stream(&file.manifest)).collect();
            flaws.extend(flaws_of_stream(&set));
        }
        flaws.extend(self.named.iter().filter_map(|(whole, splits)| flaw_by_name(whole, splits)));
        flaws
    }
}

/// The files, of which there is at least one, are in the order of their boards.
fn flaws_of_stream(files: &[Part]) -> Vec<Flaw> {
    let seed = files[0].manifest.seed;
    let noun = files[0].manifest.records.name();
    let boards = |range: Range<u64>| format!("{noun} {} to {}", range.start, range.end - 1);
    let in_shards = files[0].manifest.shard.is_some();
    let start = files.iter().map(|file| file.manifest.whole.start).min().unwrap_or(0);
    let end = files.iter().map(|file| file.manifest.whole.end).max().unwrap_or(0);
    let gap = |range| {
        let message = format!("gap: no file holds {} of seed {seed}", boards(range));
        Flaw { is_overlap: false, in_shards, message }
    };
    let mut flaws = Vec::new();
    // The end of the boards seen so far, and the file that has the last of them.
    let mut reached = start;
    let mut furthest = &files[0].path;
    for Part { manifest, path } in files.iter().filter(|file| file.manifest.boards() > 0) {
        let range = manifest.range();
        if range.start > reached {
            flaws.push(gap(reached..range.start));
        } else if range.start < reached {
            let shared = boards(range.start..reached.min(range.end));
            let message = format!(
                "overlap: {} and {} both hold {shared}",
                furthest.display(),
                path.display()
            );
            flaws.push(Flaw { is_overlap: true, in_shards, message });
        }
        if range.end > reached {
            reached = range.end;
            furthest = path;
        }
    }
    flaws.extend((reached < end).then(|| gap(reached..end)));
    flaws
}

fn flaw_by_name(whole: &str, splits: &BTreeMap<u32, BTreeSet<u32>>) -> Option<Flaw> {
    let mut splits = splits.iter();
    let (&of, numbers) = splits.next()?;
    if let Some((other, _)) = splits.next() {
        let message = format!(
            "overlap: {whole:?} has shards of {of} and shards of {other}; give one set alone"
        );
        return Some(Flaw { is_overlap: true, in_shards: true, message });
    }
    let missing =
        (1..=of).find(|number| !numbers.contains(number)).filter(|_| numbers.len() > 1)?;
    let message = format!("gap: shard {missing} of {of} of {whole:?} is not among the files");
    Some(Flaw { is_overlap: false, in_shards: true, message })
}
