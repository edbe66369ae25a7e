//! Fetching a player's games from Lichess and Chess.com, by their rules: a `User-Agent` that names
//! the program, one request at a time, and a minute's rest after a 429.

use std::cmp::Reverse;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use thiserror::Error;
use ureq::Agent;
use ureq::tls::TlsConfig;

use super::import::{self, Import, Interruption};
use super::particulars;
use crate::notation::excerpt;
use crate::notation::pgn::Entries;

const REST: Duration = Duration::from_secs(60);
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Site {
    #[serde(rename = "lichess")]
    Lichess,
    #[serde(rename = "chess.com")]
    ChessCom,
}

impl Site {
    fn name(self) -> &'static str {
        ["Lichess", "Chess.com"][self as usize]
    }

    /// A variable can name a stand-in, for tests.
    fn address(self) -> String {
        let (variable, address) = match self {
            Self::Lichess => ("BANYAN_LICHESS", "https://lichess.org"),
            Self::ChessCom => ("BANYAN_CHESS_COM", "https://api.chess.com"),
        };
        std::env::var(variable).unwrap_or_else(|_| address.into())
    }
}

#[derive(Debug, Error)]
pub enum SiteError {
    #[error("'{0}' is not a user name: those have only letters, digits, _ and -")]
    Name(String),
    #[error("{0} has no player named {1}")]
    NoPlayer(&'static str, String),
    #[error("{0} asks for a pause: try again in a minute")]
    TooManyRequests(&'static str),
    #[error("games are already being fetched from {0}")]
    Busy(&'static str),
    #[error("{0} answers with error {1}")]
    Status(&'static str, u16),
    #[error("{0} can't be reached: {1}")]
    Unreachable(&'static str, ureq::Error),
    #[error("{0} sends no list of months: {1}")]
    Months(&'static str, serde_json::Error),
}

/// A name that is safe in an address.
pub struct Account {
    site: Site,
    name: String,
}

impl Account {
    pub fn new(site: Site, name: &str) -> Result<Self, SiteError> {
        let name = name.trim().trim_start_matches('@');
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        match (1..=50).contains(&name.len()) && name.chars().all(is_plain) {
            true => Ok(Self { site, name: name.into() }),
            false => Err(SiteError::Name(excerpt(name))),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// For each site, when it last asked for a pause. That is locked while it is being asked.
#[derive(Default)]
pub struct Sites([Mutex<Option<Instant>>; 2]);

impl Sites {
    /// Offers all of an account's games, or the newest so many.
    pub fn fetch(
        &self,
        account: &Account,
        most: Option<usize>,
        import: &mut Import,
    ) -> Result<(), Interruption> {
        let site = account.site;
        let refused = match self.0[site as usize].try_lock() {
            Ok(guard) => guard,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(SiteError::Busy(site.name()).into()),
        };
        if refused.is_some_and(|moment| moment.elapsed() < REST) {
            return Err(SiteError::TooManyRequests(site.name()).into());
        }
        let mut visit = Visit { account, agent: agent(), refused };
        match site {
            Site::Lichess => visit.lichess(most, import),
            Site::ChessCom => visit.chess_com(most.unwrap_or(usize::MAX), import),
        }
    }
}

fn agent() -> Agent {
    #[allow(deprecated, reason = "it has no post-quantum key exchange, and the games are public")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .user_agent(concat!("Banyan/", env!("CARGO_PKG_VERSION"), " (chess engine)"))
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    config.build().into()
}

struct Visit<'a> {
    account: &'a Account,
    agent: Agent,
    refused: MutexGuard<'a, Option<Instant>>,
}

impl Visit<'_> {
    /// One stream, newest first.
    fn lichess(&mut self, most: Option<usize>, import: &mut Import) -> Result<(), Interruption> {
        let most = most.map_or(String::new(), |most| format!("&max={most}"));
        let path = format!("/api/games/user/{}?clocks=true&opening=true{most}", self.account.name);
        let stream = self.get(&path, "application/x-chess-pgn")?;
        import.offer_all(Entries::new(stream, Path::new("all that Lichess was sending")))
    }

    /// A list of months, and a file for each.
    fn chess_com(&mut self, most: usize, import: &mut Import) -> Result<(), Interruption> {
        #[derive(Deserialize)]
        struct Months {
            archives: Vec<String>,
        }
        let games = format!("/pub/player/{}/games", self.account.name.to_ascii_lowercase());
        let list =
            std::io::BufReader::new(self.get(&format!("{games}/archives"), "application/json")?);
        let Months { archives } = serde_json::from_reader(list)
            .map_err(|error| SiteError::Months(self.account.site.name(), error))?;
        // Only the month is taken from an address, so that no other host is ever asked.
        let mut months: Vec<_> = archives.iter().filter_map(|address| month_of(address)).collect();
        months.sort_unstable();
        while let Some((year, month)) = months.pop().filter(|_| import.count() < most) {
            import.go_on()?;
            let name = format!("{year}/{month:02}");
            let file = match self.get(&format!("{games}/{name}/pgn"), "*/*") {
                Err(SiteError::NoPlayer(..)) => continue,
                file => file?,
            };
            let (mut found, mut ending) = (Vec::new(), Ok(()));
            for entry in Entries::new(file, Path::new(&format!("all of Chess.com's {name}"))) {
                match entry {
                    Ok(entry) => found.push(import::read(&entry)),
                    Err(error) => ending = Err(error),
                }
            }
            found.sort_by_cached_key(|game| Reverse(game.as_ref().ok().map(particulars::played)));
            for game in found.into_iter().take(most - import.count()) {
                import.offer(game.map_err(|fault| format!("{name}: {fault}")))?;
            }
            ending?;
        }
        Ok(())
    }

    fn get(&mut self, path: &str, accepted: &str) -> Result<impl Read + use<>, SiteError> {
        let (site, player) = (self.account.site, &self.account.name);
        match self.agent.get(site.address() + path).header("Accept", accepted).call() {
            Ok(response) => Ok(response.into_body().into_reader()),
            Err(ureq::Error::StatusCode(404)) => {
                Err(SiteError::NoPlayer(site.name(), player.clone()))
            }
            Err(ureq::Error::StatusCode(429)) => {
                *self.refused = Some(Instant::now());
                Err(SiteError::TooManyRequests(site.name()))
            }
            Err(ureq::Error::StatusCode(status)) => Err(SiteError::Status(site.name(), status)),
            Err(error) => Err(SiteError::Unreachable(site.name(), error)),
        }
    }
}

fn month_of(address: &str) -> Option<(u16, u8)> {
    let mut parts = address.rsplit('/');
    let month = parts.next()?.parse().ok()?;
    Some((parts.next()?.parse().ok()?, month))
}
