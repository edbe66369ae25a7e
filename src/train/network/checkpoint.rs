//! All that is needed to go on training, and its file.
//!
//! After the magic come little-endian numbers: version, count of weights, positions and steps, 64
//! bits each; for each slice the weights and the optimiser's two averages; a CRC-32 of it all.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use rand::Rng;

use super::model::{Model, SLICES, Slice, random_model};
use super::write_atomically;
use crate::train::TrainError;
use crate::train::adam::Adam;

const MAGIC: &[u8; 16] = b"Banyan training\n";
const VERSION: u64 = 1;
const WEIGHTS: usize = SLICES * Slice::WEIGHTS;
const HEADER_BYTES: usize = MAGIC.len() + 4 * size_of::<u64>();
const FILE_BYTES: usize = HEADER_BYTES + 3 * WEIGHTS * size_of::<f32>() + size_of::<u32>();

pub struct Checkpoint {
    pub model: Box<Model>,
    /// One for each slice.
    pub optimisers: Vec<Adam>,
    /// How many positions have been trained on.
    pub positions: u64,
}

impl Checkpoint {
    pub fn untrained(random: &mut impl Rng) -> Self {
        Self {
            model: random_model(random),
            optimisers: vec![Adam::new(Slice::WEIGHTS); SLICES],
            positions: 0,
        }
    }

    /// Takes on the saved state, if the file exists.
    pub fn resume(&mut self, path: &Path) -> Result<(), TrainError> {
        let mut bytes = Vec::new();
        match File::open(path)
            .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(TrainError::io(path)(error)),
            Ok(_) => self.read(&bytes).map_err(|problem| TrainError::bad_file(path, problem)),
        }
    }

    pub fn save(&mut self, path: &Path) -> Result<(), TrainError> {
        let header = [VERSION, WEIGHTS as u64, self.positions, self.optimisers[0].steps];
        let mut bytes = [MAGIC, header.map(u64::to_le_bytes).as_flattened()].concat();
        bytes.extend(self.numbers().flat_map(|number| number.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(path, &bytes)
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), &'static str> {
        let (header, rest) = bytes
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.split_at_checked(HEADER_BYTES - MAGIC.len()))
            .ok_or("not a Banyan checkpoint")?;
        let header: [[u8; 8]; 4] = bytemuck::pod_read_unaligned(header);
        let [version, weights, positions, steps] = header.map(u64::from_le_bytes);
        if (version, weights) != (VERSION, WEIGHTS as u64) {
            return Err("the checkpoint is of another format version or network shape");
        }
        let (content, checksum) = bytes.split_at(bytes.len() - size_of::<u32>());
        if bytes.len() != FILE_BYTES || crc32fast::hash(content).to_le_bytes() != checksum {
            return Err("the checkpoint is cut short or damaged");
        }
        self.numbers()
            .zip(rest.as_chunks().0)
            .for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
        self.optimisers.iter_mut().for_each(|adam| adam.steps = steps);
        self.positions = positions;
        Ok(())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let slices = self.model.iter_mut().zip(&mut self.optimisers);
        slices
            .flat_map(|(slice, adam)| [slice.numbers(), &mut adam.momentum, &mut adam.variance])
            .flatten()
    }
}
