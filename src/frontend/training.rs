//! The subcommands of the `train` feature.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::train::{self, Generation, TeacherSettings};

#[derive(Subcommand)]
pub enum Command {
    /// Play games and store their positions with scores; run it again to resume
    Generate(GenerateArguments),
}

#[derive(Args)]
pub struct GenerateArguments {
    /// The data file to create or add to
    output: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, value_name = "N")]
    positions: u64,
    /// The UCI engine that plays and labels [default: Banyan itself]
    #[arg(long, value_name = "PROGRAM")]
    teacher: Option<PathBuf>,
    /// The depth of the teacher's search
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..))]
    depth: u8,
    /// Label the positions after this many of the best moves (MultiPV)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    lines: u8,
    /// A UCI option for the teacher; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    if text.contains(char::is_control) {
        return Err("an option can't hold control characters");
    }
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl Command {
    pub fn run(self) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Generate(arguments) => generate(arguments),
        }
    }
}

fn generate(arguments: GenerateArguments) -> Result<(), Box<dyn Error>> {
    let GenerateArguments { output, positions, teacher, depth, lines, options, threads } =
        arguments;
    let program = teacher.map_or_else(std::env::current_exe, Ok)?;
    let teacher = TeacherSettings { program, depth, lines, options };
    let job = Generation { output, positions, threads: threads_or_cores(threads), teacher };
    let bar = progress_bar(positions);
    train::generate(&job, |count| bar.set_position(count))?;
    bar.finish_and_clear();
    println!("{} holds {} positions", job.output.display(), bar.position());
    Ok(())
}

fn threads_or_cores(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

fn progress_bar(positions: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(positions).with_style(style)
}
