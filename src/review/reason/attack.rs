//! Reasons that are about an attack on the king, where the line shows no mate or material yet.

use super::assets::open_flank;
use super::initiative::SOON;
use super::material::exchange;
use super::sequence::Sequence;
use super::words::{cast, kind, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Square};
use crate::eval::geometry::{files_from_edge, half_of, rank_for};

impl Case<'_> {
    /// Checks with the queen on the board drive the king from its place.
    pub(super) fn king_hunt(&self) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let own = self.checks(line);
        let plies = own.get(1).filter(|_| own[0] <= 2 && own[1] == own[0] + 2)? + 2;
        let (from, board) = (line.boards[0].king(!side), line.boards.get(plies)?);
        let to = board.king(!side);
        let is_nearer_home =
            |board: &Board| rank_for(!side, board.king(!side)) < rank_for(!side, to);
        let is_hunt = (from.distance(to) > 1 || rank_for(!side, to) > 1)
            && rank_for(!side, to) > rank_for(!side, from)
            && self.has_attackers(plies)
            && (self.checks(self.other).is_empty()
                || self.other.boards.iter().take(SOON + 2).all(is_nearer_home));
        let (verb, shown) = (self.verb(), line.text(plies));
        let sentence =
            format!("It {verb} an attack that drives the king from {from} to {to}: {shown}.");
        self.reason(Motif::KingSafety, plies, cast(board, [to]), sentence).filter(|_| is_hunt)
    }

    /// The line begins with a threat of mate, as the other never does.
    pub(super) fn mate_threat(&self) -> Option<Reason> {
        let side = self.line.attacker();
        // An answer to a check only uncovers a threat by chance.
        let mut plies =
            [0, 2].into_iter().filter(|&ply| ply == 0 || !self.line.gives_check(ply - 1));
        let ply = plies.find(|&ply| self.line.mate_threat(ply).is_some())?;
        let (passed, mate) = self.line.mate_threat(ply)?;
        let is_new =
            self.other.plies_of(side, SOON).all(|ply| self.other.mate_threat(ply).is_none());
        let is_traded = self.line.is_taken_at_once(ply)
            && exchange(&self.line.boards[ply], self.line.moves[ply]) >= 0;
        let (verb, square, shown) = (self.verb(), mate.destination(), self.line.text(ply + 1));
        let sentence =
            format!("It {verb} an attack on the king: {shown} threatens mate on {square}.");
        let pieces = cast(&passed, [mate.from(), passed.king(!side)]);
        let reason = self.reason(Motif::MateThreat, ply + 1, pieces, sentence)?;
        (is_new && !is_traded).then(|| reason.pointing_at(square))
    }

    /// Two pieces give check, with only captures and threats of mate in between.
    pub(super) fn forcing_attack(&self) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let plies = self.second_checker(line)? + 1;
        let (board, verb, shown) = (&line.boards[plies], self.verb(), line.text(plies));
        let sentence =
            format!("It {verb} an attack on the king, with checks by two pieces: {shown}.");
        let pieces = cast(board, board.checkers().into_iter().chain([board.king(!side)]));
        self.reason(Motif::KingSafety, plies, pieces, sentence)
            .filter(|_| self.has_attackers(plies) && self.second_checker(self.other).is_none())
    }

    /// The line begins by giving a piece for a pawn next to the king.
    pub(super) fn sacrifice_at_the_king(&self) -> Option<Reason> {
        let (mv, board) = (self.fresh_move()?, &self.line.boards[0]);
        let king = board.king(!self.line.attacker());
        let is_breach = board.captured(mv) == Some(Pawn)
            && king.distance(mv.capture_square()) == 1
            && exchange(board, mv) < 0
            && self.has_attackers(1);
        is_breach.then_some(())?;
        let (verb, shown, pawn) =
            (self.verb(), self.line.text(1), name(board, mv.capture_square()));
        let sentence = format!("It {verb} a sacrifice: {shown} takes {pawn} from beside the king.");
        self.reason(
            Motif::KingSafety,
            1,
            cast(board, [mv.from(), mv.capture_square(), king]),
            sentence,
        )
    }

    /// The queen or a rook comes into the defender's half with check, at once or after one forcing
    /// move, and stays on the board.
    pub(super) fn entry_with_check(&self) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let ply = self.entry(line).filter(|&ply| ply == 0 || line.is_answer(ply - 1))?;
        let mv = line.moves[ply];
        let is_apt = self.has_attackers(ply + 1)
            && line.moves.len() > ply + 2
            && line.fate(mv.to(), ply + 1).is_none_or(|taken| taken > ply + 4)
            && self.entry(self.other).is_none()
            && self.other.plies_of(side, SOON).all(|other| self.other.moves[other] != mv);
        self.entering(ply).filter(|_| is_apt)
    }

    /// The line begins with a check by a knight or a bishop on the last three ranks, and the queen stays on.
    pub(super) fn minor_check(&self) -> Option<Reason> {
        let (line, mv, side) = (self.line, self.fresh_move()?, self.line.attacker());
        let is_assault = matches!(line.boards[0].mover(mv).kind(), Knight | Bishop)
            && line.boards[1].checkers().contains(mv.to())
            && rank_for(side, mv.to()) >= 5
            && line.victim(0).is_none()
            && self.has_attackers(SOON);
        is_assault.then(|| self.entering(0))?
    }

    /// The king castles to a wing where a pawn is missing, and an attack is to be feared.
    pub(super) fn castling_into_danger(&self) -> Option<Reason> {
        let (played, after, side) =
            (self.review.played, &self.line.boards[0], self.line.attacker());
        let king = after.king(!side);
        // The knight's pawn is missed in any case, and another only where a rook can use its file.
        let is_knights = |&gap: &Square| files_from_edge(gap) == 1;
        let is_open =
            |gap: &Square| (after.pieces(side, Pawn) & Bitboard::file(gap.file())).is_empty();
        let gap = open_flank(after, !side)
            .find(is_knights)
            .or_else(|| open_flank(after, !side).find(is_open))?;
        let is_rash = played.is_castling()
            && self.has_attackers(SOON)
            && self.other.moves.iter().take(SOON).all(|&mv| mv != played);
        let file = gap.file_letter();
        let sentence = format!(
            "It castles into danger: the king on {king} has no pawn cover on the {file}-file."
        );
        self.reason(Motif::KingSafety, 0, cast(after, [king]), sentence).filter(|_| is_rash)
    }

    /// The king steps to where the reply checks it, as that move doesn't after the best one.
    pub(super) fn step_into_check(&self) -> Option<Reason> {
        let (line, mv, played) = (self.line, *self.line.moves.first()?, self.review.played);
        let (after, kept) = (&line.boards[0], &self.other.boards[1]);
        let is_exposed = self.review.board.mover(played).kind() == King
            && line.gives_check(0)
            && !line.is_taken_at_once(0)
            && !(kept.is_legal(mv) && kept.after(mv).is_check())
            && self.checks(self.other).into_iter().all(|ply| self.other.moves[ply] != mv);
        let (king, shown) = (played.destination(), line.text(1));
        let sentence = format!("It puts the king on {king}, where {shown} gains a tempo.");
        self.reason(Motif::KingSafety, 1, cast(after, [king, mv.from()]), sentence)
            .filter(|_| is_exposed)
    }

    /// Tells of the check at this ply.
    fn entering(&self, ply: usize) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let (mv, board) = (line.moves[ply], &line.boards[ply + 1]);
        let (piece, shown) = (kind(board, mv.to()), line.text(ply + 1));
        let sentence = match self.is_missed {
            true => format!("It misses a way in for the {piece}, with check: {shown}."),
            false => format!("It lets the {piece} in with check: {shown}."),
        };
        let pieces = cast(board, [mv.to(), board.king(!side)]);
        self.reason(Motif::KingSafety, ply + 1, pieces, sentence)
    }

    /// The first ply of either line, up to the third, at which a major piece so enters.
    fn entry(&self, line: &Sequence) -> Option<usize> {
        let (side, half) = (self.line.attacker(), half_of(!self.line.attacker()));
        line.plies_of(side, 3).find(|&ply| {
            let (mv, after) = (line.moves[ply], &line.boards[ply + 1]);
            matches!(line.boards[ply].mover(mv).kind(), Queen | Rook)
                && after.checkers().contains(mv.to())
                && half.contains(mv.to())
                && !half.contains(mv.from())
        })
    }

    /// The ply of either line at which a second piece gives check, if all the attacker's moves up to
    /// it are forcing.
    fn second_checker(&self, line: &Sequence) -> Option<usize> {
        let is_forcing = |&ply: &usize| line.is_forcing(ply) || line.mate_threat(ply).is_some();
        let blows = line.plies_of(self.line.attacker(), SOON).take_while(is_forcing);
        let mut checks = blows.filter(|&ply| line.gives_check(ply));
        let first = line.first_square(checks.next()?);
        checks.find(|&ply| line.first_square(ply) != first)
    }

    /// The early plies of either line at which the attacker gives check.
    fn checks(&self, line: &Sequence) -> Vec<usize> {
        line.plies_of(self.line.attacker(), SOON).filter(|&ply| line.gives_check(ply)).collect()
    }

    /// Whether the attacker still has the queen and another piece after so many plies.
    fn has_attackers(&self, plies: usize) -> bool {
        let (board, side) = (self.line.settled(plies), self.line.attacker());
        board.pieces(side, Queen).any() && board.non_pawn_pieces(side).has_many()
    }
}
