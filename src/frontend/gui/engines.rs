//! The engines of analysis and reviews, with the user's tablebases.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use super::failure::{Result, sentence};
use super::locked;
use crate::engine::{Engine, EngineError, StopHandle, paths};
use crate::lookup::Tablebases;
use crate::platform::cpu;
use crate::review::Reviewer;
use crate::search::Limits;
use crate::store::Store;

/// The key of the setting that is like the option `SyzygyPath`.
const TABLEBASES: &str = "tablebases";
const ANALYSIS_MEBIBYTES: i32 = 64;

pub struct Engines {
    review_limits: Limits,
    /// With the folders of its tablebases. It keeps its table from one position to the next.
    analysis: Mutex<(Engine, String)>,
    latest_analysis: Mutex<StopHandle>,
    tables: Mutex<Arc<Tables>>,
}

/// The tablebases in some folders, and what was wrong with any.
pub struct Tables {
    pub folders: String,
    pub tablebases: Tablebases,
    pub notices: Vec<String>,
}

impl Tables {
    pub fn open(folders: String) -> Self {
        let (tablebases, errors) = Tablebases::open(&paths::folders(&folders));
        Self { folders, tablebases, notices: errors.into_iter().map(sentence).collect() }
    }
}

/// All cores but one, which is left to the browser.
pub fn spare_cores() -> NonZeroUsize {
    NonZeroUsize::new(cpu::cores().get().min(512) - 1).unwrap_or(NonZeroUsize::MIN)
}

fn tablebase_folders(store: &Store) -> Result<String> {
    Ok(store.setting(TABLEBASES)?.unwrap_or_default())
}

impl Engines {
    pub fn new(review_nodes: u64) -> Result<Self, EngineError> {
        let mut engine = Engine::new()?;
        engine.set_threads(spare_cores().get() as i32)?;
        engine.set_table_size(ANALYSIS_MEBIBYTES)?;
        Ok(Self {
            review_limits: Limits::nodes(review_nodes),
            analysis: Mutex::new((engine, String::new())),
            latest_analysis: Mutex::default(),
            tables: Mutex::new(Arc::new(Tables::open(String::new()))),
        })
    }

    /// Those of the stored folders, which another program may have changed.
    pub fn tables(&self, store: &Store) -> Result<Arc<Tables>> {
        let (wanted, mut tables) = (tablebase_folders(store)?, locked(&self.tables));
        if tables.folders != wanted {
            *tables = Arc::new(Tables::open(wanted));
        }
        Ok(Arc::clone(&tables))
    }

    pub fn set_tables(&self, store: &Store, tables: Tables) -> Result<Arc<Tables>> {
        store.set(TABLEBASES, &tables.folders)?;
        *locked(&self.tables) = Arc::new(tables);
        self.tables(store)
    }

    pub fn reviewer(&self, store: &Store, threads: NonZeroUsize) -> Result<Reviewer> {
        let mut reviewer = Reviewer::with_threads(threads)?;
        reviewer.set_limits(&self.review_limits);
        reviewer.set_tablebases(&tablebase_folders(store)?)?;
        Ok(reviewer)
    }

    /// Stops the analysis before, and lends its engine to one that ends on this handle.
    pub fn analyse<T>(
        &self,
        store: &Store,
        stop: &StopHandle,
        search: impl FnOnce(&mut Engine) -> Result<T>,
    ) -> Result<T> {
        // One that was given up before it began is older than any that is still wanted.
        if !stop.is_stopped() {
            std::mem::replace(&mut *locked(&self.latest_analysis), stop.clone()).stop();
        }
        let (wanted, (engine, folders)) = (tablebase_folders(store)?, &mut *locked(&self.analysis));
        if *folders != wanted {
            engine.set_option("SyzygyPath", &wanted)?;
            *folders = wanted;
        }
        search(engine)
    }
}
