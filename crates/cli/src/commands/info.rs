//! `fleetgen info`.

use std::path::PathBuf;

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Draw, Manifest, info};

use crate::failure::Failure;
use crate::terminal::{print_fields, print_json, show_notes};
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
    show_notes(&info.notes);
    if args.json {
        return print_json(&info.to_json(&args.file));
    }
    let command = info.command(&args.file);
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
    let shots = manifest.game.shots().len();
    let order = match manifest.draw {
        Draw::Unique => ", unique",
        Draw::Ordered => ", ordered",
        _ => "",
    };
    let mut fields = vec![
        ("format", manifest.format.to_string()),
        ("rules", manifest.rules().to_string()),
        ("placement", format!("{}{order}", manifest.placement())),
        ("seed", format!("{} (stream version {})", manifest.seed, manifest.stream_version)),
        ("start", grouped(manifest.range().start)),
    ];
    fields.extend((shots > 0).then(|| ("shots", shots.to_string())));
    fields.extend(manifest.shard.map(|shard| ("shard", shard.to_string())));
    fields
}
