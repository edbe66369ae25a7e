//! A word of the movetext: a move, signs such as `!?` and `±`, or a move with its signs.

use super::Annotation;
use crate::notation::text::with_hyphens;

/// The standard has no null move, and programs write it in all these ways.
const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "<>"];

/// What SAN would write anew, or leaves out.
const MARKS: [&str; 9] = ["+", "#", "†", "‡", "mate", "ch", "e.p.", "e.p", "ep"];

/// The numeric annotation glyphs with their signs: the Informant's, Scid's in ASCII, and the
/// letters that stand for them in ChessBase's fonts.
#[rustfmt::skip]
const SIGNS: [(u8, &[&str]); 31] = [
    (1, &["!"]), (2, &["?"]), (3, &["!!", "‼"]), (4, &["??", "⁇"]), (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]), (7, &["□", "™"]), (10, &["="]), (13, &["∞", "~", "÷"]),
    (14, &["⩲", "+=", "+/=", "²"]), (15, &["⩱", "=+", "=/+", "³"]), (16, &["±", "+/-"]),
    (17, &["∓", "-/+", "µ"]), (18, &["+-"]), (19, &["-+"]), (20, &["+--"]), (21, &["--+"]),
    (22, &["⨀", "⊙", "zz"]), (32, &["⟳", "↻"]), (36, &["↑", "|^"]), (40, &["→", "->"]),
    (44, &["⯹", "=∞", "=/∞", "~=", "=/~", "©"]), (132, &["⇆", "⇄", "<=>"]), (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ", "/\\"]), (141, &["∇"]), (142, &["⌓", ">=", "≥", "¹"]), (143, &["≤", "<="]),
    (145, &["RR"]), (146, &["N", "TN"]), (201, &["D"]),
];

pub fn is_null_move(text: &str) -> bool {
    NULL_MOVES.contains(&text)
}

/// The move and what follows it. Either may be empty.
#[inline(always)]
pub fn split(word: &str) -> (&str, &str) {
    word.split_at(match word.as_bytes() {
        [b'$', ..] => 0,
        [.., b'1'..=b'8'] => word.len(),
        [.., b'1'..=b'8', b'+'] => word.len() - 1,
        _ => move_length(word),
    })
}

fn move_length(word: &str) -> usize {
    let bare = word.trim_end_matches(['!', '?']);
    if is_null_move(bare) {
        return bare.len();
    }
    // A move ends with its rank, or with the last O of castling, which may be Cyrillic.
    let body = word.trim_end_matches(|letter| !matches!(letter, '0'..='9' | 'O' | 'o' | 'О'));
    let rest = &word[body.len()..];
    if let [b'(', _, b')', ..] = rest.as_bytes() {
        return body.len() + 3;
    }
    let mut letters = rest.strip_prefix(['=', '/']).unwrap_or(rest).chars();
    let promotes = body.ends_with(['1', '8'])
        && letters.next().is_some_and(is_piece)
        && !MARKS.iter().any(|mark| rest.starts_with(mark))
        && !(rest.starts_with('N') && body.starts_with(char::is_uppercase));
    if promotes { word.len() - letters.as_str().len() } else { body.len() }
}

/// What signs say, or none if they are no signs. One that has no number is kept as a comment.
pub fn annotations(signs: &str, follow_check: bool) -> Option<Vec<Annotation>> {
    if let Some(number) = signs.strip_prefix('$') {
        return Some(vec![Annotation::Glyph(number.parse().ok()?)]);
    }
    let plain = with_hyphens(signs);
    // `Qh5+=` is a check and an equal position, but `Nf3+=` is White's edge.
    let after_check = plain.strip_prefix('+').filter(|_| follow_check).and_then(glyphs);
    let is_symbol = |letter: char| {
        !letter.is_numeric() && !is_piece(letter) && !letter.is_control() && !"}]".contains(letter)
    };
    let as_comment =
        || signs.chars().all(is_symbol).then(|| vec![Annotation::Comment(signs.into())]);
    after_check.or_else(|| glyphs(&plain)).or_else(as_comment)
}

/// Whether this may name a piece, in some language or font.
fn is_piece(letter: char) -> bool {
    letter.is_alphabetic() || matches!(letter, '♔'..='♟' | '¢'..='¦')
}

fn glyphs(mut text: &str) -> Option<Vec<Annotation>> {
    let mut glyphs = Vec::new();
    while !text.is_empty() {
        let signs = SIGNS
            .iter()
            .flat_map(|&(number, signs)| signs.iter().map(move |sign| (sign, Some(number))));
        let known = signs.chain(MARKS.iter().map(|mark| (mark, None)));
        let (sign, number) =
            known.filter(|(sign, _)| text.starts_with(*sign)).max_by_key(|(sign, _)| sign.len())?;
        glyphs.extend(number.map(Annotation::Glyph));
        text = &text[sign.len()..];
    }
    Some(glyphs)
}
