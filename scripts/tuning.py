"""Simultaneous perturbation stochastic approximation, in Spall's notation and OpenBench's units."""

from __future__ import annotations

import json
import math
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Callable

# How fast the learning rate and the perturbation decay, and the share of a run that damps the
# first steps. These are the values that Spall recommends.
ALPHA, GAMMA, STABILITY = 0.602, 0.101, 0.1

Values = dict[str, int]


@dataclass
class Parameter:
    name: str
    start: int
    least: int
    most: int
    # The perturbation and the learning rate at the end of the run.
    c_end: float
    r_end: float

    @staticmethod
    def parse(line: str) -> Parameter:
        """Reads a line of `banyan spsa`."""
        name, _, start, least, most, c_end, r_end = (field.strip() for field in line.split(","))
        return Parameter(name, int(start), int(least), int(most), float(c_end), float(r_end))

    def clamp(self, value: float) -> float:
        return min(max(value, self.least), self.most)


@dataclass
class Tuning:
    parameters: list[Parameter]
    iterations: int
    # Whatever else must be the same for a run to be resumed.
    conditions: dict[str, object]
    done: int = 0

    def __post_init__(self) -> None:
        self.values = {parameter.name: float(parameter.start) for parameter in self.parameters}

    def step(self, duel: Callable[[Values, Values], int], random: Random) -> int:
        """Perturbs all values both ways, and moves them towards the side that wins.

        `duel` returns the wins less the losses of its first argument, and so does this.
        """
        k, n = self.done + 1, self.iterations
        plus, minus, gains = {}, {}, {}
        for parameter in self.parameters:
            name, value = parameter.name, self.values[parameter.name]
            c = parameter.c_end * (n / k) ** GAMMA * random.choice((-1, 1))
            decay = ((STABILITY * n + n) / (STABILITY * n + k)) ** ALPHA
            gains[name] = parameter.r_end * parameter.c_end**2 * decay / c
            # Rounding at random lets the fraction of a value count.
            dither = random.random()
            plus[name] = math.floor(parameter.clamp(value + c + dither))
            minus[name] = math.floor(parameter.clamp(value - c + dither))
        lead = duel(plus, minus)
        for parameter in self.parameters:
            name = parameter.name
            self.values[name] = parameter.clamp(self.values[name] + gains[name] * lead)
        self.done = k
        return lead

    def plan(self) -> dict[str, object]:
        parameters = [asdict(parameter) for parameter in self.parameters]
        return {**self.conditions, "iterations": self.iterations, "parameters": parameters}

    def save(self, path: Path) -> None:
        """The file is replaced in one step, so a run can be killed at any moment."""
        state = {"done": self.done, "values": self.values, "plan": self.plan()}
        draft = path.with_name(f"{path.name}.draft")
        draft.write_text(json.dumps(state, indent=1) + "\n")
        os.replace(draft, path)

    def resume(self, path: Path) -> None:
        """Raises ValueError unless the file holds a run with the same plan."""
        try:
            state = json.loads(path.read_bytes())
            plan, done = dict(state["plan"]), int(state["done"])
            changed = [key for key, value in self.plan().items() if plan[key] != value]
            values = {} if changed else {name: float(state["values"][name]) for name in self.values}
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"'{path}' is not the state of a tuning run") from error
        if changed:
            raise ValueError(
                f"the run in '{path}' differs in: {', '.join(changed)}. "
                "Repeat the arguments in its plan, or name another file"
            )
        self.done, self.values = done, values
