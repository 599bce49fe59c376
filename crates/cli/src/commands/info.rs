//! `fleetgen info`.

use std::path::{Path, PathBuf};

use fleetgen_core::Draw;
use fleetgen_dataset::{Manifest, grouped, human_bytes, info};
use serde_json::json;

use crate::failure::Failure;
use crate::terminal::{note, print_fields, print_json};
use crate::watch::watch;

/// Print a file's manifest, and the command that remakes it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen info boards.tar.gz")]
pub struct Args {
    /// A dataset; - is standard input
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let info = watch("Counting", "boards", false, |progress| info(&args.file, progress))?;
    info.notes.iter().for_each(|text| note(format!("note: {text}")));
    let command = info
        .manifest
        .as_ref()
        .map(|manifest| manifest.command(args.file.file_name().map(Path::new)));
    if args.json {
        let mut report =
            info.manifest.as_ref().map_or(json!({"manifest_version": null}), Manifest::to_json);
        let found = [
            ("boards", json!(info.boards)),
            ("bytes", json!(info.bytes)),
            ("container", json!(info.container)),
            ("seekable", json!(info.seekable)),
            ("command", json!(command)),
        ];
        found.into_iter().for_each(|(key, value)| report[key] = value);
        return print_json(&report);
    }
    let mut fields = vec![("boards", grouped(info.boards)), ("container", info.container)];
    fields.extend(info.bytes.map(|bytes| ("size", human_bytes(bytes))));
    fields.push((
        "sampling",
        if info.seekable { "at once" } else { "by reading from the start" }.into(),
    ));
    match &info.manifest {
        Some(manifest) => fields.extend(manifest_fields(manifest)),
        None => fields.push(("remake", "unknown, since the file holds no seed".into())),
    }
    fields.extend(command.map(|command| ("remake", command)));
    print_fields(&fields)
}

fn manifest_fields(manifest: &Manifest) -> Vec<(&'static str, String)> {
    let (range, shots) = (manifest.range(), manifest.game.shots().len());
    let order = match manifest.draw {
        Draw::Unique => ", unique",
        Draw::Ordered => ", ordered",
        _ => "",
    };
    let mut fields = vec![
        ("format", manifest.format.to_string()),
        ("rules", manifest.rules().to_string()),
        ("placement", format!("{}{order}", manifest.placement())),
        ("seed", format!("{} (stream version {})", manifest.seed, fleetgen_core::STREAM_VERSION)),
        ("start", grouped(range.start)),
    ];
    fields.extend((shots > 0).then(|| ("shots", shots.to_string())));
    fields.extend(manifest.shard.map(|shard| ("shard", shard.to_string())));
    fields
}
