//! The immutable position and what can be read off it.

mod play;
mod validate;

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use super::setup::{STANDARD_RANK, chess960_rank};
use super::{Bitboard, Color, Move, Piece, PieceKind, Setup, Square, Wing, attacks};

/// A position. It is always valid and never changes: playing a move returns the next one.
/// [`str::parse`] reads a FEN, and `Display` writes one. Equal boards have equal FENs, counters
/// included.
///
/// ```
/// let start = banyan::Board::default();
/// let next = start.play(start.parse_coordinates("e2e4")?)?;
/// assert_eq!(next.side_to_move(), banyan::Color::Black);
/// assert_eq!(start.legal_moves().len(), 20);
/// assert!(std::collections::HashSet::from([next]).contains(&next.to_string().parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
    squares: [Option<Piece>; 64],
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    key: u64,
    pawn_key: u64,
    piece_keys: [u32; 2],
    move_number: u32,
    halfmove_clock: u16,
    en_passant: Option<Square>,
    side_to_move: Color,
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// The start position of standard chess.
impl Default for Board {
    fn default() -> Self {
        static START: LazyLock<Board> = LazyLock::new(|| {
            Board::from_setup(&Setup::start(STANDARD_RANK)).expect("the start position is valid")
        });
        *START
    }
}

impl Board {
    /// The halfmove clock at which the fifty-move rule draws.
    pub(crate) const FIFTY_MOVES: u16 = 100;

    /// The Chess960 start position with this number, if it is below 960. Standard chess is 518.
    pub fn chess960(number: u16) -> Option<Self> {
        let setup = (number < 960).then(|| Setup::start(chess960_rank(number.into())))?;
        Self::from_setup(&setup).ok()
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The half-moves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The square on which a pawn can capture en passant. It is set only if that is legal.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub(crate) fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// Every piece with its square, from a1 to h8.
    pub(crate) fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.placement_on(Bitboard::ALL)
    }

    #[inline(always)]
    pub(crate) fn placement_on(&self, squares: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
        let occupied = (self.occupied() & squares).into_iter();
        occupied.filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The squares on which another board has something else.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Self) -> Bitboard {
        let kinds = self.kinds.iter().zip(other.kinds);
        kinds.fold(self.colors[0] ^ other.colors[0], |all, (&ours, theirs)| all | ours ^ theirs)
    }

    /// The knights, bishops, rooks and queens of one side.
    #[inline(always)]
    pub(crate) fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.by_color(color) & !(self.by_kind(PieceKind::Pawn) | self.by_kind(PieceKind::King))
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, PieceKind::King).0.trailing_zeros() as usize)
    }

    /// The rooks of both sides that may still castle.
    #[inline(always)]
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    pub(crate) fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
        rooks.find(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// The pieces that give check to the side to move.
    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The pieces of the side to move that shield their king from a slider.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// A hash that is equal for positions that count as a repetition.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// A hash of the pawns alone.
    pub(crate) fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// A hash of one side's pieces without its pawns.
    pub(crate) fn piece_key(&self, color: Color) -> u32 {
        self.piece_keys[color.index()]
    }

    /// The piece that plays a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).expect("a legal move starts on a piece")
    }

    /// What a legal move captures.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_castling() { None } else { self.piece_on(mv.capture_square()).map(Piece::kind) }
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.piece_on(mv.to()).is_some() } else { !mv.is_castling() }
    }

    /// Whether the piece that a legal move moves would attack the enemy king.
    #[inline(always)]
    pub(crate) fn gives_direct_check(&self, mv: Move) -> bool {
        let occupied = self.occupied() ^ mv.from().bitboard();
        attacks::of(self.mover(mv), mv.to(), occupied).contains(self.king(!self.side_to_move))
    }

    /// The pieces of both sides that attack a square, if sliders are blocked by `occupied`.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn)
            | attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn)
            | attacks::knight(square) & self.by_kind(PieceKind::Knight)
            | attacks::king(square) & self.by_kind(PieceKind::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// The pawns, knights and king of one side that attack a square.
    #[inline(always)]
    pub(super) fn leapers_attacking(&self, square: Square, color: Color) -> Bitboard {
        let leapers = attacks::pawn(!color, square) & self.by_kind(PieceKind::Pawn)
            | attacks::knight(square) & self.by_kind(PieceKind::Knight)
            | attacks::king(square) & self.by_kind(PieceKind::King);
        leapers & self.by_color(color)
    }

    /// The sliders of one side that would attack a square on an empty board.
    #[inline(always)]
    pub(crate) fn sliders_aimed_at(&self, square: Square, color: Color) -> Bitboard {
        let sliders = attacks::diagonals(square) & self.diagonal_sliders()
            | attacks::straights(square) & self.straight_sliders();
        sliders & self.by_color(color)
    }

    /// Whether no series of legal moves can mate: a lone knight, or bishops of one colour only.
    #[inline]
    pub(crate) fn has_insufficient_material(&self) -> bool {
        if (self.by_kind(PieceKind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(PieceKind::Knight), self.by_kind(PieceKind::Bishop));
        let light = bishops & Bitboard::LIGHT_SQUARES;
        let one_colour = light.is_empty() || light == bishops;
        !(knights | bishops).has_many() || (knights.is_empty() && one_colour)
    }

    /// Whether the material or the fifty-move rule draws. Mate on the hundredth ply still wins.
    #[inline(always)]
    pub(crate) fn is_drawn_by_rule(&self) -> bool {
        self.has_insufficient_material()
            || (self.halfmove_clock >= Self::FIFTY_MOVES && !self.is_checkmate())
    }

    /// For a teacher: engines shrink their scores as the fifty-move rule nears, which a stored
    /// position could not explain.
    #[cfg(feature = "train")]
    pub(crate) fn without_clock(self) -> Self {
        Self { halfmove_clock: 0, ..self }
    }

    /// The position as an arrangement that can be edited.
    pub(crate) fn to_setup(self) -> Setup {
        Setup {
            squares: self.squares,
            side_to_move: self.side_to_move,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
        }
    }
}
