//! Reasons that are about where a piece stands: out of play, or among the enemy's.

use super::initiative::SOON;
use super::material::exchange;
use super::weight::Weight::{Decisive, Small};
use super::words::{cast, kind, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use crate::chess::{Board, Square};
use crate::eval::geometry::{files_from_edge, half_of, rank_for};

/// What a piece goes after has to fall within so many plies.
const HUNT_PLIES: usize = 9;
const FEW_MOVES: [&str; 3] = ["no safe move", "one safe move", "two safe moves"];

impl Case<'_> {
    /// The move takes a piece to where it has few safe squares, and it stays there.
    pub(super) fn passive_piece(&self) -> Option<Reason> {
        let (mv, board, after) = (self.review.played, &self.review.board, &self.line.boards[0]);
        let (piece, to) = (board.mover(mv), mv.destination());
        if matches!(piece.kind(), Pawn | King) || board.is_noisy(mv) || after.is_check() {
            return None;
        }
        let (had, has) = (safe_moves(board, mv.from()), safe_moves(&after.after_pass(), to));
        let stays = self.line.boards.get(4)?.piece_on(to) == Some(piece);
        // Near the centre, a piece does its work without moving.
        let is_central = files_from_edge(to) >= 2 && rank_for(piece.color(), to) >= 2;
        let is_passive =
            has <= 2 && had >= has + 2 && stays && !is_central && self.can_be_explained_by(Small);
        let left = FEW_MOVES.get(has)?;
        let sentence = format!("It makes the {} passive: on {to} it has {left}.", piece.kind());
        self.reason(Motif::Activity, 0, cast(after, [to]), sentence)
            .filter(|_| is_passive && self.is_about_position())
    }

    /// A pawn gets in a bishop's way, or a knight in that of one at home, and both stay.
    pub(super) fn shut_in_bishop(&self) -> Option<Reason> {
        let (mv, board, after) = (self.review.played, &self.review.board, &self.line.boards[0]);
        let (side, blocker, later) =
            (board.side_to_move(), board.mover(mv), self.line.boards.get(4)?);
        let lasts = later.piece_on(mv.to()) == Some(blocker)
            && self.other.boards.get(5)?.piece_on(mv.to()).is_none();
        if !lasts || board.is_noisy(mv) || board.is_check() || after.is_check() {
            return None;
        }
        let behind = board.attackers(mv.to(), board.occupied()) & later.pieces(side, Bishop);
        (behind & board.by_kind(Bishop)).into_iter().find_map(|bishop| {
            let (had, has) = (safe_moves(board, bishop), safe_moves(&after.after_pass(), bishop));
            let is_obstacle =
                blocker.kind() == Pawn || (blocker.kind() == Knight && rank_for(side, bishop) == 0);
            // Cut off from home, it may be lost.
            let weight = if half_of(!side).contains(bishop) { Decisive } else { Small };
            let is_shut =
                is_obstacle && has <= 1 && had >= has + 2 && self.can_be_explained_by(weight);
            let (piece, left) = (name(board, bishop), FEW_MOVES.get(has)?);
            let sentence = format!("It shuts in {piece}, which then has {left}.");
            self.reason(Motif::Activity, 0, cast(after, [bishop, mv.to()]), sentence)
                .filter(|_| is_shut)
        })
    }

    /// One piece makes the line's first moves, and so gets at something in the other side's half.
    pub(super) fn invasion(&self) -> Option<Reason> {
        let (line, first) = (self.line, self.fresh_move()?);
        let (side, piece) = (line.attacker(), line.boards[0].mover(first).kind());
        // A king is slow, and does its work from the middle too.
        let (longest, least_rank) = if piece == King { (5, 3) } else { (3, 4) };
        let mut march = line.plies_of(side, longest).take_while(|&ply| line.is_step(ply));
        let (ply, target) = march.find_map(|ply| Some((ply, self.prey(ply)?)))?;
        let (board, square) = (&line.boards[ply + 1], line.moves[ply].destination());
        let is_invasion = piece != Pawn && rank_for(side, square) >= least_rank;
        let (prey, shown) = (name(board, target), line.text(ply + 1));
        let sentence = match self.is_missed {
            true => format!("It misses a way in for the {piece}: {shown} attacks {prey}."),
            false => format!("It lets the {piece} in: {shown} attacks {prey}."),
        };
        self.reason(Motif::Invasion, ply + 1, cast(board, [square, target]), sentence)
            .filter(|_| is_invasion)
    }

    /// What the move at this ply attacks and the line goes on to take, and the other line doesn't.
    fn prey(&self, ply: usize) -> Option<Square> {
        let (line, other, side) = (self.line, self.other, self.line.attacker());
        let (mv, before, after) = (line.moves[ply], &line.boards[ply], &line.boards[ply + 1]);
        let falls = |at: Square| {
            line.fate(at, ply + 1).is_some_and(|end| {
                end < HUNT_PLIES && line.moves[end].to() == at && !line.is_taken_at_once(end)
            })
        };
        let is_hit_anyway = |at| {
            other
                .plies_of(side, SOON)
                .any(|ply| other.moves[ply].to() == mv.to() && other.hits(ply, at))
        };
        // A queen that stays under attack is given up by choice.
        (after.by_color(!side) & !after.by_kind(Queen)).into_iter().find(|&at| {
            line.hits(ply, at)
                && !before.attackers(at, before.occupied()).contains(mv.from())
                && falls(at)
                && !other.takes_freely(side, kind(after, at), at)
                && !is_hit_anyway(at)
        })
    }
}

/// The moves of a piece of the side to move that lose no material on the spot.
fn safe_moves(board: &Board, from: Square) -> usize {
    board.moves().into_iter().filter(|&mv| mv.from() == from && exchange(board, mv) >= 0).count()
}
