//! The report about a player.

use serde::Deserialize;
use serde_json::json;

use super::Paging;
use crate::frontend::gui::http::{Call, Reply, json};

pub fn overview(call: &Call) -> Reply {
    json(call.app.store.report(&call.query()?)?)
}

pub fn errors(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Group {
        by: Option<String>,
        #[serde(default)]
        name: String,
    }
    let (Group { by, name }, paging) = (call.query()?, call.query::<Paging>()?);
    let group = by.as_deref().map(|by| (by, name.as_str()));
    let (total, errors) =
        call.app.store.errors(&call.query()?, group, paging.offset, paging.limit())?;
    json(json!({ "total": total, "errors": errors }))
}
