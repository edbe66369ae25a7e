//! The oracle's own FEN. The reader trusts its input.

use super::{BORDER, EMPTY, Mailbox, Square, at, colored, file, name, rank};

impl Mailbox {
    pub fn from_fen(fen: &str) -> Self {
        let [rows, side, rights, passed, clock, number] = fen.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("'{fen}' does not have six fields");
        };
        let square = |name: &[u8]| at((name[0] - b'a').into(), (name[1] - b'1').into());
        let mut position = Self {
            cells: [BORDER; 144],
            pieces: Vec::new(),
            white_to_move: side == "w",
            castling_rooks: Vec::new(),
            passed: (passed != "-").then(|| square(passed.as_bytes())),
            halfmove_clock: clock.parse().unwrap(),
            move_number: number.parse().unwrap(),
        };
        let cells = rows.split('/').rev().flat_map(str::bytes).flat_map(|letter| match letter {
            b'1'..=b'8' => vec![EMPTY; (letter - b'0').into()],
            piece => vec![piece],
        });
        for (index, cell) in (0..).zip(cells) {
            let square = at(index % 8, index / 8);
            position.cells[square as usize] = cell;
            position.pieces.extend((cell != EMPTY).then_some(square));
        }
        let rights = rights.bytes().filter(|&right| right != b'-');
        position.castling_rooks = rights.map(|right| position.castling_rook(right)).collect();
        position
    }

    /// Shredder-FEN, with an en passant square only if the capture is legal.
    pub fn to_fen(&self) -> String {
        let mut rows = String::with_capacity(72);
        for rank in (0..8).rev() {
            let row = &self.cells[at(0, rank) as usize..][..8];
            for run in row.chunk_by(|&left, &right| left == EMPTY && right == EMPTY) {
                rows.push(char::from(if run[0] == EMPTY {
                    b'0' + run.len() as u8
                } else {
                    run[0]
                }));
            }
            rows.push(if rank == 0 { ' ' } else { '/' });
        }
        let right = |&rook: &Square| colored(b'a' + file(rook) as u8, rank(rook) == 0) as char;
        let rights: String = self.castling_rooks.iter().map(right).collect();
        format!(
            "{rows}{} {} {} {} {}",
            if self.white_to_move { 'w' } else { 'b' },
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant().map_or("-".into(), name),
            self.halfmove_clock,
            self.move_number,
        )
    }

    fn castling_rook(&self, right: u8) -> Square {
        let white = right.is_ascii_uppercase();
        let rank = if white { 0 } else { 7 };
        let squares = (0..8).map(|file| at(file, rank));
        let mut rooks = squares.filter(|&square| self.cell(square) == colored(b'r', white));
        match right.to_ascii_lowercase() {
            b'k' => rooks.next_back().unwrap(),
            b'q' => rooks.next().unwrap(),
            file => at((file - b'a').into(), rank),
        }
    }
}
