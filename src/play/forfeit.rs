//! The ends of a game that the board doesn't show.

use crate::chess::{Bitboard, Board, Color, PieceKind};
use crate::notation::{GameResult, Pgn};

const TIME_FORFEIT: &str = "Time forfeit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// The person's: Banyan plays on.
    Resignation,
    /// Of the side to move.
    Time,
}

impl Forfeit {
    /// The one that [`Self::record`] has written into a game.
    pub fn of(pgn: &Pgn) -> Option<Self> {
        let is_by_time = pgn.tag("Termination") == Some(TIME_FORFEIT);
        let forfeit = if is_by_time { Self::Time } else { Self::Resignation };
        (pgn.result().is_some() && pgn.game().outcome().is_none()).then_some(forfeit)
    }

    pub fn record(self, pgn: &mut Pgn, human: Color) {
        let board = *pgn.game().board();
        let other = !board.side_to_move();
        match self {
            Self::Resignation => pgn.resign(human),
            Self::Time => {
                let wins = could_mate(&board, other);
                pgn.set_result(Some(if wins { GameResult::Win(other) } else { GameResult::Draw }));
                pgn.set_tag("Termination", TIME_FORFEIT);
            }
        }
    }
}

/// Whether a side has the pieces to mate, if the other helps by blocking its own king.
fn could_mate(board: &Board, side: Color) -> bool {
    let without_king = |color| board.by_color(color) & !board.by_kind(PieceKind::King);
    let (own, bishops) = (without_king(side), board.by_kind(PieceKind::Bishop));
    if own == board.pieces(side, PieceKind::Bishop) {
        let light = bishops & Bitboard::LIGHT_SQUARES;
        let blockers = board.by_kind(PieceKind::Pawn) | board.by_kind(PieceKind::Knight);
        own.any() && (blockers.any() || (light.any() && light != bishops))
    } else if own == board.pieces(side, PieceKind::Knight) && !own.has_many() {
        (without_king(!side) & !board.by_kind(PieceKind::Queen)).any()
    } else {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_loses_only_against_pieces_that_could_mate() {
        for (black, white, result) in [
            ("k7", "KQ6", "1/2-1/2"),
            ("kr6", "K7", "0-1"),
            ("kp6", "K7", "0-1"),
            ("kn6", "KQ6", "1/2-1/2"),
            ("kn6", "KR6", "0-1"),
            ("knn5", "K7", "0-1"),
            ("kb6", "KR6", "1/2-1/2"),
            ("kb6", "KN6", "0-1"),
            ("kbb5", "K7", "0-1"),
        ] {
            let board = format!("8/{black}/8/8/8/8/8/{white} w - -").parse().unwrap();
            let mut pgn = Pgn::new(board);
            Forfeit::Time.record(&mut pgn, Color::White);
            assert_eq!(pgn.result().unwrap().as_str(), result, "{board}");
            assert_eq!(Forfeit::of(&pgn), Some(Forfeit::Time));
        }
    }
}
