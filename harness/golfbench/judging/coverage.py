"""How much of a finite domain some code has passed."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self

from ..solutions.solution import Solution

Span = tuple[int, int]  # Positions in the domain's listing: the first, and the one after the last.


class Coverage(NamedTuple):
    size: int  # Of the domain.
    spans: tuple[Span, ...] = ()  # In order, with a gap between any two.
    listing: str = ""  # A digest of what the positions stand for. Spans of two listings cannot be added up.

    @classmethod
    def whole(cls, size: int) -> Self:
        return cls(size, ((0, size),))

    @property
    def passed(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    @property
    def is_whole(self) -> bool:
        return self.passed == self.size

    @property
    def share(self) -> str:
        """Rounded down, so that only the whole is 100%."""
        permille = 1000 * self.passed // max(1, self.size)
        return f"{permille / 10:g}%" if permille else "under 0.1%"

    def with_spans(self, added: Iterable[Span]) -> Self:
        spans: list[Span] = []
        for start, stop in sorted([*self.spans, *added]):
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(stop, spans[-1][1])
            else:
                spans.append((start, stop))
        return self._replace(spans=tuple(spans))

    def joined(self, other: Self) -> Self:
        """Both together, or else the larger."""
        if (self.size, self.listing) == (other.size, other.listing):
            return self.with_spans(other.spans)
        return max(self, other, key=lambda each: (each.passed, each.listing))

    def gaps(self, within: Span) -> list[Span]:
        """The positions that are still to run."""
        ends = [0, *(end for span in self.spans for end in span), self.size]
        clipped = ((max(start, within[0]), min(stop, within[1])) for start, stop in zip(ends[::2], ends[1::2]))
        return [(start, stop) for start, stop in clipped if start < stop]


class CoverageStore(Protocol):
    """Where a run of a domain finds how far the earlier ones came."""

    def load(self, solution: Solution) -> Coverage | None: ...

    def save(self, solution: Solution, coverage: Coverage) -> None: ...


class DomainReport(NamedTuple):
    """Where a run of a domain ended."""

    coverage: Coverage  # With that of earlier runs.
    ran: int = 0  # How many inputs passed in this run.
    seconds_left: float | None = None  # For the rest of the shard, if there is a rest.
    is_scattered: bool = True
