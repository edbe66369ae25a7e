//! The evaluation as a table of terms.

use std::fmt;

use super::layout::{TABLES, Term};
use super::tally::{Sheet, Use, cost_of_danger, scaled};
use super::weights::WEIGHTS;
use super::{Pair, Phase, Trace, leader};
use crate::chess::{Board, Color};
use crate::eval::endings::{self, known_ending};

/// What each term gives each side, in centipawns. White's less Black's is the evaluation.
#[derive(Clone, Debug)]
pub struct Explanation {
    rows: Vec<(&'static str, [i32; 2])>,
}

/// Splits the classical evaluation of a position into its terms.
pub fn explain(board: &Board) -> Explanation {
    if let Some(score) = known_ending(board) {
        let for_white = score.0 * board.side_to_move().sign();
        return Explanation { rows: vec![("Known ending", [for_white.max(0), -for_white.min(0)])] };
    }
    let Trace { phase, sheets, chances } = Trace::of(board);
    let mut columns = sheets.map(|sheet| column(&sheet, phase));

    let lead = columns[0].iter().sum::<i32>() - columns[1].iter().sum::<i32>();
    let leader = leader(lead).index();
    let for_mover = scaled(lead, sum(&chances[leader]), phase) * board.side_to_move().sign();
    columns[leader][Term::Chances as usize] =
        endings::evaluate(board, || for_mover).0.abs() - lead.abs();

    let row = |&term: &Term| (term.label(), columns.each_ref().map(|column| column[term as usize]));
    Explanation { rows: Term::ALL.iter().map(row).collect() }
}

/// One side's terms. Each passes on what rounding took from it, so that their sum is exact.
fn column(sheet: &Sheet<Vec<Use>>, phase: Phase) -> Vec<i32> {
    let terms: Vec<Term> =
        TABLES.iter().flat_map(|table| std::iter::repeat_n(table.term, table.size())).collect();
    let mut pairs = vec![Pair::default(); Term::ALL.len()];
    for used in &sheet.worth {
        pairs[terms[used.index] as usize] += sum(&[*used]);
    }
    pairs[Term::KingDanger as usize] += cost_of_danger(sum(&sheet.danger));

    let mut so_far = Pair::default();
    let blend = |pair| {
        let before = phase.blend(so_far);
        so_far += pair;
        phase.blend(so_far) - before
    };
    pairs.into_iter().map(blend).collect()
}

fn sum(uses: &[Use]) -> Pair {
    uses.iter().fold(Pair::default(), |sum, used| sum + WEIGHTS.as_slice()[used.index] * used.count)
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = Color::ALL.map(|color| self.rows.iter().map(|row| row.1[color.index()]).sum());
        write!(formatter, "{:<22}{:>7}{:>7}{:>15}", "Term", "White", "Black", "White - Black")?;
        for (label, [white, black]) in self.rows.iter().chain([&("Total", totals)]) {
            write!(formatter, "\n{label:<22}{white:>7}{black:>7}{:>+15}", white - black)?;
        }
        Ok(())
    }
}
