//! Keeping other sites out. A page from elsewhere can send requests to loopback, and can point
//! its own name at loopback, so both the origin and the host of a request must be ours.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn is_ours(host: &str, bound: IpAddr) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
    let reaches_us =
        |address: IpAddr| address.is_loopback() || address == bound || bound.is_unspecified();
    !host.contains('@')
        && (authority.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(reaches_us))
}

pub(crate) async fn guard(State(bound): State<IpAddr>, request: Request, next: Next) -> Response {
    let headers = request.headers().clone();
    let value =
        |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_owned());
    let host = value("host").unwrap_or_default();
    // A link from another site may open a page, but only our pages may call the API.
    let other_site = request.uri().path().starts_with("/api")
        && value("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    let mut response = if !is_ours(&host, bound) {
        Problem::new(
            StatusCode::FORBIDDEN,
            "this Host is not ours; use the address that fleetgen serve printed",
        )
        .into_response()
    } else if other_site
        || value("origin")
            .is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")))
    {
        Problem::new(StatusCode::FORBIDDEN, "requests from another Origin are refused")
            .into_response()
    } else {
        next.run(request).await
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
