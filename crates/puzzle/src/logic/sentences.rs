//! The words for deductions and contradictions, which name the cells that a player should look at.
//!
//! A rule reports only what it did and where, so that it stays fast. The cells are found here, from
//! the grid and the candidates as the rule left them.

use fleetgen_core::Cell;

use super::candidate::Candidate;
use super::reason::{Contradiction, Reason};
use super::reasoner::Reasoner;
use super::state::{LineBits, Segment, State, bits};
use crate::axis::Axis::Rows;
use crate::axis::{Axis, Line, PerAxis};
use crate::wording::{capitalised, counted, listed};
use crate::{Mark, Part};

/// The cells that one step has marked, in reading order.
pub(crate) struct NewMarks(pub Vec<(Cell, Mark)>);

impl NewMarks {
    fn with(&self, wanted: Mark) -> Vec<Cell> {
        self.0.iter().filter(|&&(_, mark)| mark == wanted).map(|&(cell, _)| cell).collect()
    }

    /// Joins a clause about the ship cells and one about the water. `clause` gets the mark, the
    /// list of cells, and the verb that agrees with the list.
    fn clauses(&self, clause: impl Fn(Mark, String, &str) -> String) -> String {
        let clauses = [Mark::Ship, Mark::Water].into_iter().filter_map(|mark| {
            let cells = self.with(mark);
            let verb = if cells.len() == 1 { "is" } else { "are" };
            (!cells.is_empty()).then(|| clause(mark, listed(cells, "and"), verb))
        });
        clauses.collect::<Vec<_>>().join(", and ")
    }

    /// As in "A1 is ship, and B1 and C1 are water".
    pub fn conclusion(&self) -> String {
        self.clauses(|mark, cells, verb| format!("{cells} {verb} {}", mark.word()))
    }

    /// As in "covers A1, which is ship, and touches B2, which is water".
    fn covered_and_touched(&self, is_plural: bool) -> String {
        let [covers, touches] = if is_plural { ["cover", "touch"] } else { ["covers", "touches"] };
        self.clauses(|mark, cells, verb| {
            let action = if mark == Mark::Ship { covers } else { touches };
            format!("{action} {cells}, which {verb} {}", mark.word())
        })
    }
}

/// The cells of a line that are set in one of the grid's sets.
fn cells_in(set: &PerAxis<LineBits>, line: Line) -> Vec<Cell> {
    let axis = line.axis();
    bits(set[axis][line.number()]).map(|along| axis.cell(line.number(), along)).collect()
}

fn segment_from(state: &State, head: Cell) -> Segment {
    state.segment_from(head.y.into(), head.x.into())
}

fn is_diagonal(one: Cell, other: Cell) -> bool {
    one.x.abs_diff(other.x) == 1 && one.y.abs_diff(other.y) == 1
}

/// Keeps the cells that are diagonal to any of `others`.
fn diagonal_to(mut cells: Vec<Cell>, others: &[Cell]) -> Vec<Cell> {
    cells.retain(|&cell| others.iter().any(|&other| is_diagonal(cell, other)));
    cells
}

impl Reasoner<'_> {
    /// The sentence for the step that was just taken from an earlier grid.
    pub fn explanation(&self, reason: Reason, before: &State, marked: &NewMarks) -> String {
        let water = marked.with(Mark::Water);
        let cause = match reason {
            Reason::FewPlaces { length } => return self.few_places_sentence(length.into(), marked),
            Reason::Completions(head) => {
                return self.completions_sentence(segment_from(before, head), marked);
            }
            Reason::SharedDiagonals(line) => {
                return shared_diagonals_sentence(line, before, marked);
            }
            Reason::Shape(cell, Part::Single) => {
                format!("{cell} is a whole ship, with water all round")
            }
            Reason::Shape(cell, part) => {
                format!("{cell} is {}, with water round it", part.description())
            }
            Reason::Diagonals(row) => {
                let ships = diagonal_to(cells_in(&before.ship, row), &water);
                let noun = if ships.len() == 1 { "cell" } else { "cells" };
                format!("No ship can touch a corner of the ship {noun} {}", listed(ships, "and"))
            }
            Reason::LineFull(line) => match &cells_in(&before.ship, line)[..] {
                [] => format!("The count of {line} is met"),
                ships => format!("The count of {line} is met by {}", listed(ships, "and")),
            },
            Reason::LineForced(line) => {
                let open = marked.0.len();
                let name = capitalised(line);
                let needed = counted(open, "more ship cell");
                format!("{name} needs {needed} and has only {}", counted(open, "open cell"))
            }
            Reason::HiddenCounts { axis, cells, full } => format!(
                "The counts shown leave {cells} of the fleet's cells for {}, and {}",
                self.hidden_lines(axis),
                if full { "no more are needed there" } else { "that takes every open cell there" }
            ),
            Reason::Middle(cell, axis) => {
                let [free, blocked] =
                    if axis == Rows { ["across", "down"] } else { ["down", "across"] };
                format!(
                    "The middle part at {cell} has no room to run {blocked} and must run {free}"
                )
            }
            Reason::Whole(head) => {
                let ship = Candidate::from(segment_from(before, head));
                format!(
                    "No ship longer than {} is left and the one at {ship} cannot grow",
                    ship.length
                )
            }
            Reason::Unreachable => {
                let lengths = (1..before.left.len()).rev().filter(|&at| self.state.left[at] > 0);
                let them = if water.len() == 1 { "it is" } else { "they are" };
                return format!(
                    "The ships that are left have length {}, and none fits over {}, \
                     so {them} water.",
                    listed(lengths, "or"),
                    listed(water, "or"),
                );
            }
        };
        format!("{cause}, so {}.", marked.conclusion())
    }

    /// Why the grid, as the rules have just left it, cannot lead to a solution.
    pub fn objection(&self, contradiction: Contradiction) -> String {
        let state = &self.state;
        let count = |line: Line| self.puzzle.counts[line.axis()][line.number()].unwrap_or_default();
        match contradiction {
            Contradiction::Clash(cell) => format!("{cell} would have to be both ship and water"),
            Contradiction::TooMany(line) => format!(
                "{line} would have ship at {}, which is more than its count of {}",
                listed(cells_in(&state.ship, line), "and"),
                count(line),
            ),
            Contradiction::TooFew(line) => {
                let mut room = [cells_in(&state.ship, line), cells_in(&state.open, line)].concat();
                room.sort();
                let count = count(line);
                if room.is_empty() {
                    return format!("{line} would be all water, though its count is {count}");
                }
                let room = listed(room, "and");
                format!(
                    "{line} could have ship only at {room}, which is less than its count of {count}"
                )
            }
            Contradiction::HiddenCounts(axis) => format!(
                "{} could not have exactly the {} that the counts shown leave",
                self.hidden_lines(axis),
                counted(self.hidden_cells[axis] as usize, "ship cell"),
            ),
            Contradiction::TooLong(head) => self.too_long(segment_from(state, head).into()),
            Contradiction::ExtraShip(head) => self.extra_ship(segment_from(state, head).into()),
            Contradiction::NoRoom { length } => {
                let ships = self.ships_left(length.into());
                match &self.stretches(length.into())[..] {
                    [] => format!("there would be no place anywhere for {ships}"),
                    room => format!(
                        "{ships} could lie only within {}, with no room for them all",
                        listed(room, "and")
                    ),
                }
            }
            Contradiction::NoShipFits(cell) => format!("no ship that is left would fit at {cell}"),
            Contradiction::Barred(head) => {
                let ship = Candidate::from(segment_from(state, head));
                format!("there would be a ship at {ship}, which an earlier case has ruled out")
            }
        }
    }

    /// The ships that are finished, in reading order.
    fn finished_ships(&self) -> Vec<Candidate> {
        // Segments are found among loose cells, so this copy makes the finished cells the loose
        // ones.
        let mut finished = self.state;
        for axis in Axis::BOTH {
            for (line, cells) in finished.loose[axis].iter_mut().enumerate() {
                *cells ^= self.state.ship[axis][line];
            }
        }
        let heads = |row| bits(finished.heads(row)).map(move |column| (row, column));
        let heads = (0..self.lines[Rows]).flat_map(heads);
        heads.map(|(row, column)| finished.segment_from(row, column).into()).collect()
    }

    /// The objection to a whole ship of a length of which none is left.
    fn extra_ship(&self, ship: Candidate) -> String {
        let length = ship.length;
        let mut rivals = self.finished_ships();
        rivals.retain(|rival| rival.length == length);
        format!("{ship} would be a whole ship of length {length}, but {}", used_up(&rivals))
    }

    /// The objection to a segment that is longer than any ship that is left.
    fn too_long(&self, segment: Candidate) -> String {
        let length = segment.length;
        if length == 1 {
            return format!("{segment} would be ship, though the whole fleet is placed elsewhere");
        }
        let mut rivals = self.finished_ships();
        rivals.retain(|rival| rival.length >= length);
        format!("{segment} would need a ship of length {length} or more, but {}", used_up(&rivals))
    }

    fn hidden_lines(&self, axis: Axis) -> String {
        listed(bits(self.hidden[axis]).map(|line| Line::new(axis, line)), "and")
    }

    /// As in "the last ship of length 4", or "the last 2 ships of length 3".
    fn ships_left(&self, length: usize) -> String {
        match self.state.left[length] {
            1 => format!("the last ship of length {length}"),
            ships => format!("the last {ships} ships of length {length}"),
        }
    }

    /// The candidates for a length, as the medium rules last found them.
    fn candidates_for(&self, length: usize) -> Vec<Candidate> {
        let candidates = self.candidates.iter().find(|candidates| candidates.length == length);
        candidates.expect("a rule has just looked at this length").each().collect()
    }

    /// The parts of lines that the candidates for a length cover.
    fn stretches(&self, length: usize) -> Vec<Candidate> {
        let mut stretches: Vec<Candidate> = Vec::new();
        for candidate in self.candidates_for(length) {
            let is_joined = |last: &&mut Candidate| {
                let is_same_line = last.axis == candidate.axis && last.line == candidate.line;
                is_same_line && candidate.start <= last.start + last.length
            };
            match stretches.last_mut().filter(is_joined) {
                Some(last) => last.length = candidate.start + candidate.length - last.start,
                None => stretches.push(candidate),
            }
        }
        stretches
    }

    fn few_places_sentence(&self, length: usize, marked: &NewMarks) -> String {
        let ships = capitalised(self.ships_left(length));
        if self.state.left[length] == 1 {
            return format!("{ships} {}", one_of(&self.candidates_for(length), marked));
        }
        format!(
            "{ships} can lie only within {}, where there is room for no more. However they lie, \
             they {}.",
            listed(self.stretches(length), "and"),
            marked.covered_and_touched(true),
        )
    }

    fn completions_sentence(&self, segment: Segment, marked: &NewMarks) -> String {
        let mut candidates = Vec::new();
        self.each_completion_of(segment, |candidate| candidates.push(candidate));
        format!(
            "The ship that includes {} {}",
            Candidate::from(segment),
            one_of(&candidates, marked)
        )
    }
}

/// A clause that says where all of the fleet's ships of some kind lie already.
fn used_up(ships: &[Candidate]) -> String {
    match ships {
        [] => "the fleet has no such ship".into(),
        [only] => format!("the only such ship is already at {only}"),
        [first, second] => format!("both such ships are already at {first} and {second}"),
        all => format!("all {} such ships are already at {}", all.len(), listed(all, "and")),
    }
}

/// What follows for a ship that must take one of some candidates.
fn one_of(candidates: &[Candidate], marked: &NewMarks) -> String {
    let opening = match candidates.len() {
        1 => "So",
        2 => "Either way",
        _ => "In each of these places",
    };
    let candidates = listed(candidates, "or");
    format!("can lie only at {candidates}. {opening} it {}.", marked.covered_and_touched(false))
}

fn shared_diagonals_sentence(line: Line, before: &State, marked: &NewMarks) -> String {
    let open = cells_in(&before.open, line);
    let water = marked.with(Mark::Water);
    let corners = |cell: &Cell| diagonal_to(open.clone(), &[*cell]);
    let threats = water.chunk_by(|one, other| corners(one) == corners(other)).map(|alike| {
        format!(
            "a ship at {} would make water of both {}",
            listed(alike, "or"),
            listed(corners(&alike[0]), "and")
        )
    });
    format!(
        "Of the open cells {}, the count of {line} lets only one be water. Ships never touch at \
         corners, and {}. So {}.",
        listed(&open, "and"),
        threats.collect::<Vec<_>>().join("; "),
        marked.conclusion(),
    )
}
