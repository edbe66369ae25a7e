//! The hidden layer along the line being searched, brought up to date only when it is evaluated.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::features::View;
use super::network::{HIDDEN, Network, Row};
use crate::chess::{Bitboard, Board, Color, Move, Piece, PieceKind, Square};

type Placed = (Piece, Square);

/// What a move does to the pieces.
#[derive(Clone, Copy)]
struct Change {
    lifted: Placed,
    put: Placed,
    /// A victim, or the castling rook.
    also_lifted: Option<Placed>,
    /// The castling rook.
    also_put: Option<Placed>,
}

impl Change {
    #[inline(always)]
    fn of(board: &Board, mv: Move) -> Self {
        let piece = board.mover(mv);
        let arriving = mv.promotion().map_or(piece, |kind| Piece::new(piece.color(), kind));
        let rook = Piece::new(piece.color(), PieceKind::Rook);
        Self {
            lifted: (piece, mv.from()),
            put: (arriving, mv.destination()),
            also_lifted: board
                .piece_on(mv.capture_square())
                .map(|other| (other, mv.capture_square())),
            also_put: mv.wing().map(|wing| (rook, wing.destinations(mv.from().rank()).1)),
        }
    }

    /// One pass over the neurons, however many pieces change.
    #[inline(always)]
    fn apply(&self, network: &Network, view: View, before: &Row, after: &mut Row) {
        let row = |(piece, square): Placed| network.row(view.feature(piece, square));
        let (put, lifted) = (row(self.put), row(self.lifted));
        match (self.also_put, self.also_lifted) {
            (Some(rook), Some(other)) => {
                combine(after, before, [put, row(rook)], [lifted, row(other)])
            }
            (None, Some(victim)) => combine(after, before, [put], [lifted, row(victim)]),
            (_, None) => combine(after, before, [put], [lifted]),
        }
    }
}

/// The sums can't overflow in the end, so wrapping on the way is harmless.
#[inline(always)]
fn combine<const A: usize, const S: usize>(
    after: &mut Row,
    before: &Row,
    add: [&Row; A],
    subtract: [&Row; S],
) {
    for neuron in 0..HIDDEN {
        let sum = add.iter().fold(before.0[neuron], |sum, row| sum.wrapping_add(row.0[neuron]));
        after.0[neuron] = subtract.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[neuron]));
    }
}

/// One position of the line.
#[derive(Clone, Copy, Default)]
struct Step {
    /// How it came about; none at the root.
    change: Option<Change>,
    views: [View; 2],
    is_computed: [bool; 2],
}

/// The last position that was computed with one view.
#[derive(Clone)]
struct Snapshot {
    neurons: Row,
    pieces: [Bitboard; Piece::COUNT],
}

pub struct Accumulators {
    steps: Vec<Step>,
    /// White's and Black's neurons for each step. It only grows.
    neurons: Vec<[Row; 2]>,
    /// When a king changes the view, the snapshot is fewer changes away than the empty board.
    snapshots: Vec<Snapshot>,
}

impl Accumulators {
    pub fn new(network: &Network) -> Self {
        let empty =
            Snapshot { neurons: *network.biases(), pieces: [Bitboard::EMPTY; Piece::COUNT] };
        Self {
            steps: Vec::with_capacity(64),
            neurons: Vec::with_capacity(32),
            snapshots: vec![empty; View::COUNT],
        }
    }

    pub fn start(&mut self, network: &Network, root: &Board) {
        let views = Color::ALL.map(|side| View::new(side, root.king(side)));
        self.steps.clear();
        self.steps.push(Step { views, ..Step::default() });
        self.up_to_date(network, root);
    }

    #[inline(always)]
    pub fn push(&mut self, board: &Board, mv: Move) {
        let change = Change::of(board, mv);
        let mut views = self.steps[self.steps.len() - 1].views;
        let (piece, square) = change.put;
        if piece.kind() == PieceKind::King {
            views[piece.color().index()] = View::new(piece.color(), square);
        }
        self.steps.push(Step { change: Some(change), views, is_computed: [false; 2] });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    pub fn return_to_root(&mut self) {
        self.steps.truncate(1);
    }

    /// White's and Black's neurons for the line's last position, which is `board`.
    #[inline(always)]
    pub fn up_to_date(&mut self, network: &Network, board: &Board) -> &[Row; 2] {
        let last = self.steps.len() - 1;
        if self.neurons.len() <= last {
            self.neurons.resize(last + 1, Zeroable::zeroed());
        }
        for side in 0..2 {
            let view = self.steps[last].views[side];
            let same_view = self.steps.iter().rev().take_while(|step| step.views[side] == view);
            match same_view.enumerate().find(|(_, step)| step.is_computed[side]) {
                Some((back, _)) => self.catch_up(network, side, last - back),
                None => self.refresh(network, side, board),
            }
        }
        &self.neurons[last]
    }

    #[inline(always)]
    fn catch_up(&mut self, network: &Network, side: usize, computed: usize) {
        for index in computed + 1..self.steps.len() {
            let step = &mut self.steps[index];
            if let ([before, after, ..], Some(change)) =
                (&mut self.neurons[index - 1..], &step.change)
            {
                change.apply(network, step.views[side], &before[side], &mut after[side]);
            }
            step.is_computed[side] = true;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, network: &Network, side: usize, board: &Board) {
        let last = self.steps.len() - 1;
        let view = self.steps[last].views[side];
        let snapshot = &mut self.snapshots[view.index()];
        let (mut add, mut subtract) = (ArrayVec::<&Row, 32>::new(), ArrayVec::<&Row, 32>::new());
        for color in Color::ALL {
            for kind in PieceKind::ALL {
                let (piece, now) = (Piece::new(color, kind), board.pieces(color, kind));
                let then = std::mem::replace(&mut snapshot.pieces[piece.index()], now);
                let row = |square| network.row(view.feature(piece, square));
                (now & !then).into_iter().for_each(|square| add.push(row(square)));
                (then & !now).into_iter().for_each(|square| subtract.push(row(square)));
            }
        }
        for row in add {
            accumulate(&mut snapshot.neurons, row, i16::wrapping_add);
        }
        for row in subtract {
            accumulate(&mut snapshot.neurons, row, i16::wrapping_sub);
        }
        self.neurons[last][side] = snapshot.neurons;
        self.steps[last].is_computed[side] = true;
    }
}

#[inline(always)]
fn accumulate(neurons: &mut Row, row: &Row, operation: impl Fn(i16, i16) -> i16) {
    for neuron in 0..HIDDEN {
        neurons.0[neuron] = operation(neurons.0[neuron], row.0[neuron]);
    }
}
