//! The kinds of reason, and their names for programs and for people.

/// The kinds of [`Reason`](super::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// A forced mate.
    Mate,
    /// A piece or pawn that can simply be taken.
    HangingPiece,
    /// A capture that loses material, or taking back.
    Recapture,
    /// One piece attacks two.
    Fork,
    /// A piece can't move, or can't defend, for what stands behind it.
    Pin,
    /// A piece has to move, and what stands behind it is taken.
    Skewer,
    /// One piece moves out of another's way.
    DiscoveredAttack,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A defender is captured or drawn away.
    RemovedDefender,
    /// A capture elsewhere comes before taking back.
    InBetweenMove,
    /// A threat of mate that wins material, or has to be parried at once.
    MateThreat,
    /// Material is won by force in some other way.
    Material,
    /// A pawn queens.
    Promotion,
    /// Stalemate, perpetual check, repetition, or another draw by the rules.
    Draw,
    /// A won ending is no longer won, a level one is lost, or a trade leads to a worse one.
    Ending,
    /// A trade that is even by the count, and suits one side.
    Trade,
    /// A king is chased by checks, loses its pawn cover, or stays in the centre.
    KingSafety,
    /// Doubled pawns, or an isolated or backward one.
    WeakPawn,
    /// A pawn becomes passed, or a passed one gets far.
    PassedPawn,
    /// One of two bishops goes for a knight.
    BishopPair,
    /// A knight gets a square from which no pawn can drive it.
    Outpost,
    /// A rook takes an open file, or the seventh rank.
    OpenFile,
    /// Knights and bishops stay at home.
    Development,
    /// A move gains time by an attack.
    Tempo,
    /// A pawn challenges the centre.
    PawnBreak,
    /// A piece has few squares, or a king joins an ending.
    Activity,
    /// A move threatens to win material, and parrying that costs something else.
    Threat,
    /// A piece stops guarding a square, and an enemy goes there.
    LostSquare,
    /// A piece stops guarding another, which is then taken.
    LostGuard,
    /// A piece enters the other side's half, and gets at something there.
    Invasion,
    /// The opponent gets to make an active move that could have been stopped.
    Prevention,
    /// The move is right, but a capture or check has to come first.
    MoveOrder,
}

impl Motif {
    /// A name for programs, which later releases keep: the variant's, as in `hanging_piece`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The kind of error, as a habit that a player could work on.
    pub(crate) fn heading(self, is_missed: bool) -> &'static str {
        let (_, allowed, missed) = self.words();
        if is_missed { missed } else { allowed }
    }

    /// Whether it is about mate or material, and so has a refutation that can be found.
    pub(crate) fn is_tactical(self) -> bool {
        self <= Self::Promotion
    }

    /// What players call it, if it is a tactic that wins material.
    pub(crate) fn tactic(self) -> Option<&'static str> {
        Some(match self {
            Self::Fork => "a fork",
            Self::Pin => "a pin",
            Self::Skewer => "a skewer",
            Self::DiscoveredAttack => "a discovered attack",
            Self::RemovedDefender => "the removal of a defender",
            Self::InBetweenMove => "an in-between move",
            Self::MateThreat => "a threat of mate",
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Mate => ("mate", "Allowing mate", "Missing mate"),
            Self::HangingPiece => ("hanging_piece", "Leaving material hanging", "Missing hanging material"),
            Self::Recapture => ("recapture", "Captures that lose material", "Not taking back"),
            Self::Fork => ("fork", "Allowing forks", "Missing forks"),
            Self::Pin => ("pin", "Allowing pins", "Missing pins"),
            Self::Skewer => ("skewer", "Allowing skewers", "Missing skewers"),
            Self::DiscoveredAttack => ("discovered_attack", "Allowing discovered attacks", "Missing discovered attacks"),
            Self::TrappedPiece => ("trapped_piece", "Getting a piece trapped", "Missing a trapped piece"),
            Self::RemovedDefender => ("removed_defender", "Allowing the removal of a defender", "Missing the removal of a defender"),
            Self::InBetweenMove => ("in_between_move", "Allowing in-between moves", "Missing in-between moves"),
            Self::MateThreat => ("mate_threat", "Allowing threats of mate", "Missing threats of mate"),
            Self::Material => ("material", "Allowing other wins of material", "Missing other wins of material"),
            Self::Promotion => ("promotion", "Letting a pawn queen", "Missing a way to queen"),
            Self::Draw => ("draw", "Allowing a draw", "Missing a draw"),
            Self::Ending => ("ending", "Spoiling an ending", "Spoiling an ending"),
            Self::Trade => ("trade", "Bad trades", "Missing good trades"),
            Self::KingSafety => ("king_safety", "Exposing the king", "Missing play against the king"),
            Self::WeakPawn => ("weak_pawn", "Getting weak pawns", "Missing a way to weaken pawns"),
            Self::PassedPawn => ("passed_pawn", "Allowing passed pawns", "Missing passed pawns"),
            Self::BishopPair => ("bishop_pair", "Giving up the bishop pair", "Leaving the opponent the bishop pair"),
            Self::Outpost => ("outpost", "Allowing outposts", "Missing outposts"),
            Self::OpenFile => ("open_file", "Letting a rook in", "Missing lines for a rook"),
            Self::Development => ("development", "Neglecting development", "Neglecting development"),
            Self::Tempo => ("tempo", "Losing time", "Missing a gain of time"),
            Self::PawnBreak => ("pawn_break", "Allowing pawn breaks", "Missing pawn breaks"),
            Self::Activity => ("activity", "Passive pieces", "Passive pieces"),
            Self::Threat => ("threat", "Allowing strong threats", "Missing strong threats"),
            Self::LostSquare => ("lost_square", "Giving up a square", "Giving up a square"),
            Self::LostGuard => ("lost_guard", "Moving a guard away", "Moving a guard away"),
            Self::Invasion => ("invasion", "Letting a piece in", "Missing a way in"),
            Self::MoveOrder => ("move_order", "The wrong order of moves", "The wrong order of moves"),
            Self::Prevention => ("prevention", "Overlooking the opponent's plan", "Overlooking the opponent's plan"),
        }
    }
}
