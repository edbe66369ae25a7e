//! Keeping a game's review, and what the report and the training take from it.

use std::io::{self, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde_json::Value;

use super::Result;
use super::connections::{Queries, Store};
use crate::chess::Color;
use crate::notation::Pgn;
use crate::review::model::GameRecord;
use crate::review::player::{Name, Side, UNEXPLAINED};

fn packed(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

impl Store {
    /// A game keeps the review that it has, since its training rests on that.
    pub fn save_review(&self, record: &GameRecord, annotated: &Pgn) -> Result {
        let (json, pgn) =
            (packed(&serde_json::to_string(record)?)?, packed(&annotated.to_string())?);
        let [white, black] =
            Color::ALL.map(|color| record.player(color).figures.map(|figures| figures.accuracy));
        self.change(|database| {
            let sql = "UPDATE games SET is_reviewed = true, priority = NULL,
                           white_accuracy = round(?, 2), black_accuracy = round(?, 2)
                       WHERE id = ? AND NOT is_reviewed";
            if database.run(sql, (white, black, record.id))? == 0 {
                return Ok(());
            }
            database.run("INSERT INTO reviews VALUES (?, ?, ?)", (record.id, json, pgn))?;
            for (side, slips) in Color::ALL.into_iter().filter_map(|color| Side::of(record, color))
            {
                let (player, summary) = (Name::new(&side.name).key(), &side.summary);
                let row = (
                    side.game,
                    side.color == Color::White,
                    &player,
                    serde_json::to_string(summary)?,
                );
                database.run("INSERT INTO sides VALUES (?, ?, ?, ?)", row)?;
                for (lapse, slip) in summary.errors.iter().zip(&slips) {
                    let kind = lapse.kind.as_deref().unwrap_or(UNEXPLAINED);
                    let row = (side.game, lapse.ply, &player, kind, serde_json::to_string(slip)?);
                    database.run("INSERT INTO errors VALUES (?, ?, ?, ?, NULL, ?)", row)?;
                }
            }
            Ok(())
        })
    }

    /// The [`GameRecord`] of a reviewed game, as the release that reviewed it wrote it.
    pub fn record(&self, game: usize) -> Result<Option<Value>> {
        let json = self.unpacked("SELECT record FROM reviews WHERE game = ?", game)?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// A game in PGN, with its review if it has one.
    pub fn annotated_text(&self, game: usize) -> Result<String> {
        let annotated = self.unpacked("SELECT annotated FROM reviews WHERE game = ?", game)?;
        annotated.map_or_else(|| self.text(game), Ok)
    }

    fn unpacked(&self, sql: &str, game: usize) -> Result<Option<String>> {
        let bytes: Option<Vec<u8>> = self.read(|database| database.values(sql, [game]))?.pop();
        Ok(bytes.map(|bytes| io::read_to_string(ZlibDecoder::new(&bytes[..]))).transpose()?)
    }
}
