//! `fleetgen serve`.

use std::net::{IpAddr, TcpListener};

use fleetgen::Fault;

use crate::failure::Failure;
use crate::terminal::{note, print};

/// Make boards, see the odds and play the puzzle in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetgen serve --port 8080")]
pub struct Args {
    /// The port; 0 takes any free one
    #[arg(long, default_value = "8040")]
    port: u16,
    /// The address to listen on. Any but loopback lets other machines in, with no password
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
}

pub fn run(Args { port, host }: Args) -> Result<(), Failure> {
    let failed = |cause| {
        Failure::new(Fault::Io, format!("cannot serve on port {port} of {host}: {cause}"))
            .advise("choose another with --port")
    };
    let listener = TcpListener::bind((host, port)).map_err(failed)?;
    print(format!("http://{}/", listener.local_addr().map_err(failed)?))?;
    note("open that address in a browser; Ctrl-C stops the server");
    fleetgen_web::serve(listener).map_err(failed)
}
