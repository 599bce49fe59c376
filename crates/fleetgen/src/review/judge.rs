//! A model's answers to positions, and the odds of positions.

use fleetgen_archive::Error as FileError;
use fleetgen_core::{Game, Heatmap, Progress, Size};
use fleetgen_play::{Foul, Grade, Oracle, Referee, read_move};
use serde::Serialize;
use serde_json::Value;

use super::ReviewError;
use super::records::{Record, data_files, each_batch};
use super::terms::RecordTerms;
use crate::error::Error;
use crate::settings::Settings;

/// Unless a key was named, the files are refused once this many positions have had no answer.
const MOST_UNANSWERED: usize = 10_000;

/// The grade of the answer to one position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The position's `index`, or else its number among those judged.
    pub index: u64,
    /// The grade. A missing or unreadable answer is illegal.
    #[serde(flatten)]
    pub grade: Grade,
}

impl Settings {
    /// Judges the answer of each position in the input files, and takes the judgements in order.
    ///
    /// The answer is under the key `answer`, or the one that `field` names. If no position has one,
    /// this fails before it gives any judgement.
    pub fn judge<E: From<Error> + From<FileError>>(
        &self,
        progress: &Progress,
        mut take: impl FnMut(Judgement) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_files()?;
        let name = self.files.iter().map(|path| path.display().to_string()).collect::<Vec<_>>();
        let refused = |cause| Error::Review { place: name.join(" + "), cause };
        let mut judged = 0;
        // Judgements are held back until a position has an answer.
        let mut held = Vec::new();
        let mut has_answers = false;
        let mut refusal = ReviewError::Empty;
        for file in data_files(&self.files)? {
            let mut terms = None;
            each_batch(&file, &mut |records| -> Result<(), E> {
                let terms = match &mut terms {
                    Some(terms) => terms,
                    none => none.insert(self.terms_to_judge(Some(&file), &records, progress)?),
                };
                has_answers |= records.iter().any(|record| !self.answer(record).is_null());
                if !has_answers && self.field.is_none() && held.len() >= MOST_UNANSWERED {
                    return Err(refused(self.no_answers(&records[0])).into());
                }
                refusal = self.no_answers(&records[0]);
                held.extend(self.judge_batch(terms, &records, judged, progress)?);
                judged += records.len() as u64;
                if has_answers { held.drain(..).try_for_each(&mut take) } else { Ok(()) }
            })?;
        }
        if has_answers { Ok(()) } else { Err(refused(refusal).into()) }
    }

    /// As [`Settings::judge`], for positions in memory. A grid may be a list of rows.
    ///
    /// ```
    /// use fleetgen::serde_json::json;
    /// use fleetgen::{Progress, Settings};
    ///
    /// let mut settings = Settings::default();
    /// settings.size = Some("4x1".parse()?);
    /// settings.fleet = Some("2".parse()?);
    /// let position = json!({"board": [0, 1, 1, 0], "shots": [1], "answer": "I fire at C1."});
    /// let grade = &settings.judge_positions(vec![position], &Progress::new())?[0].grade;
    /// assert!(grade.hit && grade.chance == 0.5);
    /// # Ok::<(), fleetgen::Error>(())
    /// ```
    pub fn judge_positions(
        &self,
        positions: Vec<Value>,
        progress: &Progress,
    ) -> Result<Vec<Judgement>, Error> {
        let records = Record::numbered(positions);
        // A batch of a training run may well have only empty answers, so the key alone is enough.
        let has_key = |record: &Record| record.json.get(self.answer_key()).is_some();
        if let Some(first) = records.first().filter(|_| !records.iter().any(has_key)) {
            return Err(first.error(self.no_answers(first)));
        }
        self.judge_batch(&self.terms_to_judge(None, &records, progress)?, &records, 0, progress)
    }

    /// The odds of each of some positions in memory, from its shots and their answers.
    pub fn position_heatmaps(
        &self,
        positions: Vec<Value>,
        progress: &Progress,
    ) -> Result<Vec<Heatmap>, Error> {
        let records = Record::numbered(positions);
        let terms = RecordTerms::new(self, None, &records, progress)?;
        terms.check_spacing(&records)?;
        self.map_records(&records, || {
            |record: &Record| {
                let game = terms.referee(record)?.view().informed_game().map_err(Foul::from)?;
                self.odds_of(&game, progress)
            }
        })
    }

    fn answer_key(&self) -> &str {
        self.field.as_deref().unwrap_or("answer")
    }

    fn answer<'a>(&self, record: &'a Record) -> &'a Value {
        &record.json[self.answer_key()]
    }

    fn no_answers(&self, record: &Record) -> ReviewError {
        let keys = record.json.as_object().into_iter().flat_map(|object| object.keys());
        let keys = keys.map(|key| format!("{key:?}")).collect::<Vec<_>>().join(", ");
        ReviewError::NoAnswers { field: self.answer_key().into(), keys }
    }

    /// Stored odds need no rules but the size, so any assumption matters only without them.
    fn terms_to_judge(
        &self,
        file: Option<&std::path::Path>,
        first: &[Record],
        progress: &Progress,
    ) -> Result<RecordTerms, Error> {
        let terms = RecordTerms::new(self, file, first, progress)?;
        let Some(record) = first.iter().find(|it| it.json["odds"].is_null()) else {
            return Ok(terms);
        };
        terms.check_spacing(first)?;
        if let Some(file) = file.filter(|_| terms.is_assumed) {
            let (_, game) = terms.board(record)?;
            let terms = format!("{}, announcing {}", game.rules(), game.announce().name());
            progress
                .note(format!("{} states no rules, so it is judged as {terms}", file.display()));
        }
        Ok(terms)
    }

    fn judge_batch(
        &self,
        terms: &RecordTerms,
        records: &[Record],
        first_number: u64,
        progress: &Progress,
    ) -> Result<Vec<Judgement>, Error> {
        let grades = self.map_records(records, || {
            let mut oracle = None;
            move |record: &Record| {
                progress.check()?;
                let referee = terms.referee(record)?;
                let odds = odds(record, &referee, &mut oracle, progress)?;
                progress.advance(1, 0);
                Ok(referee
                    .grade(cell_of(self.answer(record), referee.view().rules().size()), &odds))
            }
        })?;
        let judgement = |((record, grade), number): ((&Record, Grade), u64)| Judgement {
            index: record.json["index"].as_u64().unwrap_or(number),
            grade,
        };
        Ok(records.iter().zip(grades).zip(first_number..).map(judgement).collect())
    }

    /// Makes a result for each record in parallel. `worker` is called once on each thread.
    fn map_records<T: Send, W: FnMut(&Record) -> Result<T, Error>>(
        &self,
        records: &[Record],
        worker: impl Fn() -> W + Sync,
    ) -> Result<Vec<T>, Error> {
        const PIECE_RECORDS: usize = 16;
        let pieces: Vec<_> = records.chunks(PIECE_RECORDS).collect();
        let piece_worker = || {
            let mut make = worker();
            let pieces = &pieces;
            move |piece: u64, results: &mut Vec<T>| {
                *results =
                    pieces[piece as usize].iter().map(&mut make).collect::<Result<_, _>>()?;
                Ok::<_, Error>(())
            }
        };
        let mut all = Vec::with_capacity(records.len());
        self.workers()?.ordered(0..pieces.len() as u64, piece_worker, |results| {
            all.append(results);
            Ok(())
        })?;
        Ok(all)
    }
}

/// The odds that a position stores, or else those counted by an oracle, which is kept for as long
/// as the terms stay the same.
fn odds(
    record: &Record,
    referee: &Referee,
    oracle: &mut Option<(Game, Oracle)>,
    progress: &Progress,
) -> Result<Vec<f64>, Error> {
    if !record.json["odds"].is_null() {
        let are_chances = |odds: &Vec<f64>| {
            odds.len() == referee.board().len() && odds.iter().all(|it| (0.0..=1.0).contains(it))
        };
        let cause = "it is not a chance for each cell".into();
        let stored = record.numbers("odds").filter(are_chances);
        return stored.ok_or_else(|| record.error(ReviewError::Invalid { key: "odds", cause }));
    }
    let view = referee.view();
    let start = Game::new(view.rules()).announcing(view.announce());
    oracle.take_if(|(game, _)| *game != start);
    let (_, oracle) =
        oracle.get_or_insert_with(|| (start, Oracle::for_rules(view.rules(), view.announce())));
    Ok(oracle.odds(view, progress)?)
}

/// The cell that an answer chooses. It is text, a cell's number, a pair, or the messages of a chat.
fn cell_of(answer: &Value, size: Size) -> Option<usize> {
    match answer {
        Value::String(text) => read_move(text, size).map(|cell| size.index(cell)),
        Value::Number(number) => {
            Some(number.as_u64()?).filter(|&it| it < size.area() as u64).map(|it| it as usize)
        }
        Value::Array(items) if items.iter().all(Value::is_number) => {
            cell_of(&answer.to_string().into(), size)
        }
        Value::Array(messages) => cell_of(messages.last()?.get("content")?, size),
        Value::Object(message) => cell_of(message.get("content")?, size),
        Value::Null | Value::Bool(_) => None,
    }
}
