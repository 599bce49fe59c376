//! Boards from any other Parquet table, whose rows are read as JSON records are.

use std::sync::Arc;

use fleetgen_archive::SharedFile;
use fleetgen_import::{Clues, RecordError, Sketch};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::Type;

use super::cursor::{Cursor, guarded};
use crate::Error;
use crate::container::{Rows, Stored, Visit};

pub(super) struct ForeignTable {
    pub file: Arc<SharedFile>,
    pub reader: SerializedFileReader<Cursor>,
}

impl Rows for ForeignTable {
    fn read(&self, clues: &Clues, visit: &mut Visit<'_>) -> Result<(), Error> {
        let path = self.file.path().display();
        let schema = self.reader.metadata().file_metadata().schema();
        let hints = &clues.hints;
        let mut picked = schema.get_fields().to_vec();
        picked.retain(|column| hints.picks(column.name()) || hints.leads_to_field(column.name()));
        if picked.is_empty() {
            let names = schema.get_fields().iter().map(|column| column.name());
            let cause = RecordError::no_field(hints.field.as_deref(), names);
            return Err(Error::Record { place: path.to_string(), cause });
        }
        let mut rows = guarded(&self.file, || {
            let projection = Type::group_type_builder(schema.name()).with_fields(picked).build()?;
            self.reader.get_row_iter(Some(projection))
        })?;
        for index in 0.. {
            let Some(row) = guarded(&self.file, || rows.next().transpose())? else { break };
            let sketch = Sketch::from_json(&row.to_json_value(), clues)
                .map_err(|cause| Error::Record { place: format!("{path}, row {index}"), cause })?;
            visit(index, Stored::Sketch(&sketch))?;
        }
        Ok(())
    }
}
