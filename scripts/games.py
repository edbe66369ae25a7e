"""Plays pairs of games through cutechess-cli or fastchess, and measures the result."""

from __future__ import annotations

import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

# Matches the line that both runners print after a game.
FINISHED = re.compile(r"Finished game (\d+) \((.+?) vs .+?\): (1-0|0-1|1/2-1/2)")
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
ADJUDICATION = [
    *("-resign", "movecount=3", "score=500", "twosided=true"),
    *("-draw", "movenumber=40", "movecount=8", "score=8"),
]
DEFAULT_CLOCK = "2+0.02"
NO_RUNNER = """found no match runner on PATH. Install one of them:
  cutechess-cli  https://github.com/cutechess/cutechess/releases
  fastchess      https://github.com/Disservin/fastchess/releases (UCI engines only)"""


class Runner(NamedTuple):
    """A match runner, with all that sets it apart from the other."""

    program: str
    protocols: list[str]
    pgn_prefix: str = ""
    always: Sequence[str] = ()
    after_sprt: Sequence[str] = ()


RUNNERS = [
    Runner("cutechess-cli", ["uci", "xboard"]),
    Runner(
        "fastchess",
        ["uci"],
        pgn_prefix="file=",
        # Left to itself, it writes a config.json into the current folder.
        always=["-config", f"outname={os.devnull}"],
        # Otherwise it takes the bounds for normalised Elo.
        after_sprt=["model=logistic"],
    ),
]


class Player(NamedTuple):
    name: str
    path: str
    options: list[str]
    protocol: str = "uci"

    def words(self) -> list[str]:
        settings = [f"option.{option}" for option in self.options]
        identity = [f"name={self.name}", f"cmd={self.path}", f"proto={self.protocol}"]
        return ["-engine", *identity, *settings]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def option(text: str) -> str:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    return text


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file '{text}'")
    return Path(text)


def output_file(text: str) -> Path:
    path = Path(text)
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder '{path.parent}'")
    # Opening a named pipe would block.
    if path.is_dir() or path.is_fifo():
        raise argparse.ArgumentTypeError(f"'{text}' is not an ordinary file")
    return path


def add_conditions(parser: argparse.ArgumentParser) -> None:
    """Declares the arguments that `command` reads."""
    add = parser.add_argument_group("the games").add_argument
    add("--tc", help=f"seconds and increment (default: {DEFAULT_CLOCK}, or none with --nodes)")
    add("--nodes", type=positive, help="nodes a move, which a busy machine doesn't disturb")
    add("--openings", type=existing_file, help="a .pgn or .epd file; each gets a pair of games")
    add("--adjudicate", action="store_true", help="end clear wins and dead draws early")
    add("--concurrency", type=positive, default=1, help="games at a time (default: 1)")
    names = [runner.program for runner in RUNNERS]
    add("--runner", choices=names, help="(default: the first on PATH)")


def find_runner(name: str | None, protocol: str = "uci") -> Runner:
    wanted = (runner for runner in RUNNERS if name in (None, runner.program))
    runner = next((runner for runner in wanted if shutil.which(runner.program)), None)
    if runner is None:
        sys.exit(f"error: {NO_RUNNER}")
    if protocol not in runner.protocols:
        sys.exit(f"error: {runner.program} doesn't speak {protocol}; use cutechess-cli")
    return runner


def command(
    runner: Runner, players: list[Player], pairs: int, conditions: argparse.Namespace
) -> list[str]:
    clock = conditions.tc or ("inf" if conditions.nodes else DEFAULT_CLOCK)
    words = [runner.program, *runner.always]
    words += [word for player in players for word in player.words()]
    # cutechess-cli would start the engines in the temporary folder, where no relative path is found.
    words += ["-each", f"dir={Path.cwd()}", f"tc={clock}"]
    if conditions.nodes:
        words += [f"nodes={conditions.nodes}"]
    words += ["-concurrency", str(conditions.concurrency)]
    words += ["-rounds", str(pairs), "-games", "2", "-repeat"]
    if conditions.openings:
        form = "pgn" if conditions.openings.suffix.lower() == ".pgn" else "epd"
        words += ["-openings", f"file={conditions.openings}", f"format={form}", "order=random"]
    if conditions.adjudicate:
        words += ADJUDICATION
    return words


def output_of(words: list[str]) -> Iterator[str]:
    """A runner's lines as they come. Raises CalledProcessError if it fails."""
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        assert process.stdout is not None
        try:
            yield from process.stdout
        except BaseException:
            process.terminate()
            raise
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, words[0])


def elo(score: float) -> float:
    """The difference in rating at which this share of the points is expected."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


class Tally:
    """One player's results, read from a runner's output."""

    def __init__(self, name: str) -> None:
        self.name = name
        # By the game's number, from 1: with several at a time, they finish in any order.
        self.points: dict[int, float] = {}

    def read(self, line: str) -> None:
        if game := FINISHED.match(line):
            white = WHITE_POINTS[game[3]]
            self.points[int(game[1])] = white if game[2] == self.name else 1 - white

    def won_drawn_lost(self) -> tuple[int, int, int]:
        count = list(self.points.values()).count
        return count(1), count(0.5), count(0)

    def pairs(self) -> list[float]:
        """The points from each opening that has been played with both colours."""
        firsts = (number for number in self.points if number % 2 and number + 1 in self.points)
        return [self.points[first] + self.points[first + 1] for first in firsts]

    def rating(self) -> str:
        """The Elo difference and its 95% interval.

        The pair is the unit, because its games share an opening and so are not independent.
        """
        pairs = self.pairs()
        counts = [pairs.count(points) for points in (0, 0.5, 1, 1.5, 2)]
        basis = f"pairs with 0 to 2 points: {counts}"
        if len(set(pairs)) < 2:
            return f"Too few different results for an error bar; {basis}"
        score = statistics.fmean(pairs) / 2
        error = 1.96 * statistics.stdev(pairs) / 2 / math.sqrt(len(pairs))
        margin = (elo(score + error) - elo(score - error)) / 2
        return f"Elo {elo(score):+.1f} +/- {margin:.1f} (95%); {basis}"
