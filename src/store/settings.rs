//! Texts by their keys.

use super::Result;
use super::connections::{Queries, Store};

impl Store {
    pub fn setting(&self, key: &str) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings WHERE key = ?";
        Ok(self.read(|database| database.values(sql, [key]))?.pop())
    }

    pub fn set(&self, key: &str, value: &str) -> Result {
        let sql = "INSERT OR REPLACE INTO settings VALUES (?, ?)";
        self.write(|database| database.run(sql, [key, value]).map(drop))
    }
}
