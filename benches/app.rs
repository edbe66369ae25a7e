//! The app's delays with many games, measured over HTTP: `cargo bench --bench app [-- GAMES...]`.
//!
//! The games are a few that a level plays against itself, repeated with other opponents and dates.
//! Only those few are reviewed, and the others get copies of what the report and the training read.

#[allow(dead_code)]
#[path = "../tests/app/client.rs"]
mod client;

use std::path::Path;
use std::time::{Duration, Instant};

use banyan::{Annotation, Engine, GameResult, Limits, Pgn};
use client::{App, command};
use serde_json::json;

const ORIGINALS: usize = 20;
const OPENINGS: usize = 60;

fn originals() -> Vec<Pgn> {
    let mut engine = Engine::new().unwrap();
    let play = |seed: usize| {
        for (name, value) in
            [("UCI_LimitStrength", "true"), ("UCI_Elo", "1400"), ("Seed", &seed.to_string())]
        {
            engine.set_option(name, value).unwrap();
        }
        let mut pgn = Pgn::default();
        for ply in 1..=70 {
            if pgn.result().is_none() {
                pgn.play(engine.search(pgn.game(), &Limits::depth(8), |_| {}).unwrap().moves[0])
                    .unwrap();
                let left = 360 - 5 * ply;
                let clock = format!("[%clk 0:{:02}:{:02}]", left / 60, left % 60);
                pgn.annotations_mut(ply).push(Annotation::Comment(clock));
            }
        }
        pgn.set_result(pgn.result().or(Some(GameResult::Draw)));
        pgn
    };
    (1..=ORIGINALS).map(play).collect()
}

/// One player's games over five years, newest first.
fn file(originals: &[Pgn], count: usize) -> String {
    let game = |number: usize| {
        let (mut pgn, day) =
            (originals[number % ORIGINALS].clone(), (count - 1 - number) * 5 * 336 / count);
        let [own, other] =
            if number.is_multiple_of(2) { ["White", "Black"] } else { ["Black", "White"] };
        pgn.set_tag(own, "me");
        pgn.set_tag(other, &format!("opponent{number}"));
        pgn.set_tag(&format!("{own}Elo"), "1400");
        // The first card has to be from a game that has a review of its own.
        pgn.set_tag("UTCTime", if number < ORIGINALS { "23:00:00" } else { "12:00:00" });
        pgn.set_tag("Event", "Rated blitz game");
        pgn.set_tag("Site", &format!("https://games.example/{number}"));
        pgn.set_tag(
            "Date",
            &format!("{}.{:02}.{:02}", 2020 + day / 336, day / 28 % 12 + 1, day % 28 + 1),
        );
        pgn.set_tag("Opening", &format!("Opening {}: Main Line", number % OPENINGS));
        format!("{pgn}\n\n")
    };
    (0..count).map(game).collect()
}

/// The oldest games stay without, so that there is something to review.
fn copy_reviews(folder: &Path, count: usize) {
    let copies = format!(
        "games ON game = (id - 1) % {ORIGINALS} + 1 WHERE id > {ORIGINALS} AND is_reviewed"
    );
    let player = "iif(player = 'me', player, 'opponent' || (id - 1))";
    let summary = format!("json_set(summary, '$.opening', 'Opening ' || ((id - 1) % {OPENINGS}))");
    let sql = format!(
        "UPDATE games SET is_reviewed = true WHERE id <= {count} - 50;
         INSERT INTO sides SELECT id, is_white, {player}, {summary} FROM sides JOIN {copies} ORDER BY id;
         INSERT INTO errors SELECT id, ply, {player}, kind, due, slip FROM errors JOIN {copies} ORDER BY id;"
    );
    rusqlite::Connection::open(folder.join("banyan.sqlite")).unwrap().execute_batch(&sql).unwrap();
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn show(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "  {name:44} median {:>8.1?}, slowest {:>8.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}

/// From asking about each position of a game to its first lines.
fn first_lines(app: &App, pgn: &Pgn, before_each: impl Fn()) -> Vec<Duration> {
    let moves = Vec::from_iter(pgn.game().moves().iter().map(ToString::to_string));
    let wait = |plies| {
        before_each();
        let wish = json!({ "moves": moves[..plies] }).to_string();
        timed(|| {
            let picture = app.lines("POST", "analysis", wish.as_bytes()).next().unwrap();
            assert!(picture["lines"][0]["line"].is_object());
        })
    };
    (1..moves.len().min(31)).map(wait).collect()
}

fn measure(originals: &[Pgn], count: usize) {
    let (folder, app) = client::fresh();
    let text = file(originals, count);
    let import = timed(|| assert_eq!(app.import(&text)["added"], count));
    println!(
        "{count} games, {} MB: import {import:.1?}, {:.0?} a game",
        text.len() / 1_000_000,
        import / count as u32
    );
    let ids = Vec::from_iter((1..=ORIGINALS).map(|id| id.to_string())).join(",");
    app.post(&format!("reviews/start?ids={ids}"), json!({}));
    app.until(|status| status["queued"] == 0);
    drop(app);
    copy_reviews(folder.path(), count);

    let app = App::of(&mut command(folder.path()));
    let last_page = format!("games?offset={}", count - 50);
    for path in [
        "games",
        &last_page,
        "games?search=opponent77+blitz",
        "games?color=black&outcome=draw&review=done",
        "report",
        "report/errors?by=phase&name=Middlegame",
        "train?skip=1.1",
        "players",
        "status",
    ] {
        show(path, (0..5).map(|_| timed(|| drop(app.get(path)))).collect());
    }
    println!("  errors in the report: {}", app.get("report")["errors"]);
    show("first lines", first_lines(&app, &originals[0], || {}));
    app.post("reviews/start", json!({}));
    let reviewing = || drop(app.until(|status| status["reviewing"]["paused"] == false));
    show("first lines while reviews run", first_lines(&app, &originals[1], reviewing));
}

fn main() {
    let (originals, mut counts) =
        (originals(), Vec::from_iter(std::env::args().flat_map(|word| word.parse())));
    if counts.is_empty() {
        counts = vec![10_000, 100_000];
    }
    counts.into_iter().for_each(|count| measure(&originals, count));
}
