//! Shots as a grid of signs, which does not show their order.

use std::cmp::Reverse;

use fleetgen_core::{Cell, Game, Outcome, Rules, Shot, Size};

use super::legend::{Legend, Meaning};
use super::notation::Notation;
use super::{LabelledGame, ShotLogError, edges};
use crate::decoded;
use crate::table::{Row, Separator, TableReader, excerpt};

/// The most lines of a grid's text, with its titles and the rules drawn between its rows.
const MAX_LINES: usize = 4 * Size::MAX_SIDE;

/// The most characters of a grid's text.
const MAX_CHARACTERS: usize = 1 << 20;

/// The most fields before the signs of a row: a label, and empty columns.
const MAX_MARGIN: usize = 3;

/// One line of the text, taken as a row of the grid.
struct GridLine<'a> {
    row: &'a Row,
    label: Option<String>,
    /// A field for each column, or none if the line does not have the shape of a row.
    signs: &'a [String],
    /// The first of those fields that is not a sign.
    unknown: Option<&'a String>,
    /// The number of those fields that are signs and are not empty.
    known: usize,
}

impl<'a> GridLine<'a> {
    /// Takes the fields after `margin` as the signs. The others must be empty, or the row's label.
    fn new(
        row: &'a Row,
        fields: &'a [String],
        margin: usize,
        rules: &Rules,
        legend: &Legend,
    ) -> Self {
        let end = margin + rules.size().width();
        let outside = fields.iter().take(margin).chain(fields.iter().skip(end));
        let outside = outside.filter(|field| !field.is_empty());
        let mut labels = Vec::from_iter(outside.map(|field| edges::label(field)));
        labels.dedup();
        let has_shape = matches!(labels[..], [] | [Some(_)]);
        let signs = fields.get(margin..end).filter(|_| has_shape).unwrap_or_default();
        let is_sign = |sign: &&String| legend.read(sign, rules.fleet()).is_some();
        let unknown = signs.iter().find(|sign| !is_sign(sign));
        let known = signs.iter().filter(|sign| !sign.is_empty()).filter(is_sign).count();
        Self { row, label: labels.pop().flatten(), signs, unknown, known }
    }

    fn is_row(&self) -> bool {
        !self.signs.is_empty() && self.unknown.is_none()
    }

    fn fault(&self, width: usize) -> ShotLogError {
        let sign = self.unknown.map(|sign| ShotLogError::Sign(excerpt(sign)));
        sign.unwrap_or(ShotLogError::RowWidth(width)).at_line(self.row.line())
    }
}

/// Reads a grid in the first notation that gives a whole one. If none does, the error is that of
/// the notation that found the most signs.
pub(super) fn read(
    rules: &Rules,
    text: &str,
    legend: &Legend,
) -> Result<LabelledGame, ShotLogError> {
    legend.check(rules.fleet())?;
    let width = rules.size().width();
    let rows = filled_lines(text)?;
    let heading =
        rows.iter().position(|row| matches!(edges::column_labels(row.text(), width), Ok(Some(_))));
    let mut faults = Vec::new();
    for notation in Notation::ALL {
        let fields = Vec::from_iter(rows.iter().map(|row| notation.split(row.text(), width)));
        // In a table, the labels of the columns show how many empty columns come before the grid.
        let heading = heading.filter(|_| matches!(notation, Notation::Delimited(_)));
        let indent =
            heading.and_then(|index| fields[index].iter().position(|field| !field.is_empty()));
        for margin in indent.unwrap_or(0)..=MAX_MARGIN {
            let lines: Vec<GridLine> = (rows.iter().zip(&fields))
                .map(|(row, fields)| GridLine::new(row, fields, margin, rules, legend))
                .collect();
            let known: usize = lines.iter().map(|line| line.known).sum();
            let shaped = lines.iter().filter(|line| !line.signs.is_empty()).count();
            match assemble(&lines, rules, legend) {
                Ok(grid) => return Ok(grid),
                Err(fault) => faults.push((Reverse((known, shaped)), fault)),
            }
        }
    }
    let (_, fault) =
        faults.into_iter().min_by_key(|(rank, _)| *rank).expect("a notation was tried");
    Err(fault)
}

/// The lines of a text that are not blank. A line of tabs is a row of empty fields, so it is kept.
fn filled_lines(text: &str) -> Result<Vec<Row>, ShotLogError> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(ShotLogError::GridTooLarge);
    }
    let mut reader = TableReader::new(decoded(text.as_bytes()), Separator::Signs);
    let mut rows = Vec::new();
    while reader.advance()? {
        let mut row = Row::default();
        reader.split(&mut row)?;
        if !row.is_blank() || row.text().contains('\t') {
            rows.push(row);
        }
        if rows.len() > MAX_LINES {
            return Err(ShotLogError::GridTooLarge);
        }
    }
    Ok(rows)
}

/// The game of some lines. Those that are not rows must be labels, titles or drawn rules.
fn assemble(
    lines: &[GridLine],
    rules: &Rules,
    legend: &Legend,
) -> Result<LabelledGame, ShotLogError> {
    let size = rules.size();
    let mut rows = Vec::from_iter(lines.iter().filter(|line| line.is_row()));
    // A spreadsheet's empty rows are no part of a grid that has labels, or a sign in every cell.
    let is_empty = |line: &GridLine| line.known == 0 && line.label.is_none();
    let is_full = |line: &GridLine| line.known == size.width() || line.label.is_some();
    if rows.len() > size.height() && rows.iter().all(|line| is_empty(line) || is_full(line)) {
        rows.retain(|line| !is_empty(line));
    }
    let mut columns = None;
    let mut strays = Vec::new();
    for line in lines.iter().filter(|line| !line.is_row()) {
        let labels = edges::column_labels(line.row.text(), size.width());
        match labels.map_err(|cause| cause.at_line(line.row.line()))? {
            None => strays.push(line),
            labels => columns = columns.or(labels),
        }
    }
    if let Some(line) = likeliest_bad_row(&strays, &rows, size) {
        return Err(line.fault(size.width()));
    }
    let labels: Option<Vec<String>> = rows.iter().map(|line| line.label.clone()).collect();
    match (&labels, rows.iter().find(|line| line.label.is_some())) {
        (Some(labels), _) => edges::check_order(labels)?,
        // What looked like the label of only some rows is a sign too many.
        (None, Some(line)) => return Err(line.fault(size.width())),
        (None, None) => {}
    }
    let signs = Vec::from_iter(rows.iter().map(|line| line.signs.to_vec()));
    let game = from_signs(rules, &signs, legend)?;
    Ok(LabelledGame { game, labels: edges::complete(columns, labels, size) })
}

/// Of the lines that are neither rows nor labels, the one that was most likely meant as a row. It
/// is `None` if they can all be skipped as titles or drawn rules.
fn likeliest_bad_row<'a>(
    strays: &[&'a GridLine<'a>],
    rows: &[&GridLine],
    size: Size,
) -> Option<&'a GridLine<'a>> {
    let is_between_rows = |line: &GridLine| {
        let above = rows.iter().filter(|row| row.row.line() < line.row.line()).count();
        0 < above && above < rows.len()
    };
    let is_bad_row = |line: &&GridLine| {
        let text = line.row.text();
        let is_drawn_rule = !text.contains(|c: char| c.is_alphanumeric() || c == '.');
        let lacks_one_sign = line.known >= 2 && line.known + 1 == size.width();
        let could_be_a_row = rows.is_empty() || line.known > 0 || text.contains('.');
        (is_between_rows(line) && !is_drawn_rule)
            || lacks_one_sign
            || (rows.len() < size.height() && could_be_a_row)
    };
    let likeness =
        |line: &&GridLine| Reverse((line.known, line.signs.len(), is_between_rows(line)));
    strays.iter().copied().filter(is_bad_row).min_by_key(likeness)
}

/// The game of a grid whose signs are already apart.
///
/// A grid that marks only the sinking shots says as much as a log that ends with those shots, so
/// it gives that log.
pub(super) fn from_signs(
    rules: &Rules,
    rows: &[Vec<String>],
    legend: &Legend,
) -> Result<Game, ShotLogError> {
    legend.check(rules.fleet())?;
    let size = rules.size();
    if rows.len() != size.height() {
        return Err(ShotLogError::GridHeight { found: rows.len(), size });
    }
    let mut shots = Vec::new();
    let mut sinkings = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let line = u64::from(y) + 1;
        if row.len() != size.width() {
            return Err(ShotLogError::RowWidth(size.width()).at_line(line));
        }
        for (x, sign) in (0..).zip(row) {
            let cell = Cell { x, y };
            match legend.read(sign, rules.fleet()) {
                None => return Err(ShotLogError::Sign(excerpt(sign)).at_line(line)),
                Some(Meaning::Unknown) => {}
                Some(Meaning::Shot(outcome)) => shots.push(Shot { cell, outcome }),
                Some(Meaning::Sinking(ship)) => {
                    sinkings.push(Shot { cell, outcome: Outcome::Sunk(ship) })
                }
            }
        }
    }
    if !sinkings.is_empty() && shots.iter().any(|shot| matches!(shot.outcome, Outcome::Sunk(_))) {
        return Err(ShotLogError::SunkAndSinking);
    }
    let mut game = if sinkings.is_empty() { Game::without_order(rules) } else { Game::new(rules) };
    for shot in shots.into_iter().chain(sinkings) {
        game.fire(shot)?;
    }
    Ok(game)
}
