"""Twelve readable programs of varied style, each the reference of a challenge of its own."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from golfbench import Challenge

from . import brackets, calculator, clock, distance, intervals, life, robot, roman


def printed_by(name: str) -> Callable[[str], str]:
    """A full program as a reference."""
    code = compile(Path(__file__).with_name(f"{name}.py").read_bytes(), name, "exec")

    def run(text: str) -> str:
        sys.stdin = io.StringIO(f"{text}\n")
        with redirect_stdout(io.StringIO()) as output:
            exec(code, {"__name__": "__main__"})
        return output.getvalue()

    return run


REFERENCES: dict[str, Callable[..., Any]] = {
    "roman": roman.to_roman,
    "calculator": calculator.evaluate,
    "intervals": intervals.merge,
    "life": life.step,
    "brackets": brackets.is_balanced,
    "robot": robot.travel,
    "distance": distance.edit_distance,
    "clock": clock.describe,
    **{name: printed_by(name) for name in ("frequencies", "factors", "runs", "account")},
}

globals().update(
    {f"_{name}": Challenge(name=name, reference=f, strategy=f"generate:{name}") for name, f in REFERENCES.items()}
)
