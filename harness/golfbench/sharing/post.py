"""An answer for Code Golf Stack Exchange."""

import re
from collections.abc import Sequence

from ..reports.visible import hex_dump, markdown, printable
from ..solutions.solution import Solution

SITES = {"tio": "Try it online!", "ato": "Attempt This Online!"}


def post(solution: Solution, earlier: Sequence[int], site: str, link: str | None) -> str:
    title = markdown(solution.language.title) + "".join(f" `{flag}`" for flag in solution.flags)
    struck = "".join(f"<s>{size}</s> " for size in sorted(set(earlier), reverse=True) if size > solution.size)
    parts = [f"# {title}, {struck}{solution.size} byte{'s' * (solution.size != 1)}"]
    if (text := printable(solution.code)) is None:
        parts += [
            "The code is not printable; `xxd -r` turns this dump back into it.",
            _fenced(hex_dump(solution.code), ""),
        ]
    else:
        parts.append(_fenced(text, solution.language.driver or solution.language.name))
    parts += [f"[{SITES[site]}]({link})"] if link else []
    parts += [markdown(solution.idea[0].upper() + solution.idea[1:])] if solution.idea else []
    return "\n\n".join(parts)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
