"""The check of reasons has to catch false ones. The referee here answers from a table."""

from __future__ import annotations

import unittest

import chess

from claims import Claim, fault
from referee import Answer

FORK = "4k2r/5ppp/8/8/1n6/8/1B3PPP/R3K3 w - - 0 1"


def fault_of(fen: str, played: str, best: str, sentence: str, sequel: str = "") -> str | None:
    """The referee finds the best move level, and all else two pawns better for Black."""
    board = chess.Board(fen)
    claim = Claim(board, board.parse_san(played), board.parse_san(best), "Blunder", sentence)

    def ask(asked: chess.Board, _excluded: chess.Move | None) -> Answer:
        line = asked.copy()
        moves = [line.push_san(san) for san in sequel.split()] if asked == claim.end else []
        return Answer(0 if asked == claim.rival else -200, moves)

    return fault(claim, ask)


class ClaimsTest(unittest.TestCase):
    def test_material_has_to_stay_won(self) -> None:
        sentence = "It loses material: 1... Nc2+ 2. Kd2 Nxa3 wins {}."
        for prize, found in [("the exchange", None), ("a rook", "keeps 2 of 5")]:
            told = fault_of(FORK, "Ra3", "Ke2", sentence.format(prize), "Bxa3 Kd7 h3 h6")
            self.assertEqual(told, found and f"the referee's line {found} pawns")

    def test_cited_moves_have_to_be_legal(self) -> None:
        told = fault_of(FORK, "Ra3", "Ke2", "It loses material: 1... Nxa3 wins a rook.")
        self.assertIn("can't be played", str(told))

    def test_the_board_has_to_show_it(self) -> None:
        fen = "r3k3/pp3ppp/2n5/4p3/4P3/3P4/PPP2PPP/R3KB2 w - - 0 1"
        sentence = "It gives Black an outpost on d4, where no pawn can attack the knight: 1... Nd4."
        self.assertIsNone(fault_of(fen, "c4", "c3", sentence))
        self.assertIn("outpost on d4", str(fault_of(fen, "a3", "c3", sentence)))
