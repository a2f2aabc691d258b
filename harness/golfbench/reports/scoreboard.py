"""scoreboard.md. It holds no timings and no date of its own, so it changes only when a result does."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from tabulate import tabulate

from ..scoring.standings import Row, Standing
from .visible import markdown

NAME = "scoreboard.md"
BASELINES = ["reference", "pyminifier", "python-minifier", "shorten"]
TITLES = {"shorten": "shorten (generated)"}


def scoreboard(standings: Sequence[Standing]) -> str:
    parts = ["# Scoreboard", "Written by `golfbench score`. Files rank within their language, and only if they pass."]
    parts.append(_summary(standings))
    if total := total_points(standings):
        parts.append(f"**{total}**")
    for standing in standings:
        parts += [
            f"## {markdown(standing.challenge.name)}",
            _variants(standing),
            *_baselines(standing),
            *_history(standing),
        ]
    return "\n\n".join(parts) + "\n"


def total_points(standings: Sequence[Standing]) -> str:
    scored = [standing for standing in standings if standing.challenge.venue.full_marks]
    solved = [standing for standing in scored if standing.points]
    size = sum(min(row.result.solution.size for row in standing.rows if row.ranks) for standing in solved)
    points = sum(standing.points or 0 for standing in solved)
    return f"Total: {points:,} points; {len(solved)} of {len(scored)} tasks solved, in {size:,} bytes." * bool(scored)


def _table(rows: list[dict[str, object]], numbers: set[str]) -> str:
    """Columns that are empty throughout are left out."""
    headers = [key for key in dict.fromkeys(key for row in rows for key in row) if any(r.get(key) for r in rows)]
    cells = [[str(row.get(key) or "") for key in headers] for row in rows]
    sides = ["right" if key in numbers else "left" for key in headers]
    return tabulate(cells, headers, "pipe", disable_numparse=True, colalign=sides) if rows else "Nothing here yet."


def _link(row: Row) -> str:
    name = row.result.solution.name
    return f"[{markdown(name.rpartition('/')[2])}]({quote(name, errors='surrogateescape')})"


def _summary(standings: Sequence[Standing]) -> str:
    rows: list[dict[str, object]] = []
    for standing in standings:
        metrics = standing.challenge.venue.metrics
        lines: list[dict[str, object]] = [
            {
                "language": markdown(row.result.solution.language.name),
                "best": f"{row.result.solution.score(metric)}" + f" {metric}" * (len(metrics) > 1),
                "file": _link(row)
                + "".join(f" ({markdown(mark)})" for mark in row.result.solution.style.split(", ")[1:]),
            }
            for metric in metrics
            for row in standing.leaders(metric)
        ] or [{"language": "", "best": "none", "file": ""}]
        lines[0] |= {"points": standing.points}
        lines[0] |= {TITLES.get(name, name): standing.baselines.get(name) for name in BASELINES}
        rows += [{"challenge": markdown(standing.challenge.name), **line} for line in lines]
    return _table(rows, {"best", "points", *BASELINES, *TITLES.values()})


def _variants(standing: Standing) -> str:
    rows: list[dict[str, object]] = [
        {
            "rank": row.ranks.get("bytes", "–"),
            "file": _link(row),
            "language": markdown(row.result.solution.language.name),
            "form": markdown(row.result.solution.style),
            "bytes": str(row.result.solution.size),
            "chars": str(row.result.solution.chars),
            "rank by chars": row.ranks.get("chars"),
            "gap": "" if row.gap is None else f"+{row.gap}" if row.gap else "best",
            "checked": row.checked if row.result.passed else f"**{row.checked}**",
            "idea": markdown(row.result.solution.idea),
        }
        for row in standing.rows
    ]
    return _table(rows, {"rank", "bytes", "chars", "rank by chars", "gap"})


def _baselines(standing: Standing) -> Iterator[str]:
    links = {"shorten": f"[shorten](generated/{quote(standing.challenge.name)}.py) (generated)"}
    if reference := standing.challenge.reference_file:
        links["reference"] = (
            f"[reference]({quote(reference.relative_to(standing.challenge.folder.parent.parent).as_posix())})"
        )
    sizes = [f"{links.get(name, name)} {size or 'fails'}" for name, size in standing.baselines.items()]
    if sizes:
        yield f"For scale, in bytes: {', '.join(sizes)}."


def _history(standing: Standing) -> Iterator[str]:
    lines = []
    for language in sorted({best.language for best in standing.page.history}):
        for metric in standing.challenge.venue.metrics:
            sizes = [str(best.score(metric)) for best in standing.page.records(language, metric)]
            if len(sizes) > 1:
                lines.append(f"- Records in {markdown(language)}: {' → '.join(sizes)} {metric}.")
    for best in standing.page.history:
        if best.revoked:
            lines.append(f"- Revoked: {markdown(best.file)} at {len(best.code)} bytes ({markdown(best.revoked)}).")
    for best, metric in standing.lost:
        lines.append(
            f"- Lost: no passing file holds the record of {best.score(metric)} {metric} ({markdown(best.file)})."
        )
    if lines:
        yield "\n".join(lines)
