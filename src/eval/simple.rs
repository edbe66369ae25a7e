//! The textbook evaluation: material, and a bonus for the square that each piece stands on.

use super::{Evaluator, Score};
use crate::chess::{Board, PieceKind, Square};

/// The non-pawn material at the start, both sides together. With none left it is an ending.
const OPENING_MATERIAL: i32 = 6400;

/// Material and piece-square tables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Simple;

impl Evaluator for Simple {
    fn evaluate(&mut self, board: &Board) -> Score {
        let (mut opening, mut ending, mut non_pawn_material) = (0, 0, 0);
        for (square, piece) in board.placement() {
            let (color, kind) = (piece.color(), piece.kind());
            let (early, late) = TABLES[kind.index()][square.relative_to(color).index()];
            opening += color.sign() * (kind.value() + early);
            ending += color.sign() * (kind.value() + late);
            non_pawn_material += if kind == PieceKind::Pawn { 0 } else { kind.value() };
        }
        let phase = non_pawn_material.min(OPENING_MATERIAL);
        let for_white = (opening * phase + ending * (OPENING_MATERIAL - phase)) / OPENING_MATERIAL;
        Score::eval(for_white * board.side_to_move().sign())
    }
}

static TABLES: [[(i32, i32); 64]; 6] = {
    let mut tables = [[(0, 0); 64]; 6];
    let mut slot = 0;
    while slot < 6 * 64 {
        tables[slot / 64][slot % 64] = bonus(PieceKind::ALL[slot / 64], Square::from_index(slot));
        slot += 1;
    }
    tables
};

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
