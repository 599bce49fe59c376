//! Grids with a number for each cell: priors, and the occupancies that priors are fitted to.
//!
//! A grid is read as it is drawn, with its first row at the top, whatever its labels are.

use fleetgen_core::{Cell, Prior, PriorError, Size};
use serde_json::Value;

use crate::shots::edges;
use crate::table::{Preview, ReadError, Row, Separator, TableReader, excerpt, listed, title_key};

/// The most rows that are read. That is enough for the largest board in one column, with titles.
const MAX_ROWS: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE;

/// Why a text is not a grid of numbers for a board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NumberGridError {
    #[error("it has no grid of numbers; give a row of numbers for each row of the board")]
    NoGrid,
    #[error("it is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("each of the keys {} could hold the grid; keep only one", listed(.0))]
    SeveralGrids(Vec<String>),
    #[error("cell {cell} has {text:?}, which is not a number; write one such as 2 or 0.5")]
    NotANumber { cell: Cell, text: String },
    #[error(
        "cell {cell} has {text:?}, whose mark could separate thousands or decimals; save the grid \
         with decimal points, commas between cells, and no marks between thousands"
    )]
    AmbiguousMark { cell: Cell, text: String },
    #[error("the labels {0:?} are out of order; sort the grid, so that it looks like the board")]
    LabelOrder(String),
    #[error(transparent)]
    Table(#[from] ReadError),
    #[error(transparent)]
    Prior(#[from] PriorError),
}

/// The fields of a grid, as rows.
type Fields = Vec<Vec<String>>;

/// Reads a prior from JSON or a table.
///
/// ```
/// let text = "My weights\n;A;B\n1;1,5;1\n2;0;0,5\n";
/// let prior = fleetgen_import::read_prior(text, "2".parse()?)?;
/// assert!(prior.rows().eq([[3, 2], [0, 1]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_prior(text: &str, size: Size) -> Result<Prior, NumberGridError> {
    Ok(Prior::new(&read_numbers(text, size, &["prior", "weights"])?)?)
}

/// Reads rows of counts or shares for [`Fit::new`](fleetgen_core::Fit::new), which checks the
/// numbers. It also takes the JSON of statistics and of odds. A missing number is NaN.
pub fn read_occupancy(text: &str, size: Size) -> Result<Vec<Vec<f64>>, NumberGridError> {
    read_numbers(text, size, &["occupancy", "probability", "counts"])
}

/// `keys` are those that hold the grid in a JSON object with several grids.
fn read_numbers(text: &str, size: Size, keys: &[&str]) -> Result<Vec<Vec<f64>>, NumberGridError> {
    let is_note = |line: &str| ["```", "//"].iter().any(|start| line.starts_with(start));
    let text: &str =
        &Vec::from_iter(text.lines().map(|line| if is_note(line) { "" } else { line })).join("\n");
    let start = text.trim_start();
    match serde_json::from_str::<Value>(text) {
        Ok(value) if start.starts_with(['[', '{']) => {
            numbers(json_fields(&value, keys)?, size, false)
        }
        Err(fault) if start.starts_with('{') => Err(fault.into()),
        // Python prints lists and arrays in forms that are not quite JSON.
        _ if start.starts_with('[') && start.trim_end().ends_with([']', ',']) => {
            let words = |row: &str| {
                let words = row.split(|c: char| c.is_whitespace() || "[,".contains(c));
                Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
            };
            numbers(text.split(']').map(words).filter(|row| !row.is_empty()).collect(), size, false)
        }
        _ => read_table(text, size),
    }
}

fn json_fields(value: &Value, keys: &[&str]) -> Result<Fields, NumberGridError> {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    let row = |value: &Value| value.as_array().into_iter().flatten().map(field).collect();
    match value {
        Value::Array(rows) if rows.iter().any(Value::is_array) => {
            Ok(rows.iter().map(row).collect())
        }
        Value::Array(cells) if !cells.iter().any(Value::is_object) => Ok(vec![row(value)]),
        Value::Object(members) => {
            let mut grids =
                Vec::from_iter(members.iter().filter(|(key, _)| keys.contains(&&*title_key(key))));
            if grids.is_empty() {
                grids.extend(members.iter().filter(|(_, member)| member[0].is_array()));
            }
            match grids[..] {
                [] => Err(NumberGridError::NoGrid),
                [(_, grid)] => json_fields(grid, keys),
                _ => Err(NumberGridError::SeveralGrids(
                    grids.iter().map(|&(key, _)| key.clone()).collect(),
                )),
            }
        }
        _ => Err(NumberGridError::NoGrid),
    }
}

/// Reads a table by the first separator that gives a whole grid. If none does, the error is that of
/// the likeliest separator that gives any rows of numbers.
fn read_table(text: &str, size: Size) -> Result<Vec<Vec<f64>>, NumberGridError> {
    let mut error = NumberGridError::NoGrid;
    // A table of one column has no separator.
    for preview in Preview::all(text).into_iter().chain([Preview::new(text, Separator::Spaces)]) {
        let has_semicolons = preview.separator == Separator::Delimiter(b';');
        match table_fields(text, &preview, size)
            .and_then(|fields| numbers(fields, size, has_semicolons))
        {
            Ok(rows) => return Ok(rows),
            Err(fault) if matches!(error, NumberGridError::NoGrid) => error = fault,
            Err(_) => {}
        }
    }
    Err(error)
}

/// The fields of a table, without its titles, notes, labels and empty margins.
fn table_fields(text: &str, preview: &Preview, size: Size) -> Result<Fields, NumberGridError> {
    let mut reader = TableReader::new(text.as_bytes(), preview.separator);
    let mut row = Row::default();
    let mut rows = Fields::new();
    while reader.read_row(&mut row)? {
        if rows.len() == MAX_ROWS {
            return Err(NumberGridError::NoGrid);
        }
        // A line with no letter or digit is a drawn rule.
        if row.text().contains(char::is_alphanumeric) {
            rows.push(row.fields().take(row.filled_len()).map(String::from).collect());
        }
    }
    let is_number = |field: &str| number(field, '.').or(number(field, ',')).is_some();
    let count_numbers = |row: &[String]| row.iter().filter(|field| is_number(field)).count();
    let most_numbers = rows.iter().map(|row| count_numbers(row)).max().unwrap_or(0);
    let is_grid_row = |row: &Vec<String>| 2 * count_numbers(row) > most_numbers;
    let first = rows.iter().position(is_grid_row).ok_or(NumberGridError::NoGrid)?;
    rows.truncate(rows.iter().rposition(is_grid_row).unwrap_or(first) + 1);
    let mut grid = rows.split_off(first);

    let last_fields = |row: &[String]| row[row.len().saturating_sub(size.width())..].to_vec();
    let counts =
        |fields: &[String]| labels(fields).is_some_and(|all| edges::check_order(&all).is_ok());
    let margin = |row: &Vec<String>| row.iter().take_while(|field| field.is_empty()).count();
    let has_empty_corner =
        grid.len() > 1 && grid[1..].iter().all(|row| margin(row) < margin(&grid[0]));
    if (has_empty_corner || grid.len() == size.height() + 1) && counts(&last_fields(&grid[0])) {
        grid.remove(0);
    } else if let Some(heading) = rows.last().filter(|row| row.len() >= size.width().max(3)) {
        check_order(&last_fields(heading))?;
    }

    let margin = grid.iter().map(margin).min().unwrap_or(0);
    grid.iter_mut().for_each(|row| drop(row.drain(..margin)));
    let firsts = Vec::from_iter(grid.iter().map(|row| row[0].clone()));
    let has_spare_column = grid.iter().any(|row| row.len() == size.width() + 1);
    // Labels above the grid can show that it has labels at its side, even if a column is missing.
    let has_other_heading = rows.last().is_some_and(|heading| {
        let above_grid = heading.get(margin..).unwrap_or_default();
        let fits_grid = above_grid.len() == size.width() && counts(above_grid);
        !fits_grid && heading.last_chunk::<2>().is_some_and(|last| counts(last))
    });
    let is_word = |field: &String| !field.is_empty() && !is_number(field);
    if firsts.iter().all(is_word) || ((has_spare_column || has_other_heading) && counts(&firsts)) {
        check_order(&firsts)?;
        grid.iter_mut().for_each(|row| drop(row.remove(0)));
    }
    Ok(grid)
}

fn labels(fields: &[String]) -> Option<Vec<String>> {
    fields.iter().map(|field| edges::label(field)).collect()
}

/// Fails if some fields are all labels, and do not count up or down.
fn check_order(fields: &[String]) -> Result<(), NumberGridError> {
    match labels(fields) {
        Some(labels) if edges::check_order(&labels).is_err() => {
            Err(NumberGridError::LabelOrder(excerpt(&labels.join(" "))))
        }
        _ => Ok(()),
    }
}

/// The numbers of a grid. One row or column with a field for each cell is folded to fit the board.
/// `has_semicolons` is true for the CSV of the countries in which a point separates thousands.
fn numbers(
    mut fields: Fields,
    size: Size,
    has_semicolons: bool,
) -> Result<Vec<Vec<f64>>, NumberGridError> {
    let width = |fields: &Fields| fields.iter().map(Vec::len).max().unwrap_or(0);
    if (fields.len() == 1 || width(&fields) == 1) && fields.concat().len() == size.area() {
        fields = fields.concat().chunks(size.width()).map(Vec::from).collect();
    }
    if width(&fields) == 0 {
        return Err(NumberGridError::NoGrid);
    }
    let grid = Size::new(width(&fields), fields.len()).map_err(PriorError::NotABoard)?;
    if grid != size {
        return Err(PriorError::WrongSize { grid, board: size }.into());
    }
    let field = |cell: Cell| {
        fields[usize::from(cell.y)].get(usize::from(cell.x)).map_or("", String::as_str)
    };
    let read = |decimal_mark: char| -> Result<Vec<f64>, Cell> {
        let read_cell = |cell| match field(cell) {
            "" => Ok(f64::NAN),
            text => number(text, decimal_mark).ok_or(cell),
        };
        size.cells().map(read_cell).collect()
    };
    let has_commas = size.cells().any(|cell| field(cell).contains(','));
    let cells = match (read('.'), read(',')) {
        (Ok(by_point), Ok(by_comma)) if has_commas || has_semicolons => {
            // If the mark changes every number alike, the proportions are the same either way.
            let mut changed = size
                .cells()
                .zip(by_point.iter().zip(&by_comma))
                .filter(|(_, (a, b))| a.partial_cmp(b).is_some_and(|order| order.is_ne()));
            let has_unchanged = by_point.iter().zip(&by_comma).any(|(a, b)| a == b && *a != 0.0);
            if let Some((cell, _)) = changed.next().filter(|_| has_unchanged) {
                return Err(NumberGridError::AmbiguousMark { cell, text: excerpt(field(cell)) });
            }
            by_point
        }
        (Ok(cells), _) | (_, Ok(cells)) => cells,
        (Err(by_point), Err(by_comma)) => {
            let cell =
                if size.index(by_point) > size.index(by_comma) { by_point } else { by_comma };
            return Err(NumberGridError::NotANumber { cell, text: excerpt(field(cell)) });
        }
    };
    Ok(cells.chunks(size.width()).map(Vec::from).collect())
}

/// A number or a percentage with a point or a comma as its decimal mark. The other of those, or a
/// space, may separate its thousands.
fn number(text: &str, decimal_mark: char) -> Option<f64> {
    if let Some(percentage) = text.strip_suffix('%') {
        return Some(
            number(percentage.trim_end_matches([' ', '\u{a0}', '%']), decimal_mark)? / 100.0,
        );
    }
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let groups = Vec::from_iter(whole.split([',', '.', ' ', '\u{a0}', '\u{202f}']));
    let is_grouped = matches!(groups[0].len(), 1..=3)
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let point = if text.contains(decimal_mark) { "." } else { "" };
    format!("{}{point}{fraction}", groups.concat()).parse().ok()
}
