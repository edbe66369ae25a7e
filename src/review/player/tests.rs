use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::review::Judgement;
use crate::review::model::tests::record;

/// A game whose only marks are the blunders at these plies, and which is decided from some ply on.
fn game(id: usize, text: &str, blunders: &[usize], decided_from: usize) -> GameRecord {
    let mut game = record(id, text);
    for ply in &mut game.moves {
        let review = ply.review.as_mut().unwrap();
        review.judgement = blunders.contains(&ply.mv.ply).then_some(Judgement::Blunder);
        review.decided = ply.mv.ply >= decided_from;
        review.reason.take_if(|reason| !reason.heading.contains("mate"));
    }
    game
}

fn report(names: &[&str], games: &[GameRecord]) -> Option<Report> {
    let mut reporter = Reporter::new(names.iter().map(|name| Name::new(name)).collect());
    games.iter().for_each(|game| reporter.add(game));
    reporter.finish()
}

fn rows(groups: &[Group]) -> Vec<(&str, Option<usize>, &[usize])> {
    groups.iter().map(|group| (group.name.as_str(), group.moves, &group.errors[..])).collect()
}

#[test]
fn errors_are_counted_under_all_of_a_players_names_unless_the_game_was_decided() {
    let games = [
        game(
            1,
            "[White \"Doe, Jo\"] [Black \"B\"] [Opening \"Barnes Opening: Fool's Mate\"]\n\n\
             1. f3 {[%clk 0:05:00]} e5 2. g4 {[%clk 0:00:14.9]} Qh4# 0-1",
            &[2, 3],
            99,
        ),
        game(2, "[White \"B\"] [Black \"C\"]\n\n1. e4 e5 1-0", &[1, 2], 99),
        game(3, "[White \"B\"] [Black \"jo99\"]\n\n1. d4 d5 2. c4 c6 3. e3 e6 0-1", &[2, 6], 5),
    ];
    let report = report(&["jo doe", "JO99"], &games).unwrap();
    assert_eq!(report.names, ["Doe, Jo", "jo99"]);
    assert_eq!((report.games.len(), report.wins, report.draws, report.losses), (2, 1, 0, 1));
    assert_eq!((report.moves, report.decided_moves), (4, 1));
    let errors: Vec<_> = report.errors.iter().map(|slip| (slip.game, slip.mv.numbered())).collect();
    assert_eq!(errors, [(1, "2. g4".into()), (3, "1... d5".into())]);

    let by = &report.by;
    assert_eq!(
        rows(&by.kind),
        [("Allowing mate", None, &[0][..]), ("No simple reason", None, &[1])]
    );
    assert_eq!(rows(&by.phase), [("Opening", Some(4), &[0, 1][..])]);
    assert_eq!(rows(&by.color), [("White", Some(2), &[0][..]), ("Black", Some(2), &[1])]);
    assert_eq!(
        rows(&by.opening),
        [("1. d4 d5", Some(2), &[1][..]), ("Barnes Opening", Some(2), &[0])]
    );
    assert_eq!(
        rows(&by.time_left),
        [
            ("5 minutes or more", Some(1), &[][..]),
            ("Under 15 seconds", Some(1), &[0]),
            ("No clock", Some(2), &[1])
        ]
    );
}

#[test]
fn without_a_name_it_is_about_whoever_is_in_the_most_games() {
    let between =
        |id, white, black| record(id, &format!("[White \"{white}\"] [Black \"{black}\"] *"));
    let games = [between(1, "A", "A"), between(2, "?", "B"), between(3, "b", "?")];
    let regular = report(&[], &games).unwrap();
    assert_eq!((regular.names, regular.games.len()), (vec!["B".to_owned()], 2));
    assert!(regular.accuracy.is_none() && regular.by.time_left.is_empty());
    assert!(report(&[], &games[..2]).is_none());
    assert!(report(&["C"], &games).is_none());
}

#[test]
fn each_breakdown_has_every_error_and_every_move_once() {
    let text = "[White \"A\"] [Black \"B\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *";
    let mut games: Vec<_> = (1..=4).map(|id| record(id, text)).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..100 {
        let (mut moves, mut errors) = (0, 0);
        for game in &mut games {
            game.opening = Some(random.random_range('A'..'D').into());
            for ply in &mut game.moves {
                let review = ply.review.as_mut().unwrap();
                ply.clock = Some(random.random_range(0.0..400.0));
                review.judgement = Judgement::ALL.get(random.random_range(0..6)).copied();
                review.decided = random.random_bool(0.2);
                let counts = ply.mv.color == Color::Black && !review.decided;
                moves += usize::from(counts);
                errors += usize::from(counts && review.judgement > Some(Judgement::Inaccuracy));
            }
        }
        let Breakdowns { kind, phase, color, time_left, opening } =
            report(&["B"], &games).unwrap().by;
        for (index, groups) in [kind, phase, color, time_left, opening].iter().enumerate() {
            let mut all: Vec<_> = groups.iter().flat_map(|group| group.errors.clone()).collect();
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..errors));
            let counted: usize = groups.iter().filter_map(|group| group.moves).sum();
            assert_eq!(counted, if index == 0 { 0 } else { moves });
        }
    }
}

#[test]
fn a_name_may_be_spelt_in_any_case_and_order_but_must_be_whole() {
    for (one, other, is_same) in [
        ("Magnus Carlsen", "CARLSEN,Magnus", true),
        ("карпов", "Карпов", true),
        ("Carlsen", "Carlsen, Magnus", false),
        ("a_b", "b_a", false),
    ] {
        assert_eq!(Name::new(one) == Name::new(other), is_same, "{one}, {other}");
    }
    assert!(Name::new("Jo \"X\" Doe").may_be_in("[White \"Doe, Jo \\\"X\\\"\"]"));
    assert!(!Name::new("Jo Doe").may_be_in("[White \"Jo\"]"));
}
