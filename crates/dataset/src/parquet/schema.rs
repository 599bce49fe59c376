//! The columns of each format.

use std::sync::Arc;

use base64::Engine;
use flatbuffers::{FlatBufferBuilder, TableFinishedWIPOffset, WIPOffset};
use fleetgen_core::Rules;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::Type;

use crate::Format;

/// The three columns of ship `number`, counting from 1 as the values of `cells` do.
pub(super) fn ship_columns(number: usize) -> [String; 3] {
    ["x", "y", "direction"].map(|field| format!("ship{number}_{field}"))
}

/// For each column, how many values it can take.
pub(super) fn ranges(rules: &Rules, format: Format) -> Vec<usize> {
    match format {
        Format::Ships => {
            [rules.size().width(), rules.size().height(), 2].repeat(rules.ships().len())
        }
        _ => vec![rules.ships().len() + 1],
    }
}

pub(super) fn schema(rules: &Rules, format: Format) -> Arc<Type> {
    let byte = |name: &str| format!("required int32 {name} (INTEGER(8,false));");
    let fields = match format {
        Format::Ships => {
            (1..=rules.ships().len()).flat_map(ship_columns).map(|name| byte(&name)).collect()
        }
        _ => format!(
            "required group cells (LIST) {{ repeated group list {{ {} }} }}",
            byte("element")
        ),
    };
    Arc::new(
        parse_message_type(&format!("message boards {{ {fields} }}"))
            .expect("the schema is well formed"),
    )
}

/// The `ARROW:schema` metadata that makes `cells` a list of fixed size, which Parquet's own types
/// cannot say. It is a flatbuffer of Arrow's `Message.fbs` and `Schema.fbs`; building this one
/// message here spares the whole of the Arrow crates. It repeats the file's metadata, since Arrow
/// readers then take theirs from it.
pub(super) fn arrow_cells(area: usize, metadata: &[(&str, String)]) -> String {
    const TYPE_INT: u8 = 2;
    const TYPE_FIXED_SIZE_LIST: u8 = 16;
    const HEADER_SCHEMA: u8 = 1;
    const METADATA_V5: i16 = 4;
    type Table = WIPOffset<TableFinishedWIPOffset>;
    let slot = flatbuffers::field_index_to_field_offset;
    let mut buffer = FlatBufferBuilder::new();

    // Both types have one needed field: the width of an `Int`, and the size of a list.
    let mut field = |name: &str, kind: u8, measure: i32, children: &[Table]| {
        let (name, children) = (buffer.create_string(name), buffer.create_vector(children));
        let table = buffer.start_table();
        buffer.push_slot_always(slot(0), measure);
        let details = buffer.end_table(table);
        let table = buffer.start_table();
        buffer.push_slot_always(slot(0), name);
        buffer.push_slot_always(slot(2), kind);
        buffer.push_slot_always(slot(3), details);
        buffer.push_slot_always(slot(5), children);
        buffer.end_table(table)
    };
    let element = field("element", TYPE_INT, 8, &[]);
    let cells = field("cells", TYPE_FIXED_SIZE_LIST, area as i32, &[element]);

    let pairs = metadata.iter().map(|(key, value)| {
        let (key, value) = (buffer.create_string(key), buffer.create_string(value));
        let table = buffer.start_table();
        buffer.push_slot_always(slot(0), key);
        buffer.push_slot_always(slot(1), value);
        buffer.end_table(table)
    });
    let pairs: Vec<Table> = pairs.collect();
    let (fields, pairs) = (buffer.create_vector(&[cells]), buffer.create_vector(&pairs));
    let table = buffer.start_table();
    buffer.push_slot_always(slot(1), fields);
    buffer.push_slot_always(slot(2), pairs);
    let schema = buffer.end_table(table);
    let table = buffer.start_table();
    buffer.push_slot_always(slot(0), METADATA_V5);
    buffer.push_slot_always(slot(1), HEADER_SCHEMA);
    buffer.push_slot_always(slot(2), schema);
    let message = buffer.end_table(table);
    buffer.finish(message, None);

    let mut message = buffer.finished_data().to_vec();
    message.resize(message.len().next_multiple_of(8), 0);
    let framed = [&[0xff; 4], &(message.len() as u32).to_le_bytes(), &message[..]].concat();
    base64::engine::general_purpose::STANDARD.encode(framed)
}
