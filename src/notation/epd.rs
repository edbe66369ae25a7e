//! Extended Position Description: on each line a position, then operations such as `bm Qg6;`.

use std::str::FromStr;

use super::san::MARKS;
use super::{EpdError, excerpt};
use crate::chess::{Board, Move};

/// One line of an EPD file.
#[derive(Debug)]
pub struct Epd<'a> {
    pub board: Board,
    pub operations: Vec<Operation<'a>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Operation<'a> {
    pub opcode: &'a str,
    /// Without their quotes.
    pub operands: Vec<&'a str>,
}

impl<'a> Epd<'a> {
    pub const LONGEST_LINE: usize = 65_536;

    /// Reads every line that is neither blank nor a comment, and gives its number, from 1.
    pub fn lines(text: &'a str) -> impl Iterator<Item = (usize, Result<Self, EpdError>)> {
        let records = (1..).zip(text.lines()).filter(|(_, line)| Self::is_record(line));
        records.map(|(number, line)| (number, Self::parse(line)))
    }

    /// Whether the line is neither blank nor a comment.
    pub fn is_record(line: &str) -> bool {
        let line = line.trim_start();
        !line.is_empty() && !line.starts_with(';') && !is_comment(line)
    }

    /// The position may have a FEN's two counters, and a semicolon after it.
    pub fn parse(line: &'a str) -> Result<Self, EpdError> {
        let line = line.trim();
        if line.len() > Self::LONGEST_LINE {
            return Err(EpdError::TooLong(Self::LONGEST_LINE));
        }
        let (fen, rest) = split_position(line);
        let mut epd = Self { board: fen.parse()?, operations: read_operations(rest)? };
        if let Some(clock) = epd.operation("hmvc") {
            let mut setup = epd.board.to_setup();
            setup.halfmove_clock = clock.number()?;
            epd.board = Board::from_setup(&setup).expect("no clock makes a position invalid");
        }
        Ok(epd)
    }

    pub fn operation(&self, opcode: &str) -> Option<&Operation<'a>> {
        self.operations.iter().find(|operation| operation.is(opcode))
    }

    /// The moves that the operations with this opcode list.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, EpdError> {
        let is_remark = |word: &str| word.trim_matches(MARKS).is_empty() || word == "e.p.";
        let is_mate = |word: &str| opcode == "bm" && mate_length(word).is_some();
        (self.words(opcode).iter())
            .filter(|word| !is_remark(word) && !is_mate(word))
            .map(|word| Ok(self.board.parse_san(word)?))
            .collect()
    }

    /// In how many moves the side to move mates, or if negative is mated: `dm 5`, or `bm #5`.
    pub fn mate(&self) -> Result<Option<i32>, EpdError> {
        let direct = self.operation("dm").map(Operation::number).transpose()?;
        Ok(direct.or_else(|| self.words("bm").iter().find_map(|word| mate_length(word))))
    }

    /// The operands cut at blanks and commas, but with a promotion such as `f8 = Q` in one piece.
    fn words(&self, opcode: &str) -> Vec<String> {
        let operations = self.operations.iter().filter(|operation| operation.is(opcode));
        let operands = operations.flat_map(|operation| &operation.operands);
        let mut words: Vec<String> = Vec::new();
        for word in
            operands.flat_map(|operand| operand.split([',', ' '])).filter(|word| !word.is_empty())
        {
            match words.last_mut() {
                Some(last) if last.ends_with('=') || word.starts_with('=') => *last += word,
                _ => words.push(word.into()),
            }
        }
        words
    }
}

fn mate_length(word: &str) -> Option<i32> {
    word.strip_prefix('#')?.parse().ok()
}

impl Operation<'_> {
    fn is(&self, opcode: &str) -> bool {
        self.opcode.eq_ignore_ascii_case(opcode)
    }

    /// The only operand, as a number.
    pub fn number<T: FromStr>(&self) -> Result<T, EpdError> {
        let operands = self.operands.join(" ");
        operands.parse().map_err(|_| EpdError::NotANumber {
            opcode: excerpt(self.opcode),
            operands: excerpt(&operands),
        })
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// The first word, which is empty at a semicolon, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find(|letter: char| letter.is_whitespace() || letter == ';');
    text.split_at(end.unwrap_or(text.len()))
}

fn split_position(line: &str) -> (&str, &str) {
    let mut rest = line;
    for field in 0..6 {
        let (word, after) = split_word(rest);
        if field >= 4 && !word.starts_with(|letter: char| letter.is_ascii_digit()) {
            break;
        }
        rest = after;
    }
    line.split_at(line.len() - rest.len())
}

fn read_operations(mut text: &str) -> Result<Vec<Operation<'_>>, EpdError> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ';');
        if text.is_empty() || is_comment(text) {
            return Ok(operations);
        }
        let (opcode, rest) = split_word(text);
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if !opcode.starts_with(char::is_alphabetic) || !opcode.chars().all(is_name) {
            return Err(EpdError::NotAnOpcode(excerpt(opcode)));
        }
        let operands;
        (operands, text) = read_operands(rest)?;
        operations.push(Operation { opcode, operands });
    }
}

/// The operands up to the next semicolon outside quotes, and what follows them.
fn read_operands(mut text: &str) -> Result<(Vec<&str>, &str), EpdError> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let mut operands = Vec::new();
    loop {
        text = text.trim_start();
        let (operand, rest) = match text.strip_prefix(QUOTES) {
            Some(quoted) => quoted.split_once(QUOTES).ok_or(EpdError::UnclosedQuote)?,
            None if text.is_empty() || text.starts_with(';') => return Ok((operands, text)),
            None => split_word(text),
        };
        operands.push(operand);
        text = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 w Q -";

    #[test]
    fn loosely_typed_lines_read_like_the_strict_one() {
        let endings = [
            r#" bm Ra8+ O-O-O; id "a";"#,
            " 0 1 bm Ra8 0-0-0; id a",
            "  ; bm Ra8 + O-O-O ; id a ",
            " 0 1;BM\tRa8+, O-O-O;;id “a”; # remark",
            r#" c0 "x; bm Kd1"; bm "a1a8 e1c1"; id "a";"#,
            " bm Ra8; bm O-O-O; id a;",
        ];
        for ending in endings {
            let line = format!("{ROOK}{ending}");
            let epd = Epd::parse(&line).unwrap();
            assert_eq!(epd.board, ROOK.parse().unwrap(), "{line}");
            assert_eq!(epd.board.sorted_sans(epd.moves("bm").unwrap()), ["O-O-O", "Ra8+"]);
            assert_eq!(epd.operation("id").unwrap().operands, ["a"], "{line}");
        }
    }

    #[test]
    fn a_promotion_may_have_blanks_and_a_best_move_may_be_a_mate() {
        let cases: [(_, &[_], _); 7] = [
            ("bm f8 = Q;", &["f8=Q"], None),
            ("bm f8 =N Kd1 f8= R+", &["Kd1", "f8=N", "f8=R"], None),
            ("bm \"f8  =  Q\" #", &["f8=Q"], None),
            ("bm #5;", &[], Some(5)),
            ("bm #-3;", &[], Some(-3)),
            ("bm f8=Q #+12", &["f8=Q"], Some(12)),
            ("dm -2", &[], Some(-2)),
        ];
        for (ending, moves, mate) in cases {
            let line = format!("8/5P2/8/8/k7/8/8/4K3 w - - {ending}");
            let epd = Epd::parse(&line).unwrap();
            assert_eq!(epd.board.sorted_sans(epd.moves("bm").unwrap()), moves, "{ending}");
            assert_eq!(epd.mate().unwrap(), mate, "{ending}");
        }
    }

    #[test]
    fn the_halfmove_clock_comes_from_a_field_or_an_operation() {
        for ending in ["98 70", "98;", "hmvc 98;"] {
            let board = Epd::parse(&format!("{ROOK} {ending}")).unwrap().board;
            assert_eq!(board.halfmove_clock(), 98);
        }
    }

    #[test]
    fn lines_keep_their_numbers_past_blanks_and_comments() {
        let text = format!("# title\n\n{ROOK}\n  // remark\n; remark\nnonsense\n{ROOK}");
        let lines: Vec<_> = Epd::lines(&text).map(|(number, epd)| (number, epd.is_ok())).collect();
        assert_eq!(lines, [(3, true), (6, false), (7, true)]);
    }

    #[test]
    fn a_bad_line_names_its_fault() {
        let cases = [
            ("8/8 w; bm e4".into(), "a FEN has 4 to 6 fields, not 2"),
            (format!("{ROOK} id \"open"), "a quotation mark is never closed"),
            (format!("{ROOK} 0 1 20 400"), "'20' is not the name of an operation"),
            (format!("{ROOK}; D1=16"), "'D1=16' is not the name of an operation"),
            (format!("{ROOK} hmvc 1 2"), "hmvc takes one whole number, not '1 2'"),
            (format!("{ROOK} c0 {}", "x".repeat(65_536)), "the line is longer than 65536 bytes"),
        ];
        for (line, message) in cases {
            assert_eq!(Epd::parse(&line).unwrap_err().to_string(), message);
        }
    }
}
