//! What is left of a claim to material if a player leaves the line for a move that is about as good.
//!
//! Between such moves an engine's choice is chance. A line in which the defender happens to let a
//! pawn go proves nothing if another defence keeps it.

use super::Case;
use super::material::Material;
use super::sequence::Sequence;
use crate::chess::{Board, Move};

/// In a sideline the gain may come so many plies later.
const DELAY: usize = 4;
/// It has to last for so many there. A sideline has had little search, so its end doesn't count.
const LASTING: usize = 3;

/// The best ways on from a position in one of a move's two lines.
pub struct Branch {
    /// Whether that is the best line, rather than the reply.
    pub is_missed: bool,
    /// The half-moves that lead there. A pass at their end shows what the last move threatens.
    pub stem: Vec<Move>,
    /// Each begins with the stem.
    pub sidelines: Vec<Vec<Move>>,
    /// Whether the position turns out hardly better for the attacker than the other line.
    pub is_hollow: bool,
}

/// What a sentence says about material, and so where its line has to be branched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// The half-moves of the line that the sentence spells out.
    pub quoted: usize,
    /// Whether it also says that the other line comes to less.
    pub is_comparison: bool,
}

impl Claim {
    pub fn after(quoted: usize) -> Option<Self> {
        Some(Self { quoted, is_comparison: false })
    }
}

impl Case<'_> {
    /// The branches after the line's first move, and up to so many plies.
    pub(super) fn branches_within(&self, plies: usize) -> impl Iterator<Item = &Branch> + Clone {
        self.branches.iter().filter(move |branch| {
            branch.is_missed == self.is_missed
                && !branch.stem.is_empty()
                && self.line.moves[..plies].starts_with(&branch.stem)
        })
    }

    /// By how many pawns the worst sideline falls short of what so many plies of the line win.
    pub(super) fn shortfall(&self, plies: usize) -> i32 {
        let line = self.line;
        let branches = self.branches_within(plies).filter(|branch| !branch.sidelines.is_empty());
        let last = branches.clone().map(|branch| branch.stem.len()).max();
        let shortfalls = branches.map(|branch| {
            let (ply, is_last) = (branch.stem.len(), Some(branch.stem.len()) == last);
            // A later branch knows more about the line's own move.
            let sidelines = branch
                .sidelines
                .iter()
                .filter(|moves| is_last || moves.get(ply) != line.moves.get(ply));
            let kept = sidelines.map(|moves| self.kept(&line.sideline(moves), ply, plies)).min();
            kept.map_or(0, |kept| self.lead(&line.boards[plies]) - kept)
        });
        shortfalls.fold(0, i32::max)
    }

    /// The largest lead that the attacker has at one of these plies, in any sideline of the other line.
    pub(super) fn rival_lead(&self, plies: std::ops::RangeInclusive<usize>) -> Option<i32> {
        let stem = &self.other.moves[..usize::from(!self.is_missed)];
        let branches = self.branches.iter();
        let branches =
            branches.filter(|branch| branch.is_missed != self.is_missed && branch.stem == stem);
        let lines = branches.flat_map(|branch| &branch.sidelines).map(Vec::as_slice);
        let leads = lines.chain([self.other.moves]).filter_map(|moves| {
            let line = self.other.sideline(moves);
            line.quiet_plies(plies.clone()).map(|ply| self.lead(&line.boards[ply])).max()
        });
        leads.max()
    }

    /// The lead that a sideline settles on, once both sides have moved in it.
    fn kept(&self, sideline: &Sequence, branch: usize, gain: usize) -> i32 {
        let lasting = |from: usize| {
            let quiet = sideline.quiet_plies(from..=from + LASTING);
            quiet.map(|ply| self.lead(&sideline.boards[ply])).min()
        };
        // What falls long after the attacking piece was traded off rests on the sideline's weak tail.
        let is_traded_off = branch % 2 == 1
            && !self.line.is_taken_at_once(branch - 1)
            && sideline.is_taken_at_once(branch - 1)
            && sideline.is_taken_at_once(branch);
        let last = if is_traded_off { branch + 2 } else { gain + DELAY };
        let kept = sideline.quiet_plies(branch + 2..=last).filter_map(lasting).max();
        kept.unwrap_or_else(|| self.lead(sideline.settled(branch + 2)))
    }

    /// The pawns by which the attacker is ahead.
    pub(super) fn lead(&self, board: &Board) -> i32 {
        Material::lead(self.line.attacker(), board).pawns()
    }
}
