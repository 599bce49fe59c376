//! Datasets: their size beforehand, and the stream.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use fleetgen_core::Progress;
use fleetgen_core::text::{grouped, human_bytes};
use fleetgen_dataset::{Container, Destination, Request, Setting, Threads};
use serde_json::json;
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::Reply;
use super::fields::{Fields, Route};
use crate::problem::{Body, Problem};
use crate::work::{DOWNLOADS, Leash, TABLES};

/// The most boards in a download, and the most cells, which is that many of 10x10.
const MOST_BOARDS: u64 = 100_000_000;
const MOST_CELLS: u64 = 100 * MOST_BOARDS;

/// A download whose client takes nothing for this long is ended, to free its place.
const STALL: Duration = Duration::from_secs(120);

const DATASET: Route = Route(&[
    Setting::Seed,
    Setting::Placement,
    Setting::Boards,
    Setting::Format,
    Setting::Container,
    Setting::Unique,
]);

/// The request of some fields. An unknown field is refused with `status`.
fn request(fields: Fields, status: StatusCode) -> Result<Request, Problem> {
    let mut settings = DATASET.settings(fields, status)?;
    settings.seed = Some(settings.seed_or_drawn());
    settings.container.get_or_insert(Container::TarGz);
    // One core is left for everything else.
    settings.threads = Some((Threads::default().get() - 1).max(1));
    // With no shots to check, this takes no time.
    let request = settings.request(&Progress::new()).map_err(|error| DATASET.refuse(error))?;
    let most = MOST_BOARDS.min(MOST_CELLS / request.game.rules().size().area() as u64);
    if request.amount.at_most() > most {
        return Err(Problem::about("boards")(format!(
            "a download has at most {} such boards; the command line has no limit",
            grouped(most)
        )));
    }
    Ok(request)
}

fn file_name(request: &Request) -> String {
    format!("boards.{}", if request.format.is_line() { request.container.name() } else { "txt" })
}

pub(super) async fn estimate(Body(fields): Body<Fields>) -> Reply {
    let request = request(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    let work = move |progress: &Progress| {
        let name = file_name(&request);
        let forecast = request.estimate(None, Duration::from_millis(100), progress);
        let forecast = forecast.map_err(|error| DATASET.refuse(error))?;
        Ok(Json(json!({
            "seed": forecast.manifest.seed.to_string(),
            "output_bytes": forecast.output_bytes,
            "output_size": human_bytes(forecast.output_bytes),
            "seconds": forecast.seconds,
            "command": forecast.manifest.command(Some(Path::new(&name))),
        })))
    };
    TABLES.run(work).await
}

/// The pipeline's end of a response. It waits while the client is slow, and fails once it is gone.
struct Pipe {
    sender: mpsc::Sender<io::Result<Vec<u8>>>,
    runtime: tokio::runtime::Handle,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let send = async { self.sender.send_timeout(Ok(bytes.to_vec()), STALL).await };
        let sent = self.runtime.block_on(send);
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) async fn download(
    fields: Result<Query<Fields>, QueryRejection>,
) -> Result<Response, Problem> {
    let Query(fields) = fields?;
    let request = request(fields, StatusCode::BAD_REQUEST)?;
    let name = file_name(&request);
    let place = DOWNLOADS.place().await?;
    let (sender, receiver) = mpsc::channel(4);
    let pipe = Pipe { sender: sender.clone(), runtime: tokio::runtime::Handle::current() };
    let destination = Destination::Stream(Box::new(pipe), "the download".into());
    let prepare = |progress: &Progress| {
        request.prepare(destination, progress).map_err(|error| DATASET.refuse(error))
    };
    let job = TABLES.run(prepare).await?;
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
