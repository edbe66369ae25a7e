//! The textbook evaluation: material, and a bonus for the square that each piece stands on.

use super::{Evaluator, Score};
use crate::chess::{Board, Color, Piece, PieceKind, Square};

/// The non-pawn material at the start, both sides together. With none left it is an ending.
const OPENING_MATERIAL: i32 = 6400;

/// Material and piece-square tables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Simple;

impl Evaluator for Simple {
    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> Score {
        let mut sum = 0;
        for square in board.occupied() {
            sum += TERMS[square.index()][board.piece_on(square).map_or(Piece::COUNT, Piece::index)];
        }
        let [opening, ending, non_pawn_material] = unpack(sum);
        let phase = non_pawn_material.min(OPENING_MATERIAL);
        let for_white = (opening * phase + ending * (OPENING_MATERIAL - phase)) / OPENING_MATERIAL;
        Score::eval(for_white * board.side_to_move().sign())
    }
}

/// For each square and piece, or none: White's gain in the opening and in the ending, and the
/// non-pawn material. The three are packed into one number, and so are summed at once.
static TERMS: [[i64; 16]; 64] = {
    let (mut terms, mut slot) = ([[0; 16]; 64], 0);
    while slot < Piece::COUNT * 64 {
        let (kind, color) = (PieceKind::ALL[slot / 128], Color::ALL[slot / 64 % 2]);
        let (early, late) = bonus(kind, Square::from_index(slot).relative_to(color));
        terms[slot % 64][Piece::new(color, kind).index()] = pack([
            color.sign() * (kind.value() + early),
            color.sign() * (kind.value() + late),
            if matches!(kind, PieceKind::Pawn) { 0 } else { kind.value() },
        ]);
        slot += 1;
    }
    terms
};

const fn pack([low, middle, high]: [i32; 3]) -> i64 {
    low as i64 + ((middle as i64) << 16) + ((high as i64) << 32)
}

/// Adding half of each part's range returns what a negative one has borrowed.
fn unpack(packed: i64) -> [i32; 3] {
    [packed, (packed + 0x8000) >> 16, (packed + 0x8000_8000) >> 32].map(|part| (part as i16).into())
}

/// What a square is worth to a white piece, in the opening and in the ending.
const fn bonus(kind: PieceKind, square: Square) -> (i32, i32) {
    const FROM_EDGE: [i32; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let (file, rank) = (square.file() as usize, square.rank() as usize);
    let centrality = FROM_EDGE[file] + FROM_EDGE[rank] - 3;
    let undeveloped = if rank == 0 { -12 } else { 0 };
    match kind {
        PieceKind::Pawn => {
            let centre = [-2, -2, 2, 10, 10, 0, -3, -2][file] * [0, -1, 1, 2, 3, 3, 0, 0][rank];
            (centre + [0, 0, 0, 0, 4, 18, 45, 0][rank], [0, 0, 3, 10, 24, 48, 85, 0][rank])
        }
        PieceKind::Knight => (9 * centrality + undeveloped, 8 * centrality),
        PieceKind::Bishop => (4 * centrality + undeveloped, 4 * centrality),
        PieceKind::Rook => {
            let seventh = if rank == 6 { 16 } else { 0 };
            (3 * FROM_EDGE[file] - 3 + seventh, seventh)
        }
        PieceKind::Queen => (centrality, 5 * centrality),
        PieceKind::King => {
            let shelter = [18, 30, 14, -8, -2, -4, 32, 18][file];
            (shelter - [0, 22, 45, 60, 70, 70, 70, 70][rank], 11 * centrality)
        }
    }
}
