//! The review, measured on games between people. With `--nocapture` it prints its figures, and
//! each mark with its position, lines and reason.
//!
//! By default the games are those that carry Lichess's evaluations. `BANYAN_REVIEW_GAMES=1-292`
//! takes those with these numbers instead.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::thread::available_parallelism;

use banyan::{
    Annotation, Assessment, Color, Judgement, MoveReview, Pgn, PgnReader, Reviewer, StopHandle,
    Watch,
};

/// Lichess's evaluation after so many half-moves, in centipawns for White.
fn evaluation(pgn: &Pgn, ply: usize) -> Option<i32> {
    pgn.annotations(ply).iter().find_map(|annotation| {
        let Annotation::Comment(comment) = annotation else { return None };
        let text = comment.split_once("[%eval ")?.1.split_once(']')?.0;
        Some(match text.strip_prefix('#') {
            Some(moves) => moves.parse::<i32>().unwrap().signum() * MATE,
            None => (text.parse::<f64>().unwrap() * 100.0).round() as i32,
        })
    })
}

const MATE: i32 = 1_000_000;

/// Lichess's scores before and after the move, for its player.
fn lichess_scores(pgn: &Pgn, mv: &MoveReview) -> Option<(i32, i32)> {
    let sign = if mv.board.side_to_move() == Color::White { 1 } else { -1 };
    Some((evaluation(pgn, mv.ply)? * sign, evaluation(pgn, mv.ply + 1)? * sign))
}

/// Lichess's rules, written down apart from the review's.
fn lichess_mark((before, after): (i32, i32)) -> Option<Judgement> {
    let share = |score: i32| 100.0 / (1.0 + (-0.003_682_08 * f64::from(score)).exp());
    let by_lead = |lead| match lead {
        MATE => None,
        1000.. => Some(Judgement::Inaccuracy),
        701.. => Some(Judgement::Mistake),
        _ => Some(Judgement::Blunder),
    };
    match share(before) - share(after) {
        _ if after == -MATE => by_lead(-before),
        _ if before == MATE => by_lead(after),
        15.0.. => Some(Judgement::Blunder),
        10.0.. => Some(Judgement::Mistake),
        5.0.. => Some(Judgement::Inaccuracy),
        _ => None,
    }
}

fn games() -> impl Iterator<Item = (usize, Pgn)> {
    let data =
        PathBuf::from(std::env::var_os("BANYAN_TEST_DATA").expect("BANYAN_TEST_DATA is set"));
    let numbers = std::env::var("BANYAN_REVIEW_GAMES").ok().map(|range| {
        let (first, last) = range.split_once('-').expect("a range such as 1-292");
        first.parse().unwrap()..=last.parse().unwrap()
    });
    let games =
        PgnReader::new(File::open(data.join("games/lichess.pgn")).unwrap()).map(Result::unwrap);
    (1..).zip(games).filter(move |(number, pgn)| match &numbers {
        Some(numbers) => numbers.contains(number),
        None => !pgn.game().moves().is_empty() && evaluation(pgn, 1).is_some(),
    })
}

/// Prints how many of the cases hold, and tells whether they reach this percentage.
fn reaches(percent: usize, what: &str, cases: impl Iterator<Item = bool>) -> bool {
    let (held, all) = cases.fold((0, 0), |(held, all), holds| (held + usize::from(holds), all + 1));
    println!("{what}: {held} of {all}, {:.1}%", 100.0 * held as f64 / all as f64);
    all > 0 && 100 * held >= percent * all
}

#[test]
#[ignore = "reads BANYAN_TEST_DATA"]
fn marks_agree_with_lichess_and_most_blunders_have_a_reason() {
    let mut reviewer = Reviewer::with_threads(available_parallelism().unwrap()).unwrap();
    let mut moves = Vec::new();
    for (number, pgn) in games() {
        for mv in reviewer.game(pgn.game()).unwrap().moves {
            let theirs = lichess_scores(&pgn, &mv);
            if mv.judgement.is_some() || theirs.and_then(lichess_mark).is_some() {
                println!("game {number}, Lichess {theirs:?}: {mv:?}");
            }
            moves.push((mv, theirs));
        }
    }

    let is_blunder = |mark| mark == Some(Judgement::Blunder);
    let is_serious = |mark| mark >= Some(Judgement::Mistake);
    let marks =
        moves.iter().filter_map(|(mv, theirs)| Some((mv.judgement, lichess_mark((*theirs)?))));
    let found = marks.clone().filter(|pair| is_blunder(pair.1)).map(|pair| is_serious(pair.0));
    let upheld = marks.filter(|pair| is_blunder(pair.0)).map(|pair| is_serious(pair.1));
    let blunders = moves.iter().map(|(mv, _)| mv).filter(|mv| is_blunder(mv.judgement));
    let mut motifs = BTreeMap::new();
    for reason in blunders.clone().flat_map(|mv| &mv.reason) {
        *motifs.entry(reason.motif).or_insert(0) += 1;
    }
    println!("{} moves; the reasons for blunders are {motifs:?}", moves.len());

    // The ratio of the sums is not drawn towards 0 by noise, as the slope of a regression would be.
    let pairs = moves.iter().filter_map(|(mv, theirs)| match (mv.score, (*theirs)?.1) {
        (Assessment::Centipawns(ours), theirs) => Some((ours.abs(), theirs.abs())),
        (Assessment::Mate(_), _) => None,
    });
    let open = pairs.filter(|(ours, theirs)| ours + theirs <= 1000);
    let (ours, theirs) = open.fold((0, 0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    let scale = f64::from(theirs) / f64::from(ours);
    println!("up to five pawns, Lichess's scores are {scale:.2} times the review's");

    let results = [
        reaches(90, "Lichess's blunders that are at least a mistake for Banyan", found),
        reaches(90, "Banyan's blunders that are at least a mistake for Lichess", upheld),
        reaches(70, "Banyan's blunders that have a reason", blunders.map(|mv| mv.reason.is_some())),
        (0.85..1.15).contains(&scale),
    ];
    assert_eq!(results, [true; 4]);
}

/// The tries are those that keep a score within 1.5 pawns of the best: the others are plain.
#[test]
#[ignore = "reads BANYAN_TEST_DATA"]
fn tries_get_the_verdict_of_a_review() {
    const POSITIONS: usize = 20;
    let (mut reviewer, stop) = (Reviewer::new().unwrap(), StopHandle::new());
    let (mut positions, mut agreements) = (0, Vec::new());
    for (number, pgn) in games() {
        let moves = reviewer.game(pgn.game()).unwrap().moves;
        for mistake in moves.iter().filter(|mv| mv.judgement >= Some(Judgement::Mistake)) {
            let Assessment::Centipawns(best) = mistake.best_score else { continue };
            let tries = reviewer.tries(pgn.game(), mistake, Watch::new(&stop)).unwrap().unwrap();
            for tried in tries.iter().filter(|it| it.score > Assessment::Centipawns(best - 150)) {
                let mut game = pgn.game().clone();
                while game.moves().len() > mistake.ply {
                    game.undo();
                }
                game.play(tried.played).unwrap();
                let alone = reviewer.last_move(&game).unwrap().unwrap();
                if alone.judgement.is_none() != tried.is_good {
                    println!("game {number}: {tried:?}, but {alone:?}");
                }
                agreements.push(alone.judgement.is_none() == tried.is_good);
            }
            positions += 1;
        }
        if positions >= POSITIONS {
            break;
        }
    }
    assert!(reaches(100, &format!("tries in {positions} positions"), agreements.into_iter()));
}
