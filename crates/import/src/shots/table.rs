//! Shot logs that are tables, as spreadsheets and programs save them.

use std::collections::HashSet;

use fleetgen_core::{EdgeLabels, Game, Outcome, Rules, Size};

use super::address::Address;
use super::columns::{ShotColumns, has_row_first, is_header, value};
use super::log::{Log, LoggedShot, MAX_SHOTS};
use super::parse::{is_blank, parse_shot};
use super::{GameHints, ShotLogError, spare_columns};
use crate::table::{Header, Preview, Row, Selection, Separator, TableReader, excerpt};
use crate::{Origin, Pairs, Role, TableError, decoded};

/// What the rows of a table hold.
#[derive(Default)]
struct Body {
    /// The rows that the user chose, without any that are shot lines.
    rows: Vec<Row>,
    /// The shots of the chosen rows, each with true if its row is a shot line such as `B7 miss`.
    shots: Vec<(LoggedShot, bool)>,
    /// The cells of all rows. The other games of a table show where its numbers start, too.
    numbers: HashSet<[usize; 2]>,
    /// True if the table has a column that can say "sunk", or any row says it.
    tells_sinkings: bool,
}

/// Reads a table of shots. It gives `None` if the text has no titles that we know.
pub(super) fn read(
    rules: &Rules,
    text: &str,
    hints: &GameHints,
) -> Result<Option<Log>, ShotLogError> {
    let named = &hints.table.columns;
    // NumPy writes its titles as a comment, so a comment is the header if no other row is.
    let is_comment = |header: &Header| header.titles()[0].starts_with(['#', '/']);
    let found =
        Preview::find_header(text, |header| is_header(header, named) && !is_comment(header))
            .or_else(|| Preview::find_header(text, |header| is_header(header, named)));
    let Some((separator, mut header)) = found else { return Ok(None) };
    let header_line = header.line();
    let preview = Preview::new(text, separator);
    let mut first_rows: Vec<&Row> =
        preview.filled_rows().filter(|row| row.line() > header_line).collect();
    let is_numbered = |row: &&Row| {
        row.text()
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let has_comments = !first_rows.iter().all(is_numbered);
    first_rows.retain(|row| !(has_comments && is_skipped(row.text())));
    let is_commented_out = is_comment(&header);
    let is_short = |row: &&Row| row.len() < header.titles().len();
    if separator == Separator::Spaces
        && header.titles()[0] == "#"
        && first_rows.iter().any(is_short)
    {
        header = Header::new(&header.titles()[1..]);
    }
    let columns = ShotColumns::new(&header, named, &first_rows, rules.fleet());
    // A comment such as `# x, y` above shot lines only describes them.
    let is_only_a_line = |row: &&Row| {
        parse_shot(0, row.text()).is_ok()
            && !columns.as_ref().is_ok_and(|columns| columns.logged_shot(row).is_ok())
    };
    if is_commented_out && !has_row_first(&header) && first_rows.iter().all(is_only_a_line) {
        return Ok(None);
    }
    let columns = columns.map_err(|cause| cause.at_line(header_line))?;

    let table = ShotTable { header, header_line, columns, has_comments };
    let mut selection = Selection::new(&table.header, &hints.table.filters)?;
    let mut body = Body::default();
    table.read_rows(text, separator, &mut selection, &mut body)?;
    spare_columns::check(
        &table.header,
        &table.columns,
        &selection,
        named,
        &body.rows,
        rules.size(),
    )?;
    if body.shots.len() > MAX_SHOTS {
        return Err(ShotLogError::TooManyShots);
    }
    selection.finish()?;
    table.play(body, rules, hints).map(Some)
}

/// Whether a line is blank or a comment. A spreadsheet's error, such as `#N/A`, starts no comment.
fn is_skipped(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    is_blank(line) && !ERRORS.iter().any(|error| line.starts_with(error))
}

struct ShotTable {
    header: Header,
    header_line: u64,
    columns: ShotColumns,
    /// False if the rows are numbered `#1`, `#2` and so on, so that `#` starts no comment.
    has_comments: bool,
}

impl ShotTable {
    fn read_rows(
        &self,
        text: &str,
        separator: Separator,
        selection: &mut Selection,
        body: &mut Body,
    ) -> Result<(), ShotLogError> {
        let mut reader = TableReader::new(decoded(text.as_bytes()), separator);
        let mut row = Row::default();
        while body.shots.len() <= MAX_SHOTS && reader.advance()? {
            // A comment is skipped before it is split, because it may have a lone quote.
            let is_comment = str::from_utf8(reader.line()).is_ok_and(is_skipped);
            if is_comment && (self.has_comments || reader.line_number() <= self.header_line) {
                continue;
            }
            reader.split(&mut row)?;
            let is_title = row.line() <= self.header_line
                && self.columns.logged_shot(&row).is_err()
                && parse_shot(0, row.text()).is_err();
            // Where files were joined, the turns show whether a second game starts.
            let is_join = self.header.is_repeated_by(&row) && !self.columns.turns.is_empty();
            if row.is_blank() || is_title || is_join {
                continue;
            }
            if let Some(address) = self.columns.address(&row) {
                body.numbers.insert(address.numbers().map(|number| number.min(Size::MAX_SIDE + 1)));
            }
            body.tells_sinkings = body.tells_sinkings
                || self.columns.can_say_sunk()
                || matches!(self.columns.outcome(&row), Ok(Outcome::Sunk(_)));
            if !self.is_chosen(&row, selection)? {
                continue;
            }
            match self.columns.logged_shot(&row) {
                Ok(logged) => {
                    body.rows.push(row.clone());
                    body.shots.push((logged, false));
                }
                Err(cause) => body.shots.push((self.shot_line(&row, cause)?, true)),
            }
        }
        Ok(())
    }

    /// Whether a row passes the filters. A spreadsheet may name a game or a player only in the
    /// first of its rows, so a row that fails for an empty field is an error.
    fn is_chosen(&self, row: &Row, selection: &mut Selection) -> Result<bool, ShotLogError> {
        let mut last_column = 0;
        let is_kept = selection.keeps(|column| {
            last_column = column;
            row.field(column)
        });
        if !is_kept && row.field(last_column).is_empty() {
            let title = self.header.titles()[last_column].clone();
            return Err(ShotLogError::EmptyChoice(title).at_line(row.line()));
        }
        Ok(is_kept)
    }

    /// Reads a row that does not fit the columns as a shot line, or else fails with `cause`.
    fn shot_line(&self, row: &Row, cause: ShotLogError) -> Result<LoggedShot, ShotLogError> {
        let is_line = |logged: &LoggedShot| {
            let has_own_cell = logged.address.has_letters() || self.columns.cell == Some(0);
            has_own_cell && (row.filled_len() == 1 || self.columns.address(row).is_none())
        };
        let cause =
            if self.header.is_repeated_by(row) { ShotLogError::RepeatedHeader } else { cause };
        parse_shot(row.line(), row.text())
            .ok()
            .filter(is_line)
            .ok_or_else(|| cause.at_line(row.line()))
    }

    /// Fires the shots, in the order of their turns if every row has one.
    fn play(&self, mut body: Body, rules: &Rules, hints: &GameHints) -> Result<Log, ShotLogError> {
        let size = rules.size();
        if self.is_row_first(&body, hints, size)? {
            for (logged, _) in body.shots.iter_mut().filter(|(_, is_line)| !is_line) {
                logged.address = logged.address.transposed();
            }
            body.numbers = body.numbers.iter().map(|&[y, x]| [x, y]).collect();
        }
        let first = body.shots.iter().find(|(_, is_line)| !is_line);
        let notation = first.map_or(Address::STANDARD, |(logged, _)| logged.address);
        let origin =
            hints.table.origin.or_else(|| Origin::proved_by(body.numbers.iter().copied(), size));
        let origin = origin
            .or(notation.has_letters().then_some(Origin::One))
            .ok_or(TableError::UnknownOrigin)?;
        let mut log = Log::new(rules, hints, notation.labels(origin, size));
        let allows_lines = !notation.has_letters() || log.labels == EdgeLabels::standard(size);

        for index in self.firing_order(&body)? {
            let (logged, is_line) = body.shots[index].clone();
            let is_like_first = logged.address.letters() == notation.letters();
            let is_readable = if is_line { allows_lines } else { is_like_first };
            if !is_readable {
                return Err(ShotLogError::MixedCells(excerpt(&logged.name)).at_line(logged.line));
            }
            let origin = if is_line { logged.address.usual_origin() } else { origin };
            log.fire(logged, origin)?;
        }
        if !body.tells_sinkings && hints.announce.is_none() && hits_cover_a_ship(&log.game) {
            return Err(ShotLogError::CannotSaySunk);
        }
        Ok(log)
    }

    /// Whether a column of whole cells, such as `B7` or `(1, 6)`, gives the row before the column.
    fn is_row_first(
        &self,
        body: &Body,
        hints: &GameHints,
        size: Size,
    ) -> Result<bool, ShotLogError> {
        let Some(cell) = self.columns.cell else { return Ok(false) };
        let addresses = || body.rows.iter().filter_map(|row| self.columns.address(row));
        if let Some([x, y]) = self.columns.xy {
            let agrees = |turn: fn(Address) -> Address| {
                [Origin::Zero, Origin::One].into_iter().any(|origin| {
                    let own = |row| self.columns.xy_address(row)?.cell(origin, size);
                    body.rows
                        .iter()
                        .zip(addresses())
                        .all(|(row, cell)| own(row) == turn(cell).cell(Origin::One, size))
                })
            };
            return match (agrees(|cell| cell), agrees(Address::transposed)) {
                (false, false) => Err(self.same_role(Role::Cell, &[cell, x, y])),
                (is_column_first, _) => Ok(!is_column_first),
            };
        }
        if addresses().any(Address::has_letters) || addresses().all(|cell| cell.x == cell.y) {
            return Ok(false);
        }
        let fits = |turn: fn(Address) -> Address| {
            let mut origins = [Origin::Zero, Origin::One]
                .into_iter()
                .filter(|&origin| hints.table.origin.is_none_or(|own| own == origin));
            origins.any(|origin| addresses().all(|cell| turn(cell).cell(origin, size).is_some()))
        };
        match (hints.pairs, fits(|cell| cell), fits(Address::transposed)) {
            (Some(pairs), ..) => Ok(pairs == Pairs::RowColumn),
            (None, true, true) => Err(ShotLogError::UnknownPairs),
            (None, _, is_row_first) => Ok(is_row_first),
        }
    }

    /// The indices of the shots in the order fired. Every column that numbers all the rows must
    /// give the same order.
    fn firing_order(&self, body: &Body) -> Result<Vec<usize>, ShotLogError> {
        let as_written = Vec::from_iter(0..body.shots.len());
        let order = |&column: &usize| {
            let turn = |row| {
                value(row, column)?
                    .trim_start_matches('#')
                    .trim_end_matches('.')
                    .parse::<u64>()
                    .ok()
            };
            let turns: Vec<u64> = body.rows.iter().filter_map(turn).collect();
            let is_complete =
                turns.len() == as_written.len() && turns.iter().min() < turns.iter().max();
            let mut order = is_complete.then(|| as_written.clone())?;
            order.sort_by_key(|&index| turns[index]);
            Some(order)
        };
        let mut orders: Vec<Vec<usize>> = self.columns.turns.iter().filter_map(order).collect();
        orders.dedup();
        if orders.len() > 1 {
            return Err(self.same_role(Role::Turn, &self.columns.turns));
        }
        Ok(orders.pop().unwrap_or(as_written))
    }

    fn same_role(&self, role: Role, columns: &[usize]) -> ShotLogError {
        let titles = columns.iter().map(|&column| self.header.titles()[column].clone()).collect();
        TableError::SameRole { role, titles }.into()
    }
}

/// Whether some ship could lie wholly on hits. If none can, it does not matter whether sinkings
/// are announced.
fn hits_cover_a_ship(game: &Game) -> bool {
    let is_hit = |cell| game.shot_at(cell).is_some_and(|shot| shot.outcome != Outcome::Miss);
    let shortest = game.rules().ships().iter().map(|ship| ship.length).min().unwrap_or(1);
    game.rules().size().placements(shortest).any(|placement| placement.cells(shortest).all(is_hit))
}
