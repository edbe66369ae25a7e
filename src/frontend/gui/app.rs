//! All that the requests share.

use std::sync::Mutex;

use super::background::Background;
use super::desk::Desk;
use super::engines::Engines;
use super::foreground::Foreground;
use crate::engine::EngineError;
use crate::store::{Sites, Store};

pub struct App {
    pub store: Store,
    pub sites: Sites,
    pub engines: Engines,
    pub desk: Mutex<Desk>,
    pub foreground: Foreground,
    pub background: Background,
}

impl App {
    pub fn new(store: Store, review_nodes: u64) -> Result<Self, EngineError> {
        Ok(Self {
            store,
            sites: Sites::default(),
            engines: Engines::new(review_nodes)?,
            desk: Mutex::default(),
            foreground: Foreground::default(),
            background: Background::default(),
        })
    }

    pub fn review_for_ever(&self) {
        self.background.work(&self.store, &self.engines, &self.foreground);
    }
}
