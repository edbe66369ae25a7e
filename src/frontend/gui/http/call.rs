//! A request as a handler sees it: whole, and on a thread that may block.

use std::str::FromStr;
use std::sync::Arc;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{Query, RawPathParams, Request, State};
use axum::http::{StatusCode, Uri};
use serde::de::DeserializeOwned;

use super::reply::Reply;
use crate::frontend::gui::app::App;
use crate::frontend::gui::failure::{Failure, Result};
use crate::notation::excerpt;

/// The most that any request but an upload may send.
const MOST_BYTES: u64 = 2 << 20;

pub type Handler = fn(&Call) -> Reply;

pub struct Call {
    pub app: Arc<App>,
    /// The part of the path that its route leaves open.
    pub parameter: String,
    pub bytes: Bytes,
    uri: Uri,
}

pub async fn answer(
    handler: Handler,
    State(app): State<Arc<App>>,
    parameters: RawPathParams,
    request: Request,
) -> Reply {
    let (head, body) = request.into_parts();
    check_size(body.size_hint().lower(), MOST_BYTES)?;
    let bytes = to_bytes(body, MOST_BYTES as usize).await.map_err(Failure::bad_input)?;
    let parameter = parameters.iter().map(|(_, value)| value).collect();
    let call = Call { app, parameter, bytes, uri: head.uri };
    tokio::task::spawn_blocking(move || handler(&call)).await.map_err(Failure::internal)?
}

pub fn check_size(bytes: u64, most: u64) -> Result {
    let cause = || format!("that is more than the limit of {} MiB", most >> 20);
    if bytes > most { Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, cause())) } else { Ok(()) }
}

pub fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T> {
    Ok(Query::try_from_uri(uri).map_err(Failure::bad_input)?.0)
}

impl Call {
    /// Fields that `T` lacks are ignored, here and in the query, so each can be read in parts.
    pub fn body<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.bytes)
            .map_err(|error| Failure::bad_input(format!("the request can't be read: {error}")))
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        query(&self.uri)
    }

    pub fn number<T: FromStr>(&self) -> Result<T> {
        let cause = || format!("there is no number '{}'", excerpt(&self.parameter));
        self.parameter.parse().map_err(|_| Failure::new(StatusCode::NOT_FOUND, cause()))
    }
}
