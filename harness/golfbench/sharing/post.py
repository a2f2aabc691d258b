"""An answer for Code Golf Stack Exchange."""

import re
from collections.abc import Sequence

from ..reports.visible import hex_dump, markdown, printable
from ..solutions.solution import Solution

SITES = {"tio": "Try it online!", "ato": "Attempt This Online!"}


def post(solution: Solution, struck_out: Sequence[int], site: str, link: str | None) -> str:
    title = markdown(solution.language.title) + "".join(f" `{flag}`" for flag in solution.settings.flags)
    scores = " ".join([*(f"<s>{score}</s>" for score in struck_out), str(solution.score())])
    parts = [f"# {title}, {scores} {'byte' if solution.score() == 1 else 'bytes'}"]
    if (text := printable(solution.code)) is None:
        parts += [
            "The code is not printable; `xxd -r` turns this dump back into it.",
            _fenced(hex_dump(solution.code), ""),
        ]
    else:
        parts.append(_fenced(text, solution.language.driver or solution.language.name))
    if link:
        parts.append(f"[{SITES[site]}]({link})")
    if idea := solution.settings.idea:
        parts.append(markdown(idea[0].upper() + idea[1:]))
    return "\n\n".join(parts)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
