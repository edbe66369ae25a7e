"""Tests of the scripts' arithmetic. Run them with `python3 -m unittest discover -s scripts`."""

from __future__ import annotations

import tempfile
import unittest
from pathlib import Path
from random import Random

from games import Tally
from tuning import Parameter, Tuning, Values


def tally_of(pairs: list[tuple[str, str]]) -> Tally:
    """Us has White in the first game of each pair, and the second game finishes first."""
    tally = Tally("Us")
    for index, (first, second) in enumerate(pairs):
        tally.read(f"Finished game {2 * index + 2} (Them vs Us): {second} {{why}}")
        tally.read(f"Finished game {2 * index + 1} (Us vs Them): {first} {{why}}")
    return tally


class TallyTest(unittest.TestCase):
    def test_only_whole_pairs_are_rated(self) -> None:
        tally = tally_of([("1-0", "0-1"), ("*", "1-0"), ("1/2-1/2", "1-0")])
        self.assertEqual((tally.won_drawn_lost(), tally.pairs()), ((2, 1, 2), [2, 0.5]))

    def test_the_error_bar_is_that_of_pairs(self) -> None:
        # The mean is 0.6 and the standard error 0.0201, so the interval is 0.5606 to 0.6394.
        tally = tally_of([("1-0", "1-0")] * 80 + [("1-0", "0-1")] * 20)
        self.assertEqual(
            tally.rating(), "Elo +70.4 +/- 28.6 (95%); pairs with 0 to 2 points: [0, 0, 80, 0, 20]"
        )

    def test_equal_pairs_claim_no_certainty(self) -> None:
        self.assertIn("Too few", tally_of([("1-0", "0-1")] * 3).rating())


def new_tuning(iterations: int = 400) -> Tuning:
    lines = [
        "a, int, 20, 0, 100, 5, 0.05",
        "b, int, 90, 0, 100, 5, 0.05",
        "c, int, 2, 1, 3, 1, 0.1",
    ]
    return Tuning([Parameter.parse(line) for line in lines], iterations, {"tc": "1+0.01"})


def duel(plus: Values, minus: Values) -> int:
    """The best values are 60, 30, and beyond the range."""
    assert {plus["c"], minus["c"]} <= {1, 2, 3}
    ours, theirs = (abs(v["a"] - 60) + abs(v["b"] - 30) - 5 * v["c"] for v in (plus, minus))
    return round((theirs - ours) / 5)


def run(tuning: Tuning, until: int) -> Tuning:
    while tuning.done < until:
        tuning.step(duel, Random(tuning.done))
    return tuning


class TuningTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "run.json"

    def test_values_move_to_the_optimum_within_their_ranges(self) -> None:
        values = run(new_tuning(), 400).values
        for name, best, tolerance in ("a", 60, 3), ("b", 30, 3), ("c", 3, 0.5):
            self.assertAlmostEqual(values[name], best, delta=tolerance)

    def test_a_resumed_run_ends_like_an_unbroken_one(self) -> None:
        run(new_tuning(), 15).save(self.path)
        resumed = new_tuning()
        resumed.resume(self.path)
        self.assertEqual(resumed.done, 15)
        self.assertEqual(run(resumed, 40).values, run(new_tuning(), 40).values)

    def test_another_plan_or_a_foreign_file_is_refused(self) -> None:
        new_tuning().save(self.path)
        with self.assertRaisesRegex(ValueError, "differs in: iterations"):
            new_tuning(500).resume(self.path)
        for text in "", "[]", '{"done": 1}':
            self.path.write_text(text)
            with self.assertRaisesRegex(ValueError, "not the state"):
                new_tuning().resume(self.path)
