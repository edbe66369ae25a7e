//! What `undo` has taken back, kept for `redo`.

use crate::notation::Pgn;

#[derive(Default)]
pub struct Takebacks {
    /// The game before the first of them, with its comments and its result.
    whole: Option<Standing>,
    /// The game's half-moves before each later one.
    lengths: Vec<usize>,
}

/// A game, and whether the player has resigned it.
pub type Standing = (Pgn, bool);

impl Takebacks {
    /// Notes a game from which something is about to be taken back.
    pub fn remember(&mut self, pgn: &Pgn, has_resigned: bool) {
        match self.whole {
            Some(_) => self.lengths.push(pgn.game().moves().len()),
            None => self.whole = Some((pgn.clone(), has_resigned)),
        }
    }

    /// The game as it was before the latest takeback.
    pub fn restore(&mut self) -> Option<Standing> {
        let Some(length) = self.lengths.pop() else { return self.whole.take() };
        let (mut pgn, _) = self.whole.clone()?;
        while pgn.game().moves().len() > length {
            pgn.undo();
        }
        pgn.update_result();
        Some((pgn, false))
    }
}
