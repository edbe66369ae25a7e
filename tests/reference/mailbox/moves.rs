//! How the pieces move, without regard to checks.

use super::{EMPTY, Kind, Mailbox, Move, Square, WIDTH, at, belongs_to, colored, rank};

const AROUND: [isize; 8] = [-13, -11, 11, 13, -12, -1, 1, 12];
const JUMPS: [isize; 8] = [-25, -23, -14, -10, 10, 14, 23, 25];

/// The directions of a piece other than a pawn, and whether it slides along them.
fn gait(letter: u8) -> (&'static [isize], bool) {
    match letter {
        b'n' => (&JUMPS, false),
        b'b' => (&AROUND[..4], true),
        b'r' => (&AROUND[4..], true),
        b'q' => (&AROUND, true),
        _ => (&AROUND, false),
    }
}

fn forward(white: bool) -> isize {
    if white { WIDTH } else { -WIDTH }
}

/// Where the king and the rook stand after castling.
pub fn castled(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    (at(king_file, rank(king)), at(rook_file, rank(king)))
}

impl Mailbox {
    pub(super) fn possible_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        for &from in &self.pieces {
            match self.cell(from) {
                piece if !belongs_to(piece, self.white_to_move) => {}
                b'p' | b'P' => self.add_pawn_moves(from, &mut moves),
                _ => self.add_piece_moves(from, &mut moves),
            }
            if self.cell(from) == self.ours(b'k') {
                let rooks = self.castling_rooks.iter().filter(|&&rook| self.may_castle(from, rook));
                moves.extend(rooks.map(|&to| Move { from, to, kind: Kind::Castling }));
            }
        }
        moves
    }

    pub(super) fn is_attacked(&self, square: Square, by_white: bool) -> bool {
        let holds = |square, letter| self.cell(square) == colored(letter, by_white);
        let by_pawn = [-1, 1].iter().any(|side| holds(square - forward(by_white) + side, b'p'));
        by_pawn
            || b"nbrqk".iter().any(|&letter| {
                let (steps, slides) = gait(letter);
                steps.iter().any(|&step| {
                    let mut from = square + step;
                    while slides && self.cell(from) == EMPTY {
                        from += step;
                    }
                    holds(from, letter)
                })
            })
    }

    fn add_piece_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let (steps, slides) = gait(self.cell(from).to_ascii_lowercase());
        for step in steps {
            let mut to = from + step;
            while self.cell(to) == EMPTY || self.holds_enemy(to) {
                moves.push(Move { from, to, kind: Kind::Plain });
                if !slides || self.holds_enemy(to) {
                    break;
                }
                to += step;
            }
        }
    }

    fn add_pawn_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let step = forward(self.white_to_move);
        let mut add = |to, kind| match rank(to) {
            0 | 7 => moves.extend(b"qrbn".map(|new| Move { from, to, kind: Kind::Promotion(new) })),
            _ => moves.push(Move { from, to, kind }),
        };
        if self.cell(from + step) == EMPTY {
            add(from + step, Kind::Plain);
            let is_at_home = rank(from) == if self.white_to_move { 1 } else { 6 };
            if is_at_home && self.cell(from + 2 * step) == EMPTY {
                add(from + 2 * step, Kind::Plain);
            }
        }
        for to in [from + step - 1, from + step + 1] {
            if self.holds_enemy(to) {
                add(to, Kind::Plain);
            } else if self.passed == Some(to) {
                add(to, Kind::EnPassant);
            }
        }
    }

    /// Both ways are free of other pieces, and no square of the king's way is attacked.
    fn may_castle(&self, king: Square, rook: Square) -> bool {
        let way = |from: Square, to: Square| from.min(to)..=from.max(to);
        let (king_to, rook_to) = castled(king, rook);
        let is_free = |square| square == king || square == rook || self.cell(square) == EMPTY;
        self.cell(rook) == self.ours(b'r')
            && way(king, king_to).chain(way(rook, rook_to)).all(is_free)
            && way(king, king_to).all(|square| !self.is_attacked(square, !self.white_to_move))
    }

    fn holds_enemy(&self, square: Square) -> bool {
        belongs_to(self.cell(square), !self.white_to_move)
    }
}
