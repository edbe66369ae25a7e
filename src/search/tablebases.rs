//! How a search uses tablebases: to rank the root's moves, and to end lines in the tree.

use super::root::RootMove;
use super::{Probing, Settings};
use crate::chess::{Board, Color, Game, Move};
use crate::eval::Score;
use crate::lookup::{Rank, RankedMove, Tablebases, Wdl};

/// A side that leads by so much material has no need to give any away to reach a table.
const DECISIVE_LEAD: i32 = 500;

impl Probing {
    /// The score of a result `ply` below the root, unless it is a draw.
    pub(super) fn score(self, wdl: Wdl, ply: usize) -> Option<Score> {
        let least_win = if self.fifty_move_rule { Wdl::Win } else { Wdl::CursedWin };
        let win = Score::tablebase_win_in(ply);
        if wdl >= least_win { Some(win) } else { (-wdl >= least_win).then_some(-win) }
    }
}

/// The tables, as seen from one root position.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    tables: &'a Tablebases,
    probing: Probing,
    /// The pieces of the largest position that is looked up.
    most_pieces: i32,
    /// The side with a decisive lead at the root, and that lead.
    leader: Option<(Color, i32)>,
    covers_root: bool,
}

impl<'a> Prober<'a> {
    pub fn new(settings: &'a Settings, root: &Board) -> Option<Self> {
        let (tables, probing) = (settings.tablebases.as_deref()?, settings.probing);
        let most_pieces = probing.pieces.min(tables.max_pieces() as i32);
        let us = root.side_to_move();
        let leader = Some((us, lead_of(us, root))).filter(|&(_, lead)| lead >= DECISIVE_LEAD);
        let covers_root = root.occupied().count() as i32 <= most_pieces;
        Some(Self { tables, probing, most_pieces, leader, covers_root })
    }

    /// All that decides which scores the tree takes from the tables.
    pub fn rules(&self) -> u64 {
        let lead = self.leader.map_or(0, |(side, lead)| lead * side.sign());
        let flags = u64::from(self.probing.fifty_move_rule) | u64::from(self.covers_root) << 1;
        u64::from(lead as u32) << 32 | (self.most_pieces as u64) << 2 | flags
    }

    /// If the tables know the root, only the moves that are needed for so many lines stay.
    pub fn rank_root(&self, game: &Game, moves: &mut Vec<RootMove>, lines: usize) -> RootRanks {
        let candidates: Vec<Move> = moves.iter().map(|root| root.mv).collect();
        let ranking = self.covers_root.then(|| self.tables.rank_root(game, &candidates)).flatten();
        let Some(ranking) = ranking else { return RootRanks::default() };
        let best = ranking.moves[0].rank;
        let equals = ranking.moves.iter().take_while(|ranked| ranked.rank == best).count();
        let kept = ranking.moves.iter().take(equals.max(lines));
        *moves = kept
            .filter_map(|ranked| moves.iter().find(|root| root.mv == ranked.mv).copied())
            .collect();
        RootRanks {
            moves: ranking.moves,
            ends_probing: ranking.has_distances || best.wdl <= Wdl::Draw,
        }
    }

    /// The result of a node. The tables assume a fresh halfmove clock, so they are asked only right
    /// after a capture or a pawn move.
    #[inline(always)]
    pub fn probe(&self, board: &Board, depth: i32) -> Option<Wdl> {
        let pieces = board.occupied().count() as i32;
        let is_wanted = pieces < self.probing.pieces || depth >= self.probing.depth;
        if board.halfmove_clock() > 0 || pieces > self.most_pieces || !is_wanted {
            return None;
        }
        self.tables.wdl(board)
    }

    /// Whether a win is bought with material by a side that is winning anyway. Counted as proven,
    /// it would beat every other line, and hide a short mate behind the gift of a queen.
    pub fn is_needless_sacrifice(&self, board: &Board, score: Score) -> bool {
        self.leader.is_some_and(|(side, lead)| {
            score.is_win() == (board.side_to_move() == side) && lead_of(side, board) < lead
        })
    }
}

/// What the tables say of the root's moves; nothing if they don't know the position.
#[derive(Default)]
pub struct RootRanks {
    pub moves: Vec<RankedMove>,
    /// The tree needs the tables only to make progress in a win that has no distances. Otherwise
    /// they would just keep it from looking for the mate.
    pub ends_probing: bool,
}

impl RootRanks {
    pub fn of(&self, mv: Move) -> Option<Rank> {
        self.moves.iter().find(|ranked| ranked.mv == mv).map(|ranked| ranked.rank)
    }
}

fn lead_of(side: Color, board: &Board) -> i32 {
    let worth = board.placement().map(|(_, piece)| piece.color().sign() * piece.kind().value());
    worth.sum::<i32>() * side.sign()
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::chess::{PieceKind, Square};
    use crate::eval::Evaluation;
    use crate::lookup::fake::Fake;
    use crate::search::{Assessment, Limits, Line, Progress, Searcher, Signals};

    const WIN: Assessment = Assessment::Centipawns(Score::tablebase_win_in(1).0);
    const DRAW: Assessment = Assessment::Centipawns(0);
    const ROOK_AGAINST_KNIGHT: &str = "8/8/8/4k3/5n2/8/8/R3K3 w - -";
    /// Taking the pawn reaches a table of four pieces.
    const ONE_CAPTURE_AWAY: &str = "8/8/8/p3k3/5n2/8/8/R3K3 w - -";

    /// The lines of the last depth.
    fn search(fen: &str, fake: Fake, lines: usize, probing: Probing) -> Vec<Line> {
        let (tablebases, evaluation) = (Some(Arc::new(fake.open())), Evaluation::Simple);
        let settings = Settings { tablebases, probing, lines, evaluation, ..Settings::default() };
        let (game, found) = (Game::new(fen.parse().unwrap()), Mutex::new(Vec::new()));
        let note = |progress| match progress {
            Progress::Line(line) if line.depth == 6 => found.lock().unwrap().push(line),
            _ => {}
        };
        let mut searcher = Searcher::new().unwrap();
        searcher.search(&game, &Limits::depth(6), &settings, &Signals::started(), &note);
        found.into_inner().unwrap()
    }

    #[test]
    fn the_only_win_comes_first_with_any_number_of_lines_and_without_distances() {
        // A move that no search would like.
        let wins_in_corner =
            |board: &Board| 20 * i32::from(board.king(Color::White) == Square::at(5, 0));
        for (lines, has_dtz_files) in [(1, true), (3, true), (1, false), (3, false)] {
            let fake = Fake { has_dtz_files, ..Fake::new(4, wins_in_corner) };
            let found = search(ROOK_AGAINST_KNIGHT, fake, lines, Probing::DEFAULT);
            assert_eq!(format!("{:?}", found[0].moves[0]), "e1f1");
            assert_eq!(
                Vec::from_iter(found.iter().map(|line| line.score)),
                [WIN, DRAW, DRAW][..lines]
            );
        }
    }

    #[test]
    fn a_short_mate_is_shown_at_the_root_and_beyond_the_tables() {
        let fake = Fake::new(4, |board| 9 * i32::from(board.straight_sliders().any()));
        for (fen, lines) in
            [("7k/8/8/8/8/8/R7/1R2K3 w - -", 2), ("7k/p7/8/8/8/8/R7/1R2K3 w - -", 1)]
        {
            assert_eq!(
                search(fen, fake, lines, Probing::DEFAULT)[0].score,
                Assessment::Mate(2),
                "{fen}"
            );
        }
    }

    #[test]
    fn the_queen_is_not_given_away_to_reach_a_table() {
        let fen = "8/8/8/5Q2/2k5/5N2/6P1/K7 w - -";
        let line = &search(fen, Fake::new(4, |_| 9), 1, Probing::DEFAULT)[0];
        let end =
            line.moves.iter().fold(fen.parse::<Board>().unwrap(), |board, &mv| board.after(mv));
        assert!(end.by_kind(PieceKind::Queen).any(), "{line:?}");
        assert!(line.statistics.tablebase_hits > 0);
    }

    #[test]
    fn the_options_decide_what_is_probed_and_what_it_means() {
        let usual = Probing::DEFAULT;
        let outcome = |fen, fake, probing| {
            let line = search(fen, fake, 1, probing).remove(0);
            (line.score == WIN, line.statistics.tablebase_hits > 0)
        };
        let (won, cursed) = (Fake::new(4, |_| 30), Fake::new(4, |_| 130));
        for fen in [ROOK_AGAINST_KNIGHT, ONE_CAPTURE_AWAY] {
            assert_eq!(outcome(fen, won, usual), (true, true));
            assert_eq!(outcome(fen, won, Probing { pieces: 0, ..usual }), (false, false));
            assert_eq!(outcome(fen, cursed, usual), (false, true));
            assert_eq!(
                outcome(fen, cursed, Probing { fifty_move_rule: false, ..usual }),
                (true, true)
            );
        }
        assert!(outcome(ONE_CAPTURE_AWAY, won, Probing { pieces: 4, ..usual }).0);
        assert!(!outcome(ONE_CAPTURE_AWAY, won, Probing { pieces: 4, depth: 50, ..usual }).0);
    }

    #[test]
    fn a_hit_is_stored_and_not_probed_again() {
        let tablebases = Some(Arc::new(Fake::new(4, |_| 0).open()));
        let settings = Settings { tablebases, ..Settings::default() };
        let (game, mut searcher) =
            (Game::new(ONE_CAPTURE_AWAY.parse().unwrap()), Searcher::new().unwrap());
        let [first, again] = [(); 2].map(|()| {
            let line =
                searcher.search(&game, &Limits::depth(3), &settings, &Signals::started(), &|_| {});
            line.statistics.tablebase_hits
        });
        assert!(again < first, "{again} after {first}");
    }
}
