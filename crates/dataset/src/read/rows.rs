//! The rows of arrays and tables as boards.

use fleetgen_core::{Batch, Rules};

use super::input::{Access, Input};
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
        let mut parser = fleetgen_records::Parser::new(rules);
        let mut read = |row: usize| -> Result<(), RecordError> {
            batch.push(if format == Format::Ships {
                let ships = columns.as_chunks::<3>().0.iter();
                parser.read_numbers(ships.map(|ship| ship.each_ref().map(|column| column[row])))?
            } else if size == rules.size() {
                parser.read_cells(&columns[0][row * size.area()..][..size.area()])?
            } else {
                return Err(RecordError::Size { found: size, expected: rules.size() });
            });
            Ok(())
        };
        wanted.into_iter().try_for_each(|index| {
            let place = || format!("{}, row {index}", self.name().display());
            read((index - range.start) as usize)
                .map_err(|cause| Error::Record { place: place(), cause })
        })
    }
}
