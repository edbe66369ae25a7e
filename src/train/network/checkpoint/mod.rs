//! All that is needed to go on training, and its file.
//!
//! After the magic come little-endian numbers: version, shape, positions and steps, 64 bits each;
//! the weights and the optimiser's two averages; a CRC-32 of it all. The shape is the network's
//! version times 2³² plus its neurons.

mod version1;

use std::io::{ErrorKind, Read};
use std::path::Path;

use super::model::Model;
use super::write_atomically;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::shape::Shape;
use crate::platform::open_to_read;
use crate::train::TrainError;

const MAGIC: &[u8; 16] = b"Banyan training\n";
const VERSION: u64 = 2;
const HEADER_BYTES: usize = MAGIC.len() + 4 * size_of::<u64>();
/// More than the widest network needs.
const LONGEST_FILE: u64 = 1 << 28;
const DAMAGED: &str = "the checkpoint is cut short or damaged";

#[derive(PartialEq)]
pub struct Checkpoint {
    pub model: Model,
    pub momentum: Model,
    pub variance: Model,
    /// How many positions have been trained on, and in how many batches.
    pub positions: u64,
    pub steps: u64,
}

impl Checkpoint {
    pub fn starting_from(model: Model) -> Self {
        let (momentum, variance) = (Model::zeroed(model.shape), Model::zeroed(model.shape));
        Self { model, momentum, variance, positions: 0, steps: 0 }
    }

    /// None if the file doesn't exist.
    pub fn load(path: &Path) -> Result<Option<Self>, TrainError> {
        let mut bytes = Vec::new();
        match open_to_read(path).and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(TrainError::io(path)(error)),
            Ok(_) => {
                Self::read(&bytes).map(Some).map_err(|problem| TrainError::bad_file(path, problem))
            }
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), TrainError> {
        let Shape { design, neurons } = self.model.shape;
        let header = [
            VERSION,
            u64::from(design.version()) << 32 | neurons as u64,
            self.positions,
            self.steps,
        ];
        let mut bytes = [MAGIC, header.map(u64::to_le_bytes).as_flattened()].concat();
        for part in [&self.model, &self.momentum, &self.variance].map(Model::parts).as_flattened() {
            bytes.extend(part.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(path, &bytes)
    }

    fn read(bytes: &[u8]) -> Result<Self, &'static str> {
        let header = bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC));
        let header: [[u8; 8]; 4] =
            bytemuck::pod_read_unaligned(header.ok_or("not a Banyan checkpoint")?);
        let [version, shape, positions, steps] = header.map(u64::from_le_bytes);
        let shape = match version {
            1 => (shape == version1::WEIGHTS as u64).then_some(version1::SHAPE),
            VERSION => Design::of_version((shape >> 32) as u32)
                .and_then(|design| Shape::new(design, shape as u32 as usize)),
            _ => None,
        };
        let shape = shape.ok_or("the checkpoint is of another format version or network shape")?;

        let (content, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
        let body = content
            .get(HEADER_BYTES..)
            .filter(|_| crc32fast::hash(content).to_le_bytes() == *checksum);
        let numbers: Vec<f32> =
            body.ok_or(DAMAGED)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let [model, momentum, variance] =
            if version == 1 { version1::read(&numbers) } else { read_models(shape, &numbers) }
                .ok_or(DAMAGED)?;
        Ok(Self { model, momentum, variance, positions, steps })
    }
}

fn read_models(shape: Shape, mut numbers: &[f32]) -> Option<[Model; 3]> {
    let mut models = [(); 3].map(|()| Model::zeroed(shape));
    for part in models.iter_mut().flat_map(Model::parts_mut) {
        part.copy_from_slice(numbers.split_off(..part.len())?);
    }
    numbers.is_empty().then_some(models)
}
