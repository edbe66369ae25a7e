//! `banyan gui`: the app, as a server on this computer for the scripts in `page/`.
//!
//! `http` guards and carries requests, and `api` answers them from the `app`'s parts. The rules stay
//! here: the page is told every legal move, name and verdict.

mod api;
mod app;
mod background;
mod desk;
mod engines;
mod failure;
mod foreground;
mod http;
mod server;

use std::error::Error;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use etcetera::BaseStrategy;

use crate::review::Reviewer;
use crate::store::Store;
use app::App;
use http::Guard;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this port of 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep games, reviews and training in this folder [default: "banyan" in the system's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// The effort of reviews, as for the command "review"
    #[arg(long, value_name = "N", default_value_t = Reviewer::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let port = arguments.port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("can't listen on port {port}: {error}"))?;
    let folder = match arguments.data {
        Some(folder) => folder,
        None => etcetera::base_strategy::choose_native_strategy()?.data_dir().join("banyan"),
    };
    let store = Store::open(&folder).and_then(|store| store.purge().map(|()| store));
    let store = store.map_err(|error| format!("can't use {}: {error}", folder.display()))?;
    let app = Arc::new(App::new(store, arguments.nodes)?);
    let guard = Guard::new(listener.local_addr()?.port());

    let worker = app.clone();
    thread::Builder::new().spawn(move || worker.review_for_ever())?;
    writeln!(io::stdout(), "Banyan is at {}", guard.address())?;
    _ = writeln!(io::stderr(), "Your games are in {}. Ctrl-C ends it.", folder.display());
    if !arguments.no_open {
        let invitation = guard.invitation();
        thread::Builder::new().spawn(move || {
            if let Err(error) = open::that_detached(invitation) {
                _ = writeln!(
                    io::stderr(),
                    "No browser opens ({error}): open the address yourself."
                );
            }
        })?;
    }
    Ok(server::serve(listener, guard, app)?)
}

/// A request that has panicked mustn't take the later ones with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
