//! The report about a player, for the terminal. Its errors are numbered, and each figure is followed
//! by the numbers of those that it counts.

use std::fmt::Write;

use anstyle::Style;

use super::text::style;
use crate::review::player::{Group, Report, Slip};

/// The report with colour for `anstream`. The tables come last, where they stay on the screen.
pub fn text(report: &Report) -> String {
    let Report { names, wins, draws, losses, moves, decided_moves, errors, by, .. } = report;
    let bold = Style::new().bold();
    let mut text = format!("{bold}Report on {}{bold:#}\n\n", names.join(" / "));
    let width = errors.len().to_string().len();
    for (number, slip) in (1..).zip(errors) {
        let _ = writeln!(text, "{number:width$}  {}", line(slip));
    }
    let gap = if errors.is_empty() { "" } else { "\n" };
    let _ = write!(
        text,
        "{gap}Games: {} ({wins} won, {draws} drawn, {losses} lost)",
        report.games.len()
    );
    if let Some(accuracy) = report.accuracy {
        let _ = write!(text, ". Accuracy: {:.0}%", accuracy.0);
    }
    let _ = write!(text, ".\nErrors (mistakes and blunders): {}. Moves: {moves}", errors.len());
    let _ = write!(text, ", leaving out {decided_moves} made when the game was already decided.");

    let tables = [
        ("By kind", &by.kind),
        ("By phase", &by.phase),
        ("By colour", &by.color),
        ("By time left", &by.time_left),
        ("By opening", &by.opening),
    ];
    let labels = tables.iter().flat_map(|(heading, groups)| {
        groups.iter().map(|group| group.name.as_str()).chain([*heading])
    });
    let width = labels.map(|label| label.chars().count()).max().unwrap_or(0);
    for (heading, groups) in tables {
        let Some(first) = groups.first() else { continue };
        let rates = if first.moves.is_some() { "Moves  Per 100" } else { "" };
        let _ = write!(text, "\n\n{bold}{heading:width$}  Errors  {rates:14}  Which{bold:#}");
        for group in groups {
            let _ = write!(text, "\n{}", row(group, width).trim_end());
        }
    }
    text
}

fn line(Slip { game, mv, judgement, text, url, .. }: &Slip) -> String {
    let (style, sign) = (style(*judgement), judgement.sign());
    let url = url.as_ref().map_or(String::new(), |url| format!(" {url}"));
    format!("Game {game}, {style}{}{sign}{style:#} {text}{url}", mv.numbered())
}

fn row(Group { name, moves, errors }: &Group, width: usize) -> String {
    let rate = |moves| format!("{moves:5}  {:7.1}", 100.0 * errors.len() as f64 / moves as f64);
    let rates = moves.map_or(String::new(), rate);
    format!("{name:width$}  {:6}  {rates:14}  {}", errors.len(), numbers(errors))
}

/// Indices as numbers from 1, with a run of several as `3-7`.
fn numbers(indices: &[usize]) -> String {
    let runs = indices.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    runs.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_its_rate_and_the_numbers_of_its_errors() {
        let group = Group { name: "Endgame".into(), moves: Some(40), errors: vec![0, 2, 3, 4, 9] };
        assert_eq!(row(&group, 8), "Endgame        5     40     12.5  1 3-5 10");
    }
}
