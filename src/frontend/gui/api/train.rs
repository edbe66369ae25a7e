//! The user's errors as exercises. A try is judged by the review, which has judged every move.

use serde::Deserialize;
use serde_json::{Value, json};

use super::position::{Position, read_move};
use crate::chess::Board;
use crate::frontend::gui::failure::{Failure, Result};
use crate::frontend::gui::http::{Call, Reply, download, json};
use crate::notation::{Annotation, Pgn, Variation};
use crate::store::{CardId, Deck, Grade, Store, StoreError};

#[derive(Deserialize)]
struct Choice {
    kind: Option<String>,
    /// Cards as `GAME.PLY`, between commas.
    #[serde(default)]
    skip: String,
}

/// An error in the stored record of its game.
struct Exercise {
    game: Value,
    /// Its index among the moves.
    index: usize,
    board: Board,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Exercise {
    fn of(store: &Store, id: CardId) -> Result<Self> {
        let game = store.record(id.game as usize)?.unwrap_or_default();
        let index = (id.ply as usize).wrapping_sub(1);
        let board = text(&game["moves"][index]["fen"]).parse();
        Ok(Self { game, index, board: board.map_err(|_| StoreError::Missing("card"))? })
    }

    fn review(&self) -> &Value {
        &self.game["moves"][self.index]["review"]
    }

    fn verdict_on(&self, typed: &str) -> Result<&Value> {
        let uci = read_move(&self.board, typed)?.to_string();
        let mut tries = self.review()["tries"].as_array().into_iter().flatten();
        let tried = tries.find(|one| text(&one["line"]["uci"]).split(' ').next() == Some(&uci));
        Ok(tried.ok_or(StoreError::Missing("card"))?)
    }

    fn line(&self, name: &str) -> Result<Pgn> {
        let mut line = Pgn::new(self.board);
        for uci in text(&self.review()[name]["uci"]).split_whitespace() {
            line.play(line.game().board().parse_coordinates(uci)?)?;
        }
        Ok(line)
    }

    /// The solution is the main line, and the game's move a variation with its reason.
    fn to_pgn(&self) -> Result<Pgn> {
        let (mut pgn, mut played) = (self.line("best")?, self.line("played")?);
        let reason = Annotation::Comment(format!("Played. {}", text(&self.review()["text"])));
        let glyph = Annotation::Glyph(if self.review()["judgement"] == "blunder" { 4 } else { 2 });
        played.annotations_mut(1).extend([glyph, reason]);
        pgn.annotations_mut(1).push(Annotation::Variation(Variation::of(&played)));
        for (tag, value) in [
            ("Event", &self.review()["reason"]["heading"]),
            ("Site", &self.game["url"]),
            ("Date", &self.game["date"]),
            ("White", &self.game["white"]["name"]),
            ("Black", &self.game["black"]["name"]),
        ] {
            value.as_str().into_iter().for_each(|value| pgn.set_tag(tag, value));
        }
        Ok(pgn)
    }
}

impl Choice {
    fn kind(&self) -> Option<&str> {
        self.kind.as_deref().filter(|kind| !kind.is_empty())
    }

    fn skipped(&self) -> Result<Vec<CardId>> {
        let id = |text: &str| {
            let (game, ply) = text.split_once('.')?;
            Some(CardId { game: game.parse().ok()?, ply: ply.parse().ok()? })
        };
        let ids: Option<_> = self.skip.split_terminator(',').map(id).collect();
        ids.ok_or_else(|| Failure::bad_input("a card is named as GAME.PLY"))
    }
}

pub fn next(call: &Call) -> Reply {
    let (store, choice) = (&call.app.store, call.query::<Choice>()?);
    let decks = store.decks()?;
    let chosen = || decks.iter().filter(|deck| choice.kind().is_none_or(|kind| kind == deck.name));
    let sum = |count: fn(&Deck) -> usize| chosen().map(count).sum::<usize>();
    let card = store.next_card(choice.kind(), &choice.skipped()?)?.map(|card| -> Result<_> {
        let Exercise { mut game, index, board } = Exercise::of(store, card.id)?;
        let mut card = json!(card);
        let opponent = if game["moves"][index]["color"] == "white" { "black" } else { "white" };
        card["opponent"] = game[opponent]["name"].take();
        (card["date"], card["url"]) = (game["date"].take(), game["url"].take());
        card["move"] = game["moves"][index].take();
        card["position"] = json!(Position::of(&board.into()));
        if let Some(before) = index.checked_sub(1) {
            card["previous"] = game["moves"][before].take();
            card["previous"]["review"].take();
        }
        Ok(card)
    });
    json(json!({
        "total": sum(|deck| deck.total),
        "due": sum(|deck| deck.due),
        "fresh": sum(|deck| deck.fresh),
        "next_due": chosen().filter_map(|deck| deck.next_due).min(),
        "kinds": decks,
        "card": card.transpose()?,
    }))
}

pub fn answer(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Answer {
        revision: u32,
        /// None if the user has given up.
        r#move: Option<String>,
        /// How easy it was, if it is right.
        #[serde(default)]
        grade: Grade,
    }
    let (store, id, answer) = (&call.app.store, call.body()?, call.body::<Answer>()?);
    let exercise = Exercise::of(store, id)?;
    let tried = answer.r#move.map(|typed| exercise.verdict_on(&typed)).transpose()?;
    let is_right = tried.is_some_and(|tried| tried["good"] == true);
    let due =
        store.answer(id, answer.revision, if is_right { answer.grade } else { Grade::Again })?;
    json(json!({ "right": is_right, "tried": tried, "due": due }))
}

pub fn export(call: &Call) -> Reply {
    let app = call.app.clone();
    let cards = app.store.cards(call.query::<Choice>()?.kind())?.into_iter();
    let text = move |id| Ok(Exercise::of(&app.store, id)?.to_pgn()?.to_string());
    download("mistakes.pgn", cards.map(text))
}
