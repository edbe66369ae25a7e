//! The stored games and their reviews.

use serde::Deserialize;
use serde_json::json;

use super::Paging;
use crate::frontend::gui::http::{Call, Reply, download, json};
use crate::frontend::review::comments::users_words;
use crate::review::Review;
use crate::review::model::{GameRecord, Tries};

pub fn list(call: &Call) -> Reply {
    let paging: Paging = call.query()?;
    json(call.app.store.list(&call.query()?, paging.offset, paging.limit())?)
}

pub fn show(call: &Call) -> Reply {
    let (store, id) = (&call.app.store, call.number::<u32>()? as usize);
    let listing = store.listing(id)?;
    let game = match store.record(id)? {
        Some(record) => record,
        None => {
            let none = Review { moves: Vec::new() };
            json!(GameRecord::new(id, &store.game(id)?, &none, &Tries::new(), users_words))
        }
    };
    json(json!({ "game": game, "review": listing.review, "me": listing.me }))
}

pub fn export(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Wish {
        #[serde(default)]
        annotated: bool,
    }
    let (Wish { annotated }, app) = (call.query()?, call.app.clone());
    let games = app.store.ids(&call.query()?)?.into_iter();
    let text =
        move |id| Ok(if annotated { app.store.annotated_text(id)? } else { app.store.text(id)? });
    download("games.pgn", games.map(text))
}

pub fn delete(call: &Call) -> Reply {
    let (count, undo) = call.app.store.delete(&call.query()?)?;
    json(json!({ "count": count, "undo": undo }))
}

pub fn restore(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Deletion {
        undo: i64,
    }
    json(json!({ "count": call.app.store.restore(call.body::<Deletion>()?.undo)? }))
}

pub fn start_reviews(call: &Call) -> Reply {
    json(json!({ "count": call.app.store.queue(&call.query()?)? }))
}

pub fn cancel_reviews(call: &Call) -> Reply {
    json(json!({ "count": call.app.store.unqueue(&call.query()?)? }))
}
