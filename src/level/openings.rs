//! What people of each rating play in the positions that come up again and again.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::rating::{BANDS, Blend};
use crate::chess::{Board, Move};

/// Leaving the book weighs as much as so many games, so a rare position is seldom played from it.
const GAMES_OUT_OF_BOOK: f32 = 3.0;

/// A move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: u64,
    pub mv: u16,
    /// How often it was played in each band of rating.
    pub games: [u16; BANDS],
}

/// Sorted by key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Openings(pub Vec<Entry>);

impl Openings {
    /// One of some moves, each as often as people of a rating play it.
    pub fn draw(
        &self,
        board: &Board,
        moves: &[Move],
        elo: u32,
        random: &mut impl Rng,
    ) -> Option<Move> {
        self.choices(board, moves, elo).choose_weighted(random, |&(_, games)| games).ok()?.0
    }

    /// Those of some moves that are known, and `None` for any other, each with its weight.
    pub fn choices(&self, board: &Board, moves: &[Move], elo: u32) -> Vec<(Option<Move>, f32)> {
        let Blend(shares) = Blend::of(elo);
        let first = self.0.partition_point(|entry| entry.key < board.key());
        let entries = self.0[first..].iter().take_while(|entry| entry.key == board.key());
        let weigh = |entry: &Entry| {
            let mv = Move::from_bits(entry.mv).filter(|mv| moves.contains(mv))?;
            let games =
                entry.games.iter().zip(shares).map(|(&games, share)| f32::from(games) * share);
            Some((Some(mv), games.sum()))
        };
        entries.filter_map(weigh).chain([(None, GAMES_OUT_OF_BOOK)]).collect()
    }
}
