//! Reasons that are about time: threats that have to be answered, and pieces that
//! don't get into play.

use std::iter::once;

use super::material::{at_stake, exchange, worth};
use super::weight::Weight::{Decisive, Dynamic, Latent, Small};
use super::words::{cast, kind, listed_names, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Move, Square, attacks};
use crate::eval::geometry::{files_from_edge, rank_for};
use crate::review::Phase;

/// What is played within so many plies of the other line has only been put off.
pub const SOON: usize = 7;

impl Case<'_> {
    /// The first move attacks two things, or drives a piece away.
    pub(super) fn tempo(&self) -> Option<Reason> {
        let (blow, answer) = (self.fresh_move()?, *self.line.moves.get(1)?);
        let after = &self.line.boards[1];
        if after.is_check() || answer.to() == blow.to() || self.is_a_sacrifice() {
            return None;
        }
        let targets = self.new_targets(0);
        let (shown, names, verb) = (self.line.text(1), listed_names(after, &targets), self.verb());
        let (plies, weight, sentence) = match targets[..] {
            [_, _] => (1, Dynamic, format!("It {verb} a double attack: {shown} hits {names}.")),
            [target] if answer.from() == target && self.drives_away(blow, answer) => {
                let what = if self.is_missed { "misses a gain of time" } else { "loses time" };
                let is_on_edge = files_from_edge(answer.to()) == 0
                    || rank_for(after.side_to_move(), answer.to()) == 0;
                let weight = match kind(after, target) {
                    // She may be giving way to an attack that is still to come.
                    Queen => Latent,
                    // On the edge of the board they are out of play for a while.
                    Knight | Bishop if is_on_edge => Dynamic,
                    _ => Small,
                };
                (2, weight, format!("It {what}: {shown} drives away {names}."))
            }
            _ => return None,
        };
        self.reason(Motif::Tempo, plies, cast(after, targets), sentence)
            .filter(|_| self.can_be_explained_by(weight))
    }

    /// The first move gives check, and attacks something else that can then be won.
    pub(super) fn double_attack_with_check(&self) -> Option<Reason> {
        let line = self.line;
        self.fresh_move().filter(|_| line.gives_check(0) && !line.is_taken_at_once(0))?;
        let (before, after, answered) = (&line.boards[0], &line.boards[1], line.boards.get(2)?);
        let side = line.attacker();
        let is_hit = |&at: &Square| {
            line.adds_attacker(0, at)
                && at_stake(before, at) == 0
                && at_stake(answered, at) > 0
                && (kind(after, at) != Pawn || line.fate(at, 1).is_some())
        };
        let king = after.king(!side);
        let targets = (after.by_color(!side) & !king.bitboard()).into_iter().filter(is_hit);
        let target = targets.max_by_key(|&at| kind(after, at))?;
        let (verb, shown, piece) = (self.verb(), line.text(1), name(after, target));
        let sentence =
            format!("It {verb} a double attack: {shown} gives check and attacks {piece}.");
        self.reason(Motif::Tempo, 1, cast(after, [king, target]), sentence)
    }

    /// The first move makes a piece or the king step aside, and the next attacks another.
    pub(super) fn chase(&self) -> Option<Reason> {
        self.fresh_move()?;
        let line = self.line;
        let [_, flight, second, answer, ..] = *line.moves else { return None };
        let hit = |ply: usize| {
            let after = &line.boards[ply + 1];
            let king = after.king(after.side_to_move());
            let targets = if after.is_check() { vec![king] } else { self.new_targets(ply) };
            let is_hit = |&at: &Square| line.hits(ply, at);
            let target = targets.into_iter().filter(is_hit).max_by_key(|&at| kind(after, at));
            target.filter(|&at| kind(after, at) != Pawn).map(|at| (after, at))
        };
        let hits = [hit(0)?, hit(2)?];
        let is_chase = flight.from() == hits[0].1
            && hits[1].1 != flight.to()
            && line.victim(1).is_none()
            && answer.to() != second.to();
        let [one, other] = hits.map(|(board, square)| name(board, square));
        let (verb, shown) = (self.verb(), line.text(3));
        let sentence =
            format!("It {verb} two attacks in a row: {shown} hits {one} and then {other}.");
        let pieces = hits.into_iter().flat_map(|(board, square)| cast(board, [square])).collect();
        self.reason(Motif::Tempo, 3, pieces, sentence).filter(|_| is_chase)
    }

    /// The player's next move takes the piece back to where it stood.
    pub(super) fn retreat(&self) -> Option<Reason> {
        let (line, played, board) = (self.line, self.review.played, &self.review.board);
        let (back, piece) = (*line.moves.get(1)?, board.mover(played).kind());
        let is_undone = (back.from(), back.to()) == (played.to(), played.from())
            && !board.is_noisy(played)
            && line.victim(0).is_none()
            && !line.is_forcing(1);
        let (square, shown) = (played.from(), line.text(2));
        let sentence = format!("It loses time: after {shown} the {piece} is back on {square}.");
        self.reason(Motif::Tempo, 2, cast(&line.boards[0], [played.to()]), sentence)
            .filter(|_| is_undone)
    }

    /// What the move at this ply, which gives no check, threatens to win and its side didn't before.
    pub(super) fn new_targets(&self, ply: usize) -> Vec<Square> {
        let (before, after) = (&self.line.boards[ply], &self.line.boards[ply + 1]);
        let passed = after.after_pass();
        // A check hides what was attacked already.
        let was_attacked = |target| {
            let attackers = before.attackers(target, before.occupied())
                & before.by_color(before.side_to_move());
            if before.is_check() { attackers.any() } else { at_stake(before, target) > 0 }
        };
        // What only loses a defender is not hit.
        let is_hit = |target| self.line.adds_attacker(ply, target);
        let is_new = |&target: &Square| {
            is_hit(target) && !was_attacked(target) && at_stake(&passed, target) > 0
        };
        after.by_color(after.side_to_move()).into_iter().filter(is_new).collect()
    }

    /// A lesser piece makes one retreat. To allow that is an error only if it is a pawn, or the
    /// other has just come.
    fn drives_away(&self, blow: Move, flight: Move) -> bool {
        let (chaser, chased) =
            (self.line.boards[0].mover(blow).kind(), self.line.boards[1].mover(flight).kind());
        let has_just_come = flight.from() == self.review.played.destination();
        worth(chaser) < worth(chased)
            && self.line.hits(0, flight.from())
            && !self.line.is_forcing(1)
            && (chaser == Pawn || has_just_come || self.is_missed)
    }

    /// A pawn advances against another. On a wing, that matters less, unless a king is there or
    /// few pieces are left.
    pub(super) fn pawn_break(&self) -> Option<Reason> {
        let (mv, board, side) = (self.fresh_move()?, &self.line.boards[0], self.line.attacker());
        let targets = attacks::pawn(side, mv.to()) & board.pieces(!side, Pawn);
        let target = targets.into_iter().max_by_key(|&pawn| files_from_edge(pawn))?;
        let (what, weight) = match files_from_edge(target) {
            3 => ("a break in the centre", Dynamic),
            _ if board.king(!side).distance(target) == 1 => {
                ("a pawn break near the king", Decisive)
            }
            _ if Phase::of(board) == Phase::Endgame => ("a pawn break", Dynamic),
            _ => ("a pawn break", Small),
        };
        let played = self.review.played;
        let is_struck_anyway = self.is_missed
            && board.mover(played).kind() == Pawn
            && attacks::pawn(side, played.to()).contains(target);
        let is_break = board.mover(mv).kind() == Pawn
            && !board.is_noisy(mv)
            && !is_struck_anyway
            && self.can_be_explained_by(weight);
        let (verb, shown, pawn) = (self.verb(), self.line.text(1), name(board, target));
        let sentence = format!("It {verb} {what}: {shown} strikes at {pawn}.");
        let pieces = cast(&self.line.boards[1], [mv.to(), target]);
        self.reason(Motif::PawnBreak, 1, pieces, sentence)
            .filter(|_| is_break && !self.is_a_sacrifice())
    }

    /// The best move takes a rook from behind its own pawn to a file that has none.
    pub(super) fn idle_rook(&self) -> Option<Reason> {
        let (mv, board, side) = (self.fresh_move()?, &self.line.boards[0], self.line.attacker());
        let pawns = |square: Square| board.by_kind(Pawn) & Bitboard::file(square.file());
        let is_blocked = |square| (pawns(square) & board.by_color(side)).any();
        let played = self.review.played;
        let has_another_file = played.from() == mv.from() && pawns(played.to()).is_empty();
        let is_freed = board.mover(mv).kind() == Rook
            && !has_another_file
            && !board.is_noisy(mv)
            && exchange(board, mv) >= 0
            && is_blocked(mv.from())
            && !is_blocked(mv.to())
            && !once(board)
                .chain(self.other.boards.iter().take(SOON))
                .any(|other| (other.pieces(side, Rook) & Bitboard::file(mv.to().file())).any());
        let kind = if pawns(mv.to()).is_empty() { "open" } else { "half-open" };
        let (rook, shown, file) =
            (name(board, mv.from()), self.line.text(1), mv.to().file_letter());
        let sentence = format!("It misses work for {rook}: {shown} takes the {kind} {file}-file.");
        let reason = self.reason(Motif::OpenFile, 1, cast(board, [mv.from()]), sentence)?;
        (is_freed && self.can_be_explained_by(Small) && self.is_about_position())
            .then(|| reason.pointing_at(mv.to()))
    }

    /// The best move castles or brings a piece out, and after the played one that is slow to come.
    pub(super) fn development(&self) -> Option<Reason> {
        let (board, side, best) =
            (&self.review.board, self.line.attacker(), *self.line.moves.first()?);
        if !self.can_be_explained_by(Small) || !self.is_about_position() {
            return None;
        }
        let shown = self.line.text(1);
        if best.is_castling() {
            let king = board.king(side);
            let stays = self.other.boards.get(4)?.king(side) == king && files_from_edge(king) == 3;
            let sentence = format!(
                "It leaves the king on {king} in the centre, where {shown} brings it to safety."
            );
            let is_exposed = stays && board.pieces(!side, Queen).any();
            return self
                .reason(Motif::Development, 1, cast(board, [king]), sentence)
                .filter(|_| is_exposed);
        }
        let home = undeveloped(board, side);
        // Three of the player's moves into each line.
        let [with, without] =
            [self.line.boards.get(5)?, self.other.boards.get(4)?].map(|end| undeveloped(end, side));
        let is_slow = Phase::of(board) == Phase::Opening
            && home.contains(best.from())
            && !board.is_noisy(best)
            && !home.contains(self.review.played.from())
            && !self.review.played.is_castling()
            && with.count() < without.count();
        let piece = name(board, best.from());
        let sentence = format!("It neglects development: {shown} brings out {piece}.");
        self.reason(Motif::Development, 1, cast(board, [best.from()]), sentence).filter(|_| is_slow)
    }

    /// The line's first move, unless the same side soon makes it in the other line too.
    pub(super) fn fresh_move(&self) -> Option<Move> {
        let mv = *self.line.moves.first()?;
        let mut own = self.other.plies_of(self.line.attacker(), SOON);
        own.all(|ply| self.other.moves[ply] != mv).then_some(mv)
    }
}

fn undeveloped(board: &Board, side: Color) -> Bitboard {
    (board.pieces(side, Knight) | board.pieces(side, Bishop)) & Bitboard::relative_rank(side, 0)
}
