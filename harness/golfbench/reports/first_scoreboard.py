"""A scoreboard.md in the first release's layout. An upgrade alone must not make `score --check` fail on it."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from ..scoring.standings import Row, Standing

START = "# Scoreboard\n\nWritten by `golfbench score`. Files rank within their language, and only if they pass.\n"
COMPARED = ("bytes", "packed", "chars", "checked")


def has_todays_results(text: str, standings: Sequence[Standing]) -> bool:
    """Whether it lists the same files, with the same sizes and cases."""
    today = {row.result.solution.name: _cells(row) for standing in standings for row in standing.rows}
    return dict(_listed(text)) == today


def _cells(row: Row) -> list[str]:
    solution = row.result.solution
    # That layout knows only whole passes of a domain.
    exhaustive = row.coverage.size if row.coverage and row.coverage.is_whole else 0
    counts = row.result.counts._replace(remembered=0, exhaustive=exhaustive)
    checked = str(counts) if row.result.passed else f"**{row.checked}**"
    return [str(solution.score("bytes")), str(row.packed_score or ""), str(solution.score("chars")), checked]


def _listed(text: str) -> Iterator[tuple[str, list[str]]]:
    headers: list[str] = []
    for line in text.split("\n"):
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)]
        if cells[1:3] == ["rank", "file"]:
            headers = cells
        row = dict(zip(headers, cells))
        if link := re.fullmatch(r"\[.*\]\((.*)\)", row.get("file", "")):
            yield unquote(link[1], errors="surrogateescape"), [row.get(name, "") for name in COMPARED]
