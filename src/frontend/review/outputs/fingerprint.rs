//! Games reduced to checksums, which tell whether two files hold the same ones.

use std::collections::HashSet;

use crate::chess::{Color, Move};
use crate::frontend::review::annotate::strip;
use crate::notation::{Annotation, CastlingStyle, Pgn};
use crate::review::model::tags::{known_tag, name};

/// Who played which moves when, and whether that was the end. Seals hold it, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u32);

impl GameId {
    pub fn of(game: &Pgn) -> Self {
        *Self::of_each_stage(game).last().expect("a game has a start")
    }

    /// The game as it was after each move, and at last with its result. A game that has gone on
    /// since its review is no other game.
    pub fn of_each_stage(game: &Pgn) -> Vec<Self> {
        let [white, black] = Color::ALL.map(|color| name(game, color).unwrap_or_default());
        let [date, round] = ["Date", "Round"].map(|tag| known_tag(game, tag).unwrap_or_default());
        let start = format!("{white}\n{black}\n{date}\n{round}\n{}\n", game.game().start());
        let spell = |mv: &Move| mv.to_coordinates(CastlingStyle::Chess960).to_string();
        let moves = game.game().moves().iter().map(spell);
        let stages = [start].into_iter().chain(moves).chain(game.result().map(|_| "end".into()));
        let mut hasher = crc32fast::Hasher::new();
        let next = |stage: String| {
            hasher.update(stage.as_bytes());
            Self(hasher.clone().finalize())
        };
        stages.map(next).collect()
    }
}

/// A game's tags, and its annotations but for those of a review.
#[derive(Default)]
pub struct Remarks(HashSet<u32>);

impl Remarks {
    pub fn of(game: &Pgn) -> Self {
        // An output has been through the writer, so an input goes the same way.
        let text = game.to_string();
        let mut game = text.parse().unwrap_or_else(|_| game.clone());
        strip(&mut game);
        let says_something = |tag: &&str| {
            tag.split_once(' ')
                .is_some_and(|(_, value)| value.contains(|letter| !"\"?.*]".contains(letter)))
        };
        let tags = text.lines().take_while(|line| !line.is_empty()).filter(says_something);
        let mut remarks: HashSet<_> = tags.map(|tag| crc32fast::hash(tag.as_bytes())).collect();
        for ply in 0..=game.game().moves().len() {
            for annotation in game.annotations(ply) {
                let text = match annotation {
                    Annotation::Glyph(glyph) => format!("${glyph}"),
                    Annotation::Comment(comment) => comment.clone(),
                    Annotation::Variation(variation) => format!("({}", variation.as_str()),
                };
                let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
                remarks.insert(crc32fast::hash(format!("{ply} {words}").as_bytes()));
            }
        }
        Self(remarks)
    }

    pub fn are_among(&self, others: &Self) -> bool {
        self.0.is_subset(&others.0)
    }
}
