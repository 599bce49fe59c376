//! Shots as a picture, which does not show their order.

use csv::{ReaderBuilder, Trim, WriterBuilder};

use super::legend::{Legend, Meaning, sign_of};
use super::{Game, Outcome, Shot, ShotLogError};
use fleetgen_core::{Cell, Rules, Size};

/// Reads a grid with a sign for each cell. Separators, labels round the edge, titles and blank
/// lines are optional.
///
/// A grid that marks [only the sinking shots](Legend) says as much as a log that ends with
/// them, and gives that log.
///
/// ```
/// use fleetgen_core::{Rules, Spacing};
/// use fleetgen_import::{Legend, read_grid};
///
/// let rules = Rules::new("4x2".parse()?, "3".parse()?, Spacing::Touch)?;
/// let game = read_grid(&rules, "  A B C D\n1 . x . o\n2 . . . .", &Legend::default())?;
/// assert_eq!(game.count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_grid(rules: &Rules, text: &str, legend: &Legend) -> Result<Game, ShotLogError> {
    legend.check(rules.fleet())?;
    let width = rules.size().width();
    let is_sign = |sign: &String| legend.read(sign, rules.fleet()).is_some();
    let mut rows = Vec::new();
    // The first line that is no row. It is at fault only if a row is missing.
    let mut stray = None;
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let readings = readings(text.trim_start_matches('\u{feff}'), width, rows.len());
        if text.trim().is_empty()
            || readings.iter().any(|signs| is_heading(signs) && !signs.iter().all(is_sign))
        {
            continue;
        }
        if let Some(row) = readings.iter().find(|signs| signs.iter().all(is_sign)) {
            rows.push(row.clone());
            continue;
        }
        let fault = match readings.iter().flatten().find(|sign| !is_sign(sign)) {
            Some(sign) => ShotLogError::Sign(sign.chars().take(40).collect()),
            None => ShotLogError::RowWidth(width),
        };
        stray = stray.or(Some(fault.at_line(line)));
    }
    // A spreadsheet's empty rows are no part of a grid that has a sign in every cell.
    let is_empty = |row: &Vec<String>| row.iter().all(String::is_empty);
    let has_no_gap = |row: &Vec<String>| is_empty(row) || !row.iter().any(String::is_empty);
    if rows.len() > rules.size().height() && rows.iter().all(has_no_gap) {
        rows.retain(|row| !is_empty(row));
    }
    match stray {
        Some(fault) if rows.len() < rules.size().height() => Err(fault),
        _ => read_grid_rows(rules, &rows, legend),
    }
}

/// As [`read_grid`], from signs that are already apart.
pub fn read_grid_rows(
    rules: &Rules,
    rows: &[Vec<String>],
    legend: &Legend,
) -> Result<Game, ShotLogError> {
    legend.check(rules.fleet())?;
    let size = rules.size();
    if rows.len() != size.height() {
        return Err(ShotLogError::GridHeight { found: rows.len(), size });
    }
    let mut game = Game::without_order(rules);
    let mut sinkings = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        if row.len() != size.width() {
            return Err(ShotLogError::RowWidth(size.width()).at_line(y + 1));
        }
        for (x, sign) in row.iter().enumerate() {
            let unknown = || ShotLogError::Sign(sign.chars().take(40).collect()).at_line(y + 1);
            let cell = Cell { x: x as u8, y: y as u8 };
            match legend.read(sign, rules.fleet()).ok_or_else(unknown)? {
                Meaning::Unknown => {}
                Meaning::Shot(outcome) => game.fire(Shot { cell, outcome })?,
                Meaning::Sinking(ship) => {
                    sinkings.push(Shot { cell, outcome: Outcome::Sunk(ship) });
                }
            }
        }
    }
    if sinkings.is_empty() { Ok(game) } else { ending_with(&game, sinkings) }
}

/// The shots of a grid as a log, with some sinkings after all the rest.
fn ending_with(grid: &Game, sinkings: Vec<Shot>) -> Result<Game, ShotLogError> {
    if grid.shots().iter().any(|shot| matches!(shot.outcome, Outcome::Sunk(_))) {
        return Err(ShotLogError::SunkAndSinking);
    }
    let mut game = Game::new(grid.rules());
    for shot in grid.shots().iter().cloned().chain(sinkings) {
        game.fire(shot)?;
    }
    Ok(game)
}

/// The signs from which [`read_grid_rows`] makes this game, unless its shots are in order.
pub fn grid_rows(game: &Game) -> Option<Vec<Vec<String>>> {
    let size = game.rules().size();
    let signs: Vec<String> =
        size.cells().map(|cell| sign_of(game.shot_at(cell).map(|shot| &shot.outcome))).collect();
    (!game.is_in_order()).then(|| signs.chunks(size.width()).map(Vec::from).collect())
}

/// The same as the lines of a text for [`read_grid`].
pub fn grid_lines(game: &Game) -> Option<Vec<String>> {
    let line = |row: Vec<String>| {
        if row.iter().all(|sign| sign.len() == 1) {
            return row.concat();
        }
        let mut csv = WriterBuilder::new().from_writer(Vec::new());
        csv.write_record(&row).expect("a vector takes any write");
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).trim_end_matches('\n').into()
    };
    Some(grid_rows(game)?.into_iter().map(line).collect())
}

/// Each way to take a line as the signs of row `y`, with or without its label at either end.
fn readings(line: &str, width: usize, y: usize) -> Vec<Vec<String>> {
    let fields = |delimiter: u8| {
        let mut csv = ReaderBuilder::new();
        let mut csv = csv
            .delimiter(delimiter)
            .has_headers(false)
            .trim(Trim::All)
            .from_reader(line.as_bytes());
        Some(csv.records().next()?.ok()?.iter().map(String::from).collect::<Vec<_>>())
    };
    let delimited = b",;\t|"
        .iter()
        .filter(|byte| line.as_bytes().contains(byte))
        .filter_map(|&byte| fields(byte));
    let is_frame = |c: char| c.is_whitespace() || c == '|';
    let words = line.split(is_frame).filter(|word| !word.is_empty()).map(String::from).collect();
    let characters =
        |text: &str| text.chars().filter(|&c| !is_frame(c)).map(String::from).collect();
    let unlabelled = line.trim_matches(|c: char| c.is_ascii_digit() || c == ':' || is_frame(c));
    let whole = vec![line.trim().to_owned()];

    let mut readings = Vec::new();
    for signs in delimited.chain([words, characters(line), characters(unlabelled), whole]) {
        // The label must be that of this row, or else a row with a sign too many would pass.
        let is_label = |at: usize| {
            let label = signs[at].trim_end_matches([':', '.', ')']);
            let is_number = label.parse().is_ok_and(|number: usize| number == y || number == y + 1);
            is_number
                || label.eq_ignore_ascii_case(&Cell::column_name(y.min(Size::MAX_SIDE - 1) as u8))
        };
        let is_edge = |at: usize| signs[at].is_empty() || is_label(at);
        let first = match signs.len().checked_sub(width) {
            Some(0) => 0,
            Some(1) if is_label(0) => 1,
            Some(1) if signs[width].is_empty() => 0,
            Some(1) if signs[0].is_empty() => 1,
            Some(2) if is_edge(0) && is_edge(width + 1) => 1,
            _ => continue,
        };
        readings.push(signs[first..first + width].to_vec());
    }
    readings
}

/// Whether some signs are the letters or the numbers of the columns.
fn is_heading(signs: &[String]) -> bool {
    let is_letter = |(x, sign): (u8, &String)| sign.eq_ignore_ascii_case(&Cell::column_name(x));
    let counts_from =
        |first: usize| (first..).zip(signs).all(|(number, sign)| sign.parse() == Ok(number));
    (0..).zip(signs).all(is_letter) || counts_from(0) || counts_from(1)
}
