//! The network file: a header of little-endian 32-bit numbers, then the weights.
//!
//! Nearly all weights are small, so each is one signed byte, or the byte -128 and then two more.
//! Many inputs can never be on, so from version 5 three bytes can stand for a tile of zeros.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::design::Design;
use super::shape::{MOST_NEURONS, OUTPUT_BUCKETS, Shape, TILE};

const MAGIC: &[u8; 8] = b"BanyanNN";
/// The magic, then version, inputs, neurons, output buckets, length and checksum of the weights.
const HEADER_BYTES: usize = 32;
const WIDE: u8 = i8::MIN as u8;
/// The one wide number that is no weight.
const TILE_OF_ZEROS: i16 = i16::MIN;
/// No valid file is longer, even with every weight wide.
const LONGEST_FILE: u64 = 64 << 20;

/// What a file holds: the integers of [`Shape::sections`], each within its section's limit.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    pub values: Vec<i16>,
}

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
    #[error("its format is version {0}, and this Banyan reads versions 1 and 5")]
    Version(u32),
    #[error(
        "its inputs, neurons and outputs are {0:?}, which its version doesn't allow; the neurons \
         are a multiple of {TILE} up to {MOST_NEURONS}"
    )]
    Shape([u32; 3]),
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    #[error("its weights don't fit its shape, or are too large")]
    Weights,
}

impl Weights {
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!(env!("BANYAN_NETWORK")))
            .expect("the build's network is valid")
    }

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
        let [version, sizes @ .., length, checksum] = numbers.map(u32::from_le_bytes);
        let design = Design::of_version(version).ok_or(Flaw::Version(version))?;
        let shape = Shape::new(design, sizes[1] as usize).filter(|&shape| sizes_of(shape) == sizes);
        let shape = shape.ok_or(Flaw::Shape(sizes))?;
        if body.len() < length as usize {
            Err(Flaw::Cut)
        } else if body.len() > length as usize || crc32fast::hash(body) != checksum {
            Err(Flaw::Checksum)
        } else {
            Ok(Self { shape, values: unpack(shape, body).ok_or(Flaw::Weights)? })
        }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = pack(self);
        let (version, [inputs, neurons, outputs]) =
            (self.shape.design.version(), sizes_of(self.shape));
        let header = [version, inputs, neurons, outputs, body.len() as u32, crc32fast::hash(&body)];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }

    /// A network of each design, with weights that span their whole range.
    #[cfg(test)]
    pub fn random() -> [Self; 2] {
        [(Design::Screlu, 384), (Design::Layered, 256)]
            .map(|(design, neurons)| Self::random_of(Shape { design, neurons }))
    }

    #[cfg(test)]
    pub fn random_of(shape: Shape) -> Self {
        use rand::{RngExt, SeedableRng};
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let limits = shape.sections().into_iter().flat_map(|run| vec![run.largest; run.length]);
        Self { shape, values: limits.map(|limit| random.random_range(-limit..=limit)).collect() }
    }
}

fn sizes_of(shape: Shape) -> [u32; 3] {
    [shape.inputs() + shape.activity_inputs(), shape.neurons, OUTPUT_BUCKETS]
        .map(|size| size as u32)
}

#[cfg(any(test, feature = "train"))]
fn pack(weights: &Weights) -> Vec<u8> {
    let mut body = Vec::new();
    for tile in weights.values.chunks(TILE) {
        let is_left_out = weights.shape.design == Design::Layered && tile == [0; TILE];
        for &value in if is_left_out { &[TILE_OF_ZEROS] } else { tile } {
            match i8::try_from(value) {
                Ok(small) if small as u8 != WIDE => body.push(small as u8),
                _ => body.extend([WIDE].into_iter().chain(value.to_le_bytes())),
            }
        }
    }
    body
}

fn unpack(shape: Shape, body: &[u8]) -> Option<Vec<i16>> {
    let sections = shape.sections();
    let count = sections.iter().map(|section| section.length).sum();
    let (mut values, mut bytes) = (Vec::with_capacity(count), body.iter().copied());
    while values.len() < count {
        match bytes.next()? {
            WIDE => match i16::from_le_bytes([bytes.next()?, bytes.next()?]) {
                TILE_OF_ZEROS => values.extend([0; TILE]),
                value => values.push(value),
            },
            byte => values.push((byte as i8).into()),
        }
    }
    let mut rest = &values[..];
    for section in sections {
        let sizes = rest.split_off(..section.length)?.iter().map(|value| value.abs());
        if sizes.max() > Some(section.largest) {
            return None;
        }
    }
    (rest.is_empty() && bytes.next().is_none()).then_some(values)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_network_survives_its_file() {
        for weights in Weights::random() {
            assert!(Weights::from_bytes(&weights.to_bytes()).unwrap() == weights);
        }
    }

    #[test]
    fn a_tile_of_zeros_takes_three_bytes_from_version_5() {
        for mut weights in Weights::random() {
            weights.values[TILE..3 * TILE].fill(1);
            let whole = weights.to_bytes().len();
            weights.values[TILE..3 * TILE - 1].fill(0);
            let bytes = weights.to_bytes();
            let saved = if weights.shape.design == Design::Layered { TILE - 3 } else { 0 };
            assert_eq!(bytes.len(), whole - saved);
            assert!(Weights::from_bytes(&bytes).unwrap() == weights);
        }
    }

    #[test]
    fn zeros_beyond_the_last_weight_are_refused() {
        let [.., mut weights] = Weights::random();
        weights.values.pop();
        let body = [&pack(&weights)[..], &[WIDE], &TILE_OF_ZEROS.to_le_bytes()].concat();
        assert_eq!(unpack(weights.shape, &body), None);
    }

    #[test]
    fn the_largest_network_is_read_to_its_end() {
        let shape = Shape { design: Design::Layered, neurons: MOST_NEURONS };
        let runs = shape.sections().into_iter().map(|run| vec![run.largest; run.length]);
        let (weights, file) = (
            Weights { shape, values: runs.flatten().collect() },
            tempfile::NamedTempFile::new().unwrap(),
        );
        std::fs::write(&file, weights.to_bytes()).unwrap();
        assert!(Weights::load(file.path()).unwrap() == weights);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        for mut weights in Weights::random() {
            let good = weights.to_bytes();
            let changed =
                |index: usize| [&good[..index], &[good[index] ^ 8], &good[index + 1..]].concat();
            weights.values[weights.shape.input_section().length + 7] = 200;
            let newer = format!("version {}", weights.shape.design.version() + 8);
            let cases = [
                (Vec::new(), "empty"),
                (b"[Event \"A game\"]".to_vec(), "not a Banyan network"),
                (good[..5].to_vec(), "cut short"),
                (good[..good.len() - 1].to_vec(), "cut short"),
                ([&good[..], b"\n"].concat(), "checksum"),
                (changed(8), &newer),
                (changed(16), "neurons"),
                (changed(1000), "checksum"),
                (weights.to_bytes(), "too large"),
            ];
            for (bytes, cause) in cases {
                let message = Weights::from_bytes(&bytes).err().expect(cause).to_string();
                assert!(message.contains(cause), "'{message}' should name '{cause}'");
            }
        }
    }

    #[test]
    fn any_change_to_the_header_is_refused() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(3);
        for good in Weights::random().map(|weights| weights.to_bytes()) {
            for index in 0..HEADER_BYTES {
                let mut bytes = good.clone();
                bytes[index] ^= random.random_range(1..=u8::MAX);
                assert!(Weights::from_bytes(&bytes).is_err(), "byte {index}");
            }
        }
    }
}
