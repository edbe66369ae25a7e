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
use super::sparring::quick_move;
use super::teacher::{Line, Teacher, TeacherSettings};
use crate::chess::{Board, Color, Game, Move, Outcome, Setup};
use crate::eval::{Network, Neural, Score};

/// A game ends after its score has been beyond its limit for this many plies.
const DECIDED_PLIES: usize = 4;
/// Each game draws its limit from this range, so that close positions are the most common.
const DECIDED_SCORES: RangeInclusive<i16> = 200..=600;
/// One game in so many is played out, for the lopsided positions that the others lack.
const PLAYED_OUT: u32 = 12;
/// One game in so many starts from a random ending.
const ENDINGS: u32 = 5;
/// A game is drawn after so many plies without a capture or a pawn move.
const STALLED_PLIES: u16 = 30;
/// The most that a move gives away, in centipawns, for the sake of variety.
const LARGEST_BONUS: i32 = 30;

/// What to generate.
#[derive(Clone, Debug)]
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
}

/// Adds games to the output until it holds enough positions, and reports that count as it grows.
pub fn generate(job: &Generation, mut progress: impl FnMut(u64)) -> Result<(), TrainError> {
    let mut writer = DataWriter::open(&job.output)?;
    progress(writer.records());
    // The file's length keeps a resumed run from playing the same games again.
    let seed = job.seed.unwrap_or_else(rand::random) ^ writer.records().rotate_left(32);
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (sender, games) = mpsc::sync_channel(job.threads);
    thread::scope(|scope| {
        for _ in 0..job.threads {
            let (sender, mut random) = (sender.clone(), Xoshiro256PlusPlus::from_rng(&mut seeds));
            scope.spawn(move || match Teacher::start(&job.teacher) {
                Ok(mut teacher) => {
                    while sender.send(play(&mut teacher, job.skip, &mut random)).is_ok() {}
                }
                Err(error) => drop(sender.send(Err(error))),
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

fn play(
    teacher: &mut Teacher,
    skip: u8,
    random: &mut Xoshiro256PlusPlus,
) -> Result<Vec<Record>, TrainError> {
    let is_ending = random.random_ratio(1, ENDINGS);
    let mut game =
        Game::new(if is_ending { random_ending(random) } else { random_opening(random) });
    let limit = if random.random_ratio(1, PLAYED_OUT) {
        Line::MATE - 1
    } else {
        random.random_range(DECIDED_SCORES)
    };
    let (id, mut records, mut decided_plies) = (random.random(), Vec::new(), 0);
    let network = Network::built_in();
    let mut neural = Neural::new(&network);
    let stride = usize::from(skip) + 1;
    let labelled_ply = random.random_range(0..stride);

    let winner: Option<Color> = loop {
        let (board, outcome) = (*game.board(), game.outcome());
        if outcome.is_some() || game.occurrences() > 1 || board.halfmove_clock() >= STALLED_PLIES {
            break outcome.and_then(Outcome::winner);
        }
        let mut bonus = |mv| random.random_range(0..=LARGEST_BONUS) - repetition_penalty(&game, mv);
        let mv = if game.moves().len() % stride == labelled_ply {
            let lines = teacher.best_lines(&without_clock(&board))?;
            records.extend(lines.iter().filter_map(|line| label(&board, line, id)));
            let best = lines[0].score;
            decided_plies = if best.abs() > limit { decided_plies + stride } else { 0 };
            if decided_plies >= DECIDED_PLIES {
                break Some(if best > 0 { board.side_to_move() } else { !board.side_to_move() });
            }
            lines
                .iter()
                .max_by_key(|line| i32::from(line.score) + bonus(line.mv))
                .map(|line| line.mv)
        } else {
            quick_move(&mut neural, &board, bonus)
        };
        game.play(mv.expect("the game is not over"))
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

/// Keeps a game going: any other move is preferred to one that repeats a position.
fn repetition_penalty(game: &Game, mv: Move) -> i32 {
    let key = game.board().likely_key_after(mv);
    let repeats = game.reversible_boards().iter().any(|board| board.key() == key);
    i32::from(repeats) * Score::INFINITE.0
}
