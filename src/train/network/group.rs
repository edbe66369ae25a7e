//! Some positions on their way through the network: their inputs and their accumulators.

use std::mem::swap;

use bytemuck::Zeroable;

use super::model::rows_per_tile;
use super::rounded::Rounded;
use crate::chess::{Bitboard, Piece, PieceKind, Square};
use crate::eval::nnue::activity::Activity;
use crate::eval::nnue::features::{Feature, KingBuckets, Pawns, Perspective, Placed};
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::{OUTPUT_BUCKETS, Shape, output_bucket};
use crate::platform::{Pages, cpu};
use crate::train::record::Record;

/// The positions that go through a tile together: as many as keep its neurons in the cache.
pub const GROUP: usize = 1024;

/// Up to [`GROUP`] positions. Each pair holds what the side to move sees, and then the other.
pub struct Group {
    shape: Shape,
    pub records: Vec<Record>,
    /// For each position, the inputs that are on.
    pub inputs: Vec<[Vec<Feature>; 2]>,
    /// The same for the inputs of activity.
    pub activity: Vec<[Vec<Feature>; 2]>,
    /// For each tile and position, the accumulators; on the way back, their gradients.
    pub neurons: Pages<[[Tile; 2]; GROUP]>,
}

impl Group {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            records: Vec::new(),
            inputs: vec![Default::default(); GROUP],
            activity: vec![Default::default(); GROUP],
            neurons: Pages::zeroed_or_abort(shape.tiles()),
        }
    }

    /// Replaces the positions, and sums their accumulators.
    pub fn load(&mut self, model: &Rounded, records: &[Record]) {
        records.clone_into(&mut self.records);
        cpu::vectorised(
            #[inline(always)]
            || self.read_inputs(),
        );
        if self.shape.activity_inputs() > 0 {
            cpu::accelerated(
                #[inline(always)]
                || self.read_activity(),
            );
        }
        cpu::vectorised(
            #[inline(always)]
            || self.accumulate(model),
        );
    }

    /// Adds one of another group's positions, which loses its inputs there.
    #[inline(always)]
    pub fn take(&mut self, other: &mut Self, index: usize) {
        let end = self.records.len();
        self.records.push(other.records[index]);
        swap(&mut self.inputs[end], &mut other.inputs[index]);
        swap(&mut self.activity[end], &mut other.activity[index]);
        for (ours, theirs) in self.neurons.iter_mut().zip(&*other.neurons) {
            ours[end] = theirs[index];
        }
    }

    #[inline(always)]
    fn read_inputs(&mut self) {
        for (record, [ours, theirs]) in self.records.iter().zip(&mut self.inputs) {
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
    fn read_activity(&mut self) {
        let mut activity = Activity::default();
        for (record, found) in self.records.iter().zip(&mut self.activity) {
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
    fn accumulate(&mut self, model: &Rounded) {
        let inputs = self.inputs[..self.records.len()].as_flattened();
        for (weights, neurons) in
            model.inputs.chunks(rows_per_tile(self.shape)).zip(&mut *self.neurons)
        {
            for (neurons, inputs) in neurons.as_flattened_mut().iter_mut().zip(inputs) {
                let mut sum = Tile::zeroed();
                for &input in inputs {
                    sum.add(&weights[usize::from(input)]);
                }
                *neurons = sum;
            }
        }
        let activity = self.activity[..self.records.len()].as_flattened();
        for (neurons, inputs) in self.neurons[0].as_flattened_mut().iter_mut().zip(activity) {
            neurons.add_narrow(&model.activity, inputs);
        }
    }
}

/// Positions with the same king buckets and output bucket share weights, which then stay in the cache.
pub fn alike_together(buckets: KingBuckets, records: &[Record]) -> Vec<Record> {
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
pub fn bucket_of(record: &Record) -> usize {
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
