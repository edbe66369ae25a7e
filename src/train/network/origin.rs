//! The weights that a run without a checkpoint starts from.

use std::path::PathBuf;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::model::Model;
use crate::eval::nnue::Weights;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::shape::{MOST_NEURONS, Shape, TILE};
use crate::train::TrainError;

const DEFAULT_SHAPE: Shape = Shape { design: Design::Layered, neurons: 384 };

/// A network to go on from.
#[derive(Clone, Debug)]
pub enum Origin {
    BuiltIn,
    File(PathBuf),
}

impl Origin {
    fn load(&self) -> Result<Weights, TrainError> {
        match self {
            Self::BuiltIn => Ok(Weights::built_in()),
            Self::File(path) => Ok(Weights::load(path)?),
        }
    }
}

/// The mean of the networks, grown to so many neurons; random weights if there are none.
///
/// A stage forgets some of what the data of earlier ones taught, and learns the accidents of its
/// own. So the mean of a network and its ancestors can be better than each of them.
pub fn starting_model(origins: &[Origin], neurons: Option<usize>) -> Result<Model, TrainError> {
    let networks = origins.iter().map(Origin::load).collect::<Result<Vec<_>, _>>()?;
    let old = networks.first().map_or(DEFAULT_SHAPE, |weights| weights.shape);
    if networks.iter().any(|weights| weights.shape != old) {
        return Err(TrainError::UnlikeNetworks);
    }
    let shape = Shape::new(old.design, neurons.unwrap_or(old.neurons)).ok_or_else(|| {
        TrainError::Neurons(format!("they have to be a multiple of {TILE} up to {MOST_NEURONS}"))
    })?;
    if !networks.is_empty() && shape.neurons < old.neurons {
        let problem = format!("the network has {}, and can't shrink", old.neurons);
        return Err(TrainError::Neurons(problem));
    }
    if shape != old && old.design == Design::Screlu {
        return Err(TrainError::Neurons("a version 1 network can't grow".into()));
    }

    let random = || Model::random(shape, &mut Xoshiro256PlusPlus::seed_from_u64(0));
    let mut models = networks.iter().map(|weights| {
        let mut model = random();
        model.adopt(weights);
        model
    });
    let mut mean = models.next().unwrap_or_else(random);
    for (earlier, model) in (1_u16..).zip(models) {
        mean.approach(&model, f32::from(earlier + 1).recip());
    }
    Ok(mean)
}

#[cfg(test)]
mod tests {
    use super::super::rounded::Rounded;
    use super::*;

    /// A file in which every weight is the same.
    fn uniform(folder: &tempfile::TempDir, neurons: usize, weight: i16) -> Origin {
        let shape = Shape { neurons, ..DEFAULT_SHAPE };
        let values = vec![weight; shape.sections().iter().map(|section| section.length).sum()];
        let path = folder.path().join(format!("{neurons}-{weight}"));
        std::fs::write(&path, Weights { shape, values }.to_bytes()).unwrap();
        Origin::File(path)
    }

    #[test]
    fn each_network_counts_as_often_as_it_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let origins = [10, 10, -20, 100].map(|weight| uniform(&folder, TILE, weight));
        let mean = Rounded::new(&starting_model(&origins, None).unwrap()).to_weights();
        assert!(mean.values.iter().all(|&weight| weight == 25));
    }

    #[test]
    fn networks_of_two_widths_have_no_mean() {
        let folder = tempfile::tempdir().unwrap();
        let origins = [TILE, 2 * TILE].map(|neurons| uniform(&folder, neurons, 1));
        assert!(matches!(starting_model(&origins, None), Err(TrainError::UnlikeNetworks)));
    }
}
