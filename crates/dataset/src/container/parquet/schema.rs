//! Columns in Parquet's terms, and in Arrow's.

use std::sync::Arc;

use arrow_format::ipc::{self, planus};
use base64::Engine;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::Type;

use super::MANIFEST_KEY;
use crate::form::{Column, RowShape, ValueType};

pub(super) fn parquet_schema(columns: &[Column]) -> Arc<Type> {
    let field = |Column { name, value_type, shape, .. }: &Column| match shape {
        RowShape::Bare => format!("required {};", leaf(name, *value_type)),
        RowShape::List(_) | RowShape::AnyList(_) | RowShape::WithGaps(_) => {
            let presence =
                if matches!(shape, RowShape::WithGaps(_)) { "optional" } else { "required" };
            let element = format!("{presence} {};", leaf("element", *value_type));
            format!("required group {name} (LIST) {{ repeated group list {{ {element} }} }}")
        }
    };
    let fields: String = columns.iter().map(field).collect();
    let schema = parse_message_type(&format!("message boards {{ {fields} }}"));
    Arc::new(schema.expect("the schema is well formed"))
}

fn leaf(name: &str, value_type: ValueType) -> String {
    match value_type {
        ValueType::U8 => format!("int32 {name} (INTEGER(8,false))"),
        ValueType::U16 => format!("int32 {name} (INTEGER(16,false))"),
        ValueType::U64 => format!("int64 {name} (INTEGER(64,false))"),
        ValueType::F32 => format!("float {name}"),
        ValueType::Text => format!("binary {name} (STRING)"),
    }
}

/// The metadata that gives lists their fixed size, which Parquet's own types cannot say. It repeats
/// the manifest, since Arrow readers then take their metadata from here.
pub(super) fn arrow_schema(columns: &[Column], manifest: Option<&str>) -> String {
    let metadata = manifest.map(|manifest| {
        vec![ipc::KeyValue { key: Some(MANIFEST_KEY.into()), value: Some(manifest.into()) }]
    });
    let schema = ipc::Schema {
        fields: Some(columns.iter().map(arrow_field).collect()),
        custom_metadata: metadata,
        ..Default::default()
    };
    let message = ipc::Message {
        version: ipc::MetadataVersion::V5,
        header: Some(ipc::MessageHeader::Schema(Box::new(schema))),
        ..Default::default()
    };
    let mut message = planus::Builder::new().finish(message, None).to_vec();
    // An IPC message is padded to 8 bytes, and follows a marker and its length.
    message.resize(message.len().next_multiple_of(8), 0);
    let framed = [&[0xff; 4], &(message.len() as u32).to_le_bytes(), &message[..]].concat();
    base64::engine::general_purpose::STANDARD.encode(framed)
}

/// Whether Arrow's metadata has exactly this manifest in it.
pub(super) fn repeats_manifest(arrow_schema: &str, manifest: &str) -> bool {
    let bytes = base64::engine::general_purpose::STANDARD.decode(arrow_schema).unwrap_or_default();
    String::from_utf8_lossy(&bytes).contains(manifest)
}

fn arrow_field(column: &Column) -> ipc::Field {
    let field = |name: &str, kind, children| ipc::Field {
        name: Some(name.into()),
        type_: Some(kind),
        children: Some(children),
        ..Default::default()
    };
    let unsigned = |bit_width| ipc::Type::Int(Box::new(ipc::Int { bit_width, is_signed: false }));
    let value = match column.value_type {
        ValueType::U8 => unsigned(8),
        ValueType::U16 => unsigned(16),
        ValueType::U64 => unsigned(64),
        ValueType::Text => ipc::Type::Utf8(Box::new(ipc::Utf8 {})),
        ValueType::F32 => {
            let single = ipc::FloatingPoint { precision: ipc::Precision::Single };
            ipc::Type::FloatingPoint(Box::new(single))
        }
    };
    let list = match column.shape {
        RowShape::Bare => return field(&column.name, value, Vec::new()),
        RowShape::List(length) => {
            ipc::Type::FixedSizeList(Box::new(ipc::FixedSizeList { list_size: length as i32 }))
        }
        RowShape::AnyList(_) | RowShape::WithGaps(_) => ipc::Type::List(Box::new(ipc::List {})),
    };
    let nullable = matches!(column.shape, RowShape::WithGaps(_));
    field(&column.name, list, vec![ipc::Field { nullable, ..field("element", value, Vec::new()) }])
}
