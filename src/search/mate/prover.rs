//! Proves or refutes a mate within a number of plies, in the manner of depth-first proof-number
//! search: it stays in a subtree for as long as that looks the cheapest to prove.
//!
//! No move is ever left out, so both answers are exact. The attacker is to move when the plies
//! left are odd.

use super::cost::{self, Attack, Cost};
use super::memory::{Memory, Proof, Verdict};
use crate::chess::{Board, Move, PieceKind};
use crate::search::context::Context;
use crate::search::meter::{Halt, Meter};

/// A move is given up only when it costs this much more than the next best, or the search would
/// spend its time going to and fro.
const PATIENCE: Cost = 100;
const UNLIMITED: Cost = Cost::MAX / 2;

/// A move that is not yet known to mate or to fail.
struct Open {
    mv: Move,
    cost: Cost,
}

pub struct Prover<'a> {
    context: &'a Context<'a>,
    memory: Memory,
    /// The keys of the positions that the game has had twice, and which draw if they come again.
    repeated: Vec<u64>,
    /// Whether a line can reach the fiftieth move, so that the halfmove clock is part of a key.
    minds_clock: bool,
    meter: Meter,
    last_node: u64,
}

impl<'a> Prover<'a> {
    pub fn new(context: &'a Context, most_plies: u8) -> Self {
        let keys: Vec<u64> = context.game.reversible_boards().iter().map(Board::key).collect();
        let is_repeated = |key: &u64| keys.iter().filter(|&other| other == key).count() > 1;
        let clock = context.game.board().halfmove_clock().saturating_add(most_plies.into());
        Self {
            context,
            memory: Memory::new(most_plies),
            repeated: keys.iter().copied().filter(is_repeated).collect(),
            minds_clock: clock >= Board::FIFTY_MOVES,
            meter: Meter::default(),
            last_node: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// After so many more nodes, the search is called off.
    pub fn allow(&mut self, nodes: u64) {
        self.last_node = self.nodes().saturating_add(nodes);
    }

    pub fn settle(&mut self) {
        self.meter.settle(self.context);
    }

    /// The line of a mate from the root that starts with one of these moves, if there is one.
    pub fn prove(&mut self, moves: &[Move], plies: u8) -> Result<Option<Vec<Move>>, Halt> {
        Ok(match self.attack(self.context.game.board(), moves, plies, UNLIMITED)? {
            Verdict::Mate(proof) => Some(proof.line()),
            Verdict::NoMate | Verdict::Open(_) => None,
        })
    }

    /// A proof's line can hold a reply that allows a quicker mate than the one shown. Given a
    /// shortest mate, this replaces each with one that really lasts.
    pub fn with_best_defence(&mut self, mut line: Vec<Move>) -> Result<Vec<Move>, Halt> {
        let mut board = self.context.game.board().after(line[0]);
        for index in (1..line.len().saturating_sub(2)).step_by(2) {
            let plies = (line.len() - index - 1) as u8;
            for reply in [line[index]].into_iter().chain(board.moves()) {
                if let Verdict::NoMate = self.visit(&board, reply, plies - 2, UNLIMITED)?
                    && let Verdict::Mate(proof) = self.visit(&board, reply, plies, UNLIMITED)?
                {
                    line.splice(index.., proof.preceded_by(reply).line());
                    break;
                }
            }
            board = board.after(line[index]).after(line[index + 1]);
        }
        Ok(line)
    }

    /// Searches the position after a move until it is solved, or costs more than `limit`.
    fn visit(&mut self, before: &Board, mv: Move, plies: u8, limit: Cost) -> Result<Verdict, Halt> {
        if self.nodes() >= self.last_node {
            return Err(Halt::CalledOff);
        }
        self.meter.count(self.context)?;
        let board = &before.after(mv);
        if plies == 0 {
            return Ok(without_moves(board.is_checkmate()));
        }
        if board.is_drawn_by_rule() || self.repeated.contains(&board.key()) {
            return Ok(Verdict::NoMate);
        }
        let key = self.key(board);
        if let Some(solved @ (Verdict::Mate(_) | Verdict::NoMate)) = self.memory.recall(key, plies)
        {
            return Ok(solved);
        }
        let verdict = match plies {
            1 => self.mate_in_one(board)?,
            _ if plies % 2 == 1 => self.attack(board, &board.moves(), plies, limit)?,
            _ => self.defend(board, plies, limit)?,
        };
        self.memory.record(key, plies, &verdict);
        Ok(verdict)
    }

    fn mate_in_one(&mut self, board: &Board) -> Result<Verdict, Halt> {
        let attack = Attack::new(board);
        for mv in board.moves().into_iter().filter(|&mv| attack.may_check(mv)) {
            if let Verdict::Mate(proof) = self.visit(board, mv, 0, UNLIMITED)? {
                return Ok(Verdict::Mate(proof.preceded_by(mv)));
            }
        }
        Ok(Verdict::NoMate)
    }

    /// One move has to mate, so the position costs what its cheapest does.
    fn attack(
        &mut self,
        board: &Board,
        moves: &[Move],
        plies: u8,
        limit: Cost,
    ) -> Result<Verdict, Halt> {
        let attack = Attack::new(board);
        let (guess, mut open) = (attack.guesses(), Vec::with_capacity(moves.len()));
        for &mv in moves {
            match self
                .recall_after(board, mv, plies - 1)
                .unwrap_or_else(|| Verdict::Open(guess(mv)))
            {
                Verdict::Mate(proof) => return Ok(Verdict::Mate(proof.preceded_by(mv))),
                Verdict::NoMate => {}
                Verdict::Open(cost) => open.push(Open { mv, cost: cost + attack.of_move(mv) }),
            }
        }
        while let Some(cheapest) = (0..open.len()).min_by_key(|&index| open[index].cost) {
            let Open { mv, cost } = open.swap_remove(cheapest);
            if cost > limit {
                return Ok(Verdict::Open(cost));
            }
            let limit = open.iter().map(|rival| rival.cost + PATIENCE).fold(limit, Cost::min);
            let own = attack.of_move(mv);
            match self.visit(board, mv, plies - 1, limit - own)? {
                Verdict::Mate(proof) => return Ok(Verdict::Mate(proof.preceded_by(mv))),
                Verdict::NoMate => {}
                Verdict::Open(cost) => open.push(Open { mv, cost: cost + own }),
            }
        }
        Ok(Verdict::NoMate)
    }

    /// Every reply has to be mated. The hardest goes first, as it is the likeliest refutation.
    fn defend(&mut self, board: &Board, plies: u8, limit: Cost) -> Result<Verdict, Halt> {
        let replies = board.moves();
        let (mut open, mut mated) = (Vec::with_capacity(replies.len()), Vec::new());
        for &mv in &replies {
            let guess = || Verdict::Open(cost::after_reply(board, mv));
            match self.recall_after(board, mv, plies - 1).unwrap_or_else(guess) {
                Verdict::Mate(proof) => mated.push((mv, proof)),
                Verdict::NoMate => return Ok(Verdict::NoMate),
                Verdict::Open(cost) => open.push(Open { mv, cost }),
            }
        }
        let flights = cost::flights(board, &replies);
        while let Some(hardest) = (0..open.len()).max_by_key(|&index| open[index].cost) {
            let own = cost::of_replies(open.len(), flights);
            let Open { mv, cost } = open.swap_remove(hardest);
            if own + cost > limit {
                return Ok(Verdict::Open(own + cost));
            }
            match self.visit(board, mv, plies - 1, limit - own)? {
                Verdict::Mate(proof) => mated.push((mv, proof)),
                Verdict::NoMate => return Ok(Verdict::NoMate),
                Verdict::Open(cost) => open.push(Open { mv, cost }),
            }
        }
        Ok(match mated.into_iter().max_by_key(|(_, proof)| proof.plies()) {
            Some((mv, longest)) => Verdict::Mate(longest.preceded_by(mv)),
            None => without_moves(board.is_check()),
        })
    }

    /// For most moves, the next position's key is known without making them.
    fn recall_after(&self, board: &Board, mv: Move, plies: u8) -> Option<Verdict> {
        let changes_rights =
            board.castling_rooks().any() || board.mover(mv).kind() == PieceKind::Pawn;
        let is_simple = !changes_rights && !self.minds_clock;
        let key = if is_simple { board.likely_key_after(mv) } else { self.key(&board.after(mv)) };
        self.memory.recall(key, plies)
    }

    fn key(&self, board: &Board) -> u64 {
        board.key() ^ if self.minds_clock { u64::from(board.halfmove_clock()) << 8 } else { 0 }
    }
}

fn without_moves(is_mate: bool) -> Verdict {
    if is_mate { Verdict::Mate(Proof::default()) } else { Verdict::NoMate }
}
