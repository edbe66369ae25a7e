"""The check of reasons has to catch false ones. The referee here answers from a table."""

from __future__ import annotations

import unittest

import chess

from claims import Claim, fault
from referee import Answer

FORK = "4k2r/5ppp/8/8/1n6/8/1B3PPP/R3K3 w - - 0 1"


def praise_fault(fen: str, moves: str, sentence: str, scores: dict[str, int]) -> str | None:
    """The last move is praised. White's scores go by the last move made, or by the one left out."""
    board = chess.Board(fen)
    *_, played = (board.push_san(san) for san in moves.split())
    board.pop()

    def ask(asked: chess.Board, excluded: chess.Move | None) -> Answer:
        return Answer(scores.get(f"not {excluded}" if excluded else asked.peek().uci(), 0), [])

    return fault(Claim(board, played, played, "Good move", sentence), ask)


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

    def test_a_comparison_needs_both_lines(self) -> None:
        sentence = "It loses more than it has to: {}, which is more than Ke2 costs."
        won = sentence.format("1... Nc2+ 2. Kd2 Nxa3 wins the exchange")
        self.assertIsNone(fault_of(FORK, "Ra3", "Ke2", won, "Bxa3 Kd7 h3 h6"))
        even = sentence.format("1... Nc2+ wins material")
        self.assertIn("keeps 0 of 1", str(fault_of(FORK, "Ra3", "Ke2", even, "Kd2 Nb4 h3 h6")))

    def test_a_trade_has_to_be_the_one_on_the_board_and_to_last(self) -> None:
        fen = "r1bqkbnr/pp1ppppp/2n5/2p5/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3"
        sentence = "It makes a bad trade: 3... Kxf7 4. Qh5+ g6 5. Qxc5 gives Black a bishop for {}."
        cases = [
            ("two pawns", "d5 exd5 Nd4 Kd1 e6", None),
            ("a pawn", "d5 exd5 Nd4 Kd1 e6", "the trade comes to 1 pawns"),
            ("two pawns", "Nd4 Qxd4 Nf6 Nc3", "the referee's line wins the piece back"),
        ]
        for price, sequel, found in cases:
            self.assertEqual(fault_of(fen, "Bxf7+", "Nf3", sentence.format(price), sequel), found)

    def test_an_attack_has_to_come_from_the_cited_move(self) -> None:
        fen = "2r3k1/p4p1p/1p2r1p1/4n1B1/4B3/5P1P/P4P2/3R2K1 b - - 7 24"
        sentence = "It allows a double attack: 25. Bd5 hits the rook on e6 and the pawn on f6."
        self.assertIn("doesn't show: hits", str(fault_of(fen, "f6", "Kg7", sentence)))

    def test_a_threat_has_to_win_something(self) -> None:
        sentence = "It allows 1... {}, which threatens to take the bishop on b2."
        self.assertIsNone(fault_of(FORK, "Kf1", "Ke2", sentence.format("Nd3")))
        self.assertIn("wins nothing", str(fault_of(FORK, "Kf1", "Ke2", sentence.format("Nd5"))))

    def test_what_is_taken_has_to_be_as_loose_as_is_said(self) -> None:
        fen = "4k3/8/2b5/8/8/5N2/6P1/4K3 w - - 0 1"
        sentence = "It leaves the knight on f3 undefended: 1... Bxf3 takes it."
        self.assertIsNone(fault_of(fen, "g4", "Kf2", sentence))
        self.assertIn("undefended", str(fault_of(fen, "Kd2", "Kf2", sentence)))
        sentence = "It allows 1... Bxf3, which takes the knight on f3, as capturing would be worse."
        self.assertIn("takes back", str(fault_of(fen, "Kd2", "Kf2", sentence, "gxf3")))

    def test_a_piece_has_to_do_what_is_said(self) -> None:
        fen = "3qk3/8/8/8/8/2N5/R6P/4K3 w - - 0 1"
        chase = "It allows two attacks: 1... {} hits the king and then the knight on c3."
        cases = [
            ("h3", "It allows a pin: 1... {} pins the knight on c3 to the king.", "Qa5", "Qd4"),
            ("h3", "It lets the queen in with check: 1... {}.", "Qh4+", "Qg5"),
            ("Ra3", "It gives up control of d2, which allows 1... {}.", "Qd2+", "Qd3"),
            ("h3", chase, "Qh4+ 2. Kf1 Qb4", "Qh4+ 2. Kf1 Qh5"),
        ]
        for played, sentence, true, false in cases:
            self.assertIsNone(fault_of(fen, played, "Kf2", sentence.format(true)))
            self.assertIn("doesn't show", str(fault_of(fen, played, "Kf2", sentence.format(false))))
        sentence = "It allows 1... Qd3, which threatens to mate in 2, beginning on e3."
        self.assertIn("no such mate", str(fault_of(fen, "h3", "Kf2", sentence)))

    def test_the_marked_move_has_to_do_what_is_said(self) -> None:
        fen = "r3k3/1b6/8/8/6n1/4P3/3P1P1P/RNB1K3 w Q - 0 1"
        cases = [
            ("f3", "It stops guarding the pawn on e3, which falls to 1... {}.", "Nxe3", "Nxh2"),
            ("Nc3", "It loses time: after 1... Kd7 2. {} the knight is back on b1.", "Nb1", "Nd1"),
            ("Ke2", "It puts the king on e2, where 1... {} gains a tempo.", "Ba6+", "Bc6"),
        ]
        for played, sentence, true, false in cases:
            self.assertIsNone(fault_of(fen, played, "Ra2", sentence.format(true)))
            told = fault_of(fen, played, "Ra2", sentence.format(false))
            self.assertIn("doesn't show", str(told))

    def test_a_bishop_has_to_be_shut_in(self) -> None:
        fen = "4k3/8/8/8/8/8/1P6/1NB1K3 w - - 0 1"
        sentence = "It shuts in the bishop on c1, which then has no safe move."
        self.assertIsNone(fault_of(fen, "Nd2", "Nc3", sentence))
        self.assertIn("doesn't show", str(fault_of(fen, "Na3", "Nc3", sentence)))

    def test_what_is_prevented_has_to_be_illegal_or_worse(self) -> None:
        fen = "4k3/8/4p3/8/4P3/8/8/4K3 w - - 0 1"
        sentence = "It allows 1... e5, which the best move would have prevented."
        self.assertIsNone(fault_of(fen, "Kd2", "e5", sentence))
        self.assertIn("isn't prevented", str(fault_of(fen, "Kd2", "Ke2", sentence)))

    def test_an_in_between_move_has_to_take_back_and_keep_its_gain(self) -> None:
        fen = "1rr3k1/5ppp/8/2q5/8/4P3/6PP/1R1Q2K1 w - - 0 1"
        sentence = "It allows an in-between move: 1... Qxe3+ 2. Kh1 {} takes the pawn on e3"
        true, false = (f"{sentence.format(san)} before taking back." for san in ("Rxb8", "h6"))
        self.assertIsNone(fault_of(fen, "Rxb8", "Qd3", true))
        self.assertIn("doesn't show", str(fault_of(fen, "Rxb8", "Qd3", false)))
        sequel = "Qd6 Qg5 Qxb8+ Qd8 h3"
        self.assertIn("wins it back", str(fault_of(fen, "Rxb8", "Qd3", true, sequel)))

    def test_praise_has_to_be_earned(self) -> None:
        only, gift = "It is the only good move.", "It is a sound sacrifice of the rook on a6."
        punished = "It punishes the blunder 1... Kf8."
        black = FORK.replace(" w ", " b ")
        cases = [
            (FORK, "Ke2", only, {"not e1e2": -300}, None),
            (FORK, "Ke2", only, {"not e1e2": -50}, "leads the next best move by 5"),
            (FORK, "Ke2", only, {"e1e2": 900, "not e1e2": 400}, "another move"),
            (FORK, "Ra6", gift, {}, None),
            (FORK, "Ra6", gift, {"b4a6": -400}, "Nxa6 refutes it"),
            (FORK, "Ra7", gift.replace("a6", "a7"), {}, "gives nothing up"),
            (black, "Kf8 Ra8+", punished, {"a1a8": 500}, None),
            (black, "Kf8 Ra8+", punished, {"a1a8": 500, "not e8f8": 600}, "punished move"),
        ]
        for fen, moves, sentence, scores, found in cases:
            told = praise_fault(fen, moves, sentence, scores)
            self.assertIn(str(found), str(told), moves)
