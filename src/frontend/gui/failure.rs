//! Why a request is refused, in a sentence for the user.

use std::fmt::Display;

use axum::http::StatusCode;

use crate::chess::IllegalMove;
use crate::engine::EngineError;
use crate::notation::{FenError, MoveError, PgnError};
use crate::store::StoreError;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub sentence: String,
}

impl Failure {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, sentence: sentence(cause) }
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

/// An error's words with a full stop, and with a capital unless they begin with a file's name.
pub fn sentence(cause: impl Display) -> String {
    let mut text = cause.to_string();
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(['.', '/']));
    text.get_mut(..1).filter(|_| !is_name).into_iter().for_each(str::make_ascii_uppercase);
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Missing(_) => Self::new(StatusCode::NOT_FOUND, error),
            StoreError::Stale(_) => Self::new(StatusCode::CONFLICT, error),
            _ => Self::internal(error),
        }
    }
}

macro_rules! failures {
    ($kind:ident: $($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::$kind(error)
            }
        }
    )+};
}

failures!(bad_input: FenError, MoveError, IllegalMove, PgnError);
failures!(internal: EngineError, std::io::Error, serde_json::Error);
