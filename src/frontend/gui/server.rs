//! Which request goes where. One thread carries all requests, and each is answered on another.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{MethodFilter as Method, on, post};
use axum::serve::ListenerExt;

use super::api::{
    advice, analysis, games, general, import, play, position, report, tablebases, train, tree,
};
use super::app::App;
use super::http::{self, Guard, Handler};

const ROUTES: [(Method, &str, Handler); 38] = [
    (Method::GET, "/api/status", general::status),
    (Method::GET, "/api/state/{key}", general::state),
    (Method::PUT, "/api/state/{key}", general::set_state),
    (Method::GET, "/api/players", general::players),
    (Method::PUT, "/api/players", general::set_players),
    (Method::GET, "/api/tablebases", tablebases::describe),
    (Method::PUT, "/api/tablebases", tablebases::set),
    (Method::POST, "/api/tablebase", tablebases::probe),
    (Method::GET, "/api/play", play::show),
    (Method::POST, "/api/play/new", play::begin),
    (Method::POST, "/api/play/move", play::make_move),
    (Method::POST, "/api/play/reply", play::reply),
    (Method::POST, "/api/play/undo", play::undo),
    (Method::POST, "/api/play/resign", play::resign),
    (Method::POST, "/api/position", position::show),
    (Method::GET, "/api/chess960/{number}", position::chess960),
    (Method::POST, "/api/analysis", analysis::analyse),
    (Method::POST, "/api/hint", advice::hint),
    (Method::POST, "/api/judge", advice::judge),
    (Method::POST, "/api/people", advice::people),
    (Method::POST, "/api/pgn/read", tree::read),
    (Method::POST, "/api/pgn/write", tree::write),
    (Method::POST, "/api/fetch", import::fetch),
    (Method::GET, "/api/games", games::list),
    (Method::GET, "/api/games.pgn", games::export),
    (Method::GET, "/api/games/{id}", games::show),
    (Method::GET, "/api/games/{id}/tree", tree::of_game),
    (Method::POST, "/api/games/delete", games::delete),
    (Method::POST, "/api/games/restore", games::restore),
    (Method::POST, "/api/reviews/start", games::start_reviews),
    (Method::POST, "/api/reviews/cancel", games::cancel_reviews),
    (Method::GET, "/api/train", train::next),
    (Method::GET, "/api/train.pgn", train::export),
    (Method::POST, "/api/train/answer", train::answer),
    (Method::GET, "/api/report", report::overview),
    (Method::GET, "/api/report/errors", report::errors),
    (Method::GET, "/", http::index),
    (Method::GET, "/{*name}", http::file),
];

pub fn serve(listener: std::net::TcpListener, guard: Guard, app: Arc<App>) -> io::Result<()> {
    let mut routes = Router::new().route("/api/import", post(import::upload));
    for (method, path, handler) in ROUTES {
        let answer =
            move |app, parameters, request| http::answer(handler, app, parameters, request);
        routes = routes.route(path, on(method, answer));
    }
    // The guard takes the secret out of the path, so it has to come before the routing.
    let guarded = Router::new()
        .fallback_service(routes.with_state(app))
        .layer(from_fn_with_state(Arc::new(guard), Guard::admit));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), guarded).await
    })
}
