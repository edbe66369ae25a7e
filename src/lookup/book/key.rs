//! The hash under which a Polyglot book files a position.

use super::numbers::NUMBERS;
use crate::chess::{Board, Color, Wing};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The format also counts an en passant square whose capturer is pinned. A [`Board`] has
/// forgotten such a square, so that rare position is out of book.
pub fn key(board: &Board) -> u64 {
    let pieces = board.placement().map(|(square, piece)| {
        64 * (2 * piece.kind().index() + (!piece.color()).index()) + square.index()
    });
    let rights = Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)));
    let castling = (CASTLING..)
        .zip(rights)
        .filter_map(|(index, (color, wing))| board.castling_rook(color, wing).map(|_| index));
    let en_passant = board.en_passant().map(|square| EN_PASSANT + usize::from(square.file()));
    let turn = (board.side_to_move() == Color::White).then_some(WHITE_TO_MOVE);
    pieces.chain(castling).chain(en_passant).chain(turn).fold(0, |key, index| key ^ NUMBERS[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_keys_match() {
        let cases = [
            ("", 0x463b96181691fc9c),
            ("e2e4", 0x823c9b50fd114196),
            ("e2e4 d7d5", 0x0756b94461c50fb0),
            ("e2e4 d7d5 e4e5", 0x662fafb965db29d4),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a607ca3f242c1),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560),
        ];
        for (moves, expected) in cases {
            let board = moves.split_whitespace().fold(Board::default(), |board, text| {
                board.after(board.parse_coordinates(text).unwrap())
            });
            assert_eq!(key(&board), expected, "after {moves}");
        }
    }
}
