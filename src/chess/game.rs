//! A game: its positions so far, and how it ended.

use std::fmt;

use super::{Board, Color, IllegalMove, Move};

/// A start position and the moves played from it.
///
/// ```
/// use banyan::{Color, Game, Outcome};
///
/// let mut game = Game::default();
/// for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
///     game.play(game.board().parse_coordinates(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate(Color::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// The start position, then the position after each move.
    boards: Vec<Board>,
    moves: Vec<Move>,
}

/// How the rules end a game.
///
/// ```
/// use banyan::{Game, Outcome};
///
/// let outcome = Game::new("k7/2Q5/K7/8/8/8/8/8 b - -".parse()?).outcome();
/// assert_eq!(outcome, Some(Outcome::Stalemate));
/// assert_eq!(Outcome::Stalemate.to_string(), "Draw by stalemate");
/// # Ok::<(), banyan::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side has given mate.
    Checkmate(Color),
    /// The side to move has no legal move and is not in check.
    Stalemate,
    /// The position has occurred three times.
    Repetition,
    /// Fifty moves by each side have passed without a capture or a pawn move.
    FiftyMoves,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
}

impl Outcome {
    /// The side that won, or none in a draw.
    pub fn winner(self) -> Option<Color> {
        if let Self::Checkmate(winner) = self { Some(winner) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate(winner) => write!(formatter, "{winner} mates"),
            Self::Stalemate => formatter.write_str("Draw by stalemate"),
            Self::Repetition => formatter.write_str("Draw by threefold repetition"),
            Self::FiftyMoves => formatter.write_str("Draw by the fifty-move rule"),
            Self::InsufficientMaterial => formatter.write_str("Draw by insufficient material"),
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Board::default())
    }
}

impl From<Board> for Game {
    fn from(start: Board) -> Self {
        Self::new(start)
    }
}

impl Game {
    /// A game that starts from this position.
    pub fn new(start: Board) -> Self {
        Self { boards: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Board {
        &self.boards[0]
    }

    /// The current position.
    pub fn board(&self) -> &Board {
        &self.boards[self.moves.len()]
    }

    /// The moves played so far, with [`Move::NULL`] wherever one was played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move. Play may go on in a drawn position, since a draw has to be claimed.
    ///
    /// # Errors
    /// If [`Board::play`] refuses the move; the game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.boards.push(self.board().play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn play_unchecked(&mut self, mv: Move) {
        self.boards.push(self.board().after(mv));
        self.moves.push(mv);
    }

    /// Makes room for so many more half-moves.
    pub(crate) fn reserve(&mut self, plies: usize) {
        self.boards.reserve(plies);
        self.moves.reserve(plies);
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.boards.pop();
        Some(mv)
    }

    /// How the game has ended in the current position, if it has. Mate outranks every draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let board = self.board();
        if board.is_checkmate() {
            Some(Outcome::Checkmate(!board.side_to_move()))
        } else if !board.has_legal_move() {
            Some(Outcome::Stalemate)
        } else if board.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if board.halfmove_clock() >= Board::FIFTY_MOVES {
            Some(Outcome::FiftyMoves)
        } else {
            (self.occurrences() >= 3).then_some(Outcome::Repetition)
        }
    }

    /// The start position, then the position after each move.
    pub(crate) fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The positions that can still recur, oldest first and the current one last. No repetition
    /// reaches across a null move.
    pub(crate) fn reversible_boards(&self) -> &[Board] {
        let plies = self.board().halfmove_clock().min(Board::FIFTY_MOVES);
        let recent = self.moves.iter().rev().take(plies.into());
        &self.boards[self.moves.len() - recent.take_while(|mv| !mv.is_null()).count()..]
    }

    /// How often the current position has occurred, this time included.
    pub(crate) fn occurrences(&self) -> usize {
        self.reversible_boards().iter().filter(|board| board.key() == self.board().key()).count()
    }
}
