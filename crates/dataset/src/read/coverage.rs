//! Gaps and overlaps in a set of files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use super::Checked;
use crate::Manifest;

fn boards(range: Range<u64>) -> String {
    format!("boards {} to {}", range.start, range.end - 1)
}

/// The gaps and overlaps among the files of each seeded stream. They are faults among shards, and
/// notes among other files, which may well be copies or separate slices.
pub(super) fn coverage(
    mut files: Vec<(Manifest, PathBuf)>,
    notes: &mut Vec<String>,
) -> Vec<String> {
    let several_shards = files.iter().filter(|file| file.0.shard.is_some()).count() > 1;
    files.sort_by_key(|file| (file.0.range().start, file.0.range().end));
    let mut problems = Vec::new();
    while let Some((first, _)) = files.first().cloned() {
        let sharded = first.shard.is_some();
        let same_stream = |m: &Manifest| {
            (&m.game, m.draw, m.seed, m.shard.is_some())
                == (&first.game, first.draw, first.seed, sharded)
        };
        let set: Vec<_> = files.extract_if(.., |file| same_stream(&file.0)).collect();
        let start = set.iter().map(|file| file.0.whole.start).min().unwrap_or(0);
        let end = set.iter().map(|file| file.0.whole.end).max().unwrap_or(0);
        let gap = |range| format!("gap: no file holds {} of seed {}", boards(range), first.seed);
        let (mut found, mut reached, mut furthest) = (Vec::new(), start, &set[0].1);
        for (manifest, path) in set.iter().filter(|file| file.0.boards() > 0) {
            let range = manifest.range();
            if range.start > reached {
                found.push(gap(reached..range.start));
            } else if range.start < reached {
                let shared = boards(range.start..reached.min(range.end));
                found.push(format!(
                    "overlap: {} and {} both hold {shared}",
                    furthest.display(),
                    path.display()
                ));
            }
            if range.end > reached {
                (reached, furthest) = (range.end, path);
            }
        }
        found.extend((reached < end).then(|| gap(reached..end)));
        match (sharded, several_shards) {
            (true, true) => problems.extend(found),
            (true, false) => {}
            (false, _) => notes.extend(found),
        }
    }
    problems
}

/// The first gap in each set of shards that have no manifests, going by their numbered names.
pub(super) fn missing_shards(files: &[Checked]) -> Vec<String> {
    let mut sets: BTreeMap<_, BTreeSet<u32>> = BTreeMap::new();
    for file in files.iter().filter(|file| file.manifest.is_none()) {
        let numbered = || {
            let (before, after) = file.path.file_name()?.to_str()?.rsplit_once("-of-")?;
            let (stem, number) = before.rsplit_once('-')?;
            Some((stem, number.parse().ok()?, after.split('.').next()?.parse::<u32>().ok()?))
        };
        if let Some((stem, number, of)) = numbered() {
            sets.entry((stem, of)).or_default().insert(number);
        }
    }
    let gaps = sets.into_iter().filter(|(_, numbers)| numbers.len() > 1).filter_map(
        |((stem, of), numbers)| {
            let missing = (1..=of).find(|number| !numbers.contains(number))?;
            Some(format!("gap: shard {missing} of {of} of {stem:?} is not among the files"))
        },
    );
    gaps.collect()
}
