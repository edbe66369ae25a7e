//! What belongs to no one screen: the status, the page's own notes, and the user's names.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::import::MOST_BYTES;
use crate::frontend::gui::http::{Call, Reply, json};
use crate::level::RATINGS;

const LISTED_PLAYERS: usize = 50;

pub fn status(Call { app, .. }: &Call) -> Reply {
    let mut status = serde_json::to_value(app.store.counts()?)?;
    // A cancelled review takes a moment to notice.
    if let Some(reviewing) = app.background.reviewing()
        && app.store.is_wanted(reviewing.game)?
    {
        status["reviewing"] = json!(reviewing);
        status["reviewing"]["paused"] = app.foreground.is_busy().into();
    }
    status["failure"] = app.background.failure().into();
    status["version"] = env!("CARGO_PKG_VERSION").into();
    status["limits"] = json!({ "upload": MOST_BYTES, "ratings": [RATINGS.start(), RATINGS.end()] });
    json(status)
}

fn state_key(call: &Call) -> String {
    format!("page/{}", call.parameter)
}

pub fn state(call: &Call) -> Reply {
    let text = call.app.store.setting(&state_key(call))?.unwrap_or_else(|| "null".into());
    Ok(([(CONTENT_TYPE, "application/json")], text).into_response())
}

pub fn set_state(call: &Call) -> Reply {
    call.body::<IgnoredAny>()?;
    call.app.store.set(&state_key(call), &String::from_utf8_lossy(&call.bytes))?;
    json(json!({}))
}

pub fn players(call: &Call) -> Reply {
    json(call.app.store.players(LISTED_PLAYERS)?)
}

pub fn set_players(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Names {
        me: Vec<String>,
    }
    call.app.store.set_names(&call.body::<Names>()?.me)?;
    players(call)
}
