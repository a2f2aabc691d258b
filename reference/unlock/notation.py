"""Reading and writing pictures and patterns, in the notations that people and solutions use."""

import re
from collections.abc import Iterable

from golfbench import InputError

from .pad import Line, Pattern

MAX_LINES = 1000
SPELLINGS: list[list[object]] = [[*range(9)], [*"012345678"], [*"abcdefghi"], [*"ABCDEFGHI"]]


def read_picture(text: str) -> tuple[list[Line]]:
    """Pairs of nodes in any punctuation: `(0,2) (2,4)`, `[[0, 2], [2, 4]]`, `0-2 2-4`, `02 24` or `ac ce`."""
    words = list(re.finditer(r"(?<![\w)\]])(?<![\w)\]] )-\d+|\d+\.\d+|[^\W_]+", text))
    packed = all(len(word[0]) == 2 for word in words) and not re.search(r"[(\[]\s*\d\d\s*,", text)
    if len(words) > 2 * MAX_LINES:
        raise InputError(f"the picture has more than {MAX_LINES} lines")

    def refuse(at: int, cause: str) -> InputError:
        return InputError(f"line {text.count(chr(10), 0, at) + 1}, column {at - text.rfind(chr(10), 0, at)}: {cause}")

    for group in re.finditer(r"[(\[{]([^()\[\]{}]*)[)\]}]", text):
        if not packed and (count := len(re.findall(r"[\w.]+", group[1]))) != 2:
            raise refuse(group.start(), f"a line has two ends, and this has {count}")
    nodes = []
    for word in words:
        for name in word[0] if packed else [word[0]]:
            spelling = next((names for names in SPELLINGS if name in names), None)
            if spelling is None:
                raise refuse(word.start(), f"node {name[:20]} is outside 0-8 (or a-i)")
            nodes.append((spelling.index(name), word.start()))
    if not nodes:
        raise InputError("the picture is empty: expected lines such as (0,2) (2,4) (4,7)")
    if len(nodes) % 2:
        raise refuse(nodes[-1][1], "this line has only one end")
    lines = []
    for (a, at), (b, _) in zip(nodes[::2], nodes[1::2]):
        if a == b:
            raise refuse(at, f"a line cannot lead from node {a} to itself")
        lines.append((a, b))
    return (lines,)


def write_picture(lines: list[Line]) -> str:
    return " ".join(f"{a}{b}" for a, b in lines) + "\n"


def read_patterns(answer: object) -> set[Pattern]:
    """Read a solution's answer. It may name the nodes 0-8, a-i or A-I, but may not mix these."""
    if not isinstance(answer, list | tuple | set | frozenset):
        raise InputError(f"the answer must be a collection of patterns, not {type(answer).__name__}")
    for pattern in answer:
        if not isinstance(pattern, list | tuple | str):
            raise InputError(f"a pattern must be a list, tuple or string, not {type(pattern).__name__}")
    nodes = [node for pattern in answer for node in pattern]
    for names in SPELLINGS:
        if all(node in names for node in nodes):
            return {tuple(map(names.index, pattern)) for pattern in answer}
    for node in nodes:
        if not any(node in names for names in SPELLINGS):
            raise InputError(f"{node!r:.20} is no node: use 0-8, a-i or A-I")
    raise InputError("the nodes are spelled in more than one way")


def read_printed(text: str) -> list[str]:
    """Read a program's output. Each word is a pattern; if all are single characters, brackets or lines group them."""
    if stray := re.search(r"""[^\w\s,;'"()\[\]{}]""", text):
        raise InputError(f"unexpected {stray[0]!r} in the output")
    text = text.replace("set()", "")
    if re.search(r"""[(\[]\s*[)\]]|(['"])\1""", text.strip()[1:-1]):
        raise InputError("the output has an empty pattern")
    words = re.findall(r"\w+", text)
    if any(len(word) > 1 for word in words):
        return words
    groups = re.split(r"[()\[\]{}]" if re.search(r"[(\[]", text) else r"\n", text)
    return [pattern for group in groups if (pattern := "".join(re.findall(r"\w", group)))]


def spell(pattern: Iterable[int]) -> str:
    return "".join(map(str, pattern))
