//! Carrying requests and answers. Nothing here knows chess.

mod call;
mod files;
mod guard;
mod reply;
mod stream;

pub use call::{Call, Handler, answer, check_size, query};
pub use files::{file, index};
pub use guard::Guard;
pub use reply::{Reply, json};
pub use stream::{Feed, download, stream};
