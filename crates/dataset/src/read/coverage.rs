//! Gaps and overlaps in a set of files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Input;
use crate::Manifest;

/// A place where the files of one seeded stream do not join up.
pub(super) struct Flaw {
    pub is_overlap: bool,
    /// Whether the files are shards. Others may well be copies, or separate slices.
    pub in_shards: bool,
    pub message: String,
}

/// What some files say about their places in a dataset.
#[derive(Default)]
pub(super) struct Coverage {
    manifests: Vec<(Manifest, PathBuf)>,
    /// For shards with no manifest: by the rest of their name, and then by how many there are, their
    /// numbers.
    named: BTreeMap<String, BTreeMap<u32, BTreeSet<u32>>>,
}

fn boards(range: Range<u64>) -> String {
    format!("boards {} to {}", range.start, range.end - 1)
}

impl Coverage {
    pub fn add(&mut self, input: &Input) {
        if let Some(manifest) = input.manifest() {
            self.manifests.push((manifest.clone(), input.path.clone()));
        } else if let Some((whole, number, of)) = shard_name(&input.path) {
            self.named.entry(whole).or_default().entry(of).or_default().insert(number);
        }
    }

    /// The gaps and overlaps among the files of each stream. A shard by itself has none.
    pub fn flaws(self) -> Vec<Flaw> {
        let (mut files, mut flaws) = (self.manifests, Vec::new());
        if files.iter().filter(|file| file.0.shard.is_some()).count() == 1 {
            files.retain(|file| file.0.shard.is_none());
        }
        files.sort_by_key(|file| (file.0.range().start, file.0.range().end));
        while let Some((first, _)) = files.first().cloned() {
            let same_stream = |m: &Manifest| {
                (&m.game, m.draw, m.seed, m.shard.is_some())
                    == (&first.game, first.draw, first.seed, first.shard.is_some())
            };
            let set: Vec<_> = files.extract_if(.., |file| same_stream(&file.0)).collect();
            flaws.extend(flaws_of_stream(&set));
        }
        flaws.extend(self.named.iter().filter_map(|(whole, splits)| flaw_by_name(whole, splits)));
        flaws
    }
}

/// The files, of which there is at least one, are in the order of their boards.
fn flaws_of_stream(files: &[(Manifest, PathBuf)]) -> Vec<Flaw> {
    let (seed, in_shards) = (files[0].0.seed, files[0].0.shard.is_some());
    let start = files.iter().map(|file| file.0.whole.start).min().unwrap_or(0);
    let end = files.iter().map(|file| file.0.whole.end).max().unwrap_or(0);
    let gap = |range| {
        let message = format!("gap: no file holds {} of seed {seed}", boards(range));
        Flaw { is_overlap: false, in_shards, message }
    };
    let (mut flaws, mut reached, mut furthest) = (Vec::new(), start, &files[0].1);
    for (manifest, path) in files.iter().filter(|file| file.0.boards() > 0) {
        let range = manifest.range();
        if range.start > reached {
            flaws.push(gap(reached..range.start));
        } else if range.start < reached {
            let (a, b) = (furthest.display(), path.display());
            let shared = boards(range.start..reached.min(range.end));
            let message = format!("overlap: {a} and {b} both hold {shared}");
            flaws.push(Flaw { is_overlap: true, in_shards, message });
        }
        if range.end > reached {
            (reached, furthest) = (range.end, path);
        }
    }
    flaws.extend((reached < end).then(|| gap(reached..end)));
    flaws
}

/// The parts of a name that [`Shard::path`](crate::Shard::path) gives.
fn shard_name(path: &Path) -> Option<(String, u32, u32)> {
    let (before, after) = path.file_name()?.to_str()?.rsplit_once("-of-")?;
    let (stem, number) = before.rsplit_once('-')?;
    let (of, extension) = after.split_at(after.find('.').unwrap_or(after.len()));
    Some((format!("{stem}{extension}"), number.parse().ok()?, of.parse().ok()?))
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
