//! Answers in JSON.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::Value;

use crate::frontend::gui::failure::{Failure, Result};

pub type Reply = Result<Response>;

pub const JSON: &str = "application/json";

pub fn json(value: impl Serialize) -> Reply {
    Ok(([(CONTENT_TYPE, JSON)], text(value)?).into_response())
}

/// One line, in which what is absent is left out.
pub fn text(value: impl Serialize) -> serde_json::Result<String> {
    let mut value = serde_json::to_value(value)?;
    drop_nulls(&mut value);
    Ok(value.to_string())
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

impl Failure {
    pub(super) fn to_json(&self) -> String {
        serde_json::json!({ "error": self.sentence }).to_string()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, [(CONTENT_TYPE, JSON)], self.to_json()).into_response()
    }
}
