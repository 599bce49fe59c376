//! puzz.link addresses: `battleship/WIDTH/HEIGHT/COUNTS+CELLS/FLEET`.

use std::borrow::Cow;
use std::str::Chars;

use fleetgen_core::Size;
use percent_encoding::{percent_decode, percent_decode_str};

use crate::puzzle::standard_fleet;
use crate::{Error, Part, Puzzle};

/// The parts in the order of their numbers in an address. `.` is a ship cell of any shape.
const PARTS: [Part; 7] =
    [Part::Water, Part::Top, Part::Bottom, Part::Left, Part::Right, Part::Middle, Part::Single];

/// The letters of the standard fleets, with their longest ships.
const STANDARD: [(&str, usize); 3] = [("c", 3), ("d", 4), ("e", 5)];

/// The most entries that one letter skips.
const MOST_SKIPPED: usize = 20;

/// The greatest value that one digit holds. The digits of base 36 above it are skips.
const LAST_HEX_DIGIT: usize = 15;

/// The cells of a piece that one digit holds, as bits.
const CELLS_PER_DIGIT: usize = 5;

/// What an address says of one count or cell.
#[derive(Clone, Copy, PartialEq)]
enum AddressValue {
    Empty,
    Unspecified,
    Value(usize),
}

impl AddressValue {
    fn of_hint(hint: Option<Part>) -> Self {
        let Some(part) = hint else { return Self::Empty };
        PARTS.iter().position(|&known| known == part).map_or(Self::Unspecified, Self::Value)
    }

    fn count(self) -> Option<usize> {
        match self {
            Self::Value(count) => Some(count),
            Self::Empty | Self::Unspecified => None,
        }
    }
}

/// Reads the entries of the counts or of the cells. A skip never carries over between the two.
fn read_entries(signs: &mut Chars<'_>, count: usize) -> Result<Vec<AddressValue>, Error> {
    let mut entries = Vec::new();
    while entries.len() < count {
        let Some(sign) = signs.next() else { break };
        match (sign, sign.to_digit(36).map(|digit| digit as usize)) {
            ('.', _) => entries.push(AddressValue::Unspecified),
            ('-', _) => {
                let digits: String = signs.take(2).collect();
                let Ok(value) = usize::from_str_radix(&digits, 16) else {
                    return Err(Error::syntax("in this address, - needs two hex digits after it"));
                };
                entries.push(AddressValue::Value(value));
            }
            (_, Some(value @ ..=LAST_HEX_DIGIT)) => entries.push(AddressValue::Value(value)),
            (_, Some(skip)) => {
                entries.resize(entries.len() + skip - LAST_HEX_DIGIT, AddressValue::Empty)
            }
            (_, None) => {
                let message = format!("{sign:?} has no meaning in a puzz.link address");
                return Err(Error::Syntax(message));
            }
        }
    }
    entries.resize(count, AddressValue::Empty);
    Ok(entries)
}

fn write_entries(entries: impl Iterator<Item = AddressValue>) -> String {
    let entries: Vec<AddressValue> = entries.collect();
    let runs = entries
        .chunk_by(|a, b| *a == AddressValue::Empty && a == b)
        .flat_map(|run| run.chunks(MOST_SKIPPED));
    let signs = runs.map(|run| match run[0] {
        AddressValue::Empty => digit(LAST_HEX_DIGIT + run.len()).into(),
        AddressValue::Unspecified => ".".into(),
        AddressValue::Value(value @ ..=LAST_HEX_DIGIT) => format!("{value:x}"),
        AddressValue::Value(value) => format!("-{:02x}", value.min(0xff)),
    });
    signs.collect()
}

fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("sides and skips are below 36")
}

/// Encodes a straight ship: its width, its height, and then a bit for each cell, highest first.
fn piece(width: usize, height: usize) -> String {
    let mut text = String::from_iter([digit(width), digit(height)]);
    let area = width * height;
    for done in (0..area).step_by(CELLS_PER_DIGIT) {
        let cells = (area - done).min(CELLS_PER_DIGIT);
        text.push(digit(((1 << cells) - 1) << (CELLS_PER_DIGIT - cells)));
    }
    text
}

/// The length of a piece, if it is a straight ship.
pub(super) fn piece_length(text: &str) -> Option<usize> {
    (1..=Puzzle::MAX_SIDE).find(|&length| piece(length, 1) == text || piece(1, length) == text)
}

/// The standard fleet that a letter stands for.
pub(super) fn lettered_fleet(letter: &str) -> Option<Vec<usize>> {
    let known = STANDARD.iter().find(|&&(known, _)| known == letter);
    known.map(|&(_, longest)| standard_fleet(longest))
}

/// Whether a letter stands for the tetrominoes or the pentominoes.
pub(super) fn is_bent_fleet(letter: &str) -> bool {
    ["t", "p"].contains(&letter)
}

/// Reads the parts of an address that follow its cells.
fn read_fleet(parts: &[&str]) -> Result<Vec<usize>, Error> {
    let fleet = match parts {
        ["", letter] if is_bent_fleet(letter) || lettered_fleet(letter).is_some() => {
            lettered_fleet(letter)
        }
        [count, pieces @ ..] if count.parse() == Ok(pieces.len()) => {
            pieces.iter().copied().map(piece_length).collect()
        }
        _ => {
            return Err(Error::syntax(
                "the fleet in this address is missing or cut short; copy the whole address",
            ));
        }
    };
    fleet.ok_or_else(|| {
        Error::syntax("the fleet in this address has pieces that are not straight ships")
    })
}

fn write_fleet(fleet: &[usize]) -> String {
    if let Some((letter, _)) =
        STANDARD.iter().find(|&&(_, longest)| standard_fleet(longest) == fleet)
    {
        return format!("/{letter}");
    }
    let pieces: Vec<String> = fleet.iter().rev().map(|&length| piece(length, 1)).collect();
    format!("{}/{}", pieces.len(), pieces.join("/"))
}

fn read_hints(signs: &mut Chars<'_>, size: Size) -> Result<Vec<(usize, usize, Part)>, Error> {
    let mut hints = Vec::new();
    for (cell, entry) in size.cells().zip(read_entries(signs, size.area())?) {
        let part = match entry {
            AddressValue::Empty => continue,
            AddressValue::Unspecified => Part::Ship,
            AddressValue::Value(value) => *PARTS.get(value).ok_or_else(|| {
                Error::Syntax(format!("the hint at {cell} is not part of a straight ship"))
            })?,
        };
        hints.push((cell.y.into(), cell.x.into(), part));
    }
    Ok(hints)
}

/// The punctuation that ends an address when it is pasted from prose or markup.
const ADDRESS_ENDS: &str = " \t&#\"'<>)],;`";

/// Undoes percent-encoding, twice if the link has passed through a redirect.
fn decoded(line: &str) -> Cow<'_, str> {
    if !line.contains('%') {
        return line.into();
    }
    let once = Vec::from_iter(percent_decode_str(line));
    String::from_utf8(percent_decode(&once).collect()).map_or(line.into(), Cow::Owned)
}

/// The distinct addresses on a line, each in lower case and from its width on.
fn addresses(line: &str) -> Vec<String> {
    let line = decoded(line).to_ascii_lowercase();
    let mut addresses = Vec::new();
    for tail in line.split("battleship").skip(1) {
        // The editor and the player each add a suffix to the kind of puzzle.
        let tail = ["/", "_edit/", "_play/"].iter().find_map(|suffix| tail.strip_prefix(suffix));
        let address = tail.and_then(|tail| tail.split(|c| ADDRESS_ENDS.contains(c)).next());
        addresses.extend(address.map(|it| it.trim_end_matches(['=', '/', '.', '!', '?']).into()));
    }
    addresses.dedup();
    addresses
}

/// Whether a line of a file is meant as an address.
pub(super) fn is_address(line: &str) -> bool {
    line.starts_with("http")
        || (line.contains(['/', '%']) && !line.starts_with('#') && !addresses(line).is_empty())
}

/// The pzprv3 file that an address holds, with a slash for each line end.
pub(super) fn embedded_file(line: &str) -> Option<String> {
    let (before, file) = line.split_at(line.find("pzprv3")?);
    let before = decoded(before);
    let file = decoded(file.split(['"', '>', ')', '`']).next()?);
    // A final full stop ends a sentence, unless a space before it makes it a cell.
    let file = file.strip_suffix('.').filter(|file| !file.ends_with(' ')).unwrap_or(&file);
    (before.ends_with(['?', '&']) && !before.starts_with('#')).then(|| file.replace('\n', "/"))
}

pub(super) fn read(line: &str) -> Result<Puzzle, Error> {
    let addresses = addresses(line);
    if addresses.len() > 1 {
        return Err(Error::syntax("there are several addresses; put each on a line of its own"));
    }
    let parts = addresses.iter().flat_map(|address| address.split('/'));
    let parts: Vec<&str> = parts.skip_while(|part| part.starts_with("v:")).collect();
    let [width, height, body, fleet @ ..] = &parts[..] else {
        return Err(Error::syntax("this is not the puzz.link address of a battleship puzzle"));
    };
    let size: Size = format!("{width}x{height}").parse()?;
    let fleet = read_fleet(fleet)?;

    let mut signs = body.chars();
    let counts = read_entries(&mut signs, size.width() + size.height())?;
    let mut columns: Vec<_> = counts.into_iter().map(AddressValue::count).collect();
    let rows = columns.split_off(size.width());
    let hints = read_hints(&mut signs, size)?;
    if signs.next().is_some() {
        let message = format!("the counts and cells in this address do not fit the {size} board");
        return Err(Error::Syntax(message));
    }
    Puzzle::new(size, &fleet, rows, columns, &hints)
}

impl Puzzle {
    /// The puzzle's address on puzz.link.
    pub fn to_url(&self) -> String {
        let width = self.size().width();
        let height = self.size().height();
        let counts = self.columns().iter().chain(self.rows());
        let counts = write_entries(
            counts.map(|count| count.map_or(AddressValue::Empty, AddressValue::Value)),
        );
        let cells =
            write_entries(self.size().cells().map(|cell| AddressValue::of_hint(self.hint(cell))));
        let fleet = write_fleet(&self.fleet());
        format!("https://puzz.link/p?battleship/{width}/{height}/{counts}{cells}/{fleet}")
    }
}
