//! All that is fitted to people's games, and its file.
//!
//! The file is a checksum of the cues' names and three lists, each after its length: the rows of
//! either network, as a scale and a byte for each weight, and the openings. All is little-endian.

use std::array;
use std::sync::LazyLock;

use super::cues;
use super::network::{FIRST, Network, Row};
use super::openings::{Entry, Openings};
use super::rating::BANDS;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub openings: Openings,
    /// Which moves come to mind; see `policy`.
    pub policy: Network,
    /// Which of those is played; see `shortlist`.
    pub selector: Network,
}

impl Model {
    /// Read when a level first moves.
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("model.bin")).expect("run `banyan levels fit`")
        });
        &MODEL
    }

    /// `None` unless the file is whole and was fitted to today's cues.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        if u32::from_le_bytes(reader.take()?) != checksum_of_cues() {
            return None;
        }
        let policy = Network { rows: reader.list(Reader::row)? };
        let selector = Network { rows: reader.list(Reader::row)? };
        Some(Self { policy, selector, openings: Openings(reader.list(Reader::entry)?) })
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = checksum_of_cues().to_le_bytes().to_vec();
        for Network { rows } in [&self.policy, &self.selector] {
            bytes.extend((rows.len() as u32).to_le_bytes());
            for row in rows {
                let largest = row.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
                let scale = largest / f32::from(i8::MAX);
                bytes.extend(scale.to_le_bytes());
                bytes.extend(row.map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
            }
        }
        bytes.extend((self.openings.0.len() as u32).to_le_bytes());
        for Entry { key, mv, games } in &self.openings.0 {
            bytes.extend(key.to_le_bytes());
            bytes.extend([mv].into_iter().chain(games).flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }
}

fn checksum_of_cues() -> u32 {
    crc32fast::hash(cues::names().join("\n").as_bytes())
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(taken)
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..u32::from_le_bytes(self.take()?)).map(|_| item(self)).collect()
    }

    fn row(&mut self) -> Option<Row> {
        let scale = f32::from_le_bytes(self.take()?);
        Some(self.take::<FIRST>()?.map(|byte| f32::from(byte.cast_signed()) * scale))
    }

    fn entry(&mut self) -> Option<Entry> {
        let (key, mv) = (u64::from_le_bytes(self.take()?), u16::from_le_bytes(self.take()?));
        let games = self.take::<{ 2 * BANDS }>()?;
        let games =
            array::from_fn(|band| u16::from_le_bytes([games[2 * band], games[2 * band + 1]]));
        Some(Entry { key, mv, games })
    }
}
