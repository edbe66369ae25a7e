//! What `undo` has taken back, kept for `redo`.

use super::forfeit::Forfeit;
use crate::notation::Pgn;

#[derive(Default)]
pub struct Takebacks {
    /// The game before the first of them, with its comments and its result.
    whole: Option<Standing>,
    /// The game's half-moves before each later one.
    lengths: Vec<usize>,
}

/// A game, and the forfeit that has ended it.
pub type Standing = (Pgn, Option<Forfeit>);

impl Takebacks {
    /// Notes a game from which something is about to be taken back.
    pub fn remember(&mut self, pgn: &Pgn, forfeit: Option<Forfeit>) {
        match self.whole {
            Some(_) => self.lengths.push(pgn.game().moves().len()),
            None => self.whole = Some((pgn.clone(), forfeit)),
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
        Some((pgn, None))
    }
}
