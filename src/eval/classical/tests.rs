use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chess::{Piece, Setup, Square};

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

fn evaluate(board: &Board) -> i32 {
    Classical::default().evaluate(board).0
}

fn flipped(board: &Board) -> Board {
    let setup = board.to_setup();
    let flip = |square: Square| square.relative_to(Color::Black);
    let squares = std::array::from_fn(|index| {
        let piece = board.piece_on(flip(Square::from_index(index)))?;
        Some(Piece::new(!piece.color(), piece.kind()))
    });
    let flipped = Setup {
        squares,
        side_to_move: !setup.side_to_move,
        castling_rooks: Bitboard(setup.castling_rooks.0.swap_bytes()),
        en_passant: setup.en_passant.map(flip),
        ..setup
    };
    Board::from_setup(&flipped).unwrap()
}

/// The positions of a random Chess960 game.
fn game() -> impl Strategy<Value = Vec<Board>> {
    (0..960_u16, prop::collection::vec(any::<Index>(), 0..200)).prop_map(|(number, choices)| {
        let mut boards = vec![Board::chess960(number).unwrap()];
        for choice in choices {
            let board = boards[boards.len() - 1];
            if board.has_legal_move() {
                boards.push(board.after(*choice.get(&board.moves())));
            }
        }
        boards
    })
}

/// Any pieces anywhere, from bare kings to crowds that no game could reach.
fn scattered() -> impl Strategy<Value = Board> {
    let pieces = prop::collection::vec((0..64_usize, 0..10_usize), 0..24);
    (pieces, [0..64_usize, 0..64]).prop_filter_map("not a position", |(pieces, kings)| {
        let mut setup = Setup::empty();
        for (square, code) in pieces {
            let piece = Piece::new(Color::ALL[code % 2], PieceKind::ALL[code / 2]);
            let is_misplaced = piece.kind() == PieceKind::Pawn && !(8..56).contains(&square);
            setup.squares[square] = (!is_misplaced).then_some(piece);
        }
        for color in Color::ALL {
            setup.squares[kings[color.index()]] = Some(Piece::new(color, PieceKind::King));
        }
        Board::from_setup(&setup).ok()
    })
}

fn any_position() -> impl Strategy<Value = Board> {
    prop_oneof![game().prop_map(|boards| boards[boards.len() - 1]), scattered()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn flipping_the_colours_changes_nothing(board in any_position()) {
        prop_assert_eq!(evaluate(&board), evaluate(&flipped(&board)));
    }

    #[test]
    fn the_printed_terms_add_up_to_the_score(board in any_position()) {
        let table = explain(&board).to_string();
        let last_number = |line: &str| line.rsplit(' ').next().unwrap().parse::<i32>().unwrap();
        let mut column: Vec<i32> = table.lines().skip(1).map(last_number).collect();
        let for_white = evaluate(&board) * board.side_to_move().sign();
        prop_assert_eq!(column.pop(), Some(for_white));
        prop_assert_eq!(column.iter().sum::<i32>(), for_white);
    }

    #[test]
    fn earlier_positions_leave_no_trace(boards in game()) {
        let mut classical = Classical::default();
        let scores: Vec<i32> = boards.iter().map(|board| classical.evaluate(board).0).collect();
        for (board, score) in boards.iter().zip(scores).rev().take(8) {
            prop_assert_eq!(score, evaluate(board));
        }
    }
}

#[test]
fn absurd_material_does_not_overflow() {
    for fen in [
        "kn6/pp6/8/8/8/Q7/QQQQQQQ1/QQQQQQQK w - - 0 1",
        "k7/8/8/8/8/8/1QQQQQ1Q/1QQQQQQK w - - 0 1",
        "kr6/pp6/8/8/NNNNNNNN/NNNNNNN1/8/7K w - - 0 1",
    ] {
        let score = evaluate(&board(fen));
        assert!((2000..=Score::LARGEST_EVAL.0).contains(&score), "{fen}: {score}");
    }
}
