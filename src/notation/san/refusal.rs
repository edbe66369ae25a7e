//! Telling a player why a move can't be played, and what could be.

use super::pattern::{Fitting, Pattern, Step};
use crate::chess::{Bitboard, Board, Move, PieceKind, Square, Wing, attacks};
use crate::notation::{MoveError, excerpt};

/// The error for a text none of whose readings is a legal move.
pub fn explain(board: &Board, text: &str, readings: [Option<Pattern>; 2]) -> MoveError {
    let mut readings = readings.into_iter().flatten();
    let Some(first) = readings.clone().next() else { return unreadable(text) };
    let comes_close = |reading: &Pattern| match reading {
        Pattern::Step(step) => is_within_reach(board, *step),
        Pattern::Castling(_) => true,
    };
    let (reason, nearby) = match readings.find(comes_close).unwrap_or(first) {
        Pattern::Castling(wing) => {
            (castling_obstacle(board, wing).into(), moves_where(board, Move::is_castling))
        }
        Pattern::Step(step) => (step_obstacle(board, step), moves_like(board, step)),
    };
    let candidates = board.sorted_sans(if board.is_check() { board.legal_moves() } else { nearby });
    MoveError::Impossible { text: excerpt(text), reason, candidates }
}

/// Names the cause if only the piece's letter is unknown.
fn unreadable(text: &str) -> MoveError {
    let mut letters = text.chars();
    let initial = letters.next().filter(|letter| letter.is_uppercase());
    match (initial, Pattern::readings(&format!("Q{}", letters.as_str()))) {
        (Some(initial), [Some(_), _] | [_, Some(_)]) => MoveError::Impossible {
            text: excerpt(text),
            reason: format!("{initial} is none of the English piece letters K, Q, R, B and N"),
            candidates: Vec::new(),
        },
        _ => MoveError::Unreadable(excerpt(text)),
    }
}

fn castling_obstacle(board: &Board, wing: Wing) -> &'static str {
    let king = board.king(board.side_to_move());
    let Some(rook) = board.castling_rook(board.side_to_move(), wing) else {
        return "you have lost the right to castle on that side";
    };
    let (king_to, rook_to) = wing.destinations(king.rank());
    let path = |from, to: Square| attacks::between(from, to) | to.bitboard();
    let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
    if board.is_check() {
        "you can't castle out of check"
    } else if ((path(king, king_to) | path(rook, rook_to)) & others).any() {
        "a piece is in the way"
    } else {
        "your king can't castle through or into check"
    }
}

fn step_obstacle(board: &Board, step: Step) -> String {
    let (movers, to) = (step.movers(board), step.to);
    let Some(mover) = movers.first().and_then(|square| board.piece_on(square)) else {
        let kind = step.kind.map_or("piece".into(), |kind| kind.to_string());
        return format!("you have no {kind}{}", place(step.origins));
    };
    let blocker = board.piece_on(to).filter(|piece| piece.color() == mover.color());
    if let Some(blocker) = blocker {
        format!("your own {} is on {to}", blocker.kind())
    } else if !is_within_reach(board, step) {
        match movers.first().filter(|_| !movers.has_many()) {
            Some(from) => format!("your {} on {from} can't reach {to}", mover.kind()),
            None => format!("none of your {}s{} can reach {to}", mover.kind(), place(step.origins)),
        }
    } else if fits_without_promotion(board, step) {
        "only a pawn on the last rank promotes, to a queen, rook, bishop or knight".into()
    } else {
        "that leaves your king in check".into()
    }
}

fn fits_without_promotion(board: &Board, step: Step) -> bool {
    let mut moves = Fitting::new();
    Step { promotion: None, ..step }.find(board, &mut moves);
    !moves.is_empty()
}

/// Where the text says that the piece stands, as the end of a sentence.
fn place(origins: Bitboard) -> String {
    match origins.first().zip(origins.last()) {
        Some((first, last)) if first == last => format!(" on {first}"),
        Some((first, last)) if first.file() == last.file() => {
            format!(" on the {}-file", first.file_letter())
        }
        Some((first, last)) if first.rank() == last.rank() => {
            format!(" on rank {}", first.rank() + 1)
        }
        _ => String::new(),
    }
}

/// Whether the move could be played if checks didn't count.
fn is_within_reach(board: &Board, step: Step) -> bool {
    step.movers(board).into_iter().any(|from| reach(board, from).contains(step.to))
}

fn reach(board: &Board, from: Square) -> Bitboard {
    match board.piece_on(from) {
        Some(piece) if piece.kind() != PieceKind::Pawn => {
            attacks::of(piece, from, board.occupied())
        }
        _ => board.pawn_reach(from),
    }
}

fn moves_where(board: &Board, fits: impl Fn(Move) -> bool) -> Vec<Move> {
    board.moves().into_iter().filter(|&mv| fits(mv)).collect()
}

/// The moves of the same piece or, if it has none, those of others to the same square.
fn moves_like(board: &Board, step: Step) -> Vec<Move> {
    let same_piece = moves_where(board, |mv| step.movers(board).contains(mv.from()));
    if same_piece.is_empty() {
        moves_where(board, |mv| mv.destination() == step.to)
    } else {
        same_piece
    }
}
