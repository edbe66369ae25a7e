//! Playing at a chosen rating.

use std::ops::RangeInclusive;

use super::Handicap;
use crate::chess::Board;

/// Ratings between these are interpolated.
///
/// Noise can hide a loss of at most twice its size, and the margin adds to that. The sum stays
/// below a queen even at the lowest level. 1400, 1800 and 2200 are calibrated by games.
const LEVELS: [(u32, Handicap); 12] = [
    (800, Handicap { nodes: 20, noise: 260, margin: 130 }),
    (1100, Handicap { nodes: 50, noise: 170, margin: 75 }),
    (1400, Handicap { nodes: 130, noise: 120, margin: 50 }),
    (1600, Handicap { nodes: 280, noise: 95, margin: 42 }),
    (1800, Handicap { nodes: 650, noise: 72, margin: 33 }),
    (1900, Handicap { nodes: 1600, noise: 56, margin: 27 }),
    (2000, Handicap { nodes: 4200, noise: 40, margin: 21 }),
    (2100, Handicap { nodes: 11_000, noise: 25, margin: 15 }),
    (2200, Handicap { nodes: 28_000, noise: 10, margin: 10 }),
    (2400, Handicap { nodes: 75_000, noise: 0, margin: 8 }),
    (2600, Handicap { nodes: 200_000, noise: 0, margin: 6 }),
    (2800, Handicap { nodes: 500_000, noise: 0, margin: 4 }),
];

/// Enough to mate with king and rook.
const NODES_TO_FINISH: u64 = 2000;
/// A side that is this far ahead in material, and for so many half-moves has neither captured nor
/// moved a pawn, is failing to finish.
const WINNING_LEAD: i32 = 300;
const AIMLESS_PLIES: u16 = 16;

impl Handicap {
    /// The ratings that can be asked for.
    pub const ELO: RangeInclusive<u32> = LEVELS[0].0..=LEVELS[LEVELS.len() - 1].0;

    /// The handicap for a rating, or for the nearest one in [`Self::ELO`].
    pub fn for_elo(elo: u32) -> Self {
        let elo = elo.clamp(*Self::ELO.start(), *Self::ELO.end());
        let above = LEVELS.partition_point(|&(rating, _)| rating < elo).max(1);
        let ((from, weaker), (to, stronger)) = (LEVELS[above - 1], LEVELS[above]);
        let between =
            |low: i32, high: i32| low + (high - low) * (elo - from) as i32 / (to - from) as i32;
        Self {
            nodes: between(weaker.nodes as i32, stronger.nodes as i32) as u64,
            noise: between(weaker.noise, stronger.noise),
            margin: between(weaker.margin, stronger.margin),
        }
    }

    /// The handicap for one position: it must not keep a won game from ending.
    pub(super) fn adapted_to(self, board: &Board) -> Self {
        let faces_bare_king = !board.by_color(!board.side_to_move()).has_many();
        let is_aimless =
            board.halfmove_clock() >= AIMLESS_PLIES && material_lead(board) >= WINNING_LEAD;
        if faces_bare_king || is_aimless {
            Self { nodes: self.nodes.max(NODES_TO_FINISH), noise: 0, margin: 0 }
        } else {
            self
        }
    }
}

fn material_lead(board: &Board) -> i32 {
    let for_white: i32 =
        board.placement().map(|(_, piece)| piece.color().sign() * piece.kind().value()).sum();
    for_white * board.side_to_move().sign()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, PieceKind};
    use crate::search::{Limits, Searcher, Settings, Signals};

    #[test]
    fn the_lowest_level_saves_its_queen_whether_level_or_losing() {
        let mut searcher = Searcher::new().unwrap();
        for fen in [
            "r1bqkbnr/pppp1p1p/2n3p1/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 4",
            "r1bqkbnr/pppp1p1p/2n3p1/4p2Q/4P3/8/PPPP1PPP/RN2K3 w Qkq - 0 4",
        ] {
            let game = Game::new(fen.parse().unwrap());
            for seed in 0..50 {
                let handicap = Some(Handicap::for_elo(800));
                let settings = Settings { seed, handicap, ..Settings::default() };
                let line = searcher.search(
                    &game,
                    &Limits::default(),
                    &settings,
                    &Signals::default(),
                    &|_| {},
                );
                let next = game.board().after(line.unwrap().moves[0]);
                let takes_queen = |&reply: &_| next.captured(reply) == Some(PieceKind::Queen);
                assert!(!next.moves().iter().any(takes_queen), "seed {seed}: {next}");
            }
        }
    }

    #[test]
    fn a_higher_rating_is_never_more_handicapped() {
        for elo in 0..4000 {
            let (lower, higher) = (Handicap::for_elo(elo), Handicap::for_elo(elo + 1));
            assert!(lower.nodes <= higher.nodes, "{elo}");
            assert!(lower.noise >= higher.noise && lower.margin >= higher.margin, "{elo}");
        }
        for (elo, handicap) in LEVELS {
            assert_eq!(Handicap::for_elo(elo), handicap);
        }
    }

    #[test]
    fn only_a_win_that_needs_finishing_lifts_the_handicap() {
        let handicap = Handicap::for_elo(800);
        for (fen, is_lifted) in [
            ("4k3/8/8/8/8/8/8/R3K3 w - - 0 60", true),
            ("4k3/8/8/8/8/8/8/R3K3 b - - 30 60", false),
            ("4k3/p7/8/8/8/8/8/R3K3 w - - 2 60", false),
            ("4k3/p7/8/8/8/8/8/R3K3 w - - 30 60", true),
            ("r3k3/p7/8/8/8/8/8/R3K3 w - - 30 60", false),
        ] {
            assert_eq!(handicap.adapted_to(&fen.parse().unwrap()) != handicap, is_lifted, "{fen}");
        }
    }
}
