//! Which reason is told where several hold.

use super::threats::THREAT_PLIES;
use super::{Case, LONGEST_RUN, Reason, SHORT_MATE};
use crate::review::Judgement;
use crate::review::judgement::capped_centipawns;

/// A draw in up to so many plies is a better reason than any material.
const SHORT_DRAW: usize = 6;
/// Beyond so many centipawns, an inaccuracy gets no reason of the second tier.
const UNSTEADY_LEAD: i32 = 200;

/// The reasons that are looked for together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    First,
    /// Those that hold so often that they would hide a better one, which more search may yet find.
    Second,
}

/// A move's two lines.
pub struct Cases<'a> {
    pub allowed: Case<'a>,
    pub missed: Case<'a>,
}

impl<'a> Cases<'a> {
    pub fn first_tier(&self) -> Option<Reason> {
        let (Self { allowed, missed }, review) = (self, self.allowed.review);
        if review.judgement.is_none() {
            return allowed.piece_given_away();
        }
        let missed_stake = missed.stake();
        let (more, less) =
            if missed_stake > allowed.stake() { (missed, allowed) } else { (allowed, missed) };
        // A piece left hanging says more than a pawn left untaken, even if some material comes back.
        let nearer_loss = || {
            let loose = allowed.loose_piece().filter(|_| missed_stake == 1)?;
            allowed.material().or(Some(loose))
        };
        // In a game that stays won, it is only the mate that the mark is for.
        let longest_mate = if review.is_decided() { i32::MAX } else { SHORT_MATE };
        // From what is proved to what is only likely to matter.
        allowed
            .mate(i32::MAX)
            .or_else(|| allowed.draw(SHORT_DRAW))
            .or_else(|| missed.mate(longest_mate))
            .or_else(|| missed.draw(SHORT_DRAW))
            .or_else(nearer_loss)
            .or_else(|| more.material().or_else(|| less.material()))
            .or_else(|| missed.mate(i32::MAX))
            .or_else(|| self.either(Case::in_between_move))
            .or_else(|| self.either(|case| case.draw(LONGEST_RUN)))
            .or_else(|| self.either(Case::promotion))
            .or_else(|| self.either(Case::uneven_trade))
            .or_else(|| self.either(Case::trade_into_ending))
            .or_else(|| self.either(Case::more_material))
            .or_else(|| self.either(Case::king_hunt))
            .or_else(|| self.either(Case::mate_threat))
            .or_else(|| self.sharp(Case::forcing_attack))
            .or_else(|| self.either(Case::loose_capture))
            .or_else(|| self.sharp(Case::sacrifice_at_the_king))
            .or_else(|| self.sharp(Case::immune_capture))
            .or_else(|| self.sharp(Case::race))
            .or_else(|| self.either(Case::queen_trade))
            .or_else(|| self.either(Case::asset))
            .or_else(|| self.either(Case::tempo))
            .or_else(|| self.either(Case::pawn_break))
            .or_else(|| missed.development())
            .or_else(|| missed.idle_rook())
            .or_else(|| allowed.passive_piece())
            .or_else(|| self.sharp(Case::entry_with_check))
            .or_else(|| self.either(Case::pin))
            .or_else(|| self.either(Case::chase))
            .or_else(|| allowed.lost_square())
            .or_else(|| allowed.ending())
            .or_else(|| {
                THREAT_PLIES.into_iter().find_map(|ply| self.either(|case| case.threat(ply)))
            })
    }

    pub fn second_tier(&self) -> Option<Reason> {
        let (allowed, review) = (&self.allowed, self.allowed.review);
        // The larger a lead, the more two searches differ, and an inaccuracy is then no more than that.
        let lead = capped_centipawns(review.best_score).abs();
        if review.judgement < Some(Judgement::Mistake) && lead > UNSTEADY_LEAD {
            return None;
        }
        allowed
            .castling_into_danger()
            .or_else(|| self.missed.move_order())
            .or_else(|| allowed.lost_guard())
            .or_else(|| self.either(Case::double_attack_with_check))
            .or_else(|| self.either(Case::invasion))
            .or_else(|| self.sharp(Case::minor_check))
            .or_else(|| allowed.step_into_check())
            .or_else(|| allowed.shut_in_bishop())
            .or_else(|| allowed.retreat())
            .or_else(|| self.either(Case::tempo))
            .or_else(|| self.either(Case::pawn_break))
            .or_else(|| allowed.lost_square())
            .or_else(|| allowed.prevention())
            .or_else(|| allowed.helpful_trade())
            .or_else(|| self.either(Case::asset))
            .or_else(|| self.sharp(Case::relieving_trade))
            .or_else(|| self.either(Case::running_pawn))
            .or_else(|| self.sharp(Case::free_capture))
    }

    fn either(&self, find: impl Fn(&Case<'a>) -> Option<Reason>) -> Option<Reason> {
        find(&self.allowed).or_else(|| find(&self.missed))
    }

    /// In a sharp line, the search can't be trusted with a difference as small as an inaccuracy's.
    fn sharp(&self, find: impl Fn(&Case<'a>) -> Option<Reason>) -> Option<Reason> {
        self.either(find).filter(|_| self.allowed.review.judgement >= Some(Judgement::Mistake))
    }
}
