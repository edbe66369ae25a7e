//! Generated games, and which of their positions get a label.
//!
//! A network partly errs alike in the positions of one game, so it learns more from few labels of
//! many games than from many labels of a few.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::quick::{QuickPlayer, side_line};
use super::starts::random_start;
use super::teacher::{Labels, Line, Teacher};
use super::tree::TreeSampler;
use super::{Branches, Generation};
use crate::chess::{Board, Color, Game, Move, Outcome};
use crate::eval::{Evaluator, Nnue, Score, Simple};
use crate::platform::cpu;
use crate::train::TrainError;
use crate::train::record::Record;

/// One game in so many is played out, for the lopsided positions that the others lack.
const PLAYED_OUT: u32 = 20;
/// One game in so many is no branch, for the material and the endings that real games lack.
const UNBRANCHED: u32 = 16;
/// A game is drawn after so many plies without a capture or a pawn move.
const STALLED_PLIES: u16 = 24;
/// The most that a move gives away, in centipawns, for the sake of variety.
const LARGEST_BONUS: i32 = 30;
/// In pieces, kings included.
const SMALL_ENDING: u32 = 11;
const OPENING: u32 = 31;
/// Games are decided in close positions, so half of those with this lead get no label.
const LOPSIDED: i32 = 250;
/// The static scores that are asked for at once, so that each program keeps the cache for a while.
const BATCH: usize = 4096;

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
            Labels::Static => Self { limits: 120..=400, plies: 2, takebacks: 4 },
        }
    }
}

pub struct Player<'a> {
    job: &'a Generation,
    adjudication: Adjudication,
    quick: QuickPlayer<Nnue<'a>>,
    trees: Option<TreeSampler>,
    random: Xoshiro256PlusPlus,
    /// The random number that this game's records share, with all branches of the same real game.
    game_id: u32,
    /// The plies after which this game is broken off, if it is a branch.
    branch_plies: Option<usize>,
    /// The keys of this game's positions, those that were taken back included.
    visited: HashSet<u64>,
}

/// A position to be stored.
struct Sample {
    board: Board,
    game_id: u32,
    /// The length of the game when it was met.
    ply: usize,
    /// None until the teacher has given one.
    score: Option<i16>,
    winner: Option<Color>,
}

impl<'a> Player<'a> {
    pub fn new(
        job: &'a Generation,
        nnue: Nnue<'a>,
        random: Xoshiro256PlusPlus,
    ) -> Result<Self, TrainError> {
        let adjudication = Adjudication::of(job.teacher.labels);
        let nodes = job.branches.as_ref().and_then(|branches| branches.nodes);
        Ok(Self {
            job,
            adjudication,
            quick: QuickPlayer::new(nnue),
            trees: nodes.map(TreeSampler::new).transpose()?,
            random,
            game_id: 0,
            branch_plies: None,
            visited: HashSet::new(),
        })
    }

    /// The records of one or more whole games.
    pub fn labelled_games(&mut self, teacher: &mut Teacher) -> Result<Vec<Record>, TrainError> {
        let mut samples = self.play(teacher)?;
        if self.job.teacher.labels == Labels::Static {
            while samples.len() < BATCH {
                samples.append(&mut self.play(teacher)?);
            }
            let boards: Vec<Board> = samples.iter().map(|sample| sample.board).collect();
            for (sample, score) in samples.iter_mut().zip(teacher.static_scores(&boards)?) {
                sample.score = score;
            }
        }
        let record = |sample: &Sample| {
            let mut record = Record::new(&sample.board, sample.score?, sample.game_id);
            sample.winner.inspect(|&winner| record.set_winner(winner));
            Some(record)
        };
        Ok(samples.iter().filter_map(record).collect())
    }

    fn play(&mut self, teacher: &mut Teacher) -> Result<Vec<Sample>, TrainError> {
        let mut game = self.start_game();
        let is_played_out = self.random.random_ratio(1, PLAYED_OUT);
        let limits = self.adjudication.limits.clone();
        let limit = if is_played_out { i32::MAX } else { self.random.random_range(limits) };
        let (mut finished, mut samples) = (Vec::new(), Vec::new());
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

    fn start_game(&mut self) -> Game {
        let random = &mut self.random;
        let branches = self.job.branches.as_ref().filter(|_| !random.random_ratio(1, UNBRANCHED));
        let start;
        ((start, self.game_id), self.branch_plies) = match branches {
            Some(Branches { collection, plies, .. }) => (collection.draw(random), Some(*plies)),
            None => ((random_start(random), random.random()), None),
        };
        self.visited.clear();
        Game::new(start)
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
            let is_too_long = board.halfmove_clock() >= STALLED_PLIES
                || self.branch_plies.is_some_and(|plies| ply >= plies);
            if outcome.is_some() || is_too_long || (!is_new && game.occurrences() > 1) {
                return Ok(outcome.and_then(Outcome::winner));
            }
            let game_id = self.game_id;
            let mut keep =
                |board, score| samples.push(Sample { board, game_id, ply, score, winner: None });
            let (mv, score) = match self.job.teacher.labels {
                _ if ply % stride != labelled_ply => self.quick_move(&board, limit),
                Labels::Static => {
                    let (mv, score) = self.quick_move(&board, limit);
                    if self.trees.is_some() && self.branch_plies.is_some() {
                        self.keep_leaves(game, &mut keep);
                    } else {
                        self.keep_side_lines(&board, score, &mut keep);
                    }
                    (mv, score)
                }
                Labels::Search { depth } => match &teacher.best_lines(&board, depth)?[..] {
                    [] => return Ok(None),
                    lines => self.teachers_move(&board, lines, &mut keep),
                },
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

    fn quick_move(&mut self, board: &Board, limit: i32) -> (Move, i32) {
        let repeats = |mv| self.visited.contains(&board.likely_key_after(mv));
        let choice = cpu::accelerated(
            #[inline(always)]
            || self.quick.choose(board, Score(limit / 2), &mut self.random, repeats),
        );
        choice.map(|(mv, score)| (mv, score.0)).expect("the game is not over")
    }

    fn keep_side_lines(
        &mut self,
        board: &Board,
        score: i32,
        keep: &mut impl FnMut(Board, Option<i16>),
    ) {
        // What a side line changes most is the material, which needs no network.
        let for_mover = |other: &Board| {
            Simple.evaluate(other).0 * other.side_to_move().sign() * board.side_to_move().sign()
        };
        let unseen = score - for_mover(board);
        for _ in 0..self.job.teacher.lines {
            if is_worth_labels(board, &mut self.random)
                && let Some(next) = cpu::accelerated(
                    #[inline(always)]
                    || side_line(board, &mut self.random),
                )
                && self.random.random_bool(chance_of_label(unseen + for_mover(&next)))
                && next.has_legal_move()
            {
                keep(next, None);
            }
        }
    }

    fn keep_leaves(&mut self, game: &Game, keep: &mut impl FnMut(Board, Option<i16>)) {
        if let Some(trees) = &mut self.trees
            && is_worth_labels(game.board(), &mut self.random)
        {
            for (leaf, score) in trees.sample(game, &mut self.random) {
                if self.random.random_bool(chance_of_label(score)) {
                    keep(leaf, None);
                }
            }
        }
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

/// Games abound in openings and small endings, which teach least, so half of them are passed over.
fn is_worth_labels(board: &Board, random: &mut Xoshiro256PlusPlus) -> bool {
    (SMALL_ENDING + 1..OPENING).contains(&board.occupied().count()) || random.random()
}

/// Random moves often lose. Going by Banyan's score and not the teacher's spares the teacher, and
/// leaves the labels without bias.
fn chance_of_label(centipawns: i32) -> f64 {
    const LEAST_CHANCE: f64 = 0.18;
    let lead = f64::from(centipawns) / f64::from(LOPSIDED);
    (1.0 + lead.powi(4)).recip().max(LEAST_CHANCE)
}

/// Varies the games, and keeps them going: any other move is preferred to one that has been seen.
fn bonus(visited: &HashSet<u64>, random: &mut Xoshiro256PlusPlus, board: &Board, mv: Move) -> i32 {
    let repeats = visited.contains(&board.likely_key_after(mv));
    random.random_range(0..=LARGEST_BONUS) - i32::from(repeats) * Score::INFINITE.0
}
