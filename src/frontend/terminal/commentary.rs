//! The game in words.

use crate::chess::{Color, Game};
use crate::notation::MoveError;
use crate::search::Assessment;

/// The numbered moves, as many to a line as fit.
pub fn history(game: &Game) -> String {
    let mut turns: Vec<String> = Vec::new();
    for (board, &mv) in game.boards().iter().zip(game.moves()) {
        match turns.last_mut().filter(|_| board.side_to_move() == Color::Black) {
            Some(turn) => *turn += &format!(" {}", board.san(mv)),
            None => turns.push(board.numbered_san(mv)),
        }
    }
    if turns.is_empty() { "No move has been played yet.".into() } else { wrap(turns, "  ") }
}

pub fn legal_moves(game: &Game) -> String {
    wrap(game.board().sorted_sans(game.board().moves()), "  ")
}

/// Who stands better, given the score of the side to move.
pub fn standing(score: Assessment, mover: Color) -> String {
    let leader = |score: i32| if score > 0 { mover } else { !mover };
    match score {
        Assessment::Mate(moves) => format!("{} can mate in {}.", leader(moves), moves.abs()),
        Assessment::Centipawns(score) => {
            let verdict = match score.abs() {
                ..30 => "The game is about even".into(),
                30..100 => format!("{} is slightly better", leader(score)),
                100..300 => format!("{} is clearly better", leader(score)),
                _ => format!("{} is winning", leader(score)),
            };
            format!("{verdict} ({:+.2} for White).", f64::from(score * mover.sign()) / 100.0)
        }
    }
}

pub fn refusal(error: &MoveError) -> String {
    let sentence = match error {
        MoveError::Ambiguous { .. } => format!("{error}. Which one?"),
        MoveError::Unreadable(_) => format!("{error} or a command. Type help to see them."),
        _ => format!("{error}."),
    };
    paragraphs(&sentence)
}

/// A text with its long lines broken between words.
pub fn paragraphs(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| wrap(line.split(' '), " ")).collect();
    lines.join("\n")
}

/// The items on lines that fit a terminal, which would itself break them in the middle of a move.
fn wrap(items: impl IntoIterator<Item = impl Into<String>>, gap: &str) -> String {
    const WIDTH: usize = 79;
    let mut lines: Vec<String> = Vec::new();
    for item in items.into_iter().map(Into::into) {
        match lines.last_mut().filter(|line| line.len() + gap.len() + item.len() <= WIDTH) {
            Some(line) => line.extend([gap, &item]),
            None => lines.push(item),
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_refusal_is_broken_between_words() {
        let game = Game::new("7k/8/8/8/4Q3/8/8/K7 w - -".parse().unwrap());
        let error = game.board().parse_san("Qa2").unwrap_err();
        assert!(refusal(&error).lines().all(|line| line.len() < 80));
        assert_eq!(refusal(&error).replace('\n', " "), format!("{error}."));
    }

    #[test]
    fn the_standing_is_told_from_whites_side_whoever_is_to_move() {
        use Assessment::{Centipawns, Mate};
        let cases = [
            (Centipawns(-5), Color::White, "The game is about even (-0.05 for White)."),
            (Centipawns(150), Color::Black, "Black is clearly better (-1.50 for White)."),
            (Centipawns(-400), Color::Black, "White is winning (+4.00 for White)."),
            (Mate(-2), Color::White, "Black can mate in 2."),
        ];
        for (score, mover, words) in cases {
            assert_eq!(standing(score, mover), words);
        }
    }
}
