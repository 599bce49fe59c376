//! `fleetgen info`.

use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Announce, Draw, Info, Records, Spec};

use crate::failure::Failure;
use crate::flags::{FileArguments, ReadingFlags, noted};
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
    let settings = noted(input.settings(files.paths())?);
    let infos = watch("Counting", "boards", input.quiet, |progress| settings.info(progress))?;
    let is_one_file = matches!(&settings.files[..], [path] if !path.is_dir());
    let mut faults = Vec::new();
    for (number, info) in infos.into_iter().enumerate() {
        let info = match info {
            Ok(info) => info,
            Err(error) => {
                faults.push(input.failure(error));
                continue;
            }
        };
        let name = (!is_one_file).then(|| info.path.display().to_string());
        if json {
            let mut report = info.to_json();
            name.into_iter().for_each(|name| report["file"] = name.into());
            print_json(&report)?;
            continue;
        }
        if number > faults.len() {
            print("")?;
        }
        let file = name.map(|name| ("file", name));
        print_fields(&file.into_iter().chain(fields(info)).collect::<Vec<_>>())?;
    }
    Failure::all(faults).map_or(Ok(()), Err)
}

fn fields(info: Info) -> Vec<(&'static str, String)> {
    let records = info.spec.as_ref().map(|spec| spec.stream().records).unwrap_or_default();
    let mut fields = vec![(records.name(), grouped(info.boards)), ("container", info.container)];
    fields.extend(info.bytes.map(|bytes| ("size", human_bytes(bytes))));
    let sampling = if info.seekable { "by seeking" } else { "by reading from the start" };
    fields.push(("sampling", sampling.into()));
    fields.extend(info.spec.iter().flat_map(spec_fields));
    let why_not = match info.spec {
        Some(_) => "impossible, since this fleetgen draws other boards from the same seed",
        None => "unknown, since the file holds no seed",
    };
    fields.push(("remake", info.command.unwrap_or(why_not.into())));
    fields
}

fn spec_fields(spec: &Spec) -> Vec<(&'static str, String)> {
    let stream = spec.stream();
    let shots = stream.game.shots().len();
    let order = match stream.draw {
        Draw::Unique => ", unique",
        Draw::Ordered => ", ordered",
        _ => "",
    };
    let content = match stream.records {
        Records::Positions(kind) if kind.odds => ("player", format!("{}, with odds", kind.player)),
        Records::Positions(kind) => ("player", kind.player.to_string()),
        Records::Puzzles(kind) => ("difficulty", kind.difficulty.to_string()),
        Records::Boards => ("format", spec.encoding().format().to_string()),
    };
    let mut fields = vec![
        content,
        ("rules", spec.rules().to_string()),
        ("seed", format!("{} (stream version {})", stream.seed, spec.stream_version())),
        ("start", grouped(spec.range().start)),
    ];
    if stream.records.puzzles().is_none() {
        let by_prior = stream.game.prior().map(|_| "by the prior in the command below".into());
        let placement = by_prior.unwrap_or(format!("{}{order}", stream.placement()));
        fields.insert(2, ("placement", placement));
    }
    fields.extend(stream.split.map(|split| ("split", split.to_string())));
    fields.extend((shots > 0).then(|| ("shots", shots.to_string())));
    let announce = stream.game.announce();
    fields.extend((announce != Announce::default()).then(|| ("announce", announce.name().into())));
    fields.extend(spec.shard().map(|shard| ("shard", shard.to_string())));
    fields
}
