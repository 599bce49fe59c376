//! Reads our own lines of JSON back, much faster than a parser of JSON can.

mod marks;
mod trace;

use fleetgen_core::{Cell, Direction, Placement, Rules, Spacing};
use marks::{Mark, MarkFinder};
use trace::Trace;

use crate::{CellsLine, Render, ShipsLine, escaped};

/// Reads `cells` and `ships` lines that are spelled as we write them.
///
/// ```
/// use fleetgen_core::{Placement, Rules, Spacing};
/// use fleetgen_records::LineParser;
///
/// let rules = Rules::new("2".parse()?, "Tug:2".parse()?, Spacing::Touch)?;
/// let mut parser = LineParser::new(&rules);
/// let mut board = [Placement::default()];
/// assert!(parser.parse(br#"["", "Tug", "", "Tug"]"#, &mut board));
/// assert!(board[0].is_vertical());
/// assert!(!parser.parse(br#"["", "Tug", "Tug", ""]"#, &mut board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LineParser {
    rules: Rules,
    ships_line: ShipsLine,
    mark_finder: Option<MarkFinder>,
    /// The cells found so far for each ship.
    traces: Vec<Trace>,
    /// Each label as we escape it, with its closing quote.
    quoted: Vec<Vec<u8>>,
    /// A buffer for writing a `ships` line again.
    rewritten: Vec<u8>,
}

impl LineParser {
    /// A parser for lines of these rules.
    pub fn new(rules: &Rules) -> Self {
        let labels = rules.fleet().labels();
        Self {
            rules: rules.clone(),
            ships_line: ShipsLine::new(rules),
            mark_finder: MarkFinder::new(rules),
            traces: vec![Trace::default(); labels.len()],
            quoted: labels.iter().map(|label| [&escaped(label)[..], b"\""].concat()).collect(),
            rewritten: Vec::new(),
        }
    }

    /// Fills `board`, which has a placement for each ship, from a line without its line end.
    ///
    /// It returns false if the line is spelled in another way or its board is illegal. A general
    /// parser can then read the line, or say what is wrong with it.
    #[inline]
    pub fn parse(&mut self, line: &[u8], board: &mut [Placement]) -> bool {
        let is_legal = if self.trace_exact(line).or_else(|| self.trace_loose(line)).is_some() {
            // Two ships cannot share a cell of a grid, so only their spacing is left to check.
            self.traced_ships(board).is_some()
                && (self.rules.spacing() == Spacing::Touch || self.rules.check(board).is_ok())
        } else {
            self.read_ships(line, board) && self.rules.check(board).is_ok()
        };
        if is_legal {
            self.rules.fleet().normalize(board);
        }
        is_legal
    }

    /// Fills `traces` from a `cells` line that is exactly as we write it.
    fn trace_exact(&mut self, line: &[u8]) -> Option<()> {
        let marks = self.mark_finder.as_mut()?.find(line)?;
        let width = self.rules.size().width() as u16;
        self.traces.fill(Trace::default());
        for &Mark { cell, number } in marks {
            self.traces[usize::from(number) - 1].add(cell, width);
        }
        Some(())
    }

    /// Fills `traces` from a `cells` line with labels of any length, with or without spaces after
    /// the commas.
    fn trace_loose(&mut self, line: &[u8]) -> Option<()> {
        let mut rest = line.strip_prefix(CellsLine::OPEN)?;
        let size = self.rules.size();
        self.traces.fill(Trace::default());
        // The ship of the latest name is the likeliest to come next.
        let mut latest = 0;
        for cell in 0..size.area() {
            if let Some(after) = rest.strip_prefix(CellsLine::SEPARATOR) {
                rest = after;
                continue;
            }
            if let Some(after) = rest.strip_prefix(b"\"") {
                rest = after;
            } else {
                let starts =
                    |label: &Vec<u8>| rest.first() == label.first() && rest.starts_with(label);
                if !starts(&self.quoted[latest]) {
                    latest = self.quoted.iter().position(starts)?;
                }
                self.traces[latest].add(cell as u16, size.width() as u16);
                rest = &rest[self.quoted[latest].len()..];
            }
            rest = match rest {
                [b',', b' ', b'"', after @ ..] | [b',', b'"', after @ ..] => after,
                b"]" => return (cell + 1 == size.area()).then_some(()),
                _ => return None,
            };
        }
        None
    }

    /// Fills `board` from `traces`, if every ship is whole and straight.
    #[inline]
    fn traced_ships(&self, board: &mut [Placement]) -> Option<()> {
        let ships = self.rules.ships().iter().zip(&self.traces);
        for ((ship, trace), placement) in ships.zip(board) {
            *placement = trace.placement(self.rules.size(), ship.length)?;
        }
        Some(())
    }

    /// Fills `board` from a `ships` line, and says whether we would write exactly that line for it.
    fn read_ships(&mut self, line: &[u8], board: &mut [Placement]) -> bool {
        let ShipsLine { template, slots, widths } = &self.ships_line;
        if line.len() + 1 != template.len() {
            return false;
        }
        // Any bytes give some number here. Writing the line again shows whether it was right.
        let number = |at: usize, width: usize| {
            line[at..at + width].iter().fold(0, |n, digit| 10 * n + digit % 16) % 64
        };
        for (placement, slot) in board.iter_mut().zip(slots) {
            let cell = Cell { x: number(slot.x, widths.x), y: number(slot.y, widths.y) };
            let is_vertical = line[slot.direction] == b'v';
            *placement = Placement::new(cell, Direction::BOTH[usize::from(is_vertical)]);
        }
        self.rewritten.clear();
        self.ships_line.render(board, &mut self.rewritten);
        self.rewritten.starts_with(line)
    }
}
