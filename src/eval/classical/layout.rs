//! What each weight means, and the term of the explanation that it counts towards.

use bytemuck::{Pod, Zeroable};

use super::Pair;

/// The name and dimensions of one field of [`Weights`].
pub struct Table {
    pub term: Term,
    #[cfg(feature = "train")]
    pub name: &'static str,
    pub shape: &'static [usize],
}

impl Table {
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }
}

macro_rules! array_of_pairs {
    () => { Pair };
    ($length:literal $($inner:literal)*) => { [array_of_pairs!($($inner)*); $length] };
}

macro_rules! weights {
    ($($term:ident $label:literal { $($(#[$doc:meta])* $name:ident $([$length:literal])*,)* })*) => {
        /// Every fitted number. Ranks count from the owner's side, and kinds from the lowest
        /// that the table covers.
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct Weights {
            $($($(#[$doc])* pub $name: array_of_pairs!($($length)*),)*)*
        }

        /// A row of the explanation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {
            $($term,)*
        }

        impl Term {
            pub const ALL: &[Self] = &[$(Self::$term,)*];

            pub fn label(self) -> &'static str {
                [$($label,)*][self as usize]
            }
        }

        /// The fields of [`Weights`], in order.
        pub const TABLES: &[Table] = &[$($(Table {
            term: Term::$term,
            #[cfg(feature = "train")]
            name: stringify!($name),
            shape: &[$($length),*],
        },)*)*];
    };
}

weights! {
    Material "Material" {
        material[5],
        /// For each piece of a kind, times its side's pawns.
        piece_with_pawns[4],

        /// The same, times the enemy's pawns that are rammed against one of ours.
        piece_with_rams[4],
        second_rook,
    }
    BishopPair "Bishop pair" {
        bishop_pair,
    }
    Squares "Piece squares" {
        /// By whether the kings are on opposite wings, kind, rank and file. The board is mirrored
        /// to put the owner's king on the kingside.
        squares[2][6][8][8],
        /// By kind, and rank and file on that board with the owner's king in the middle.
        from_own_king[5][15][15],
        /// The same around the enemy king.
        from_enemy_king[5][15][15],
    }
    Development "Development" {
        /// By the number of knights and bishops on the back rank.
        undeveloped[5],
        /// For each of those, once the queen has left that rank.
        early_queen,
        /// By the number of castling rights.
        castling[3],
    }
    Mobility "Mobility" {
        knight_mobility[9],
        bishop_mobility[14],
        rook_mobility[15],
        queen_mobility[28],
        /// By kind and the number of moves that don't lose the piece.
        safe_moves[4][7],
        /// By the number of squares that the king can step to.
        king_mobility[9],
        pawn_moves,
        /// For each square that both sides attack and the enemy doesn't hold firmly.
        contested,

    }
    Tempo "Tempo" {
        tempo,
    }
    Check "In check" {
        in_check,
    }
    Pawns "Pawn structure" {
        /// By files from the edge.
        doubled[4],

        /// By the king's distance from the nearest enemy pawn that no pawn defends, 0 for none.
        pawn_target[8],
        /// By whether an enemy pawn is ahead on the file, and files from the edge.
        isolated[2][4],
        /// By whether an enemy pawn is ahead on the file, and rank.
        backward[2][8],
        /// By the enemy pawns on its way (none, ahead on the file, right in front, one to capture),
        /// defended + 2 × side by side, and rank.
        connected[4][4][8],

    }
    Passers "Passed pawns" {
        /// By rank, for a pawn whose neighbours can force it through.
        candidate[8],
        /// By whether another pawn defends it or stands beside it, rank, and files from the edge.
        passed[2][8][4],
        /// By rank and the king's distance from the square in front.
        passer_own_king[8][8],
        passer_enemy_king[8][8],
        /// By whether its side is to move, the way ahead (blocked, next square attacked, a later
        /// one attacked, free), whether the next square is defended, and rank.
        passer_path[2][4][2][8],
        /// By the enemy's pieces (none, a knight, a bishop, a rook, a queen, two, more), and rank.
        passer_against[7][8],
        rook_behind_passer,
        /// By rank, when only the enemy king could catch it and is outside its square.
        unstoppable[8],
    }
    Files "Open files" {
        /// For rooks and queens, by no own pawn + 2 × no enemy pawn on the file.
        open_file[2][4],

    }
    Minors "Outposts and bishops" {
        /// For knights and bishops, by whether a pawn defends it.
        outpost[2][2],
        reachable_outpost,
        minor_behind_pawn,
        /// For each pawn on a bishop's colour: its side's, its side's blocked ones, the enemy's.
        bishop_pawns[3],
        long_diagonal,
    }
    Threats "Threats" {
        /// By whether the owner is to move, kind, the least attacker (none, king or queen, rook,
        /// knight or bishop, pawn) and the defence (none, a piece, a pawn).
        threatened[2][4][5][3],
        /// The rest also go by whether the side that they count for is to move.
        hanging_pawn[2],
        outnumbered_pawn[2],
        pawn_push_threat[2],
        /// For each safe square from which a knight, bishop or rook would attack the queen.
        queen_harassment[2][3],
        /// When two or more enemy pieces are attacked by lesser pieces or hang.
        double_threat[2],
    }
    Pins "Pins" {
        /// By kind.
        pinned[5],
        /// For a pinned piece that a pawn attacks.
        pinned_and_attacked,
        discovered_check,
        /// For a lone piece between the queen and an enemy bishop or rook.
        exposed_queen,
    }
    Shelter "King shelter" {
        /// By the king's files from the edge, the file (outer, the king's, inner) and the rank of
        /// the nearest own pawn, 0 for none.
        shelter[4][3][7],
        /// The same for the nearest enemy pawn.
        storm[4][3][7],
        /// In its place, by rank, if an own pawn blocks it.
        blocked_storm[7],
    }
    KingDanger "King danger" {
        /// These add up to the danger that a king is in, which costs its square.
        /// By the king's rank and files from the edge.
        danger_square[8][4],
        danger_shelter[3][7],
        danger_storm[3][7],
        /// By kind, for each square of the king's zone that it attacks.
        danger_attack[5],
        danger_double_attack,
        /// For each square of the zone that a knight or bishop defends.
        danger_defence,
        /// For each attacked square of the zone that at most the king or queen defends.
        danger_weak_square,
        /// By kind and the number of checks that can't be captured.
        danger_safe_checks[4][3],
        danger_unsafe_check,
        /// For each square on the open lines to the king.
        danger_exposure,
        /// By the number of squares that the king can step to, up to 4.
        danger_flights[5],
        /// For each attack on the king's flank, and each defended square of it.
        danger_flank[2],
        danger_pin,
        /// By whether the enemy has a queen, and whether the king's side is to move.
        danger_queen[2][2],
    }
    Chances "Trade-down and draws" {
        /// These add up to a change, in 128ths, of the lead of the side that is ahead.
        /// For each piece that the enemy has lost.
        trade_down,
        /// By the number of its own pawns.
        pawns_left[9],
        /// By its pawns (up to 2) and its lead in pieces (none, less than a piece, a piece, more).
        small_lead[3][4],
        /// With no pawns, and only one minor piece or two knights.
        cannot_mate,
        /// By whether there are other pieces.
        opposite_bishops[2],
        /// With one rook each and no other piece, at most a pawn up.
        rook_ending,
        /// When the enemy king stands in front of all its pawns, and it has no piece more.
        king_in_front,
        both_wings,
        /// For each of its pawns that an enemy pawn blocks.
        rammed_pawn,
    }
}

impl Weights {
    pub fn as_slice(&self) -> &[Pair] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}
