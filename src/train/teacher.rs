//! A UCI engine in another process, asked for its best lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::TrainError;
use crate::chess::{Board, Move};

/// Which engine labels the positions, and how hard it looks.
#[derive(Clone, Debug)]
pub struct TeacherSettings {
    pub program: PathBuf,
    pub depth: u8,
    /// How many of the best moves are scored in each position.
    pub lines: u8,
    /// Further UCI options, as names and values.
    pub options: Vec<(String, String)>,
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
}

impl<'a> Teacher<'a> {
    pub fn start(settings: &'a TeacherSettings) -> Result<Self, TrainError> {
        let mut command = Command::new(&settings.program);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(TrainError::io(&settings.program))?;
        let input = process.stdin.take().expect("the input is piped");
        let output = BufReader::new(process.stdout.take().expect("the output is piped"));
        let mut teacher = Self { settings, process, input, output };

        teacher.ask("uci\n", "uciok", |_| {})?;
        let mut commands = String::from("setoption name Hash value 2\n");
        commands += &format!("setoption name MultiPV value {}\n", settings.lines);
        for (name, value) in &settings.options {
            commands += &format!("setoption name {name} value {value}\n");
        }
        teacher.ask(&(commands + "isready\n"), "readyok", |_| {})?;
        Ok(teacher)
    }

    /// The best lines in a position that has a legal move, best first; never none.
    pub fn best_lines(&mut self, board: &Board) -> Result<Vec<Line>, TrainError> {
        let mut lines = vec![None; self.settings.lines.into()];
        let commands = format!("position fen {board}\ngo depth {}\n", self.settings.depth);
        self.ask(&commands, "bestmove", |text| {
            if let Some((rank, line)) = read_info(board, text)
                && let Some(slot) = lines.get_mut(rank)
            {
                *slot = Some(line);
            }
        })?;
        let lines: Vec<Line> = lines.into_iter().flatten().collect();
        if lines.is_empty() {
            return Err(self.fault(format!("gave no score with a legal move for {board}")));
        }
        Ok(lines)
    }

    /// Sends commands and passes on each line of the answer before the one that starts with `last`.
    fn ask(
        &mut self,
        commands: &str,
        last: &str,
        mut read: impl FnMut(&str),
    ) -> Result<(), TrainError> {
        const LONGEST_LINE: u64 = 1 << 16;
        let mut alive = self.input.write_all(commands.as_bytes()).is_ok();
        let mut line = Vec::new();
        while alive {
            line.clear();
            let length = self.output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            alive = matches!(length, Ok(1..));
            if line.starts_with(last.as_bytes()) {
                return Ok(());
            }
            read(&String::from_utf8_lossy(&line));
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

/// The rank, from 0, and the content of an `info` line that has an exact score and a legal move.
fn read_info(board: &Board, text: &str) -> Option<(usize, Line)> {
    let mut words = text.strip_prefix("info ")?.split_ascii_whitespace();
    let (mut rank, mut score) = (0, None);
    loop {
        match words.next()? {
            "multipv" => rank = words.next()?.parse::<usize>().ok()?.checked_sub(1)?,
            "cp" => score = Some(words.next()?.parse::<i32>().ok()?.clamp(-20_000, 20_000) as i16),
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
