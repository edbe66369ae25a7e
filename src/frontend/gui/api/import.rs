//! Games from a file, from pasted text, or from a site.

use std::io::{Seek, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use futures_util::StreamExt;
use serde::Deserialize;

use crate::frontend::gui::app::App;
use crate::frontend::gui::failure::{Failure, sentence};
use crate::frontend::gui::http::{Call, Feed, Reply, check_size, query, stream};
use crate::notation::pgn::Entries;
use crate::notation::{Source, excerpt};
use crate::store::{Account, Import, Progress, Site};

/// The largest upload. It may be compressed.
pub const MOST_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
struct Upload {
    name: Option<String>,
    review: Option<bool>,
}

#[derive(Deserialize)]
struct Fetch {
    site: Site,
    name: String,
    max: Option<NonZeroUsize>,
    mine: Option<bool>,
    review: Option<bool>,
}

/// A browser reads no answer before it has sent all, so the upload waits in a file without a name.
pub async fn upload(State(app): State<Arc<App>>, request: Request) -> Reply {
    let Upload { name, review } = query(request.uri())?;
    check_size(request.body().size_hint().lower(), MOST_BYTES)?;
    let (mut file, mut size) = (tempfile::tempfile_in(app.store.folder())?, 0);
    let mut chunks = request.into_body().into_data_stream();
    while let Some(chunk) = chunks.next().await.transpose().map_err(Failure::bad_input)? {
        size += chunk.len() as u64;
        check_size(size, MOST_BYTES)?;
        file.write_all(&chunk)?;
    }
    file.rewind()?;
    let name = excerpt(name.as_deref().unwrap_or("the text"));
    stream(move |feed| {
        let show = |progress: &Progress| show(feed, progress);
        Import::new(&app.store, review.unwrap_or(true), &feed.stop, &show).run(|import| {
            import.offer_all(Entries::new(Source::of(Box::new(file))?, Path::new(&name)))?;
            if import.count() > 0 {
                Ok(())
            } else {
                Err(format!("{name} holds no game in PGN").into())
            }
        });
        Ok(())
    })
}

pub fn fetch(call: &Call) -> Reply {
    let (Fetch { site, name, max, mine, review }, app) = (call.body()?, call.app.clone());
    let account = Account::new(site, &name).map_err(Failure::bad_input)?;
    stream(move |feed| {
        let show = |progress: &Progress| show(feed, progress);
        let mut import = Import::new(&app.store, review.unwrap_or(true), &feed.stop, &show);
        if mine.unwrap_or(true) {
            import.claim(account.name());
        }
        import.run(|import| app.sites.fetch(&account, max.map(usize::from), import));
        Ok(())
    })
}

fn show(feed: &Feed, progress: &Progress) {
    feed.show(Progress { error: progress.error.as_ref().map(sentence), ..progress.clone() });
}
