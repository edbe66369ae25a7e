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

#[test]
fn the_weights_were_fitted_to_these_cues() {
    let names = cues(&Game::default(), "e4").into_iter().map(|(name, _)| name);
    let fitted: Vec<&str> = weights::WEIGHTS[1..].iter().map(|&(name, _)| name).collect();
    assert_eq!(names.collect::<Vec<_>>(), fitted, "run `banyan levels fit`");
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
    let mated = |elo| {
        let next = choices(elo, &scholars, 30).into_iter().map(|mv| scholars.board().after(mv));
        next.filter(|next| next.moves().iter().any(|&mv| next.after(mv).is_checkmate())).count()
    };
    assert!(mated(600) >= 5);
    assert_eq!(mated(2400), 0);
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
    let game = game("", "e4 e5 Bc4 Nc6 Qh5");
    for seed in 0..8 {
        let settings = Settings { seed, ..Settings::default() };
        let line = play(400, &game, &Limits::default(), &settings).remove(0);
        let limits = Limits { search_moves: vec![line.moves[0]], ..Limits::depth(line.depth) };
        let mut searcher = Searcher::new().unwrap();
        let plain = searcher.search(&game, &limits, &settings, &Signals::default(), &|_| {});
        assert!(line.depth >= 4);
        assert_eq!(line.score, plain.score);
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
        assert!(lower.nodes <= higher.nodes && lower.instinct >= higher.instinct, "{elo}");
        assert!(lower.temperature >= higher.temperature, "{elo}");
        for draw in [0.05, 0.3, 0.6, 0.9] {
            assert!(lower.sight(draw) as u8 <= higher.sight(draw) as u8, "{elo}");
        }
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
