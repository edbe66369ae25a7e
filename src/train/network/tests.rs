use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::backprop::Backprop;
use super::checkpoint::Checkpoint;
use super::model::{Model, SLICES, Slice, fold, quantise};
use super::trainer::Trainer;
use crate::chess::Board;
use crate::eval::{Evaluator, Network, Neural, Simple};
use crate::train::record::Record;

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

fn briefly_trained(records: &[Record]) -> Trainer {
    let mut trainer = Trainer::new(Checkpoint::untrained(&mut generator()), 0.0);
    for _ in 0..30 {
        trainer.step(records, 0.002);
    }
    trainer
}

#[test]
fn gradients_match_finite_differences() {
    const STEP: f32 = 0.004;
    let (records, mut random, mut backprop) = (records(120), generator(), Backprop::new(0.3));
    let mut model = Checkpoint::untrained(&mut random).model;
    let mut gradients: Box<Model> = bytemuck::zeroed_box();
    backprop.loss(&fold(&model), &records, Some(&mut gradients));
    gradients.iter_mut().for_each(Slice::unfold_gradients);

    let starts = [
        std::mem::offset_of!(Slice, inputs),
        std::mem::offset_of!(Slice, shared),
        std::mem::offset_of!(Slice, outputs),
        std::mem::offset_of!(Slice, output_biases),
        size_of::<Slice>(),
    ];
    for section in starts.map(|bytes| bytes / size_of::<f32>()).windows(2).cycle().take(16) {
        let slice = random.random_range(0..SLICES);
        let numbers = gradients[slice].numbers();
        let large: Vec<usize> =
            (section[0]..section[1]).filter(|&index| numbers[index].abs() > 0.02).collect();
        let index = *large.choose(&mut random).expect("each section has gradients");

        let weight = model[slice].numbers()[index];
        let [above, below, _] = [weight + STEP, weight - STEP, weight].map(|value| {
            model[slice].numbers()[index] = value;
            backprop.loss(&fold(&model), &records, None)
        });
        let (measured, computed) = ((above - below) as f32 / (2.0 * STEP), numbers[index]);
        assert!(
            (measured / computed - 1.0).abs() < 0.03,
            "weight {index}: {measured} against {computed}"
        );
    }
}

#[test]
fn training_lowers_the_loss() {
    let records = records(300);
    let before = Trainer::new(Checkpoint::untrained(&mut generator()), 0.0).measure(&records);
    let after = briefly_trained(&records).measure(&records);
    assert!(after < before / 5.0, "from {before} to {after}");
}

#[test]
fn the_quantised_network_is_within_ten_centipawns_and_three_percent() {
    let records = records(300);
    let trainer = briefly_trained(&records);
    let network = Network::from_bytes(&quantise(&trainer.folded).into_file()).unwrap();
    let mut neural = Neural::new(&network);
    for (record, &exact) in
        records.iter().zip(Backprop::new(0.0).evaluate(&trainer.folded, &records))
    {
        let board = record.board().unwrap();
        neural.start(&board);
        let rounded = neural.infer(&board) as f32;
        assert!(
            (rounded - exact).abs() <= 10.0 + 0.03 * exact.abs(),
            "{rounded} against {exact} in {board}"
        );
    }
}

#[test]
fn a_checkpoint_restores_everything_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let mut saved = briefly_trained(&records(20)).state;
    saved.save(&path).unwrap();

    let mut resumed = Checkpoint::untrained(&mut generator());
    resumed.resume(&path).unwrap();
    assert!(bytemuck::bytes_of(&*resumed.model) == bytemuck::bytes_of(&*saved.model));
    assert!(resumed.optimisers == saved.optimisers);
    assert_eq!(resumed.positions, 600);

    let bytes = std::fs::read(&path).unwrap();
    for (length, cause) in
        [(0, "not a Banyan checkpoint"), (48, "cut short"), (bytes.len() - 1, "cut short")]
    {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(resumed.resume(&path).unwrap_err().to_string().contains(cause));
    }
}
