use std::sync::Mutex;

use super::*;
use crate::chess::PieceKind;

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap_or_default());
    for san in moves.split_whitespace() {
        game.play(game.board().parse_san(san).unwrap()).unwrap();
    }
    game
}

/// The level's choice under each of so many seeds.
fn choices(elo: u32, game: &Game, seeds: u64) -> Vec<Move> {
    let (mut searcher, level) = (Searcher::new().unwrap(), Level::new(elo));
    let (limits, signals) = (Limits::default(), Signals::default());
    let choose = |seed| {
        let settings = Settings { seed, ..Settings::default() };
        level.choose(&mut Turn::new(&mut searcher, game, &limits, &settings, &signals)).mv
    };
    (0..seeds).map(choose).collect()
}

fn times_played(elo: u32, game: &Game, san: &str) -> usize {
    choices(elo, game, 50).into_iter().filter(|&mv| game.board().san(mv) == san).count()
}

/// All that is reported, of which the first is also returned.
fn play(elo: u32, game: &Game, limits: &Limits, settings: &Settings) -> Vec<Line> {
    let lines = Mutex::new(Vec::new());
    let keep = |progress| {
        if let Progress::Line(line) = progress {
            lines.lock().unwrap().push(line);
        }
    };
    let (mut searcher, signals) = (Searcher::new().unwrap(), Signals::default());
    let line = Level::new(elo).play(&mut searcher, game, limits, settings, &signals, &keep);
    let lines = lines.into_inner().unwrap();
    assert_eq!(line, lines[0]);
    lines
}

fn cues(game: &Game, san: &str) -> Vec<(&'static str, f32)> {
    let mut cues = Vec::new();
    let mv = game.board().parse_san(san).unwrap();
    Scene::new(game).describe(mv, |name, amount| cues.push((name, amount)));
    cues
}

/// How many of a hundred choices allow a mate in one.
fn times_mated(elo: u32, game: &Game) -> usize {
    let next = choices(elo, game, 100).into_iter().map(|mv| game.board().after(mv));
    next.filter(|next| next.moves().iter().any(|&mv| next.after(mv).is_checkmate())).count()
}

#[test]
fn the_model_was_fitted_to_these_cues_and_is_small() {
    let bytes = include_bytes!("model.bin");
    assert!(Model::from_bytes(bytes).is_some(), "run `banyan levels fit`");
    assert!(bytes.len() < 300_000);
}

#[test]
fn a_level_opens_with_what_people_play_and_not_always_the_same() {
    for (elo, moves, favourites) in [
        (900, "", &["e4"][..]),
        (900, "e4", &["e5"]),
        (1500, "e4", &["e5"]),
        (2300, "e4", &["c5"]),
        (1500, "d4", &["d5"]),
        (2300, "d4", &["Nf6"]),
        (1500, "e4 e5 Nf3 Nc6", &["Bc4", "Bb5"]),
        (1500, "h4 e5 a4", &["d5", "Nf6", "Nc6"]),
    ] {
        let (game, mut counts) = (game("", moves), std::collections::BTreeMap::new());
        for mv in choices(elo, &game, 100) {
            *counts.entry(game.board().san(mv)).or_insert(0) += 1;
        }
        let (favourite, &most) = counts.iter().max_by_key(|&(_, count)| count).unwrap();
        let is_spread = most <= 75 && counts.len() >= 4;
        assert!(favourites.contains(&&**favourite) && is_spread, "{elo} {moves}: {counts:?}");
    }
}

#[test]
fn a_club_player_sees_the_mates_that_everybody_has_met() {
    for (fen, moves) in [
        ("", "e4 e5 Bc4 Nc6 Qh5"),
        ("", "e4 e5 Qh5 Nc6 Bc4 g6 Qf3"),
        ("", "e4 e5 Bc4 Bc5 Qf3"),
        ("", "e4 e5 Nc3 Bc5 Bc4 Qh4"),
        ("", "f3 e5"),
        ("6k1/5ppp/8/8/1q6/8/5PPP/3R2K1 b - - 0 30", ""),
        ("r1b2rk1/pp3ppp/2n1p3/q7/8/2PQ1N2/P1B2PPP/R4RK1 b - - 0 15", ""),
    ] {
        assert!(times_mated(1500, &game(fen, moves)) <= 3, "{fen}{moves}");
    }
}

#[test]
fn an_expert_takes_a_free_queen_or_rook_and_a_club_player_nearly_always() {
    for (moves, capture) in [
        ("e4 e5 Nf3 Qh4", "Nxh4"),
        ("e4 e6 d4 Qg5", "Bxg5"),
        ("d4 e5 dxe5 Qg5", "Bxg5"),
        ("h4 b6 a4 Bb7 g3", "Bxh1"),
    ] {
        let game = game("", moves);
        assert_eq!(times_played(2000, &game, capture), 50, "{moves}");
        assert!(times_played(1500, &game, capture) >= 46, "{moves}");
    }
}

#[test]
fn a_temperature_changes_which_error_is_made_but_not_how_often() {
    let (game, mut searcher) = (game("", "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5"), Searcher::new().unwrap());
    let (limits, settings, signals) = (Limits::default(), Settings::default(), Signals::default());
    let mut turn = Turn::new(&mut searcher, &game, &limits, &settings, &signals);
    let (scene, moves) = (Scene::new(&game), turn.candidates());
    let list = Shortlist::new(&mut turn, &scene, moves, &Model::built_in().policy, 1000, 4);
    let is_error = |one: &Candidate| list.grade(one.score) != shortlist::Grade::Sound;
    let count = list.candidates.len();
    let expected = 1000 * list.candidates.iter().filter(|one| is_error(one)).count() / count;
    assert!((100..900).contains(&expected));

    let odds: Vec<f32> = (0..count).map(|rank| 1.0 - rank as f32 / 1000.0).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let habits = Habits { care: 0.0, temperature: 0.0, ..Habits::at(1000) };
    let drawn: Vec<_> = (0..1000).map(|_| draw(&list, &odds, habits, &mut random)).collect();
    assert!(drawn.iter().filter(|one| is_error(one)).count().abs_diff(expected) < 50);
    let moves: std::collections::HashSet<Move> = drawn.iter().map(|one| one.mv).collect();
    assert!(moves.len() <= 3 && count > 3, "one of each grade");
}

#[test]
fn a_level_has_a_legal_move_in_any_position_and_under_any_limit() {
    let (mut random, mut searcher) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Searcher::new().unwrap());
    for seed in 0..4 {
        let mut game = Game::new(Board::chess960(random.random_range(0..960)).unwrap());
        while game.outcome().is_none() && game.moves().len() < 120 {
            let level = Level::new(random.random_range(RATINGS));
            let limits = Limits::nodes(1 << random.random_range(0..11));
            let (settings, signals) =
                (Settings { seed, ..Settings::default() }, Signals::default());
            let line = level.play(&mut searcher, &game, &limits, &settings, &signals, &|_| {});
            game.play(line.moves[0]).unwrap();
        }
    }
}

#[test]
fn a_cue_tells_apart_two_moves_for_either_colour() {
    for (moves, cue, with, without) in [
        ("e4 d5 exd5", "recapture", "Qxd5", "Nf6"),
        ("e4 e5 Nf3 Nc6", "capture: sacrifice", "Nxe5", "Bb5"),
        ("e4 e5 Nf3 Nc6", "hangs: to a distant piece", "Ng5", "Nd4"),
        ("e4 e5 Nf3", "ignores a threat: the last mover's", "a6", "Nc6"),
        ("e4 e5 Nf3", "guards", "d6", "a6"),
        ("e4 Nf6 e5", "escapes", "Nd5", "Nc6"),
        ("d4 d5 c4 e6 Nc3 Nf6", "threat: pin or skewer", "Bg5", "Bf4"),
        ("Nf3 Nf6 Ng1", "repeats", "Ng8", "Nd5"),
        ("e4 e5", "blocks a centre pawn", "Bd3", "Bc4"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5", "gives up castling", "Rf1", "O-O"),
        ("f3 e5 g4", "check: mate", "Qh4#", "Qg5"),
    ] {
        let shows =
            |san| cues(&game("", moves), san).iter().any(|&(name, x)| name == cue && x > 0.0);
        assert!(shows(with) && !shows(without), "{cue}");
    }
}

#[test]
fn a_beginner_saves_its_queen_whether_level_or_losing() {
    for fen in [
        "r1bqkbnr/pppp1p1p/2n3p1/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 4",
        "r1bqkbnr/pppp1p1p/2n3p1/4p2Q/4P3/8/PPPP1PPP/RN2K3 w Qkq - 0 4",
    ] {
        let game = game(fen, "");
        for mv in choices(800, &game, 50) {
            let next = game.board().after(mv);
            let takes_queen = |&reply: &_| next.captured(reply) == Some(PieceKind::Queen);
            assert!(!next.moves().iter().any(takes_queen), "{next}");
        }
    }
}

#[test]
fn a_beginner_recaptures_and_keeps_its_knights_off_the_rim() {
    assert!(times_played(800, &game("", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4"), "Qxd4") >= 48);
    let open_game = game("", "e4 e5");
    assert!(times_played(800, &open_game, "Na3") + times_played(800, &open_game, "Nh3") <= 1);
}

#[test]
fn a_beginner_falls_for_what_an_expert_sees() {
    let scholars = game("", "e4 e5 Bc4 Nc6 Qh5");
    assert!(times_mated(600, &scholars) >= 17);
    assert_eq!(times_mated(2400, &scholars), 0);
}

#[test]
fn a_seed_repeats_the_choice_and_another_may_change_it() {
    let game = Game::default();
    for elo in [400, 1500, 2000] {
        let first = choices(elo, &game, 12);
        assert_eq!(first, choices(elo, &game, 12));
        assert!(first.iter().any(|&mv| mv != first[0]), "{elo}");
    }
}

#[test]
fn the_score_is_that_of_a_plain_search_of_the_move() {
    for moves in ["e4 e5", "e4 e5 Bc4 Nc6 Qh5", "e4 e5 Bc4 a5 Qh5"] {
        let (game, signals, unlimited) = (game("", moves), Signals::default(), Limits::default());
        for seed in 0..8 {
            let settings = Settings { seed, is_isolated: true, ..Settings::default() };
            let line = play(400, &game, &unlimited, &settings).remove(0);
            // Out of book the choice searches too, and the tables remember that.
            let mut searcher = Searcher::new().unwrap();
            Level::new(400).choose(&mut Turn::new(
                &mut searcher,
                &game,
                &unlimited,
                &settings,
                &signals,
            ));
            let limits = Limits { search_moves: vec![line.moves[0]], ..Limits::depth(line.depth) };
            let plain = searcher.search(&game, &limits, &settings, &signals, &|_| {});
            assert!(line.depth >= 4);
            assert_eq!(line.score, plain.score, "{moves}");
        }
    }
}

#[test]
fn the_callers_limits_hold() {
    let (game, settings) = (game("", "e4 d5"), Settings::default());
    let only = vec![game.board().parse_san("Ba6").unwrap()];
    for elo in RATINGS.step_by(400) {
        let line = |limits| play(elo, &game, &limits, &settings).remove(0);
        assert!(line(Limits::depth(2)).depth <= 2);
        assert!(line(Limits::nodes(1000)).statistics.nodes <= 1000);
        assert_eq!(
            line(Limits { search_moves: only.clone(), ..Limits::depth(3) }).moves[0],
            only[0]
        );
    }
}

#[test]
fn with_several_lines_the_levels_move_comes_first() {
    for (game, count) in [(game("", "e4 e5"), 3), (game("", "e4 f5 Qh5+"), 1)] {
        let lines =
            play(400, &game, &Limits::default(), &Settings { lines: 3, ..Settings::default() });
        assert!(lines.iter().map(|line| line.rank).eq(1..=count));
        assert_eq!(lines[0].moves[0], choices(400, &game, 1)[0]);
        assert!(lines[1..].iter().all(|line| line.moves[0] != lines[0].moves[0]));
    }
}

#[test]
fn a_higher_rating_is_never_more_careless() {
    for elo in RATINGS.skip(1) {
        let (lower, higher) = (Habits::at(elo - 1), Habits::at(elo));
        assert!(lower.depth <= higher.depth && lower.care <= higher.care, "{elo}");
        assert!(lower.temperature >= higher.temperature, "{elo}");
        assert!(lower.vigilance <= higher.vigilance, "{elo}");
    }
}

#[test]
fn skills_span_the_ratings() {
    let elos = [0, 10, 19, 20].map(|skill| Level::for_skill(skill).map(|level| level.elo));
    assert_eq!(elos, [Some(400), Some(1663), Some(2800), None]);
}

#[test]
fn only_a_win_that_needs_technique_has_to_be_finished() {
    for (fen, expected) in [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 60", true),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 30 60", false),
        ("4k3/p7/8/8/8/8/8/R3K3 w - - 2 60", false),
        ("4k3/p7/8/8/8/8/8/R3K3 w - - 30 60", true),
        ("r3k3/p7/8/8/8/8/8/R3K3 w - - 30 60", false),
    ] {
        assert_eq!(has_to_finish(&fen.parse().unwrap()), expected, "{fen}");
    }
}
