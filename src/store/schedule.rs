//! When a card is due, by FSRS. Only the answers are stored, so a better scheduler can take them over.

use chrono::DateTime;
use rs_fsrs::{Card, FSRS, Parameters, Rating};
use serde::Deserialize;

use super::Moment;

/// How an answer went. The numbers are stored.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Again = 1,
    Hard,
    #[default]
    Good,
    Easy,
}

/// The moment at which a card with these answers, oldest first, should be shown again.
pub fn due(answers: &[(Moment, u8)]) -> Moment {
    let scheduler = FSRS::new(Parameters::default());
    let mut card = Card::default();
    for &(moment, grade) in answers {
        let rating =
            Rating::iter().find(|&&rating| rating as u8 == grade).unwrap_or(&Rating::Again);
        // The computer's clock may have been put back.
        let moment =
            DateTime::from_timestamp_millis(moment).unwrap_or_default().max(card.last_review);
        card = scheduler.next(card, moment, *rating).card;
    }
    card.due.timestamp_millis()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Moment = 60_000;
    const DAY: Moment = 24 * 60 * MINUTE;

    #[test]
    fn intervals_grow_with_each_right_answer_and_a_wrong_one_brings_the_card_back_at_once() {
        let (mut answers, mut moment, mut intervals) = (Vec::new(), 20_000 * DAY, Vec::new());
        for grade in [Grade::Good, Grade::Good, Grade::Good, Grade::Good, Grade::Again] {
            answers.push((moment, grade as u8));
            intervals.push(due(&answers) - moment);
            moment = due(&answers);
        }
        assert_eq!((intervals[0], intervals[4]), (10 * MINUTE, 5 * MINUTE));
        assert!(intervals[1] >= DAY && intervals[1..4].is_sorted_by(|one, next| 2 * one < *next));
    }

    #[test]
    fn a_clock_that_was_put_back_still_gives_a_later_day() {
        let answers = [(20_000 * DAY, Grade::Easy as u8), (10_000 * DAY, Grade::Good as u8)];
        assert!((20_001 * DAY..20_100 * DAY).contains(&due(&answers)));
    }
}
