//! The local server: three pages, and the JSON API behind them, which `docs/web.md` specifies.
//!
//! No route reads or writes a file. The pages are part of the binary.

mod api;
mod guard;
mod pages;
mod problem;
mod tickets;
mod work;

use std::io;
use std::net::TcpListener;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};

/// Serves on a listener until the process ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    let bound = listener.local_addr()?.ip();
    listener.set_nonblocking(true)?;
    let routes = Router::new()
        .nest("/api", api::routes())
        .fallback(pages::page)
        .layer(DefaultBodyLimit::max(problem::MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(bound, guard::guard));
    // One thread moves the bytes. All computing is on threads of its own.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}
