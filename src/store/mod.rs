//! The app's games, reviews and training, in one SQLite database, and the ways by which games get
//! into it.
//!
//! Every change is one transaction, which is on the disk when its call returns. Nothing is cached,
//! so any number of threads and programs may share a folder.

mod cards;
mod connections;
mod error;
mod filter;
mod games;
mod import;
mod list;
mod particulars;
mod play;
mod players;
mod queue;
mod report;
mod reviews;
mod schedule;
mod settings;
mod sites;

pub use cards::{CardId, Deck};
pub use connections::Store;
pub use error::StoreError;
pub use import::{Import, Progress};
pub use play::SavedPlay;
pub use schedule::Grade;
pub use sites::{Account, Site, Sites};

type Result<T = ()> = std::result::Result<T, StoreError>;

/// Milliseconds since 1970.
type Moment = i64;

fn now() -> Moment {
    chrono::Utc::now().timestamp_millis()
}
