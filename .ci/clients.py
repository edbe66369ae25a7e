"""Drives the engine with python-chess, as bots and scripts do.

usage: clients.py ENGINE [DATA_DIR]

DATA_DIR holds books/small.bin and syzygy/; without it those are not tried.
Any warning from python-chess is a failure.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

import chess
import chess.polyglot
from chess.engine import INFO_ALL, ConfigMapping, Limit, Mate, SimpleEngine

MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
# Generous, since a shared machine may hold the process up.
TIMEOUT = 60.0
BOOK_POSITIONS = 3000


class Warnings(logging.Handler):
    """Collects what python-chess complains of."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def require(condition: object, message: str) -> None:
    if not condition:
        raise AssertionError(message)


@contextmanager
def session(engine: SimpleEngine, options: ConfigMapping) -> Iterator[SimpleEngine]:
    with engine:
        engine.configure(options)
        yield engine
        engine.quit()
    require(engine.returncode.result() == 0, "quit did not end in success")


def uci(program: str, options: ConfigMapping) -> AbstractContextManager[SimpleEngine]:
    return session(SimpleEngine.popen_uci(program, timeout=TIMEOUT), options)


def xboard(program: str, options: ConfigMapping) -> AbstractContextManager[SimpleEngine]:
    return session(SimpleEngine.popen_xboard(program, timeout=TIMEOUT), options)


def play_out(board: chess.Board, white: SimpleEngine, black: SimpleEngine) -> str:
    """Plays to the end; python-chess itself refuses an illegal move."""
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        engine = white if board.turn == chess.WHITE else black
        result = engine.play(board, Limit(depth=4), info=INFO_ALL)
        assert result.move is not None, f"no move in {board.fen()}"
        require(result.info["pv"][0] == result.move, f"{result.move} does not head its line")
        board.push(result.move)
    return f"{board.result(claim_draw=True)} in {board.ply()} plies"


def games(program: str) -> str:
    options: ConfigMapping = {"cores": 2, "memory": 8, "Evaluation": "Classical"}
    with uci(program, {"Threads": 2}) as first, xboard(program, options) as second:
        results = [
            play_out(chess.Board(), first, second),
            play_out(chess.Board(), second, first),
            play_out(chess.Board.from_chess960_pos(100), first, first),
        ]
    return ", ".join(results)


def analysis(program: str) -> str:
    for start in (uci, xboard):
        with start(program, {}) as engine:
            info = engine.analyse(chess.Board(), Limit(depth=8))
            require(info["depth"] >= 8 and len(info["pv"]) > 1, f"too shallow: {info}")
            with engine.analysis(chess.Board(MATE_IN_TWO)) as running:
                next(i for i in running if "score" in i and i["score"].white() == Mate(2))
    with uci(program, {}) as engine:
        lines = engine.analyse(chess.Board(), Limit(depth=7), multipv=4)
    require(len({line["pv"][0] for line in lines}) == 4, "not four different moves")
    return "depth, mate and MultiPV"


def bot_game(engine: SimpleEngine) -> str:
    """The engine ponders as White, against a quick Black that takes the expected move or not."""
    board, clock, increment = chess.Board(), 1.0, 0.1
    while not board.is_game_over(claim_draw=True):
        limit = Limit(
            white_clock=clock,
            black_clock=clock,
            white_inc=increment,
            black_inc=increment,
        )
        if not board.move_stack:
            limit.time = 0.2
        started = time.monotonic()
        result = engine.play(board, limit, ponder=True, info=INFO_ALL)
        # Whether the flag would fall is for matches on a quiet machine to show.
        clock = min(max(clock - (time.monotonic() - started), 0) + increment, 1.0)
        assert result.move is not None, f"no move in {board.fen()}"
        require(result.info["wdl"].relative.total() == 1000, "wdl does not add up")
        board.push(result.move)
        if reply := next(iter(board.legal_moves), None):
            board.push(result.ponder if result.ponder and board.fullmove_number % 3 == 0 else reply)
    return f"{board.result(claim_draw=True)} in {board.ply()} plies"


def lichess_bot(program: str) -> str:
    stock: ConfigMapping = {
        "Move Overhead": 100,
        "Threads": 4,
        "Hash": 512,
        "SyzygyPath": "./syzygy/",
        "UCI_ShowWDL": True,
    }
    results = []
    for evaluation in ("Neural", "Classical", "Simple"):
        with uci(program, {**stock, "Evaluation": evaluation}) as engine:
            results.append(f"{evaluation} {bot_game(engine)}")
    return ", ".join(results)


def book_positions(path: Path) -> Iterator[tuple[chess.Board, set[chess.Move]]]:
    """Every position that the book leads to, with python-chess's reading of its moves."""
    with chess.polyglot.open_reader(path) as reader:
        seen, waiting = set(), [chess.Board()]
        while waiting:
            board = waiting.pop()
            moves = {entry.move for entry in reader.find_all(board)}
            if moves and board.epd() not in seen:
                seen.add(board.epd())
                yield board, moves
                for move in sorted(moves, key=chess.Move.uci):
                    waiting.append(board.copy(stack=False))
                    waiting[-1].push(move)


def book(program: str, data: Path) -> str:
    path = data / "books" / "small.bin"
    positions = castlings = 0
    with uci(program, {"OwnBook": True, "BookFile": str(path), "Seed": 1}) as engine:
        for board, moves in islice(book_positions(path), BOOK_POSITIONS):
            move = engine.play(board, Limit(depth=1)).move
            assert move in moves, f"{move} is not in the book for {board.fen()}"
            positions += 1
            castlings += board.is_castling(move)
    require(castlings, "no castling came from the book")
    return f"{positions} positions, {castlings} castlings"


def tablebases(program: str, data: Path) -> str:
    folder = str(data / "syzygy")
    board = chess.Board("8/8/8/4k3/8/8/8/KBN5 w - - 0 1")
    with xboard(program, {"egtpath syzygy": folder}) as white, uci(program, {}) as black:
        result = play_out(board, white, black)
    require(board.is_checkmate(), f"bishop and knight did not mate: {result}")
    return result


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    warnings = Warnings()
    logging.getLogger("chess.engine").addHandler(warnings)
    checks: dict[str, Callable[[str], str]] = {
        check.__name__: check for check in (games, analysis, lichess_bot)
    }
    if len(sys.argv) == 3:
        data = Path(sys.argv[2]).resolve()
        checks |= {check.__name__: partial(check, data=data) for check in (book, tablebases)}
    for name, check in checks.items():
        print(f"{name}: {check(sys.argv[1])}", flush=True)
        require(not warnings.messages, f"python-chess warned: {warnings.messages}")


if __name__ == "__main__":
    main()
