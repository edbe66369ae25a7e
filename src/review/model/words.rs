//! Scores and verdicts as they are put to a reader, in every form of a review.

use crate::chess::Color;
use crate::notation::GameResult;
use crate::review::{MoveReview, is_tablebase_score};
use crate::search::Assessment::{self, Centipawns, Mate};

/// A score of this player's, from White's side.
pub fn for_white(player: Color, score: Assessment) -> Assessment {
    match score {
        Centipawns(centipawns) => Centipawns(centipawns * player.sign()),
        Mate(moves) => Mate(moves * player.sign()),
    }
}

/// The position for White after a move with this score. One in which mate is given has none.
pub fn after_move(player: Color, score: Assessment) -> Option<Assessment> {
    match score {
        Mate(1) => None,
        Mate(moves @ 2..) => Some(for_white(player, Mate(moves - 1))),
        _ => Some(for_white(player, score)),
    }
}

/// A score that is White's.
pub fn score(score: Assessment) -> String {
    let leader = |lead: i32| if lead > 0 { Color::White } else { Color::Black };
    match score {
        Mate(moves) => format!("{} mates in {}", leader(moves), moves.abs()),
        Centipawns(lead) if is_tablebase_score(lead) => format!("{} wins", leader(lead)),
        Centipawns(_) => score.to_string(),
    }
}

pub fn result(result: Option<GameResult>) -> &'static str {
    result.map_or("*", GameResult::as_str)
}

/// The reason for a mark, if there is one, and the best move.
pub fn explanation(mv: &MoveReview) -> String {
    let reason = mv.reason.as_ref().map_or(String::new(), |reason| format!("{reason} "));
    format!("{reason}{} was best.", mv.board.san(mv.best[0]))
}

/// Where a move stands that has no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    AsGoodAsAny,
    Sound,
    /// However bad it is, the result hardly depends on it. That doesn't make it sound.
    TooLateToMatter,
}

impl Standing {
    pub fn of(mv: &MoveReview) -> Self {
        match mv.is_best() || mv.best_score <= mv.score {
            true if mv.reason.is_none() => Self::AsGoodAsAny,
            _ if mv.is_decided() || mv.reason.is_some() => Self::TooLateToMatter,
            _ => Self::Sound,
        }
    }
}

/// What there is to say about a move, marked or not.
pub fn remark(mv: &MoveReview) -> String {
    let choice = || format!("Banyan's choice was {}.", mv.board.san(mv.best[0]));
    match (&mv.praise, Standing::of(mv)) {
        _ if mv.judgement.is_some() => explanation(mv),
        (Some(praise), _) => praise.to_string(),
        _ if mv.is_best() => "Banyan's choice too.".into(),
        (_, Standing::AsGoodAsAny) => format!("As good as any move. {}", choice()),
        (_, Standing::Sound) => format!("A sound move. {}", choice()),
        (_, Standing::TooLateToMatter) => {
            format!("The game was already decided. {}", explanation(mv))
        }
    }
}
