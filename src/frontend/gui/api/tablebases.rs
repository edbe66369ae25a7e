//! The user's tablebases, and what they say about a position.

use serde::Deserialize;
use serde_json::json;

use super::position::game_in;
use crate::frontend::gui::engines::Tables;
use crate::frontend::gui::failure::Failure;
use crate::frontend::gui::http::{Call, Reply, json};
use crate::lookup::{RankedMove, Wdl};
use crate::search::Probing;

pub fn describe(call: &Call) -> Reply {
    summary(&*call.app.engines.tables(&call.app.store)?)
}

fn summary(Tables { folders, tablebases, notices }: &Tables) -> Reply {
    json(json!({ "folders": folders, "count": tablebases.count(), "notices": notices }))
}

pub fn set(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Wish {
        folders: String,
    }
    let Wish { folders } = call.body()?;
    let tables = Tables::open(folders.trim().into());
    if tables.tablebases.count() == 0 && !tables.folders.is_empty() {
        let none = || format!("there are no tablebases in {folders}");
        return Err(Failure::bad_input(tables.notices.into_iter().next().unwrap_or_else(none)));
    }
    summary(&*call.app.engines.set_tables(&call.app.store, tables)?)
}

pub fn probe(call: &Call) -> Reply {
    let game = game_in(call)?;
    let board = game.board();
    if board.occupied().count() as i32 > Probing::DEFAULT.pieces {
        return json(());
    }
    let ranking =
        call.app.engines.tables(&call.app.store)?.tablebases.rank_root(&game, &board.moves());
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
