//! `banyan gui`, driven over HTTP as its page drives it.

mod analysis;
mod client;
mod games;
mod guards;
mod play;
mod restarts;
mod saved_by_v1;
mod sites;
mod training;

/// Jo loses to the fool's mate, by the blunder at ply 3.
fn fools_mate(opponent: &str, date: &str) -> String {
    format!(
        "[White \"Doe, Jo\"]\n[Black \"{opponent}\"]\n[Date \"{date}\"]\n[WhiteElo \"900\"]\n\
         [Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
    )
}

/// Jo wins with the scholar's mate, after the opponent's blunder at ply 6.
fn scholars_mate(opponent: &str, date: &str) -> String {
    format!(
        "[White \"Jo Doe\"]\n[Black \"{opponent}\"]\n[Date \"{date}\"]\n[Result \"1-0\"]\n\n\
         1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n"
    )
}

/// One field of each item of a list.
fn column(list: &serde_json::Value, pointer: &str) -> serde_json::Value {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}
