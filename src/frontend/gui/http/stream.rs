//! Answers that take long. The work stops when the page no longer listens.

use std::convert::Infallible;
use std::io;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::stream::unfold;
use serde::Serialize;
use tokio::sync::{mpsc, watch};
use tokio::task::spawn_blocking;

use super::reply::{Reply, text};
use crate::engine::StopHandle;
use crate::frontend::gui::failure::Result;

/// The least time between two lines.
const PACE: Duration = Duration::from_millis(50);

/// Where work shows how it stands.
pub struct Feed {
    latest: watch::Sender<String>,
    pub stop: StopHandle,
}

impl Feed {
    /// Each picture has to be whole, since a slow reader gets only the latest.
    pub fn show(&self, picture: impl Serialize) {
        self.latest.send_replace(text(picture).expect("pictures have only texts as keys"));
    }
}

struct StopOnDrop(StopHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A line of JSON for each picture, and one for a failure.
pub fn stream(work: impl FnOnce(&Feed) -> Result + Send + 'static) -> Reply {
    let (latest, pictures) = watch::channel(String::new());
    let feed = Feed { latest, stop: StopHandle::new() };
    let listening = StopOnDrop(feed.stop.clone());
    spawn_blocking(move || {
        if let Err(failure) = work(&feed) {
            feed.latest.send_replace(failure.to_json());
        }
    });
    let start = (pictures, listening, None);
    let lines = unfold(start, |(mut pictures, listening, pause)| async move {
        if let Some(pause) = pause {
            tokio::time::sleep(pause).await;
        }
        pictures.changed().await.ok()?;
        let line = format!("{}\n", *pictures.borrow_and_update());
        Some((Ok::<_, Infallible>(line), (pictures, listening, Some(PACE))))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

/// A file of games, each made when its turn comes. A failure breaks the download off.
pub fn download(name: &str, games: impl Iterator<Item = Result<String>> + Send + 'static) -> Reply {
    let (sender, receiver) = mpsc::channel(64);
    spawn_blocking(move || {
        let failed = |sentence| io::Error::other::<String>(sentence);
        games
            .map(|game| game.map(|text| text + "\n\n").map_err(|failure| failed(failure.sentence)))
            .try_for_each(|game| sender.blocking_send(game))
    });
    let games = unfold(receiver, |mut receiver| async { Some((receiver.recv().await?, receiver)) });
    let head = [
        (CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".into()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((head, Body::from_stream(games)).into_response())
}
