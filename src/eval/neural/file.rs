//! The network file: a header of little-endian 32-bit numbers, then the weights.
//!
//! Nearly all weights are small, so each is one signed byte, or the byte -128 and then two more.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::features::FEATURES;
use super::network::{HIDDEN, Network, OUTPUTS, Weights};

const MAGIC: &[u8; 8] = b"BanyanNN";
const VERSION: u32 = 1;
const SHAPE: [u32; 3] = [FEATURES as u32, HIDDEN as u32, OUTPUTS as u32];
/// The magic, then version, shape, length and checksum of the weights.
const HEADER_BYTES: usize = 32;
const WIDE: u8 = i8::MIN as u8;
/// No valid file is longer, even with every weight wide.
const LONGEST_FILE: u64 = 2 * size_of::<Weights>() as u64;

/// Why a network file can't be used.
#[derive(Debug, Error)]
#[error("can't load the network {}: {flaw}", path.display())]
pub struct NetworkError {
    path: PathBuf,
    flaw: Flaw,
}

#[derive(Debug, Error)]
pub enum Flaw {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("the file is empty")]
    Empty,
    #[error("it is not a Banyan network")]
    Foreign,
    #[error("the file is cut short")]
    Cut,
    #[error("its format is version {0}, and this Banyan reads version {VERSION}")]
    Version(u32),
    #[error("its inputs, neurons and outputs are {0:?}, not {SHAPE:?}")]
    Shape([u32; 3]),
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    #[error("its weights don't fit its shape, or are too large")]
    Weights,
}

impl Network {
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let read = || {
            // Opening a pipe or a device could block for ever.
            if !path.metadata()?.is_file() {
                return Err(Flaw::NotAFile);
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|flaw| NetworkError { path: path.to_owned(), flaw })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Flaw> {
        if bytes.is_empty() {
            return Err(Flaw::Empty);
        }
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(Flaw::Foreign);
        }
        let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or(Flaw::Cut)?;
        let numbers: [[u8; 4]; 6] = bytemuck::pod_read_unaligned(&header[MAGIC.len()..]);
        let [version, shape @ .., length, checksum] = numbers.map(u32::from_le_bytes);
        if version != VERSION {
            Err(Flaw::Version(version))
        } else if shape != SHAPE {
            Err(Flaw::Shape(shape))
        } else if body.len() < length as usize {
            Err(Flaw::Cut)
        } else if body.len() > length as usize || crc32fast::hash(body) != checksum {
            Err(Flaw::Checksum)
        } else {
            Ok(Self { weights: unpack(body).ok_or(Flaw::Weights)?, checksum })
        }
    }
}

fn unpack(body: &[u8]) -> Option<Box<Weights>> {
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    let mut bytes = body.iter().copied();
    for (values, largest) in weights.sections() {
        for value in values {
            *value = match bytes.next()? {
                WIDE => i16::from_le_bytes([bytes.next()?, bytes.next()?]),
                byte => (byte as i8).into(),
            };
            if !(-largest..=largest).contains(value) {
                return None;
            }
        }
    }
    bytes.next().is_none().then_some(weights)
}

#[cfg(any(test, feature = "train"))]
impl Weights {
    pub fn into_file(mut self: Box<Self>) -> Vec<u8> {
        let mut body = Vec::new();
        for value in self.sections().flat_map(|(values, _)| values) {
            match i8::try_from(*value) {
                Ok(small) if small as u8 != WIDE => body.push(small as u8),
                _ => body.extend([WIDE].into_iter().chain(value.to_le_bytes())),
            }
        }
        let numbers =
            [&[VERSION][..], &SHAPE, &[body.len() as u32, crc32fast::hash(&body)]].concat();
        MAGIC
            .iter()
            .copied()
            .chain(numbers.into_iter().flat_map(u32::to_le_bytes))
            .chain(body)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_network_survives_its_file() {
        let read = Network::from_bytes(&Network::random(1).weights.into_file()).unwrap();
        assert!(read.weights == Network::random(1).weights);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let good = Network::random(1).weights.into_file();
        let changed =
            |index: usize| [&good[..index], &[good[index] ^ 2], &good[index + 1..]].concat();
        let mut too_large = Network::random(1).weights;
        too_large.outputs[3].weights[1].0[7] = 200;
        let cases = [
            (Vec::new(), "empty"),
            (b"[Event \"A game\"]".to_vec(), "not a Banyan network"),
            (good[..5].to_vec(), "cut short"),
            (good[..good.len() - 1].to_vec(), "cut short"),
            ([&good[..], b"\n"].concat(), "checksum"),
            (changed(8), "version 3"),
            (changed(16), "neurons"),
            (changed(1000), "checksum"),
            (too_large.into_file(), "too large"),
        ];
        for (bytes, cause) in cases {
            let message = Network::from_bytes(&bytes).err().expect(cause).to_string();
            assert!(message.contains(cause), "'{message}' should name '{cause}'");
        }
    }

    #[test]
    fn any_change_to_the_header_is_refused() {
        let good = Network::random(1).weights.into_file();
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(3);
        for index in 0..HEADER_BYTES {
            let mut bytes = good.clone();
            bytes[index] ^= random.random_range(1..=u8::MAX);
            assert!(Network::from_bytes(&bytes).is_err(), "byte {index}");
        }
    }
}
