//! Reasons that are about a threat: what a move would win if the other side could pass.

use super::material::{at_stake, exchange};
use super::sequence::Sequence;
use super::words::{cast, name};
use super::{Case, Motif, Reason};
use crate::chess::{Board, Move};

/// The plies of a line at which a threat may be made.
pub const THREAT_PLIES: [usize; 2] = [0, 2];
/// A threat has to be worth so many pawns, unless it is aimed at the king or comes true.
const LEAST_THREAT: i32 = 2;
/// It has to win them, or to mate, within so many plies.
const LONGEST_THREAT: usize = 5;

impl Case<'_> {
    /// The move at this ply makes a new threat that takes more than a step aside to meet.
    pub(super) fn threat(&self, ply: usize) -> Option<Reason> {
        let line = self.line;
        let stem = [line.moves.get(..=ply)?, &[Move::NULL]].concat();
        let mut branches = self.branches.iter();
        let branch = branches.find(|it| it.is_missed == self.is_missed && it.stem == stem)?;
        let passed = line.game_after(&stem);
        let mut threats =
            branch.sidelines.iter().map(|moves| Sequence::new(&passed, &moves[stem.len()..]));
        let board = passed.board();
        let searched = branch.sidelines.iter().filter_map(|moves| moves.get(stem.len()).copied());
        let captures = searched.filter(|&mv| board.captured(mv).is_some());
        let plain = captures.max_by_key(|&mv| exchange(board, mv));
        let (blow, mate) = threats.find_map(|threat| match threat.end().is_checkmate() {
            true if threat.moves.len() > LONGEST_THREAT => None,
            true => Some((threat.moves[0], Some(threat.moves.len().div_ceil(2)))),
            false => Some((self.blow(ply, &threat, plain)?, None)),
        })?;
        let target = blow.capture_square();
        let mut rivals = self.other.plies_of(line.attacker(), ply + 3);
        let is_new = at_stake(&line.boards[ply], target) == 0
            && (rivals.all(|other| self.other.moves[other] != line.moves[ply])
                || !self.is_missed && target == self.review.played.destination());
        let is_made_anyway = self.is_missed && {
            let played = &self.other.boards[0];
            !played.is_check() && at_stake(&played.after_pass(), target) > 0
        };
        let is_forced = ply == 0 || line.is_answer(ply - 1);
        let what = match (mate, board.captured(blow)) {
            (Some(1), _) => format!("mate on {target}"),
            (Some(moves), _) => format!("mate in {moves}, beginning on {target}"),
            (None, Some(_)) => format!("take {}", name(board, target)),
            (None, None) if board.after(blow).is_check() => {
                format!("win material by a check on {target}")
            }
            (None, None) => {
                format!("win material by moving the {} to {target}", board.mover(blow).kind())
            }
        };
        let (verb, shown) = (self.verb(), line.text(ply + 1));
        let sentence = format!("It {verb} {shown}, which threatens to {what}.");
        let pieces = cast(board, [blow.from(), target]);
        let reason = self.reason(Motif::Threat, ply + 1, pieces, sentence)?;
        (is_new && !is_made_anyway && is_forced && !self.is_shrugged_off(ply, blow))
            .then(|| reason.pointing_at(target))
    }

    /// The move by which the line after a pass wins material. If the `plain` capture, the largest
    /// among the moves that are good there, would do, that is what a player sees.
    fn blow(&self, ply: usize, threat: &Sequence, plain: Option<Move>) -> Option<Move> {
        let (line, board, first) = (self.line, &threat.boards[0], *threat.moves.first()?);
        let gains = threat.gains().into_iter().filter(|gain| gain.plies <= LONGEST_THREAT);
        // To take back is no threat.
        let debt = line.material(ply + 1).pawns().min(0);
        let pawns = gains.map(|gain| gain.material.pawns()).max()? + debt;
        let is_serious = board.king(!line.attacker()).distance(first.to()) == 1
            || line.moves.get(ply + 2) == Some(&first);
        // Even a pawn tells more than a quiet move does.
        let least = if threat.is_forcing(0) { LEAST_THREAT } else { 1 };
        let plain = plain.filter(|&mv| exchange(board, mv) + debt >= least);
        let is_enough = pawns >= if is_serious { 1 } else { LEAST_THREAT };
        // What a quiet move wins without attacking a piece comes from the line's weak tail.
        let mut pieces = board.non_pawn_pieces(!line.attacker()).into_iter();
        let is_clear =
            threat.is_forcing(0) || (pawns >= LEAST_THREAT && pieces.any(|at| threat.hits(0, at)));
        plain.or(is_clear.then_some(first)).filter(|_| is_enough)
    }

    /// Whether the answer is a trade, or the threatened piece moves away and nothing comes of that.
    fn is_shrugged_off(&self, ply: usize, blow: Move) -> bool {
        let line = self.line;
        let (Some(answer), Some(&next)) = (line.moves.get(ply + 1), line.moves.get(ply + 2)) else {
            return true;
        };
        let is_chased =
            |board: &Board| !board.is_check() && at_stake(&board.after_pass(), answer.to()) > 0;
        let has_sequel = exchange(&line.boards[ply + 2], next) > 0
            || line.mate_threat(ply + 2).is_some()
            || is_chased(&line.boards[ply + 3]);
        let is_trade = line.victim(ply + 1).is_some()
            && [line.moves[ply].to(), blow.from(), next.to()].contains(&answer.to());
        is_trade || (answer.from() == blow.to() && !has_sequel)
    }
}
