//! The user's tablebases, and what they say about a position.

use serde::Deserialize;
use serde_json::json;

use super::position::game_in;
use crate::engine::paths;
use crate::frontend::gui::engines::{TABLEBASES, tablebase_folders};
use crate::frontend::gui::failure::{Failure, sentence};
use crate::frontend::gui::http::{Call, Reply, json};
use crate::lookup::{RankedMove, Tablebases, Wdl};
use crate::search::Probing;

fn open(folders: &str) -> (Tablebases, Vec<String>) {
    let (tablebases, errors) = Tablebases::open(&paths::folders(folders));
    (tablebases, errors.into_iter().map(sentence).collect())
}

pub fn describe(call: &Call) -> Reply {
    let folders = tablebase_folders(&call.app.store)?;
    let (tablebases, notices) = open(&folders);
    summary(&folders, &tablebases, &notices)
}

fn summary(folders: &str, tablebases: &Tablebases, notices: &[String]) -> Reply {
    json(json!({ "folders": folders, "count": tablebases.count(), "notices": notices }))
}

pub fn set(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Wish {
        folders: String,
    }
    let Wish { folders } = call.body()?;
    let (tablebases, notices) = open(folders.trim());
    if tablebases.count() == 0 && !folders.trim().is_empty() {
        let none = || format!("there are no tablebases in {folders}");
        return Err(Failure::bad_input(notices.into_iter().next().unwrap_or_else(none)));
    }
    call.app.store.set(TABLEBASES, folders.trim())?;
    summary(folders.trim(), &tablebases, &notices)
}

pub fn probe(call: &Call) -> Reply {
    let game = game_in(call)?;
    let board = game.board();
    if board.occupied().count() as i32 > Probing::DEFAULT.pieces {
        return json(());
    }
    let ranking = open(&tablebase_folders(&call.app.store)?).0.rank_root(&game, &board.moves());
    let moves = ranking.map_or(Vec::new(), |ranking| ranking.moves);
    let result = |ranked: &RankedMove| match ranked.rank.wdl {
        Wdl::Win => "win",
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => "draw",
        Wdl::Loss => "loss",
    };
    let named = moves.iter().map(
        |one| json!({ "san": board.san(one.mv), "uci": one.mv.to_string(), "result": result(one) }),
    );
    json(
        moves.first().map(|best| json!({ "result": result(best), "moves": Vec::from_iter(named) })),
    )
}
