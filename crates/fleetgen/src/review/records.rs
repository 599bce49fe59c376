//! Positions and games as objects of JSON, from a file in any container.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fleetgen_archive::scan::{Member, Visitor, scan};
use fleetgen_archive::{Error as FileError, SharedFile, folder};
use fleetgen_dataset::each_object;
use fleetgen_import::{decoded, json};
use serde_json::Value;

use super::ReviewError;
use crate::error::Error;

/// The most records that are held in memory.
const BATCH_RECORDS: usize = 1024;

/// One stored position or game.
#[derive(Clone)]
pub(super) struct Record {
    pub json: Value,
    /// Its location for error messages, such as `a.jsonl, line 3`.
    pub place: String,
}

impl Record {
    /// Records that a caller holds in memory.
    pub fn numbered(values: Vec<Value>) -> Vec<Self> {
        let record = |(number, json)| Self { json, place: format!("position {number}") };
        values.into_iter().enumerate().map(record).collect()
    }

    pub fn error(&self, cause: ReviewError) -> Error {
        Error::Review { place: self.place.clone(), cause }
    }

    /// The numbers under a key, in reading order and without the -1 that pads an array.
    pub fn numbers(&self, key: &str) -> Option<Vec<f64>> {
        fn flatten(json: &Value, numbers: &mut Vec<f64>) -> Option<()> {
            match json.as_array() {
                Some(items) => items.iter().try_for_each(|item| flatten(item, numbers))?,
                None => numbers.extend(Some(json.as_f64()?).filter(|&number| number != -1.0)),
            }
            Some(())
        }
        let mut numbers = Vec::new();
        flatten(self.json.get(key).filter(|json| json.is_array())?, &mut numbers)?;
        Some(numbers)
    }

    /// The same for whole numbers that fit a type.
    pub fn list<T: TryFrom<i64>>(&self, key: &'static str) -> Result<Vec<T>, ReviewError> {
        let whole = |number: f64| T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        let list = self.numbers(key).and_then(|all| all.into_iter().map(whole).collect());
        list.ok_or(ReviewError::MissingList(key))
    }
}

/// The files that some paths stand for: a folder stands for its data files.
pub(super) fn data_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { folder::list(path)?.data } else { vec![path.clone()] });
    }
    Ok(files)
}

/// Visits the records of a file in order, a batch at a time.
pub(super) fn each_batch<E: From<Error> + From<FileError>>(
    path: &Path,
    visit: &mut dyn FnMut(Vec<Record>) -> Result<(), E>,
) -> Result<(), E> {
    let mut batcher = Batcher { batch: Vec::new(), visit };
    scan(&mut fleetgen_archive::open(path)?, path, &mut batcher)?;
    if batcher.batch.is_empty() { Ok(()) } else { (batcher.visit)(batcher.batch) }
}

struct Batcher<'a, E> {
    batch: Vec<Record>,
    visit: &'a mut dyn FnMut(Vec<Record>) -> Result<(), E>,
}

impl<E> Batcher<'_, E> {
    fn push(&mut self, record: Record) -> Result<(), E> {
        self.batch.push(record);
        if self.batch.len() < BATCH_RECORDS {
            return Ok(());
        }
        (self.visit)(std::mem::take(&mut self.batch))
    }
}

/// The text and the line number of the next JSON object. The objects may be inside lists.
fn next_object(
    reader: &mut json::Reader<impl Read>,
    depth: &mut usize,
) -> Result<Option<(String, u64)>, json::Error> {
    loop {
        match reader.next_item()? {
            Some(item) if item.kind == json::Kind::List && *depth == 0 => {
                reader.enter()?;
                *depth += 1;
            }
            Some(item) => return Ok(Some((reader.text()?.into(), item.line))),
            None if *depth == 0 => return Ok(None),
            None => *depth -= 1,
        }
    }
}

impl<E: From<Error> + From<FileError>> Visitor for Batcher<'_, E> {
    type Error = E;

    fn text(&mut self, member: Member<'_>, text: &mut dyn Read) -> Result<(), E> {
        let unreadable = |cause| Error::Review {
            place: member.to_string(),
            cause: ReviewError::Unreadable(cause),
        };
        let failed = |error| match error {
            json::Error::Io(cause) => FileError::reading(member.path)(cause).into(),
            error => unreadable(error.to_string()),
        };
        let mut reader = json::Reader::new(decoded(text));
        let mut depth = 0;
        while let Some((text, line)) = next_object(&mut reader, &mut depth).map_err(failed)? {
            let json = serde_json::from_str(&text).map_err(|it| unreadable(it.to_string()))?;
            self.push(Record { json, place: format!("{member}, line {line}") })?;
        }
        Ok(())
    }

    fn seekable(&mut self, member: Member<'_>, file: SharedFile) -> Result<(), E> {
        let mut magic = [0; 4];
        if file.read(0, &mut magic).is_err() || magic != *b"PAR1" {
            let cause = ReviewError::Unreadable("it is an array".into());
            return Err(Error::Review { place: member.to_string(), cause }.into());
        }
        let mut row = 0;
        let mut pushed = Ok(());
        let read = each_object(file, &mut |json| {
            pushed = self.push(Record { json, place: format!("{member}, row {row}") });
            row += 1;
            if pushed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        pushed?;
        Ok(read.map_err(Error::from)?)
    }
}
