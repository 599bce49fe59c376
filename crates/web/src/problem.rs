//! Errors as JSON, and request bodies whose errors are such.

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) const MAX_BODY_BYTES: usize = 1 << 20;

/// A refusal, with the field of the request that it is about, if one is.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Problem {
    #[serde(skip)]
    status: StatusCode,
    #[serde(rename = "error")]
    message: String,
    field: Option<&'static str>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), field: None }
    }

    pub fn bad(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// A converter for errors in one field.
    pub fn about<E: ToString>(field: &'static str) -> impl Fn(E) -> Self {
        move |error| Self { field: Some(field), ..Self::bad(error) }
    }
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::bad(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// A JSON request body.
pub(crate) struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Self(body)),
            Err(refusal) if refusal.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Problem::new(
                refusal.status(),
                format!("the body is over the limit of {} MiB", MAX_BODY_BYTES >> 20),
            )),
            Err(refusal) => Err(Problem::new(refusal.status(), refusal.body_text())),
        }
    }
}
