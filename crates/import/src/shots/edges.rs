//! The labels along the edges of a grid.

use fleetgen_core::{EdgeLabels, Size};

use super::ShotLogError;
use super::address::Coordinate;
use crate::table::{excerpt, plain_number};

/// A field as a label in upper case, if it is a number or one or two letters, as in `7`, `b` or `7:`.
pub(crate) fn label(field: &str) -> Option<String> {
    let label = plain_number(field).trim_end_matches([':', '.', ')']);
    let is_letters =
        label.chars().all(char::is_alphabetic) && matches!(label.chars().count(), 1 | 2);
    let number = label.parse::<u8>().ok().map(|number| number.to_string());
    number.or(is_letters.then(|| label.to_uppercase()))
}

/// Fails unless some labels count up or down. Otherwise neighbours in the text might not be
/// neighbours on the board.
pub(crate) fn check_order(labels: &[String]) -> Result<(), ShotLogError> {
    // Many boards leave out a letter that looks like another sign.
    let has_gap = |low: &str, high: &str| matches!((low, high), ("H", "J") | ("И", "К"));
    let rank = |label: &str| match Coordinate::parse(label) {
        Some(Coordinate::Number(number)) => number,
        Some(Coordinate::Letters(index)) => 1000 + index,
        None => 2000 + label.chars().map(|letter| letter as usize).sum::<usize>(),
    };
    let follows = |low: &str, high: &str| rank(low) + 1 == rank(high) || has_gap(low, high);
    let counts_up = labels.windows(2).all(|pair| follows(&pair[0], &pair[1]));
    let counts_down = labels.windows(2).all(|pair| follows(&pair[1], &pair[0]));
    if counts_up || counts_down {
        Ok(())
    } else {
        Err(ShotLogError::LabelOrder(excerpt(&labels.join(" "))))
    }
}

/// The labels of the columns, if a line that is not a row of the grid gives them. It may have a
/// word in its corner.
pub(super) fn column_labels(line: &str, width: usize) -> Result<Option<Vec<String>>, ShotLogError> {
    let words: Vec<&str> = line
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .filter(|word| !word.is_empty())
        .collect();
    let from_one: Vec<String> = (1..=width).map(|number| number.to_string()).collect();
    let last_digits: String = from_one.iter().filter_map(|number| number.chars().last()).collect();
    if [from_one.concat(), last_digits].contains(&words.concat()) {
        return Ok(Some(from_one));
    }
    let characters: Option<Vec<String>> = words.concat().matches(|_| true).map(label).collect();
    if let Some(labels) =
        characters.filter(|labels| labels.len() == width && check_order(labels).is_ok())
    {
        return Ok(Some(labels));
    }
    let mut labels: Vec<String> = words.iter().rev().map_while(|word| label(word)).collect();
    labels.reverse();
    if labels.len() > 2 && labels.len() != width && check_order(&labels).is_ok() {
        return Err(ShotLogError::RowWidth(width));
    }
    let labels = labels.split_off(labels.len().saturating_sub(width));
    let is_distinct = (0..labels.len()).all(|index| !labels[..index].contains(&labels[index]));
    let is_heading = labels.len() == width && words.len() <= width + 2 && is_distinct;
    match check_order(&labels) {
        Ok(()) if is_heading && width > 1 => Ok(Some(labels)),
        Err(fault) if is_heading && width > 3 => Err(fault),
        _ => Ok(None),
    }
}

/// The labels of both edges. An edge that has none gets labels that suit those of the other.
pub(super) fn complete(
    columns: Option<Vec<String>>,
    rows: Option<Vec<String>>,
    size: Size,
) -> EdgeLabels {
    let standard = EdgeLabels::standard(size);
    let numbers = |first: usize, side: usize| {
        (first..first + side).map(|number| number.to_string()).collect()
    };
    let has_letter_rows = rows.iter().flatten().any(|label| label.parse::<u8>().is_err());
    let has_column_zero = columns.iter().flatten().any(|label| label == "0");
    EdgeLabels {
        columns: columns.unwrap_or(if has_letter_rows {
            numbers(1, size.width())
        } else {
            standard.columns
        }),
        rows: rows.unwrap_or(if has_column_zero {
            numbers(0, size.height())
        } else {
            standard.rows
        }),
    }
}
