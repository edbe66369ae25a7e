//! Games played by a teacher, whose scores label the positions along the way.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::TrainError;
use super::data::DataWriter;
use super::openings::{random_ending, random_opening};
use super::record::Record;
use super::teacher::{Line, Teacher, TeacherSettings};
use crate::chess::{Board, Color, Game, Move, Outcome, Setup};

/// A game ends after this many scores in a row beyond its limit.
const DECIDED_PLIES: u32 = 4;
/// Each game draws its limit from this range, so that close positions are the most common.
const DECIDED_SCORES: RangeInclusive<i16> = 200..=600;
/// One game in so many is played out, for the lopsided positions that the others lack.
const PLAYED_OUT: u32 = 12;
/// One game in so many starts from a random ending.
const ENDINGS: u32 = 5;
/// A game is drawn after so many plies without a capture or a pawn move.
const STALLED_PLIES: u16 = 30;
/// The most that a move gives away, in centipawns, for the sake of variety.
const LARGEST_MARGIN: i16 = 30;

/// What to generate.
#[derive(Clone, Debug)]
pub struct Generation {
    pub output: PathBuf,
    /// The number of positions that the file should hold in the end.
    pub positions: u64,
    pub threads: usize,
    pub teacher: TeacherSettings,
}

/// Adds games to the output until it holds enough positions, and reports that count as it grows.
pub fn generate(job: &Generation, mut progress: impl FnMut(u64)) -> Result<(), TrainError> {
    let mut writer = DataWriter::open(&job.output)?;
    progress(writer.records());
    let (sender, games) = mpsc::sync_channel(job.threads);
    thread::scope(|scope| {
        for _ in 0..job.threads {
            let sender = sender.clone();
            scope.spawn(move || {
                // Fresh entropy, so that neither a resumed run nor another machine repeats a game.
                let mut random = Xoshiro256PlusPlus::from_rng(&mut rand::rng());
                match Teacher::start(&job.teacher) {
                    Ok(mut teacher) => {
                        while sender.send(play(&mut teacher, &mut random)).is_ok() {}
                    }
                    Err(error) => drop(sender.send(Err(error))),
                }
            });
        }
        drop(sender);
        // The loop owns the receiver, so leaving it ends the players too.
        for game in games {
            if writer.records() >= job.positions {
                break;
            }
            writer.append(&game?)?;
            progress(writer.records());
        }
        Ok(())
    })
}

fn play(teacher: &mut Teacher, random: &mut Xoshiro256PlusPlus) -> Result<Vec<Record>, TrainError> {
    let is_ending = random.random_ratio(1, ENDINGS);
    let mut game =
        Game::new(if is_ending { random_ending(random) } else { random_opening(random) });
    let limit = if random.random_ratio(1, PLAYED_OUT) {
        Line::MATE - 1
    } else {
        random.random_range(DECIDED_SCORES)
    };
    let (id, mut records, mut decided_plies) = (random.random(), Vec::new(), 0);

    let winner: Option<Color> = loop {
        let board = *game.board();
        if game.outcome().is_some()
            || game.occurrences() > 1
            || board.halfmove_clock() >= STALLED_PLIES
        {
            break game.outcome().and_then(Outcome::winner);
        }
        let lines = teacher.best_lines(&without_clock(&board))?;
        records.extend(lines.iter().filter_map(|line| label(&board, line, id)));

        let best = lines[0].score;
        decided_plies = if best.abs() > limit { decided_plies + 1 } else { 0 };
        if decided_plies == DECIDED_PLIES {
            break Some(if best > 0 { board.side_to_move() } else { !board.side_to_move() });
        }
        game.play(choose(&game, &lines, random))
            .expect("the teacher's moves are checked when read");
    };
    if let Some(winner) = winner {
        records.iter_mut().for_each(|record| record.set_winner(winner));
    }
    Ok(records)
}

/// Engines shrink their scores as the fifty-move rule nears, which a record could not explain.
fn without_clock(board: &Board) -> Board {
    Board::from_setup(&Setup { halfmove_clock: 0, ..board.to_setup() }).unwrap_or(*board)
}

/// The position after a line's first move, if it is quiet enough for an evaluation to judge.
fn label(board: &Board, line: &Line, game: u32) -> Option<Record> {
    let next = board.after(line.mv);
    let is_quiet = !next.is_check() && !line.reply.is_some_and(|reply| next.is_noisy(reply));
    (is_quiet && line.score.abs() != Line::MATE && next.has_legal_move())
        .then(|| Record::new(&next, -line.score, game))
}

/// The best move after a random bonus, passing over those that repeat a position.
fn choose(game: &Game, lines: &[Line], random: &mut Xoshiro256PlusPlus) -> Move {
    let is_new = |mv| {
        let key = game.board().after(mv).key();
        game.reversible_boards().iter().all(|board| board.key() != key)
    };
    let merit =
        |line: &Line| (is_new(line.mv), line.score + random.random_range(0..=LARGEST_MARGIN));
    let best = lines.iter().map(merit).zip(lines).max_by_key(|&(merit, _)| merit);
    best.map_or(lines[0].mv, |(_, line)| line.mv)
}
