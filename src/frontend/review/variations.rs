//! Telling a review's variations from the user's, and from those that the user has changed.

use super::comments::{SEAL, checksum};
use crate::chess::{Board, Move};
use crate::notation::pgn::{Annotation, Variation};
use crate::notation::{CastlingStyle, Pgn};

/// The words that end each of a review's variations, before the seal of its moves.
const SIGNATURE: [&str; 2] = ["Banyan's", "line"];
/// The most half-moves that 0.1.0 wrote.
const LONGEST_UNSEALED: usize = 10;

pub fn signed_line(start: Board, moves: &[Move]) -> Annotation {
    let mut line = Pgn::new(start);
    for &mv in moves {
        line.play(mv).expect("the engine's lines are legal");
    }
    let comment = format!(" {} {SEAL} {} ", SIGNATURE.join(" "), checksum_of(moves));
    line.annotations_mut(moves.len()).push(Annotation::Comment(comment));
    Annotation::Variation(Variation::of(&line))
}

/// A move of the main line, which variations stand in place of.
pub struct Origin {
    board: Board,
    played: Move,
    /// The move that its comments call best.
    best: Option<Move>,
}

impl Origin {
    pub fn of(pgn: &Pgn, ply: usize) -> Self {
        let board = pgn.game().boards()[ply];
        let best = pgn.annotations(ply + 1).iter().find_map(|annotation| {
            let Annotation::Comment(comment) = annotation else { return None };
            let words = Vec::from_iter(comment.split_once("Banyan")?.1.split_whitespace());
            let ending =
                words.windows(3).find(|it| it[1] == "was" && it[2].starts_with("best."))?;
            board.parse_san(ending[0]).ok()
        });
        Self { board, played: pgn.game().moves()[ply], best }
    }

    /// What a new review leaves of a variation: nothing if an earlier one wrote it and nobody has
    /// changed it. Retyped moves lose the signature, and so are the user's from then on.
    pub fn remains_of(&self, variation: &Variation) -> Option<Variation> {
        let Ok(mut line) = variation.read(self.board) else { return Some(variation.clone()) };
        match self.has_own_moves(&line) {
            Some(true) => None,
            Some(false) => {
                line.annotations_mut(line.game().moves().len()).clear();
                Some(Variation::of(&line))
            }
            None => Some(variation.clone()),
        }
    }

    /// Whether the moves are as a review wrote them, if the line has the signature and no other note.
    fn has_own_moves(&self, line: &Pgn) -> Option<bool> {
        let moves = line.game().moves();
        let [Annotation::Comment(comment)] = line.annotations(moves.len()) else { return None };
        if (0..moves.len()).any(|ply| !line.annotations(ply).is_empty()) {
            return None;
        }
        match Vec::from_iter(comment.split_whitespace()).strip_prefix(&SIGNATURE)? {
            [SEAL, stated] => Some(*stated == checksum_of(moves)),
            [] => Some(self.could_have_written(moves)),
            _ => None,
        }
    }

    /// Without a seal, which 0.1.0 didn't write and a GUI may drop, only a line's length and its
    /// first move can show a change.
    fn could_have_written(&self, moves: &[Move]) -> bool {
        let begins_with = |mv| moves.first() == Some(&mv);
        moves.len() <= LONGEST_UNSEALED
            && (self.best.is_none_or(begins_with) || begins_with(self.played))
    }
}

/// Of the moves themselves, as another program may spell them otherwise.
fn checksum_of(moves: &[Move]) -> String {
    let spell = |mv: &Move| mv.to_coordinates(CastlingStyle::Chess960).to_string();
    checksum(&[&moves.iter().map(spell).collect::<String>()])
}
