//! The inputs of the policy network, which tells what moves come to a person's mind, unsearched.
//!
//! Squares are seen from the mover's side, so both colours share all weights.

use super::cues::Scene;
use super::network::Inputs;
use super::rating::Blend;
use super::risk::attackers;
use crate::chess::{Bitboard, Board, Color, Move, PieceKind, Square, attacks};

const KINDS: usize = PieceKind::ALL.len();
const PLACES: usize = KINDS * 64;

/// Who is to move.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub elo: u32,
    /// A level never is, but it learns from those who are.
    pub is_playing_bullet: bool,
}

pub fn inputs(scene: &Scene, player: Player, moves: &[Move]) -> Inputs {
    let mut inputs = Inputs::default();
    describe_position(scene, player, &mut inputs);
    for &mv in moves {
        inputs.start_move(0.0);
        scene.describe(mv, |_, amount| inputs.amount(amount));
        describe_squares(scene.board, mv, &mut inputs);
        describe_contacts(scene.board, mv, &mut inputs);
    }
    inputs
}

fn describe_position(scene: &Scene, player: Player, inputs: &mut Inputs) {
    let (board, us) = (scene.board, scene.board.side_to_move());
    Blend::of(player.elo).0.into_iter().for_each(|share| inputs.amount(share));
    inputs.flag(player.is_playing_bullet);
    inputs.flag(board.is_check());
    inputs.flag(us == Color::White);
    inputs.among(8, [(board.move_number() as usize / 4).min(7)]);
    scene.describe_position(|amount| inputs.amount(amount));
    for side in [us, !us] {
        let pieces = board.placement().filter(|(_, piece)| piece.color() == side);
        inputs.among(PLACES, pieces.map(|(square, piece)| place(piece.kind(), square, us)));
    }
    let arrival = |mv: Move| Some(place(kind_on(board, mv.destination())?, mv.destination(), us));
    inputs.among(PLACES, scene.their_last.and_then(arrival));
}

/// Where a move goes, on the board and as seen from either king.
fn describe_squares(board: &Board, mv: Move, inputs: &mut Inputs) {
    let (us, kind, to) = (board.side_to_move(), board.mover(mv).kind(), mv.destination());
    inputs.among(PLACES, [place(kind, mv.from(), us)]);
    inputs.among(PLACES, [place(kind, to, us)]);
    for king in [board.king(us), board.king(!us)] {
        let [files, ranks] = [Square::file, Square::rank].map(|of| of(to).abs_diff(of(king)));
        let offset = usize::from(files.min(3) * 4 + ranks.min(3));
        inputs.among(KINDS * 16, [kind.index() * 16 + offset]);
    }
}

/// What the piece takes, is attacked by before and after, and starts to attack and to defend.
fn describe_contacts(board: &Board, mv: Move, inputs: &mut Inputs) {
    let (us, piece, next) = (board.side_to_move(), board.mover(mv), board.after(mv));
    let (from, to) = (mv.from(), mv.destination());
    let pair = |other: PieceKind| piece.kind().index() * KINDS + other.index();
    inputs.among(KINDS * KINDS, board.captured(mv).map(pair));

    for (board, square) in [(board, from), (&next, to)] {
        let [friends, foes] = [us, !us].map(|side| attackers(board, square, side));
        let cheapest = PieceKind::ALL.into_iter().find(|&kind| (foes & board.by_kind(kind)).any());
        let contact = |kind| 2 * pair(kind) + usize::from(friends.any());
        let [friends, foes] = [friends, foes].map(|side| side.count().min(3) as usize);
        inputs.among(2 * KINDS * KINDS, cheapest.map(contact));
        inputs.among(16, (foes > 0).then_some(4 * friends + foes));
    }

    let before = attacks::of(piece, from, board.occupied());
    let after = attacks::of(piece, to, next.occupied());
    let is_hit = |square, by| attackers(&next, square, by).any();
    let contact =
        |square| Some(2 * pair(kind_on(&next, square)?) + usize::from(is_hit(square, !us)));
    for side in [us, !us] {
        let reached = after & !before & next.by_color(side);
        inputs.among(2 * KINDS * KINDS, reached.into_iter().filter_map(contact));
    }
    let deserted = before & !after & next.by_color(us) & !to.bitboard();
    let deserted = deserted.into_iter().filter(|&square| is_hit(square, !us));
    inputs.among(KINDS, deserted.filter_map(|square| Some(kind_on(&next, square)?.index())));

    let uncovered = uncovered(board, &next, from, to).into_iter();
    inputs.among(KINDS, uncovered.filter_map(|square| Some(kind_on(&next, square)?.index())));
    inputs.flag(attackers(&next, to, us).into_iter().any(|friend| {
        kind_on(&next, friend).is_some_and(|kind| is_battery(piece.kind(), kind, friend, to))
    }));
}

/// The opponent's pieces that the mover's others attack only now that it has left a square.
fn uncovered(board: &Board, next: &Board, left: Square, to: Square) -> Bitboard {
    let us = board.side_to_move();
    let behind = (attackers(next, left, us) & !to.bitboard()).into_iter();
    let opened = behind.filter_map(|square| {
        let reach =
            |board: &Board| Some(attacks::of(next.piece_on(square)?, square, board.occupied()));
        Some(reach(next)? & !reach(board)?)
    });
    opened.fold(Bitboard::EMPTY, |all, opened| all | opened) & next.by_color(!us)
}

/// Whether two pieces that see each other work along the line between them.
fn is_battery(one: PieceKind, other: PieceKind, from: Square, to: Square) -> bool {
    let slider =
        if attacks::straights(from).contains(to) { PieceKind::Rook } else { PieceKind::Bishop };
    [one, other].iter().all(|&kind| kind == slider || kind == PieceKind::Queen)
}

fn place(kind: PieceKind, square: Square, us: Color) -> usize {
    kind.index() * 64 + square.relative_to(us).index()
}

fn kind_on(board: &Board, square: Square) -> Option<PieceKind> {
    board.piece_on(square).map(|piece| piece.kind())
}
