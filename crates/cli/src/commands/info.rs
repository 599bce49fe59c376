//! `fleetgen info`.

use std::path::Path;

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Announce, Draw, Error, Info, Manifest, Records};

use crate::failure::Failure;
use crate::flags::{FileArguments, ReadingFlags};
use crate::terminal::{print, print_fields, print_json};
use crate::watch::watch;

/// Print each file's manifest, and the command that remakes it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen info boards.tar.gz")]
pub struct Args {
    /// Print JSON; for a folder or several files, a line for each, with its name under "file"
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: FileArguments,
    #[command(flatten)]
    input: ReadingFlags,
}

pub fn run(Args { json, files, input }: Args) -> Result<(), Failure> {
    let given = input.inputs(&files.paths())?;
    let mut notes = Vec::new();
    let (inputs, infos) = watch("Counting", "boards", input.quiet, |progress| {
        let inputs = given.expanded(&mut notes, progress)?;
        let infos: Vec<_> = inputs.infos(progress).collect();
        progress.check()?;
        Ok::<_, Error>((inputs, infos))
    })?;
    input.show_notes(&notes);
    let is_one_file = given.paths.len() == 1 && inputs.paths == given.paths;
    let mut faults = Vec::new();
    for (number, (path, info)) in inputs.paths.iter().zip(infos).enumerate() {
        let info = match info {
            Ok(info) => info,
            Err(error) => {
                faults.push(input.failure(error));
                continue;
            }
        };
        input.show_notes(&info.notes);
        let name = (!is_one_file).then(|| path.display().to_string());
        if json {
            let mut report = info.to_json(path);
            name.into_iter().for_each(|name| report["file"] = name.into());
            print_json(&report)?;
            continue;
        }
        if number > faults.len() {
            print("")?;
        }
        let file = name.map(|name| ("file", name));
        print_fields(&file.into_iter().chain(fields(info, path)).collect::<Vec<_>>())?;
    }
    Failure::all(faults).map_or(Ok(()), Err)
}

fn fields(info: Info, path: &Path) -> Vec<(&'static str, String)> {
    let command = info.command(path);
    let records = info.manifest.as_ref().map(|manifest| manifest.records).unwrap_or_default();
    let mut fields = vec![(records.name(), grouped(info.boards)), ("container", info.container)];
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
    fields
}

fn manifest_fields(manifest: &Manifest) -> Vec<(&'static str, String)> {
    let shots = manifest.game.shots().len();
    let order = match manifest.draw {
        Draw::Unique => ", unique",
        Draw::Ordered => ", ordered",
        _ => "",
    };
    let content = match manifest.records {
        Records::Positions(kind) if kind.odds => ("player", format!("{}, with odds", kind.player)),
        Records::Positions(kind) => ("player", kind.player.to_string()),
        Records::Puzzles(kind) => ("difficulty", kind.difficulty.to_string()),
        _ => ("format", manifest.format.to_string()),
    };
    let mut fields = vec![
        content,
        ("rules", manifest.rules().to_string()),
        ("seed", format!("{} (stream version {})", manifest.seed, manifest.stream_version)),
        ("start", grouped(manifest.range().start)),
    ];
    if manifest.records.puzzles().is_none() {
        fields.insert(2, ("placement", format!("{}{order}", manifest.placement())));
    }
    fields.extend(manifest.split.map(|split| ("split", split.to_string())));
    fields.extend((shots > 0).then(|| ("shots", shots.to_string())));
    let announce = manifest.game.announce();
    fields.extend((announce != Announce::default()).then(|| ("announce", announce.name().into())));
    fields.extend(manifest.shard.map(|shard| ("shard", shard.to_string())));
    fields
}
