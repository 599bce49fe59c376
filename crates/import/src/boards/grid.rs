//! A board as a grid of labels, and the labels that mean water.

use std::borrow::Cow;

use fleetgen_core::{Ship, Size};

use super::Hints;

/// The number of cells of the largest board.
pub(super) const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// A label for each cell of a board, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelGrid {
    /// The distinct labels, in order of first appearance.
    pub(super) labels: Vec<String>,
    /// For each cell, the index of its label in `labels`.
    pub(super) cells: Vec<u16>,
    /// The cells in a row, unless they came as one flat list.
    pub(super) width: Option<usize>,
}

impl LabelGrid {
    /// A grid of numbers, with at most 64 x 64 of them.
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>, width: Option<usize>) -> Self {
        let mut grid = Self { width, ..Self::default() };
        numbers.into_iter().for_each(|number| grid.push(&number_label(number)));
        grid
    }

    /// Adds a cell. Past the size of the largest board, only the number of cells is kept.
    #[inline]
    pub(super) fn push(&mut self, label: &str) {
        if self.cells.len() >= MAX_CELLS {
            return self.cells.push(0);
        }
        // Most labels are one byte, and the first byte settles most comparisons without a call.
        let is_same = |known: &String| {
            known.len() == label.len()
                && known.as_bytes().first() == label.as_bytes().first()
                && (label.len() <= 1 || known == label)
        };
        let index = self.labels.iter().position(is_same).unwrap_or_else(|| {
            self.labels.push(label.into());
            self.labels.len() - 1
        });
        self.cells.push(index as u16);
    }

    /// Adds some cells. Labels of one byte are found by a table, with no search to mispredict.
    #[inline]
    pub(super) fn extend<'a>(&mut self, labels: impl ExactSizeIterator<Item = &'a str>) {
        const UNSEEN: u16 = u16::MAX;
        let mut indices = [UNSEEN; 128];
        self.cells.reserve(labels.len());
        for label in labels {
            let &[byte] = label.as_bytes() else {
                self.push(label);
                continue;
            };
            let index = &mut indices[usize::from(byte & 127)];
            if *index == UNSEEN {
                self.push(label);
                *index = self.cells[self.cells.len() - 1];
            } else {
                self.cells.push(*index);
            }
        }
    }

    /// Gives one spelling to the labels of a text that are the same number, such as `1` and `1.0`.
    pub(super) fn respell(&mut self) {
        if self.labels.iter().all(|label| plain_spelling(label) == *label) {
            return;
        }
        let mut distinct = Self::default();
        self.labels.iter().for_each(|label| distinct.push(&plain_spelling(label)));
        for cell in &mut self.cells {
            *cell = distinct.cells[usize::from(*cell)];
        }
        self.labels = distinct.labels;
    }

    /// The number of cells that each label has.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        self.cells.iter().for_each(|&label| counts[usize::from(label)] += 1);
        counts
    }

    /// One ship for each label that is not water, in order of first appearance.
    pub(super) fn ships(&self, hints: &Hints, is_zero_water: bool) -> Vec<Ship> {
        let is_water = |label: &str| {
            is_blank(label) || (is_zero_water && label == "0") || is_named_water(label, hints)
        };
        let labels = self.labels.iter().zip(self.counts()).filter(|(label, _)| !is_water(label));
        labels.map(|(label, count)| Ship::named(label, count)).collect()
    }

    /// The size of the board, if the cells came in rows.
    pub(super) fn size(&self) -> Option<Size> {
        let width = self.width?;
        Size::new(width, self.cells.len().checked_div(width)?).ok()
    }
}

/// A number as a label. A missing one is water.
pub(super) fn number_label(number: f64) -> Cow<'static, str> {
    const DIGITS: &str = "0123456789";
    let digit = number as usize;
    if digit < DIGITS.len() && digit as f64 == number {
        DIGITS[digit..=digit].into()
    } else if number.is_nan() {
        "".into()
    } else {
        number.to_string().into()
    }
}

/// A field of a text, with numbers, truth values and missing values spelled as they are in JSON
/// grids.
pub(super) fn plain_spelling(label: &str) -> Cow<'_, str> {
    let is_any_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(label));
    if label.len() <= 1 {
        label.into()
    } else if let Some(number) = label.parse().ok().filter(|number: &f64| !number.is_infinite()) {
        number_label(number)
    } else if is_any_of(&["true"]) {
        "1".into()
    } else if is_any_of(&["false"]) {
        "0".into()
    } else if is_any_of(&["null", "none", "na"]) {
        "".into()
    } else {
        label.into()
    }
}

/// Whether a label is water whatever the hints say.
pub(super) fn is_blank(label: &str) -> bool {
    matches!(label, "" | " " | "." | "·")
}

/// Whether the user named a label as water.
pub(super) fn is_named_water(label: &str, hints: &Hints) -> bool {
    hints.water.as_deref().is_some_and(|water| water == label || plain_spelling(water) == label)
}
