//! Shots as a grid of signs, which does not show their order.

use std::cmp::Reverse;

use fleetgen_core::{Cell, Game, Outcome, Rules, Shot, Size};

use super::legend::{Legend, Meaning};
use super::notation::Notation;
use super::{LabelledGame, ShotLogError, edges, parse};
use crate::table::excerpt;

/// The most lines of a grid's text, with its titles and the rules drawn between its rows.
const MAX_LINES: usize = 4 * Size::MAX_SIDE;

/// The most bytes of a grid's text.
const MAX_BYTES: usize = 1 << 20;

/// The most fields before the signs of a row: a label, and empty columns.
const MAX_MARGIN: usize = 3;

/// One line of the text, taken as a row of the grid.
struct GridLine<'a> {
    number: u64,
    text: &'a str,
    label: Option<String>,
    /// A field for each column, or none if the line has too few.
    signs: &'a [String],
    /// The number of those fields that are signs and are not empty.
    known: usize,
    /// True if the line has a field for each column, and nothing else but its label.
    has_shape: bool,
    /// Why the line is not a row.
    fault: Option<ShotLogError>,
}

impl<'a> GridLine<'a> {
    /// Takes the fields after `margin` as the signs. The others must be empty, or the row's label.
    fn new(
        (number, text): &'a (u64, String),
        fields: &'a [String],
        margin: usize,
        rules: &Rules,
        legend: &Legend,
    ) -> Self {
        let width = rules.size().width();
        let is_sign = |sign: &&String| legend.read(sign, rules.fleet()).is_some();
        let signs = fields.get(margin..margin + width).unwrap_or_default();
        let known = signs.iter().filter(|sign| !sign.is_empty()).filter(is_sign).count();
        let outside = fields.iter().take(margin).chain(fields.iter().skip(margin + width));
        let mut outside = outside.filter(|field| !field.is_empty()).peekable();
        let label = outside.peek().and_then(|field| edges::label(field));
        let extra = outside.find(|field| label.is_none() || edges::label(field) != label);
        let fault = match (extra, signs.iter().find(|sign| !is_sign(sign))) {
            (None, None) if !signs.is_empty() => None,
            (None, Some(sign)) => Some(ShotLogError::Sign(excerpt(sign))),
            (Some(extra), None) if !signs.is_empty() && !is_sign(&extra) => {
                Some(ShotLogError::NotALabel(excerpt(extra)))
            }
            _ => Some(ShotLogError::RowWidth(width)),
        };
        let has_shape = extra.is_none() && !signs.is_empty();
        Self { number: *number, text, label, signs, known, has_shape, fault }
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
    let texts = filled_lines(text)?;
    let is_heading = |text| matches!(edges::column_labels(text, width), Ok(Some(_)));
    let heading = texts.iter().position(|(_, text)| is_heading(text));
    let mut faults = Vec::new();
    for notation in Notation::ALL {
        let fields = Vec::from_iter(texts.iter().map(|(_, text)| notation.split(text, width)));
        // In a table, the labels of the columns show how many empty columns come before the grid.
        let heading = heading.filter(|_| matches!(notation, Notation::Delimited(_)));
        let indent =
            heading.and_then(|index| fields[index].iter().position(|field| !field.is_empty()));
        for margin in indent.unwrap_or(0)..=MAX_MARGIN {
            let lines: Vec<GridLine> = (texts.iter().zip(&fields))
                .map(|(text, fields)| GridLine::new(text, fields, margin, rules, legend))
                .collect();
            let known: usize = lines.iter().map(|line| line.known).sum();
            let rows = lines.iter().filter(|line| line.fault.is_none()).count();
            let shaped = lines.iter().filter(|line| line.has_shape).count();
            match assemble(&lines, rules, legend) {
                Ok(grid) => return Ok(grid),
                Err(fault) => faults.push((Reverse((known, rows, shaped)), fault)),
            }
        }
    }
    let (_, fault) =
        faults.into_iter().min_by_key(|(rank, _)| *rank).expect("a notation was tried");
    Err(fault)
}

/// The lines of a text that are not blank. A line of tabs is a row of empty fields, so it is kept.
fn filled_lines(text: &str) -> Result<Vec<(u64, String)>, ShotLogError> {
    if text.len() > MAX_BYTES {
        return Err(ShotLogError::GridTooLarge);
    }
    let mut lines: Vec<_> = parse::lines(text).collect::<Result<_, _>>()?;
    lines.retain(|(_, text)| !text.trim_matches(' ').is_empty());
    if lines.len() > MAX_LINES { Err(ShotLogError::GridTooLarge) } else { Ok(lines) }
}

/// The game of some lines. Those that are not rows must be labels, titles or drawn rules.
fn assemble(
    lines: &[GridLine],
    rules: &Rules,
    legend: &Legend,
) -> Result<LabelledGame, ShotLogError> {
    let size = rules.size();
    let mut rows = Vec::from_iter(lines.iter().filter(|line| line.fault.is_none()));
    // A spreadsheet's empty rows are no part of a grid that has labels, or a sign in every cell.
    let is_empty = |line: &GridLine| line.known == 0 && line.label.is_none();
    let is_full = |line: &GridLine| line.known == size.width() || line.label.is_some();
    if rows.len() > size.height() && rows.iter().all(|line| is_empty(line) || is_full(line)) {
        rows.retain(|line| !is_empty(line));
    }
    let mut columns = None;
    let mut strays = Vec::new();
    for line in lines.iter().filter(|line| line.fault.is_some()) {
        let labels = edges::column_labels(line.text, size.width());
        match labels.map_err(|cause| cause.at_line(line.number))? {
            None => strays.push(line),
            labels => columns = columns.or(labels),
        }
    }
    if let Some(GridLine { number, fault: Some(fault), .. }) =
        likeliest_bad_row(&strays, &rows, size)
    {
        return Err(fault.clone().at_line(*number));
    }
    // If only a few rows seem to have a label, those rows have a sign too many.
    let labels = Vec::from_iter(rows.iter().filter_map(|line| line.label.clone()));
    let has_labels = 2 * labels.len() > rows.len();
    if let Some(line) = rows.iter().find(|line| line.label.is_some() != has_labels) {
        return Err(ShotLogError::RowWidth(size.width()).at_line(line.number));
    }
    edges::check_order(&labels)?;
    let signs = Vec::from_iter(rows.iter().map(|line| line.signs.to_vec()));
    let game = from_signs(rules, &signs, legend)?;
    Ok(LabelledGame { game, labels: edges::complete(columns, has_labels.then_some(labels), size) })
}

/// Of the lines that are neither rows nor labels, the one that was most likely meant as a row. It
/// is `None` if they can all be skipped as titles or drawn rules.
fn likeliest_bad_row<'a>(
    strays: &[&'a GridLine<'a>],
    rows: &[&GridLine],
    size: Size,
) -> Option<&'a GridLine<'a>> {
    let is_between_rows = |line: &GridLine| {
        let above = rows.iter().filter(|row| row.number < line.number).count();
        0 < above && above < rows.len()
    };
    let is_bad_row = |line: &&GridLine| {
        let is_drawn_rule = !line.text.contains(|c: char| c.is_alphanumeric() || c == '.');
        let has_one_fault = line.known + usize::from(line.has_shape) >= size.width().max(3);
        let could_be_a_row = rows.is_empty()
            || line.known > 0
            || line.text.contains('.')
            || matches!(line.fault, Some(ShotLogError::NotALabel(_)));
        (is_between_rows(line) && !is_drawn_rule)
            || has_one_fault
            || (rows.len() < size.height() && could_be_a_row)
    };
    let likeness = |line: &&GridLine| Reverse((line.known, line.has_shape, is_between_rows(line)));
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
