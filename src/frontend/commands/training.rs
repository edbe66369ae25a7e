//! The subcommands of the `train` feature.

use std::error::Error;
use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::platform::cpu;
use crate::train::{
    self, Branches, Collection, Generation, Labels, Origin, TeacherSettings, Training,
    TrainingProgress,
};

#[derive(Subcommand)]
pub enum Command {
    /// Play games and store their positions with scores; run it again to resume
    Generate(GenerateArguments),
    /// Train a network on stored positions; run it again to resume
    Train(TrainArguments),
}

#[derive(Args)]
pub struct TrainArguments {
    /// Files written by `generate`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to write; its checkpoint is kept beside it
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How many positions to train on in all, passing over the data as often as that takes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 60))]
    positions: u64,
    /// Start from this network, or from `built-in`, rather than from random weights; if given
    /// several times, from their mean
    #[arg(long, value_name = "NETWORK")]
    from: Vec<PathBuf>,
    /// The width of an accumulator; a network of --from grows to it [default: its own, or 384]
    #[arg(long, value_name = "N")]
    neurons: Option<usize>,
    /// The highest learning rate, which then falls along a cosine
    #[arg(long, default_value_t = 0.0015, value_parser = fraction)]
    rate: f32,
    /// How much of the target comes from the game's result rather than the score
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or("it has to be a number from 0 to 1")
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
    /// Take the teacher's static score, from its command `eval`, rather than let it search
    #[arg(long, conflicts_with = "depth")]
    eval: bool,
    /// Label the positions after this many of the best moves; with --eval, as many side lines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    lines: u8,
    /// After each labelled move, Banyan plays this many quick ones that get no label
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u8,
    /// Start most games in a position of one of these
    #[arg(long, value_name = "GAMES.pgn")]
    games: Option<PathBuf>,
    /// The length of a game that starts so
    #[arg(long, value_name = "N", default_value_t = 12, requires = "games", value_parser = value_parser!(u16).range(1..))]
    plies: u16,
    /// In such a game, label positions of a search of this many nodes rather than side lines
    #[arg(long, value_name = "N", requires_all = ["games", "eval"], value_parser = value_parser!(u64).range(100..=1_000_000))]
    nodes: Option<u64>,
    /// A UCI option for the teacher; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Repeats a run on one thread, if the teacher repeats itself too [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
            Self::Train(arguments) => train(arguments),
        }
    }
}

fn generate(arguments: GenerateArguments) -> Result<(), Box<dyn Error>> {
    let GenerateArguments {
        output,
        positions,
        teacher,
        depth,
        eval,
        lines,
        skip,
        games,
        plies,
        nodes,
        options,
        seed,
        threads,
    } = arguments;
    let program = teacher.map_or_else(std::env::current_exe, Ok)?;
    let labels = if eval { Labels::Static } else { Labels::Search { depth } };
    let teacher = TeacherSettings { program, labels, lines, options };
    let threads = threads_or_cores(threads);
    let collection = games.as_deref().map(Collection::read).transpose()?;
    if let Some(collection) = &collection {
        let (games, skipped) = (collection.games(), collection.skipped());
        writeln!(stdout(), "games read: {games}; broken, empty or repeated: {skipped}")?;
    }
    let branches = collection.map(|collection| Branches { collection, plies: plies.into(), nodes });
    let job = Generation { output, positions, skip, seed, threads, teacher, branches };
    let bar = progress_bar(positions);
    train::generate(&job, |count| bar.set_position(count))?;
    bar.finish_and_clear();
    writeln!(stdout(), "{} holds {} positions", job.output.display(), bar.position())?;
    Ok(())
}

fn train(arguments: TrainArguments) -> Result<(), Box<dyn Error>> {
    let TrainArguments { data, output, positions, from, neurons, rate, result_weight, threads } =
        arguments;
    let origin = |name: PathBuf| {
        if name.as_os_str() == "built-in" { Origin::BuiltIn } else { Origin::File(name) }
    };
    let origins = from.into_iter().map(origin).collect();
    let job = Training { data, output, origins, neurons, positions, rate, result_weight };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads_or_cores(threads)).build()?;
    let bar = progress_bar(positions);
    let show = |progress| match progress {
        TrainingProgress::Positions(count) => bar.set_position(count),
        TrainingProgress::Saved { positions, loss, held_out_loss } => {
            let held_out = held_out_loss.map_or("no games".into(), |loss| format!("{loss:.6}"));
            let news = format!("{positions} positions: loss {loss:.6}, held out {held_out}");
            // A long run is worth finishing even if nobody hears of it.
            let _ = bar.suspend(|| writeln!(stdout(), "{news}"));
        }
    };
    pool.install(|| train::train(&job, show))?;
    bar.finish_and_clear();
    writeln!(stdout(), "wrote {}", job.output.display())?;
    Ok(())
}

fn threads_or_cores(threads: Option<NonZeroUsize>) -> usize {
    threads.unwrap_or_else(cpu::cores).get()
}

fn progress_bar(positions: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(positions).with_style(style)
}
