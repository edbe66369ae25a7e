//! The loss of some positions, and its gradient.

use bytemuck::Zeroable;

use super::head::{BLOCK, HeadPass};
use super::loss::Loss;
use super::model::{Model, head_lanes, rows_per_tile};
use super::rounded::Rounded;
use super::users::Users;
use crate::chess::{Bitboard, Piece, PieceKind, Square};
use crate::eval::nnue::activity::Activity;
use crate::eval::nnue::features::{Feature, KingBuckets, Pawns, Perspective, Placed};
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::{CENTIPAWNS_PER_UNIT, OUTPUT_BUCKETS, Shape, output_bucket};
use crate::platform::cpu;
use crate::train::record::Record;

/// The positions that go through a tile together: as many as keep its neurons in the cache.
const GROUP: usize = 1024;

/// One thread's working memory.
pub struct Backprop {
    shape: Shape,
    /// For each position, the inputs that are on for the side to move, and for the other.
    inputs: Vec<[Vec<Feature>; 2]>,
    /// The same for the inputs of activity.
    activity: Vec<[Vec<Feature>; 2]>,
    users: Users,
    activity_users: Users,
    /// For each tile and position, both accumulators; on the way back, their gradients.
    neurons: Vec<Vec<[Tile; 2]>>,
    head: HeadPass,
}

impl Backprop {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            inputs: vec![Default::default(); GROUP],
            activity: vec![Default::default(); GROUP],
            users: Users::new(rows_per_tile(shape)),
            activity_users: Users::new(shape.activity_inputs()),
            neurons: vec![bytemuck::zeroed_vec(GROUP); shape.tiles()],
            head: HeadPass::new(shape),
        }
    }

    /// The summed loss. If `gradients` is given, its gradient is added, but for the shared weights.
    pub fn loss(
        &mut self,
        model: &Rounded,
        loss: Loss,
        records: &[Record],
        mut gradients: Option<&mut Model>,
    ) -> f64 {
        let mut sum = 0.0;
        for group in alike_together(self.shape.king_buckets(), records).chunks(GROUP) {
            self.run(model, group, gradients.as_deref_mut(), |centipawns, record| {
                let (error, slope) = loss.of(centipawns, record);
                sum += f64::from(error);
                slope
            });
        }
        sum
    }

    /// Evaluates at most [`GROUP`] positions. `judge` gets the centipawns of each, in order, and
    /// returns the slope of its loss.
    pub fn run(
        &mut self,
        model: &Rounded,
        group: &[Record],
        mut gradients: Option<&mut Model>,
        judge: impl FnMut(f32, &Record) -> f32,
    ) {
        cpu::vectorised(
            #[inline(always)]
            || self.read_inputs(group),
        );
        if self.shape.activity_inputs() > 0 {
            cpu::accelerated(
                #[inline(always)]
                || self.read_activity(group),
            );
        }
        cpu::vectorised(
            #[inline(always)]
            || self.accumulate(model, group.len()),
        );
        cpu::vectorised(
            #[inline(always)]
            || self.through_heads(model, group, gradients.as_deref_mut(), judge),
        );
        if let Some(gradients) = gradients {
            cpu::vectorised(
                #[inline(always)]
                || self.back_to_inputs(gradients, group.len()),
            );
        }
    }

    #[inline(always)]
    fn read_inputs(&mut self, group: &[Record]) {
        for (record, [ours, theirs]) in group.iter().zip(&mut self.inputs) {
            let ([us, them], mut pawns) =
                (perspectives(self.shape.king_buckets(), record), [Bitboard::EMPTY; 2]);
            for inputs in [&mut *ours, &mut *theirs] {
                inputs.clear();
                inputs.push(self.shape.inputs() as Feature);
            }
            for (square, piece) in record.placement() {
                ours.push(us.piece(Placed::new(piece, square)));
                theirs.push(them.piece(Placed::new(piece, square)));
                pawns[piece.color().index()].0 |=
                    u64::from(piece.kind() == PieceKind::Pawn) << square.index();
            }
            if self.shape.has_pawn_pairs() {
                Pawns(pawns).for_each_pair_not_in(Pawns::default(), |pair| {
                    ours.push(us.pawn_pair(pair));
                    theirs.push(them.pawn_pair(pair));
                });
            }
        }
    }

    #[inline(always)]
    fn read_activity(&mut self, group: &[Record]) {
        let mut activity = Activity::default();
        for (record, found) in group.iter().zip(&mut self.activity) {
            let mut pieces = [[Bitboard::EMPTY; 6]; 2];
            for (square, piece) in record.placement() {
                pieces[piece.color().index()][piece.kind().index()] |= square.bitboard();
            }
            activity.read(pieces, |_| {});
            let us = record.side_to_move();
            for (found, side) in found.iter_mut().zip([us, !us]) {
                activity.features(side).clone_into(found);
            }
        }
    }

    #[inline(always)]
    fn accumulate(&mut self, model: &Rounded, positions: usize) {
        let inputs = self.inputs[..positions].as_flattened();
        for (weights, neurons) in
            model.inputs.chunks(rows_per_tile(self.shape)).zip(&mut self.neurons)
        {
            for (neurons, inputs) in neurons.as_flattened_mut().iter_mut().zip(inputs) {
                let mut sum = Tile::zeroed();
                for &input in inputs {
                    sum.add(&weights[usize::from(input)]);
                }
                *neurons = sum;
            }
        }
        let activity = self.activity[..positions].as_flattened();
        for (neurons, inputs) in self.neurons[0].as_flattened_mut().iter_mut().zip(activity) {
            neurons.add_narrow(&model.activity, inputs);
        }
    }

    #[inline(always)]
    fn through_heads(
        &mut self,
        model: &Rounded,
        group: &[Record],
        mut gradients: Option<&mut Model>,
        mut judge: impl FnMut(f32, &Record) -> f32,
    ) {
        const UNIT: f32 = CENTIPAWNS_PER_UNIT as f32;
        let (mut start, length) = (0, head_lanes(self.shape));
        let runs = group.chunk_by(|left, right| bucket_of(left) == bucket_of(right));
        for block in runs.flat_map(|run| run.chunks(BLOCK)) {
            let (bucket, mut errors) = (bucket_of(&block[0]), [0.0; BLOCK]);
            let mut neurons: Vec<_> =
                self.neurons.iter_mut().map(|tile| &mut tile[start..][..block.len()]).collect();
            let outputs = self.head.forward(&model.heads[bucket], &neurons);
            for ((error, output), record) in errors.iter_mut().zip(outputs).zip(block) {
                *error = judge(output * UNIT, record) * UNIT;
            }
            if let Some(gradients) = &mut gradients {
                let gradients = &mut gradients.heads[bucket * length..][..length];
                self.head.backward(&model.heads[bucket], &errors, gradients, &mut neurons);
            }
            start += block.len();
        }
    }

    #[inline(always)]
    fn back_to_inputs(&mut self, gradients: &mut Model, positions: usize) {
        self.activity_users.collect(self.activity[..positions].as_flattened());
        self.activity_users.add_gradients(&mut gradients.activity, &self.neurons[0]);
        self.users.collect(self.inputs[..positions].as_flattened());
        let tiles = gradients.inputs.chunks_mut(rows_per_tile(self.shape));
        for (rows, neurons) in tiles.zip(&self.neurons) {
            self.users.add_gradients(rows, neurons);
        }
    }
}

/// Positions with the same king buckets and output bucket share weights, which then stay in the cache.
fn alike_together(buckets: KingBuckets, records: &[Record]) -> Vec<Record> {
    let mut bins = vec![Vec::new(); buckets.count().pow(2) * OUTPUT_BUCKETS];
    cpu::accelerated(
        #[inline(always)]
        || {
            for record in records {
                let [us, them] = perspectives(buckets, record).map(Perspective::king_bucket);
                let kings = us.min(them) * buckets.count() + us.max(them);
                bins[kings * OUTPUT_BUCKETS + bucket_of(record)].push(*record);
            }
        },
    );
    bins.concat()
}

#[inline(always)]
fn bucket_of(record: &Record) -> usize {
    output_bucket(record.occupied().count())
}

/// Of the side to move, and of the other.
#[inline(always)]
fn perspectives(buckets: KingBuckets, record: &Record) -> [Perspective; 2] {
    let mut last_seen = [Square::from_index(0); Piece::COUNT];
    for (square, piece) in record.placement() {
        last_seen[piece.index()] = square;
    }
    let of = |side| {
        Perspective::new(buckets, side, last_seen[Piece::new(side, PieceKind::King).index()])
    };
    [of(record.side_to_move()), of(!record.side_to_move())]
}
