//! Which columns of a table hold its shots, and the shot of one row.

use fleetgen_core::{Fleet, Outcome, Target};

use super::ShotLogError;
use super::address::{Address, Coordinate};
use super::log::LoggedShot;
use super::parse::{parse_address, parse_outcome, parse_shot, without_comment};
use crate::table::{Header, Row, excerpt, plain_number};
use crate::{Columns, Role};

/// The usual titles of a role's column, as keys separated by spaces.
fn usual_titles(role: Role) -> &'static str {
    match role {
        Role::Cell => {
            "cell square coord coords coordinate coordinates position pos location shot move guess \
             target action shotcell targetcell shotposition shotcoordinate shotcoordinates"
        }
        Role::X => {
            "x col column shotx shotcol shotcolumn targetx targetcol targetcolumn guessx guesscol xcoord xpos posx colindex"
        }
        Role::Y => {
            "y row shoty shotrow targety targetrow guessy guessrow ycoord ypos posy rowindex"
        }
        Role::Result => "result outcome answer response status shotresult shotoutcome hitmisssunk",
        Role::Hit => "hit ishit washit hitmiss hitormiss",
        Role::Sunk => "sunk sank issunk wassunk sunkship shipsunk",
        Role::Ship => "ship name shipname shiptype shiphit hitship",
        Role::Length => "length size shiplength shipsize",
        Role::Turn => {
            "turn step round order number no shot move turnno turnnumber stepno stepnumber moveno \
             movenumber shotno shotnumber turnindex moveindex shotindex"
        }
        _ => "",
    }
}

/// Whether a title's key is in a list. A number may follow it, as in `shot 2`.
pub(super) fn is_among(key: &str, titles: &str) -> bool {
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    titles.split_whitespace().any(|title| title == stem)
}

fn titled(header: &Header, role: Role) -> impl Iterator<Item = usize> {
    (0..header.keys().len())
        .filter(move |&column| is_among(&header.keys()[column], usual_titles(role)))
}

/// Whether a row of titles is the header of a table of shots.
pub(super) fn is_header(header: &Header, named: &Columns) -> bool {
    if parse_shot(0, &header.titles().join(" ")).is_ok() {
        return false;
    }
    let has = |role| titled(header, role).next().is_some();
    let has_named =
        header.titles().len() > 1 && named.iter().any(|(_, title)| header.find(title).is_ok());
    has_named
        || (has(Role::X) && has(Role::Y))
        || (has(Role::Cell) && (has(Role::Result) || has(Role::Hit)))
}

/// Whether a header has a title for the row before one for the column.
pub(super) fn has_row_first(header: &Header) -> bool {
    titled(header, Role::Y).next() < titled(header, Role::X).next()
}

/// The text of a field, unless it is empty or a word for nothing.
pub(super) fn value(row: &Row, column: usize) -> Option<&str> {
    let text = plain_number(row.field(column));
    let is_nothing = |word: &&str| word.eq_ignore_ascii_case(text);
    (!["", "-", "n/a", "na", "nan", "none", "null"].iter().any(is_nothing)).then_some(text)
}

/// The columns that give the shots.
pub(super) struct ShotColumns {
    /// The number of titles.
    count: usize,
    /// A table has `cell`, `xy` or both.
    pub cell: Option<usize>,
    pub xy: Option<[usize; 2]>,
    result: Option<usize>,
    hit: Option<usize>,
    sunk: Option<usize>,
    ship: Option<usize>,
    length: Option<usize>,
    /// The columns that may number the shots.
    pub turns: Vec<usize>,
}

impl ShotColumns {
    /// Finds the columns by their titles. A title with several meanings, such as `name` or `target`,
    /// has a role only if a value in `first_rows` suits that role.
    ///
    /// If the user named any columns, others are looked for only to give a missing cell or answer.
    pub fn new(
        header: &Header,
        named: &Columns,
        first_rows: &[&Row],
        fleet: &Fleet,
    ) -> Result<Self, ShotLogError> {
        const VAGUE: &str = "name size status";
        let is_named = |roles: &[Role]| roles.iter().any(|&role| named.title(role).is_some());
        let find = |role: Role, is_wanted: bool, suits: &dyn Fn(&str) -> bool| {
            let has_role = |&column: &usize| {
                let is_vague = role == Role::Cell || is_among(&header.keys()[column], VAGUE);
                is_wanted
                    && (!is_vague
                        || first_rows.iter().filter_map(|row| value(row, column)).any(suits))
            };
            let keys: Vec<&str> = titled(header, role)
                .filter(has_role)
                .map(|column| &*header.keys()[column])
                .take(8)
                .collect();
            header.column(role, &keys, named)
        };

        let needs_xy = !is_named(&[Role::Cell]);
        let xy = find(Role::X, needs_xy, &|_| true)?.zip(find(Role::Y, needs_xy, &|_| true)?);
        let is_cell =
            |text: &str| parse_address(text).is_some_and(|cell| xy.is_none() || cell.has_letters());
        let cell = find(Role::Cell, !is_named(&[Role::X, Role::Y]), &is_cell)?;
        let cell = cell.or(titled(header, Role::Cell).last().filter(|_| xy.is_none()));

        let needs_answer = !is_named(&[Role::Result, Role::Hit]);
        let is_answer = |text: &str| parse_outcome(text, text).is_ok();
        let is_ship = |text: &str| target(text).resolve(fleet).is_ok();
        let hit = find(Role::Hit, needs_answer, &is_answer)?;
        let count = header.titles().len();
        let has_untitled_answer =
            hit.is_none() && first_rows.iter().all(|row| row.filled_len() != count);
        let result =
            find(Role::Result, needs_answer, &is_answer)?.or(has_untitled_answer.then_some(count));
        if (cell.is_none() && xy.is_none()) || (result.is_none() && hit.is_none()) {
            return Err(ShotLogError::UnknownTitles(excerpt(&header.titles().join(","))));
        }
        let turns = match named.is_empty() {
            true => titled(header, Role::Turn).filter(|&column| Some(column) != cell).collect(),
            false => Vec::from_iter(header.column(Role::Turn, &[], named)?),
        };
        Ok(Self {
            count,
            cell,
            xy: xy.map(Into::into),
            result,
            hit,
            sunk: find(Role::Sunk, needs_answer, &is_ship)?,
            ship: find(Role::Ship, needs_answer, &is_ship)?,
            length: find(Role::Length, needs_answer, &is_ship)?,
            turns,
        })
    }

    /// Whether a column is part of the cell or of the answer.
    pub fn uses(&self, column: usize) -> bool {
        let Self { cell, result, hit, sunk, ship, length, .. } = *self;
        [cell, result, hit, sunk, ship, length].contains(&Some(column))
            || self.xy.is_some_and(|xy| xy.contains(&column))
            || (column >= self.count
                && [result, ship].into_iter().flatten().any(|own| own + 1 >= self.count))
    }

    /// False if the only answer is a yes or a no.
    pub fn can_say_sunk(&self) -> bool {
        self.result.is_some() || self.sunk.is_some()
    }

    /// The cell that the `x` and `y` columns of a row give.
    pub fn xy_address(&self, row: &Row) -> Option<Address> {
        let [x, y] = self.xy?.map(|column| Coordinate::parse(plain_number(row.field(column))));
        Some(Address { x: x?, y: y? }).filter(|address| address.letters() != [true, true])
    }

    pub fn address(&self, row: &Row) -> Option<Address> {
        self.cell.map_or_else(|| self.xy_address(row), |cell| parse_address(row.field(cell)))
    }

    pub fn logged_shot(&self, row: &Row) -> Result<LoggedShot, ShotLogError> {
        let name = match (self.cell, self.xy) {
            (None, Some([x, y])) => format!("{},{}", row.field(x.min(y)), row.field(x.max(y))),
            (cell, _) => cell.map_or("", |cell| row.field(cell)).into(),
        };
        let address = self.address(row).ok_or_else(|| ShotLogError::NotACell(excerpt(&name)))?;
        Ok(LoggedShot { line: row.line(), name, address, outcome: self.outcome(row)? })
    }

    /// The value of a column. The last column with a title also takes the fields after it, as in
    /// `hit Patrol Boat` between spaces.
    fn words(&self, row: &Row, column: usize) -> String {
        let end = if column + 1 >= self.count { row.len() } else { column + 1 };
        (column..end).filter_map(|column| value(row, column)).collect::<Vec<_>>().join(" ")
    }

    pub fn outcome(&self, row: &Row) -> Result<Outcome, ShotLogError> {
        let field = |column: Option<usize>| value(row, column?);
        let is_hit = field(self.hit).and_then(yes_or_no);
        let answer = match (self.result, is_hit) {
            (Some(result), _) => self.words(row, result),
            (None, Some(true)) => "hit".into(),
            (None, Some(false)) => "miss".into(),
            (None, None) => field(self.hit).unwrap_or_default().into(),
        };
        let sinking = field(self.sunk).filter(|text| yes_or_no(text) != Some(false));
        let ship = self.ship.map(|ship| self.words(row, ship)).unwrap_or_default();
        let ships = [
            Some(without_comment(&ship).trim()),
            sinking.filter(|text| yes_or_no(text).is_none()),
            field(self.length),
        ];
        let named = ships.into_iter().flatten().find(|text| !matches!(*text, "" | "0")).map(target);
        match parse_outcome(&answer, row.text())? {
            Outcome::Miss if named.is_none() && sinking.is_none() && is_hit != Some(true) => {
                Ok(Outcome::Miss)
            }
            Outcome::Hit(own) if is_hit != Some(false) && sinking.is_none() => {
                Ok(Outcome::Hit(named.unwrap_or(own)))
            }
            Outcome::Hit(own) if is_hit != Some(false) => Ok(Outcome::Sunk(named.unwrap_or(own))),
            Outcome::Sunk(own) => Ok(Outcome::Sunk(named.unwrap_or(own))),
            _ => Err(ShotLogError::MissAndHit(excerpt(row.text()))),
        }
    }
}

fn target(text: &str) -> Target {
    text.parse().map_or_else(|_| Target::Name(text.into()), Target::Length)
}

fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "1" | "true" | "t" | "yes" | "y" => Some(true),
        "0" | "false" | "f" | "no" | "n" => Some(false),
        _ => None,
    }
}
