use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::backprop::Backprop;
use super::checkpoint::Checkpoint;
use super::group::{GROUP, Group};
use super::learner::Learner;
use super::loss::Loss;
use super::matrix::LANES;
use super::model::{Model, head_lanes};
use super::rounded::Rounded;
use super::trainer::Trainer;
use crate::chess::Board;
use crate::eval::nnue::Weights;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, Shape, TILE};
use crate::eval::{Evaluator, Network, Nnue, Simple};
use crate::train::record::Record;

const SHAPES: [Shape; 2] = [
    Shape { design: Design::Screlu, neurons: 256 },
    Shape { design: Design::Layered, neurons: 256 },
];
const BY_SCORE: Loss = Loss { result_weight: 0.0 };

fn generator() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

/// Positions from random games, labelled by the simple evaluation.
fn records(count: usize) -> Vec<Record> {
    let (mut random, mut board) = (generator(), Board::default());
    let next = |_| {
        let mv = board.moves().choose(&mut random).copied().filter(|_| board.move_number() < 100);
        board = mv.map_or_else(Board::default, |mv| board.after(mv));
        Record::new(&board, Simple.evaluate(&board).0 as i16, 1)
    };
    (0..count).map(next).collect()
}

fn untrained(shape: Shape) -> Trainer {
    Trainer::new(Checkpoint::starting_from(Model::random(shape, &mut generator())), BY_SCORE)
}

fn briefly_trained(shape: Shape, records: &[Record]) -> Trainer {
    let mut trainer = untrained(shape);
    for _ in 0..30 {
        trainer.step(records, 0.002);
    }
    trainer
}

fn engines_outputs(weights: &Weights, records: &[Record]) -> Vec<i32> {
    let network = Network::new(&Weights::from_bytes(&weights.to_bytes()).unwrap());
    let mut nnue = Nnue::new(&network);
    let infer = |board: Board| {
        nnue.start(&board);
        nnue.infer(&board)
    };
    records.iter().map(|record| record.board().unwrap()).map(infer).collect()
}

/// The trainer's own scores, in floating point.
fn trainers_outputs(model: &Rounded, records: &[Record]) -> Vec<f32> {
    let (mut group, mut outputs) = (Group::new(model.shape), Vec::new());
    group.load(model, records);
    let note = |centipawns, _: &Record| {
        outputs.push(centipawns);
        0.0
    };
    Backprop::new(model.shape).run(model, &mut group, &mut Model::zeroed(model.shape), note);
    outputs
}

fn gradients(model: &Rounded, loss: Loss, records: &[Record], steep: f32) -> Model {
    let mut learner = Learner::new(model.shape, loss);
    learner.run(model, records, Some(steep));
    learner.gradients
}

#[test]
fn a_sampled_gradient_is_near_the_whole_one() {
    // Errors of both signs would cancel, and leave little but the noise of the draw.
    let ahead =
        |record: Record| Record::new(&record.board().unwrap(), record.score().abs() + 50, 1);
    let records: Vec<_> = records(4 * GROUP).into_iter().map(ahead).collect();
    let model = untrained(SHAPES[1]).rounded;
    let mean = Learner::new(model.shape, BY_SCORE).run(&model, &records, None).steepness
        / records.len() as f64;
    let [whole, sampled] =
        [0.0, 3.0 * mean as f32].map(|steep| gradients(&model, BY_SCORE, &records, steep));
    for part in [0, 2, 3] {
        let pairs = || whole.parts()[part].iter().zip(sampled.parts()[part]);
        let length: f32 = pairs().map(|(whole, _)| whole * whole).sum();
        // Without their counts, a third of the positions would give a third of the gradient.
        let along = pairs().map(|(whole, sampled)| whole * sampled).sum::<f32>() / length;
        assert!((along - 1.0).abs() < 0.05 && along != 1.0, "part {part}: {along}");
    }
}

#[test]
fn gradients_match_finite_differences() {
    let (records, loss) = (records(120), Loss { result_weight: 0.3 });
    for shape in SHAPES {
        let mut model = untrained(shape).state.model;
        let gradients = gradients(&Rounded::new(&model), loss, &records, 0.0);

        // The pieces, the pawn pairs, the biases, activity, and each section of the opening's output bucket.
        let rows = [0, shape.king_buckets().inputs(), shape.inputs(), shape.inputs() + 1]
            .map(|row| row * TILE);
        let inputs = rows.windows(2).filter(|ends| ends[0] < ends[1]);
        let mut sections =
            Vec::from_iter(inputs.map(|ends| (0, ends[0]..ends[1], ACCUMULATOR_ONE)));
        sections.push((2, 0..shape.activity_section().length, ACCUMULATOR_ONE));
        let mut start = (model.heads.len() - head_lanes(shape)) * LANES;
        for section in shape.head_sections() {
            sections.push((3, start..start + section.length, section.one));
            start += section.length;
        }
        for (part, range, one) in sections {
            let (computed, mut indices) = (gradients.parts()[part], Vec::from_iter(range));
            indices.sort_by(|&left, &right| computed[right].abs().total_cmp(&computed[left].abs()));
            for &index in indices.iter().take(3) {
                // The model is computed with rounded weights, so a step has to be whole ones.
                let step = (f32::from(one) / 1024.0).ceil() / f32::from(one);
                let weight = model.parts()[part][index];
                let [above, below, _] = [weight + step, weight - step, weight].map(|value| {
                    model.parts_mut()[part][index] = value;
                    let outputs = trainers_outputs(&Rounded::new(&model), &records).into_iter();
                    let errors = outputs.zip(&records).map(|(output, at)| loss.of(output, at).0);
                    errors.map(f64::from).sum::<f64>()
                });
                let (measured, computed) = ((above - below) as f32 / (2.0 * step), computed[index]);
                assert!(
                    (measured / computed - 1.0).abs() < 0.03,
                    "{shape:?}, part {part}, weight {index}: {measured} against {computed}"
                );
            }
        }
    }
}

#[test]
fn a_shared_weight_follows_the_gradients_of_all_king_buckets() {
    let (shape, records) = (SHAPES[1], records(120));
    let mut trainer = untrained(shape);
    let gradients = gradients(&trainer.rounded, BY_SCORE, &records, 0.0);
    trainer.step(&records, 0.001);
    let second_tile = &gradients.inputs[shape.inputs() + 1..][..shape.king_buckets().inputs()];
    for (index, momentum) in trainer.state.momentum.shared[768..].iter().enumerate() {
        let sum: f32 = second_tile[index..].iter().step_by(768).map(|row| row.0[5]).sum();
        assert!((momentum.0[5] - 0.1 * sum).abs() < 1e-5, "row {index}");
    }
    assert!(second_tile.iter().any(|row| row.0[5].abs() > 1e-3));
}

#[test]
fn training_lowers_the_loss() {
    let records = records(300);
    for shape in SHAPES {
        let before = untrained(shape).measure(&records);
        let after = briefly_trained(shape, &records).measure(&records);
        assert!(after < before / 5.0, "{shape:?}: from {before} to {after}");
    }
}

#[test]
fn the_engines_network_is_within_ten_centipawns_and_three_percent() {
    let records = records(300);
    for shape in SHAPES {
        let model = briefly_trained(shape, &records).rounded;
        let (engines, trainers) =
            (engines_outputs(&model.to_weights(), &records), trainers_outputs(&model, &records));
        assert_eq!(engines.len(), trainers.len());
        for ((rounded, exact), record) in engines.into_iter().zip(trainers).zip(&records) {
            let is_close = (rounded as f32 - exact).abs() <= 10.0 + 0.03 * exact.abs();
            assert!(is_close, "{shape:?}: {rounded} against {exact} in {:?}", record.board());
        }
    }
}

#[test]
fn the_loss_is_that_of_the_engines_scores() {
    let records = records(GROUP + 100);
    for shape in SHAPES {
        let mut trainer = briefly_trained(shape, &records[..100]);
        let outputs = engines_outputs(&trainer.rounded.to_weights(), &records).into_iter();
        let errors = outputs.zip(&records).map(|(output, at)| BY_SCORE.of(output as f32, at).0);
        let expected: f64 = errors.map(f64::from).sum();
        assert!((trainer.measure(&records) / expected - 1.0).abs() < 1e-6, "{shape:?}");
    }
}

#[test]
fn neighbours_give_the_gradient_that_they_would_give_apart() {
    let (records, model) = (records(60), untrained(SHAPES[1]).rounded);
    let mut apart = Learner::new(model.shape, BY_SCORE);
    for record in records.chunks(1) {
        apart.run(&model, record, Some(0.0));
    }
    let together = gradients(&model, BY_SCORE, &records, 0.0);
    for part in [0, 2] {
        let pairs = || apart.gradients.parts()[part].iter().zip(together.parts()[part]);
        let length: f32 = pairs().map(|(apart, _)| apart.powi(2)).sum();
        let error: f32 = pairs().map(|(apart, together)| (apart - together).powi(2)).sum();
        // Gradients are handed on with eight bits.
        assert!((error / length).sqrt() < 0.02, "part {part}: {error} of {length}");
    }
}

#[test]
fn a_network_is_adopted_whole_and_grows_without_changing_a_score() {
    let mut records = records(60);
    for king in ["K7", "1K6", "2K5", "3K4", "K7/8", "2K5/8", "K7/8/8", "K7/8/8/8"] {
        let empty_ranks = "8/".repeat(5 - king.matches('/').count());
        let board = format!("6k1/4ppp1/{empty_ranks}{king} w - -").parse().unwrap();
        records.push(Record::new(&board, -300, 1));
    }
    let growth = (SHAPES[1], Shape { neurons: 512, ..SHAPES[1] });
    for (shape, grown) in SHAPES.map(|shape| (shape, shape)).into_iter().chain([growth]) {
        let old = briefly_trained(shape, &records).rounded.to_weights();
        let mut model = Model::random(grown, &mut generator());
        model.adopt(&old);
        let new = Rounded::new(&model).to_weights();
        assert_eq!(new == old, grown == shape);
        assert_eq!(engines_outputs(&new, &records), engines_outputs(&old, &records));
    }
}

#[test]
fn a_checkpoint_restores_everything_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    for shape in SHAPES {
        let saved = briefly_trained(shape, &records(20)).state;
        saved.save(&path).unwrap();
        let resumed = Checkpoint::load(&path).unwrap().unwrap();
        assert!(resumed == saved);
        assert_eq!((resumed.positions, resumed.steps), (600, 30));

        let bytes = std::fs::read(&path).unwrap();
        for (length, cause) in
            [(0, "not a Banyan checkpoint"), (48, "cut short"), (bytes.len() - 1, "cut short")]
        {
            std::fs::write(&path, &bytes[..length]).unwrap();
            assert!(Checkpoint::load(&path).err().unwrap().to_string().contains(cause));
        }
    }
}
