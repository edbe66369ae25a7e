//! One generated game, and which of its positions get a label.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Generation;
use super::quick::{is_quiet, quick_move, side_line};
use super::starts::random_start;
use super::teacher::{Labels, Line, Teacher};
use crate::chess::{Board, Color, Game, Move, Outcome};
use crate::eval::{Nnue, Score};
use crate::train::TrainError;
use crate::train::record::Record;

/// A game is decided once its score has been beyond its limit for this many plies.
const DECIDED_PLIES: usize = 4;
/// Each game draws its limit from this range, so that close positions are the most common.
const DECIDED_SCORES: RangeInclusive<i32> = 150..=550;
/// One game in so many is played out, for the lopsided positions that the others lack.
const PLAYED_OUT: u32 = 12;
/// A game is drawn after so many plies without a capture or a pawn move.
const STALLED_PLIES: u16 = 24;
/// The most that a move gives away, in centipawns, for the sake of variety.
const LARGEST_BONUS: i32 = 30;
/// Quick moves overlook short tactics. Taking the blunder back keeps a game close into its ending,
/// as a deep search would, and costs nothing: the refutation's positions are labelled too.
const TAKEBACKS: u32 = 6;
/// In pieces, kings included.
const SMALL_ENDING: u32 = 11;
const LOPSIDED: i32 = 220;

pub struct Player<'a> {
    job: &'a Generation,
    nnue: Nnue<'a>,
    random: Xoshiro256PlusPlus,
    /// The keys of this game's positions, those that were taken back included.
    visited: HashSet<u64>,
}

/// A position to be stored.
struct Sample {
    board: Board,
    /// The length of the game when it was met.
    ply: usize,
    /// None until the teacher has been asked.
    score: Option<i16>,
    winner: Option<Color>,
}

impl<'a> Player<'a> {
    pub fn new(job: &'a Generation, nnue: Nnue<'a>, random: Xoshiro256PlusPlus) -> Self {
        Self { job, nnue, random, visited: HashSet::new() }
    }

    pub fn labelled_game(&mut self, teacher: &mut Teacher) -> Result<Vec<Record>, TrainError> {
        let mut samples = self.play(teacher)?;
        if self.job.teacher.labels == Labels::Static {
            let boards: Vec<Board> = samples.iter().map(|sample| sample.board).collect();
            for (sample, score) in samples.iter_mut().zip(teacher.static_scores(&boards)?) {
                sample.score = Some(score);
            }
        }
        let id = self.random.random();
        let record = |sample: &Sample| {
            let mut record = Record::new(&sample.board, sample.score?, id);
            sample.winner.inspect(|&winner| record.set_winner(winner));
            Some(record)
        };
        Ok(samples.iter().filter_map(record).collect())
    }

    fn play(&mut self, teacher: &mut Teacher) -> Result<Vec<Sample>, TrainError> {
        let mut game = Game::new(random_start(&mut self.random));
        let is_played_out = self.random.random_ratio(1, PLAYED_OUT);
        let limit = if is_played_out { i32::MAX } else { self.random.random_range(DECIDED_SCORES) };
        let (mut finished, mut samples) = (Vec::new(), Vec::new());
        self.visited.clear();
        for _ in 0..=TAKEBACKS {
            let winner = self.play_on(&mut game, limit, teacher, &mut samples)?;
            let kept_plies = winner.and_then(|winner| self.take_back(&mut game, !winner));
            samples.iter_mut().for_each(|sample| sample.winner = winner);
            let Some(kept_plies) = kept_plies.filter(|_| !is_played_out) else { break };
            finished.extend(samples.extract_if(.., |sample| sample.ply >= kept_plies));
        }
        finished.append(&mut samples);
        Ok(finished)
    }

    /// Plays until the game is over or decided, and returns its winner.
    fn play_on(
        &mut self,
        game: &mut Game,
        limit: i32,
        teacher: &mut Teacher,
        samples: &mut Vec<Sample>,
    ) -> Result<Option<Color>, TrainError> {
        let stride = usize::from(self.job.skip) + 1;
        let (labelled_ply, mut decided_plies) = (self.random.random_range(0..stride), 0);
        loop {
            let (board, ply, outcome) = (*game.board(), game.moves().len(), game.outcome());
            let is_new = self.visited.insert(board.key());
            let is_stalled = board.halfmove_clock() >= STALLED_PLIES;
            if outcome.is_some() || is_stalled || (!is_new && game.occurrences() > 1) {
                return Ok(outcome.and_then(Outcome::winner));
            }
            let mut keep = |board, score| samples.push(Sample { board, ply, score, winner: None });
            let (mv, score) = match self.job.teacher.labels {
                _ if ply % stride != labelled_ply => self.quick_move(&board),
                Labels::Static => self.move_with_side_lines(&board, &mut keep),
                Labels::Search { depth } => {
                    self.teachers_move(&board, &teacher.best_lines(&board, depth)?, &mut keep)
                }
            };
            decided_plies = if score.abs() > limit { decided_plies + 1 } else { 0 };
            if decided_plies >= DECIDED_PLIES {
                let mover = board.side_to_move();
                return Ok(Some(if score > 0 { mover } else { !mover }));
            }
            game.play(mv).expect("the teacher's moves are checked when read");
        }
    }

    /// Returns to a move of the loser's from before the game was decided, and says how many plies
    /// are left; none if the game is too short.
    fn take_back(&mut self, game: &mut Game, loser: Color) -> Option<usize> {
        let plies = DECIDED_PLIES + self.random.random_range(0..4);
        let left = game.moves().len().checked_sub(plies + 1)?;
        while game.moves().len() > left + 1 {
            game.undo();
        }
        if game.board().side_to_move() != loser {
            game.undo();
        }
        Some(game.moves().len())
    }

    fn quick_move(&mut self, board: &Board) -> (Move, i32) {
        let repeats = |mv| self.visited.contains(&board.likely_key_after(mv));
        let (mv, score) = quick_move(&mut self.nnue, board, &mut self.random, repeats)
            .expect("the game is not over");
        (mv, score.0)
    }

    /// Keeps the position after a quick move, and those at the end of some side lines.
    fn move_with_side_lines(
        &mut self,
        board: &Board,
        keep: &mut impl FnMut(Board, Option<i16>),
    ) -> (Move, i32) {
        let (mv, score) = self.quick_move(board);
        // Long games abound in small endings and lopsided positions, which teach least.
        let is_small = board.occupied().count() <= SMALL_ENDING;
        let halvings = u32::from(is_small) + u32::from(score.abs() > LOPSIDED);
        if !self.random.random_ratio(1, 1 << halvings) {
            return (mv, score);
        }
        let played = Some(board.after(mv)).filter(is_quiet);
        let side_lines = (1..self.job.teacher.lines).map(|_| side_line(board, &mut self.random));
        for next in std::iter::once(played).chain(side_lines).flatten() {
            if next.has_legal_move() && !self.visited.contains(&next.key()) {
                keep(next, None);
            }
        }
        (mv, score)
    }

    /// Keeps the position after each line's first move, if the line goes on quietly.
    fn teachers_move(
        &mut self,
        board: &Board,
        lines: &[Line],
        keep: &mut impl FnMut(Board, Option<i16>),
    ) -> (Move, i32) {
        for line in lines.iter().filter(|line| line.score.abs() != Line::MATE) {
            let next = board.after(line.mv);
            let is_noisy = next.is_check() || line.reply.is_some_and(|reply| next.is_noisy(reply));
            if !is_noisy && next.has_legal_move() {
                keep(next, Some(-line.score));
            }
        }
        let merit = |line: &&Line| {
            i32::from(line.score) + bonus(&self.visited, &mut self.random, board, line.mv)
        };
        let chosen = lines.iter().max_by_key(merit).expect("a teacher gives at least one line");
        (chosen.mv, lines[0].score.into())
    }
}

/// Varies the games, and keeps them going: any other move is preferred to one that has been seen.
fn bonus(visited: &HashSet<u64>, random: &mut Xoshiro256PlusPlus, board: &Board, mv: Move) -> i32 {
    let repeats = visited.contains(&board.likely_key_after(mv));
    random.random_range(0..=LARGEST_BONUS) - i32::from(repeats) * Score::INFINITE.0
}
