//! Boards as numbers, for arrays and tables.

use fleetgen_core::{Batch, Rules, Size};

use crate::form::{Array, Column, RowShape, Table, Values};

/// A number for each cell: 0 for water, and 1 upward for the ships in fleet order.
pub(super) struct CellNumbers(pub Rules);

impl Array<Batch> for CellNumbers {
    fn shape(&self) -> Vec<usize> {
        vec![self.0.size().height(), self.0.size().width()]
    }

    fn fill(&self, boards: &Batch, out: &mut [u8]) {
        boards.paint(&self.0, out);
    }
}

impl Table<Batch> for CellNumbers {
    fn columns(&self) -> Vec<Column> {
        let range = self.0.ships().len() + 1;
        vec![Column::of_bytes("cells", range, RowShape::List(self.0.size().area()))]
    }

    fn fill(&self, boards: &Batch, columns: &mut [Values]) {
        boards.paint(&self.0, &mut columns[0].bytes);
    }
}

/// Three numbers for each ship: its x, its y, and 0 for across or 1 for down.
pub(super) struct ShipNumbers(pub Rules);

impl Table<Batch> for ShipNumbers {
    fn columns(&self) -> Vec<Column> {
        let numbers = 1..=self.0.ships().len();
        numbers.flat_map(|number| ship_columns(number, self.0.size())).collect()
    }

    fn fill(&self, boards: &Batch, columns: &mut [Values]) {
        // One ship's placements are gathered first, so that each column is a loop of vectors.
        let mut placements = Vec::with_capacity(boards.len());
        for (ship, [xs, ys, directions]) in columns.as_chunks_mut().0.iter_mut().enumerate() {
            placements.clear();
            placements.extend(boards.iter().map(|board| board[ship]));
            for (x, placement) in xs.bytes.iter_mut().zip(&placements) {
                *x = placement.x() as u8;
            }
            for (y, placement) in ys.bytes.iter_mut().zip(&placements) {
                *y = placement.y() as u8;
            }
            for (direction, placement) in directions.bytes.iter_mut().zip(&placements) {
                *direction = placement.is_vertical().into();
            }
        }
    }
}

/// The columns of one ship. The ships count from 1, as the numbers of the cells do.
pub(crate) fn ship_columns(number: usize, size: Size) -> [Column; 3] {
    let fields = [("x", size.width()), ("y", size.height()), ("direction", 2)];
    fields.map(|(field, range)| {
        Column::of_bytes(format!("ship{number}_{field}"), range, RowShape::Bare)
    })
}
