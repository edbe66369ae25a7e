//! A client of the whole public API of version 0.1.0. It is frozen: if it stops compiling or
//! passing, other people's programs break too, and it is the library that has to be mended.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use banyan::{
    Assessment, Board, Bound, CastlingStyle, Clock, Color, Engine, EngineError, Event, FenError,
    Game, IllegalMove, Limits, Line, Move, MoveError, Notice, Outcome, Piece, PieceKind,
    PositionError, Square, Statistics,
};

type Checked = Result<(), Box<dyn Error>>;

/// Compiles only if each type has the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(Engine, Event, Notice, EngineError: Send + Sync + Unpin + 'static);
implement!(Event, Notice, EngineError: Clone + Debug);
implement!(
    Assessment, Board, Bound, CastlingStyle, Clock, Color, FenError, Game, IllegalMove, Limits,
    Line, Move, MoveError, Outcome, Piece, PieceKind, PositionError, Square, Statistics:
    Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(
    Assessment, Board, Bound, CastlingStyle, Clock, Color, IllegalMove, Move, Outcome, Piece,
    PieceKind, PositionError, Square, Statistics: Copy + Eq
);
implement!(FenError, Game, Limits, MoveError: Eq);
implement!(Color, Move, Piece, PieceKind, Square: Hash);
implement!(PieceKind, Square: Ord);
implement!(Board, CastlingStyle, Game, Limits, Statistics: Default);
implement!(Board, Color, Notice, Outcome, PieceKind, Square: Display);
implement!(EngineError, FenError, IllegalMove, MoveError, PositionError: Error);
implement!(FenError: From<PositionError>);

const BLACK_ROOK: Piece = Piece::new(Color::Black, PieceKind::Rook);
const PARTS: (Color, PieceKind) = (BLACK_ROOK.color(), BLACK_ROOK.kind());

const fn describe(mv: Move) -> ([u8; 4], Option<PieceKind>, bool, bool) {
    let (from, to): (Square, Square) = (mv.from(), mv.to());
    let squares = [from.file(), from.rank(), to.file(), to.rank()];
    (squares, mv.promotion(), mv.is_castling(), mv.is_en_passant())
}

#[test]
fn closed_enums_can_be_matched_in_full() {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    let (Color::White | Color::Black) = PARTS.0;
    let (Pawn | Knight | Bishop | Rook | Queen | King) = PARTS.1;
    let (CastlingStyle::Standard | CastlingStyle::Chess960) = CastlingStyle::default();
    let (Bound::Exact | Bound::Lower | Bound::Upper) = Bound::Exact;
    let (Assessment::Centipawns(number) | Assessment::Mate(number)) = Assessment::Mate(2_i32);
    assert_eq!((PARTS, !Color::White, number), ((Color::Black, Rook), Color::Black, 2));
    assert!([Pawn, Knight, Bishop, Rook, Queen, King].is_sorted());
    assert_eq!(format!("{} {Rook}", Color::Black), "Black rook");
}

#[test]
fn boards_and_moves() -> Checked {
    const FEN: &str = "r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6 0 30";
    let board: Board = FEN.parse()?;
    let a8: Square = Square::from_name("a8").ok_or("no square")?;
    assert_eq!((board.to_string(), a8.to_string()), (FEN.into(), "a8".into()));
    assert_eq!((board.piece_on(a8), board.side_to_move()), (Some(BLACK_ROOK), Color::White));
    assert_eq!((board.halfmove_clock(), board.move_number()), (0_u16, 30_u32));
    assert_eq!((Board::chess960(518_u16), Board::chess960(960)), (Some(Board::default()), None));

    for (san, coordinates, expected) in [
        ("O-O", ["e1g1", "e1h1"], ([4, 0, 7, 0], None, true, false)),
        ("exd6", ["e5d6"; 2], ([4, 4, 3, 5], None, false, true)),
        ("bxa8=Q+", ["b7a8q"; 2], ([1, 6, 0, 7], Some(PieceKind::Queen), false, false)),
    ] {
        let mv: Move = board.parse_san(san)?;
        let styles = [CastlingStyle::Standard, CastlingStyle::Chess960];
        assert_eq!(styles.map(|style| mv.to_coordinates(style)), coordinates);
        assert_eq!(coordinates.map(|text| board.parse_coordinates(text)), [Ok(mv), Ok(mv)]);
        assert_eq!((board.san(mv), describe(mv)), (san.into(), expected));
        let legal: Vec<Move> = board.legal_moves();
        assert!(board.is_legal(mv) && legal.contains(&mv));
        let next: Result<Board, IllegalMove> = board.play(mv);
        assert_eq!(next?.is_check(), san.ends_with('+'));
        assert!(Board::default().play(mv).is_err());
    }
    Ok(())
}

#[test]
fn games() -> Checked {
    let mut game = Game::default();
    for text in ["f3", "e5", "g4", "Qh4#"] {
        let played: Result<(), IllegalMove> = game.play(game.board().parse_san(text)?);
        played?;
    }
    let outcome: Outcome = game.outcome().ok_or("not over")?;
    assert_eq!((outcome, outcome.winner()), (Outcome::Checkmate(Color::Black), Some(Color::Black)));
    let (start, moves): (&Board, &[Move]) = (game.start(), game.moves());
    assert_eq!((*start, moves.len()), (Board::default(), 4));
    assert_eq!(moves.last().copied(), game.undo());

    for _ in 0..2 {
        for text in ["Nf6", "Nc3", "Ng8", "Nb1"] {
            game.play(game.board().parse_san(text)?)?;
        }
    }
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    for (fen, outcome) in [
        ("7k/5Q2/8/8/8/8/8/4K3 b - - 0 1", Outcome::Stalemate),
        ("7k/8/8/8/8/8/8/R3K3 w - - 100 90", Outcome::FiftyMoves),
        ("7k/8/8/8/8/8/8/1B2K3 w - - 0 1", Outcome::InsufficientMaterial),
    ] {
        assert_eq!(Game::new(fen.parse()?).outcome(), Some(outcome));
    }
    Ok(())
}

#[test]
fn refused_positions() -> Checked {
    let refusal = |fen: &str| -> FenError { fen.parse::<Board>().unwrap_err() };
    assert_eq!(refusal("8/8 w"), FenError::FieldCount(2_usize));
    assert_eq!(refusal("k7/K7 w - -"), FenError::RankCount(2_usize));
    assert_eq!(refusal("k7/8/8/8/8/8/7/K7 w - -"), FenError::RankLength(2_u8));
    let FenError::Field { text, expected, .. } = refusal("k7/8/8/8/8/8/8/K7 x - -") else {
        return Err("not a bad field".into());
    };
    let (text, expected): (String, &'static str) = (text, expected);
    assert!(text == "x" && !expected.is_empty());

    let h1 = Square::from_name("h1").ok_or("no square")?;
    for (placement, error) in [
        ("8/8/8/8/8/8/8/K7", PositionError::MissingKing(Color::Black)),
        ("k7/8/8/8/8/8/8/K6K", PositionError::SecondKing(Color::White)),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7", PositionError::TooManyPieces(Color::White)),
        ("k7/8/8/8/8/8/8/K6P", PositionError::PawnOnBackRank(h1)),
        ("k6R/8/8/8/8/8/8/K7", PositionError::CapturableKing(Color::Black)),
    ] {
        assert_eq!(refusal(&format!("{placement} w - -")), FenError::Position(error));
    }
    Ok(())
}

#[test]
fn refused_moves() -> Checked {
    let board: Board = "k7/8/8/8/8/8/4K3/1R5R w - - 0 1".parse()?;
    assert_eq!(board.parse_coordinates("hello"), Err(MoveError::Unreadable("hello".into())));
    assert_eq!(board.parse_coordinates("b1c2"), Err(MoveError::Illegal("b1c2".into())));
    let Err(MoveError::Ambiguous { text, candidates, .. }) = board.parse_san("Rd1") else {
        return Err("not ambiguous".into());
    };
    assert_eq!((text, candidates), ("Rd1".into(), vec!["Rbd1".to_owned(), "Rhd1".into()]));
    let Err(MoveError::Impossible { text, reason, candidates, .. }) = board.parse_san("Qd1") else {
        return Err("not impossible".into());
    };
    let (text, reason, _): (String, String, Vec<String>) = (text, reason, candidates);
    assert!(text == "Qd1" && !reason.is_empty());
    Ok(())
}

#[test]
fn options() -> Checked {
    let mut engine = Engine::new()?;
    let settings = "Hash=2,Threads=2,Clear Hash=,Variety=200,Seed=7,Move Overhead=5000,\
        Minimum Thinking Time=0,Evaluation=Classical,Evaluation=Simple,Evaluation=Neural,\
        Selective=false,Ponder=true,MultiPV=218,UCI_Chess960=true,UCI_ShowWDL=true,\
        UCI_AnalyseMode=true,UCI_LimitStrength=true,UCI_Elo=800,UCI_Elo=2800,OwnBook=true,\
        BookFile=,SyzygyPath=,EvalFile=<empty>,Debug Log File=";
    for (name, value) in settings.split(',').filter_map(|setting| setting.split_once('=')) {
        let notices: Vec<Notice> = engine.set_option(name, value)?;
        assert!(notices.is_empty(), "{name}: {notices:?}");
    }

    let notices = engine.set_option("Variety", "-1")?;
    assert!(matches!(notices[..], [Notice::Clamped { option: "Variety", value: 0_i32, .. }]));
    let notices = engine.set_option("SyzygyPath", "no such folder")?;
    assert!(matches!(notices[..], [Notice::Fault(_), Notice::Tablebases(0_usize)]));

    let mut refusal = |name, value| engine.set_option(name, value).unwrap_err();
    assert!(matches!(refusal("Nil", ""), EngineError::UnknownOption(name) if name == "Nil"));
    let EngineError::BadValue { option, text, expected, .. } = refusal("Hash", "x") else {
        return Err("not a bad value".into());
    };
    let found: (&'static str, String, String) = (option, text, expected);
    assert_eq!(found, ("Hash", "x".into(), "a number".into()));
    let EngineError::File(cause) = refusal("EvalFile", "no such file") else {
        return Err("not a bad file".into());
    };
    let cause: Arc<dyn Error + Send + Sync> = cause;
    assert!(EngineError::Search(cause).to_string().contains("no such file"));
    Ok(())
}

#[test]
fn searches() -> Checked {
    let mut engine = Engine::new()?;
    let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
    let (mate, other) = (game.board().parse_san("Ra8#")?, game.board().parse_san("Kd2")?);

    let (ranks, seeds) = (Mutex::new(Vec::<usize>::new()), Mutex::new(Vec::<u32>::new()));
    let line: Line = engine.search(&game, &Limits::depth(3_u32), |event| match event {
        Event::Line(line) => ranks.lock().unwrap().push(line.rank),
        Event::Notice(Notice::Seed(seed)) => seeds.lock().unwrap().push(seed),
        Event::CurrentMove { depth, mv, number, .. } => {
            let _: (u32, Move, usize) = (depth, mv, number);
        }
        Event::Pulse(statistics) => {
            let _: Statistics = statistics;
        }
        _ => {}
    })?;
    assert_eq!((ranks.into_inner()?.last(), seeds.into_inner()?.len()), (Some(&1), 1));
    let Line { depth, selective_depth, rank, score, bound, moves, statistics, .. } = line;
    assert_eq!((depth, rank, score, bound), (3_u32, 1_usize, Assessment::Mate(1), Bound::Exact));
    assert!(moves == vec![mate] && selective_depth >= 1_u32);
    let Statistics { nodes, time, table_fill, tablebase_hits, .. } = statistics;
    assert!(nodes > 0_u64 && time < Duration::MAX && statistics.nodes_per_second() < u64::MAX);
    assert!(table_fill <= 1000_u32 && tablebase_hits == 0_u64);

    let mut clock = Clock::new(Duration::from_millis(200), Duration::ZERO);
    assert_eq!((clock.remaining.as_millis(), clock.increment), (200, Duration::ZERO));
    clock.moves_to_go = Some(20_u32);
    let [mut on_clock, mut for_mate] = [Limits::default(), Limits::default()];
    (on_clock.clock, for_mate.mate) = (Some(clock), Some(1_u32));
    let timed = Limits::move_time(Duration::from_millis(20));
    for limits in [on_clock, for_mate, timed, Limits::nodes(500_u64)] {
        engine.new_game();
        assert_eq!(engine.search(&game, &limits, |_| {})?.moves, [mate], "{limits:?}");
    }
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.move_time) = (Some(2), Some(10_000), None);
    limits.search_moves = vec![other];
    assert_eq!(engine.search(&game, &limits, |_| {})?.moves[0], other);
    Ok(())
}
