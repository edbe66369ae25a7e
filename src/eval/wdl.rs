//! WDL: a score as the chances of a win, a draw and a loss.

use super::Assessment;
use crate::chess::Board;

/// The score at which half of the games are won, with no material and with all of it.
const EVEN_ODDS: [f64; 2] = [136.0, 107.0];
/// The centipawns over which the odds of a win grow by a factor of e, likewise.
const SPREAD: [f64; 2] = [27.0, 30.0];
/// All pieces of both sides at the start, in centipawns.
const FULL_MATERIAL: f64 = 8000.0;

impl Assessment {
    /// How many of a thousand long games between strong engines are won, drawn and lost from here.
    pub(crate) fn wdl(self, board: &Board) -> [u32; 3] {
        let centipawns = match self {
            Self::Mate(moves) => return if moves > 0 { [1000, 0, 0] } else { [0, 0, 1000] },
            Self::Centipawns(_) if !board.has_legal_move() || board.has_insufficient_material() => {
                return [0, 1000, 0];
            }
            Self::Centipawns(centipawns) => f64::from(centipawns),
        };
        let material: i32 = board.placement().map(|(_, piece)| piece.kind().value()).sum();
        let fullness = (f64::from(material) / FULL_MATERIAL).min(1.0);
        let here = |[empty, full]: [f64; 2]| empty + (full - empty) * fullness;
        let wins = |score: f64| {
            (1000.0 / (1.0 + ((here(EVEN_ODDS) - score) / here(SPREAD)).exp())).round() as u32
        };
        let (win, loss) = (wins(centipawns), wins(-centipawns));
        [win, 1000 - win - loss, loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_mirror_each_other_and_grow_with_the_score() {
        let board = Board::default();
        let mut fewer_wins = 0;
        for centipawns in (-20_000..=20_000).step_by(5) {
            let [win, draw, loss] = Assessment::Centipawns(centipawns).wdl(&board);
            assert_eq!(Assessment::Centipawns(-centipawns).wdl(&board), [loss, draw, win]);
            assert!(win >= fewer_wins);
            fewer_wins = win;
        }
        assert_eq!(fewer_wins, 1000);
    }

    #[test]
    fn the_odds_of_a_win_are_even_at_the_midpoint_and_e_to_one_a_spread_above() {
        let wins = |score: f64| Assessment::Centipawns(score as i32).wdl(&Board::default())[0];
        assert_eq!([EVEN_ODDS[1], EVEN_ODDS[1] + SPREAD[1]].map(wins), [500, 731]);
    }

    /// The fitted games had 42% and 21% of wins at such a lead, with most pieces and with few.
    #[test]
    fn level_games_are_drawn_and_a_hundred_wins_less_often_in_an_ending() {
        let ending = "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - -".parse().unwrap();
        for (board, expected) in [(Board::default(), 400..500), (ending, 200..300)] {
            let ([_, draws, _], [wins, _, losses]) =
                (Assessment::Centipawns(0).wdl(&board), Assessment::Centipawns(100).wdl(&board));
            assert!(draws > 900 && expected.contains(&wins) && losses < 10, "{board}");
        }
    }
}
