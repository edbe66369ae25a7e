//! Every option, declared once. The front ends list them from here.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{Engine, EngineError, Notice};
use crate::eval::Evaluation;
use crate::level::{FULL_SKILL, RATINGS};
use crate::notation::excerpt;
use crate::search::{Probing, Searcher};

/// The one option that a front end carries out itself, since only it sees the protocol's lines.
pub const LOG_FILE: &str = "Debug Log File";

/// The values of the options that are plain data.
pub struct Options {
    pub mebibytes: i32,
    pub variety: i32,
    pub seed: i32,
    pub overhead_ms: i32,
    pub minimum_ms: i32,
    pub evaluation: Evaluation,
    pub selective: bool,
    pub lines: i32,
    pub chess960: bool,
    pub show_wdl: bool,
    pub analyse_mode: bool,
    pub limit_strength: bool,
    pub elo: i32,
    pub skill: i32,
    pub own_book: bool,
    pub contempt: i32,
    pub nodes_per_ms: i32,
    pub probing: Probing,
}

impl Options {
    pub(super) const DEFAULT: Self = Self {
        mebibytes: Searcher::DEFAULT_MEBIBYTES as i32,
        variety: 10,
        seed: 0,
        overhead_ms: 10,
        minimum_ms: 0,
        evaluation: Evaluation::Neural,
        selective: true,
        lines: 1,
        chess960: false,
        show_wdl: false,
        analyse_mode: false,
        limit_strength: false,
        elo: 1500,
        skill: FULL_SKILL as i32,
        own_book: false,
        contempt: 0,
        nodes_per_ms: 0,
        probing: Probing::DEFAULT,
    };
}

/// Declares an option that only sets its field of [`Options`].
macro_rules! field {
    ($kind:ident $name:literal, $($field:ident).+ $(, $range:expr)?) => {
        $kind($name, Options::DEFAULT.$($field).+, $($range,)? |engine, value| {
            engine.options.$($field).+ = value;
            Ok(())
        })
    };
}

/// All options, in the order in which they are shown.
pub static DECLARATIONS: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
    let elo_range = *RATINGS.start() as i32..=*RATINGS.end() as i32;
    let standard = [
        spin("Hash", Options::DEFAULT.mebibytes, 1..=1 << 20, Engine::set_table_size),
        spin("Threads", 1, 1..=512, Engine::set_threads),
        button("Clear Hash", |engine| engine.searcher.clear()),
        field!(spin "Variety", variety, 0..=200),
        field!(spin "Seed", seed, 0..=i32::MAX),
        field!(spin "Move Overhead", overhead_ms, 0..=5000),
        field!(spin "Minimum Thinking Time", minimum_ms, 0..=60_000),
        field!(spin "nodestime", nodes_per_ms, 0..=10_000),
        field!(spin "Contempt", contempt, -100..=100),
        field!(combo "Evaluation", evaluation),
        field!(check "Selective", selective),
        // It only tells a GUI that `go ponder` is understood.
        check("Ponder", false, |_, _| Ok(())),
        field!(spin "MultiPV", lines, 1..=218),
        field!(check "UCI_Chess960", chess960),
        field!(check "UCI_ShowWDL", show_wdl),
        field!(check "UCI_AnalyseMode", analyse_mode),
        field!(check "UCI_LimitStrength", limit_strength),
        field!(spin "UCI_Elo", elo, elo_range),
        field!(spin "Skill Level", skill, 0..=FULL_SKILL as i32),
        field!(check "OwnBook", own_book),
        path("BookFile", Engine::open_book),
        path("SyzygyPath", Engine::open_tablebases),
        field!(spin "SyzygyProbeLimit", probing.pieces, 0..=7),
        field!(spin "SyzygyProbeDepth", probing.depth, 1..=100),
        field!(check "Syzygy50MoveRule", probing.fifty_move_rule),
        path("EvalFile", Engine::load_network),
        path(LOG_FILE, |_, _| Ok(Vec::new())),
    ];
    standard.into_iter().chain(search_parameters()).collect()
});

#[cfg(feature = "tune")]
fn search_parameters() -> impl Iterator<Item = Declaration> {
    crate::search::PARAMETERS.iter().map(|parameter| {
        spin(parameter.name, parameter.default, parameter.min..=parameter.max, |_, value| {
            parameter.set(value);
            Ok(())
        })
    })
}

#[cfg(not(feature = "tune"))]
fn search_parameters() -> impl Iterator<Item = Declaration> {
    std::iter::empty()
}

pub(super) type Applied = Result<Vec<Notice>, EngineError>;
type Apply = dyn Fn(&mut Engine, &str) -> Applied + Send + Sync;

/// An option: its name, the values it takes, and what setting it does.
pub struct Declaration {
    pub name: &'static str,
    pub kind: Kind,
    pub(super) apply: Box<Apply>,
}

/// The values that an option takes.
pub enum Kind {
    Button,
    Check { default: bool },
    Spin { default: i32, min: i32, max: i32 },
    Combo { default: String, choices: Vec<String> },
    Path,
}

impl Declaration {
    /// Case and blanks don't count, so that XBoard's one-word names match too.
    pub fn is_named(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|&byte| byte != b' ').map(|byte| byte.to_ascii_lowercase())
        }
        letters(self.name).eq(letters(name))
    }

    pub fn find(name: &str) -> Option<&'static Self> {
        DECLARATIONS.iter().find(|option| option.is_named(name))
    }
}

trait Setter<T>: Fn(&mut Engine, T) -> Result<(), EngineError> + Send + Sync + 'static {}
impl<T, F: Fn(&mut Engine, T) -> Result<(), EngineError> + Send + Sync + 'static> Setter<T> for F {}

fn button(name: &'static str, press: fn(&mut Engine)) -> Declaration {
    let apply = move |engine: &mut Engine, _: &str| {
        press(engine);
        Ok(Vec::new())
    };
    Declaration { name, kind: Kind::Button, apply: Box::new(apply) }
}

fn check(name: &'static str, default: bool, set: impl Setter<bool>) -> Declaration {
    let apply = move |engine: &mut Engine, text: &str| {
        let value = match text.to_ascii_lowercase().as_str() {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return Err(bad_value(name, text, "true or false")),
        };
        set(engine, value).map(|()| Vec::new())
    };
    Declaration { name, kind: Kind::Check { default }, apply: Box::new(apply) }
}

fn spin(
    name: &'static str,
    default: i32,
    range: RangeInclusive<i32>,
    set: impl Setter<i32>,
) -> Declaration {
    let (min, max) = range.into_inner();
    let apply = move |engine: &mut Engine, text: &str| {
        let number = text.parse::<f64>().ok().filter(|number| !number.is_nan());
        let wanted = number.ok_or_else(|| bad_value(name, text, "a number"))?.round();
        let value = (wanted as i32).clamp(min, max);
        set(engine, value)?;
        let is_clamped = f64::from(value) != wanted;
        Ok(Vec::from_iter(is_clamped.then_some(Notice::Clamped { option: name, value })))
    };
    Declaration { name, kind: Kind::Spin { default, min, max }, apply: Box::new(apply) }
}

fn combo(name: &'static str, default: Evaluation, set: impl Setter<Evaluation>) -> Declaration {
    let choices = Evaluation::ALL.map(|choice| choice.to_string());
    let kind = Kind::Combo { default: default.to_string(), choices: choices.to_vec() };
    let apply = move |engine: &mut Engine, text: &str| {
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
        let index = index.ok_or_else(|| bad_value(name, text, &choices.join(" or ")))?;
        set(engine, Evaluation::ALL[index]).map(|()| Vec::new())
    };
    Declaration { name, kind, apply: Box::new(apply) }
}

fn path(name: &'static str, open: fn(&mut Engine, &str) -> Applied) -> Declaration {
    Declaration { name, kind: Kind::Path, apply: Box::new(open) }
}

fn bad_value(option: &'static str, text: &str, expected: &str) -> EngineError {
    EngineError::BadValue { option, text: excerpt(text), expected: expected.into() }
}
