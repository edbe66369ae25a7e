"""Plays a game through python-chess with the `banyan` that pip has installed beside this Python.

Usage: python .ci/wheel_game.py
"""

import importlib.metadata
import shutil
import sys
from pathlib import Path

import chess.engine


def main() -> None:
    program = shutil.which("banyan")
    assert program and Path(program).is_relative_to(sys.prefix), f"the path leads to {program}"
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci("banyan") as engine:
        assert engine.id["name"] == f"Banyan {importlib.metadata.version('banyan-chess')}"
        engine.configure({"Seed": 1})
        while not board.is_game_over(claim_draw=True):
            move = engine.play(board, chess.engine.Limit(nodes=200)).move
            assert move and board.is_legal(move), f"{move} in {board.fen()}"
            board.push(move)
    print(f"the wheel played {board.ply()} half-moves: {board.result(claim_draw=True)}")


if __name__ == "__main__":
    main()
