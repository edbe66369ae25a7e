//! Reasons that are about trades which are about even by the count of pawns.

use super::material::{Material, worth};
use super::sidelines::Claim;
use super::weight::Weight::{Large, Small};
use super::words::{cast, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color};
use crate::eval::geometry::{around, rank_for};
use crate::review::Phase;
use crate::review::judgement::capped_centipawns;

/// The centipawns by which one side has to lead in an ending that is called bad for the other.
const BAD_ENDING: i32 = 150;
/// And in one that is called worse for it, where it had a level game.
const WORSE_ENDING: i32 = 100;
/// Within so many centipawns an ending is level.
const LEVEL_ENDING: i32 = 50;
/// A trade that a line begins with is over after so many plies.
const TRADE_PLIES: usize = 4;
/// One of all the pieces may take so many.
const LIQUIDATION_PLIES: usize = 8;
/// The other line has to do without the trade for so many.
const KEPT_PLIES: usize = 7;

impl Case<'_> {
    /// The last pieces, the queens or the last rooks go, and the ending that is left has lost a
    /// clear lead or is clearly worse.
    pub(super) fn trade_into_ending(&self) -> Option<Reason> {
        let [before, after] = [self.review.best_score, self.review.score].map(capped_centipawns);
        let outlook = match self.is_missed {
            false if after <= -BAD_ENDING => "a bad",
            false if after <= -WORSE_ENDING && before >= -LEVEL_ENDING => "a worse",
            false if after.abs() <= LEVEL_ENDING && before >= BAD_ENDING => "a level",
            true if before >= BAD_ENDING => "a better",
            true if before.abs() <= LEVEL_ENDING && after <= -WORSE_ENDING => "a level",
            _ => return None,
        };
        let start = &self.review.board;
        let (plies, what, ending, traded) = match self.trade_of(pieces, LIQUIDATION_PLIES) {
            Some(plies) => (plies, String::new(), "pawn ending", pieces(start)),
            None => {
                let kind = [Queen, Rook].into_iter().find(|&kind| start.by_kind(kind).any())?;
                (self.trade_of_kind(kind)?, format!(" {kind}s"), "ending", start.by_kind(kind))
            }
        };
        let verb = if self.is_missed { "misses a way to trade" } else { "trades" };
        let sentence =
            format!("It {verb}{what} into {outlook} {ending}{}.", self.line.quoted(plies));
        let is_ending = Phase::of(&self.line.boards[plies]) == Phase::Endgame;
        self.reason(Motif::Ending, plies, cast(start, traded), sentence).filter(|_| is_ending)
    }

    /// The queens go, which suits the side that has more material.
    pub(super) fn queen_trade(&self) -> Option<Reason> {
        let plies = self.trade_of_kind(Queen)?;
        let shown = self.line.quoted(plies);
        let sentence = match self.is_missed {
            true => format!("It misses a trade of queens while ahead in material{shown}."),
            false => format!("It leads to a trade of queens while behind in material{shown}."),
        };
        let queens = cast(&self.review.board, self.review.board.by_kind(Queen));
        let is_apt =
            self.stays_ahead(plies) && self.can_be_explained_by(Large) && self.is_about_position();
        self.reason(Motif::Trade, plies, queens, sentence).filter(|_| is_apt)
    }

    /// The queens go, and with them the attack that the other line keeps up.
    pub(super) fn relieving_trade(&self) -> Option<Reason> {
        let (plies, side) = (self.trade_of_kind(Queen)?, self.line.attacker());
        let start = &self.review.board;
        let mut boards = self.other.boards.iter().take(KEPT_PLIES + 1);
        let is_attacked = boards.any(|board| besiegers(board, !side).has_many())
            && self.other.plies_of(!side, KEPT_PLIES).any(|ply| self.other.gives_check(ply));
        let (verb, king, shown) = (self.verb(), start.king(side), self.line.quoted(plies));
        let sentence = format!(
            "It {verb} a trade of queens that ends the attack on the king on {king}{shown}."
        );
        self.reason(Motif::Trade, plies, cast(start, start.by_kind(Queen)), sentence)
            .filter(|_| is_attacked && self.is_about_position())
    }

    /// The attacker gets more pieces than it gives: two for a rook and pawns, or one for pawns.
    pub(super) fn uneven_trade(&self) -> Option<Reason> {
        let (side, start) = (self.line.attacker(), &self.review.board);
        let gained = |board: &Board| Material::gained(side, start, board);
        // The pawns that a sacrifice picks up in its next moves are part of the trade.
        let stages = self.line.quiet_plies(1..=TRADE_PLIES + 1);
        let is_uneven = |&plies: &usize| gained(&self.line.boards[plies]).pieces() > 0;
        let plies = stages
            .take_while(is_uneven)
            .min_by_key(|&plies| gained(&self.line.boards[plies]).pawns())?;
        let board = &self.line.boards[plies];
        let holds = (-1..worth(Knight)).contains(&gained(board).pawns())
            && !self.line.keeps_a_promotion(plies)
            && self.shortfall(plies) < worth(Knight)
            && Material::lead(side, board).pieces() > 0
            && gained(self.line.settled(plies + 4)).pieces() > 0
            && gained(self.other.settled(KEPT_PLIES)).pieces() <= 0;
        let (material, shown) = (gained(board), self.line.text(plies));
        let sentence = match self.is_missed {
            true => format!("It misses a good trade: {shown} gets {material}."),
            false => format!("It makes a bad trade: {shown} gives {side} {material}."),
        };
        let reason = self.reason(Motif::Trade, plies, self.line.victims(plies), sentence)?;
        holds.then_some(Reason { claim: Claim::after(plies), ..reason })
    }

    /// The move starts an even trade, and taking back does the other side a service.
    pub(super) fn helpful_trade(&self) -> Option<Reason> {
        let (line, played, start) = (self.line, self.review.played, &self.review.board);
        let (side, mv, end) = (line.attacker(), *line.moves.first()?, line.boards.get(1)?);
        let is_trade = start.captured(played).is_some()
            && mv.to() == played.to()
            && Material::gained(side, start, end).pawns() == 0
            && self.other.moves.iter().take(KEPT_PLIES).all(|other| other.to() != played.to());
        is_trade.then_some(())?;
        let file = Bitboard::file(mv.from().file());
        let rook = (end.pieces(side, Rook) & file).first();
        let (motif, weight, square, service) = match (line.boards[0].mover(mv).kind(), rook) {
            (Pawn, Some(rook)) if (end.pieces(side, Pawn) & file).is_empty() => {
                let service =
                    format!("opens the {}-file for {}", rook.file_letter(), name(end, rook));
                (Motif::OpenFile, Large, rook, service)
            }
            (taker @ (Knight | Bishop), _) if rank_for(side, mv.from()) == 0 => {
                let service = format!("helps {side} develop the {taker} on {}", mv.from());
                (Motif::Development, Small, mv.to(), service)
            }
            _ if self.is_simplifying() => {
                (Motif::Trade, Large, mv.to(), "trades pieces while behind in material".into())
            }
            _ if (start.mover(played).kind(), start.captured(played)) == (Bishop, Some(Knight)) => {
                let service = format!("gives {} for a knight", name(start, played.from()));
                (Motif::Trade, Large, mv.to(), service)
            }
            _ => return None,
        };
        let sentence = format!("It {service}{}.", line.quoted(1));
        self.reason(motif, 1, cast(end, [square]), sentence)
            .filter(|_| self.can_be_explained_by(weight))
    }

    /// Whether the line's first move leaves fewer pieces than the other line keeps, with the attacker ahead.
    fn is_simplifying(&self) -> bool {
        let kept = pieces(self.other.settled(KEPT_PLIES)).count();
        pieces(&self.line.boards[1]).count() < kept
            && self.stays_ahead(1)
            && self.is_about_position()
    }

    /// Whether the attacker has more material after so many plies, and a move later.
    fn stays_ahead(&self, plies: usize) -> bool {
        self.lead(&self.line.boards[plies]) > 0
            && Material::lead(self.line.attacker(), self.line.settled(plies + 2)).is_advantage()
    }

    fn trade_of_kind(&self, kind: PieceKind) -> Option<usize> {
        self.trade_of(|board| board.by_kind(kind), TRADE_PLIES)
    }

    /// The plies after which a set of both sides' pieces is gone, if the other line keeps some.
    fn trade_of(&self, set: impl Fn(&Board) -> Bitboard, most_plies: usize) -> Option<usize> {
        let (start, is_gone) = (&self.review.board, |board: &Board| set(board).is_empty());
        let plies = self.line.boards.iter().take(most_plies + 1).position(is_gone)?;
        // The defender's quiet moves on the way would be chances to avoid it.
        let is_forced = (1..plies).step_by(2).all(|ply| self.line.is_answer(ply));
        let is_trade = Color::ALL.into_iter().all(|side| (set(start) & start.by_color(side)).any());
        (is_trade && is_forced && !self.other.boards.iter().take(KEPT_PLIES + 1).any(is_gone))
            .then_some(plies)
    }
}

/// All but the kings and pawns.
fn pieces(board: &Board) -> Bitboard {
    board.non_pawn_pieces(Color::White) | board.non_pawn_pieces(Color::Black)
}

/// A side's pieces, other than pawns, that attack the other king or a square beside it.
fn besiegers(board: &Board, side: Color) -> Bitboard {
    let king = board.king(!side).bitboard();
    let attackers =
        (around(king) | king).into_iter().map(|at| board.attackers(at, board.occupied()));
    attackers.fold(Bitboard::EMPTY, |all, some| all | some) & board.non_pawn_pieces(side)
}
