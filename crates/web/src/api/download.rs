//! Datasets: their size beforehand, the stream, and how it is going.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use fleetgen::Progress;
use fleetgen::text::{grouped, human_bytes};
use fleetgen::{Amount, Container, Destination, Encoding, Generator, Setting, Settings, Workers};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{SemaphorePermit, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::Reply;
use super::fields::{Fields, Route};
use crate::problem::{Body, Problem};
use crate::tickets::{Stage, Ticket, Tracker};
use crate::work::{DOWNLOADS, Leash, TABLES};

/// The most boards in a download, and the most cells, which is that many of 10x10.
const MOST_BOARDS: u64 = 100_000_000;
const MOST_CELLS: u64 = 100 * MOST_BOARDS;

/// A download whose client takes nothing for this long is ended, to free its place.
const STALL: Duration = Duration::from_secs(120);

const DATASET: Route = Route(&[&[
    Setting::Seed,
    Setting::Placement,
    Setting::Prior,
    Setting::Split,
    Setting::Boards,
    Setting::Format,
    Setting::Container,
    Setting::Unique,
]]);

/// The settings of some fields, checked as far as takes no time. An unknown field is refused with
/// `status`.
fn checked_settings(fields: Fields, status: StatusCode) -> Result<Settings, Problem> {
    let mut settings = DATASET.settings(fields, status)?;
    settings.seed = Some(settings.seed_or_drawn());
    let container = *settings.container.get_or_insert(Container::TarGz);
    // One core is left for everything else.
    settings.threads = Some((Workers::default().get() - 1).max(1));
    let rules = settings.rules().map_err(|error| DATASET.refuse(error))?;
    let encoding = Encoding::new(container, settings.format.unwrap_or_default(), None);
    encoding.map_err(|error| DATASET.refuse(error))?;
    let amount =
        settings.boards.ok_or_else(|| DATASET.refuse(fleetgen::SettingsError::NoAmount))?;
    if amount == Amount::All {
        return Err(Problem::about("boards")(
            "a download needs a number of boards; for all of them, give their count with the \
             field \"unique\"",
        ));
    }
    if amount.at_most() == 0 {
        return Err(Problem::about("boards")("a download needs at least 1 board"));
    }
    let most = MOST_BOARDS.min(MOST_CELLS / rules.size().area() as u64);
    if amount.at_most() > most {
        return Err(Problem::about("boards")(format!(
            "a download has at most {} such boards; the command line has no limit",
            grouped(most)
        )));
    }
    Ok(settings)
}

fn file_name(settings: &Settings) -> String {
    let container = settings.container.filter(|_| settings.format.unwrap_or_default().is_line());
    format!("boards.{}", container.map_or("txt", Container::name))
}

pub(super) async fn estimate(Body(fields): Body<Fields>) -> Reply {
    let settings = checked_settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    let work = move |progress: &Progress| {
        let name = file_name(&settings);
        let forecast = settings.estimate(Duration::from_millis(100), progress);
        let forecast = forecast.map_err(|error| DATASET.refuse(error))?;
        Ok(Json(json!({
            "seed": forecast.spec.stream().seed.to_string(),
            "output_bytes": forecast.output_bytes,
            "output_size": human_bytes(forecast.output_bytes),
            "seconds": forecast.seconds,
            "command": forecast.spec.command(Some(Path::new(&name))),
        })))
    };
    TABLES.run(work).await
}

/// Checks a dataset's fields, and gives a ticket for its download.
pub(super) async fn ticket(Body(fields): Body<Fields>) -> Reply {
    checked_settings(fields, StatusCode::UNPROCESSABLE_ENTITY)?;
    Ok(Json(json!({"ticket": Ticket::issue().id})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StatusFields {
    ticket: String,
}

pub(super) async fn status(Body(fields): Body<StatusFields>) -> Reply {
    let unknown = || Problem::about("ticket")("the server knows no such download; start it again");
    Ok(Json(Ticket::find(&fields.ticket).ok_or_else(unknown)?.status()))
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

/// A download that has its place, and is ready to run.
struct Prepared {
    name: String,
    generator: Generator,
    place: SemaphorePermit<'static>,
}

async fn prepare(fields: Fields) -> Result<Prepared, Problem> {
    let settings = checked_settings(fields, StatusCode::BAD_REQUEST)?;
    let name = file_name(&settings);
    let place = DOWNLOADS.place().await?;
    let work = move |progress: &Progress| {
        settings.request(progress).map_err(|error| DATASET.refuse(error))
    };
    Ok(Prepared { name, generator: TABLES.run(work).await?, place })
}

pub(super) async fn download(
    fields: Result<Query<Fields>, QueryRejection>,
) -> Result<Response, Problem> {
    let Query(mut fields) = fields?;
    // A forgotten ticket stops no download, so that its address keeps working.
    let ticket = fields.remove("ticket").and_then(|id| Ticket::find(id.as_str()?));
    let tracker = Tracker::start(ticket.unwrap_or_default());
    let (sender, receiver) = mpsc::channel(4);
    let pipe = Pipe { sender: sender.clone(), runtime: tokio::runtime::Handle::current() };
    let Prepared { name, generator, place } = prepare(fields)
        .await
        .inspect_err(|problem| tracker.reach(Stage::Failed(problem.clone())))?;
    let leash = Leash::default();
    let progress = Arc::clone(&leash.0);
    tracker.reach(Stage::Sending(Arc::clone(&progress)));
    std::thread::spawn(move || {
        let destination = Destination::Stream(Box::new(pipe), "the download".into());
        let ended = generator.write(destination, None, &progress).map_err(fleetgen::Error::from);
        drop(place);
        let Err(error) = ended else { return tracker.reach(Stage::Sent) };
        if !sender.is_closed() {
            tracker.reach(Stage::Failed(Problem::bad(error.explain(&DATASET))));
        }
        // An error breaks the connection, so that a part is never taken for the whole.
        sender.blocking_send(Err(io::Error::other(error))).ok();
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
