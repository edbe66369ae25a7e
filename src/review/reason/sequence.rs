//! One of the engine's lines, played out on the board.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::material::{Material, at_stake, exchange, is_most};
use super::words::{Cast, cast};
use crate::chess::{Board, Color, Game, Move, PieceKind, Square};
use crate::review::analyst::continued;

/// The plies within which a mere pawn, less than a piece, and more have to be won to be a reason.
pub const HORIZONS: [usize; 3] = [7, 9, 11];
/// A gain is real if it lasts for so many plies more.
pub const AFTERMATH: usize = 6;

/// A line, from the point of view of the *attacker*, who moves first in it and so at even plies.
pub struct Sequence<'a> {
    /// The game up to the line.
    past: &'a Game,
    pub moves: &'a [Move],
    /// The position before each move, and the one after the last.
    pub boards: Vec<Board>,
    /// The position from which material is counted.
    origin: Board,
    /// Whether the defender is so badly off that giving material up is no free choice.
    is_desperate: bool,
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
        Self { past, moves, boards, origin: *past.board(), is_desperate: false }
    }

    /// Another line from the same position.
    pub fn sideline(&self, moves: &'a [Move]) -> Self {
        Self::new(self.past, moves)
    }

    /// The game after these moves from the start of the line.
    pub fn game_after(&self, moves: &[Move]) -> Game {
        continued(self.past, moves)
    }

    pub fn in_despair(self) -> Self {
        Self { is_desperate: true, ..self }
    }

    /// Counts from before the last move if that leaves the attacker behind in an exchange: taking
    /// back wins nothing.
    pub fn with_debt(self) -> Self {
        let (boards, moves) = (self.past.boards(), self.past.moves());
        let is_part = |&ply: &usize| Some(moves[ply].to()) == self.last_capture() && self.took(ply);
        let first = (0..moves.len()).rev().take_while(is_part).last();
        let lead = |ply: usize| Material::gained(self.attacker(), &boards[ply], &self.origin);
        match first {
            Some(ply) if lead(ply).pawns() < 0 => Self { origin: boards[moves.len() - 1], ..self },
            _ => self,
        }
    }

    /// Whether the attacker soon takes the piece that has just captured.
    pub fn takes_back(&self) -> bool {
        let fate = self.last_capture().and_then(|square| self.fate(square, 0));
        fate.is_some_and(|ply| ply <= 2)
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

    pub fn is_forcing(&self, ply: usize) -> bool {
        self.victim(ply).is_some() || self.gives_check(ply)
    }

    /// Whether the piece that moves at this ply attacks a square from where it lands.
    pub fn hits(&self, ply: usize, square: Square) -> bool {
        let after = &self.boards[ply + 1];
        after.attackers(square, after.occupied()).contains(self.moves[ply].to())
    }

    /// Whether the move at this ply gives its side a new attacker of a square, moved or uncovered.
    pub fn adds_attacker(&self, ply: usize, square: Square) -> bool {
        let (before, after) = (&self.boards[ply], &self.boards[ply + 1]);
        let [old, new] = [before, after].map(|board| board.attackers(square, board.occupied()));
        (new & !old & after.by_color(before.side_to_move())).any()
    }

    /// Whether the next move captures the piece that moves at this ply.
    pub fn is_taken_at_once(&self, ply: usize) -> bool {
        self.fate(self.moves[ply].to(), ply + 1) == Some(ply + 1)
    }

    /// Whether the move at this ply takes back, parries a check, or moves something that is attacked.
    pub fn is_answer(&self, ply: usize) -> bool {
        let (board, mv) = (&self.boards[ply], self.moves[ply]);
        board.is_check()
            || self.moves[ply - 1].to() == mv.to()
            || at_stake(&board.after_pass(), mv.from()) > 0
    }

    /// Whether the move at this ply parries a check, and isn't the king's where another would do.
    pub fn is_forced_by_check(&self, ply: usize) -> bool {
        let board = &self.boards[ply];
        let is_kings = |mv: Move| board.mover(mv).kind() == PieceKind::King;
        let would_do = |mv: Move| !is_kings(mv) && exchange(board, mv) >= 0;
        board.is_check() && !(is_kings(self.moves[ply]) && board.moves().into_iter().any(would_do))
    }

    /// Whether the defender moves at this ply, and could take back without a loss on that square
    /// but doesn't.
    pub fn declines_recapture(&self, ply: usize) -> bool {
        let Some(&[capture, answer]) = self.moves.get(ply - 1..=ply) else { return false };
        ply % 2 == 1
            && self.victim(ply - 1).is_some()
            && exchange(&self.boards[ply - 1], capture) <= 0
            && answer.to() != capture.to()
    }

    /// Whether only kings and pawns are left if the piece that has just moved is taken at this ply.
    pub fn trades_last_pieces(&self, ply: usize) -> bool {
        let board = &self.boards[ply];
        let pieces = board.non_pawn_pieces(Color::White) | board.non_pawn_pieces(Color::Black);
        pieces == self.moves[ply - 1].to().bitboard()
    }

    /// The plies below `end` at which this side moves.
    pub fn plies_of(&self, side: Color, end: usize) -> impl Iterator<Item = usize> {
        (usize::from(side != self.attacker())..end.min(self.moves.len())).step_by(2)
    }

    /// What the attacker captures in so many plies.
    pub fn victims(&self, plies: usize) -> Cast {
        let captures = (0..plies).step_by(2).filter(|&ply| self.victim(ply).is_some());
        captures
            .flat_map(|ply| cast(&self.boards[ply], [self.moves[ply].capture_square()]))
            .collect()
    }

    /// The mate in one that the move at this ply threatens, with the position in which it would.
    pub fn mate_threat(&self, ply: usize) -> Option<(Board, Move)> {
        let passed = self.boards.get(ply + 1).filter(|board| !board.is_check())?.after_pass();
        let mate = passed.moves().into_iter().find(|&mv| passed.after(mv).is_checkmate())?;
        Some((passed, mate))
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
                Some(&mv) => !board.is_noisy(mv) && !self.is_zwischenschach(plies),
                None => !board.moves().into_iter().any(wins),
            }
    }

    /// Whether the move at this ply is a check that only puts off taking back.
    fn is_zwischenschach(&self, ply: usize) -> bool {
        let capture = ply.checked_sub(1).filter(|&last| self.victim(last).is_some());
        self.gives_check(ply)
            && capture.is_some_and(|last| {
                self.fate(self.moves[last].to(), ply).is_some_and(|taken| taken <= ply + AFTERMATH)
            })
    }

    /// The quiet moments among these, as far as the line goes.
    pub fn quiet_plies(&self, plies: RangeInclusive<usize>) -> impl Iterator<Item = usize> + Clone {
        plies.take_while(|&ply| ply <= self.moves.len()).filter(|&ply| self.is_quiet(ply))
    }

    /// The fewest pawns that the attacker is up at a quiet moment, from this ply through the
    /// aftermath.
    pub fn lasting(&self, plies: usize) -> Option<i32> {
        self.quiet_plies(plies..=plies + AFTERMATH).map(|ply| self.material(ply).pawns()).min()
    }

    /// What the line wins for good, stage by stage. First comes the shortest part that wins most
    /// of it, then the lesser gains on the way there.
    pub fn gains(&self) -> Vec<Gain> {
        let quiet = self.quiet_plies(1..=self.moves.len());
        let gains = quiet.filter_map(|quiet| Some((self.gain_by(quiet)?, self.lasting(quiet)?)));
        let is_real = |&(gain, kept): &(Gain, i32)| {
            let size = if gain.material.is_a_pawn() { 0 } else { 1 + usize::from(kept > 2) };
            kept > 0
                && is_most(kept, gain.material.pawns())
                && gain.plies <= HORIZONS[size]
                && !(1..gain.plies).step_by(2).any(|ply| self.is_gift(ply))
        };
        let gains: Vec<_> = gains.filter(is_real).collect();
        let most = gains.iter().map(|&(_, kept)| kept).max().unwrap_or(0);
        let stages = gains.iter().position(|&(_, kept)| is_most(kept, most)).map_or(0, |at| at + 1);
        gains[..stages].iter().rev().map(|&(gain, _)| gain).collect()
    }

    /// Whether the defender gives material away at this ply without being forced to.
    pub fn is_gift(&self, ply: usize) -> bool {
        let (board, given) = (&self.boards[ply], -exchange(&self.boards[ply], self.moves[ply]));
        let is_threatened = || {
            let passed = board.after_pass();
            let wins = |mv| exchange(&passed, mv) >= given || passed.after(mv).is_checkmate();
            passed.moves().into_iter().any(wins)
        };
        given > 0
            && !self.is_desperate
            && self.victim(ply - 1).is_none()
            && !board.is_check()
            && !is_threatened()
    }

    /// What is won by a quiet moment, without the even trades and quiet moves that lead up to it.
    fn gain_by(&self, quiet: usize) -> Option<Gain> {
        let pawns = self.material(quiet).pawns();
        // The defender may start a trade, as long as the attacker takes back at once.
        let is_held = |plies: usize| {
            (plies..=quiet.min(plies + 1)).any(|ply| self.material(ply).pawns() >= pawns)
        };
        let plies = (1..=quiet).rev().take_while(|&plies| is_held(plies)).filter(|&plies| {
            self.material(plies).pawns() == pawns
                && (plies % 2 == 0 || self.victim(plies).is_none())
        });
        plies.last().map(|plies| Gain { plies, material: self.material(plies) })
    }

    /// The position at the first quiet moment from this ply on, or else at the last one before it.
    pub fn settled(&self, plies: usize) -> &Board {
        let plies = plies.min(self.moves.len());
        let mut nearest = (plies..=self.moves.len()).chain((1..plies).rev());
        nearest.find(|&ply| self.is_quiet(ply)).map_or(self.end(), |ply| &self.boards[ply])
    }

    /// Whether this side soon takes such a piece on that square, and isn't taken back.
    pub fn takes_freely(&self, side: Color, kind: PieceKind, square: Square) -> bool {
        (0..self.moves.len().min(HORIZONS[1])).any(|ply| {
            self.boards[ply].side_to_move() == side
                && (self.victim(ply), self.moves[ply].to()) == (Some(kind), square)
                && self.moves.get(ply + 1).is_some_and(|next| next.to() != square)
        })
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

    /// Whether the move at this ply captures nothing, and is by the piece that began the line.
    pub fn is_step(&self, ply: usize) -> bool {
        self.first_square(ply) == self.moves[0].from() && self.victim(ply).is_none()
    }

    /// The first ply at which this side makes a queen.
    pub fn promotion(&self, side: Color) -> Option<usize> {
        (0..self.moves.len()).find(|&ply| {
            self.moves[ply].promotion() == Some(PieceKind::Queen)
                && self.boards[ply].side_to_move() == side
        })
    }

    /// Whether a pawn promotes within so many plies, and isn't taken at once.
    pub fn keeps_a_promotion(&self, plies: usize) -> bool {
        self.moves
            .iter()
            .enumerate()
            .take(plies)
            .any(|(ply, mv)| mv.promotion().is_some() && !self.is_taken_at_once(ply))
    }

    /// How many plies before its end the last position was on the board, if it was.
    pub fn repetition(&self) -> Option<usize> {
        let boards = self.past.boards().iter().chain(&self.boards[1..]);
        boards.rev().skip(1).position(|board| board.key() == self.end().key()).map(|gap| gap + 1)
    }

    /// The first so many moves after a colon, if there are any.
    pub fn quoted(&self, plies: usize) -> String {
        if plies == 0 { String::new() } else { format!(": {}", self.text(plies)) }
    }

    /// "1. Bxa8 wins a rook". A last move by which the defender gets something elsewhere mustn't
    /// read as the winning one.
    pub fn winning(&self, plies: usize, prize: impl Display) -> String {
        let shown = self.text(plies);
        match plies.is_multiple_of(2) && self.moves[plies - 1].to() != self.moves[plies - 2].to() {
            true => format!("after {shown}, {} wins {prize}", self.attacker()),
            false => format!("{shown} wins {prize}"),
        }
    }

    /// The first so many moves as text.
    pub fn text(&self, plies: usize) -> String {
        self.boards[0].numbered_line(&self.moves[..plies])
    }
}
