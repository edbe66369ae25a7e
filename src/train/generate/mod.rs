//! Making training data: games whose positions a teacher labels.

mod collection;
mod player;
mod prior;
mod quick;
mod starts;
mod teacher;
mod tree;

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::TrainError;
use super::data::DataWriter;
use crate::eval::{Network, Nnue};
use crate::search::{STACK_BYTES, SearchError};
pub use collection::Collection;
use player::Player;
use teacher::Teacher;
pub use teacher::{Labels, TeacherSettings};

/// What to generate.
pub struct Generation {
    pub output: PathBuf,
    /// The number of positions that the file should hold in the end.
    pub positions: u64,
    /// The quick moves that Banyan plays between two positions that the teacher sees.
    pub skip: u8,
    /// Without one, neither a resumed run nor another machine repeats a game.
    pub seed: Option<u64>,
    pub threads: usize,
    pub teacher: TeacherSettings,
    pub branches: Option<Branches>,
}

/// Short games that start in the positions of real ones.
pub struct Branches {
    pub collection: Collection,
    /// The length of each.
    pub plies: usize,
    /// If given, static labels go to positions of searches of this size rather than to side lines.
    pub nodes: Option<u64>,
}

/// Adds games to the output until it holds enough positions, and reports that count as it grows.
pub fn generate(job: &Generation, mut progress: impl FnMut(u64)) -> Result<(), TrainError> {
    let mut writer = DataWriter::open(&job.output)?;
    progress(writer.records());
    // The file's length keeps a resumed run from playing the same games again.
    let seed = job.seed.unwrap_or_else(rand::random) ^ writer.records().rotate_left(32);
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (sender, batches) = mpsc::sync_channel(job.threads);
    thread::scope(|scope| {
        for _ in 0..job.threads {
            let (sender, random) = (sender.clone(), Xoshiro256PlusPlus::from_rng(&mut seeds));
            let play = move || {
                let network = Network::built_in();
                let player = Player::new(job, Nnue::new(&network), random);
                match player.and_then(|player| Ok((player, Teacher::start(&job.teacher)?))) {
                    Ok((mut player, mut teacher)) => {
                        while sender.send(player.labelled_games(&mut teacher)).is_ok() {}
                    }
                    Err(error) => drop(sender.send(Err(error))),
                }
            };
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread
                .spawn_scoped(scope, play)
                .map_err(|error| SearchError::Threads(job.threads, error.to_string()))?;
        }
        drop(sender);
        // The loop owns the receiver, so leaving it ends the players too.
        for batch in batches {
            if writer.records() >= job.positions {
                break;
            }
            writer.append(&batch?)?;
            progress(writer.records());
        }
        Ok(())
    })
}
