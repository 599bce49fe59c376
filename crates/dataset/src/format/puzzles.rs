//! Puzzles as lines of JSON, and as a table with the same keys.

use fleetgen_core::{Rules, Size};
use fleetgen_puzzle::report::Record;
use fleetgen_records::TextShape;

use crate::form::{Column, Forms, RowShape, Table, Text, ValueType, Values};

/// The text and the table for puzzles under some rules.
pub(crate) fn forms(rules: &Rules, prompt: bool) -> Forms<Vec<Record>> {
    let table = PuzzleColumns { size: rules.size(), ships: rules.ships().len(), prompt };
    Forms { text: Some(Box::new(table)), array: None, table: Some(Box::new(table)) }
}

/// What decides the columns of puzzles.
#[derive(Clone, Copy)]
struct PuzzleColumns {
    size: Size,
    ships: usize,
    prompt: bool,
}

impl Text<Vec<Record>> for PuzzleColumns {
    fn shape(&self) -> TextShape {
        // No line is longer, even with a hint on every cell and a sentence for each.
        let most_bytes = 4096 + 160 * self.size.area();
        TextShape { is_fixed: false, ..TextShape::line(most_bytes) }
    }

    fn render(&self, records: &Vec<Record>, out: &mut Vec<u8>) {
        for record in records {
            out.extend(record.to_line().bytes());
            out.push(b'\n');
        }
    }
}

fn push_counts(counts: &[Option<usize>], column: &mut Values) {
    column.bytes.extend(counts.iter().flatten().map(|&count| count as u8));
    column.is_present.extend(counts.iter().map(Option::is_some));
}

impl Table<Vec<Record>> for PuzzleColumns {
    fn columns(&self) -> Vec<Column> {
        let text = |name, shape| Column::plain(name, ValueType::Text, shape);
        let number = |name, shape| Column::of_bytes(name, Size::MAX_SIDE + 1, shape);
        let mut columns = vec![
            text("id", RowShape::Bare),
            number("width", RowShape::Bare),
            number("height", RowShape::Bare),
            number("fleet", RowShape::AnyList(self.ships)),
            number("rows", RowShape::WithGaps(self.size.height())),
            number("cols", RowShape::WithGaps(self.size.width())),
            // Hints are JSON text, because a list column cannot mix numbers and strings.
            text("hints", RowShape::Bare),
            text("solution", RowShape::AnyList(self.size.height())),
            number("solutions", RowShape::Bare),
            text("difficulty", RowShape::Bare),
        ];
        columns.extend(self.prompt.then(|| text("prompt", RowShape::Bare)));
        columns
    }

    fn fill(&self, records: &Vec<Record>, columns: &mut [Values]) {
        columns.fill(Values::default());
        let [
            id,
            width,
            height,
            fleet,
            rows,
            cols,
            hints,
            solution,
            solutions,
            difficulty,
            prompt @ ..,
        ] = columns
        else {
            unreachable!("the columns are those of this table");
        };
        for record in records {
            let puzzle = &record.puzzle;
            id.push_text(&puzzle.id);
            width.bytes.push(self.size.width() as u8);
            height.bytes.push(self.size.height() as u8);
            fleet.bytes.extend(puzzle.fleet().into_iter().map(|length| length as u8));
            fleet.lengths.push(self.ships as u32);
            push_counts(puzzle.rows(), rows);
            push_counts(puzzle.columns(), cols);
            hints.push_text(puzzle.to_json()["hints"].to_string());
            let lines = record.solution.as_ref().map(|grid| grid.rows()).unwrap_or_default();
            lines.iter().for_each(|line| solution.push_text(line));
            solution.lengths.push(lines.len() as u32);
            solutions.bytes.push(1);
            difficulty.push_text(record.difficulty.map_or("", |grade| grade.name()));
            if let [prompt] = prompt {
                prompt.push_text(puzzle.prompt());
            }
        }
    }
}
