//! One of the engine's lines, played out on the board.

use super::material::{Material, exchange};
use crate::chess::{Board, Color, Game, Move, PieceKind, Square};

/// Material that is won later than this many plies is too far off to be a reason.
const HORIZON: usize = 9;
/// A gain is real if it lasts for so many plies more.
const AFTERMATH: usize = 6;

/// A line, from the point of view of the *attacker*, who moves first in it and so at even plies.
pub struct Sequence<'a> {
    /// The game up to the line.
    past: &'a Game,
    pub moves: &'a [Move],
    /// The position before each move, and the one after the last.
    pub boards: Vec<Board>,
    /// The position from which material is counted.
    origin: Board,
}

/// Material that the attacker has won and keeps.
#[derive(Clone, Copy)]
pub struct Gain {
    /// The length of the line that wins it.
    pub plies: usize,
    pub material: Material,
}

impl<'a> Sequence<'a> {
    pub fn new(past: &'a Game, moves: &'a [Move]) -> Self {
        let mut boards = vec![*past.board()];
        for &mv in moves {
            boards.push(boards[boards.len() - 1].after(mv));
        }
        Self { past, moves, boards, origin: *past.board() }
    }

    /// Counts from the start of the exchange that is under way if the attacker is behind in it:
    /// taking back wins nothing.
    pub fn with_debt(self) -> Self {
        let (boards, moves) = (self.past.boards(), self.past.moves());
        let is_part = |&ply: &usize| Some(moves[ply].to()) == self.last_capture() && self.took(ply);
        let first = (0..moves.len()).rev().take_while(is_part).last();
        let origin = first.map(|ply| boards[ply]);
        let is_behind =
            |origin: &Board| Material::gained(self.attacker(), origin, &self.boards[0]).pawns() < 0;
        Self { origin: origin.filter(is_behind).unwrap_or(self.origin), ..self }
    }

    /// Where the move before the line captured, if it did.
    pub fn last_capture(&self) -> Option<Square> {
        let ply = self.past.moves().len().checked_sub(1)?;
        self.took(ply).then(|| self.past.moves()[ply].to())
    }

    fn took(&self, ply: usize) -> bool {
        let mv = self.past.moves()[ply];
        !mv.is_null() && self.past.boards()[ply].captured(mv).is_some()
    }

    pub fn attacker(&self) -> Color {
        self.boards[0].side_to_move()
    }

    pub fn end(&self) -> &Board {
        &self.boards[self.moves.len()]
    }

    /// What the move at this ply captures, if the line is that long.
    pub fn victim(&self, ply: usize) -> Option<PieceKind> {
        self.boards.get(ply)?.captured(*self.moves.get(ply)?)
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        self.boards.get(ply + 1).is_some_and(Board::is_check)
    }

    /// The attacker's material since the origin, after so many plies.
    pub fn material(&self, plies: usize) -> Material {
        Material::gained(self.attacker(), &self.origin, &self.boards[plies])
    }

    /// Whether the dust has settled after so many plies, so that material can be counted.
    fn is_quiet(&self, plies: usize) -> bool {
        let board = &self.boards[plies];
        let wins = |mv: Move| board.is_noisy(mv) && exchange(board, mv) > 0;
        !board.is_check()
            && match self.moves.get(plies) {
                Some(&mv) => !board.is_noisy(mv),
                None => !board.moves().into_iter().any(wins),
            }
    }

    /// The fewest pawns that the attacker is up at a quiet moment, from this ply through the
    /// aftermath.
    pub fn lasting(&self, plies: usize) -> Option<i32> {
        let later = plies..=self.moves.len().min(plies + AFTERMATH);
        later.filter(|&ply| self.is_quiet(ply)).map(|ply| self.material(ply).pawns()).min()
    }

    /// The first quiet moment by which the attacker has won most of what the line wins for good.
    pub fn gain(&self) -> Option<Gain> {
        let quiet = (1..=self.moves.len().min(HORIZON)).filter(|&plies| self.is_quiet(plies));
        let lasting: Vec<_> =
            quiet.filter_map(|plies| Some((plies, self.lasting(plies)?))).collect();
        let most = lasting.iter().map(|&(_, pawns)| pawns).max().filter(|&most| most > 0)?;
        let (quiet, _) = lasting.into_iter().find(|&(plies, pawns)| {
            3 * pawns >= 2 * most && 3 * pawns >= 2 * self.material(plies).pawns()
        })?;
        let plies = (0..quiet).rfind(|&ply| self.boards[ply].is_noisy(self.moves[ply]))? + 1;
        Some(Gain { plies, material: self.material(plies) })
    }

    /// The position at the last quiet moment up to this ply, or else at the first one after it.
    pub fn settled(&self, plies: usize) -> &Board {
        let plies = plies.min(self.moves.len());
        let mut nearest = (1..=plies).rev().chain(plies + 1..=self.moves.len());
        nearest.find(|&ply| self.is_quiet(ply)).map_or(self.end(), |ply| &self.boards[ply])
    }

    /// The ply at which the piece that stands on a square before ply `from` is captured.
    pub fn fate(&self, mut square: Square, from: usize) -> Option<usize> {
        (from..self.moves.len()).find(|&ply| {
            let mv = self.moves[ply];
            if mv.from() == square {
                square = mv.destination();
                return false;
            }
            self.victim(ply).is_some() && mv.capture_square() == square
        })
    }

    /// Where the piece that moves at this ply stood when the line began.
    pub fn first_square(&self, ply: usize) -> Square {
        let back = |square, mv: &Move| if mv.destination() == square { mv.from() } else { square };
        self.moves[..ply].iter().rev().fold(self.moves[ply].from(), back)
    }

    /// The first ply at which this side makes a queen.
    pub fn promotion(&self, side: Color) -> Option<usize> {
        (0..self.moves.len()).find(|&ply| {
            self.moves[ply].promotion() == Some(PieceKind::Queen)
                && self.boards[ply].side_to_move() == side
        })
    }

    /// Whether the last position has been on the board before.
    pub fn ends_in_repetition(&self) -> bool {
        let earlier = self.past.boards().iter().chain(&self.boards[1..]).rev().skip(1);
        earlier.into_iter().any(|board| board.key() == self.end().key())
    }

    /// The first so many moves as text.
    pub fn text(&self, plies: usize) -> String {
        self.boards[0].numbered_line(&self.moves[..plies])
    }
}
