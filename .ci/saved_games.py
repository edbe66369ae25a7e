"""Plays games through `banyan play` and has python-chess and pgn-extract read what it saved.

Usage: python .ci/saved_games.py ENGINE
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

SPECIAL_MOVES = "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 3 40"
FOREIGN_GAME = r"""[Event "A \"rated\" game"]
[White "Réti"]
[Result "*"]

{ Before the game. } 1. e4 { [%clk 0:03:00] } 1... e5?! (1... c5 2. Nf3 (2. c3)) ; the end
2. Nf3 $1 Nc6 *
"""


def play(engine: str, options: list[str], board: chess.Board, human: chess.Color) -> chess.Board:
    """Answers with random moves until the game is over, and returns the game as it was shown."""
    chance = random.Random(board.fen())
    command = [engine, "play", "--delay", "0", "--seed", "1", *options]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:
        assert process.stdin and process.stdout
        while not is_over(board):
            if board.turn == human:
                move = chance.choice(list(board.legal_moves))
                print(board.san_and_push(move), file=process.stdin)
            else:
                reply = next(line for line in process.stdout if line.startswith("Banyan plays"))
                san = reply.split()[-1]
                assert board.san_and_push(board.parse_san(san)) == san, reply
        process.communicate()
    assert process.returncode == 0
    return board


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def play_games(engine: str, saved: Path) -> list[chess.Board]:
    foreign = saved.with_name("foreign.pgn")
    foreign.write_text(FOREIGN_GAME, encoding="latin-1", newline="\r\n")
    resumed = chess.Board()
    for san in ["e4", "e5", "Nf3", "Nc6"]:
        resumed.push_san(san)
    starts = [
        ([], chess.Board(), chess.WHITE),
        (["--black"], chess.Board(), chess.BLACK),
        (["--fen", SPECIAL_MOVES], chess.Board(SPECIAL_MOVES), chess.WHITE),
        (["--chess960", "3"], chess.Board.from_chess960_pos(3), chess.WHITE),
        (["--chess960", "518", "--black"], chess.Board.from_chess960_pos(518), chess.BLACK),
        (["--resume", str(foreign)], resumed, chess.WHITE),
    ]
    return [
        play(engine, ["--pgn", str(saved), *options], board, human)
        for options, board, human in starts
    ]


def check_with_python_chess(saved: Path, boards: list[chess.Board]) -> None:
    with saved.open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    for game, board in zip(games, boards, strict=True):
        assert not game.errors, game.errors
        assert game.end().board().fen() == board.fen()
        assert list(game.mainline_moves()) == board.move_stack
        assert game.headers["Result"] == board.result(claim_draw=True)
    resumed = games[-1]
    assert resumed.headers["White"] == "Réti" and "{ Before the game. } 1. e4" in str(resumed)
    assert [node.san() for node in resumed.variations[0].variations] == ["e5", "c5"]


def check_with_pgn_extract(saved: Path, count: int) -> None:
    command = ["pgn-extract", "--quiet", str(saved)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert not result.stderr, result.stderr
    assert result.stdout.count("[Event ") == count


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "saved.pgn")
        boards = play_games(sys.argv[1], saved)
        check_with_python_chess(saved, boards)
        check_with_pgn_extract(saved, len(boards))
    print(f"python-chess and pgn-extract read all {len(boards)} saved games")


if __name__ == "__main__":
    main()
