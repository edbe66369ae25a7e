//! Where generated games start. A network learns only what it is shown, and games from the start
//! position rarely reach odd material or the endings that look won and aren't.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, Piece, PieceKind, Setup, Square};

const NON_PAWN_PIECES: [PieceKind; 8] = [Knight, Knight, Bishop, Bishop, Rook, Rook, Rook, Queen];

#[derive(Clone, Copy, Debug)]
enum Start {
    Standard,
    Chess960,
    OddMaterial,
    Ending,
    OppositeBishops,
    RookPawns,
    LockedPawns,
}

/// The games in a hundred that start each way. Games from endings are short.
const MIX: [(Start, u32); 7] = [
    (Start::Standard, 63),
    (Start::Chess960, 10),
    (Start::OddMaterial, 7),
    (Start::Ending, 13),
    (Start::OppositeBishops, 3),
    (Start::RookPawns, 2),
    (Start::LockedPawns, 2),
];

pub fn random_start(random: &mut impl Rng) -> Board {
    MIX.choose_weighted(random, |&(_, share)| share)
        .expect("the shares are positive")
        .0
        .draw(random)
}

impl Start {
    fn draw(self, random: &mut impl Rng) -> Board {
        loop {
            let side = Color::ALL[random.random_range(0..2)];
            let mut scene = Scene { setup: Setup::empty(), random };
            match self {
                Self::Standard => return after_random_moves(Board::default(), random),
                Self::Chess960 => {
                    let board = Board::chess960(random.random_range(0..960));
                    return after_random_moves(board.expect("the number is below 960"), random);
                }
                Self::OddMaterial => scene.odd_material(),
                Self::Ending => scene.ending(),
                Self::OppositeBishops => scene.opposite_bishops(side),
                Self::RookPawns => scene.rook_pawns(side),
                Self::LockedPawns => scene.locked_pawns(side),
            }
            if let Ok(board) = Board::from_setup(&scene.setup)
                && has_reachable_material(&board)
            {
                return board;
            }
        }
    }
}

/// Whether each side lacks a pawn for each piece beyond its first ones. Teachers refuse the rest.
pub fn has_reachable_material(board: &Board) -> bool {
    Color::ALL.into_iter().all(|color| {
        let firsts = [(Pawn, 0), (Knight, 2), (Bishop, 2), (Rook, 2), (Queen, 1)];
        let beyond =
            firsts.map(|(kind, first)| board.pieces(color, kind).count().saturating_sub(first));
        beyond.iter().sum::<u32>() <= 8
    })
}

fn after_random_moves(mut board: Board, random: &mut impl Rng) -> Board {
    for _ in 0..random.random_range(2..=9) {
        if let Some(&mv) = board.moves().choose(random) {
            board = board.after(mv);
        }
    }
    board
}

/// A position being arranged. A piece replaces whatever stood on its square.
struct Scene<'a, R> {
    setup: Setup,
    random: &'a mut R,
}

impl<R: Rng> Scene<'_, R> {
    /// An opening in which some pieces are missing or exchanged for others; rarely most of them.
    fn odd_material(&mut self) {
        self.setup = after_random_moves(Board::default(), self.random).to_setup();
        let one_in = *[2, 5, 5, 10, 10, 10].choose(self.random).expect("the list is not empty");
        for square in &mut self.setup.squares {
            if let Some(piece) = square.filter(|piece| piece.kind() != King)
                && self.random.random_ratio(1, one_in)
            {
                let stays_empty =
                    self.random.random_ratio(if piece.kind() == Pawn { 7 } else { 3 }, 8);
                let other = NON_PAWN_PIECES.choose(self.random).filter(|_| !stays_empty);
                *square = other.map(|&kind| Piece::new(piece.color(), kind));
            }
        }
    }

    /// A few pieces scattered at random, about as many for each side.
    fn ending(&mut self) {
        let (pieces, pawns) = (self.random.random_range(0..=2), self.random.random_range(0..=5));
        for color in Color::ALL {
            let extra_pawns = u32::from(self.random.random_ratio(1, 3));
            self.scatter_pawns(color, pawns + extra_pawns);
            for _ in 0..pieces + u32::from(self.random.random_ratio(1, 6)) {
                self.scatter_piece(color);
            }
            self.scatter(color, King);
        }
    }

    fn opposite_bishops(&mut self, ahead: Color) {
        let (pawns, lead) = (self.random.random_range(0..=4), self.random.random_range(1..=3));
        self.scatter_pawns(ahead, pawns + lead);
        self.scatter_pawns(!ahead, pawns);
        for color in Color::ALL {
            // The same square colour as each side sees it is the opposite one on the board.
            let rank = self.random.random_range(0..8);
            let file = self.random.random_range(0..4) * 2 + rank % 2;
            self.put(color, Bishop, file, rank);
            self.scatter(color, King);
        }
    }

    /// Pawns on a rook's file and a bishop, right or wrong, against a king near the corner.
    fn rook_pawns(&mut self, ahead: Color) {
        let edge = 7 * self.random.random_range(0..2);
        for _ in 0..self.random.random_range(1..=3) {
            let rank = self.random.random_range(1..7);
            self.put(ahead, Pawn, edge, rank);
        }
        let pawns = self.random.random_range(0..=3_u32).saturating_sub(1);
        self.scatter_pawns(!ahead, pawns);
        self.scatter(ahead, Bishop);
        self.scatter(ahead, King);
        let [file, rank] = [(); 2].map(|()| self.random.random_range(0..4));
        self.put(!ahead, King, edge ^ file, rank);
    }

    /// A wall of blocked pawns with each king behind its own, and a piece more for one side.
    fn locked_pawns(&mut self, ahead: Color) {
        let (mut file, mut rank) = (self.random.random_range(0..2), self.random.random_range(2..5));
        while file < 8 {
            self.put(Color::White, Pawn, file, rank);
            self.put(Color::Black, Pawn, file, 6 - rank);
            if self.random.random_ratio(1, 3) {
                (file, rank) = (file + 1, if rank == 3 { 2 + file % 2 * 2 } else { 3 });
            } else {
                file += 2;
            }
        }
        let extra = *[Bishop, Bishop, Bishop, Knight, Rook].choose(self.random).expect("not empty");
        for (color, kind) in [(ahead, extra), (ahead, King), (!ahead, King)] {
            let (file, rank) = (self.random.random_range(0..8), self.random.random_range(0..2));
            self.put(color, kind, file, rank);
        }
    }

    fn scatter_pawns(&mut self, color: Color, count: u32) {
        for _ in 0..count {
            // The lower of two draws keeps most pawns near home, as in a real game.
            let rank = self.random.random_range(1..7).min(self.random.random_range(1..7));
            let file = self.random.random_range(0..8);
            self.put(color, Pawn, file, rank);
        }
    }

    fn scatter_piece(&mut self, color: Color) {
        let kind = NON_PAWN_PIECES[self.random.random_range(0..NON_PAWN_PIECES.len())];
        self.scatter(color, kind);
    }

    fn scatter(&mut self, color: Color, kind: PieceKind) {
        let [file, rank] = [(); 2].map(|()| self.random.random_range(0..8));
        self.put(color, kind, file, rank);
    }

    /// The rank counts from the piece's own side.
    fn put(&mut self, color: Color, kind: PieceKind, file: u8, rank: u8) {
        let square = Square::at(file, rank).relative_to(color);
        self.setup.squares[square.index()] = Some(Piece::new(color, kind));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::chess::Bitboard;

    #[test]
    fn a_third_knight_needs_a_missing_pawn() {
        for (pawns, expected) in [("PPPPPPPP", false), ("PPPPPPP1", true)] {
            let board = format!("4k3/8/8/8/8/8/{pawns}/NNN1K3 w - -").parse().unwrap();
            assert_eq!(has_reachable_material(&board), expected);
        }
    }

    #[test]
    fn the_drawish_endings_are_what_they_are_called() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..200 {
            let bishops = Start::OppositeBishops.draw(&mut random).by_kind(Bishop);
            assert!(!(bishops & Bitboard::LIGHT_SQUARES).has_many());
            assert!(!(bishops & !Bitboard::LIGHT_SQUARES).has_many());

            let board = Start::LockedPawns.draw(&mut random);
            let [white, black] = Color::ALL.map(|color| board.pieces(color, Pawn));
            assert!(white.count() >= 4 && white.forward(Color::White) == black, "{board}");
        }
    }
}
