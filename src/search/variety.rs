//! The random choice among near-best moves.
//!
//! Alpha-beta gives most moves only an upper bound, which can lie just under the best score even
//! if the move hangs a queen. So the choice can't be made afterwards; it has to shape the search.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Settings;
use super::root::{Finding, RootMove};
use crate::chess::{Game, Move};
use crate::eval::Score;

/// Beyond this score the game is decided, and a bonus would only slow down its end.
const DECIDED: i32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    AlwaysBest,
    /// Each move gets a random bonus up to this, and the search maximises score plus bonus. That
    /// costs no depth, and favours the closer moves.
    Bonus(i32),
    /// Every move within this margin gets an exact score and the same chance.
    EvenDraw(i32),
}

pub struct Variety<'a> {
    method: Method,
    game: &'a Game,
    seed: u64,
}

impl<'a> Variety<'a> {
    pub fn new(settings: &Settings, game: &'a Game, is_in_tablebases: bool) -> Self {
        let method = match settings.variety {
            margin if is_in_tablebases || margin <= 0 => Method::AlwaysBest,
            margin if settings.selective => {
                Method::Bonus(faded(margin, game.board().move_number()))
            }
            margin => Method::EvenDraw(margin),
        };
        Self { method, game, seed: settings.seed_at(game.board()) }
    }

    /// How far below the best a move may be and still need an exact score, if any may.
    pub fn margin(&self) -> Option<i32> {
        if let Method::EvenDraw(margin) = self.method { Some(margin) } else { None }
    }

    pub fn hand_out_bonuses(&self, moves: &mut [RootMove]) {
        let Method::Bonus(largest) = self.method else { return };
        for root in moves.iter_mut().filter(|root| !self.heads_for_draw(root.mv)) {
            // A generator for each move, so that the bonus doesn't depend on their order.
            root.bonus = self.generator(root.mv.bits()).random_range(0..=largest);
        }
    }

    pub fn withdraw_bonuses_if_decided(&self, moves: &mut [RootMove], score: Score) {
        if matches!(self.method, Method::Bonus(_)) && score.0.abs() > DECIDED {
            moves.iter_mut().for_each(|root| root.bonus = 0);
        }
    }

    /// The move to play, of findings that are sorted best first.
    pub fn choose<'f>(&self, findings: &'f [Finding]) -> Option<&'f Finding> {
        let best = findings.first()?;
        let Some(margin) = self.margin().filter(|_| !best.score.is_decisive()) else {
            return Some(best);
        };
        let is_near = |other: &&Finding| match best.score - other.score {
            0 => true,
            loss => {
                loss <= margin && !(best.score > Score::DRAW && self.heads_for_draw(other.moves[0]))
            }
        };
        let mut near: Vec<&Finding> = findings.iter().filter(is_near).collect();
        // Threads finish in any order, which must not change the draw.
        near.sort_by_key(|finding| finding.moves[0].bits());
        near.choose(&mut self.generator(0)).copied()
    }

    /// Whether a move ends the game in a draw, repeats a position, or lets the opponent claim one.
    fn heads_for_draw(&self, mv: Move) -> bool {
        let earlier = self.game.reversible_boards();
        let occurrences = |key| earlier.iter().filter(|board| board.key() == key).count();
        let next = self.game.board().after(mv);
        let replies = next.moves();
        (replies.is_empty() && !next.is_check())
            || next.is_drawn_by_rule()
            || occurrences(next.key()) > 0
            || replies.iter().any(|&reply| occurrences(next.after(reply).key()) > 1)
    }

    /// A named generator, so that a seed gives the same game in every release and on every machine.
    fn generator(&self, stream: u16) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ u64::from(stream) << 40)
    }
}

/// Games part in the opening, and after it a bonus mostly costs strength. So it falls to a fifth.
fn faded(bonus: i32, move_number: u32) -> i32 {
    const LAST_FULL_MOVE: u32 = 5;
    let tenths =
        (10 + 2 * LAST_FULL_MOVE).saturating_sub(move_number.saturating_mul(2)).clamp(2, 10);
    (bonus as u32 * tenths).div_ceil(10) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bonus_fades_after_the_opening_but_never_to_nothing() {
        let move_numbers = [0, 1, 5, 6, 7, 8, 9, 40, u32::MAX];
        assert_eq!(move_numbers.map(|number| faded(10, number)), [10, 10, 10, 8, 6, 4, 2, 2, 2]);
        assert_eq!(move_numbers.map(|number| faded(1, number)), [1; 9]);
    }

    #[test]
    fn stalemate_and_repetition_head_for_a_draw() {
        let cases = [
            ("7k/8/5K2/8/8/8/8/6Q1 w - -", "", "g1g6", true),
            ("7k/8/5K2/8/8/8/8/6Q1 w - -", "", "g1g7", false),
            ("7k/8/8/8/8/8/8/KR6 w - -", "b1c1 h8g8 c1b1 g8h8", "b1c1", true),
            ("7k/8/8/8/8/8/8/KR6 w - -", "b1c1 h8g8 c1b1 g8h8", "b1d1", false),
            ("7k/8/8/8/8/8/P7/KR6 w - - 99 80", "", "b1c1", true),
            ("7k/8/8/8/8/8/P7/KR6 w - - 99 80", "", "a2a3", false),
        ];
        for (fen, played, candidate, expected) in cases {
            let mut game = Game::new(fen.parse().unwrap());
            for text in played.split_whitespace() {
                game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
            }
            let variety = Variety { method: Method::Bonus(10), game: &game, seed: 0 };
            let mv = game.board().parse_coordinates(candidate).unwrap();
            assert_eq!(variety.heads_for_draw(mv), expected, "{fen} {played} {candidate}");
        }
    }
}
