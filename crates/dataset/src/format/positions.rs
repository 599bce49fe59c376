//! Positions as lines of JSON, and as a table.

use std::io::Write;

use fleetgen_core::{Rules, Ship, Size};
use fleetgen_play::{PositionBatch, PositionKind};
use fleetgen_records::TextShape;

use crate::form::{Column, Form, Forms, RowShape, Table, Text, ValueType, Values};

/// The longest JSON of a chance as a `float32`.
const CHANCE_BYTES: usize = 16;

/// The forms of positions, for a container that needs some form.
pub(crate) fn forms(rules: &Rules, kind: PositionKind, needed: Form) -> Forms<PositionBatch> {
    let PositionKind { odds, prompt, .. } = kind;
    let table =
        PositionColumns { area: rules.size().area(), ships: rules.ships().len(), odds, prompt };
    let prompt_bytes = if prompt { most_prompt_bytes(rules) } else { 0 };
    let text = Lines { table, prompt_bytes, is_padded: needed == Form::Lines };
    Forms { text: Some(Box::new(text)), array: None, table: Some(Box::new(table)) }
}

/// A bound on the JSON of a prompt. A ship's name comes once in the fleet, and once for each hit.
fn most_prompt_bytes(rules: &Rules) -> usize {
    const SENTENCE_BYTES: usize = 2048;
    /// A cell has a line in the list of shots, a sign in the grid, and perhaps a weight.
    const CELL_BYTES: usize = 32;
    /// A byte of a name may need an escape such as `\u001f`.
    const ESCAPE_BYTES: usize = 6;
    let name_bytes = |ship: &Ship| (ship.length + 1) * (ESCAPE_BYTES * ship.name.len() + 8);
    SENTENCE_BYTES
        + rules.size().area() * CELL_BYTES
        + rules.ships().iter().map(name_bytes).sum::<usize>()
}

/// What decides the columns of positions.
#[derive(Clone, Copy)]
struct PositionColumns {
    area: usize,
    ships: usize,
    odds: bool,
    prompt: bool,
}

struct Lines {
    table: PositionColumns,
    prompt_bytes: usize,
    /// Whether spaces make every line as long as the longest can be, which an index needs.
    is_padded: bool,
}

/// Appends `,"key":[...]`.
pub fn push_list<T: serde::Serialize>(key: &str, list: &[T], out: &mut Vec<u8>) {
    write!(out, ",\"{key}\":").expect("writing to memory cannot fail");
    serde_json::to_writer(out, list).expect("numbers are plain data");
}

impl Text<PositionBatch> for Lines {
    fn shape(&self) -> TextShape {
        /// The keys, the brackets and the greatest index.
        const FRAME_BYTES: usize = 96;
        let PositionColumns { area, ships, odds, .. } = self.table;
        let item_bytes = |greatest: usize| greatest.max(1).ilog10() as usize + 2;
        let chance_bytes = if odds { CHANCE_BYTES + 1 } else { 0 };
        let cell_bytes = item_bytes(area - 1) + item_bytes(3) + item_bytes(ships) + chance_bytes;
        let record_bytes = FRAME_BYTES
            + self.prompt_bytes
            + area * cell_bytes
            + ships * item_bytes(self.table.most_told());
        TextShape { is_fixed: self.is_padded, ..TextShape::line(record_bytes) }
    }

    fn render(&self, batch: &PositionBatch, out: &mut Vec<u8>) {
        let PositionColumns { area, odds, .. } = self.table;
        let line_bytes = self.shape().record_bytes;
        let lists = batch.shots.iter().zip(batch.sunk.iter());
        let mut prompts = batch.prompt.iter();
        for (row, (index, (shots, sunk))) in batch.index.iter().zip(lists).enumerate() {
            let start = out.len();
            let cells = row * area..(row + 1) * area;
            write!(out, "{{\"index\":{index}").expect("writing to memory cannot fail");
            push_list("shots", shots, out);
            push_list("seen", &batch.seen[cells.clone()], out);
            push_list("sunk", sunk, out);
            push_list("board", &batch.board[cells.clone()], out);
            if odds {
                push_list("odds", &batch.odds[cells], out);
            }
            if let Some(prompt) = prompts.next() {
                out.extend(b",\"prompt\":");
                let prompt = str::from_utf8(prompt).expect("a prompt is text");
                serde_json::to_writer(&mut *out, prompt).expect("writing to memory cannot fail");
            }
            out.push(b'}');
            if self.is_padded {
                out.resize(start + line_bytes - 1, b' ');
            }
            out.push(b'\n');
        }
    }
}

impl PositionColumns {
    /// The greatest value in `sunk`, which is the number of a ship or a length.
    fn most_told(self) -> usize {
        self.ships.max(Size::MAX_SIDE)
    }

    /// The range of the shots, if they fit in bytes.
    fn shot_range(self) -> Option<usize> {
        Some(self.area).filter(|&area| area <= 256)
    }
}

impl Table<PositionBatch> for PositionColumns {
    fn columns(&self) -> Vec<Column> {
        let grid = RowShape::List(self.area);
        let shots =
            Column::plain("shots", ValueType::U16, RowShape::AnyList(self.area.div_ceil(3)));
        let mut columns = vec![
            Column::plain("index", ValueType::U64, RowShape::Bare),
            Column { range: self.shot_range(), ..shots },
            Column::of_bytes("seen", 4, grid),
            Column::of_bytes("sunk", self.most_told() + 1, RowShape::AnyList(self.ships / 2)),
            Column::of_bytes("board", self.ships + 1, grid),
        ];
        columns.extend(self.odds.then(|| Column::plain("odds", ValueType::F32, grid)));
        columns
            .extend(self.prompt.then(|| Column::plain("prompt", ValueType::Text, RowShape::Bare)));
        columns
    }

    fn fill(&self, batch: &PositionBatch, columns: &mut [Values]) {
        let [index, shots, seen, sunk, board, optional @ ..] = columns else {
            unreachable!("the columns are those of this table");
        };
        index.bytes.clear();
        index.bytes.extend(batch.index.iter().copied().flat_map(u64::to_le_bytes));
        let cells = batch.shots.values().iter();
        shots.bytes.clear();
        match self.shot_range() {
            Some(_) => shots.bytes.extend(cells.map(|&cell| cell as u8)),
            None => shots.bytes.extend(cells.flat_map(|&cell| u32::from(cell).to_le_bytes())),
        }
        batch.shots.lengths().clone_into(&mut shots.lengths);
        seen.bytes.clone_from(&batch.seen);
        batch.sunk.values().clone_into(&mut sunk.bytes);
        batch.sunk.lengths().clone_into(&mut sunk.lengths);
        board.bytes.clone_from(&batch.board);
        if let Some(prompts) = optional.last_mut().filter(|_| self.prompt) {
            prompts.bytes.clear();
            batch.prompt.iter().for_each(|prompt| prompts.push_text(prompt));
        }
        if let Some(odds) = optional.first_mut().filter(|_| self.odds) {
            odds.bytes.clear();
            odds.bytes.extend(batch.odds.iter().flat_map(|chance| chance.to_le_bytes()));
        }
    }
}
