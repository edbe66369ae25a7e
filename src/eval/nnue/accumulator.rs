//! The accumulators along the line being searched, brought up to date only when it is evaluated.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::features::{Feature, KingBuckets, MOST_FEATURES, Pawns, Perspective, Placed};
use super::network::{Network, Tile};
use crate::chess::{Bitboard, Board, Color, Move, Piece, PieceKind};

/// The inputs that go on and off between two positions.
#[derive(Default)]
struct Difference {
    added: ArrayVec<Feature, MOST_FEATURES>,
    removed: ArrayVec<Feature, MOST_FEATURES>,
}

impl Difference {
    #[inline(always)]
    fn note_pawn_pairs(&mut self, perspective: Perspective, before: Pawns, after: Pawns) {
        after.for_each_pair_not_in(before, |pair| self.added.push(perspective.pawn_pair(pair)));
        before.for_each_pair_not_in(after, |pair| self.removed.push(perspective.pawn_pair(pair)));
    }
}

/// One tile after some inputs went on and off.
#[inline(always)]
fn changed(
    network: &Network,
    index: usize,
    mut tile: Tile,
    added: &[Feature],
    removed: &[Feature],
) -> Tile {
    for &feature in added {
        tile.add(network.tile(feature, index));
    }
    for &feature in removed {
        tile.subtract(network.tile(feature, index));
    }
    tile
}

/// One pass over the neurons, however many inputs change.
#[inline(always)]
fn update(
    network: &Network,
    before: &[Tile],
    after: &mut [Tile],
    added: &[Feature],
    removed: &[Feature],
) {
    for (index, (before, after)) in before.iter().zip(after).enumerate() {
        *after = changed(network, index, *before, added, removed);
    }
}

#[inline(always)]
fn pawns_of(board: &Board) -> Pawns {
    Pawns(Color::ALL.map(|color| board.pieces(color, PieceKind::Pawn)))
}

/// What a move does to the pieces.
#[derive(Clone, Copy)]
struct DirtyPieces {
    lifted: Placed,
    put: Placed,
    /// A victim, or the castling rook.
    also_lifted: Option<Placed>,
    /// The castling rook.
    also_put: Option<Placed>,
    /// Before the move and after it.
    pawns: [Pawns; 2],
}

impl DirtyPieces {
    #[inline(always)]
    fn of(board: &Board, mv: Move) -> Self {
        let (piece, taken) = (board.mover(mv), mv.capture_square());
        let arriving = mv.promotion().map_or(piece, |kind| Piece::new(piece.color(), kind));
        let rook = Piece::new(piece.color(), PieceKind::Rook);
        let before = pawns_of(board);
        let mut after = before.0.map(|pawns| pawns & !(mv.from().bitboard() | taken.bitboard()));
        if arriving.kind() == PieceKind::Pawn {
            after[piece.color().index()] |= mv.to().bitboard();
        }
        Self {
            lifted: Placed::new(piece, mv.from()),
            put: Placed::new(arriving, mv.destination()),
            also_lifted: board.piece_on(taken).map(|other| Placed::new(other, taken)),
            also_put: mv
                .wing()
                .map(|wing| Placed::new(rook, wing.destinations(mv.from().rank()).1)),
            pawns: [before, Pawns(after)],
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        network: &Network,
        perspective: Perspective,
        before: &[Tile],
        after: &mut [Tile],
    ) {
        let feature = |placed| perspective.piece(placed);
        let (put, lifted) = (feature(self.put), feature(self.lifted));
        let changes_pairs = network.shape().has_pawn_pairs() && self.pawns[0] != self.pawns[1];
        // The two common cases get loops of their own, whose length the compiler knows.
        match (changes_pairs, self.also_put, self.also_lifted) {
            (false, None, None) => update(network, before, after, &[put], &[lifted]),
            (false, None, Some(victim)) => {
                update(network, before, after, &[put], &[lifted, feature(victim)]);
            }
            _ => {
                let mut difference = Difference::default();
                difference.added.push(put);
                difference.removed.push(lifted);
                self.also_put.inspect(|&rook| difference.added.push(feature(rook)));
                self.also_lifted.inspect(|&other| difference.removed.push(feature(other)));
                difference.note_pawn_pairs(perspective, self.pawns[0], self.pawns[1]);
                update(network, before, after, &difference.added, &difference.removed);
            }
        }
    }
}

/// One position of the line.
#[derive(Clone, Copy, Default)]
struct Step {
    /// How it came about; none at the root.
    dirty_pieces: Option<DirtyPieces>,
    perspectives: [Perspective; 2],
    is_computed: [bool; 2],
}

/// The last position that was computed from one perspective: an entry of a Finny table.
#[derive(Clone)]
struct FinnyEntry {
    neurons: Vec<Tile>,
    /// None while the neurons are the biases.
    board: Option<Board>,
}

pub struct Accumulators {
    buckets: KingBuckets,
    steps: Vec<Step>,
    /// For White and for Black, the tiles of each step. They only grow.
    neurons: [Vec<Tile>; 2],
    /// When a king changes the perspective, its entry is fewer changes away than the empty board.
    finny_table: Vec<FinnyEntry>,
}

impl Accumulators {
    pub fn new(network: &Network) -> Self {
        let empty = FinnyEntry { neurons: network.biases().to_vec(), board: None };
        Self {
            buckets: network.shape().king_buckets(),
            steps: Vec::with_capacity(64),
            neurons: Default::default(),
            finny_table: vec![empty; Perspective::COUNT],
        }
    }

    pub fn start(&mut self, root: &Board) {
        let perspectives =
            Color::ALL.map(|side| Perspective::new(self.buckets, side, root.king(side)));
        self.steps.clear();
        self.steps.push(Step { perspectives, ..Step::default() });
    }

    #[inline(always)]
    pub fn push(&mut self, board: &Board, mv: Move) {
        let (mut perspectives, piece) =
            (self.steps[self.steps.len() - 1].perspectives, board.mover(mv));
        if piece.kind() == PieceKind::King {
            perspectives[piece.color().index()] =
                Perspective::new(self.buckets, piece.color(), mv.destination());
        }
        let dirty_pieces = Some(DirtyPieces::of(board, mv));
        self.steps.push(Step { dirty_pieces, perspectives, is_computed: [false; 2] });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    #[inline(always)]
    pub fn is_up_to_date(&self) -> bool {
        self.steps[self.steps.len() - 1].is_computed == [true; 2]
    }

    /// One side's neurons in the line's last position, once that is up to date.
    #[inline(always)]
    pub fn last(&self, network: &Network, side: Color) -> &[Tile] {
        let tiles = network.shape().tiles();
        &self.neurons[side.index()][(self.steps.len() - 1) * tiles..][..tiles]
    }

    #[inline(always)]
    pub fn first_tile(&mut self, network: &Network, side: Color) -> &mut Tile {
        &mut self.neurons[side.index()][(self.steps.len() - 1) * network.shape().tiles()]
    }

    /// Computes the line's last position, which is `board`.
    #[inline(always)]
    pub fn update(&mut self, network: &Network, board: &Board) {
        let (last, length) = (self.steps.len() - 1, self.steps.len() * network.shape().tiles());
        for side in 0..2 {
            if self.neurons[side].len() < length {
                self.neurons[side].resize(length, Tile::zeroed());
            }
            let perspective = self.steps[last].perspectives[side];
            let alike =
                self.steps.iter().rev().take_while(|step| step.perspectives[side] == perspective);
            match alike.enumerate().find(|(_, step)| step.is_computed[side]) {
                Some((back, _)) => self.catch_up(network, side, last - back),
                None => self.refresh(network, side, board),
            }
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, network: &Network, side: usize, computed: usize) {
        let tiles = network.shape().tiles();
        for index in computed + 1..self.steps.len() {
            let step = &mut self.steps[index];
            let (before, after) = self.neurons[side][(index - 1) * tiles..].split_at_mut(tiles);
            if let Some(dirty_pieces) = &step.dirty_pieces {
                dirty_pieces.apply(network, step.perspectives[side], before, after);
            }
            step.is_computed[side] = true;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, network: &Network, side: usize, board: &Board) {
        let last = self.steps.len() - 1;
        let perspective = self.steps[last].perspectives[side];
        let (entry, mut difference) =
            (&mut self.finny_table[perspective.index()], Difference::default());
        let before = entry.board.as_ref();
        let squares = before.map_or(Bitboard::ALL, |before| before.differences(board));
        let feature = |(square, piece)| perspective.piece(Placed::new(piece, square));
        for placed in board.placement_on(squares) {
            difference.added.push(feature(placed));
        }
        if let Some(before) = before {
            for placed in before.placement_on(squares) {
                difference.removed.push(feature(placed));
            }
        }
        if network.shape().has_pawn_pairs() {
            let pawns = before.map_or_else(Pawns::default, pawns_of);
            difference.note_pawn_pairs(perspective, pawns, pawns_of(board));
        }
        entry.board = Some(*board);
        let neurons = &mut self.neurons[side][last * network.shape().tiles()..];
        for (index, (kept, neurons)) in entry.neurons.iter_mut().zip(neurons).enumerate() {
            *kept = changed(network, index, *kept, &difference.added, &difference.removed);
            *neurons = *kept;
        }
        self.steps[last].is_computed[side] = true;
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::super::Weights;
    use super::*;

    fn fresh(network: &Network, board: &Board, side: Color) -> Vec<Tile> {
        let perspective = Perspective::new(network.shape().king_buckets(), side, board.king(side));
        let (mut features, mut pawns) = (Vec::new(), Vec::<(u8, Placed)>::new());
        for (square, piece) in board.placement() {
            let placed = Placed::new(piece, square);
            features.push(perspective.piece(placed));
            if piece.kind() == PieceKind::Pawn && network.shape().has_pawn_pairs() {
                let near = pawns.iter().filter(|(file, _)| file.abs_diff(square.file()) <= 1);
                features.extend(near.map(|&(_, other)| perspective.pawn_pair([other, placed])));
                pawns.push((square.file(), placed));
            }
        }
        let tiles = network.biases().iter().enumerate();
        tiles.map(|(index, &bias)| changed(network, index, bias, &features, &[])).collect()
    }

    #[test]
    fn incremental_accumulators_equal_fresh_ones() {
        let networks = Weights::random().map(|weights| Network::new(&weights));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let starts = [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6",
            "1r2k1r1/8/8/8/8/8/8/RK5R w AHbg -",
            "4k3/pp1p1ppp/8/2pP4/1P2p3/8/P1P2PPP/4K3 w - c6",
            "7k/ppppp3/ppppp3/ppppp3/PPPPP3/PPPPP3/PPPPP3/7K w - -",
        ];
        for (fen, network) in starts.iter().cycle().zip(networks.iter().cycle()).take(250) {
            let (mut accumulators, mut line) =
                (Accumulators::new(network), vec![fen.parse().unwrap()]);
            accumulators.start(&line[0]);
            for _ in 0..200 {
                let board: Board = line[line.len() - 1];
                // Most positions go unevaluated, as in a search, so that updates pile up.
                if random.random_ratio(1, 3) {
                    accumulators.update(network, &board);
                    for side in Color::ALL {
                        assert!(
                            accumulators.last(network, side) == fresh(network, &board, side),
                            "{board}"
                        );
                    }
                }
                match board.moves().choose(&mut random) {
                    Some(&mv) if line.len() == 1 || random.random_ratio(2, 3) => {
                        accumulators.push(&board, mv);
                        line.push(board.after(mv));
                    }
                    _ => {
                        accumulators.pop();
                        line.pop();
                    }
                }
            }
        }
    }
}
