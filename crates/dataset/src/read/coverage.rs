//! Gaps and overlaps in a set of files.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use crate::spec::{Container, Records, Shard, Spec, Stream};

/// The most flaws that are looked for among the files of one stream.
const MOST_FLAWS: usize = 1000;

/// A place where the files of one dataset do not join up.
pub(super) struct Flaw<'a> {
    pub message: String,
    /// The two files that hold the same records, unless the flaw is a gap.
    pub overlap: Option<[&'a Entry; 2]>,
    /// True if all the files concerned are shards. Others may well be copies, or separate slices.
    pub is_among_shards: bool,
}

impl<'a> Flaw<'a> {
    fn overlap(first: &'a Entry, second: &'a Entry, what: &str) -> Self {
        let is_shard = |entry: &Entry| match entry.spec() {
            Some(spec) => spec.shard().is_some(),
            None => Shard::from_path(entry.path()).is_some(),
        };
        let [one, other] = [first, second].map(|entry| entry.name().display());
        Self {
            message: format!("overlap: {one} and {other} {what}"),
            overlap: Some([first, second]),
            is_among_shards: is_shard(first) && is_shard(second),
        }
    }
}

/// The gaps and overlaps that the manifests, the names and the first boards of some files show.
pub(super) fn flaws(entries: &[Entry]) -> Vec<Flaw<'_>> {
    let mut parts: Vec<Part> =
        entries.iter().filter_map(|entry| Some(Part { entry, spec: entry.spec()? })).collect();
    parts.sort_by_key(|part| (part.spec.range().start, part.spec.range().end));
    let mut flaws = Vec::new();
    while let Some(first) = parts.first().map(|part| part.spec) {
        let stream: Vec<Part> =
            parts.extract_if(.., |part| same_boards(part.spec, first)).collect();
        flaws.extend(overlaps(&stream));
        let (shards, others): (Vec<Part>, _) =
            stream.into_iter().partition(|part| part.spec.shard().is_some());
        flaws.extend(gaps(&shards).into_iter().chain(gaps(&others)));
    }
    flaws.extend(flaws_by_name(entries));
    flaws.extend(overlaps_by_first_boards(entries));
    flaws
}

/// A file that states its spec.
#[derive(Clone, Copy)]
struct Part<'a> {
    entry: &'a Entry,
    spec: &'a Spec,
}

/// Whether an index means the same record in both specs, but perhaps for the labels of a position.
fn same_boards(one: &Spec, other: &Spec) -> bool {
    let unlabelled = |spec: &Spec| {
        let records = spec.stream().records;
        let records = records
            .positions()
            .map_or(records, |kind| Records::Positions(kind.with_odds(false).with_prompt(false)));
        Stream { records, ..spec.stream().clone() }
    };
    unlabelled(one) == unlabelled(other) && one.stream_version() == other.stream_version()
}

fn in_words(spec: &Spec, range: Range<u64>) -> String {
    let Stream { records, seed, .. } = spec.stream();
    format!("{} {} to {} of seed {seed}", records.name(), range.start, range.end - 1)
}

/// The overlaps among the files of one stream, which are in the order of their records.
fn overlaps<'a>(parts: &[Part<'a>]) -> Vec<Flaw<'a>> {
    let mut flaws = Vec::new();
    let mut unfinished: Vec<Part> = Vec::new();
    for &part in parts.iter().filter(|part| part.spec.count() > 0) {
        let range = part.spec.range();
        unfinished.retain(|earlier| earlier.spec.range().end > range.start);
        for earlier in unfinished.iter().take(MOST_FLAWS.saturating_sub(flaws.len())) {
            let shared = in_words(part.spec, range.start..earlier.spec.range().end.min(range.end));
            flaws.push(Flaw::overlap(earlier.entry, part.entry, &format!("both hold {shared}")));
        }
        unfinished.push(part);
    }
    flaws
}

/// The gaps among the files of one stream, which are in that order too. One file has none.
fn gaps<'a>(parts: &[Part<'a>]) -> Vec<Flaw<'a>> {
    let [first, _, ..] = parts else { return Vec::new() };
    let gap = |range| Flaw {
        message: format!("gap: no file holds {}", in_words(first.spec, range)),
        overlap: None,
        is_among_shards: first.spec.shard().is_some(),
    };
    let mut reached = parts.iter().map(|part| part.spec.whole().start).min().unwrap_or(0);
    let end = parts.iter().map(|part| part.spec.whole().end).max().unwrap_or(0);
    let ranges = parts.iter().map(|part| part.spec.range());
    let mut flaws = Vec::new();
    for range in ranges.chain(std::iter::once(end..end)) {
        flaws.extend((range.start > reached).then(|| gap(reached..range.start)));
        reached = reached.max(range.end);
    }
    flaws
}

/// The shards that have one name and one total, and no spec.
struct NamedShards<'a> {
    first: &'a Entry,
    numbers: BTreeSet<u32>,
}

/// The flaws of shards that state no spec.
fn flaws_by_name(entries: &[Entry]) -> Vec<Flaw<'_>> {
    let mut datasets: BTreeMap<PathBuf, BTreeMap<u32, NamedShards>> = BTreeMap::new();
    for first in entries.iter().filter(|entry| entry.spec().is_none()) {
        let Some((whole, shard)) = Shard::from_path(first.path()) else { continue };
        let new = || NamedShards { first, numbers: BTreeSet::new() };
        let shards = datasets.entry(whole).or_default().entry(shard.of()).or_insert_with(new);
        shards.numbers.insert(shard.number());
    }
    let stems: HashMap<PathBuf, &Entry> = entries.iter().map(|it| (stem(it.path()), it)).collect();
    let mut flaws = Vec::new();
    for (whole, sets) in &datasets {
        let mut sets = sets.iter();
        let Some((&of, NamedShards { first, numbers })) = sets.next() else { continue };
        if let Some((other_of, other)) = sets.next() {
            let what = format!("are one dataset as shards of {of} and shards of {other_of}");
            flaws.push(Flaw::overlap(first, other.first, &what));
        } else if let Some(merged) = stems.get(&stem(whole)) {
            flaws.push(Flaw::overlap(first, merged, "are named as a shard and its whole"));
        }
        let missing = (1..=of).find(|number| !numbers.contains(number));
        flaws.extend(missing.filter(|_| numbers.len() > 1).map(|missing| Flaw {
            message: format!("gap: shard {missing} of {of} of {} is missing", whole.display()),
            overlap: None,
            is_among_shards: true,
        }));
    }
    flaws
}

/// A path without the extension of its container.
fn stem(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(Container::split_name(&name).map_or(&*name, |(stem, _)| stem))
}

/// The files that start with the same boards, where their specs cannot show that.
fn overlaps_by_first_boards(entries: &[Entry]) -> Vec<Flaw<'_>> {
    let mut firsts: HashMap<_, &Entry> = HashMap::new();
    let mut flaws = Vec::new();
    for entry in entries {
        let Some(fingerprint) = &entry.fingerprint else { continue };
        let Some(first) = firsts.insert(fingerprint, entry) else { continue };
        let has_specs = first.spec().is_some() && entry.spec().is_some();
        // A link repeats a file on purpose, and an archive of the folder repeats it too.
        let is_link = first.path() != entry.path()
            && first.split() == entry.split()
            && same_file::is_same_file(first.path(), entry.path()).unwrap_or(false);
        if !has_specs && !is_link {
            flaws.push(Flaw::overlap(first, entry, "start with the same boards"));
        }
    }
    flaws
}
