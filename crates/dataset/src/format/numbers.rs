//! Boards as numbers, for arrays and tables.

use fleetgen_core::{Batch, Placement, Rules, Size, cpu};

use super::Order;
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
pub(super) struct ShipNumbers {
    pub rules: Rules,
    pub order: Order,
}

impl Table<Batch> for ShipNumbers {
    fn columns(&self) -> Vec<Column> {
        let numbers = 1..=self.rules.ships().len();
        let columns = numbers.flat_map(|number| ship_columns(number, self.rules.size()));
        columns.map(|column| Column { has_runs: self.order == Order::Ranks, ..column }).collect()
    }

    fn fill(&self, boards: &Batch, columns: &mut [Values]) {
        let ships = self.rules.ships().len();
        cpu::tuned(
            #[inline(always)]
            || {
                let moving = (self.order == Order::Ranks).then(|| moving_ships(boards, ships));
                let mut placements = vec![Placement::default(); boards.len()];
                for (ship, columns) in columns.as_chunks_mut::<3>().0.iter_mut().enumerate() {
                    let first = boards.placements()[ship];
                    let is_still = moving.as_ref().is_some_and(|moving| !moving[ship]);
                    for (column, number) in columns.iter_mut().zip(numbers_of(first)) {
                        column.constant = is_still.then_some(number);
                    }
                    if !is_still {
                        gather(boards, ships, ship, &mut placements);
                        fill_ship(&placements, columns);
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn numbers_of(placement: Placement) -> [u8; 3] {
    [placement.x() as u8, placement.y() as u8, placement.is_vertical().into()]
}

/// Copies the placements of one ship, so that its columns can then be filled with vectors.
#[inline(always)]
fn gather(boards: &Batch, ships: usize, ship: usize, out: &mut [Placement]) {
    assert!(ship < ships);
    for (placement, board) in out.iter_mut().zip(boards.placements().chunks_exact(ships)) {
        *placement = board[ship];
    }
}

#[inline(always)]
fn fill_ship(placements: &[Placement], [xs, ys, directions]: &mut [Values; 3]) {
    let rows = xs.bytes.iter_mut().zip(&mut ys.bytes).zip(&mut directions.bytes);
    for (((x, y), direction), &placement) in rows.zip(placements) {
        [*x, *y, *direction] = numbers_of(placement);
    }
}

/// For each ship, whether it has more than one placement among some boards.
#[inline(always)]
fn moving_ships(boards: &Batch, ships: usize) -> Vec<bool> {
    // Comparing many boards at once with the boards before them makes one long loop of vectors.
    const AT_ONCE: usize = 128;
    let all = boards.placements();
    let mut changes = vec![0; AT_ONCE * ships];
    for (these, earlier) in all[ships..].chunks(changes.len()).zip(all.chunks(changes.len())) {
        for ((change, this), earlier) in changes.iter_mut().zip(these).zip(earlier) {
            *change |= (this.code() ^ earlier.code()) as u16;
        }
    }
    (0..ships).map(|ship| changes[ship..].iter().step_by(ships).any(|&bits| bits != 0)).collect()
}

/// The columns of one ship. The ships count from 1, as the numbers of the cells do.
pub(crate) fn ship_columns(number: usize, size: Size) -> [Column; 3] {
    let fields = [("x", size.width()), ("y", size.height()), ("direction", 2)];
    fields.map(|(field, range)| {
        Column::of_bytes(format!("ship{number}_{field}"), range, RowShape::Bare)
    })
}
