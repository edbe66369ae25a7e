//! The few moves that a person would weigh, what a search says of each, and the inputs of the
//! selector network, which tells from both how often people play them.

use super::cues::Scene;
use super::familiar;
use super::network::{Inputs, Network};
use super::policy::{self, Player};
use super::rating::Blend;
use super::turn::{Findings, Turn, centipawns};
use crate::chess::{Board, Move, Square};
use crate::search::{Assessment, Limits, Line};

/// The policy's favourites are listed until they cover this much of its odds, or are so many.
const COVERAGE: f32 = 0.95;
const MOST_MOVES: usize = 8;
/// Beyond this score a game is won, by whatever margin.
const DECIDED: i32 = 600;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Sound,
    Mistake,
    /// It gives away two pawns or more.
    Blunder,
}

impl Grade {
    pub fn of(loss: i32) -> Self {
        match loss {
            ..80 => Self::Sound,
            80..200 => Self::Mistake,
            200.. => Self::Blunder,
        }
    }
}

/// The centipawns by which a score falls short of the best, as far as they matter to the result.
pub fn loss(best: i32, score: i32) -> i32 {
    (best.clamp(-DECIDED, DECIDED) - score.clamp(-DECIDED, DECIDED)).max(0)
}

pub struct Candidate {
    pub mv: Move,
    /// Its probability by the policy.
    appeal: f32,
    /// Its score once the captures that answer it are played out.
    first_score: i32,
    pub score: i32,
    /// `None` if the limits left no room for a search.
    pub line: Option<Line>,
}

pub struct Shortlist<'a> {
    scene: &'a Scene<'a>,
    elo: u32,
    /// The most appealing first; at least one.
    pub candidates: Vec<Candidate>,
}

impl<'a> Shortlist<'a> {
    /// Of some moves, those that come to mind and the best one, searched to a depth.
    pub fn new(
        turn: &mut Turn,
        scene: &'a Scene,
        moves: Vec<Move>,
        policy: &Network,
        elo: u32,
        depth: u32,
    ) -> Self {
        let odds =
            policy.odds(&policy::inputs(scene, Player { elo, is_playing_bullet: false }, &moves));
        let mut ranked: Vec<(Move, f32)> = moves.iter().copied().zip(odds).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));

        let urgent = familiar::urgent(scene, moves.clone());
        let best = turn.search(Self::limits(moves, depth - 1), 1).last.remove(0);
        // In a lost game a search sees little harm in giving the queen away as well.
        let is_lost = centipawns(best.score) <= -DECIDED;
        let best = Some(best.moves[0]).filter(|mv| !is_lost || urgent.contains(mv));
        let (mut covered, mut listed) = (0.0, 0);
        ranked.retain(|&(mv, appeal)| {
            let comes_to_mind = urgent.contains(&mv) && covered < COVERAGE && listed < MOST_MOVES;
            if comes_to_mind {
                (covered, listed) = (covered + appeal, listed + 1);
            }
            comes_to_mind || Some(mv) == best
        });

        let moves = ranked.iter().map(|&(mv, _)| mv).collect();
        let Findings { first, last } = turn.search(Self::limits(moves, depth), ranked.len());
        let is_searched = last.len() == ranked.len() && last[0].depth > 0;
        let candidate = |(mv, appeal)| {
            let [first, last] = [&first, &last]
                .map(|lines| lines.iter().find(|line| is_searched && line.moves[0] == mv));
            let [first_score, score] =
                [first, last].map(|line| line.map_or(0, |line| centipawns(line.score)));
            Candidate { mv, appeal, first_score, score, line: last.cloned() }
        };
        Self { scene, elo, candidates: ranked.into_iter().map(candidate).collect() }
    }

    /// Only a wild position needs so many nodes for its depth.
    pub fn limits(search_moves: Vec<Move>, depth: u32) -> Limits {
        Limits { search_moves, nodes: Some(500 << depth), ..Limits::depth(depth) }
    }

    pub fn best_score(&self) -> i32 {
        self.greatest(|candidate| candidate.score)
    }

    pub fn grade(&self, score: i32) -> Grade {
        Grade::of(loss(self.best_score(), score))
    }

    fn greatest(&self, score: fn(&Candidate) -> i32) -> i32 {
        self.candidates.iter().map(score).max().expect("there is a candidate")
    }

    pub fn inputs(&self) -> Inputs {
        let (board, favourite) = (self.scene.board, &self.candidates[0]);
        let (best, first_best) = (self.best_score(), self.greatest(|one| one.first_score));
        let standing = best.clamp(-DECIDED, DECIDED) as f32 / DECIDED as f32;
        let mut inputs = Inputs::default();
        Blend::of(self.elo).0.into_iter().for_each(|share| inputs.amount(share));
        self.scene.describe_position(|amount| inputs.amount(amount));
        inputs.amount(standing);
        inputs.amount(standing.abs());
        inputs.amount(favourite.appeal);
        inputs.amount(size(best - favourite.score));
        inputs.amount(1.0 / (board.move_number() as f32).max(1.0).sqrt());

        for (rank, candidate) in self.candidates.iter().enumerate() {
            let &Candidate { mv, appeal, first_score, score, .. } = candidate;
            let prior = appeal.max(1e-4).ln();
            inputs.start_move(prior);
            inputs.amount(prior / 3.0);
            inputs.among(3, [rank.min(2)]);
            inputs.among(3, [self.grade(score) as usize]);
            inputs.flag(score == best);
            for (best, score) in [(best, score), (first_best, first_score)] {
                inputs.amount(size(best - score));
                inputs.amount(size(loss(best, score)));
                inputs.amount((best - score).min(60) as f32 / 60.0);
            }
            inputs.flag(board.is_noisy(mv));
            inputs.flag(board.after(mv).is_check());
            inputs.flag(board.see_at_least(mv, -50));
            inputs.flag(self.scene.is_recapture(mv));
            describe_line(board, candidate, self.grade(score), &mut inputs);
        }
        inputs
    }
}

/// How hard it is to see what comes of a move.
fn describe_line(board: &Board, candidate: &Candidate, grade: Grade, inputs: &mut Inputs) {
    let (line, next) = (candidate.line.as_ref(), board.after(candidate.mv));
    let mate = line.and_then(|line| match line.score {
        Assessment::Mate(moves) => Some(2 * usize::from(moves > 0) + usize::from(moves.abs() > 1)),
        Assessment::Centipawns(_) => None,
    });
    inputs.among(4, mate);

    let refutation = line.and_then(|line| line.moves.get(1)).filter(|_| grade != Grade::Sound);
    let rank = |square: Square| square.relative_to(next.side_to_move()).rank();
    let mut flag =
        |applies: &dyn Fn(Move) -> bool| inputs.flag(refutation.is_some_and(|&mv| applies(mv)));
    flag(&|reply| next.is_noisy(reply));
    flag(&|reply| next.see_at_least(reply, 190));
    flag(&|reply| !next.see_at_least(reply, -50));
    flag(&|reply| next.after(reply).is_check());
    flag(&|reply| reply.to() == candidate.mv.to());
    flag(&|reply| reply.from().distance(reply.to()) > 2);
    flag(&|reply| rank(reply.to()) < rank(reply.from()));
}

/// A loss on a scale where each doubling counts alike.
fn size(centipawns: i32) -> f32 {
    (centipawns.min(1500) as f32 / 100.0).ln_1p()
}
