"""A difference by tokens, which stays readable on code that is one long line."""

import difflib
import re
from typing import NamedTuple

from ..challenges.values import shared_start
from ..solutions.score import score
from .terminal import columns, paint
from .visible import visible

CONTEXT = 14
NEAR = 3  # Changes with no more than this between them read better as one.
MOST_TOKENS = 4000  # Matching is quadratic, so a longer stretch is shown as one change.


class Change(NamedTuple):
    before: str
    old: str
    new: str
    after: str
    growth: int  # In bytes; below 0 where the new is shorter.


def changes(old_code: bytes, new_code: bytes, near: int = NEAR, code_page: str = "") -> list[Change]:
    old, new = (
        re.findall(r"[^\W\d]\w*|\d+|[\s\S]", code.decode(errors="surrogateescape")) for code in (old_code, new_code)
    )
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    middles = [tokens[head : len(tokens) - tail] for tokens in (old, new)]
    if max(map(len, middles)) > MOST_TOKENS:
        spans = [[0, len(middles[0]), 0, len(middles[1])]]
    else:
        opcodes = difflib.SequenceMatcher(None, middles[0], middles[1], autojunk=False).get_opcodes()
        spans = [list(span) for tag, *span in opcodes if tag != "equal"]
    merged: list[list[int]] = []
    for start, end, new_start, new_end in ([head + at for at in span] for span in spans):
        if merged and len("".join(old[merged[-1][1] : start])) <= near:
            merged[-1][1::2] = end, new_end
        else:
            merged.append([start, end, new_start, new_end])

    def size(tokens: list[str]) -> int:
        return score("".join(tokens).encode(errors="surrogateescape"), "bytes", code_page)

    return [
        Change(
            "".join(old[max(0, start - CONTEXT) : start])[-CONTEXT:],
            "".join(old[start:end]),
            "".join(new[new_start:new_end]),
            "".join(old[end : end + CONTEXT])[:CONTEXT],
            size(new[new_start:new_end]) - size(old[start:end]),
        )
        for start, end, new_start, new_end in merged
    ]


def change_lines(change: Change) -> list[str]:
    before, old, new, after = map(visible, change[:4])
    growth = paint(f"{change.growth:+}".rjust(5), "green" if change.growth < 0 else "red" if change.growth else "dim")
    room = columns() - 9
    if len(before + old + new + after) + 3 <= room:
        return [f"{growth}  {paint(before, 'dim')}«{paint(old, 'red')} → {paint(new, 'green')}»{paint(after, 'dim')}"]
    lines = [f"{growth}  {paint(before, 'dim')}«…»{paint(after, 'dim')}"]
    for sign, text, colour in ("-", old, "red"), ("+", new, "green"):
        lines += [paint(f"       {sign} {text[at : at + room]}", colour) for at in range(0, len(text), room)][:12]
    return lines


def rewrite_line(rewrite: str, before: bytes, after: bytes, metric: str) -> str:
    """A rewrite that `shorten` accepted, with what it changed as far as that fits."""
    growth = score(after, metric) - score(before, metric)
    line = f"{score(after, metric):>6} {paint(f'{growth:+}'.rjust(5), 'green' if growth < 0 else 'dim')}  {rewrite:<22}"
    if rewrite == "pack":
        return line.rstrip()
    room = columns() - 37
    shown = _briefly(changes(before, after, near=room))  # As one change if that fits, since it then reads as code.
    if len(shown) > room:
        shown = _briefly(changes(before, after))
    return f"{line} {shown if len(shown) <= room else shown[: room - 1] + '…'}".rstrip()


def _briefly(found: list[Change]) -> str:
    parts = (f"{c.before[-3:]}{c.old}{c.after[:3]} → {c.before[-3:]}{c.new}{c.after[:3]}" for c in found)
    return visible(", ".join(parts))
