//! Boards from a Parquet table that does not have our columns. Its rows are read as the rows of a
//! CSV file or the objects of JSON are.

use std::sync::Arc;

use fleetgen_archive::SharedFile;
use fleetgen_import::{Clues, Location, RowReader, StreamError, TextBoard};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;
use serde_json::Value;

use super::cursor::{Cursor, guarded};
use crate::container::{Rows, Stored, Visit};
use crate::error::{Error, Stop};

pub(super) struct ForeignTable {
    pub file: Arc<SharedFile>,
    pub reader: SerializedFileReader<Cursor>,
}

impl Rows for ForeignTable {
    fn read(&self, clues: &Clues, visit: &mut Visit<'_>) -> Result<Vec<String>, Stop> {
        let mut take = |at: Location, board: TextBoard<'_>| match board {
            TextBoard::Line(line) => visit(at.number, Stored::Line(line)),
            TextBoard::Cells(size, cells) => visit(at.number, Stored::Cells(size, cells)),
            TextBoard::Sketch(sketch) => visit(at.number, Stored::Sketch(sketch)),
        };
        let mut boards = RowReader::new(clues, &mut take);
        let mut rows = self.rows(|_| true)?;
        for number in 0.. {
            let Some(row) = self.next_row(&mut rows)? else { break };
            boards
                .push(Location { unit: "row", number }, &row)
                .map_err(|error| self.error(error))?;
            // The first row shows which columns need not be decoded.
            if number == 0 {
                rows = self.rows(|title| !boards.ignores(title))?;
                self.next_row(&mut rows)?;
            }
        }
        boards.finish().map_err(|error| self.error(error))
    }
}

impl ForeignTable {
    /// The rows of the table, with only the columns whose titles pass a test.
    fn rows(&self, is_needed: impl Fn(&str) -> bool) -> Result<RowIter<'_>, Error> {
        let schema = self.reader.metadata().file_metadata().schema();
        let mut columns = schema.get_fields().to_vec();
        columns.retain(|column| is_needed(column.name()));
        guarded(&self.file, || {
            let projection =
                Type::group_type_builder(schema.name()).with_fields(columns).build()?;
            self.reader.get_row_iter(Some(projection))
        })
    }

    fn next_row(&self, rows: &mut RowIter<'_>) -> Result<Option<Value>, Error> {
        guarded(&self.file, || rows.next().map(|row| Ok(row?.to_json_value())).transpose())
    }

    fn error(&self, error: StreamError<Stop>) -> Stop {
        let path = self.file.path();
        match error {
            StreamError::Caller(stop) => stop,
            StreamError::Io(cause) => fleetgen_archive::Error::reading(path)(cause).into(),
            StreamError::Record(at, cause) => {
                let row = at.map(|at| format!(", {at}")).unwrap_or_default();
                Error::Record { place: format!("{}{row}", path.display()), cause }.into()
            }
        }
    }
}
