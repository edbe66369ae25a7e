//! The piece letters of other languages than English.

use super::word::is_null_move;

pub struct Language {
    pub name: &'static str,
    /// For the king, queen, rook, bishop and knight. A slash parts letters that look alike.
    letters: &'static str,
}

/// Most stand for their neighbours too: German for the Nordic languages, Spanish for Italian.
pub const LANGUAGES: [Language; 16] = [
    Language { name: "German", letters: "K D T L S" },
    Language { name: "Spanish", letters: "R D T A C" },
    Language { name: "French", letters: "R D T F C" },
    Language { name: "Portuguese", letters: "R D T B C" },
    Language { name: "Dutch", letters: "K D T L P" },
    Language { name: "Russian", letters: "Кр/Кp/Kр/Kp Ф Л С/C К/K" },
    Language { name: "Ukrainian", letters: "Кр/Кp/Kр/Kp Ф Т/T С/C К/K" },
    Language { name: "Polish", letters: "K H W G S" },
    Language { name: "Czech", letters: "K D V S J" },
    Language { name: "Hungarian", letters: "K V B F H" },
    Language { name: "Romanian", letters: "R D T N C" },
    Language { name: "Turkish", letters: "Ş V K F A" },
    Language { name: "Finnish", letters: "K D T L R" },
    Language { name: "Icelandic", letters: "K D H B R" },
    Language { name: "Greek", letters: "Ρ Β Π Α Ι" },
    Language { name: "ChessBase's", letters: "¢ £ ¦ ¥ ¤" },
];

impl Language {
    /// The move with English letters, or none if it has a capital that this language lacks.
    pub fn translate(&self, mut text: &str) -> Option<String> {
        if is_null_move(text) {
            return Some(text.into());
        }
        let pieces = self.letters.split(' ').zip("KQRBN".chars());
        let letters =
            pieces.flat_map(|(alike, english)| alike.split('/').map(move |own| (own, english)));
        let mut translation = String::new();
        while let Some(first) = text.chars().next() {
            let (length, letter) = match letters.clone().find(|(own, _)| text.starts_with(own)) {
                Some((own, english)) => (own.len(), english),
                None if is_piece_letter(first) => return None,
                None => (first.len_utf8(), first),
            };
            translation.push(letter);
            text = &text[length..];
        }
        Some(translation)
    }
}

/// Whether a move has a piece letter that SAN has not. Without one, `Re2` for `Ke2` is a slip in
/// English rather than French.
pub fn is_foreign(text: &str) -> bool {
    !is_null_move(text)
        && text.contains(|letter| is_piece_letter(letter) && !"KQRBN".contains(letter))
}

/// All capitals are, but for the Latin and Cyrillic O of castling.
fn is_piece_letter(letter: char) -> bool {
    (letter.is_uppercase() && !matches!(letter, 'O' | 'О')) || matches!(letter, '¢'..='¦')
}
