//! What a person notices about a move without calculating.

use super::risk::{Risk, are_distant, attackers, cheapest, pawns};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Game, Move, Square, Wing, attacks};
use crate::eval::{Evaluator, Simple};

/// The position as the side to move finds it.
pub struct Scene<'a> {
    game: &'a Game,
    pub(super) board: &'a Board,
    us: Color,
    pub(super) their_last: Option<Move>,
    our_last: Option<Move>,
    /// Where the opponent has just captured.
    their_capture: Option<Square>,
    /// What either side stands to lose as things are.
    our_risk: Risk,
    their_risk: Risk,
    /// From -1, a rook or more behind, to 1.
    lead: f32,
    /// From 0, with most pieces on the board, to 1.
    ending: f32,
    /// By material and piece squares.
    textbook: i32,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (board, us) = (game.board(), game.board().side_to_move());
        let ago = |plies| game.moves().iter().rev().nth(plies).copied().filter(|mv| !mv.is_null());
        let pieces = board.occupied() & !board.by_kind(Pawn);
        Self {
            game,
            board,
            us,
            their_last: ago(0),
            our_last: ago(1),
            their_capture: recapture_square(game),
            our_risk: Risk::greatest(board, board.by_color(us)),
            their_risk: Risk::greatest(board, board.by_color(!us)),
            lead: (material_lead(board) as f32 / 5.0).clamp(-1.0, 1.0),
            ending: ((12.0 - pieces.count() as f32) / 8.0).clamp(0.0, 1.0),
            textbook: Simple.evaluate(board).0,
        }
    }

    pub fn is_recapture(&self, mv: Move) -> bool {
        self.their_capture == Some(mv.to())
    }

    /// Whether the queen is about to be lost to a piece close by, which nobody overlooks.
    pub fn is_alarming(&self) -> bool {
        self.our_risk.loss > pawns(Rook) && !self.our_risk.is_distant
    }

    pub fn leaves_queen_en_prise(&self, mv: Move) -> bool {
        let next = self.board.after(mv);
        Risk::greatest(&next, next.pieces(self.us, Queen)).loss > 0
    }

    /// What holds for all moves, always in the same order.
    pub fn describe_position(&self, note: impl FnMut(f32)) {
        let (ours, theirs) = (size(self.our_risk.loss), size(self.their_risk.loss));
        [self.lead, self.ending, ours, theirs, self.their_capture.is_some().into()]
            .into_iter()
            .for_each(note);
    }

    /// Names every cue, always in the same order, with how strongly a legal move shows it.
    pub fn describe(&self, mv: Move, note: impl FnMut(&'static str, f32)) {
        let mut look = Look {
            scene: self,
            mv,
            kind: self.board.mover(mv).kind(),
            from: mv.from(),
            to: mv.destination(),
            next: self.board.after(mv),
            is_safe: self.board.see_at_least(mv, -50),
            note,
        };
        look.captures();
        look.recaptures();
        look.dangers();
        look.threats();
        look.attention();
        look.direction();
        look.pawns();
        look.pieces();
        look.king();
    }
}

/// Those of the cues, in their order.
pub fn names() -> Vec<&'static str> {
    let (game, mut names) = (Game::default(), Vec::new());
    Scene::new(&game).describe(game.board().moves()[0], |name, _| names.push(name));
    names
}

/// One move, looked at from several sides.
struct Look<'a, F> {
    scene: &'a Scene<'a>,
    mv: Move,
    kind: PieceKind,
    from: Square,
    to: Square,
    next: Board,
    /// Whether the piece isn't simply lost where it lands.
    is_safe: bool,
    note: F,
}

impl<F: FnMut(&'static str, f32)> Look<'_, F> {
    fn captures(&mut self) {
        let Scene { board, us, lead, their_last, .. } = *self.scene;
        let victim = board.captured(self.mv);
        let (takes, gain) = (victim.is_some(), victim.map_or(0, pawns));
        let wins = takes && board.see_at_least(self.mv, 50);
        let trades = takes && self.is_safe && !wins;
        let cheapest = cheapest(board, attackers(board, self.to, us));
        self.flag("capture", takes);
        self.amount("capture: size", true, size(gain));
        self.flag("capture: wins material", wins);
        self.flag("capture: wins a piece", takes && board.see_at_least(self.mv, 190));
        self.flag("capture: trade", trades);
        self.amount("capture: trade, by lead", trades, lead);
        self.flag("capture: trade of queens", trades && victim == Some(Queen));
        self.flag("capture: trade of pawns", trades && victim == Some(Pawn));
        self.flag("capture: sacrifice", takes && !self.is_safe);
        self.flag("capture: the last mover", takes && their_last.map(Move::to) == Some(self.to));
        self.flag("capture: not by the cheapest", takes && cheapest < Some(pawns(self.kind)));
        self.flag("capture: by a pawn", takes && self.kind == Pawn);
        self.flag("capture: backward", takes && self.advance() < 0);
        self.flag("capture: from afar", takes && self.from.distance(self.to) > 3);
        self.flag("promotion", self.mv.promotion() == Some(Queen));
        self.flag("underpromotion", self.mv.promotion().is_some_and(|kind| kind != Queen));
    }

    fn recaptures(&mut self) {
        let Scene { game, board, us, their_capture, .. } = *self.scene;
        let retakes = self.scene.is_recapture(self.mv);
        let is_sound = retakes && self.is_safe;
        let before = game.boards().iter().rev().nth(1);
        let lost = before.and_then(|before| before.piece_on(self.to));
        let by_pawn = retakes && self.kind == Pawn;
        let is_doubled = (Bitboard::file(self.to.file()) & board.pieces(us, Pawn)).any();
        let inward = f32::from(from_edge(self.to.file())) - f32::from(from_edge(self.from.file()));
        self.flag("recapture", retakes);
        self.flag("recapture: safe", is_sound);
        self.amount(
            "recapture: size of the loss",
            is_sound,
            size(lost.map_or(1, |piece| pawns(piece.kind()))),
        );
        self.flag("recapture: out of check", retakes && board.is_check());
        self.flag("recapture: by a pawn", by_pawn);
        self.flag("recapture: doubles a pawn", by_pawn && is_doubled);
        self.amount("recapture: toward the centre", by_pawn, inward);
        self.flag("recapture: bares the king", by_pawn && board.king(us).distance(self.from) <= 1);
        self.flag("recapture: by a rook's pawn", by_pawn && from_edge(self.from.file()) == 0);
        self.flag("recapture: by the f-pawn", by_pawn && self.from.file() == 5);
        self.flag("recapture: from the first rank", retakes && self.rank(self.from) == 0);
        self.flag("recapture: can be taken", retakes && attackers(&self.next, self.to, !us).any());
        self.flag(
            "recapture: by an attacked piece",
            retakes && attackers(board, self.from, !us).any(),
        );
        self.flag("recapture: backward", retakes && self.advance() < 0);
        self.flag("recapture: by a bishop", retakes && self.kind == Bishop);
        self.flag("recapture: by a knight", retakes && self.kind == Knight);
        self.flag("recapture: by a rook", retakes && self.kind == Rook);
        self.flag("recapture: by the queen", retakes && self.kind == Queen);
        self.flag("recapture: by the king", retakes && self.kind == King);
        // In the middle of an exchange, people finish it before they look elsewhere.
        let is_in_between = their_capture.is_some() && !retakes;
        self.flag("in between: a capture", is_in_between && board.captured(self.mv).is_some());
        self.flag("in between: a check", is_in_between && self.next.is_check());
    }

    fn dangers(&mut self) {
        let Scene { board, us, our_risk, their_last, .. } = *self.scene;
        let (next, is_lost) = (self.next, !self.is_safe);
        let takers = attackers(&next, self.to, !us);
        self.flag("hangs", is_lost);
        self.amount("hangs: size", is_lost, size(pawns(self.kind)));
        self.flag("hangs: to a pawn", is_lost && (takers & next.by_kind(Pawn)).any());
        self.flag("hangs: to a distant piece", is_lost && are_distant(takers, self.to));
        self.flag("hangs: undefended", is_lost && attackers(&next, self.to, us).is_empty());
        self.flag("offers a trade", self.is_safe && takers.any() && self.kind != Pawn);
        self.flag("lands defended", attackers(&next, self.to, us).any());

        let own = Risk::of(board, self.from).loss;
        self.flag("escapes", own > 0 && self.is_safe);
        self.amount("escapes: size", self.is_safe, size(own));
        self.flag("leaves an attacked square", attackers(board, self.from, !us).any());

        let left = Risk::greatest(&next, next.by_color(us) & !self.to.bitboard());
        let is_old = (left.attackers & our_risk.attackers).any();
        let is_fresh = their_last.is_some_and(|last| left.attackers.contains(last.to()));
        self.amount("ignores a threat", is_old, size(left.loss));
        self.amount("ignores a threat: the last mover's", is_fresh, size(left.loss));
        self.amount("exposes another piece", !is_old, size(left.loss));
        self.amount("overlooks a distant piece", left.is_distant, size(left.loss));
        self.flag("guards", own < our_risk.loss && left.loss < our_risk.loss && self.is_safe);
    }

    fn threats(&mut self) {
        let Scene { board, us, their_risk, their_last, .. } = *self.scene;
        let (next, safe) = (self.next, self.is_safe);
        let targets = self.reach(&next, self.to) & next.by_color(!us);
        let new_targets = targets & !self.reach(board, self.from);
        let victims = targets.into_iter().filter(|&square| Risk::of(&next, square).loss > 0);
        let victims = victims.count() + usize::from(next.is_check());
        let threat = Risk::greatest(&next, next.by_color(!us)).loss;
        let pieces = next.by_color(!us) & !next.by_kind(Pawn) & !next.by_kind(King);
        let hits_last = their_last.is_some_and(|last| new_targets.contains(last.to()));
        let royals = next.pieces(!us, King) | next.pieces(!us, Queen);
        let piece = board.mover(self.mv);
        let behind = attacks::of(piece, self.to, next.occupied() & !targets) & !targets;
        let zone = attacks::king(next.king(!us));
        let pressure = |reach: Bitboard| (reach & zone).count() as f32;
        let pressure =
            pressure(self.reach(&next, self.to)) - pressure(self.reach(board, self.from));
        self.flag("check", next.is_check());
        self.flag("check: safe", next.is_check() && safe);
        self.flag("check: discovered", (next.checkers() & !self.to.bitboard()).any());
        self.flag("check: few answers", next.is_check() && next.count_moves() <= 1);
        self.flag("check: mate", next.is_checkmate());
        self.flag("threat", safe && threat > their_risk.loss);
        self.amount("threat: size", safe && threat > their_risk.loss, size(threat));
        self.flag("threat: fork", safe && victims > 1);
        self.flag("threat: pin or skewer", safe && (behind & royals).any());
        self.flag("attacks a piece", safe && (new_targets & pieces).any());
        self.flag("attacks a piece: with a pawn", self.kind == Pawn && (targets & pieces).any());
        self.flag("attacks a pawn", safe && (new_targets & next.by_kind(Pawn)).any());
        self.flag("attacks the last mover", safe && hits_last);
        self.amount("attacks the king's squares", safe, pressure / 2.0);
    }

    /// The eye stays where something has just happened.
    fn attention(&mut self) {
        let Scene { game, board, their_last, our_last, lead, .. } = *self.scene;
        let near = |square: Square, last: Option<Move>| {
            last.map_or(0.0, |last| 1.0 - f32::from(last.to().distance(square)) / 4.0)
        };
        let again = our_last.filter(|last| last.to() == self.from);
        let repeats = game.reversible_boards().iter().any(|old| old.key() == self.next.key());
        let follows = our_last.is_some_and(|last| {
            last.from() == self.to || attacks::between(self.from, self.to).contains(last.from())
        });
        self.amount("starts near the last mover", true, near(self.from, their_last));
        self.amount("lands near the last mover", true, near(self.to, their_last));
        self.amount("lands near our last mover", true, near(self.to, our_last));
        self.flag("the same piece again", again.is_some());
        self.flag("the same piece again: back", again.is_some_and(|last| last.from() == self.to));
        self.flag("uses the square just left", follows && again.is_none());
        self.flag("repeats", repeats);
        self.amount("repeats, by lead", repeats, lead);
        self.flag("blocks a check", board.is_check() && self.kind != King);
    }

    fn direction(&mut self) {
        let Scene { board, us, ending, .. } = *self.scene;
        let is_piece = !matches!(self.kind, Pawn | King);
        let goal = board.king(!us);
        let approach = f32::from(self.from.distance(goal)) - f32::from(self.to.distance(goal));
        let freedom = |board: &Board, square| {
            ((self.reach(board, square) & !board.by_color(us)).count() as f32).sqrt()
        };
        let freedom = freedom(&self.next, self.to) - freedom(board, self.from);
        let textbook = -Simple.evaluate(&self.next).0 - self.scene.textbook;
        let placement = (textbook - board.material_gain(self.mv)).clamp(-60, 60);
        self.amount("a better square", true, placement as f32 / 30.0);
        self.flag("forward", is_piece && self.advance() > 0);
        self.flag("backward", is_piece && self.advance() < 0);
        self.flag("to the first rank", is_piece && self.advance() < 0 && self.rank(self.to) == 0);
        self.flag(
            "into their half",
            is_piece && self.rank(self.from) < 4 && self.rank(self.to) > 3,
        );
        self.amount("distance", is_piece, f32::from(self.from.distance(self.to)) / 3.0);
        self.amount("mobility", is_piece, freedom);
        self.amount("toward their king", true, approach / 2.0);
        self.amount("toward their king, in an ending", true, ending * approach / 2.0);
    }

    fn pawns(&mut self) {
        let Scene { board, us, ending, .. } = *self.scene;
        let is_push = self.kind == Pawn && self.from.file() == self.to.file();
        let (edge, rank) = (from_edge(self.to.file()), self.rank(self.to));
        let is_passed = board
            .pieces(!us, Pawn)
            .into_iter()
            .all(|other| other.file().abs_diff(self.to.file()) > 1 || self.rank(other) <= rank);
        let is_backed = (attackers(&self.next, self.to, us) & self.next.by_kind(Pawn)).any();
        let backs = (self.reach(&self.next, self.to) & board.pieces(us, Pawn)).any();
        let king = board.king(us);
        let is_shelter = from_edge(king.file()) < 3 && king.distance(self.from) <= 1;
        let islands = |board: &Board| {
            let files =
                board.pieces(us, Pawn).into_iter().fold(0_u8, |all, pawn| all | 1 << pawn.file());
            (files & !(files << 1)).count_ones() as f32
        };
        let is_double = self.advance() == 2;
        self.flag("pawn", self.kind == Pawn);
        self.amount("pawn, in an ending", self.kind == Pawn, ending);
        self.flag("pawn: two squares", is_push && is_double);
        self.flag("pawn: passed", is_push && is_passed);
        self.amount("pawn: passed, by rank", is_push && is_passed, f32::from(rank) / 4.0);
        self.flag("pawn: defended by a pawn", is_push && is_backed);
        self.flag("pawn: defends a pawn", is_push && backs);
        self.amount("pawn: more islands", self.kind == Pawn, islands(&self.next) - islands(board));
        self.flag("pawn: leaves the king", is_push && is_shelter);
        for (name, applies) in [
            ("pawn: rook's, one square", edge == 0 && rank == 2),
            ("pawn: rook's, two squares", edge == 0 && is_double),
            ("pawn: knight's, two squares", edge == 1 && is_double),
            ("pawn: c-file", self.to.file() == 2),
            ("pawn: f-file", self.to.file() == 5),
            ("pawn: centre, from home", edge == 3 && self.rank(self.from) == 1),
        ] {
            self.amount(name, is_push && applies, 1.0 - ending);
        }
    }

    fn pieces(&mut self) {
        let Scene { board, us, ending, .. } = *self.scene;
        let (kind, edge) = (self.kind, from_edge(self.to.file()));
        let is_minor = matches!(kind, Knight | Bishop);
        let leaves_home = self.rank(self.from) == 0 && self.advance() > 0;
        let minors = board.pieces(us, Knight) | board.pieces(us, Bishop);
        let asleep = (minors & Bitboard::relative_rank(us, 0)).count() as f32 / 2.0;
        let is_open =
            |square: Square| (Bitboard::file(square.file()) & board.pieces(us, Pawn)).is_empty();
        let at_home = board.pieces(us, Pawn) & Bitboard::relative_rank(us, 1);
        let blocks = edge == 3 && at_home.forward(us).contains(self.to);
        let is_fianchetto = kind == Bishop && edge == 1 && self.rank(self.to) == 1;
        self.flag("knight", kind == Knight);
        self.flag("knight: develops", kind == Knight && leaves_home);
        self.flag("knight: to the rim", kind == Knight && edge == 0);
        self.flag("bishop", kind == Bishop);
        self.flag("bishop: develops", kind == Bishop && leaves_home);
        self.flag("bishop: fianchetto", is_fianchetto && leaves_home);
        self.amount("minor piece: moves twice", is_minor && !leaves_home, asleep);
        self.flag("blocks a centre pawn", kind != Pawn && blocks);
        self.flag("rook", kind == Rook);
        self.amount("rook, in an ending", kind == Rook, ending);
        self.flag("rook: to an open file", kind == Rook && is_open(self.to) && !is_open(self.from));
        self.flag(
            "rook: out of the corner",
            kind == Rook && from_edge(self.from.file()) == 0 && edge > 1,
        );
        self.flag("rook: to the centre", kind == Rook && edge == 3 && self.advance() == 0);
        self.amount("rook: lifted", kind == Rook && leaves_home, 1.0 - ending);
        self.flag("queen", kind == Queen);
        self.flag("queen: develops", kind == Queen && leaves_home);
        self.amount("queen: early", kind == Queen, asleep);
    }

    fn king(&mut self) {
        let Scene { board, us, ending, .. } = *self.scene;
        let steps = self.kind == King && !self.mv.is_castling();
        let rights = |board: &Board| board.castling_rooks() & board.by_color(us);
        let gives_up = !self.mv.is_castling() && rights(board) != rights(&self.next);
        self.flag("castles", self.mv.is_castling());
        self.flag("castles: long", self.mv.wing() == Some(Wing::Queen));
        self.flag("gives up castling", gives_up);
        self.flag("king", steps);
        self.amount("king, in an ending", steps, ending);
        self.amount("king: forward, in an ending", steps, ending * self.advance() as f32);
    }

    fn flag(&mut self, name: &'static str, applies: bool) {
        self.amount(name, applies, 1.0);
    }

    fn amount(&mut self, name: &'static str, applies: bool, amount: f32) {
        (self.note)(name, if applies { amount } else { 0.0 });
    }

    /// The squares that the moving piece attacks from a square.
    fn reach(&self, board: &Board, square: Square) -> Bitboard {
        attacks::of(self.scene.board.mover(self.mv), square, board.occupied())
    }

    fn rank(&self, square: Square) -> u8 {
        square.relative_to(self.scene.us).rank()
    }

    fn advance(&self) -> i32 {
        i32::from(self.rank(self.to)) - i32::from(self.rank(self.from))
    }
}

/// Where the last move of a game has captured.
fn recapture_square(game: &Game) -> Option<Square> {
    let (&last, earlier) = game.moves().split_last()?;
    let before = &game.boards()[earlier.len()];
    (before.occupied().count() > game.board().occupied().count()).then(|| last.to())
}

/// By how many pawns the side to move is ahead.
pub fn material_lead(board: &Board) -> i32 {
    let pieces = board.placement().filter(|(_, piece)| piece.kind() != King);
    let for_white: i32 = pieces.map(|(_, piece)| piece.color().sign() * pawns(piece.kind())).sum();
    for_white * board.side_to_move().sign()
}

/// A queen catches the eye more than a pawn, but not nine times as much.
fn size(pawns: i32) -> f32 {
    (pawns as f32).sqrt()
}

fn from_edge(file: u8) -> u8 {
    file.min(7 - file)
}
