//! Seeded games and positions.

use banyan::{Board, Game};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::mailbox::Mailbox;

/// A game of random moves, of standard chess for an even seed and of Chess960 for an odd one. It
/// is shorter than asked if it ends.
pub fn random_game(seed: u64, plies: usize) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let number = if seed.is_multiple_of(2) { 518 } else { rng.random_range(0..960) };
    play_on(Board::chess960(number).unwrap(), seed, plies)
}

/// Random moves from a position. Left to chance, few games would castle or repeat a position, so
/// those moves and captures en passant are favoured.
pub fn play_on(start: Board, seed: u64, plies: usize) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut game = Game::new(start);
    while game.moves().len() < plies && game.outcome().is_none() {
        let (moves, previous) = (game.board().legal_moves(), game.moves().iter().nth_back(1));
        let choice = moves.choose_weighted(&mut rng, |mv| {
            let goes_back =
                previous.is_some_and(|old| (old.to(), old.from()) == (mv.from(), mv.to()));
            if mv.is_castling() || mv.is_en_passant() || goes_back { 8 } else { 1 }
        });
        game.play(*choice.unwrap()).unwrap();
    }
    game
}

/// Two kings and so many random pieces on random squares, in a position that the FEN reader accepts.
pub fn scattered(seed: u64, pieces: usize) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::repeat_with(|| scattered_fen(&mut rng, pieces))
        .find_map(|fen| fen.parse().ok())
        .unwrap()
}

fn scattered_fen(rng: &mut Xoshiro256PlusPlus, pieces: usize) -> String {
    let mut cells = vec!['K', 'k'];
    cells.extend((0..pieces).map(|_| *b"PPNBRRQppnbrrq".choose(rng).unwrap() as char));
    cells.resize(64, '1');
    cells.shuffle(rng);
    let rows: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
    let (side, passed_rank) = *[('w', 6), ('b', 3)].choose(rng).unwrap();
    let passed_file = rng.random_range('a'..='h');
    let clock = [0, 0, 0, 20, 96, 98, 99, 130].choose(rng).unwrap();
    format!("{} {side} KQkq {passed_file}{passed_rank} {clock} 70", rows.join("/"))
}

/// The game of these moves in coordinates.
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
    }
    game
}

/// The position after each move of a game.
pub fn boards(game: &Game) -> impl Iterator<Item = Board> {
    game.moves().iter().scan(*game.start(), |board, &mv| {
        *board = board.play(mv).unwrap();
        Some(*board)
    })
}

/// The oracle's positions in a game, from the start on.
pub fn replay(game: &Game) -> Vec<Mailbox> {
    let mut line = vec![Mailbox::from_fen(&game.start().to_string())];
    for mv in game.moves() {
        let position = line.last().unwrap();
        line.push(position.after(position.find(&format!("{mv:?}"))));
    }
    line
}
