//! puzz.link addresses: `battleship/WIDTH/HEIGHT/COUNTS+CELLS/FLEET`.

use std::str::Chars;

use fleetgen_core::Size;

use super::syntax;
use crate::puzzle::standard_fleet;
use crate::{Error, Part, Puzzle};

/// The parts by their values. `.` is a ship cell of any shape.
const PARTS: [Part; 7] =
    [Part::Water, Part::Top, Part::Bottom, Part::Left, Part::Right, Part::Middle, Part::Single];

/// The letters of the standard fleets, with their longest ships.
const STANDARD: [(&str, usize); 3] = [("c", 3), ("d", 4), ("e", 5)];

/// The most places that one letter skips.
const MOST_SKIPPED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Empty,
    Unspecified,
    Value(usize),
}

/// Reads one run of entries. A skip never carries over into the next run.
fn entries(signs: &mut Chars<'_>, count: usize) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    while entries.len() < count {
        let Some(sign) = signs.next() else { break };
        match (sign, sign.to_digit(36).map(|digit| digit as usize)) {
            ('.', _) => entries.push(Entry::Unspecified),
            ('-', _) => {
                let value = usize::from_str_radix(&signs.take(2).collect::<String>(), 16);
                entries
                    .push(Entry::Value(value.map_err(|_| {
                        syntax("in this address, - needs two hex digits after it")
                    })?));
            }
            (_, Some(value @ ..16)) => entries.push(Entry::Value(value)),
            (_, Some(skip)) => entries.resize(entries.len() + skip - 15, Entry::Empty),
            _ => return Err(syntax(format!("{sign:?} has no meaning in a puzz.link address"))),
        }
    }
    entries.resize(count, Entry::Empty);
    Ok(entries)
}

fn written(entries: impl Iterator<Item = Entry>) -> String {
    let entries: Vec<Entry> = entries.collect();
    let runs = entries
        .chunk_by(|a, b| *a == Entry::Empty && a == b)
        .flat_map(|run| run.chunks(MOST_SKIPPED));
    let signs = runs.map(|run| match run[0] {
        Entry::Empty => digit(run.len() + 15).into(),
        Entry::Unspecified => ".".into(),
        Entry::Value(value @ ..16) => format!("{value:x}"),
        Entry::Value(value) => format!("-{:02x}", value.min(0xff)),
    });
    signs.collect()
}

fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("sides and skips are below 36")
}

/// A straight piece: its width, its height, and its cells five to a digit.
fn piece(width: usize, height: usize) -> String {
    let cells = (0..width * height)
        .step_by(5)
        .map(|done| digit(31 & !(31 >> (width * height - done).min(5))));
    [digit(width), digit(height)].into_iter().chain(cells).collect()
}

pub(super) fn read(line: &str) -> Result<Puzzle, Error> {
    let address = line.split_once("battleship/").map_or("", |parts| parts.1).to_ascii_lowercase();
    let address = address
        .split(|c: char| c.is_whitespace() || "&#\"'>)".contains(c))
        .next()
        .unwrap_or_default();
    let parts: Vec<&str> = address
        .trim_end_matches(['=', '/'])
        .split('/')
        .skip_while(|part| part.starts_with("v:"))
        .collect();
    let [width, height, body, fleet @ ..] = &parts[..] else {
        return Err(syntax("this is not the puzz.link address of a battleship puzzle"));
    };
    let size: Size = format!("{width}x{height}").parse()?;
    let length = |text: &&str| {
        (1..=Puzzle::MAX_SIDE).find(|&n| piece(n, 1) == *text || piece(1, n) == *text)
    };
    let fleet = match fleet {
        ["", letter] => {
            STANDARD.iter().find(|known| known.0 == *letter).map(|known| standard_fleet(known.1))
        }
        [count, pieces @ ..] if count.parse() == Ok(pieces.len()) => {
            pieces.iter().map(length).collect()
        }
        _ => {
            return Err(syntax(
                "the fleet in this address is missing or cut short; copy the whole address",
            ));
        }
    };
    let fleet = fleet.ok_or_else(|| {
        syntax("the fleet in this address has pieces that are not straight ships")
    })?;

    let mut signs = body.chars();
    let counts = entries(&mut signs, size.width() + size.height())?;
    let mut columns: Vec<_> = counts
        .into_iter()
        .map(|entry| if let Entry::Value(n) = entry { Some(n) } else { None })
        .collect();
    let rows = columns.split_off(size.width());
    let mut hints = Vec::new();
    for (cell, entry) in size.cells().zip(entries(&mut signs, size.area())?) {
        let part = match entry {
            Entry::Empty => continue,
            Entry::Unspecified => Part::Ship,
            Entry::Value(value) => *PARTS.get(value).ok_or_else(|| {
                syntax(format!("the hint at {cell} is not part of a straight ship"))
            })?,
        };
        hints.push((cell.y.into(), cell.x.into(), part));
    }
    if signs.next().is_some() {
        return Err(syntax(format!(
            "the counts and cells in this address do not fit a {size} board"
        )));
    }
    Puzzle::new(size, &fleet, rows, columns, &hints)
}

impl Puzzle {
    /// The puzzle's address on puzz.link.
    pub fn to_url(&self) -> String {
        let counts = self
            .columns()
            .iter()
            .chain(self.rows())
            .map(|count| count.map_or(Entry::Empty, Entry::Value));
        let entry = |part| {
            PARTS.iter().position(|&known| known == part).map_or(Entry::Unspecified, Entry::Value)
        };
        let cells = self.size().cells().map(|cell| self.hint(cell).map_or(Entry::Empty, entry));
        let fleet = match STANDARD.iter().find(|known| standard_fleet(known.1) == self.fleet()) {
            Some((letter, _)) => format!("/{letter}"),
            None => {
                self.fleet().iter().rev().fold(self.fleet().len().to_string(), |all, &length| {
                    all + "/" + &piece(length, 1)
                })
            }
        };
        let (width, height) = (self.size().width(), self.size().height());
        format!(
            "https://puzz.link/p?battleship/{width}/{height}/{}{}/{fleet}",
            written(counts),
            written(cells)
        )
    }
}
