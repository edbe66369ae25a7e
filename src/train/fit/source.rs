//! Fitted weights written out as the Rust source that the evaluation is built from.

use super::sample::RealPair;
use crate::eval::classical::layout::TABLES;

const HEADER: &str = "\
//! Written by `banyan fit`; change these by running it again. `layout.rs` says what each means.

use super::Pair;
use super::layout::Weights;

const fn p(middlegame: i32, ending: i32) -> Pair {
    Pair::new(middlegame, ending)
}

pub static WEIGHTS: Weights = Weights {
";

/// A longer list is broken into rows as wide as the board.
const LONGEST_ROW: usize = 15;

pub fn source(mut weights: &[RealPair]) -> String {
    let mut text = HEADER.to_owned();
    for table in TABLES {
        let (entries, rest) = weights.split_at(table.size());
        text += &format!("    {}: {},\n", table.name, array(entries, table.shape, 1));
        weights = rest;
    }
    text + "};\n"
}

fn array(entries: &[RealPair], shape: &[usize], depth: usize) -> String {
    let lines: Vec<String> = match *shape {
        [] => return row(entries),
        [length] if length <= LONGEST_ROW => return format!("[{}]", row(entries)),
        [_] => entries.chunks(8).map(row).collect(),
        [length, ref inner @ ..] => entries
            .chunks(entries.len() / length)
            .map(|part| array(part, inner, depth + 1))
            .collect(),
    };
    let indent = "    ".repeat(depth);
    format!("[\n{indent}    {},\n{indent}]", lines.join(&format!(",\n{indent}    ")))
}

fn row(entries: &[RealPair]) -> String {
    let pair =
        |pair: &RealPair| format!("p({:3},{:3})", pair[0].round() as i32, pair[1].round() as i32);
    entries.iter().map(pair).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use crate::eval::classical::weights::WEIGHTS;
    use crate::train::fit::to_real;

    #[test]
    fn the_built_in_weights_are_written_back_as_their_own_source() {
        let built_from = include_str!("../../eval/classical/weights.rs");
        assert!(super::source(&to_real(&WEIGHTS)).lines().eq(built_from.lines()));
    }
}
