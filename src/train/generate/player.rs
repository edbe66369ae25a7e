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
use crate::eval::{Evaluator, Nnue, Score};
use crate::train::TrainError;
use crate::train::record::Record;

/// One game in so many is played out, for the lopsided positions that the others lack.
const PLAYED_OUT: u32 = 20;
/// A game is drawn after so many plies without a capture or a pawn move.
const STALLED_PLIES: u16 = 24;
/// The most that a move gives away, in centipawns, for the sake of variety.
const LARGEST_BONUS: i32 = 30;
/// In pieces, kings included.
const SMALL_ENDING: u32 = 11;
const OPENING: u32 = 31;
/// Games are decided in close positions, so half of those with this lead get no label.
const LOPSIDED: i32 = 250;

/// When a game counts as decided, and how often its loser may try again.
struct Adjudication {
    /// Each game draws its limit from this range.
    limits: RangeInclusive<i32>,
    /// For how long the score has to be beyond it.
    plies: usize,
    /// Taking a blunder back keeps a game close into its ending, as a deep search would.
    takebacks: u32,
}

impl Adjudication {
    fn of(labels: Labels) -> Self {
        match labels {
            Labels::Search { .. } => Self { limits: 150..=550, plies: 4, takebacks: 6 },
            // Quick moves alone overlook so much that few games would reach a close middlegame.
            Labels::Static => Self { limits: 100..=250, plies: 2, takebacks: 10 },
        }
    }
}

pub struct Player<'a> {
    job: &'a Generation,
    adjudication: Adjudication,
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
        let adjudication = Adjudication::of(job.teacher.labels);
        Self { job, adjudication, nnue, random, visited: HashSet::new() }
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
        let limits = self.adjudication.limits.clone();
        let limit = if is_played_out { i32::MAX } else { self.random.random_range(limits) };
        let (mut finished, mut samples) = (Vec::new(), Vec::new());
        self.visited.clear();
        for _ in 0..=self.adjudication.takebacks {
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
            if decided_plies >= self.adjudication.plies {
                let mover = board.side_to_move();
                return Ok(Some(if score > 0 { mover } else { !mover }));
            }
            game.play(mv).expect("the teacher's moves are checked when read");
        }
    }

    /// Returns to a move of the loser's from before the game was decided, and says how many plies
    /// are left; none if the game is too short.
    fn take_back(&mut self, game: &mut Game, loser: Color) -> Option<usize> {
        let plies = self.adjudication.plies + self.random.random_range(0..4);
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
        // Games abound in openings, small endings and lopsided positions, which teach least.
        let is_early_or_late = !(SMALL_ENDING + 1..OPENING).contains(&board.occupied().count());
        let halvings = u32::from(is_early_or_late) + u32::from(score.abs() > LOPSIDED);
        if !self.random.random_ratio(1, 1 << halvings) {
            return (mv, score);
        }
        let played = Some(board.after(mv)).filter(is_quiet);
        for line in 0..self.job.teacher.lines {
            if let Some(next) = if line == 0 { played } else { side_line(board, &mut self.random) }
                && !self.visited.contains(&next.key())
                && self.deserves_label(&next)
                && next.has_legal_move()
            {
                keep(next, None);
            }
        }
        (mv, score)
    }

    /// Random moves often lose. Going by Banyan's score and not the teacher's spares the teacher,
    /// and leaves the labels without bias.
    fn deserves_label(&mut self, board: &Board) -> bool {
        const LEAST_CHANCE: f64 = 0.18;
        self.nnue.start(board);
        let lead = f64::from(self.nnue.evaluate(board).0) / f64::from(LOPSIDED);
        self.random.random_bool((1.0 + lead.powi(4)).recip().max(LEAST_CHANCE))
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
