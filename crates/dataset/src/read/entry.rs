//! One input file, and what it is.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use fleetgen_archive::{Error as FileError, SharedFile, Unfinished, is_standard, is_stream};
use fleetgen_core::{Game, Progress, Rules, Split, Splitter};
use fleetgen_import::{Clues, Parser};

use super::Inputs;
use super::guess::{Certainty, Guess, fallback_rules, guess_rules};
use super::peek::{Peek, Recorder};
use super::scan::{Scanned, Scanner};
use super::splits::{Grounds, SplitClaim, SplitCounts};
use crate::container::{self, Opened};
use crate::contents::Contents;
use crate::error::{Error, SpecError, Stop};
use crate::format::Format;
use crate::spec::{Container, Manifest, Spec};

/// Two files that start with this many different boards in common hold the same boards.
const FINGERPRINT_BOARDS: usize = 8;

/// How the bytes of a file are reached.
enum Access {
    Open(Arc<Opened>),
    /// The file was closed again, since thousands of shards must not all be open at once.
    Closed,
    /// A pipe, until it has been read.
    Pipe(Mutex<Option<Recorder>>),
}

/// What one file is.
pub struct Entry {
    path: PathBuf,
    access: Access,
    /// What is known of its boards before they are read.
    pub(super) clues: Clues,
    /// Its size, unless it is a pipe.
    pub(super) bytes: Option<u64>,
    pub(super) contents: Contents,
    pub(super) manifest: Option<Manifest>,
    /// The game that it is read by. A file with no boards and no manifest has none.
    pub(super) game: Option<Game>,
    pub(super) certainty: Certainty,
    /// The number of its records, if that is known without reading them.
    pub(super) count: Option<u64>,
    /// The format that its manifest or its columns state.
    pub(super) stated_format: Option<Format>,
    /// The format that its first line is in, if that is one of ours.
    line_format: Option<Format>,
    /// True if its records are lines of JSON.
    pub(super) is_lines: bool,
    /// True if those lines are objects.
    has_objects: bool,
    is_parquet: bool,
    /// True if its boards are lists of ships, which show no size.
    pub(super) has_lists: bool,
    pub(super) claim: Option<SplitClaim>,
    /// The split that its name suggests.
    pub(super) named_split: Option<Split>,
    /// True if it is an archive whose members are of splits, by name or by manifest.
    pub(super) has_split_members: bool,
    /// The occupied cells of its first few different boards, once they have been looked at.
    pub(super) fingerprint: Option<Vec<bool>>,
}

/// Fails if a path stands for a run that has not finished, by either of its names.
fn check_finished(path: &Path) -> Result<(), Error> {
    let is_partial = path.extension().is_some_and(|extension| extension == "partial");
    let output = if is_partial { path.with_extension("") } else { path.into() };
    if (is_partial || !path.exists()) && Unfinished::find(&output).is_some() {
        return Err(Error::Unfinished(output));
    }
    Ok(())
}

impl Entry {
    /// Opens a file. Unless it states a spec, this looks at its first boards.
    pub(super) fn open(path: &Path, inputs: &Inputs, progress: &Progress) -> Result<Self, Error> {
        let mut entry = Self {
            path: path.into(),
            access: Access::Closed,
            clues: inputs.clues(),
            bytes: None,
            contents: Contents::Boards,
            manifest: None,
            game: None,
            certainty: Certainty::Certain,
            count: None,
            stated_format: None,
            line_format: None,
            is_lines: false,
            has_objects: false,
            is_parquet: false,
            has_lists: false,
            claim: None,
            named_split: None,
            has_split_members: false,
            fingerprint: None,
        };
        if is_standard(path) || is_stream(path) {
            entry.access = Access::Pipe(Mutex::new(Some(Recorder::open(path)?)));
        } else {
            entry.read_header(inputs, progress)?;
        }
        if entry.spec().is_none() && !entry.holds_puzzles() {
            let peek = entry.peek(progress)?;
            entry.learn(&peek, inputs)?;
        }
        Ok(entry)
    }

    /// Takes what a regular file states about itself.
    fn read_header(&mut self, inputs: &Inputs, progress: &Progress) -> Result<(), Error> {
        check_finished(&self.path)?;
        let file = SharedFile::open(&self.path)?;
        self.bytes = Some(file.bytes());
        let opened = container::open(file, &self.clues)?;
        opened.check_manifest(&self.path, progress)?;
        let seekable = opened.seekable.as_deref();
        let spec = opened.spec();
        self.count = seekable.map(|file| file.count());
        self.is_lines = seekable.is_some_and(|file| file.line_bytes().is_some());
        self.contents = spec.map_or(opened.contents, |spec| spec.stream().records.contents());
        self.stated_format =
            spec.map(|spec| spec.encoding().format()).or(seekable.and_then(|file| file.format()));
        self.has_objects = self.is_lines
            && (self.contents.is_positions() || self.stated_format == Some(Format::Ships));
        self.is_parquet = opened.rows.is_some()
            || seekable.is_some_and(|file| file.container() == Container::Parquet);
        if let Some(manifest) = opened.manifest.clone() {
            let grounds = if opened.is_rewritten { Grounds::Copied } else { Grounds::Sealed };
            self.adopt(manifest, grounds, inputs)?;
        }
        self.access = Access::Open(Arc::new(opened));
        Ok(())
    }

    /// Takes the game and the split of a manifest. The user's choice of rules overrides them.
    fn adopt(
        &mut self,
        manifest: Manifest,
        grounds: Grounds,
        inputs: &Inputs,
    ) -> Result<(), Error> {
        let stated = manifest.game.rules();
        let rules = inputs.rules.over(stated)?;
        self.clues.size = Some(rules.size());
        self.clues.fleet = Some(rules.fleet().clone());
        // On a board of another size, the same ships are in another split.
        let split = manifest.split.filter(|_| rules.size() == stated.size());
        self.claim = split.map(|split| SplitClaim { split, grounds });
        if manifest.is_guessed && inputs.rules.fleet.is_none() {
            self.certainty = Certainty::Guessed;
        }
        self.game = Some(if rules == *stated { manifest.game.clone() } else { rules.into() });
        self.manifest = Some(manifest);
        Ok(())
    }

    /// Takes what the first boards show, where the file has not stated it.
    fn learn(&mut self, peek: &Peek, inputs: &Inputs) -> Result<(), Error> {
        let Some(first) = peek.boards.first() else {
            self.count = Some(0);
            return Ok(());
        };
        self.has_split_members = peek.has_split_members;
        self.contents = peek.positions.unwrap_or(self.contents);
        self.has_lists =
            matches!(first.get().sketch(&self.clues), Ok(Some(it)) if it.area().is_none());
        if let Some(line) = peek.first_line() {
            self.is_lines = true;
            self.has_objects = line.starts_with(b"{");
            self.contents = Contents::of_line(line);
            let starts = [(&b"{\"ships\""[..], Format::Ships), (b"[\"", Format::Cells)];
            self.line_format = starts
                .into_iter()
                .find_map(|(start, format)| line.starts_with(start).then_some(format));
        }
        if self.holds_puzzles() {
            return Ok(());
        }
        if let Some(inner) = peek.inner_manifest.clone().filter(|_| self.game.is_none()) {
            // The shots need not hold for the other members of an archive too.
            let game = Game::new(inner.game.rules()).announcing(inner.game.announce());
            self.adopt(
                Manifest { game, split: None, spec: None, ..inner },
                Grounds::Copied,
                inputs,
            )?;
        }
        if self.game.is_none() {
            let Guess { rules, certainty } = self.guess(peek, inputs)?;
            self.game = Some(rules.into());
            self.certainty = certainty;
        }
        let shown = self.note_first_boards(peek).shown().filter(|_| !self.has_split_members);
        self.claim =
            self.claim.or(shown.map(|split| SplitClaim { split, grounds: Grounds::Boards }));
        Ok(())
    }

    fn guess(&self, peek: &Peek, inputs: &Inputs) -> Result<Guess, Error> {
        if let Some(guess) = guess_rules(peek, inputs) {
            return Ok(guess);
        }
        let is_chosen = inputs.rules.fleet.is_some();
        if self.count.is_some() && !is_chosen {
            return Err(SpecError::UnknownRules(self.name().display().to_string()).into());
        }
        let certainty = if is_chosen { Certainty::Certain } else { Certainty::Guessed };
        Ok(Guess { rules: fallback_rules(peek, inputs)?, certainty })
    }

    /// Sets the fingerprint, and counts the splits of the different occupancies among some boards.
    pub(super) fn note_first_boards(&mut self, peek: &Peek) -> SplitCounts {
        let mut counts = SplitCounts::default();
        let Some(rules) = self.rules() else { return counts };
        let mut hints = self.clues.hints.clone();
        hints.only_legality = true;
        let mut parser = Parser::with_hints(rules, &hints);
        let splitter = Splitter::new(rules);
        let mut cells = vec![0; rules.size().area()];
        let mut seen = HashSet::new();
        let mut fingerprint = Vec::new();
        for stored in &peek.boards {
            let Ok(board) = stored.get().board(&mut parser) else { continue };
            cells.fill(0);
            rules.paint(board, &mut cells);
            let occupancy: Vec<bool> = cells.iter().map(|&ship| ship > 0).collect();
            if seen.len() < FINGERPRINT_BOARDS {
                fingerprint.extend(&occupancy);
            }
            if seen.insert(occupancy) {
                counts.add(splitter.split_of(board));
            }
        }
        self.fingerprint = (seen.len() >= FINGERPRINT_BOARDS).then_some(fingerprint);
        counts
    }

    /// Looks at the first boards. A pipe keeps its bytes for the reading that follows.
    pub(super) fn peek(&self, progress: &Progress) -> Result<Peek, Error> {
        Peek::new(&self.clues, progress, |scanner| match &self.access {
            Access::Pipe(pipe) => {
                let mut pipe = pipe.lock().unwrap_or_else(PoisonError::into_inner);
                scanner.stream(pipe.as_mut().ok_or_else(|| self.read_twice())?, self.name())
            }
            _ if self.count.is_some() => scanner.opened(&*self.opened()?, self.name()),
            _ => self.scan(scanner),
        })
    }

    /// Reads the file from its start, without any index.
    pub(super) fn scan(&self, scanner: Scanner<'_>) -> Result<Scanned, Stop> {
        if let Access::Pipe(pipe) = &self.access {
            let pipe = pipe.lock().unwrap_or_else(PoisonError::into_inner).take();
            let input = pipe.ok_or_else(|| self.read_twice())?.replay();
            return scanner
                .stream(&mut input.map_err(FileError::reading(self.name()))?, self.name());
        }
        let opened = self.opened()?;
        if opened.rows.is_some() {
            return scanner.opened(&opened, self.name());
        }
        scanner.stream(&mut fleetgen_archive::open(&self.path)?, self.name())
    }

    fn read_twice(&self) -> FileError {
        let cause = io::Error::other("a pipe can be read only once; save it to a file first");
        FileError::Read { path: self.name().into(), cause }
    }

    /// The open file. For a pipe, it has nothing in it.
    pub(super) fn opened(&self) -> Result<Arc<Opened>, Error> {
        match &self.access {
            Access::Open(opened) => Ok(Arc::clone(opened)),
            Access::Pipe(_) => Ok(Arc::default()),
            Access::Closed => {
                Ok(container::open(SharedFile::open(&self.path)?, &self.clues)?.into())
            }
        }
    }

    /// Gives up the file's descriptor until the file is read.
    pub(super) fn close(&mut self) {
        if matches!(self.access, Access::Open(_)) {
            self.access = Access::Closed;
        }
    }

    /// Whether it holds puzzles, and the user has named no field of them to read boards from.
    pub(super) fn holds_puzzles(&self) -> bool {
        self.contents == Contents::Puzzles
            && (self.spec().is_some() || self.clues.hints.field.is_none())
    }

    /// Fails if it holds puzzles.
    pub(super) fn check_holds_boards(&self) -> Result<(), Error> {
        if !self.holds_puzzles() {
            return Ok(());
        }
        let expected = "`fleetgen puzzle solve` reads those, and `fleetgen puzzle check --field \
                        solution` verifies their solutions";
        Err(Error::NotBoards { path: self.name().into(), found: "puzzles".into(), expected })
    }

    pub(super) fn rules(&self) -> Option<&Rules> {
        self.game.as_ref().map(Game::rules)
    }

    /// Its path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path as messages give it.
    pub fn name(&self) -> &Path {
        if is_standard(&self.path) { Path::new("standard input") } else { &self.path }
    }

    /// Its size, unless it is a pipe.
    pub fn bytes(&self) -> Option<u64> {
        self.bytes
    }

    /// The number of its records, if that is known without reading them.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// Whether it is a Parquet table.
    pub fn is_parquet(&self) -> bool {
        self.is_parquet
    }

    /// Whether its records are lines with one JSON object each.
    pub fn has_objects(&self) -> bool {
        self.has_objects
    }

    /// What its records are.
    pub fn contents(&self) -> Contents {
        self.contents
    }

    /// The spec that it states.
    pub fn spec(&self) -> Option<&Spec> {
        self.manifest.as_ref()?.spec.as_ref()
    }

    /// The game that its manifest states, unless that is marked as a guess.
    pub fn stated_game(&self) -> Option<&Game> {
        self.manifest.as_ref().filter(|manifest| !manifest.is_guessed).map(|it| &it.game)
    }

    /// The format of its boards, if that is one of ours.
    pub fn format(&self) -> Option<Format> {
        self.stated_format.or(self.line_format)
    }

    /// Whether it states its rules, and not as a guess.
    pub fn states_rules(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| !manifest.is_guessed)
    }

    /// Its split, if its manifest or its first boards show one.
    pub fn known_split(&self) -> Option<Split> {
        self.claim.filter(|claim| claim.grounds != Grounds::Name).map(|claim| claim.split)
    }

    /// Its split, going by its manifest, its first boards or its name.
    pub fn split(&self) -> Option<Split> {
        self.claim.map(|claim| claim.split).or(self.named_split)
    }
}
