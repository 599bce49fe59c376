//! The rows of arrays and tables as boards.

use fleetgen_core::{Batch, Cell, Direction, Illegal, Position, Rules};

use super::input::{Access, Input};
use crate::records::positions_from_cells;
use crate::{Error, Format, RecordError};

impl Input {
    /// Adds some boards of a block of an array or a table to a batch, checked and normalised.
    pub fn read_rows(
        &self,
        block: u64,
        wanted: impl Iterator<Item = u64>,
        rules: &Rules,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let range = self.block(block);
        let (columns, size, format) = match &self.access {
            Access::Array(array) => (vec![array.read(range.clone())?], array.size, Format::Cells),
            Access::Table(table) => (table.read(range.clone())?, table.rules.size(), table.format),
            _ => unreachable!("only arrays and tables have rows"),
        };
        let mut board = vec![Position::default(); rules.ships().len()];
        let mut read = |row: usize| -> Result<(), RecordError> {
            if size != rules.size() && format == Format::Cells {
                return Err(RecordError::Size { found: size, expected: rules.size() });
            } else if format == Format::Cells {
                positions_from_cells(
                    rules,
                    &columns[0][row * size.area()..][..size.area()],
                    &mut board,
                )?;
            } else if columns.len() != 3 * board.len() {
                return Err(
                    Illegal::ShipCount { found: columns.len() / 3, expected: board.len() }.into()
                );
            } else {
                for ((position, ship), label) in
                    board.iter_mut().zip(columns.chunks(3)).zip(rules.fleet().labels())
                {
                    let cell = Cell { x: ship[0][row], y: ship[1][row] };
                    let way = Direction::BOTH
                        .get(usize::from(ship[2][row]))
                        .filter(|_| rules.size().contains(cell));
                    *position =
                        Position::new(cell, *way.ok_or_else(|| Illegal::OffBoard(label.clone()))?);
                }
            }
            rules.check(&board)?;
            rules.fleet().normalize(&mut board);
            batch.push(&board);
            Ok(())
        };
        wanted.into_iter().try_for_each(|index| {
            let place = || format!("{}, row {index}", self.name().display());
            read((index - range.start) as usize)
                .map_err(|cause| Error::Record { place: place(), cause })
        })
    }
}
