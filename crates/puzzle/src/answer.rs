//! Finding the grid in an answer, which may be a long text.
//!
//! Each line is cut at the marks that stand round rows, such as brackets and slashes. A piece that
//! holds only signs of cells, between any labels or counts, is a row. Rows that follow each other
//! make a block, and the answer is the last block of the right size. That is done for each alphabet
//! by itself, since one letter means different things in them.

use fleetgen_core::{Cell, Size};
use serde_json::Value;

use crate::formats::janko;
use crate::formats::signs::{Alphabet, Sign};
use crate::wording::counted;
use crate::{Fault, Grid, Mark, Part};

/// The signs of the text format and of the terminal, with those of the digit-line format.
const SYMBOLS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, ".~_-·≈w"),
    Sign::of(Part::Ship, "#x◆█"),
    Sign::of(Part::Single, "os●"),
    Sign::of(Part::Middle, "+m■"),
    Sign::of(Part::Left, "<◀"),
    Sign::of(Part::Right, ">▶"),
    Sign::of(Part::Top, "^▲"),
    Sign::of(Part::Bottom, "v▼"),
]);

/// The signs of the Bimaru format.
const INITIALS: Alphabet = Alphabet(&[
    Sign::of(Part::Water, ".w"),
    Sign::of(Part::Single, "cs"),
    Sign::of(Part::Middle, "m"),
    Sign::of(Part::Left, "l"),
    Sign::of(Part::Right, "r"),
    Sign::of(Part::Top, "t"),
    Sign::of(Part::Bottom, "b"),
]);

const BITS: Alphabet = Alphabet(&[Sign::of(Part::Water, "0"), Sign::of(Part::Ship, "1")]);

/// Where two of these read the same lines as a grid, the earlier is meant.
const ALPHABETS: [&Alphabet; 4] = [&SYMBOLS, &INITIALS, &janko::SIGNS, &BITS];

/// The marks that end a row, or a label before one.
const ROW_ENDS: [char; 7] = ['/', '[', ']', '{', '}', ':', '│'];

/// The signs that also draw a rule across a page.
const RULE_SIGNS: [char; 3] = ['-', '_', '~'];

/// A filled grid, with the part that was drawn in each cell.
pub(crate) struct Answer {
    size: Size,
    parts: Vec<Part>,
}

impl Answer {
    /// The last grid of a size in a text.
    pub fn find(text: &str, size: Size) -> Result<Self, Fault> {
        let text = without_markup(text);
        let mut found: Option<Block> = None;
        let mut misfit = None;
        for alphabet in ALPHABETS {
            for mut block in blocks(&text, alphabet, size) {
                block.trim(size);
                if block.misfit(size).is_none() {
                    if found.as_ref().is_none_or(|found| block.overrules(found)) {
                        found = Some(block);
                    }
                } else if block.is_drawn && block.rows.len() > 1 {
                    misfit = misfit.filter(|(line, _)| *line >= block.last_line());
                    misfit.get_or_insert((block.last_line(), block.misfit(size)));
                }
            }
        }
        let Some(block) = found else {
            return Err(Fault::NoGrid { size, nearest: misfit.and_then(|(_, how)| how) });
        };
        Ok(Self { size, parts: block.rows.into_iter().flat_map(|row| row.parts).collect() })
    }

    fn part(&self, cell: Cell) -> Part {
        self.parts[self.size.index(cell)]
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.size, |cell| self.part(cell).mark())
    }

    /// The cells that were drawn with a shape. One sign for every ship cell says nothing of shapes.
    pub fn shapes(&self) -> Vec<(Cell, Part)> {
        let cells = self.size.cells().map(|cell| (cell, self.part(cell)));
        let mut ships: Vec<_> = cells.filter(|&(_, part)| part.mark() == Mark::Ship).collect();
        if ships.iter().all(|&(_, part)| part == ships[0].1) {
            ships.clear();
        }
        ships.retain(|&(_, part)| part != Part::Ship);
        ships
    }
}

/// An answer that came as JSON, as text: a string, a list of rows, or a list of lists of cells.
pub(crate) fn as_text(answer: &Value, width: usize) -> String {
    let Value::Array(items) = answer else { return sign_or_row(answer) };
    let items: Vec<String> = items.iter().map(sign_or_row).collect();
    if items.iter().all(|item| item.chars().count() == 1) {
        let rows: Vec<String> = items.chunks(width).map(<[String]>::concat).collect();
        return rows.join("\n");
    }
    items.join("\n")
}

fn sign_or_row(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(cells) => cells.iter().map(sign_or_row).collect(),
        Value::Bool(is_ship) => u8::from(*is_ship).to_string(),
        // A data frame writes 1 as 1.0.
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Null | Value::Object(_) => value.to_string(),
    }
}

/// A text with a line feed for each tag such as `<answer>`, and for each line end of any kind.
fn without_markup(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\\n", "\n");
    let is_tag = |name: &str| {
        let name = name.trim_matches('/');
        // The middle of a ship that lies across is also letters between angle brackets.
        name.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
            && name.chars().any(|c| !SYMBOLS.contains(c))
    };
    let mut pieces = text.split('<');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('>') {
            Some((name, after)) if is_tag(name) => plain.extend(["\n", after]),
            _ => plain.extend(["<", piece]),
        }
    }
    plain
}

/// Something that reads as a row.
struct Row {
    parts: Vec<Part>,
    /// The number of its line.
    line: usize,
    /// Its sign, if it is one of [`RULE_SIGNS`] throughout.
    rule: Option<char>,
    /// Those of [`RULE_SIGNS`] that it has among other signs.
    mixed_rules: Vec<char>,
    /// Whether its line also holds words.
    is_labelled: bool,
}

/// Rows that follow each other.
struct Block {
    rows: Vec<Row>,
    /// Whether it is drawn in signs, and not in digits that might be anything.
    is_drawn: bool,
}

impl Block {
    fn last_line(&self) -> usize {
        self.rows.last().map_or(0, |row| row.line)
    }

    fn overrules(&self, other: &Self) -> bool {
        self.last_line() > other.last_line()
    }

    /// Drops what is likely not a row from the ends of a block that is too tall.
    fn trim(&mut self, size: Size) {
        let water: Vec<char> = self.rows.iter().flat_map(|row| row.mixed_rules.clone()).collect();
        let is_stray = |row: &Row| {
            row.parts.len() != size.width() || row.rule.is_some_and(|sign| !water.contains(&sign))
        };
        self.drop_ends(size.height(), is_stray);
        if !self.rows.iter().all(|row| row.is_labelled) {
            self.drop_ends(size.height(), |row| row.is_labelled);
        }
    }

    fn drop_ends(&mut self, height: usize, is_doubtful: impl Fn(&Row) -> bool) {
        let spare = self.rows.len().saturating_sub(height);
        let leading = self.rows.iter().take(spare).take_while(|row| is_doubtful(row)).count();
        self.rows.drain(..leading);
        while self.rows.len() > height && self.rows.last().is_some_and(&is_doubtful) {
            self.rows.pop();
        }
    }

    /// How it differs from a grid of a size, if it does.
    fn misfit(&self, size: Size) -> Option<String> {
        if self.rows.len() != size.height() {
            return Some(format!("its last grid has {}", counted(self.rows.len(), "row")));
        }
        let at = self.rows.iter().position(|row| row.parts.len() != size.width())?;
        let cells = counted(self.rows[at].parts.len(), "cell");
        Some(format!("row {} of its last grid has {cells}", at + 1))
    }
}

/// The blocks of a text, in order. A blank line ends one, unless it has one after every row.
fn blocks(text: &str, alphabet: &Alphabet, size: Size) -> Vec<Block> {
    let is_drawn = !alphabet.contains('0');
    let mut blocks: Vec<Block> = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut end_run = |rows: &mut Vec<Row>| {
        let is_double_spaced = rows.windows(2).all(|pair| pair[1].line > pair[0].line + 1);
        let mut last_line = None;
        for row in rows.drain(..) {
            let goes_on = last_line.is_some_and(|last| is_double_spaced || row.line <= last + 1);
            last_line = Some(row.line);
            match blocks.last_mut() {
                Some(block) if goes_on => block.rows.push(row),
                _ => blocks.push(Block { rows: vec![row], is_drawn }),
            }
        }
    };
    for (number, line) in text.lines().enumerate() {
        let before = rows.len();
        add_rows(&mut rows, number, line, alphabet, size.width());
        if rows.len() == before && !line.trim().is_empty() {
            end_run(&mut rows);
        }
    }
    end_run(&mut rows);
    blocks
}

/// Adds the rows that one line holds.
fn add_rows(rows: &mut Vec<Row>, number: usize, line: &str, alphabet: &Alphabet, width: usize) {
    let first = rows.len();
    let mut is_labelled = false;
    for piece in line.split(ROW_ENDS) {
        let words = cell_words(piece, alphabet, width);
        if !words.iter().all(|word| word.chars().all(|sign| alphabet.contains(sign))) {
            is_labelled = true;
        } else if words.iter().all(|word| word.chars().count() == width) && width > 1 {
            rows.extend(words.iter().map(|word| Row::new(word, number, alphabet)));
        } else if !words.is_empty() {
            rows.push(Row::new(&words.concat(), number, alphabet));
        }
    }
    // A full stop or a dash beside whole rows is punctuation.
    let mut found = rows.split_off(first);
    if found.iter().any(|row| row.parts.len() == width) {
        found.retain(|row| row.parts.len() > 1 || width == 1);
    }
    rows.extend(found.into_iter().map(|row| Row { is_labelled, ..row }));
}

/// The words of a piece of a line, without a label before them or a count after.
fn cell_words<'a>(piece: &'a str, alphabet: &Alphabet, width: usize) -> Vec<&'a str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"'`*()\\".contains(c);
    let mut words: Vec<&str> = piece.split(is_separator).filter(|word| !word.is_empty()).collect();
    if alphabet.contains('0') {
        return words;
    }
    let is_number = |word: &str| {
        let digits = word.strip_suffix('.').unwrap_or(word);
        word == "?" || (!digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit()))
    };
    let is_marker = |word: &str| ["-", ">"].contains(&word);
    let is_too_wide = words.iter().map(|word| word.chars().count()).sum::<usize>() > width;
    if words
        .first()
        .is_some_and(|word| is_number(word) || (is_marker(word) && is_too_wide && words.len() == 2))
    {
        words.remove(0);
    }
    if words.last().is_some_and(|word| is_number(word)) {
        words.pop();
    }
    words
}

impl Row {
    fn new(signs: &str, line: usize, alphabet: &Alphabet) -> Self {
        let part = |sign| alphabet.read(sign).ok().flatten().unwrap_or(Part::Water);
        let rule = RULE_SIGNS.into_iter().find(|&rule| signs.chars().all(|sign| sign == rule));
        let is_mixed_in = |&sign: &char| rule.is_none() && signs.contains(sign);
        Self {
            parts: signs.chars().map(part).collect(),
            line,
            rule,
            mixed_rules: RULE_SIGNS.into_iter().filter(is_mixed_in).collect(),
            is_labelled: false,
        }
    }
}
