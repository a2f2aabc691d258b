"""Merge the intervals that overlap or touch."""

from dataclasses import dataclass


@dataclass
class Interval:
    start: int
    end: int

    def touches(self, other: "Interval") -> bool:
        return other.start <= self.end


def merge(pairs: list[list[int]]) -> list[list[int]]:
    merged: list[Interval] = []
    for start, end in sorted(pairs):
        interval = Interval(start=start, end=end)
        if len(merged) > 0 and merged[-1].touches(interval):
            merged[-1].end = max(merged[-1].end, interval.end)
        else:
            merged.append(interval)
    return [[interval.start, interval.end] for interval in merged]
