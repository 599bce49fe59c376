//! Columns in Parquet's terms, and in Arrow's.

use std::sync::Arc;

use arrow_format::ipc::{self, planus};
use base64::Engine;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::Type;

use super::MANIFEST_KEY;
use crate::form::Column;

pub(super) fn parquet_schema(columns: &[Column]) -> Arc<Type> {
    let byte = |name: &str| format!("required int32 {name} (INTEGER(8,false));");
    let field = |Column { name, list, .. }: &Column| match list {
        Some(_) => {
            let element = byte("element");
            format!("required group {name} (LIST) {{ repeated group list {{ {element} }} }}")
        }
        None => byte(name),
    };
    let fields: String = columns.iter().map(field).collect();
    let schema = parse_message_type(&format!("message boards {{ {fields} }}"));
    Arc::new(schema.expect("the schema is well formed"))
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
    let byte = || ipc::Type::Int(Box::new(ipc::Int { bit_width: 8, is_signed: false }));
    match column.list {
        Some(length) => {
            let list = Box::new(ipc::FixedSizeList { list_size: length as i32 });
            let element = field("element", byte(), Vec::new());
            field(&column.name, ipc::Type::FixedSizeList(list), vec![element])
        }
        None => field(&column.name, byte(), Vec::new()),
    }
}
