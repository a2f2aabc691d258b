"""One worker's share of the search: descend by every rewrite that pays, and step sideways when none does."""

import random
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..running.executable import Executable
from .program import Edit, Program
from .rewrites import CATALOGUE, Rewrite, Risk
from .screen import Screen
from .spelling import spell

UPHILL = 6  # The most bytes that a sideways step may cost.
SACRIFICE = 30  # And a gambit.
GAMBITS = [rewrite for rewrite in CATALOGUE.values() if rewrite.restructures]
_MALFORMED = (AttributeError, TypeError, LookupError, ValueError)
RETRY = 0.03  # A move that failed may work once its surroundings have changed.


class Step(NamedTuple):
    rewrite: str
    code: bytes


class Leg(NamedTuple):
    """The steps to the shortest code that a walker met, and what it learned on the way."""

    steps: list[Step]
    kills: Counter[int]
    failed: set[int]
    tried: int


class Move(NamedTuple):
    rewrite: str
    edit: Edit
    size: int
    key: int


def walk(
    executable: Executable,
    start: tuple[bytes, str, frozenset[str]],
    cases: list[Case],
    *,
    risk: Risk,
    failed: set[int],
    seed: int,
    seconds: float,
) -> Leg:
    walker = _Walker(
        Screen(executable, cases), Program(*start), risk, failed, random.Random(seed), time.monotonic() + seconds
    )
    with warnings.catch_warnings(action="ignore"):
        steps = walker.run()
    return Leg(steps, walker.screen.kills, walker.failed, walker.screen.tried)


class _Walker:
    def __init__(
        self, screen: Screen, program: Program, risk: Risk, failed: set[int], rng: random.Random, deadline: float
    ) -> None:
        self.screen, self.program, self.failed, self.rng, self.deadline = screen, program, failed, rng, deadline
        self.risks = [level for level in Risk if level <= risk]
        self.steps: list[Step] = []
        self.seen = {program.code}

    def run(self) -> list[Step]:
        shortest, best = self.program, 0
        while not self.is_late():
            has_moved = self.descend_all() or (len(self.risks) > 1 and (self.gambit() or self.descend(Risk.BLIND)))
            if len(self.program.code) < len(shortest.code):
                shortest, best = self.program, len(self.steps)
            if has_moved:
                continue
            if len(self.program.code) > len(shortest.code) and self.rng.random() < 0.6:
                self.program, self.steps = shortest, self.steps[:best]
            if len(self.risks) == 1:
                break
            self.sidestep()
        # A walk that ends level with the best hands on where it stands, so that the next one starts elsewhere.
        return self.steps if len(self.program.code) == len(shortest.code) else self.steps[:best]

    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def descend_all(self) -> bool:
        """One pass of the least risky rewrites that have a move, the blind ones aside."""
        return any(self.descend(risk) for risk in self.risks if risk is not Risk.BLIND)

    def gambit(self) -> bool:
        """Give up some bytes for a new structure, and keep that only if the descent from it ends lower."""
        program, steps = self.program, self.steps[:]
        size = len(program.code)
        moves = [move for move in self.moves(GAMBITS) if size <= move.size <= size + SACRIFICE]
        for move in sorted(moves, key=lambda move: (move.size - size + 2) * self.rng.uniform(1, 3)):
            if self.take(move, program.spelled(move.edit)):
                self.failed.add(move.key)
                while not self.is_late() and self.descend_all():
                    pass
                if len(self.program.code) < size:
                    return True
                self.program, self.steps = program, steps[:]
            if self.is_late():
                break
        return False

    def descend(self, risk: Risk) -> bool:
        """Take every shorter move that passes and does not touch one that was taken before it."""
        program = self.program
        taken: dict[object, Any] = {}
        covered: set[object] = set()
        size = len(program.code)
        moves = [
            move
            for move in self.moves(rewrite for rewrite in CATALOGUE.values() if rewrite.risk is risk)
            if move.size < size
        ]
        moves.sort(key=lambda move: (move.size - size) * self.rng.uniform(1, 2))
        for move in moves:
            if self.is_late():
                break
            if any(node in covered or not taken.keys().isdisjoint(program.ancestors(node)) for node in move.edit):
                continue
            code = _spelled(program, {**taken, **move.edit})
            if code and len(code) < size and self.take(move, code):
                taken.update(move.edit)
                covered.update(move.edit, *map(program.ancestors, move.edit))
                size = len(code)
                if len(self.risks) == 1:  # Safe moves are safe one at a time.
                    break
        return bool(taken)

    def sidestep(self) -> None:
        for _ in range(self.rng.randint(1, 4)):
            size = len(self.program.code)
            some = (r for r in CATALOGUE.values() if r.risk is not Risk.SAFE and self.rng.random() < 0.4)
            moves = [move for move in self.moves(some) if size <= move.size <= size + UPHILL]
            # Each rewrite gets its turn, however many moves the others offer.
            offered = Counter(move.rewrite for move in moves)
            moves.sort(key=lambda m: self.rng.expovariate(1 / offered[m.rewrite]) * (1 + m.size - size))
            for move in moves[:40]:
                if self.is_late() or self.take(move, self.program.spelled(move.edit)):
                    break

    def take(self, move: Move, code: bytes) -> bool:
        if code in self.seen:
            return False
        self.seen.add(code)
        if not self.screen.passes(code):
            self.failed.add(move.key)
            return False
        self.steps.append(Step(move.rewrite, code))
        self.program = self.program.successor(code)
        return True

    def moves(self, rewrites: Iterable[Rewrite]) -> Iterator[Move]:
        program = self.program
        spell(program.tree)
        for rewrite in rewrites:
            for edit in _proposals(rewrite, program):
                if self.is_late():
                    return
                key = _key(program, edit)
                if (key not in self.failed or self.rng.random() < RETRY) and (code := _spelled(program, edit)):
                    yield Move(rewrite.name, edit, len(code), key)


def _proposals(rewrite: Rewrite, program: Program) -> Iterator[Edit]:
    """Blind moves make odd code. A rewrite that stumbles over it has no more to offer, and the search goes on."""
    with suppress(*_MALFORMED):
        yield from filter(None, rewrite.propose(program))


def _spelled(program: Program, edit: Edit) -> bytes | None:
    """None where a blind edit has made a tree that is no Python at all."""
    try:
        return program.spelled(edit)
    except _MALFORMED:
        return None


def _key(program: Program, edit: Edit) -> int:
    """The same for the same move in a later version of the program. Workers are forks, so their hashes agree."""
    node = next(iter(edit))
    around = next((above for above in program.ancestors(node) if "spelled" in above.__dict__), node)
    try:
        news = [spell(part) for new in edit.values() for part in (new if isinstance(new, list) else [new])]
        return hash((*map(spell, edit), *news, spell(around)))
    except _MALFORMED:
        return 0
