//! `banyan levels`.

use std::error::Error;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::frontend::fit::rust_file;
use crate::level::{RATINGS, RUNG};
use crate::train::levels::{FOLDS, Results, Sample, cross_validate, fit, play_rung, source};

const BANDS: [Range<u32>; 7] =
    [0..1400, 1400..2100, 0..1100, 1100..1400, 1400..1750, 1750..2100, 2100..2400];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fit the levels' model to games between people, and cross-validate it
    Fit {
        /// Games with WhiteElo and BlackElo on Lichess's scale
        #[arg(value_name = "GAMES.pgn")]
        games: PathBuf,
        /// The Rust source file to write, such as src/level/weights.rs
        #[arg(long, value_name = "FILE.rs", value_parser = rust_file)]
        output: Option<PathBuf>,
    },
    /// Play levels against the one 200 points below
    Ladder {
        /// The higher level of each match [default: 600, 800 and so on to 2800]
        #[arg(value_name = "ELO", value_parser = higher_level())]
        levels: Vec<u32>,
        /// The games of each match, rounded up to whole pairs
        #[arg(long, value_name = "N", default_value_t = 100)]
        #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
        games: u32,
        /// Another number gives other games
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u32,
    },
}

fn higher_level() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(RATINGS.start() + RUNG)..=i64::from(*RATINGS.end()))
}

pub fn run(command: Command) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Fit { games, output } => fit_and_validate(&games, output.as_deref()),
        Command::Ladder { mut levels, games, seed } => {
            if levels.is_empty() {
                levels.extend(RATINGS.step_by(RUNG as usize).skip(1));
            }
            levels.into_iter().try_for_each(|elo| rung(elo, games.div_ceil(2), seed))
        }
    }
}

fn fit_and_validate(games: &Path, output: Option<&Path>) -> Result<(), Box<dyn Error>> {
    let (sample, mut out) = (Sample::read(games)?, stdout());
    let (decisions, games, skipped) = (sample.decisions(), sample.games(), sample.skipped);
    writeln!(out, "{decisions} moves of {games} games; {skipped} more were of no use")?;
    if let Some(path) = output {
        let written = std::fs::write(path, source(&fit(&sample)));
        written.map_err(|error| format!("{}: {error}", path.display()))?;
        writeln!(out, "wrote {}; build again to use it", path.display())?;
    }
    writeln!(out, "By {FOLDS}-fold cross-validation over games, with the level's random draw:")?;
    writeln!(out, "{:52}centipawns lost    two pawns lost", "")?;
    writeln!(
        out,
        "rating        moves  same move    same recapture    player    level    player   level"
    )?;
    for band in cross_validate(&sample, &BANDS)? {
        let share = |count: u32| percent(count.into(), band.positions);
        let mean = |sum: u64| sum as f64 / f64::from(band.positions.max(1));
        writeln!(
            out,
            "{:>4} to {:<4} {:>6} {:>10} {:>9} of {:<4} {:>9.1} {:>8.1} {:>9} {:>7}",
            band.ratings.start,
            band.ratings.end - 1,
            band.positions,
            share(band.matches),
            percent(band.matched_recaptures, band.recaptures),
            band.recaptures,
            mean(band.player.centipawns),
            mean(band.level.centipawns),
            share(band.player.drops),
            share(band.level.drops),
        )?;
    }
    Ok(())
}

fn rung(elo: u32, pairs: u32, seed: u32) -> Result<(), Box<dyn Error>> {
    let Results { won, drawn, lost } = play_rung(elo, pairs, seed)?;
    let score = percent(f64::from(won) + f64::from(drawn) / 2.0, 2 * pairs);
    let lower = elo - RUNG;
    Ok(writeln!(stdout(), "{elo} against {lower}: {won} won, {drawn} drawn, {lost} lost, {score}")?)
}

fn percent(part: f64, whole: u32) -> String {
    if whole == 0 { "-".into() } else { format!("{:.1}%", 100.0 * part / f64::from(whole)) }
}
