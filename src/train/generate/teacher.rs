//! A UCI engine in another process, asked for its best lines or its static scores.

use std::fmt::Write as _;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;

use crate::chess::{Board, Move};
use crate::notation::Input;
use crate::train::TrainError;

/// A teacher that ends on so many positions in a row is broken, not choosy.
const MOST_REFUSALS: u32 = 50;

/// Which engine labels the positions, and how hard it looks.
#[derive(Clone, Debug)]
pub struct TeacherSettings {
    pub program: PathBuf,
    pub labels: Labels,
    /// How many moves of a position lead to a label.
    pub lines: u8,
    /// Further UCI options, as names and values.
    pub options: Vec<(String, String)>,
}

/// Where a label comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    Search {
        depth: u8,
    },
    /// The answer to `eval`, which is no part of UCI but far cheaper than the shallowest search.
    Static,
}

/// What the teacher thinks of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub mv: Move,
    /// The answer that the teacher expects, if it names one.
    pub reply: Option<Move>,
    /// Centipawns for the side that plays the move, or plus or minus [`Line::MATE`].
    pub score: i16,
}

impl Line {
    pub const MATE: i16 = 30_000;
}

pub struct Teacher<'a> {
    settings: &'a TeacherSettings,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The positions on which it has ended since its last answer.
    refusals: u32,
}

impl<'a> Teacher<'a> {
    pub fn start(settings: &'a TeacherSettings) -> Result<Self, TrainError> {
        let mut command = Command::new(&settings.program);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(TrainError::io(&settings.program))?;
        let input = process.stdin.take().expect("the input is piped");
        let output = BufReader::new(process.stdout.take().expect("the output is piped"));
        let mut teacher = Self { settings, process, input, output, refusals: 0 };

        let mut commands = String::from("setoption name Hash value 2\n");
        teacher.ask("uci\n", "uciok", |text| {
            // Its random choice would blur the labels, and keep a seed from repeating a run.
            if text.starts_with("id name Banyan") {
                commands += "setoption name Variety value 0\n";
            }
        })?;
        commands += &format!("setoption name MultiPV value {}\n", settings.lines);
        for (name, value) in &settings.options {
            commands += &format!("setoption name {name} value {value}\n");
        }
        teacher.ask(&(commands + "isready\n"), "readyok", |_| {})?;
        if settings.labels == Labels::Static {
            teacher.check_eval()?;
        }
        Ok(teacher)
    }

    /// An engine ignores what it doesn't know, so only a later answer shows that none is coming.
    fn check_eval(&mut self) -> Result<(), TrainError> {
        let mut answers = false;
        self.ask("position startpos\neval\ngo depth 1\n", "bestmove", |text| {
            answers |= matches!(read_evaluation(text), Some(Ok(_)));
        })?;
        let problem = "gives no static score for 'eval'; let it label by search";
        if answers { Ok(()) } else { Err(self.fault(problem.into())) }
    }

    /// The static scores of positions without a check, in centipawns for the side to move; none for
    /// a position that the teacher refuses.
    pub fn static_scores(&mut self, boards: &[Board]) -> Result<Vec<Option<i16>>, TrainError> {
        let mut scores = Vec::with_capacity(boards.len());
        while scores.len() < boards.len() {
            let answers = self.scores_until_refusal(&boards[scores.len()..])?;
            self.refusals *= u32::from(answers.is_empty());
            scores.extend(answers.into_iter().map(Some));
            if scores.len() < boards.len() {
                scores.push(None);
                self.restart("ended before it answered 'eval'")?;
            }
        }
        Ok(scores)
    }

    fn scores_until_refusal(&mut self, boards: &[Board]) -> Result<Vec<i16>, TrainError> {
        let mut commands = String::new();
        for board in boards {
            let _ = writeln!(commands, "position fen {}\neval", board.without_clock());
        }
        // A teacher that buffers its output has to flush it for this.
        commands += "isready\n";

        let (input, output, mut is_ready) = (&mut self.input, &mut self.output, false);
        let lines = std::iter::from_fn(|| Input::read(output).ok().flatten()).take_while(|line| {
            is_ready = line.text().starts_with("readyok");
            !is_ready
        });
        let answers = lines.filter_map(|line| read_evaluation(line.text())).take(boards.len() + 1);
        let scores: Result<Vec<_>, &str> = thread::scope(|scope| {
            // With one thread, both programs could wait for the other to empty a pipe.
            scope.spawn(|| input.write_all(commands.as_bytes()));
            let scores: Result<Vec<_>, _> = answers.collect();
            if !scores.as_ref().is_ok_and(|scores| scores.len() == boards.len()) {
                // Ending the teacher frees the writer.
                drop(self.process.kill());
            }
            scores
        });
        let scores = scores.map_err(|problem| self.fault(problem.into()))?;
        // Answers don't name their position, so after a gap each would label the wrong one.
        if scores.len() > boards.len() || is_ready && scores.len() < boards.len() {
            return Err(self.fault("did not answer each 'eval' once".into()));
        }
        let for_mover = |(board, score): (&Board, i16)| score * board.side_to_move().sign() as i16;
        Ok(boards.iter().zip(scores).map(for_mover).collect())
    }

    /// The best lines in a position that has a legal move, best first; none if the teacher refuses it.
    pub fn best_lines(&mut self, board: &Board, depth: u8) -> Result<Vec<Line>, TrainError> {
        let mut lines = vec![None; self.settings.lines.into()];
        let commands = format!("position fen {}\ngo depth {depth}\n", board.without_clock());
        let answer = self.ask(&commands, "bestmove", |text| {
            if let Some((rank, line)) = read_info(board, text)
                && let Some(slot) = lines.get_mut(rank)
            {
                *slot = Some(line);
            }
        });
        if answer.is_err() {
            return self.restart("ended before it said 'bestmove'").map(|()| Vec::new());
        }
        self.refusals = 0;
        let lines: Vec<Line> = lines.into_iter().flatten().collect();
        if lines.is_empty() {
            return Err(self.fault(format!("gave no score with a legal move for {board}")));
        }
        Ok(lines)
    }

    /// Stockfish exits on a position that no game can reach, which should cost only that position.
    fn restart(&mut self, problem: &str) -> Result<(), TrainError> {
        let refusals = self.refusals + 1;
        if refusals == MOST_REFUSALS {
            return Err(self.fault(format!("{problem}, {refusals} times in a row")));
        }
        *self = Self::start(self.settings)?;
        self.refusals = refusals;
        Ok(())
    }

    /// Sends commands and passes on each line of the answer before the one that starts with `last`.
    fn ask(
        &mut self,
        commands: &str,
        last: &str,
        mut read: impl FnMut(&str),
    ) -> Result<(), TrainError> {
        let is_alive = self.input.write_all(commands.as_bytes()).is_ok();
        while is_alive && let Ok(Some(line)) = Input::read(&mut self.output) {
            if line.text().starts_with(last) {
                return Ok(());
            }
            read(line.text());
        }
        Err(self.fault(format!("ended before it said '{last}'")))
    }

    fn fault(&self, problem: String) -> TrainError {
        TrainError::Teacher { program: self.settings.program.clone(), problem }
    }
}

impl Drop for Teacher<'_> {
    fn drop(&mut self) {
        // Either call fails only if the process has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// White's centipawns, if this is the last line of Stockfish's or Banyan's answer to `eval`.
fn read_evaluation(text: &str) -> Option<Result<i16, &'static str>> {
    let rest = text.strip_prefix("Final evaluation").or_else(|| {
        Some(text.trim_end().strip_suffix(" for White")?.split_once(" evaluation:")?.1)
    })?;
    let word = rest.trim_start_matches(':').split_ascii_whitespace().next();
    let pawns = word.and_then(|word| word.parse::<f32>().ok()).filter(|pawns| pawns.is_finite());
    let centipawns = pawns.map(|pawns| within_range((pawns * 100.0).round() as i32));
    Some(centipawns.ok_or("answered 'eval' without a number"))
}

fn within_range(centipawns: i32) -> i16 {
    centipawns.clamp(-20_000, 20_000) as i16
}

/// The rank, from 0, and the content of an `info` line that has an exact score and a legal move.
fn read_info(board: &Board, text: &str) -> Option<(usize, Line)> {
    let mut words = text.strip_prefix("info ")?.split_ascii_whitespace();
    let (mut rank, mut score) = (0, None);
    loop {
        match words.next()? {
            "multipv" => rank = words.next()?.parse::<usize>().ok()?.checked_sub(1)?,
            "cp" => score = Some(within_range(words.next()?.parse().ok()?)),
            "mate" => {
                score = Some(if words.next()?.starts_with('-') { -Line::MATE } else { Line::MATE })
            }
            "string" | "lowerbound" | "upperbound" => return None,
            "pv" => break,
            _ => {}
        }
    }
    let mv = board.parse_coordinates(words.next()?).ok()?;
    let reply = words.next().and_then(|reply| board.after(mv).parse_coordinates(reply).ok());
    Some((rank, Line { mv, reply, score: score? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_verdict_of_eval_is_read() {
        let cases = [
            ("Final evaluation       +0.29 (white side) [with scaled NNUE, ...]\n", Some(Some(29))),
            ("Final evaluation: -1.15 (white side)\r\n", Some(Some(-115))),
            ("Neural evaluation: -0.07 for White\r\n", Some(Some(-7))),
            ("Final evaluation +999.00 (white side)\n", Some(Some(20_000))),
            ("Final evaluation: none (in check)\n", Some(None)),
            ("Final evaluation nan\n", Some(None)),
            ("NNUE evaluation        +0.21 (white side)\n", None),
            ("readyok\n", None),
        ];
        for (text, expected) in cases {
            assert_eq!(read_evaluation(text).map(Result::ok), expected, "{text}");
        }
    }
}
