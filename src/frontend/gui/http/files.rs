//! The page's files, which `build.rs` has put into the program.

use std::borrow::Cow;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use super::call::Call;
use super::reply::Reply;
use crate::frontend::gui::failure::Failure;
use crate::frontend::web;

/// Each by its path from `src/frontend`, so that the modules' imports hold.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
const TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

pub fn index(_: &Call) -> Reply {
    let (kind, text) = find("gui/page/index.html")?;
    Ok(([(CONTENT_TYPE, kind)], text.replace("<!--pieces-->", web::PIECES)).into_response())
}

pub fn file(call: &Call) -> Reply {
    let (kind, text) = find(&call.parameter)?;
    Ok(([(CONTENT_TYPE, kind)], text).into_response())
}

fn find(name: &str) -> Result<(&'static str, Cow<'static, str>), Failure> {
    let kind = TYPES.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind);
    let built_in = || FILES.iter().find(|(other, _)| *other == name).map(|&(_, text)| text.into());
    kind.zip(being_edited(name).map(Cow::Owned).or_else(built_in))
        .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is nothing at this address"))
}

/// A debug build can show a script's changes without being built again.
fn being_edited(name: &str) -> Option<String> {
    let folder = std::env::var_os("BANYAN_FRONTEND").filter(|_| cfg!(debug_assertions))?;
    let is_inside =
        name.starts_with(char::is_alphabetic) && !name.contains(':') && !name.contains("..");
    std::fs::read_to_string(std::path::Path::new(&folder).join(is_inside.then_some(name)?)).ok()
}
