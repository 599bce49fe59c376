//! Shots as a picture, which does not show their order.

use csv::{ReaderBuilder, Trim, WriterBuilder};

use super::legend::{Legend, Meaning, sign_of};
use super::{Game, Outcome, Shot, ShotError};
use crate::{Cell, Rules, Size};

impl Game {
    /// Reads a grid with a sign for each cell. Separators, labels round the edge, titles and blank
    /// lines are optional.
    ///
    /// A grid that marks [only the sinking shots](Legend) says as much as a log that ends with
    /// them, and gives that log.
    ///
    /// ```
    /// use fleetgen_core::{Game, Legend, Rules, Spacing};
    ///
    /// let rules = Rules::new("4x2".parse()?, "3".parse()?, Spacing::Touch)?;
    /// let game = Game::from_grid(&rules, "  A B C D\n1 . x . o\n2 . . . .", &Legend::default())?;
    /// assert_eq!(game.count()?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_grid(rules: &Rules, text: &str, legend: &Legend) -> Result<Self, ShotError> {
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
                Some(sign) => ShotError::Sign(sign.chars().take(40).collect()),
                None => ShotError::RowWidth(width),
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
            _ => Self::from_signs(rules, &rows, legend),
        }
    }

    /// As [`Game::from_grid`], from signs that are already apart.
    pub fn from_signs(
        rules: &Rules,
        rows: &[Vec<String>],
        legend: &Legend,
    ) -> Result<Self, ShotError> {
        legend.check(rules.fleet())?;
        let size = rules.size();
        if rows.len() != size.height() {
            return Err(ShotError::GridHeight { found: rows.len(), size });
        }
        let mut game = Self { is_in_order: false, ..Self::new(rules) };
        let mut sinkings = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            if row.len() != size.width() {
                return Err(ShotError::RowWidth(size.width()).at_line(y + 1));
            }
            for (x, sign) in row.iter().enumerate() {
                let unknown = || ShotError::Sign(sign.chars().take(40).collect()).at_line(y + 1);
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
        if sinkings.is_empty() { Ok(game) } else { game.ending_with(sinkings) }
    }

    /// The shots of a grid as a log, with some sinkings after all the rest.
    fn ending_with(mut self, sinkings: Vec<Shot>) -> Result<Self, ShotError> {
        if self.shots.iter().any(|shot| matches!(shot.outcome, Outcome::Sunk(_))) {
            return Err(ShotError::SunkAndSinking);
        }
        self.is_in_order = true;
        for shot in sinkings {
            self.fire(shot)?;
        }
        Ok(self)
    }

    /// The signs from which [`Game::from_signs`] makes this game, unless its shots are in order.
    pub fn signs(&self) -> Option<Vec<Vec<String>>> {
        let size = self.rules.size();
        let signs: Vec<String> = size
            .cells()
            .map(|cell| sign_of(self.shot_at(cell).map(|shot| &shot.outcome)))
            .collect();
        (!self.is_in_order).then(|| signs.chunks(size.width()).map(Vec::from).collect())
    }

    /// The same as the lines of a text for [`Game::from_grid`].
    pub fn grid_lines(&self) -> Option<Vec<String>> {
        let line = |row: Vec<String>| {
            if row.iter().all(|sign| sign.len() == 1) {
                return row.concat();
            }
            let mut csv = WriterBuilder::new().from_writer(Vec::new());
            csv.write_record(&row).expect("a vector takes any write");
            String::from_utf8_lossy(&csv.into_inner().unwrap_or_default())
                .trim_end_matches('\n')
                .into()
        };
        Some(self.signs()?.into_iter().map(line).collect())
    }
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
