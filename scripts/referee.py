"""A UCI engine whose answers are kept, for checking what a review says."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import chess
import chess.engine

MATE = 100_000


class Answer(NamedTuple):
    """The best line, and its score for White. A mate in N counts as MATE - N."""

    white_score: int
    line: list[chess.Move]

    def score(self, side: chess.Color) -> int:
        return self.white_score if side == chess.WHITE else -self.white_score

    def share(self, side: chess.Color) -> float:
        """Lichess's win share, from 0 to 100."""
        return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, self.score(side)))))


# Searches a position: all moves, or all but the given one.
Ask = Callable[[chess.Board, "chess.Move | None"], Answer]


class Referee:
    def __init__(self, program: str, answers: dict[str, tuple[int, list[str]]]) -> None:
        self.engine = chess.engine.SimpleEngine.popen_uci(program, timeout=None)
        self.answers = answers

    def close(self) -> None:
        self.engine.quit()

    def at(self, nodes: int) -> Ask:
        return lambda board, excluded: self.ask(board, excluded, nodes)

    def ask(self, board: chess.Board, excluded: chess.Move | None, nodes: int) -> Answer:
        if board.is_checkmate():
            return Answer(-MATE if board.turn == chess.WHITE else MATE, [])
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            return Answer(0, [])
        key = f"{board.fen()} {excluded} {nodes}"
        if key not in self.answers:
            others = [move for move in board.legal_moves if move != excluded] if excluded else None
            limit = chess.engine.Limit(nodes=nodes)
            with self.engine.analysis(board, limit, root_moves=others) as analysis:
                reports = [info for info in analysis if "score" in info and "pv" in info]
            # A search that ends in the middle of a depth reports a bound with hardly a line.
            exact = [info for info in reports if not {"lowerbound", "upperbound"} & set(info)]
            last = (exact or reports)[-1]
            score = last["score"].white().score(mate_score=MATE)
            self.answers[key] = (score, [move.uci() for move in last["pv"]])
        score, line = self.answers[key]
        return Answer(score, [chess.Move.from_uci(move) for move in line])
