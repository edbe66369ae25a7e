//! The tactics that players have names for. A pattern on the board is not enough: the line has to
//! go on to capture what the pattern attacks, and that has to be most of what the line wins.

use super::Motif;
use super::material::{at_stake, exchange, is_most, worth};
use super::sequence::{Gain, Sequence};
use super::words::{Cast, cast, kind, listed_names, name};
use crate::chess::PieceKind::{King, Pawn};
use crate::chess::{Bitboard, Board, Color, Move, Square, attacks};

/// The last ply at which a tactic may begin, after checks and captures that prepare it.
const LATEST_BLOW: usize = 4;

/// A tactic in a line.
pub struct Tactic {
    pub motif: Motif,
    /// The ply of the move that does it.
    pub ply: usize,
    /// What that move does: "attacks the king and the rook on a1".
    pub deed: String,
    /// The piece that moves, and those that the deed names.
    pub pieces: Cast,
}

/// What a move does, in words, and to which pieces.
type Deed = (String, Cast);

/// The first tactic by which the line wins this material.
pub fn find(line: &Sequence, gain: Gain) -> Option<Tactic> {
    (0..gain.plies.min(LATEST_BLOW + 1)).step_by(2).find_map(|ply| {
        let (before, after) = (&line.boards[ply], &line.boards[ply + 1]);
        let blow = Blow { line, gain, ply, mv: line.moves[ply], before, after };
        let found = |motif, deed: Option<Deed>| {
            let (deed, named) = deed?;
            let pieces = [cast(after, [blow.mv.destination()]), named].concat();
            Some(Tactic { motif, ply, deed, pieces })
        };
        if !(0..ply).step_by(2).all(|earlier| line.is_forcing(earlier)) {
            // A piece may be shut in first, and attacked only then.
            return found(Motif::TrappedPiece, blow.trap().filter(|_| ply == 2));
        }
        found(Motif::Pin, blow.pinned_defender())
            .or_else(|| found(Motif::DiscoveredAttack, blow.discovered_attack()))
            .or_else(|| found(Motif::Fork, blow.fork()))
            .or_else(|| found(Motif::Skewer, blow.skewer()))
            .or_else(|| found(Motif::Pin, blow.pin()))
            .or_else(|| found(Motif::TrappedPiece, blow.trap()))
            .or_else(|| found(Motif::RemovedDefender, blow.removed_defender()))
            .or_else(|| found(Motif::MateThreat, blow.mate_threat()))
    })
}

/// The pieces that would recapture on a square if the piece on `attacker` took there, pinned or not.
pub fn defenders(board: &Board, square: Square, attacker: Square) -> Bitboard {
    let side =
        board.piece_on(square).map_or(Bitboard::EMPTY, |piece| board.by_color(piece.color()));
    board.attackers(square, board.occupied() & !attacker.bitboard()) & side
}

/// One of the attacker's moves, examined for what it does.
struct Blow<'a> {
    line: &'a Sequence<'a>,
    gain: Gain,
    ply: usize,
    mv: Move,
    before: &'a Board,
    after: &'a Board,
}

impl Blow<'_> {
    fn fork(&self) -> Option<Deed> {
        // A piece that captures its way from one victim to the next has forked nothing.
        if self.pays(self.ply) && self.line.victim(self.ply) != Some(Pawn) {
            return None;
        }
        let forker = self.mv.destination();
        let targets = self.targets(self.after, forker);
        let taken = targets.into_iter().find(|&target| self.is_won_by(forker, target))?;
        if kind(self.after, taken) == Pawn && !self.threatens(forker, taken) {
            return None;
        }
        // Next to a piece, a pawn is no reason to let the piece go.
        let matters = |other| kind(self.after, other) != Pawn || kind(self.after, taken) == Pawn;
        let is_prong =
            |&other: &Square| other == taken || (matters(other) && self.threatens(forker, other));
        let mut prongs: Vec<Square> = targets.into_iter().filter(is_prong).collect();
        prongs.sort_by_key(|&square| -worth(kind(self.after, square)));
        if prongs.iter().any(|&square| kind(self.after, square) != Pawn) {
            prongs.retain(|&square| square == taken || kind(self.after, square) != Pawn);
        }
        let names = listed_names(self.after, &prongs);
        (prongs.len() > 1).then(|| (format!("attacks {names}"), cast(self.after, prongs)))
    }

    fn skewer(&self) -> Option<Deed> {
        let XRay { front, back, .. } =
            x_rays(self.after, self.line.attacker()).find(|&XRay { slider, front, back }| {
                slider == self.mv.destination()
                    && worth(kind(self.after, front)) >= worth(kind(self.after, back))
                    && self.threatens(slider, front)
                    && self.line.moves.get(self.ply + 1).is_some_and(|mv| mv.from() == front)
                    && self.is_won_by(slider, back)
            })?;
        let pieces = cast(self.after, [front, back]);
        let (front, back) = (name(self.after, front), name(self.after, back));
        Some((format!("attacks {front} with {back} behind it"), pieces))
    }

    /// The move pins a piece, or attacks one that is pinned, and that piece is lost.
    fn pin(&self) -> Option<Deed> {
        let moved = self.mv.destination();
        x_rays(self.after, self.line.attacker()).find_map(|XRay { slider, front, back }| {
            let is_pin = kind(self.after, front) != Pawn
                && worth(kind(self.after, back)) > worth(kind(self.after, front))
                && self.threatens(slider, back);
            let ply =
                self.line.fate(front, self.ply + 1).filter(|&ply| is_pin && self.pays(ply))?;
            let is_held = self.line.boards[ply - 2].piece_on(back) == self.after.piece_on(back);
            // A pinned piece that can trade itself for a dearer pinner isn't lost to the pin.
            let is_cheaper = worth(kind(self.after, slider)) < worth(kind(self.after, front));
            let taken_on = self.line.moves[ply].to();
            if !is_held || !(taken_on == front || taken_on == slider && is_cheaper) {
                return None;
            }
            let (pinned, shielded) = (name(self.after, front), name(self.after, back));
            if slider == moved {
                return Some((
                    format!("pins {pinned} to {shielded}"),
                    cast(self.after, [front, back]),
                ));
            }
            let attacks = self.targets(self.after, moved).contains(front) && !self.after.is_check();
            let pieces = cast(self.after, [front, back, slider]);
            attacks.then(|| (format!("attacks {pinned}, which is pinned to {shielded},"), pieces))
        })
    }

    /// The move takes something whose only defenders may not take back.
    fn pinned_defender(&self) -> Option<Deed> {
        let square = self.mv.to();
        let defenders = defenders(self.before, square, self.mv.from());
        let are_pinned = (defenders & !self.after.pinned()).is_empty();
        let is_safe = self.after.moves().iter().all(|reply| reply.to() != square);
        let defender =
            defenders.first().filter(|_| are_pinned && is_safe && self.pays(self.ply))?;
        let pieces = cast(self.before, [square, defender]);
        let (victim, defender) = (name(self.before, square), name(self.before, defender));
        Some((format!("takes {victim}, as {defender} is pinned to the king,"), pieces))
    }

    fn discovered_attack(&self) -> Option<Deed> {
        let moved = self.mv.destination();
        let (slider, target) = sliders(self.after, self.line.attacker())
            .into_iter()
            .filter(|_| !self.mv.is_castling())
            .find_map(|slider| {
                let opened =
                    |&target: &Square| attacks::between(slider, target).contains(self.mv.from());
                Some((slider, self.targets(self.after, slider).into_iter().find(opened)?))
                    .filter(|_| slider != moved)
            })?;
        // Either the target falls, or saving it leaves the piece that moved free to take.
        let is_diversion = kind(self.after, target) != Pawn && self.threatens(slider, target);
        let takes_next =
            self.targets(self.after, moved).into_iter().any(|other| self.is_won_by(moved, other));
        let gets_away = self.pays(self.ply)
            && self.line.fate(moved, self.ply + 1).is_none_or(|ply| ply >= self.gain.plies);
        let works = self.is_won_by(slider, target) || (is_diversion && (takes_next || gets_away));
        let pieces = cast(self.after, [slider, target]);
        let (slider, is_check) = (name(self.after, slider), kind(self.after, target) == King);
        let deed = match is_check {
            true => format!("uncovers a check from {slider}"),
            false => format!("uncovers {slider} against {}", name(self.after, target)),
        };
        works.then_some((deed, pieces))
    }

    /// After the move a piece is attacked, and loses material wherever it goes.
    fn trap(&self) -> Option<Deed> {
        let passed = self.passed()?;
        let pieces = self.after.non_pawn_pieces(self.after.side_to_move()) & !self.after.pinned();
        let trapped = pieces.into_iter().find(|&square| {
            let mut flights = self.after.moves().into_iter().filter(|mv| mv.from() == square);
            self.line.fate(square, self.ply + 1).is_some_and(|ply| self.pays(ply))
                && at_stake(self.before, square) == 0
                && at_stake(&passed, square) > 0
                && flights.all(|mv| exchange(self.after, mv) < 0)
        })?;
        let piece = name(self.after, trapped);
        let deed = match self.targets(self.after, self.mv.destination()).contains(trapped) {
            true => format!("attacks {piece}, which has no safe square,"),
            false => format!("leaves {piece} under attack, with no safe square,"),
        };
        Some((deed, cast(self.after, [trapped])))
    }

    /// The move captures a defender or draws it away, and what that defended falls next.
    fn removed_defender(&self) -> Option<Deed> {
        let next = self.ply + 2;
        let (reply, capture) = (*self.line.moves.get(next - 1)?, *self.line.moves.get(next)?);
        let (square, then) = (capture.to(), &self.line.boards[next]);
        let is_same = self.before.is_legal(capture) && self.before.piece_on(square).is_some();
        let became_loose = is_same
            && ![self.mv.to(), reply.to()].contains(&square)
            && exchange(self.before, capture) <= 0
            && exchange(then, capture) > 0;
        let [earlier, later] =
            [self.before, then].map(|board| defenders(board, square, capture.from()));
        let is_taken = earlier.contains(self.mv.to()) && !later.contains(self.mv.to());
        // One that still guards from its new square is pinned there, which is another tactic.
        let has_left = earlier.contains(reply.from()) && !later.contains(reply.destination());
        let defender = is_taken.then_some(self.mv.to()).or(has_left.then_some(reply.from()))?;
        let is_forced = reply.to() == self.mv.to() || self.after.is_check();
        let verb = if defender == self.mv.to() { "removes" } else { "draws away" };
        (became_loose && is_forced && self.pays(next)).then(|| {
            let pieces = cast(self.before, [defender, square]);
            let (defender, loose) = (name(self.before, defender), name(self.before, square));
            (format!("{verb} {defender}, which guards {loose},"), pieces)
        })
    }

    /// The move threatens mate in one, and material goes at once.
    fn mate_threat(&self) -> Option<Deed> {
        let (passed, mate) = self.line.mate_threat(self.ply).filter(|_| self.pays(self.ply + 2))?;
        let king = cast(&passed, [passed.king(!passed.side_to_move())]);
        Some((format!("threatens mate on {}", mate.destination()), king))
    }

    /// Whether the attacker captures most of the gain at this ply, soon after the move.
    fn pays(&self, ply: usize) -> bool {
        let is_prize = |victim| is_most(worth(victim), self.gain.material.pawns());
        ply < self.gain.plies && ply <= self.ply + 4 && self.line.victim(ply).is_some_and(is_prize)
    }

    /// Whether one piece goes on to take another, before either has moved, and not as a mere trade.
    fn is_won_by(&self, piece: Square, target: Square) -> bool {
        let mut later = self.line.moves.iter().enumerate().skip(self.ply + 1);
        let involves =
            |mv: &Move| [mv.from(), mv.to()].iter().any(|at| [piece, target].contains(at));
        let first = later.find(|(_, mv)| involves(mv));
        first.is_some_and(|(ply, &mv)| {
            let is_trade =
                self.line.is_taken_at_once(ply) && exchange(&self.line.boards[ply], mv) <= 0;
            (mv.from(), mv.to()) == (piece, target) && self.pays(ply) && !is_trade
        })
    }

    /// Whether the defender has to mind an attack of this piece on that one.
    fn threatens(&self, piece: Square, target: Square) -> bool {
        worth(kind(self.after, target)) > worth(kind(self.after, piece))
            || defenders(self.after, target, piece).is_empty()
    }

    /// The position if the defender could pass after the move.
    fn passed(&self) -> Option<Board> {
        (!self.after.is_check()).then(|| self.after.after_pass())
    }

    /// The defender's pieces that a piece attacks.
    fn targets(&self, board: &Board, from: Square) -> Bitboard {
        reach(board, from, board.occupied()) & board.by_color(!self.line.attacker())
    }
}

/// Two pieces in a row on a line of an enemy's.
pub struct XRay {
    pub slider: Square,
    pub front: Square,
    pub back: Square,
}

pub fn x_rays(board: &Board, side: Color) -> impl Iterator<Item = XRay> {
    sliders(board, side).into_iter().flat_map(move |slider| {
        let enemies = move |occupied| reach(board, slider, occupied) & board.by_color(!side);
        let fronts = enemies(board.occupied());
        fronts.into_iter().filter_map(move |front| {
            let behind = enemies(board.occupied() ^ front.bitboard()) & !fronts;
            Some(XRay { slider, front, back: behind.first()? })
        })
    })
}

fn sliders(board: &Board, side: Color) -> Bitboard {
    (board.diagonal_sliders() | board.straight_sliders()) & board.by_color(side)
}

fn reach(board: &Board, from: Square, occupied: Bitboard) -> Bitboard {
    board.piece_on(from).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, from, occupied))
}
