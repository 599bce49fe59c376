//! `fleetgen-web`. The routes have a program of their own.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use crate::TestResult;

#[test]
fn the_server_answers_on_the_listener_it_is_given() -> TestResult {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    std::thread::spawn(move || fleetgen_web::serve(listener));

    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    write!(stream, "GET /api/presets HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply)?;
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    assert!(reply.contains("\"russian\""), "{reply}");
    Ok(())
}

#[allow(dead_code, reason = "these functions only have to compile")]
mod signatures {
    use std::net::TcpListener;

    use fleetgen_web::serve;

    fn functions_and_constants() {
        let _: fn(TcpListener) -> std::io::Result<()> = serve;
    }
}
