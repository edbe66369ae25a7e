//! `banyan levels`.

use std::error::Error;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::level::{RATINGS, RUNG};
use crate::platform::{Draft, replace};
use crate::train::levels::{Progress, Results, Sample, fit, play_rung, validate};

const BANDS: [Range<u32>; 8] =
    [0..1400, 1400..2100, 1400..2400, 0..1100, 1100..1400, 1400..1750, 1750..2100, 2100..2400];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fit the levels' model to games between people
    Fit {
        /// Thousands of games with WhiteElo and BlackElo on Lichess's scale
        #[arg(value_name = "GAMES.pgn")]
        games: PathBuf,
        /// The file to write, such as src/level/model.bin
        #[arg(long, value_name = "FILE.bin", value_parser = model_file)]
        output: PathBuf,
    },
    /// Compare the levels' moves with those of people of their ratings
    Check {
        /// Games with WhiteElo and BlackElo on Lichess's scale
        #[arg(value_name = "GAMES.pgn")]
        games: PathBuf,
        /// Only the games that a fit to this file leaves out
        #[arg(long)]
        held_out: bool,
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

/// Insisting on the extension keeps a slip from overwriting the games.
fn model_file(text: &str) -> Result<PathBuf, &'static str> {
    if text.ends_with(".bin") { Ok(text.into()) } else { Err("the name must end in .bin") }
}

fn higher_level() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(RATINGS.start() + RUNG)..=i64::from(*RATINGS.end()))
}

pub fn run(command: Command) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Fit { games, output } => fit_model(&games, &output),
        Command::Check { games, held_out } => check(&games, held_out),
        Command::Ladder { mut levels, games, seed } => {
            if levels.is_empty() {
                levels.extend(RATINGS.step_by(RUNG as usize).skip(1));
            }
            levels.into_iter().try_for_each(|elo| rung(elo, games.div_ceil(2), seed))
        }
    }
}

fn read(games: &Path) -> Result<Sample, Box<dyn Error>> {
    let sample = Sample::read(games)?;
    writeln!(stdout(), "{} games; {} more were of no use", sample.games(), sample.skipped)?;
    Ok(sample)
}

fn fit_model(games: &Path, output: &Path) -> Result<(), Box<dyn Error>> {
    let in_output = |error| format!("{}: {error}", output.display());
    Draft::beside(output).map_err(in_output)?;
    let model = fit(&read(games)?, |progress, likelihood| {
        let stage = match progress {
            Progress::PolicyEpoch(epoch) => format!("policy, epoch {epoch}"),
            Progress::PolicyTest => "policy, in other games".into(),
            Progress::SelectorEpoch(epoch) => format!("selector, epoch {epoch}"),
        };
        let choices = likelihood.choices;
        let loss = likelihood.surprise / f64::from(choices);
        let matched = percent(likelihood.matches.into(), choices);
        // A closed pipe is no reason to lose the fit.
        _ = writeln!(
            stdout(),
            "{stage}: loss {loss:.3}, likeliest in {matched} of {choices} moves"
        );
    })?;
    replace(output, &model.to_bytes()).map_err(in_output)?;
    Ok(writeln!(stdout(), "wrote {}; build again to use it", output.display())?)
}

fn check(games: &Path, held_out: bool) -> Result<(), Box<dyn Error>> {
    let (mut sample, mut out) = (read(games)?, stdout());
    if held_out {
        sample.keep_held_out();
        writeln!(out, "{} are held out", sample.games())?;
    }
    writeln!(out, "{:34}centipawns lost    two pawns lost", "")?;
    writeln!(out, "rating        moves  same move    player    level    player   level")?;
    for band in validate(&sample, &BANDS)? {
        let share = |count: u32| percent(count.into(), band.positions);
        let mean = |sum: u64| sum as f64 / f64::from(band.positions.max(1));
        writeln!(
            out,
            "{:>4} to {:<4} {:>6} {:>10} {:>9.1} {:>8.1} {:>9} {:>7}",
            band.ratings.start,
            band.ratings.end - 1,
            band.positions,
            share(band.matches),
            mean(band.player.centipawns),
            mean(band.level.centipawns),
            share(band.player.blunders),
            share(band.level.blunders),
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
