//! The values of the `Variant` tag under which the pieces move as in chess.

/// In lower case, and with letters and digits only. "Chess" may follow.
#[rustfmt::skip]
const CHESS: [&str; 40] = [
    "", "standard", "normal", "classic", "classical", "orthodox", "regular",
    "none", "illegal", "rapid", "blitz", "bullet", "lightning", "untimed", "nonstandard",
    // Only the start differs.
    "fromposition", "setup", "custom", "customposition", "thematic", "odds", "handicap",
    "shuffle", "nocastle",
    "chess960", "960", "fischerandom", "fischerrandom", "frc", "dfrc",
    "doublefischerrandom", "freestyle", "chess9lx",
    // The names of the servers FICS and ICC.
    "wildfr", "wild2", "wild3", "wild4", "wild5", "wild8", "wild8a",
];

/// A king on the d-file castles by two squares here, which it does not in Chess960.
const OWN_CASTLING: [&str; 3] = ["wild0", "wild1", "wildcastle"];

#[derive(PartialEq, Eq)]
pub enum Rules {
    Chess,
    /// Those of chess, but for castling from other squares than the usual ones.
    OwnCastling,
    Other,
}

impl Rules {
    pub fn of(variant: &str) -> Self {
        let name = variant.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        if CHESS.contains(&name.strip_suffix("chess").unwrap_or(&name)) {
            Self::Chess
        } else if OWN_CASTLING.contains(&&*name) {
            Self::OwnCastling
        } else {
            Self::Other
        }
    }
}
