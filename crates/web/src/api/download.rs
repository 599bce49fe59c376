//! Datasets: their size beforehand, and the stream.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use fleetgen_dataset::{
    Amount, Container, Destination, Format, Request, Threads, grouped, human_bytes, parse_count,
};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::{Reply, RulesFields, Text};
use crate::problem::{Body, Problem};
use crate::work::{DOWNLOADS, Leash, TABLES};

/// The most boards in a download, and the most cells, which is that many of 10x10.
const MOST_BOARDS: u64 = 100_000_000;
const MOST_CELLS: u64 = 100 * MOST_BOARDS;

/// A download whose client takes nothing for this long is ended, to free its place.
const STALL: Duration = Duration::from_secs(120);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DatasetFields {
    #[serde(flatten)]
    rules: RulesFields,
    seed: Text,
    placement: Text,
    boards: Text,
    format: Text,
    container: Text,
    unique: Text,
}

impl DatasetFields {
    fn request(&self) -> Result<Request, Problem> {
        let rules = self.rules.rules()?;
        let boards = parse_count(self.boards.0.as_deref().unwrap_or_default())
            .map_err(Problem::about("boards"))?;
        let most = MOST_BOARDS.min(MOST_CELLS / rules.size().area() as u64);
        if boards > most {
            return Err(Problem::about("boards")(format!(
                "a download has at most {} such boards; the command line has no limit",
                grouped(most)
            )));
        }
        let mut request = Request::new(rules.into(), Amount::Boards(boards));
        request.seed = Some(self.seed.seed()?);
        request.draw = self.placement.draw(self.unique.parse("unique")?.unwrap_or(false))?;
        request.format = self.format.parse("format")?.unwrap_or(Format::Cells);
        request.container = self.container.parse("container")?.unwrap_or(Container::TarGz);
        // One core is left for everything else.
        request.threads = Threads::new(Some((Threads::default().get() - 1).max(1)))?;
        Ok(request)
    }
}

fn file_name(request: &Request) -> String {
    format!("boards.{}", if request.format.is_line() { request.container.name() } else { "txt" })
}

pub(super) async fn estimate(Body(fields): Body<DatasetFields>) -> Reply {
    let request = fields.request()?;
    let work = move |progress: &_| {
        let name = file_name(&request);
        let forecast = request.estimate(None, Duration::from_millis(100), progress)?;
        let (seed, command) =
            (forecast.manifest.seed.to_string(), forecast.manifest.command(Some(Path::new(&name))));
        let (bytes, seconds) = (forecast.output_bytes, forecast.seconds);
        Ok(Json(
            json!({"seed": seed, "output_bytes": bytes, "output_size": human_bytes(bytes), "seconds": seconds, "command": command}),
        ))
    };
    TABLES.run(work).await
}

/// The pipeline's end of a response. It waits while the client is slow, and fails once it is gone.
struct Pipe(mpsc::Sender<io::Result<Vec<u8>>>, tokio::runtime::Handle);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.1.block_on(async { self.0.send_timeout(Ok(bytes.to_vec()), STALL).await });
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) async fn download(
    fields: Result<Query<DatasetFields>, QueryRejection>,
) -> Result<Response, Problem> {
    let request = fields?.request()?;
    let (place, name) = (DOWNLOADS.place().await?, file_name(&request));
    let (sender, receiver) = mpsc::channel(4);
    let pipe = Box::new(Pipe(sender.clone(), tokio::runtime::Handle::current()));
    let job = TABLES
        .run(|progress| {
            Ok(request.prepare(Destination::Stream(pipe, "the download".into()), progress)?)
        })
        .await?;
    let leash = Leash::default();
    let progress = Arc::clone(&leash.0);
    std::thread::spawn(move || {
        let ended = job.run(&progress);
        drop(place);
        // An error breaks the connection, so that a part is never taken for the whole.
        ended.map_err(|error| sender.blocking_send(Err(io::Error::other(error)))).ok();
    });
    let body = axum::body::Body::from_stream(ReceiverStream::new(receiver).map(move |part| {
        let _held_while_the_client_reads = &leash;
        part
    }));
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, body).into_response())
}
