//! Games that were really played, for generated ones to branch off from.
//!
//! Quick moves soon lead to positions that no strong player would get into. A network that learns
//! mostly from those judges real positions less well.

use std::collections::HashSet;
use std::path::Path;

use rand::{Rng, RngExt};

use super::starts::has_reachable_material;
use crate::chess::{Board, Game, Move};
use crate::notation::pgn::Entries;
use crate::platform::cpu;
use crate::train::TrainError;

pub struct Collection {
    games: Vec<Played>,
    /// For each game, its moves and those of all before it.
    plies: Vec<usize>,
    skipped: usize,
}

/// Far smaller than a [`Game`], which keeps every position.
struct Played {
    start: Board,
    moves: Box<[Move]>,
    /// From the last position, so that all runs hold out the same games.
    id: u32,
}

impl Collection {
    /// Reads the main lines of a PGN file, up to any null move.
    pub fn read(path: &Path) -> Result<Self, TrainError> {
        let mut collection = Self { games: Vec::new(), plies: Vec::new(), skipped: 0 };
        let mut endings = HashSet::new();
        for entry in Entries::open(path)? {
            match entry?.read().ok().and_then(|pgn| Played::of(pgn.game())) {
                Some((game, ending)) if endings.insert(ending) => collection.add(game),
                _ => collection.skipped += 1,
            }
        }
        if collection.games.is_empty() {
            return Err(TrainError::bad_file(path, "it holds no readable game with a move"));
        }
        Ok(collection)
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The games that are broken or impossible, have no move, or end as an earlier one does.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Any position in which a move was played, and a number for its game.
    pub(super) fn draw(&self, random: &mut impl Rng) -> (Board, u32) {
        let ply = random.random_range(0..self.plies[self.plies.len() - 1]);
        let index = self.plies.partition_point(|&plies| plies <= ply);
        let Played { start, moves, id } = &self.games[index];
        let before = &moves[..moves.len() - (self.plies[index] - ply)];
        let mut board = *start;
        cpu::accelerated(
            #[inline(always)]
            || {
                for &mv in before {
                    board = board.after(mv);
                }
            },
        );
        (board, *id)
    }

    fn add(&mut self, game: Played) {
        self.plies.push(self.plies.last().unwrap_or(&0) + game.moves.len());
        self.games.push(game);
    }
}

impl Played {
    /// With the key of its last position. None without a move, or with material for which a
    /// teacher would refuse every position.
    fn of(game: &Game) -> Option<(Self, u64)> {
        let moves: Box<[Move]> =
            game.moves().iter().copied().take_while(|&mv| mv != Move::NULL).collect();
        let (start, ending) = (*game.start(), game.boards()[moves.len()].key());
        (!moves.is_empty() && has_reachable_material(&start))
            .then_some((Self { start, moves, id: ending as u32 }, ending))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn each_position_before_a_move_is_as_likely_and_names_its_game() {
        let games = [
            "1. f3 e5 2. g4 Qh4# 0-1",
            "1. g4 e5 2. f3 Qh4# 0-1",
            "1. e4 e4 *",
            "[Event \"No move\"] *",
            "[FEN \"7k/8/8/8/8/8/PPPPPPPP/KNNN4 w - -\"] 1. a3 *",
            "[FEN \"7k/8/8/8/8/8/8/KR6 w - -\"] 1. Rb2 -- 2. Rb3 *",
        ];
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, games.join("\n\n")).unwrap();
        let collection = Collection::read(file.path()).unwrap();
        assert_eq!((collection.games(), collection.skipped()), (2, 4));

        let (mut random, mut drawn) = (Xoshiro256PlusPlus::seed_from_u64(0), HashMap::new());
        for _ in 0..1000 {
            *drawn.entry(collection.draw(&mut random)).or_insert(0) += 1;
        }
        assert!(drawn.len() == 5 && drawn.values().all(|count| (150..250).contains(count)));
        let (ending, opening): (Vec<_>, Vec<_>) =
            drawn.into_keys().partition(|(board, _)| board.occupied().count() == 3);
        assert_eq!(ending[0].0, "7k/8/8/8/8/8/8/KR6 w - -".parse().unwrap());
        assert!(opening.iter().all(|(board, id)| {
            board.has_legal_move() && *id == opening[0].1 && *id != ending[0].1
        }));
    }
}
